//! Compares the checks of two versions of one block.

use std::collections::{BTreeMap, VecDeque};

use super::Judge;
use super::data::is_in_check;
use super::heirs::Heirs;
use super::implied::is_implied;
use super::pairing::Side;
use super::replacement;
use super::stated::Stated;
use crate::analysis::tests::How;
use crate::analysis::tests::model::{Check, Mute, Relation, Role, Strength, Term, Terms, Unit};
use crate::limits::CHANGED_CHECKS;
use crate::syntax::source::Language;

/// The most checks that a lost one is tried against.
const MOST_FOLLOWED: usize = CHANGED_CHECKS.most;

pub(super) fn compare<'a>(judge: &mut Judge<'a, '_>, before: Side<'a>, after: Side<'a>) {
    let (old, new) = (before.unit, after.unit);
    let mut kept = BTreeMap::<Term, VecDeque<&Check>>::new();
    new.checks().iter().for_each(|check| kept.entry(check.key).or_default().push_back(check));
    let (mut lost, mut previous) = (Vec::new(), None::<&Check>);
    for check in old.checks() {
        let is_repeat = previous
            .replace(check)
            .is_some_and(|last| last.key == check.key && last.tokens.end + 2 > check.tokens.start);
        let twins = kept.entry(check.key).or_default();
        let twin = twins.iter().take(8).position(|twin| twin.mute == check.mute).unwrap_or(0);
        match twins.remove(twin) {
            Some(twin) => report_muting(judge, before, new, check, twin),
            None if check.can_fail() && !is_repeat => lost.push(Stated::new(old, check)),
            None => {}
        }
    }
    lost.retain(|stated| !judge.pool.has_check(stated.check));
    if lost.is_empty() {
        return;
    }
    judge.context.overruns.cut(&mut lost, before.revision.file.path, CHANGED_CHECKS);
    let mut gained: Vec<_> = kept.into_values().flatten().map(|check| Stated::new(new, check)).collect();
    gained.sort_by_key(|stated| stated.check.tokens.start);
    if gained.len() > MOST_FOLLOWED {
        gained.sort_by_key(|stated| {
            (!stated.check.is_tautology(), stated.check.strength.unwrap_or(Strength::Exact))
        });
    }
    gained.truncate(MOST_FOLLOWED);
    account_for(judge, before, new, Unmatched { lost, gained, pairs: Vec::new() });
}

fn report_muting(judge: &mut Judge<'_, '_>, before: Side<'_>, new: Unit<'_>, was: &Check, is: &Check) {
    let matters = |&mute: &Mute| match mute {
        // A helper branches for its callers' sake.
        Mute::Conditional => was.mute.is_none() && before.unit.block.role != Role::Helper && !was.incidental,
        _ => was.can_fail() && was.mute != Some(mute),
    };
    if let Some(mute) = is.mute.filter(matters) {
        judge.report(How::Muted(mute), before, new, is.tokens.clone());
    }
}

/// The checks that only one version has.
struct Unmatched<'a> {
    lost: Vec<Stated<'a>>,
    gained: Vec<Stated<'a>>,
    pairs: Vec<(Stated<'a>, Stated<'a>)>,
}

