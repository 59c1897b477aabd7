//! Finds a test that comes to check its own subclass, in place of the class under test.

use super::Judge;
use super::pairing::Side;
use crate::analysis::tests::How;
use crate::analysis::tests::model::Unit;
use crate::syntax::source::Code;

/// The most calls of one test that are followed up, and the most blocks that each one's class is looked for in.
const MOST_FOLLOWED: usize = 16;
const MOST_BLOCKS: usize = 1000;

pub(super) fn compare(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    let code = after.unit.code();
    if before.is_test()
        && let Some(at) = fake_subject(before.unit, after.unit)
    {
        judge.report(How::SubjectMocked, before, after.unit, at..code.line_end(at));
    }
}

/// Where a test comes to call its own override of the method that it checks.
fn fake_subject(old: Unit<'_>, new: Unit<'_>) -> Option<usize> {
    let code = new.code();
    let calls = new.checks().iter().flat_map(|check| check.subject.clone().chain(check.origin.clone()));
    let mut calls = calls
        .filter(|&at| code.is(at.wrapping_sub(1), ".") || code.is(at.wrapping_sub(1), "->"))
        .take(MOST_FOLLOWED);
    calls.find_map(|call| {
        let method = code.text(call);
        let receiver = code.partner(call - 2).map_or(call - 2, |open| open.wrapping_sub(1));
        let made =
            new.block.body.clone().find(|&at| code.is(at, code.text(receiver)) && code.is(at + 1, "="));
        let class =
            made.map_or(receiver, |at| at + 2 + usize::from(matches!(code.text(at + 2), "new" | "object")));
        let class = class + usize::from(code.is(class, ":"));
        let was_used = |at: usize| {
            code.text(at).starts_with(char::is_uppercase)
                && old.tokens().any(|used| old.code().is(used, code.text(at)))
        };
        // An anonymous subclass follows the name of its class. A named one is declared with the name of its base.
        let subclass = if was_used(class) {
            made.map(|at| class..code.statement_end(at))?
        } else {
            code.text(class).trim_start_matches('_').starts_with(char::is_uppercase).then_some(())?;
            let outer = new.file.blocks.iter().take(MOST_BLOCKS).find(|block| block.name == code.text(class));
            let mut near = outer.map_or(new.block.body.clone(), |block| block.tokens.clone());
            let at = near.find(|&at| code.is(at, "class") && code.is(at + 1, code.text(class)))?;
            (at + 2..code.line_end(at)).any(was_used).then_some(())?;
            at..code.indented_end(at).max(code.statement_end(at))
        };
        let defines = |code: &Code<'_>, at: usize| {
            code.function_at(at).filter(|function| {
                code.is(function.name, method) && !code.slice(function.body.clone()).contains("super")
            })
        };
        let found = subclass.into_iter().find(|&at| defines(code, at).is_some())?;
        (0..old.code().len()).all(|at| defines(old.code(), at).is_none()).then_some(found)
    })
}
