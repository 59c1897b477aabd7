//! Checks that are as firm as before by their form, and yet keep only part of what they said.

use super::stated::{OF_ALL, OF_SOME, Stated};
use crate::analysis::tests::model::Relation;

pub(super) fn says_less(was: Stated<'_>, is: Stated<'_>) -> bool {
    let ways = [keeps_outline, loses_arguments, keeps_presence, accepts_more, asks_for_one, keeps_status];
    !was.check.negated && ways.iter().any(|says_less| says_less(was, is))
}

/// `a == b` becomes `a.shape == b.shape`.
fn keeps_outline(was: Stated<'_>, is: Stated<'_>) -> bool {
    const OUTLINES: [&str; 5] = [".shape", ".keys()", ".dtype", ".columns", ".keys"];
    let ([subject, expected], [new_subject, new_expected]) = (was.sides(), is.sides());
    matches!(was.check.relation, Relation::Equal | Relation::Near)
        && is.check.relation == Relation::Equal
        && new_subject.strip_prefix(subject).is_some_and(|rest| OUTLINES.contains(&rest))
        && expected != new_expected
}

/// `assert_called_once_with(a)` becomes `assert_called_once()`, or `toHaveProperty(key, value)` loses its value.
fn loses_arguments(was: Stated<'_>, is: Stated<'_>) -> bool {
    const WITH: &str =
        "assert_called_once_with assert_awaited_once_with toHaveBeenCalledExactlyOnceWith calledOnceWith";
    let ([subject, expected], [new_subject, new_expected]) = (was.sides(), is.sides());
    if subject != new_subject || was.check.relation != is.check.relation {
        return false;
    }
    if new_expected.is_empty() {
        return was.says_any(WITH) && !is.says_any(WITH);
    }
    let is_value = |rest: &str| {
        rest.starts_with(',')
            && rest.len() > 2
            && !["done", "cb", "=>", "function"].iter().any(|callback| rest.contains(callback))
    };
    expected.strip_prefix(new_expected.trim_end_matches(')')).is_some_and(is_value)
        && is.says_any("toHaveProperty toHaveAttribute property request")
}

/// A check of some state becomes a check that the thing is there.
fn keeps_presence(was: Stated<'_>, is: Stated<'_>) -> bool {
    const ONLY_PRESENCE: &str =
        "be_present present? HasValue HaveValue isPresent toBeDefined toExist toBeInTheDOM";
    let (old, new) = (was.check, is.check);
    let ([subject, _], [new_subject, _]) = (was.sides(), is.sides());
    let exists = !new.negated && new.relation == Relation::Exists;
    let is_defined = exists && is.says_any("toBeDefined");
    let is_not_null = is_defined || new.negated && new.relation == Relation::Nothing;
    if !(is_not_null || exists && (is.says_any("toBeInTheDocument") || is.expected_text() == "exist")) {
        return false;
    }
    let was_of_state =
        old.strength.is_none() || is_defined && was.says_any("toHaveBeenCalled toBeVisible toBeTrue");
    let was_of_member = subject.strip_prefix(new_subject).is_some_and(|rest| rest.starts_with('.'));
    // A query that finds nothing gives null, which is defined.
    let always_holds = is_defined && new_subject.contains("queryBy");
    (was_of_state && subject == new_subject
        || is_not_null && old.relation == Relation::True && was_of_member
        || always_holds)
        && !was.says_any(ONLY_PRESENCE)
}

fn accepts_more(was: Stated<'_>, is: Stated<'_>) -> bool {
    was.choices()
        .zip(is.choices())
        .is_some_and(|(few, more)| few.is_subset(&more) && more.len() > few.len() + 1)
}

/// `all(…)` becomes `any(…)`.
fn asks_for_one(was: Stated<'_>, is: Stated<'_>) -> bool {
    let quantifies = |stated: Stated<'_>| (stated.says_any(OF_ALL), stated.says_any(OF_SOME));
    is.check.relation == Relation::True
        && !is.check.negated
        && was.check.subject.len() == is.check.subject.len()
        && (quantifies(was), quantifies(is)) == ((true, false), (false, true))
}

/// Django's checks of a page check its status too.
fn keeps_status(was: Stated<'_>, is: Stated<'_>) -> bool {
    is.sides()[0].strip_prefix(was.sides()[0]) == Some(".status_code") && was.says_any("assertContains")
}
