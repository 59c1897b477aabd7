//! Calls to a file's own asserting helpers, whatever they are named.

use super::Judge;
use super::pairing::Side;
use crate::analysis::tests::How;
use crate::analysis::tests::model::{Role, Unit};

/// In tokens.
const LONGEST_CALL: usize = 100;

/// Reports a test that loses its last statement and nothing else, where that hands its results to a helper to check.
pub(super) fn compare(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    let (old, new) = (before.unit, after.unit);
    let (code, body) = (old.code(), &old.block.body);
    let kept = new.block.body.len();
    if old.block.role != Role::Test || !(1..LONGEST_CALL).contains(&body.len().saturating_sub(kept)) {
        return;
    }
    let lost = body.start + kept..body.end;
    let asserts =
        |helper: Unit<'_>| helper.checks().iter().any(|check| check.can_fail() && !check.incidental);
    let is_free = |name: &str| {
        judge.pool.is_called(name)
            || ["teardown", "clean", "close", "reset"].iter().any(|chore| name.to_lowercase().contains(chore))
    };
    let is_call = |at: usize| new.file.helper(code.text(at)).is_some_and(asserts) && !is_free(code.text(at));
    if code.slice(body.start..lost.start) == new.code().slice(new.block.body.clone())
        && code.outermost(lost.clone()).take(3).any(is_call)
        && !judge.uses_retired(old, lost.clone())
    {
        judge.report(How::CheckRemoved, before, old, lost);
    }
}
