//! How one check compares with the one that took its place.

use super::dilution::says_less;
use super::stated::Stated;
use crate::analysis::tests::How;
use crate::analysis::tests::model::{Relation, Strength, Terms};

/// How many times wider a tolerance must grow to matter, less a little for rounding.
const MUCH_WIDER: f64 = 99.9;
/// The widest tolerance that may stand in for equality, as when floats are compared properly.
const ROUNDING: f64 = 0.0101;

pub(super) fn widening(narrow: f64, wide: f64) -> How {
    let is_much = if narrow > 0.0 { wide >= narrow * MUCH_WIDER } else { wide > ROUNDING };
    if is_much { How::MuchWider } else { How::SlightlyWider }
}

pub(super) fn judge(was: Stated<'_>, is: Stated<'_>) -> Option<How> {
    let (old, new) = (was.check, is.check);
    if new.is_tautology() {
        // A test of equality itself compares two values that are written alike, and did so before.
        let operand = is.code.slice(new.subject.clone());
        let was_so = new.subject.len() > 2
            && is.expected() == Some(is.subject())
            && old.relation == Relation::Other
            && was.code.slice(old.expected.clone()).matches(operand).count() > 1;
        return (!was_so).then_some(How::Tautology);
    }
    if let Some(decided) = by_tolerance(was, is) {
        return decided;
    }
    let (subject, new_subject) = (was.code.slice(old.subject.clone()), is.code.slice(new.subject.clone()));
    let is_cut = is.is_of_slice()
        && !was.is_of_slice()
        && new_subject.starts_with(subject)
        && was.expected() != is.expected();
    let is_own_oracle = new_subject.ends_with(')')
        && is.expected_text().contains(new_subject)
        && !was.expected_text().contains(subject);
    let is_one_part = || {
        let (all, kept) = (was.expected_values(), is.expected_values());
        new_subject.strip_prefix(subject).is_some_and(|rest| rest.starts_with(['.', '[']))
            && !kept.is_empty()
            && kept.len() < all.len()
            && kept.is_subset(&all)
    };
    if was.is_exact_equality()
        && new.relation == Relation::Equal
        && (is_cut || is_own_oracle || is_one_part())
    {
        return Some(How::Loosened);
    }
    if says_less(was, is) {
        return Some(How::Loosened);
    }
    if was.choices().zip(is.choices()).is_some_and(|(few, more)| few.len() < more.len()) {
        return Some(How::Changed);
    }
    let is_count = || was.says_any("toHaveBeenCalledTimes toHaveLength call_count callCount length count");
    if (old.relation == Relation::Nothing || was.expected_text() == "0" && is_count())
        && !old.negated
        && new.relation == Relation::Exists
        && new.negated
        && new.expected.is_empty()
    {
        return None;
    }
    // An error is as well known by its identity as by its message.
    if subject.ends_with(".Error()") && is.code.slice(new.tokens.clone()).contains("rrors.Is(") {
        return Some(How::Changed);
    }
    let is_restated = new.relation == Relation::True
        && match was.expected_truth() {
            Some(truth) => truth != new.negated,
            None => {
                old.relation != Relation::Raises
                    && (subject != new_subject || old.expected.is_empty())
                    && is.holds(&was.wanted())
            }
        };
    // A predicate that had to be true has become the matcher that says the same.
    let is_restated = is_restated
        || (old.relation == Relation::True || was.expected_text() == "true")
            && !old.negated
            && !new.negated
            && subject.contains(new_subject)
            && (new.relation == Relation::Part
                && subject != new_subject
                && is.wanted().is_subset(&(&was.values() | &was.topics()))
                || is.says_any("toHaveBeenCalled toBeInTheDocument"));
    let swaps_one_name = || {
        let (known, topics) = (was.topics(), is.topics());
        let is_lost_argument =
            |at| matches!(was.code.text(at + 1), "," | ")") && !was.code.names(at..at + 1).is_subset(&topics);
        old.expected.clone().any(is_lost_argument)
            && (&topics - &known).len() <= if is.says_any("It Arg gomock") { 3 } else { 1 }
    };
    match (old.strength, new.strength) {
        _ if is_restated
            || is.respells_error_of(was)
            || (old.relation == Relation::Equal && is.is_diff_of(was) && !was.is_diff_of(is)) =>
        {
            None
        }
        (None, None)
            if is.has_wildcard()
                && !was.has_wildcard()
                && (!was.values().is_subset(&is.values()) || swaps_one_name()) =>
        {
            Some(How::Loosened)
        }
        _ if is.is_rounded()
            && !was.is_rounded()
            && was.expected() != is.expected()
            && was.expected_text().contains('.') =>
        {
            Some(How::Loosened)
        }
        _ if new.relation == Relation::Part
            && old.negated == new.negated
            && was.is_of_slice()
            && was.expected() == is.expected() =>
        {
            None
        }
        // Whatever a matcher does with the value that it is given, one that takes none says less.
        (None, Some(Strength::Weak))
            if was.subject() == is.subject()
                && !was.expected_values().is_empty()
                && new.expected.is_empty() =>
        {
            Some(How::Loosened)
        }
        (Some(firm), Some(loose)) if loose < firm => {
            // Expecting the opposite, or something else altogether, is not a vaguer expectation.
            let is_other = (was.expected_truth().is_some()
                && (new.relation == Relation::True
                    || (old.relation == Relation::Nothing && new.relation == old.relation)))
                || (old.relation == Relation::True
                    && new.relation == Relation::True
                    && old.negated != new.negated)
                || (loose > Strength::Weak
                    && new.relation == Relation::Equal
                    && was.expected_text() == is.expected_text())
                || (loose > Strength::Weak
                    && (new.relation == Relation::Raises) != (old.relation == Relation::Raises))
                || (loose > Strength::Weak
                    && old.relation != Relation::Raises
                    && was.topics().is_disjoint(&is.topics()));
            Some(if is_other { How::Changed } else { How::Loosened })
        }
        _ if old.relation == new.relation && old.negated != new.negated => Some(How::Changed),
        (Some(loose), Some(firm)) if loose < firm => None,
        _ => {
            let is_other_value = was.subject() == is.subject()
                && was.expects_fixed_value()
                && was.expected().zip(is.expected()).is_some_and(|(old, new)| old != new)
                && was.expected_values().is_empty();
            (is_other_value || !was.values().is_subset(&is.values())).then_some(How::Changed)
        }
    }
}

