//! New checks that carry on the work of a lost one, in another form.

use std::collections::BTreeSet;

use super::Judge;
use super::dilution::says_less;
use super::stated::{OF_ALL, Stated};
use crate::analysis::tests::model::{Relation, Strength, Term, Terms, Unit};
use crate::syntax::source::Language;

/// What in a block's new version may do a lost check's work: a wider comparison, a table or a helper.
pub(super) struct Heirs<'a> {
    pub gained: Vec<Stated<'a>>,
    calls_new_helper: bool,
    has_more_rows: bool,
    literals: BTreeSet<Term>,
}

impl<'a> Heirs<'a> {
    pub(super) fn of(old: Unit<'a>, new: Unit<'a>, gained: &[Stated<'a>]) -> Self {
        let (code, known) = (new.code(), old.code().names(old.tokens()));
        let mut words = new.block.statements().iter().cloned().flatten().filter(|&at| code.is_word(at));
        let calls_new_helper = words.any(|at| {
            let is_handed_test = code.language == Language::Go
                && code.reads(at + 1, "( t ,")
                && !matches!(code.text(at.wrapping_sub(2)), "assert" | "require");
            !known.contains(&code.term(at))
                && new
                    .file
                    .helper(code.text(at))
                    .map_or_else(|| is_handed_test || new.names_shared_checks(at), Unit::can_fail)
        });
        Self {
            gained: gained.iter().copied().filter(|stated| stated.check.can_fail()).collect(),
            calls_new_helper,
            has_more_rows: new.rows().len() > old.rows().len(),
            literals: code.literals(new.tokens()),
        }
    }

    /// The checks that say exactly what a lost one's subject is, where that said less.
    pub(super) fn pinning(&self, lost: Stated<'_>) -> impl Iterator<Item = &Stated<'a>> {
        let subjects = lost
            .check
            .strength
            .is_some_and(|own| own < Strength::Exact)
            .then(|| [lost.subject(), lost.origin()]);
        self.gained.iter().filter(move |other| {
            other.is_exact_equality() && subjects.is_some_and(|all| all.contains(&other.subject()))
        })
    }

    /// Whether an error is still expected, and its message is now matched by an assertion of its own.
    fn checks_message_apart(&self, lost: Stated<'_>) -> bool {
        let raises = |stated: &Stated<'_>| stated.check.relation == Relation::Raises && !stated.check.negated;
        raises(&lost)
            && self.gained.iter().any(raises)
            && self
                .gained
                .iter()
                .any(|other| !raises(other) && !other.check.negated && other.holds(&lost.expected_values()))
    }

    /// Whether an error is now caught, and its type checked: `assertThatThrownBy(…).isInstanceOf(Type.class)`.
    fn checks_type_apart(&self, lost: Stated<'_>) -> bool {
        const REACH: usize = 40;
        const CATCHERS: &str = "assertThatThrownBy catchThrowable catchException exceptionOrNull Record";
        let code = lost.code;
        let kind = lost
            .check
            .expected
            .clone()
            .map(|at| code.text(at))
            .find(|word| word.ends_with("Exception") || word.ends_with("Error"));
        let names_it = |other: &Stated<'_>| {
            let code = other.code;
            let nearby = other.check.tokens.start.saturating_sub(REACH)..other.check.tokens.end;
            !other.check.negated
                && other.check.can_fail()
                && other.check.tokens.clone().any(|at| Some(code.text(at)) == kind)
                && nearby
                    .into_iter()
                    .any(|at| code.is_word(at) && crate::strings::listed(CATCHERS, code.text(at)))
        };
        lost.check.relation == Relation::Raises
            && lost.check.strength == Some(Strength::Partial)
            && self.gained.iter().any(names_it)
    }

    /// Whether the message that was looked for in a caught error is now part of the error that is expected.
    fn expects_message(&self, lost: Stated<'_>) -> bool {
        let expects = |other: &Stated<'_>| {
            other.check.relation == Relation::Raises
                && other.check.strength > Some(Strength::Weak)
                && (other.holds(&lost.wanted())
                    || lost.says_any("assertIn in")
                        && other.holds(&lost.code.names(lost.check.subject.clone())))
        };
        !lost.check.negated && lost.is_of_message() && self.gained.iter().any(expects)
    }

    /// Whether `"a" in r` has become one turn of `all(key in r for key in ("a", "b"))`.
    fn checks_each_part(&self, lost: Stated<'_>) -> bool {
        let is_of_set = |each: &Stated<'_>| {
            matches!(each.check.relation, Relation::Below | Relation::Above)
                && each.sides().iter().any(|side| side.starts_with('{'))
        };
        let says_it = |each: &Stated<'_>| {
            (each.says_any(OF_ALL)
                || each.says_any("arrayContaining issubset issuperset containsAll")
                || is_of_set(each))
                && each.holds(&(&lost.values() | &lost.code.names(lost.check.operands())))
        };
        lost.check.relation == Relation::Part && !lost.check.negated && self.gained.iter().any(says_it)
    }

    pub(super) fn carry_on(&self, judge: &Judge<'_, '_>, lost: Stated<'_>) -> bool {
        let is_firm = |other: &&Stated<'_>| {
            other.check.tolerance <= lost.check.tolerance
                && other.check.strength.is_none_or(|own| Some(own) >= lost.check.strength)
                && !says_less(lost, **other)
        };
        let firm = || self.gained.iter().filter(is_firm);
        let expected = lost.expected_values();
        let covers = |other: &Stated<'_>| {
            other.check.expected.len() > lost.check.expected.len() + 2
                && other.check.negated == lost.check.negated
                && other.subject() != lost.subject()
                && if expected.is_empty() {
                    !lost.topics().is_disjoint(&other.topics())
                } else {
                    other.holds(&expected)
                }
        };
        let delegates = self.calls_new_helper
            || (lost.check.strength.is_some() && firm().any(|other| other.check.strength.is_none()));
        // Such a check takes its expected value from a variable, a table or a constant.
        let is_general = firm().any(|other| other.expected().is_some() && other.expected_values().is_empty());
        let values = lost.values();
        let is_split =
            expected.len() > 1 && expected.is_subset(&firm().flat_map(|other| other.values()).collect());
        (is_split && values.is_subset(&self.literals))
            || self.checks_message_apart(lost)
            || self.checks_type_apart(lost)
            || self.gained.iter().any(|whole| whole.takes_in(lost) || whole.compares_all_of(lost))
            || self.expects_message(lost)
            || self.checks_each_part(lost)
            || self.pinning(lost).any(|whole| whole.spells_out(lost))
            || firm().any(covers)
            || if values.is_empty() {
                delegates || (is_general && self.has_more_rows)
            } else {
                let moved = &values - &self.literals;
                (delegates || is_general || self.has_more_rows && firm().next().is_some())
                    && (moved.is_empty() || judge.pool.has_values(&moved, None))
            }
    }
}