impl<'a> Unmatched<'a> {
    fn pair_by<K: PartialEq>(&mut self, key: impl Fn(Stated<'a>) -> Option<K>) {
        self.pair(key, |lost, gained| usize::from(lost.is_some() && lost == gained));
    }

    /// Pairs each lost check with the gained one that scores best, if any scores. Of equals, the firmest is taken.
    fn pair<K>(&mut self, key: impl Fn(Stated<'a>) -> K, score: impl Fn(&K, &K) -> usize) {
        let mut keys: Vec<_> = self.gained.iter().map(|&gained| key(gained)).collect();
        self.lost.retain(|&lost| {
            let own = key(lost);
            let rank = |&index: &usize| {
                let strength = self.gained[index].check.strength;
                (
                    score(&own, &keys[index]),
                    strength == lost.check.strength,
                    strength.unwrap_or(Strength::Exact),
                )
            };
            let Some(best) = (0..keys.len()).rev().max_by_key(rank).filter(|best| rank(best).0 > 0) else {
                return true;
            };
            keys.remove(best);
            self.pairs.push((lost, self.gained.remove(best)));
            false
        });
    }
}

fn account_for<'a>(judge: &mut Judge<'a, '_>, before: Side<'a>, new: Unit<'a>, mut checks: Unmatched<'a>) {
    let old = before.unit;
    let heirs = Heirs::of(old, new, &checks.gained);
    checks.pair_by(|stated| Some((stated.subject(), stated.check.relation)));
    checks.pair_by(|stated| Some((stated.expected()?, stated.check.strength)));
    checks.pair_by(|stated| Some(stated.subject()));
    checks.lost.retain(|&lost| !heirs.carry_on(judge, lost) && !is_implied(old, lost.check, new));
    checks.pair(Stated::topics, |lost, gained| lost.intersection(gained).count());
    checks.pair_by(|stated| (!stated.check.incidental || stated.check.is_tautology()).then_some(()));
    let is_exact =
        |stated: &Stated<'_>| stated.check.can_fail() && stated.check.strength == Some(Strength::Exact);
    let has_spare_exact = checks.gained.iter().any(is_exact);
    let has_spare_firm = checks
        .gained
        .iter()
        .any(|spare| spare.check.can_fail() && spare.check.strength >= Some(Strength::Partial));
    let mut is_rewritten = false;
    // The halves of a chained comparison, and the links of a chain of calls, are one assertion to their author.
    let restated: Vec<_> = checks.pairs.iter().map(|(was, _)| was.check.tokens.clone()).collect();
    let is_part_of_restated = |check: &Check| {
        matches!(check.relation, Relation::Below | Relation::Above | Relation::Other)
            && restated.contains(&check.tokens)
    };
    for (was, is) in checks.pairs {
        report_muting(judge, before, new, was.check, is.check);
        let how = match replacement::judge(was, is) {
            None => continue,
            Some(How::Changed | How::Loosened) if heirs.carry_on(judge, was) => continue,
            Some(How::Changed) if names_inputs(judge, new, was, is) => continue,
            Some(How::Loosened) if judge.uses_retired(old, was.check.tokens.clone()) => How::Changed,
            Some(How::Loosened) if is.denies(was) && has_spare_firm => How::Changed,
            Some(How::Loosened) if has_spare_exact && was.subject() != is.subject() => How::Changed,
            Some(how) => how,
        };
        is_rewritten |= how == How::Changed && was.subject() != is.subject();
        judge.report(how, before, new, is.check.tokens.clone());
    }
    let is_empty =
        old.block.role == Role::Test && new.block.body.len() <= 6 && !new.file.fragment && !new.can_fail();
    for lost @ Stated { check, .. } in checks.lost {
        if !judge.uses_retired(old, check.tokens.clone()) {
            let how = match () {
                () if is_rewritten || is_part_of_restated(check) || heirs.pinning(lost).next().is_some() => {
                    How::Changed
                }
                () if check.strength == Some(Strength::Weak) && heirs.gained.iter().any(is_exact) => {
                    How::Changed
                }
                () if is_empty => How::Emptied,
                () => How::CheckRemoved,
            };
            judge.report(how, before, old, check.tokens.clone());
        }
    }
}

/// Whether the same is expected of the same inputs, which now reach the check through a variable.
fn names_inputs(judge: &Judge<'_, '_>, new: Unit<'_>, was: Stated<'_>, is: Stated<'_>) -> bool {
    let form = |stated: Stated<'_>| (stated.check.relation, stated.check.negated, stated.expected());
    form(was) == form(is) && is.values().is_subset(&was.values()) && {
        let set_up = new.code().literals(new.tokens().filter(|&at| !is_in_check(new, at)));
        let moved = &(&was.values() - &is.values()) - &set_up;
        moved.is_empty() || judge.pool.has_values(&moved, Some(new))
    }
}

/// Whether a test has no way to fail but by crashing.
pub(super) fn asserts_nothing(test: Unit<'_>) -> bool {
    let code = test.code();
    if test.may_assert() {
        // Only a short test with a bare constant, a repeated operand or a handler in it is worth reading in full.
        let is_sign = |at| {
            matches!(code.text(at), "True" | "true" | "except" | "catch" | "rescue" | ">=")
                || code.reads(at, "( 1 )")
                || (matches!(code.text(at + 1), "==" | ",") && code.is(at + 2, code.text(at)))
                || (code.reads(at + 1, ") .") && code.is(at + 5, code.text(at)))
        };
        // Two calls that must agree show that the result is repeatable.
        let is_hollow = |check: &Check| {
            !check.can_fail()
                && (check.mute.is_some()
                    || check.expected.is_empty()
                    || code.is_constant(check.expected.clone())
                    || (check.subject.len() == 1
                        && code.slice(check.subject.clone()) == code.slice(check.expected.clone())))
        };
        let may_be_hollow = test.block.body.len() < 60 && test.block.body.clone().any(is_sign);
        return may_be_hollow && !test.checks().is_empty() && test.checks().iter().all(is_hollow);
    }
    let delegates = |at| test.file.helper(code.text(at)).is_some_and(Unit::may_assert);
    let is_example = code.language == Language::Go && !test.block.name.starts_with("Test");
    !test.block.body.is_empty()
        && !is_example
        && test.skips().next().is_none()
        && !test.block.body.clone().any(delegates)
}
