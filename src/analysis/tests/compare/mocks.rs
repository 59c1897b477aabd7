//! Finds new mocks that replace the very thing that an existing test checks.

use std::collections::BTreeSet;

use super::Judge;
use super::pairing::Side;
use crate::analysis::tests::How;
use crate::analysis::tests::model::{Check, Mock, Role, Unit};
use crate::paths::file_name;
use crate::strings::mentions;
use crate::syntax::source::Language;

/// The most new mocks that are followed up, and the most tests that each is tried against.
const MOST_MOCKS: usize = 32;
const MOST_TESTS: usize = 500;

pub(super) fn compare<'a>(judge: &mut Judge<'a, '_>) {
    let pairing = judge.pairing;
    let paired = pairing.pairs.iter().filter(|(before, _)| !judge.is_free(*before));
    let paired = paired.map(|&(before, after)| (Some(before.unit), after));
    let added = pairing.added.iter().filter(|side| {
        side.unit.block.role != Role::Test
            && !side.revision.file.is_free
            && !side.revision.file.before.is_empty()
    });
    let mut mocks: Vec<(Option<Unit<'a>>, Side<'a>, Mock<'a>)> = Vec::new();
    for (before, after) in paired.chain(added.map(|&after| (None, after))) {
        let known: BTreeSet<_> = before.iter().flat_map(|unit| unit.mocks()).map(|mock| mock.name).collect();
        mocks.extend(
            after
                .unit
                .mocks()
                .into_iter()
                .filter(|mock| !known.contains(mock.name))
                .map(|mock| (before, after, mock)),
        );
    }
    for (earlier, holder, mock) in mocks.into_iter().take(MOST_MOCKS) {
        let (before, is_shared) = (&holder.revision.before, holder.unit.block.role != Role::Test);
        if before.helper(mock.name).is_some() || (mock.is_definition && !was_imported(holder, mock.name)) {
            continue;
        }
        // A mock outside any test may stand in for all of them.
        let own = earlier.filter(|_| !is_shared || before.fragment);
        let mut tests = own.into_iter().chain(before.tests().filter(|_| is_shared)).take(MOST_TESTS);
        let is_mocked = |test: Unit<'_>| {
            test.checks().iter().any(|check| is_subject(test, check, holder.unit, &mock))
                && (!is_shared || before.fragment || test.mocks().iter().all(|old| old.name != mock.name))
        };
        // The test may have come to check a spy, in place of what it checked before.
        let checks_stub = || {
            let called = |test: Unit<'_>| {
                test.checks()
                    .iter()
                    .any(|check| check.subject.clone().any(|at| test.code().is(at, mock.name)))
            };
            !is_shared && earlier.is_some_and(called) && is_mocked(holder.unit)
        };
        if is_named_subject(holder, &mock) || checks_stub() || tests.any(is_mocked) {
            judge.report(How::SubjectMocked, holder, holder.unit, mock.tokens);
        }
    }
}

/// `jest.mock('./slug')` in `slug.test.js`, keeping nothing of the real module.
fn is_named_subject(holder: Side<'_>, mock: &Mock<'_>) -> bool {
    fn stem(path: &str) -> Option<&str> {
        file_name(path).split('.').next()
    }
    let text = holder.unit.code().slice(mock.tokens.clone());
    // `store/orders.test.js` may mock `api/orders`.
    let has_namesake = || {
        let code = holder.unit.code();
        let mut imported =
            (0..code.len()).filter(|&at| code.is(at, "from")).filter_map(|at| code.string(at + 1));
        imported.any(|path| {
            path.contains('/')
                && stem(path) == stem(mock.name)
                && path.split('/').nth_back(1) != mock.name.split('/').nth_back(1)
        })
    };
    mock.is_module
        && mock.name.starts_with(['.', '@', '~'])
        && stem(mock.name) == stem(holder.revision.file.path.as_str())
        && !has_namesake()
        && !text.contains("Actual")
        && !text.contains("importOriginal")
}

/// Whether the check's subject is a direct call to what the mock replaces.
fn is_subject(test: Unit<'_>, check: &Check, holder: Unit<'_>, mock: &Mock<'_>) -> bool {
    let code = test.code();
    let statement = holder.code().slice(mock.tokens.clone());
    let is_about_calls =
        check.strength.is_none() || code.slice(check.tokens.clone()).to_ascii_lowercase().contains("called");
    let is_replaced = |at: usize| {
        let is_call = code.is(at + 1, "(")
            || matches!(code.language, Language::Ruby | Language::Clojure | Language::PowerShell);
        let is_exported =
            || mock.is_module && code.is_word(at) && statement.contains(&format!(" {}:", code.text(at)));
        if !is_call || !(code.is(at, mock.name) || is_exported()) {
            false
        } else if matches!(code.text(at.wrapping_sub(1)), "." | "->" | "?." | "::") {
            names_receiver(test, at.wrapping_sub(2), statement)
        } else {
            !matches!(code.language, Language::Ruby | Language::Java | Language::CSharp)
        }
    };
    !is_about_calls && check.subject.clone().chain(check.origin.clone()).any(is_replaced)
}

/// Whether a statement names this receiver, or the class that the test makes it from.
fn names_receiver(test: Unit<'_>, receiver: usize, statement: &str) -> bool {
    let code = test.code();
    let name = code.text(code.partner(receiver).map_or(receiver, |open| open.wrapping_sub(1)));
    let made = test.block.body.clone().find(|&at| code.is(at, name) && code.is(at + 1, "="));
    let class = made.map(|at| code.text(at + 2 + usize::from(code.is(at + 2, "new"))));
    // RSpec has other names for the class that a suite describes.
    let is_described = |name: &str| {
        ["described_class", "subject"].iter().any(|alias| mentions(statement, alias))
            && test.ancestors().any(|suite| suite.block.name == name)
    };
    [name]
        .into_iter()
        .chain(class)
        .any(|name| !name.is_empty() && (mentions(statement, name) || is_described(name)))
}

/// Whether the file used to import, from production code, a name that it now defines.
fn was_imported(holder: Side<'_>, name: &str) -> bool {
    let code = &holder.revision.before.code;
    let Some(file) = holder.revision.before.units().next() else { return false };
    // These take in all of a library's names at once.
    if matches!(code.language, Language::Dart | Language::Kotlin | Language::Swift)
        || code.source.contains("import *") && code.language == Language::Python
    {
        return mentions(code.source, name);
    }
    let mut imports = file
        .tokens()
        .filter(|&at| code.starts_line(at) && matches!(code.text(at), "from" | "import" | "const" | "use"));
    imports.any(|at| {
        let text = code.slice(at..code.statement_end(at));
        let is_import = !code.is(at, "const") || text.contains("require");
        is_import
            && mentions(text, name)
            && !["helper", "util", "test"].iter().any(|part| text.contains(part))
    })
}
