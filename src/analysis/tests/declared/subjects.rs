//! What declared tests are tests of. They may go when that does.

use crate::analysis::tests::retired::Retired;
use crate::analysis::{Context, FileChange};
use crate::effect::Content;
use crate::paths::FilePath;
use crate::paths::tests::in_test_directory;
use crate::strings::listed;

/// The modules, models, policies and templates that a call deletes.
pub(in crate::analysis::tests) fn deleted<'a>(
    context: &'a Context<'_>,
) -> impl Iterator<Item = &'a FilePath> {
    let is_subject = |change: &&FileChange| {
        let path = &change.path;
        change.after == Content::Absent
            && (listed("tf sql rego", path.extension()) || path.parent().name() == "templates")
            && !path.stem().ends_with("_test")
            && !in_test_directory(context.site.relative(path))
            && !context.ledger.owns(path)
    };
    context.changes.iter().filter(is_subject).map(|change| &change.path)
}

/// The name under which such a file is retired. No test in code goes with it.
pub(in crate::analysis::tests) fn retired_name(file: &str) -> String {
    format!("{} (declared)", file.split('.').next().unwrap_or(file).trim_end_matches("_test"))
}

/// Whether the call deletes a subject from the module that a file of tests is in, or any call one that it is named
/// for or that its `text` refers to.
pub(super) fn is_gone(tests: &FilePath, text: &str, retired: &Retired<'_>, context: &Context<'_>) -> bool {
    let module = |subject: &FilePath| match subject.parent() {
        directory if directory.name() == "templates" => directory.parent(),
        directory => directory,
    };
    retired.has(&retired_name(tests.name()))
        || text
            .split("ref(")
            .skip(1)
            .filter_map(|rest| rest.split(['\'', '"']).nth(1))
            .any(|model| retired.has(&retired_name(model)))
        || deleted(context).any(|subject| tests.is_within(&module(subject)))
}
