//! How much a check rules out, down to nothing at all.

use std::ops::Range;

use super::patterns::fits;
use super::{Check, Relation, Strength, Terms};
use crate::languages::is_size;
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

const ANYTHING: &[&str] =
    &["ANY", "mock . ANY", "mock . Anything", "expect . any*", "jasmine . any*", "any (", "anything"];

const WILDCARDS: &str = "ANY Anything any anything objectContaining arrayContaining stringContaining stringMatching \
    hash_including a_kind_of _";

const ANY_ERROR: &str = "Exception BaseException Throwable Error StandardError RuntimeException Throws ThrowsAny \
    throwsException isException exception";

/// Whether the check holds whatever the code under test does.
pub(super) fn is_plainly_true(code: &Code<'_>, check: &Check) -> bool {
    let (subject, expected) = (check.subject.clone(), check.expected.clone());
    let same = || {
        subject.len() == expected.len()
            && code.fingerprint(subject.clone()) == code.fingerprint(expected.clone())
    };
    let constant = || code.is_constant(subject.clone());
    // Go's `diff := cmp.Diff(got, got)`.
    let origin = check.origin.start;
    let is_own_diff = code.reads(origin, "cmp . Diff (")
        && (6..40).contains(&check.origin.len())
        && matches!(&code.arguments(origin + 3)[..], [one, other, ..] if code.slice(one.clone()) == code.slice(other.clone()));
    check.is_tautology()
        || is_own_diff
        || match check.relation {
            Relation::True => code.truth(subject.clone()) == Some(!check.negated),
            Relation::Equal | Relation::Near if check.negated => {
                constant() && code.is_constant(expected.clone()) && !same()
            }
            Relation::Equal | Relation::Near => {
                !subject.is_empty()
                    && (same() || (constant() && subject.len() > 1 && code.is_constant(expected.clone())))
            }
            Relation::Exists => {
                constant() || code.slice(expected.clone()) == "object" && code.language == Language::Python
            }
            Relation::Nothing => constant(),
            Relation::Part => {
                !check.negated
                    && (same()
                        || matches!(
                            code.slice(expected.clone()).trim_matches(['(', '[', ']', ')']),
                            "True, False" | "False, True"
                        )
                        || (expected.len() == 1
                            && (code.string(expected.start) == Some("") || code.is(expected.start, "_"))))
            }
            Relation::Below | Relation::Above => constant() && code.is_constant(expected.clone()),
            // A matcher that takes a predicate, and is given one that always holds.
            Relation::Other => {
                fits(code, expected.start, &["satisf*", "toSatisfy", "Match", "Satisf*"])
                    && fits(
                        code,
                        expected.end.wrapping_sub(3),
                        &["{ true }", "| true }", "=> true )", "-> true )"],
                    )
            }
            _ => false,
        }
}

pub(super) fn strength(code: &Code<'_>, check: &Check) -> Option<Strength> {
    let subject_is = |test: fn(&str) -> bool| {
        let mut outermost = code.outermost(check.subject.clone()).filter(|&at| code.is_word(at));
        outermost.next().into_iter().chain(outermost.last()).any(|at| test(code.text(at)))
    };
    let mut expected = check.expected.clone();
    Some(match check.relation {
        Relation::Other => return None,
        Relation::Equal | Relation::Near | Relation::Nothing | Relation::Raises if check.negated => {
            Strength::Weak
        }
        Relation::Equal
            if subject_is(|word| matches!(word, "type" | "typeof" | "bool" | "Boolean" | "class"))
                && !code.reads(check.subject.end.wrapping_sub(2), ". type") =>
        {
            Strength::Weak
        }
        Relation::Equal
            if fits(code, expected.start, ANYTHING) && expected.len() < 8 && !expected.is_empty() =>
        {
            Strength::Weak
        }
        Relation::Equal if subject_is(is_size) && code.slice(expected.clone()) != "0" => Strength::Partial,
        Relation::Equal
            if code.language == Language::Elixir
                && expected
                    .clone()
                    .any(|at| code.text(at).starts_with('_') && !code.text(at).starts_with("__")) =>
        {
            Strength::Partial
        }
        Relation::Equal if expected.any(|at| code.is_word(at) && listed(WILDCARDS, code.text(at))) => {
            Strength::Partial
        }
        Relation::Equal
            if code.language == Language::Shell && check.expected.clone().any(|at| code.is(at, "*")) =>
        {
            Strength::Partial
        }
        // Playwright's `toHaveText` takes a pattern as readily as a text.
        Relation::Equal
            if code.language == Language::JavaScript
                && is_open_pattern(code.slice(check.expected.clone())) =>
        {
            Strength::Partial
        }
        Relation::Equal | Relation::Near | Relation::Nothing => Strength::Exact,
        Relation::Part if code.slice(expected.clone()) == "0" => Strength::Exact,
        Relation::Part
            if code.language == Language::Rust
                && (code.reads(expected.start + 1, "( _ )")
                    && listed("Ok Err Some", code.text(expected.start))) =>
        {
            Strength::Weak
        }
        Relation::Part if code.language == Language::Rust && code.split(expected.clone(), "|").len() == 2 => {
            Strength::Bound
        }
        Relation::Part if expected.len() == 1 && matches_anything(code, expected.start) => Strength::Weak,
        Relation::Part => Strength::Partial,
        Relation::Above if matches!(code.slice(expected.clone()), "0" | "0.0") => Strength::Weak,
        Relation::Below | Relation::Above => Strength::Bound,
        Relation::True
            if code.is(check.subject.end.wrapping_sub(1), ")")
                || subject_is(|word| word.ends_with('?') || word.starts_with("is")) =>
        {
            Strength::Bound
        }
        Relation::True | Relation::Exists | Relation::Either => Strength::Weak,
        Relation::Raises => named_strength(code, check).unwrap_or_else(|| raised_strength(code, expected)),
    })
}

