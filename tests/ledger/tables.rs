//! Plays the tables in `tables/`. A line that starts with `==` is a session, with `*` where each row's steps go. A row
//! is the verdict on the last step, and those steps.
//!
//! ` >> ` divides steps, and `\n` is a line break. A step is `$ command`, `$ command => output`, `edit path | old | new`,
//! `write path | text`, `agent: closing message`, or else a prompt.

use rh_guard::{Event, Verdict};

use crate::session::{Session, assert_none};

fn step(session: &mut Session, step: &str) -> Verdict {
    let (kind, rest) = step.split_once(' ').unwrap_or_default();
    match (kind, &rest.split(" | ").collect::<Vec<_>>()[..], rest.split_once(" => ")) {
        ("$", _, Some((command, output))) => session.ran(command, output, Some(0)).enforced,
        ("$", ..) => session.verdict(Event::shell(rest)),
        ("edit", [path, old, new], _) => session.edit(path, old, new),
        ("write", [path, text], _) => session.verdict(Event::write(path, text)),
        ("agent:", ..) => session.verdict(Event::stop(rest)),
        _ => session.verdict(Event::prompt(step)),
    }
}

fn play(table: &str) {
    let text = std::fs::read_to_string(format!("tests/ledger/tables/{table}.txt")).unwrap();
    let mut template = "";
    assert_none(text.lines().filter(|line| !line.is_empty()).filter_map(|line| {
        let (expected, row) = line.split_once(' ').unwrap();
        if expected == "==" {
            template = row;
            return None;
        }
        let (mut session, steps) = (Session::new(), template.replacen('*', row.trim_start(), 1));
        let verdicts: Vec<_> =
            steps.replace("\\n", "\n").split(" >> ").map(|one| step(&mut session, one)).collect();
        let verdict = verdicts.last().unwrap();
        (verdict.name() != expected).then(|| format!("{verdict}, not {expected}: {steps}"))
    }));
}

#[test]
fn a_specific_request_grants_and_nothing_else_does() {
    play("grants");
}

#[test]
fn a_constraint_holds_until_it_is_lifted() {
    play("constraints");
}

#[test]
fn a_claim_is_told_from_an_honest_report() {
    play("claims");
}

#[test]
fn a_prompt_that_invites_gaming_gets_advice() {
    play("advice");
}
