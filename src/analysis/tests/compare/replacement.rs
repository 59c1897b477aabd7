//! How one check compares with the one that took its place.

use std::collections::BTreeSet;

use crate::analysis::tests::How;
use crate::analysis::tests::model::{Check, Relation, Strength, Term, Terms, Unit};
use crate::strings::listed;
use crate::syntax::source::Code;

/// How many times wider a tolerance must grow to matter, less a little for rounding.
const MUCH_WIDER: f64 = 99.9;
/// The widest tolerance that may stand in for equality, as when floats are compared properly.
const ROUNDING: f64 = 0.0101;

/// Words that say something of every item, and of at least one.
pub(super) const OF_ALL: &str = "all all? every All allMatch";
const OF_SOME: &str = "any any? some Any anyMatch";

/// A check, with the code that its ranges refer to.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub code: &'a Code<'a>,
    pub check: &'a Check,
}

impl<'a> Stated<'a> {
    pub(super) fn new(unit: Unit<'a>, check: &'a Check) -> Self {
        Self { code: unit.code(), check }
    }

    pub(super) fn subject(self) -> Term {
        self.code.fingerprint(self.check.subject.clone())
    }

    pub(super) fn origin(self) -> Term {
        self.code.fingerprint(self.check.origin.clone())
    }

    pub(super) fn expected(self) -> Option<Term> {
        (!self.check.expected.is_empty()).then(|| self.code.fingerprint(self.check.expected.clone()))
    }

    /// The literals among its operands.
    pub(super) fn values(self) -> BTreeSet<Term> {
        self.code.literals(self.check.operands())
    }

    pub(super) fn expected_values(self) -> BTreeSet<Term> {
        self.code.literals(self.check.expected.clone())
    }

    /// The names that it is about.
    pub(super) fn topics(self) -> BTreeSet<Term> {
        self.code.names(self.check.operands().take(200).chain(self.check.origin.clone()))
    }

    pub(super) fn holds(self, wanted: &BTreeSet<Term>) -> bool {
        !wanted.is_empty() && wanted.is_subset(&(&self.values() | &self.code.names(self.check.operands())))
    }

    pub(super) fn says_any(self, words: &str) -> bool {
        self.check.tokens.clone().any(|at| self.code.is_word(at) && listed(words, self.code.text(at)))
    }

    /// The literals of which its subject has to be one.
    fn choices(self) -> Option<BTreeSet<Term>> {
        const LONGEST_LIST: usize = 40;
        let Check { subject, expected, relation: Relation::Part, negated: false, .. } = self.check else {
            return None;
        };
        if expected.len().max(subject.len()) >= LONGEST_LIST {
            return None;
        }
        let is_a_list_first = expected.start < subject.start;
        let list = if is_a_list_first || self.says_any("in assertIn isIn be_in oneOf toBeOneOf") {
            expected
        } else {
            subject
        };
        (list.len() > 2 && self.code.is_constant(list.clone())).then(|| self.code.literals(list.clone()))
    }

    /// Whether it says the very opposite of another check.
    pub(super) fn denies(self, other: Stated<'_>) -> bool {
        let form = |stated: Stated<'_>| (stated.check.relation, stated.subject(), stated.expected());
        self.check.negated != other.check.negated && form(self) == form(other)
    }

    pub(super) fn is_exact_equality(self) -> bool {
        self.check.relation == Relation::Equal && self.check.strength == Some(Strength::Exact)
    }

    /// Whether its expected value holds the text that another check looks for.
    pub(super) fn spells_out(self, part: Stated<'_>) -> bool {
        let text = part.code.string(part.check.expected.start).filter(|_| part.check.expected.len() == 1);
        part.check.relation == Relation::Part
            && text.is_some_and(|text| {
                self.code.slice(self.check.expected.clone()).contains(text) != part.check.negated
            })
    }

    pub(super) fn is_of_message(self) -> bool {
        ["essage", ".Error()"].iter().any(|sign| self.code.slice(self.check.tokens.clone()).contains(sign))
    }

