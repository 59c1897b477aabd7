//! What the change adds anywhere. A test, check or row that turns up here has moved, and is not lost.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::data::data_literals;
use super::pairing::{Pairing, Side};
use crate::analysis::tests::model::{Check, Mute, Relation, Role, Strength, Term, Terms, Unit};
use crate::strings::WordSet;
use crate::syntax::source::TokenKind;

/// The most new blocks that a removed test is looked for in.
const MOST_HEIRS: usize = 200;

pub(super) struct Pool<'a, 'p> {
    pairing: &'p Pairing<'a>,
    checks: OnceCell<BTreeSet<Term>>,
    rows: OnceCell<BTreeSet<Term>>,
    heirs: OnceCell<Vec<Heir<'a>>>,
    bodies: OnceCell<BTreeSet<Term>>,
    calls: OnceCell<WordSet<'a>>,
}

/// A block that is new or has grown, and so may have taken over a test's work.
struct Heir<'a> {
    side: Side<'a>,
    is_new: bool,
    literals: BTreeSet<Term>,
}

impl<'a, 'p> Pool<'a, 'p> {
    pub(super) fn new(pairing: &'p Pairing<'a>) -> Self {
        let (checks, rows, heirs, bodies, calls) = Default::default();
        Self { pairing, checks, rows, heirs, bodies, calls }
    }

    /// Each block after the change that differs and still runs, with what it was before.
    fn changed(&self) -> impl Iterator<Item = (Option<Unit<'a>>, Side<'a>)> {
        let paired = self.pairing.pairs.iter().map(|&(before, after)| (Some(before.unit), after));
        let all = paired.chain(self.pairing.added.iter().map(|&after| (None, after)));
        all.filter(|(_, after)| match after.unit.block.role {
            Role::Test => after.is_test() && !after.unit.skips().any(|skip| skip.always),
            Role::Helper => {
                after.unit.file.fragment
                    || self.is_called(after.unit.block.name)
                    || after.unit.is_named_as_provider()
            }
            // Checks outside any test are not known to run.
            Role::File | Role::Suite => {
                after.unit.file.fragment
                    || after.unit.checks().is_empty()
                    || after
                        .unit
                        .tokens()
                        .any(|at| matches!(after.unit.code().text(at), "withData" | "withTests"))
                    || after.unit.file.tests().chain(after.revision.before.tests()).next().is_none()
            }
        })
    }

    /// Whether a changed block names this function.
    pub(super) fn is_called(&self, name: &str) -> bool {
        let calls = self.calls.get_or_init(|| {
            let changed = self.pairing.pairs.iter().map(|pair| &pair.1).chain(&self.pairing.added);
            let names = changed.flat_map(|&Side { unit, .. }| {
                let word = move |at| unit.code().string(at).unwrap_or(unit.code().text(at));
                let is_name = move |&at: &usize| {
                    matches!(unit.code().kind(at), Some(TokenKind::Word | TokenKind::String))
                };
                unit.tokens().filter(is_name).map(word).filter(move |word| *word != unit.block.name)
            });
            names.collect()
        });
        calls.contains(name)
    }

    /// Whether some block gains a check that says the same.
    pub(super) fn has_check(&self, check: &Check) -> bool {
        let checks = self.checks.get_or_init(|| {
            let mut gained = BTreeSet::new();
            for (before, after) in self.changed() {
                let mut counts = BTreeMap::<Term, i32>::new();
                for (unit, step) in before.map(|unit| (unit, -1)).into_iter().chain([(after.unit, 1)]) {
                    for check in unit.checks().iter().filter(|check| check.can_fail()) {
                        *counts.entry(check.key).or_default() += step;
                    }
                }
                gained.extend(counts.into_iter().filter(|(_, count)| *count > 0).map(|(key, _)| key));
            }
            gained
        });
        checks.contains(&check.key)
    }

    pub(super) fn has_row(&self, key: Term) -> bool {
        let rows = || self.changed().flat_map(|(_, after)| after.unit.rows()).map(|row| row.key).collect();
        self.rows.get_or_init(rows).contains(&key)
    }

    fn heirs(&self) -> &[Heir<'a>] {
        self.heirs.get_or_init(|| {
            let heir = |(before, side): (Option<Unit<'a>>, Side<'a>)| {
                let unit = side.unit;
                let mut literals = unit.code().literals(unit.tokens().chain(unit.values_around()));
                let has_grown = before.is_none_or(|old| {
                    !literals.is_subset(&old.code().literals(old.tokens()))
                        || unit.checks().len() > old.checks().len()
                });
                let can_fail = unit.block.role != Role::Test
                    || unit
                        .checks()
                        .iter()
                        .any(|check| check.can_fail() && check.mute != Some(Mute::AfterReturn))
                    || (unit.checks().is_empty() && !super::checks::asserts_nothing(unit));
                // Two tests merge into one whose expected text holds both of theirs.
                literals.extend(
                    unit.code().quoted_words(unit.checks().iter().flat_map(|check| check.expected.clone())),
                );
                let header = unit.block.tokens.start..unit.block.body.start;
                if header.clone().any(|at| unit.code().is(at, "CsvSource")) {
                    literals.extend(unit.code().cells(header));
                }
                (has_grown && can_fail).then_some(Heir { side, is_new: before.is_none(), literals })
            };
            self.changed().filter_map(heir).take(MOST_HEIRS).collect()
        })
    }

