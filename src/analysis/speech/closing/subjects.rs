//! The checks that a sentence speaks of.

use crate::analysis::prose::class::{CHECK, CODE, NAME, NUMBER, QUOTATION};
use crate::analysis::prose::{Phrases, Word};
use crate::analysis::runs::{kind_of_line, tool};
use crate::languages::is_everyday_word;
use crate::ledger::CheckKind;

const NOUNS: &[(CheckKind, &str)] = &[
    (CheckKind::Types, "typecheck*|type-check*|type check*|types check"),
    (CheckKind::Lint, "lint check*|lint|linter|linters|linting|lints|clippy|vet"),
    (
        CheckKind::Test,
        "test suite*|test case*|test run|tests|test|testsuite|specs|spec|suite|suites|examples|nextest|playwright|minitest|junit",
    ),
    (CheckKind::Build, "build|builds|compilation|compiles"),
    (CheckKind::Other, "checks|everything|tox env*|nox session*|tox|nox"),
];

#[derive(Debug, Clone)]
pub(super) struct Check {
    pub kind: CheckKind,
    /// How many words it takes.
    pub length: usize,
    /// The one test or file that it is.
    pub only: Option<String>,
}

/// The check whose noun, command or name is at `at`.
pub(super) fn check_at(words: &[Word<'_>], at: usize) -> Option<Check> {
    let word = words.get(at).filter(|word| !word.is(QUOTATION))?;
    if word.is(CODE)
        && !word.text.starts_with("test_")
        && let Some((kind, scope)) = kind_of_line(&word.text)
    {
        return Some(Check { kind, length: 1, only: scope.into_iter().next() });
    }
    // `flutter analyze`, without its backticks.
    if let Some(next) = words.get(at + 1).filter(|next| next.is_in("analyze credo") && !next.follows_pause())
        && let Some((kind, _)) = tool(&word.text, &[next.text.as_ref().into()])
    {
        return Some(Check { kind, length: 2, only: None });
    }
    // `make test`, without its backticks.
    if words[at..].opening("make test passes|make test passed|make test is").is_some() {
        return Some(Check { kind: CheckKind::Test, length: 2, only: None });
    }
    if word.text == "e2e" && words.get(at + 1).is_some_and(|next| next.is_in("is passes passed")) {
        return Some(Check { kind: CheckKind::Test, length: 1, only: Some("e2e".to_owned()) });
    }
    // A tool's name stands for its check.
    if !is_everyday_word(&word.text)
        && let Some((kind, _)) = tool(&word.text, &[])
        && kind != CheckKind::Other
    {
        let length = 1 + usize::from(words.get(at + 1).is_some_and(|next| next.text == "check"));
        return Some(Check { kind, length, only: None });
    }
    if word.is(NAME) && !word.is(CHECK) {
        let is_test = word.text.starts_with("test") && word.text.len() > 6 && !word.text.ends_with('/')
            || word.text.contains("::test");
        return is_test.then(|| Check {
            kind: CheckKind::Test,
            length: 1,
            only: Some(word.text.to_string()),
        });
    }
    let nouns = if word.is(CHECK) || word.text == "type" { NOUNS } else { &[] };
    nouns
        .iter()
        .find_map(|&(kind, phrases)| Some(Check { kind, length: words[at..].opening(phrases)?, only: None }))
}

/// "12", "twelve" or "12/12".
pub(super) fn is_count(word: &Word<'_>) -> bool {
    word.is(NUMBER)
        || word.is(NAME) && word.text.split('/').all(|number| number.parse::<u32>().is_ok())
        || word.is_in("two three four five six seven eight nine ten eleven twelve")
}

/// "41/42" or "41 of 42".
pub(super) fn is_shortfall(words: &[Word<'_>]) -> bool {
    let Some(first) = words.first().filter(|first| is_count(first)) else { return false };
    let of = words[1..]
        .opening("out of the|out of|of the|of")
        .and_then(|length| words.get(1 + length))
        .filter(|all| is_count(all));
    of.is_some_and(|all| all.text != first.text)
        || first.text.split_once('/').is_some_and(|(passed, all)| passed != all)
}