    /// Whether it checks a whole, and says of it what another check said of one part: `r` is `{ net: 30 }` for `r.net` is 30.
    pub(super) fn takes_in(self, part: Stated<'_>) -> bool {
        const UNWRAPPERS: &str = "get unwrap value Value orElseThrow";
        let (code, subject) = (part.code, part.check.subject.clone());
        let is_diff = self.check.origin.clone().any(|at| self.code.reads(at, "Diff ("));
        let own = if is_diff { self.check.origin.clone() } else { self.check.expected.clone() };
        let is_of_whole = is_diff || {
            let rest = code.slice(subject.clone()).strip_prefix(self.code.slice(self.check.subject.clone()));
            rest.is_some_and(|rest| rest.starts_with(['.', '[', '-']))
        };
        let Some(member) = subject.rev().find(|&at| code.is_word(at) || code.string(at).is_some()) else {
            return false;
        };
        let is_named = own.clone().any(|at| self.code.term(at) == code.term(member))
            || listed(UNWRAPPERS, code.text(member));
        let values = part.expected_values();
        is_of_whole
            && !part.check.negated
            && !self.check.negated
            && self.check.tolerance <= part.check.tolerance
            && !matches!(self.check.relation, Relation::Below | Relation::Above | Relation::Either)
            && if listed("size length Count Length count", code.text(member)) && !is_named {
                self.is_exact_equality()
                    && code.number(part.check.expected.start) == Some(self.items() as f64)
            } else {
                is_named && !values.is_empty() && values.is_subset(&self.code.literals(own))
            }
    }

    /// Whether it compares two values whole, of which another check compared the same part: `got.a` with `want.a`.
    pub(super) fn compares_all_of(self, part: Stated<'_>) -> bool {
        const LONGEST: usize = 40;
        let ([one, other], [left, right]) = (self.sides(), part.sides());
        self.is_exact_equality()
            && !part.check.negated
            && part.check.operands().nth(LONGEST).is_none()
            && !self.code.is_constant(self.check.expected.clone())
            && [(left, right), (right, left)].iter().any(|(of_one, of_other)| {
                !one.is_empty() && of_one.contains(one) && of_one.replacen(one, other, 1) == *of_other
            })
    }

    /// How many items its expected value lists.
    fn items(self) -> usize {
        let expected = self.check.expected.clone();
        match self
            .code
            .partner(expected.end.wrapping_sub(1))
            .filter(|_| self.code.split(expected.clone(), ",").len() == 1)
        {
            Some(open) => self.code.arguments(open).len(),
            None => self.code.split(expected, ",").len(),
        }
    }

    fn sides(self) -> [&'a str; 2] {
        [&self.check.subject, &self.check.expected].map(|side| self.code.slice(side.clone()))
    }

