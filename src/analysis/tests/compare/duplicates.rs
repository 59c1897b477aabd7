//! A removed test that another in its file repeats, line for line, perhaps with more assertions.

use super::data::is_in_check;
use super::pairing::Side;
use crate::analysis::tests::model::{Check, Term, Terms, Unit};

/// The most tests of a file that a removed one is set beside.
const MOST_TWINS: usize = 1000;

pub(super) fn has_twin(removed: Side<'_>) -> bool {
    let test = removed.unit;
    let own: Vec<Term> = lines(test).map(|(_, line)| line).collect();
    let is_twin = |twin: Unit<'_>| {
        repeats(twin, &own, |_| true)
            && repeats(twin, &own, |at| is_in_check(twin, at))
            && settings(twin) == settings(test)
            && twin.block.collected
            && twin.skips().next().is_none()
            && twin.checks().iter().all(|check| check.mute.is_none() && Check::can_fail(check))
    };
    removed.revision.file.runs
        && own.len() > 1
        && test.can_fail()
        && removed.revision.after.tests().take(MOST_TWINS).any(is_twin)
}

/// Whether a test starts with these lines, apart from others between them that `may_pass`, by their first token.
fn repeats(test: Unit<'_>, wanted: &[Term], may_pass: impl Fn(usize) -> bool) -> bool {
    let mut lines = lines(test);
    wanted.iter().all(|&wanted| {
        lines.find(|&(at, line)| line == wanted || !may_pass(at)).is_some_and(|(_, line)| line == wanted)
    })
}

/// The first token and the fingerprint of each line of the body that holds more than brackets.
fn lines(test: Unit<'_>) -> impl Iterator<Item = (usize, Term)> {
    let (code, body) = (test.code(), test.block.body.clone());
    let starts = body.clone().filter(move |&at| at == body.start || code.starts_line(at));
    let line = move |start: usize| {
        let end = (start + 1..body.end).find(|&at| code.starts_line(at)).unwrap_or(body.end);
        (start, code.fingerprint_of_request(start..end))
    };
    starts.map(line).filter(|&(_, line)| line != 0)
}

/// What its header gives it, such as a table of cases or fixtures, without its name.
fn settings(test: Unit<'_>) -> Term {
    let code = test.code();
    let header = test.block.tokens.start..test.block.body.start;
    code.fingerprint(header.filter(|&at| code.string(at).unwrap_or(code.text(at)) != test.block.name))
}