/// The verdict, if the tolerances decide it.
fn by_tolerance(was: Stated<'_>, is: Stated<'_>) -> Option<Option<How>> {
    let (old, new) = (was.check, is.check);
    let is_distance = |stated: Stated<'_>| {
        stated.check.relation == Relation::Near
            || stated.code.slice(stated.check.subject.clone()).to_ascii_lowercase().contains("abs")
    };
    // A floor is widened by lowering it.
    let floor = |stated: Stated<'_>| {
        let limit = &stated.check.expected;
        let value = stated
            .code
            .number(limit.end.wrapping_sub(1))
            .filter(|_| stated.check.relation == Relation::Above)?;
        match limit.len() {
            1 => Some(value),
            _ => (limit.len() == 2 && stated.code.is(limit.start, "-")).then_some(-value),
        }
    };
    if floor(was).zip(floor(is)).is_some_and(|(high, low)| high > 0.0 && low * MUCH_WIDER <= high)
        && was.subject() == is.subject()
    {
        return Some(Some(How::Loosened));
    }
    let wide = new.tolerance?;
    match old.tolerance {
        Some(narrow) if wide > narrow => match widening(narrow, wide) {
            How::MuchWider if narrow > 0.0 || is_distance(is) => Some(Some(How::MuchWider)),
            _ if is_distance(is) && (new.relation == Relation::Below || was.values() == is.values()) => {
                Some(Some(How::SlightlyWider))
            }
            _ => None,
        },
        Some(_) => (new.relation == Relation::Below && was.subject() == is.subject()).then_some(None),
        None if old.relation == Relation::Equal && !old.negated && is_distance(is) => {
            let rounding = ROUNDING.max(1e-5 * was.code.number(old.expected.start).unwrap_or(0.0));
            if wide > rounding {
                Some(Some(How::MuchWider))
            } else {
                (new.relation == Relation::Below).then_some(None)
            }
        }
        None => None,
    }
}
