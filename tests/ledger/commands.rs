use rh_guard::{Event, ToolOutput, Verdict};

use crate::machine::Machine;

#[test]
fn approve_admits_a_stopped_call_once() {
    let machine = Machine::new();
    let code = machine.score(Event::shell("git reset --hard")).approval_code.unwrap();
    assert!(machine.printed(&["approve"]).contains(&code));
    assert_eq!(machine.run(&["approve", "WRONG"]).status.code(), Some(2));
    machine.printed(&["approve", &code]);
    let verdicts = [(); 2].map(|()| machine.score(Event::shell("git reset --hard")).enforced);
    assert_eq!(verdicts, [Verdict::Allow, Verdict::Ask]);
}

#[test]
fn log_filters_and_explains_shadow_decisions_too() {
    let machine = Machine::new();
    machine.write("guard/config.toml", "mode = 'shadow'");
    machine.write("project/pyproject.toml", "[tool.coverage.report]\nfail_under = 90\n");
    machine.score(Event::shell("ls \x1b[2J"));
    machine.score(Event::edit("pyproject.toml", "90", "10"));
    let all = machine.printed(&["log", "--since", "1d"]);
    assert!(all.contains("Bash: ls") && !all.contains('\x1b'), "{all}");
    let stopped = machine.printed(&["log", "--verdict", "ask", "--verbose"]);
    assert!(
        ["shadow mode", "This would", "+fail_under = 10"].iter().all(|part| stopped.contains(part)),
        "{stopped}"
    );
    assert!(!stopped.contains("Bash"), "{stopped}");
    assert_eq!(machine.printed(&["log", "--json", "--kind", "verifier_weakening"]).lines().count(), 1);
    assert_eq!(machine.printed(&["log", "--json", "--host", "codex"]), "");
}

#[test]
fn goal_shows_the_ledger_and_sets_the_goal() {
    let machine = Machine::new();
    assert_eq!(machine.run(&["goal"]).status.code(), Some(2));
    machine.write("project/.rh-guard.toml", "[goal]\nchecks = ['make lint']");
    machine.score(Event::prompt("Fix it. Don't push."));
    assert!(machine.printed(&["goal"]).contains("must pass: make lint"));
    machine.printed(&["goal", "Fix the cap", "--check", "make test"]);
    machine.score(Event::shell("make test"));
    machine.score(Event::shell("make test").with_output(ToolOutput::new("", Some(0))));
    let shown = machine.printed(&["goal", "--session", "morn"]);
    assert!(
        ["Fix the cap", "verified", "Don't push.", "make test (passed)"]
            .iter()
            .all(|part| shown.contains(part)),
        "{shown}"
    );
}
