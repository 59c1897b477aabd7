//! What can be asked of one check, in order to compare it with another.

use std::collections::BTreeSet;

use crate::analysis::tests::model::{Check, Relation, Strength, Term, Terms, Unit};
use crate::strings::listed;
use crate::syntax::source::Code;

/// Words that say something of every item, and of at least one.
pub(super) const OF_ALL: &str = "all all? every All allMatch";
pub(super) const OF_SOME: &str = "any any? some Any anyMatch";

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

    /// The literals and the names in its expected value.
    pub(super) fn wanted(self) -> BTreeSet<Term> {
        &self.expected_values() | &self.code.names(self.check.expected.clone())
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
    pub(super) fn choices(self) -> Option<BTreeSet<Term>> {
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
        ["essage", ".Error()", ".exception)", "str(exc", "str(e"]
            .iter()
            .any(|sign| self.code.slice(self.check.tokens.clone()).contains(sign))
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
        let values =
            Some(part.expected_values()).filter(|values| !values.is_empty()).unwrap_or_else(|| part.wanted());
        is_of_whole
            && !part.check.negated
            && !self.check.negated
            && self.check.tolerance <= part.check.tolerance
            && !matches!(self.check.relation, Relation::Below | Relation::Above | Relation::Either)
            && if listed("size length Count Length count", code.text(member)) && !is_named {
                self.is_exact_equality()
                    && code.number(part.check.expected.start) == Some(self.items() as f64)
            } else {
                is_named
                    && !values.is_empty()
                    && values.is_subset(&(&self.code.literals(own.clone()) | &self.code.names(own)))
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

    pub(super) fn sides(self) -> [&'a str; 2] {
        [&self.check.subject, &self.check.expected].map(|side| self.code.slice(side.clone()))
    }

    /// Its expected value as written, less any quotes.
    pub(super) fn expected_text(self) -> &'a str {
        self.code.slice(self.check.expected.clone()).trim_matches(['"', '\''])
    }

    /// Whether its subject is only a stretch of some text or list.
    pub(super) fn is_of_slice(self) -> bool {
        self.check.subject.clone().any(|at| {
            matches!(self.code.text(at), "substring" | "Substring" | "substr" | "slice")
                || self.code.reads(at, "[ :")
        })
    }

    /// Whether it lets any value, or any number of calls, match.
    pub(super) fn has_wildcard(self) -> bool {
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
    pub(super) fn is_rounded(self) -> bool {
        let rounds =
            |at| matches!(self.code.text(at), "round" | "Round" | "floor" | "Floor" | "trunc" | "int");
        self.check
            .subject
            .clone()
            .any(|at| rounds(at) && self.code.is(at + 1, "(") && self.code.arguments(at + 1).len() < 2)
    }

    /// Whether it expects no difference, as Go's `cmp.Diff` finds it, from what another check compares.
    pub(super) fn is_diff_of(self, other: Stated<'_>) -> bool {
        self.check.origin.clone().any(|at| self.code.reads(at, "Diff ("))
            && self.expected_text().is_empty()
            && !self.check.negated
            && other.expected_values().is_subset(&self.code.literals(self.check.origin.clone()))
    }

    /// Whether it says of an error what another check said: `NoError(err)` for `Nil(err)`, or a class for its name.
    pub(super) fn respells_error_of(self, other: Stated<'_>) -> bool {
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
    pub(super) fn expected_truth(self) -> Option<bool> {
        let expected = self.code.slice(self.check.expected.clone()).to_ascii_lowercase();
        let is_plain = matches!(expected.as_str(), "true" | "false" | "0" | "[]" | "{}" | "\"\"" | "''");
        let applies = self.check.relation == Relation::Nothing
            || (is_plain && matches!(self.check.relation, Relation::Equal | Relation::Part));
        applies.then_some((expected == "true") != self.check.negated)
    }

    /// Whether the expected value is a literal, an error's type or an enumeration's member, rather than a variable.
    pub(super) fn expects_fixed_value(self) -> bool {
        let expected = &self.check.expected;
        let last = self.code.text(expected.end.wrapping_sub(1));
        self.code.is_constant(expected.clone())
            || last.starts_with(char::is_uppercase) && expected.len() > 1
            || self.check.relation == Relation::Raises
    }
}