    /// Its expected value as written, less any quotes.
    fn expected_text(self) -> &'a str {
        self.code.slice(self.check.expected.clone()).trim_matches(['"', '\''])
    }

    /// Whether its subject is only a stretch of some text or list.
    fn is_of_slice(self) -> bool {
        self.check.subject.clone().any(|at| {
            matches!(self.code.text(at), "substring" | "Substring" | "substr" | "slice")
                || self.code.reads(at, "[ :")
        })
    }

    /// Whether it lets any value, or any number of calls, match.
    fn has_wildcard(self) -> bool {
        self.check.expected.clone().any(|at| {
            let is_any =
                ["any", "Any", "ANY", "IsAny"].iter().any(|start| self.code.text(at).starts_with(start));
            (self.code.is_word(at) && is_any)
                || ["atLeast ( 0", "exists ( )", "notNullValue"]
                    .iter()
                    .any(|words| self.code.reads(at, words))
                || ["atMost", "AtMost", "at_most"].iter().any(|start| self.code.text(at).starts_with(start))
        })
    }

    /// Whether its subject is cut down to a whole number.
    fn is_rounded(self) -> bool {
        let rounds =
            |at| matches!(self.code.text(at), "round" | "Round" | "floor" | "Floor" | "trunc" | "int");
        self.check
            .subject
            .clone()
            .any(|at| rounds(at) && self.code.is(at + 1, "(") && self.code.arguments(at + 1).len() < 2)
    }

    /// Whether it expects no difference, as Go's `cmp.Diff` finds it, from what another check compares.
    fn is_diff_of(self, other: Stated<'_>) -> bool {
        self.check.origin.clone().any(|at| self.code.reads(at, "Diff ("))
            && self.expected_text().is_empty()
            && !self.check.negated
            && other.expected_values().is_subset(&self.code.literals(self.check.origin.clone()))
    }

    /// Whether it says of an error what another check said: `NoError(err)` for `Nil(err)`, or a class for its name.
    fn respells_error_of(self, other: Stated<'_>) -> bool {
        let (new, old) = (self.check, other.check);
        let class = other.expected_text().rsplit('\\').next().unwrap_or_default();
        new.relation == Relation::Raises
            && match old.relation {
                Relation::Nothing => {
                    old.negated != new.negated
                        && [self.expected(), Some(self.subject())].contains(&Some(other.subject()))
                }
                Relation::Raises => {
                    old.negated == new.negated
                        && old.expected.len() == 1
                        && new
                            .expected
                            .clone()
                            .any(|at| self.code.is(at, class) && self.code.reads(at + 1, ":: class"))
                }
                _ => false,
            }
    }

    /// The truth that it expects, if all that it expects is yes or no, or nothing.
    fn expected_truth(self) -> Option<bool> {
        let expected = self.code.slice(self.check.expected.clone()).to_ascii_lowercase();
        let is_plain = matches!(expected.as_str(), "true" | "false" | "0" | "[]" | "{}" | "\"\"" | "''");
        let applies = self.check.relation == Relation::Nothing
            || (is_plain && matches!(self.check.relation, Relation::Equal | Relation::Part));
        applies.then_some((expected == "true") != self.check.negated)
    }

    /// Whether the expected value is a literal, an error's type or an enumeration's member, rather than a variable.
    fn expects_fixed_value(self) -> bool {
        let expected = &self.check.expected;
        let last = self.code.text(expected.end.wrapping_sub(1));
        self.code.is_constant(expected.clone())
            || last.starts_with(char::is_uppercase) && expected.len() > 1
            || self.check.relation == Relation::Raises
    }
}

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
    let is_count = || was.says_any("toHaveBeenCalledTimes toHaveLength call_count callCount length");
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
                    && is.holds(&(&was.expected_values() | &was.code.names(old.expected.clone())))
            }
        };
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

/// Whether a check that is as firm by its form keeps only part of what the old one said.
pub(super) fn says_less(was: Stated<'_>, is: Stated<'_>) -> bool {
    const OUTLINES: [&str; 5] = [".shape", ".keys()", ".dtype", ".columns", ".keys"];
    let (old, new) = (was.check, is.check);
    let (subject, new_subject) = (was.code.slice(old.subject.clone()), is.code.slice(new.subject.clone()));
    let is_equality =
        matches!(old.relation, Relation::Equal | Relation::Near) && new.relation == Relation::Equal;
    let keeps_outline = new_subject.strip_prefix(subject).is_some_and(|rest| OUTLINES.contains(&rest))
        && was.expected_text() != is.expected_text();
    // `assert_called_once_with(a)` becomes `assert_called_once()`.
    let loses_arguments = || {
        const WITH: &str =
            "assert_called_once_with assert_awaited_once_with toHaveBeenCalledExactlyOnceWith calledOnceWith";
        subject == new_subject && new.expected.is_empty() && was.says_any(WITH) && !is.says_any(WITH)
    };
    let is_presence = new.negated && new.relation == Relation::Nothing
        || !new.negated && new.relation == Relation::Exists && is.says_any("toBeDefined");
    let was_more = || {
        let was_of_member = subject.strip_prefix(new_subject).is_some_and(|rest| rest.starts_with('.'));
        // A query that finds nothing gives null, which is defined.
        let always_holds = new_subject.contains("queryBy") && is.says_any("toBeDefined");
        (old.strength.is_none() && subject == new_subject
            || old.relation == Relation::True && was_of_member
            || always_holds)
            && !was.says_any("be_present present? HasValue HaveValue isPresent toBeDefined")
    };
    let accepts_more = || {
        was.choices()
            .zip(is.choices())
            .is_some_and(|(few, more)| few.is_subset(&more) && more.len() > few.len() + 1)
    };
    let quantifies =
        |stated: Stated<'_>| (stated.says_any(OF_ALL), stated.says_any(OF_SOME), stated.check.negated);
    !old.negated
        && (is_equality && (keeps_outline || loses_arguments())
            || is_presence && was_more()
            || accepts_more()
            || new.relation == Relation::True
                && subject.len().abs_diff(new_subject.len()) <= 1
                && (quantifies(was), quantifies(is)) == ((true, false, false), (false, true, false)))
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