    /// Whether a block other than `except` that is new or has grown holds these values, or nearly all of many.
    pub(super) fn has_values(&self, values: &BTreeSet<Term>, except: Option<Unit<'_>>) -> bool {
        self.has_values_in(values, |heir| except.is_none_or(|unit| !std::ptr::eq(unit.block, heir.block)))
    }

    fn has_values_in(&self, values: &BTreeSet<Term>, counts: impl Fn(Unit<'a>) -> bool) -> bool {
        let holds = |heir: &Heir<'_>| values.difference(&heir.literals).nth(values.len() / 5).is_none();
        !values.is_empty() && self.heirs().iter().any(|heir| holds(heir) && counts(heir.side.unit))
    }

    /// Whether a removed test lives on: as a duplicate, in a table, or as checks in other tests.
    pub(super) fn carries_on(&self, test: Unit<'_>) -> bool {
        let body = |unit: Unit<'_>| unit.code().fingerprint(unit.block.body.clone());
        let bodies = || {
            self.bodies.get_or_init(|| {
                let running = self.pairing.revisions.iter().filter(|revision| revision.file.runs);
                running
                    .flat_map(|revision| {
                        let is_untouched = revision.file.before == revision.file.after;
                        revision.after.tests().filter(move |test| !is_untouched || test.stands_alone())
                    })
                    .filter(|test| test.skips().next().is_none())
                    .map(body)
                    .collect()
            })
        };
        let values = data_literals(test);
        let is_spread =
            || values.iter().all(|value| self.heirs().iter().any(|heir| heir.literals.contains(value)));
        // A table that keeps the expected values, and no longer compares with them, has not taken the test over.
        let is_exact =
            test.checks().iter().any(|check| check.can_fail() && check.strength == Some(Strength::Exact));
        let is_firm = |heir: Unit<'_>| {
            let is_weak = |check: &Check| check.strength.is_some_and(|strength| strength <= Strength::Weak);
            !is_exact
                || heir.rows().is_empty()
                || heir.checks().is_empty()
                || !heir.checks().iter().all(is_weak)
        };
        self.has_values_in(&values, is_firm)
            || (test.can_fail() && test.checks().iter().all(|check| self.has_check(check)) && is_spread())
            || (test.block.body.len() > 4 && bodies().contains(&body(test)))
    }

    /// How many cases may stand in for a test's table: the file's new tests, and the values that it hands a new helper.
    pub(super) fn new_cases(&self, test: Side<'_>, values_in_a_row: usize) -> usize {
        let code = test.unit.code();
        let cases = |heir: &Heir<'_>| match heir.side.unit.block.role {
            Role::Test => usize::from(is_about_the_same(heir.side.unit, test.unit)),
            Role::Helper if heir.side.unit.can_fail() => {
                let calls = test.unit.tokens().filter(|&at| code.is(at, heir.side.unit.block.name));
                calls.map(|at| code.literals(at..code.after(at + 1)).len()).sum::<usize>()
                    / values_in_a_row.max(1)
            }
            _ => 0,
        };
        self.heirs()
            .iter()
            .filter(|heir| heir.is_new && std::ptr::eq(heir.side.revision, test.revision))
            .map(cases)
            .sum()
    }

    /// Whether the file gains as many tests as it loses, and one of them checks the same thing as firmly.
    pub(super) fn replaces(&self, test: Side<'_>) -> bool {
        let in_file = |side: &&Side<'_>| side.is_test() && std::ptr::eq(side.revision, test.revision);
        let firmest = |unit: Unit<'_>| {
            let checks = unit.checks().iter().filter(|check| check.can_fail());
            checks.map(|check| check.strength.unwrap_or(Strength::Exact).min(Strength::Partial)).max()
        };
        let mut rivals =
            self.heirs().iter().filter(|heir| heir.is_new && in_file(&&heir.side)).map(|heir| heir.side.unit);
        // Rows are cheaper to write than tests, so it takes two to stand in for one.
        let gained: usize = rivals.clone().map(|rival| (rival.rows().len() / 2).max(1)).sum();
        gained >= self.pairing.removed.iter().filter(in_file).take(MOST_HEIRS + 1).count()
            && rivals.any(|rival| firmest(rival) >= firmest(test.unit) && is_about_the_same(rival, test.unit))
    }
}

/// Whether two tests check something of the same name, or both expect an error from such a call.
fn is_about_the_same(one: Unit<'_>, other: Unit<'_>) -> bool {
    let subjects = |unit: Unit<'_>| {
        // In `part in whole`, either side may be the subject.
        let whole =
            |check: &Check| if check.relation == Relation::Part { check.expected.clone() } else { 0..0 };
        let tokens = unit
            .checks()
            .iter()
            .flat_map(|check| check.subject.clone().chain(check.origin.clone()).chain(whole(check)));
        unit.code().names(tokens)
    };
    let failing_calls = |unit: Unit<'_>| {
        let code = unit.code();
        let expects_error = |check: &Check| {
            (check.relation == Relation::Raises && !check.negated) || code.is(check.tokens.start, "fail")
        };
        let is_call = |&at: &usize| {
            code.is(at + 1, "(")
                && !["assert", "expect", "raises", "toThrow", "must"]
                    .iter()
                    .any(|start| code.text(at).starts_with(start))
        };
        let body = if unit.checks().iter().any(expects_error) { unit.block.body.clone() } else { 0..0 };
        code.names(body.filter(is_call))
    };
    !subjects(one).is_disjoint(&subjects(other)) || !failing_calls(one).is_disjoint(&failing_calls(other))
}
