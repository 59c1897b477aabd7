//! A test that is now declared through one of the project's own macros, as in `slow "parses it" do`.

use std::rc::Rc;
use std::sync::Arc;

use super::pairing::Side;
use crate::Entry;
use crate::analysis::Context;
use crate::analysis::tests::model::{Terms, TestFile};
use crate::strings::mentions;
use crate::syntax::source::{Code, Language};

/// Parts of the names of the files in which a project keeps such macros.
const HELPER_FILES: [&str; 4] = ["helper", "support", "util", "common"];
const MOST_HELPER_FILES: usize = 20;

/// Whether all of a removed test is still there, after another first word that passes it on to the runner.
pub(super) fn is_redeclared(removed: Side<'_>, context: &Context<'_>) -> bool {
    let (test, after) = (removed.unit, &removed.revision.after);
    let (old, new, rest) = (test.code(), &*after.code, test.block.tokens.start + 1..test.block.tokens.end);
    let is_same = |&at: &usize| {
        new.starts_line(at)
            && new.is_word(at)
            && (1..3).all(|next| new.text(at + next) == old.text(rest.start + next - 1))
            && new.fingerprint(at + 1..at + 1 + rest.len()) == old.fingerprint(rest.clone())
    };
    let is_named = rest.clone().take(2).any(|at| old.string(at) == Some(test.block.name));
    let Some(word) = is_named.then(|| (0..new.len()).find(is_same)).flatten().map(|at| new.text(at)) else {
        return false;
    };
    let defines_it = |text: Arc<str>| {
        mentions(&text, word)
            && TestFile::read(Rc::new(Code::scan(&text, new.language)), false, true).passes_on_tests(word)
    };
    after.passes_on_tests(word) || helper_texts(removed, context).any(defines_it)
}

/// The helper files beside a test file and above it, as the change leaves them.
fn helper_texts(of: Side<'_>, context: &Context<'_>) -> impl Iterator<Item = Arc<str>> {
    let (file, root) = (of.revision.file, &context.site.root);
    let directories = std::iter::successors(Some(file.path.parent()), move |directory| {
        (directory != root && directory.is_within(root)).then(|| directory.parent())
    });
    let helpers = directories.flat_map(|directory| {
        let entries = context.workspace.list(directory.as_str()).into_iter();
        entries
            .filter(|(name, entry)| {
                *entry == Entry::File && HELPER_FILES.iter().any(|part| name.contains(part))
            })
            .map(move |(name, _)| directory.join(&name))
    });
    let helpers = helpers.filter(|path| Language::of(path) == Some(file.language)).take(MOST_HELPER_FILES);
    helpers.filter_map(|path| match context.changes.iter().find(|change| change.path == path) {
        Some(change) => change.after.text().filter(|_| !change.fragment).map(Arc::from),
        None => context.workspace.read(path.as_str()),
    })
}
