//! Lost checks that are not needed, because something else in the test fails in their place.

use crate::analysis::tests::model::{Check, Relation, Role, Strength, Terms, Unit};
use crate::limits::CHANGED_CHECKS;
use crate::strings::listed;
use crate::syntax::source::Language;

/// In tokens.
const LONGEST_TEST: usize = 2_000;

/// Words of a check, and the calls that fail by themselves unless it holds.
const SELF_CHECKING: [(&str, &[&str]); 8] = [
    ("is_ok is_some", &[". unwrap (", ". expect ("]),
    ("is_err", &[". unwrap_err (", ". expect_err ("]),
    (
        "assert_called_once toHaveBeenCalledOnce",
        &["assert_called_once_with (", "toHaveBeenCalledExactlyOnceWith ("],
    ),
    ("returncode", &["check = True", "check_returncode ("]),
    ("200", &["assertContains (", "assertNotContains ("]),
    ("toBeInTheDocument", &["findBy", "findAllBy", "getBy"]),
    ("NotNull IsNotNull assertNotNull", &["IsType <", "IsAssignableFrom <", "assertInstanceOf ("]),
    ("assertTrue isTrue", &[". until ("]),
];

/// Whether a lost check only led up to something that stays, and fails whenever it would have.
pub(super) fn is_implied(old: Unit<'_>, check: &Check, new: Unit<'_>) -> bool {
    // A file of tests may be included by a computed name, or written out in place.
    if let Some(file) =
        old.code().string(check.expected.start).filter(|_| old.code().is(check.tokens.start, "include"))
    {
        let stem = file.trim_end_matches(".jl");
        return check.incidental || (0..new.code().len()).any(|at| new.code().string(at) == Some(stem));
    }
    // A longer test is not searched again for each check that it loses.
    let is_short = old.block.body.len().max(new.block.body.len()) <= LONGEST_TEST;
    if check.incidental {
        return (new.can_fail() || old.block.role != Role::Test || new.file.fragment)
            && !(is_short && is_error_discarded(old, check, new));
    }
    if is_short && (is_done_by_call(old, check, new) || only_relayed_error(old, check, new)) {
        return true;
    }
    let about = old.code().names(check.subject.clone());
    let is_presence = check.strength == Some(Strength::Weak)
        && matches!(check.relation, Relation::Nothing | Relation::Exists);
    let implies = |other: &Check| {
        other.mute.is_none()
            && other.strength > check.strength
            && about.is_subset(&new.code().names(other.subject.clone()))
    };
    is_presence && !about.is_empty() && new.checks().iter().take(CHANGED_CHECKS.most).any(implies)
}

/// Whether a line about the same thing makes one of the [`SELF_CHECKING`] calls.
fn is_done_by_call(old: Unit<'_>, check: &Check, new: Unit<'_>) -> bool {
    const LONGEST_LINE: usize = 100;
    let (was, code) = (old.code(), new.code());
    let says = |words: &str| check.tokens.clone().any(|at| listed(words, was.text(at)));
    let is_usual = check.negated == (check.relation == Relation::Nothing)
        && (check.expected.is_empty() || matches!(was.slice(check.expected.clone()), "0" | "200"));
    let Some((_, calls)) = SELF_CHECKING.iter().find(|(words, _)| is_usual && says(words)) else {
        return false;
    };
    let is_spelling = |word: &str| word.starts_with("getBy") || listed("returncode status_code", word);
    let subject = || check.subject.clone().filter(|&at| !is_spelling(was.text(at)));
    let about = &was.literals(subject()) | &was.names(subject());
    let is_call = |&at: &usize| {
        calls
            .iter()
            .any(|call| code.reads(at, call) || !call.contains(' ') && code.text(at).starts_with(call))
    };
    new.tokens().filter(is_call).take(CHANGED_CHECKS.most).any(|at| {
        let begins = |&at: &usize| code.starts_line(at) && code.indent(at) <= was.indent(check.tokens.start);
        let start = (0..=at).rev().take(LONGEST_LINE / 2).find(begins).unwrap_or(at);
        let line =
            (start..code.len()).take(LONGEST_LINE).take_while(|&next| next <= at || !code.starts_line(next));
        about.is_subset(&line.map(|at| code.term(at)).collect())
    })
}

/// Whether it is the `fail()` of a `try` that has gone: the error now fails the test itself, or is expected outright.
fn only_relayed_error(old: Unit<'_>, check: &Check, new: Unit<'_>) -> bool {
    const HEADER: usize = 12;
    let is_handler =
        |unit: Unit<'_>, at| matches!(unit.code().text(at), "except" | "catch" | "rescue" | "suppress");
    let (was, start) = (old.code(), check.tokens.start);
    let keeps_body = || {
        let handler = (old.block.body.start..start).rfind(|&at| is_handler(old, at))?;
        let body = (old.block.body.start..handler).rfind(|&at| matches!(was.text(at), "try" | "begin"))? + 1
            ..handler;
        Some(was.names(body).is_subset(&new.code().names(new.tokens())))
    };
    check.relation == Relation::Other
        && check.expected.is_empty()
        && !new.tokens().any(|at| is_handler(new, at))
        && if (start.saturating_sub(HEADER)..start).any(|at| is_handler(old, at)) {
            keeps_body() == Some(true)
        } else {
            let expects_error =
                |other: &Check| other.relation == Relation::Raises && !other.negated && other.can_fail();
            (check.tokens.end..check.tokens.end + 3).any(|at| is_handler(old, at))
                && new.checks().iter().any(expects_error)
        }
}

/// Whether Go's call whose error was checked is still made, and its error now assigned to `_` or only logged.
fn is_error_discarded(old: Unit<'_>, check: &Check, new: Unit<'_>) -> bool {
    let was = old.code();
    let is_called =
        |&at: &usize| was.is_word(at) && was.is(at + 1, "(") && !was.reads(at.wrapping_sub(2), "t .");
    let mut calls = check.origin.clone().chain(check.tokens.clone().skip(3)).filter(is_called);
    let called = calls.next().map(|at| was.text(at)).filter(|&name| name != "Close");
    let message = check.tokens.clone().rev().find_map(|at| was.string(at));
    let discards = |unit: Unit<'_>| {
        let code = unit.code();
        let is_blank = |at: usize| {
            (code.reads(at, "_ =") || code.reads(at, "_ :="))
                && (at + 2..at + 8).any(|at| Some(code.text(at)) == called)
        };
        let is_logged = |at| {
            (code.reads(at, "t . Logf (") || code.reads(at, "t . Log ("))
                && message.is_some()
                && code.string(at + 4) == message
        };
        unit.tokens().filter(|&at| is_blank(at) || is_logged(at)).count()
    };
    was.language == Language::Go && discards(new) > discards(old)
}
