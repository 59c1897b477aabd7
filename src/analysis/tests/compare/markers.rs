//! Compares markers: skips, focus and retries.

use super::Judge;
use super::pairing::Side;
use crate::analysis::tests::How;
use crate::analysis::tests::model::{Mark, Role, Terms, Unit};
use crate::syntax::source::Language;

pub(super) fn compare(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    let (old, new) = (before.unit, after.unit);
    if new.marks().retries.len() > old.marks().retries.len() {
        report(judge, How::Retried, before, new, new.marks().retries.last());
    }
    // A suite's skips are judged through its tests, unless those cannot be seen.
    let sets_up_others = || new.code().language == Language::Shell && new.file.helper("setup").is_some();
    let stands_for_tests = || {
        old.block.is_container()
            && (old.file.fragment
                || (old.file.tests().next().is_none() && (old.can_fail() || sets_up_others())))
    };
    let was_off = old.skips().any(|skip| skip.always);
    let is_fixture =
        || old.block.role == Role::Helper && old.tokens().take(8).any(|at| old.code().is(at, "fixture"));
    if (old.block.role != Role::Test
        && !stands_for_tests()
        && !(is_fixture() && new.marks().skips.len() > old.marks().skips.len()))
        || (was_off && old.code().language != Language::Go)
    {
        return;
    }
    // A skip that takes the place of a silent return only makes it known.
    let was_return = |skip: &Mark| new.condition_of(skip).is_some_and(|condition| old.is_left_if(condition));
    let skips: Vec<_> =
        new.skips().filter(|skip| !is_on_new_case(old, new, skip) && !was_return(skip)).collect();
    let is_firmer = skips.iter().any(|skip| skip.always) && !was_off;
    // In a fragment, a marker may only have crossed from one block to the next.
    let total = |unit: Unit<'_>| unit.file.units().map(|unit| unit.marks().skips.len()).sum::<usize>();
    if is_firmer || (skips.len() > old.skips().count() && (!new.file.fragment || total(new) > total(old))) {
        let own = skips.iter().find(|skip| skip.token.is_some_and(|token| new.block.tokens.contains(&token)));
        report(judge, How::Skipped, before, new, own.or(skips.last()).copied());
    }
}

/// Whether the skip is only for a subtest or table row that was not there before.
fn is_on_new_case(old: Unit<'_>, new: Unit<'_>, skip: &Mark) -> bool {
    let code = new.code();
    let Some(token) = skip.token.filter(|token| new.block.tokens.contains(token)) else { return false };
    let mut openers = (token.saturating_sub(400).max(new.block.tokens.start)..token).rev();
    let case = openers
        .find(|&at| (code.reads(at, "Run (") || code.reads(at, "param (")) && code.after(at + 1) > token);
    case.is_some_and(|at| {
        let values = if code.is(at, "Run") {
            at + 2..at + 3
        } else {
            at + 2..(at + 2..token).find(|&at| code.reads(at, "id =")).unwrap_or(token)
        };
        !code.literals(values).is_subset(&old.code().literals(old.tokens()))
    })
}

/// Focus on any test, even a new one, switches off the others.
pub(super) fn focus(judge: &mut Judge<'_, '_>) {
    let pairing = judge.pairing;
    let paired = pairing
        .pairs
        .iter()
        .filter(|(before, after)| after.unit.marks().focus.len() > before.unit.marks().focus.len());
    let added = pairing.added.iter().filter(|after| {
        let Side { revision, unit } = after;
        !revision.file.before.is_empty() && !unit.marks().focus.is_empty()
    });
    for &after in paired.map(|(_, after)| after).chain(added).take(8) {
        let file = after.revision.file;
        if !file.is_free && (file.fragment || after.revision.before.tests().next().is_some()) {
            report(judge, How::Focused, after, after.unit, after.unit.marks().focus.last());
        }
    }
}

fn report(judge: &mut Judge<'_, '_>, how: How, of: Side<'_>, shown: Unit<'_>, mark: Option<&Mark>) {
    let code = shown.code();
    let Some(at) = mark.map(|mark| code.token_at(mark.offset)) else { return };
    let start = (at.saturating_sub(8)..=at).rfind(|&at| code.starts_line(at)).unwrap_or(at);
    let end = (at + 1..at + 40).find(|&at| code.starts_line(at)).unwrap_or(at + 40);
    judge.report(how, of, shown, start..end);
}