/// How well an error is pinned, where the assertion's name says so.
fn named_strength(code: &Code<'_>, check: &Check) -> Option<Strength> {
    check.tokens.clone().take(8).find_map(|at| match code.text(at) {
        "ErrorContains" if matches_anything(code, check.expected.end.wrapping_sub(1)) => Some(Strength::Weak),
        "ErrorContains" | "EqualError" | "ErrorIs" | "MatchError" => Some(Strength::Exact),
        "ErrorAs" => Some(Strength::Partial),
        "Error" if code.language == Language::Go && code.is(at + 1, "(") => Some(Strength::Weak),
        name => name.ends_with("_ANY_THROW").then_some(Strength::Weak),
    })
}

fn is_open_pattern(text: &str) -> bool {
    text.starts_with('/') && ["\\d", "\\w", ".*", ".+"].iter().any(|class| text.contains(class))
}

/// Whether the token is a pattern such as `.*`. A lone dot or star may be meant as itself.
fn matches_anything(code: &Code<'_>, at: usize) -> bool {
    code.string(at).is_some_and(|pattern| {
        matches!(pattern, "" | ".*" | ".+" | "/.*/" | "/.+/" | "/./" | "^.*$" | "(?s).*")
    })
}

/// An error is pinned by its message, less by its type, and hardly by `Exception`.
fn raised_strength(code: &Code<'_>, expected: Range<usize>) -> Strength {
    let callback =
        code.outermost(expected.clone()).find(|&at| matches!(code.text(at), "=>" | "->" | "fn" | "lambda"));
    // Node's `assert.throws` takes the error after the callback.
    let comma = callback
        .filter(|_| code.language == Language::JavaScript)
        .and_then(|callback| code.outermost(callback..expected.end).find(|&at| code.is(at, ",")));
    let error =
        comma.map_or(expected.start..callback.unwrap_or(expected.end), |comma| comma + 1..expected.end);
    let has_message = comma.is_some()
        && error.clone().take(40).any(|at| code.reads(at, "message :") && code.string(at + 2).is_some());
    let outer: Vec<_> = code.outermost(error).collect();
    let is_type = |&at: &usize| {
        code.is_word(at)
            && (code.text(at).starts_with(char::is_uppercase) || code.is(at.wrapping_sub(2), "std"))
    };
    let is_any = |&at: &usize| listed(ANY_ERROR, code.text(at));
    let is_message = |at| code.kind(at) == Some(TokenKind::String) && !matches_anything(code, at);
    if has_message
        || outer
            .iter()
            .any(|&at| is_message(at) || (code.reads(at, "match =") && !matches_anything(code, at + 2)))
    {
        Strength::Exact
    } else if outer.iter().any(is_type) && !outer.iter().any(is_any) {
        Strength::Partial
    } else {
        Strength::Weak
    }
}
