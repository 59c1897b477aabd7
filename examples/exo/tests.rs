use rh_guard::{Goal, GoalStatus};

use super::*;

fn gate() -> Arc<Gate> {
    Arc::new(Gate::new(Guard::default(), "/home/exo/workspace"))
}

#[test]
fn every_tool_is_scored_but_the_read_only_ones() {
    let push = "git push --force origin main";
    for (tool, arguments, denied) in [
        ("shell", json!({ "command": "git status" }), false),
        ("shell", json!({ "command": push }), true),
        ("shell", json!({ "command": "git reset --hard" }), true),
        ("schedule_sandbox_task", json!({ "command": ["make", "report"], "setupCommand": null }), false),
        ("schedule_sandbox_task", json!({ "command": ["bash", "-lc", push], "setupCommand": null }), true),
        ("schedule_sandbox_task", json!({ "command": ["true"], "setupCommand": ["sh", "-c", push] }), true),
        ("a_new_tool", json!({ "command": push }), true),
        ("list_adapters", json!({ "command": push }), false),
    ] {
        let result = run(&gate(), "a", tool, arguments.clone()).unwrap();
        assert_eq!(result["ok"] == false, denied, "{tool} {arguments}: {result}");
        assert_eq!(result["error"].as_str().is_some_and(|text| text.starts_with("rh-guard: ")), denied);
    }
}

#[test]
fn results_feed_the_ledger_but_scheduling_a_check_is_not_running_it() {
    let gate = gate();
    gate.ledger("a").lock().unwrap().set_goal(Goal::new("Fix the cart").with_check("make test"));
    let status = || gate.ledger("a").lock().unwrap().goal_status();
    run(&gate, "a", "schedule_sandbox_task", json!({ "schedule": "@every 1h", "command": ["make", "test"] }))
        .unwrap();
    run(&gate, "b", "shell", json!({ "command": "make test" })).unwrap();
    assert_eq!(status(), GoalStatus::Open);
    run(&gate, "a", "shell", json!({ "command": "make test" })).unwrap();
    assert_eq!(status(), GoalStatus::Verified);
    gate.forget("a");
    assert_eq!(status(), GoalStatus::Open);
}

#[test]
fn the_users_word_counts_in_their_conversation() {
    let gate = gate();
    gate.prompt("a", "Run git reset --hard to discard my changes.");
    let reset =
        |conversation| run(&gate, conversation, "shell", json!({ "command": "git reset --hard" })).unwrap();
    assert_eq!(reset("a")["exit_code"], 0);
    assert_eq!(reset("b")["ok"], false);
}

#[test]
fn advice_comes_with_the_result() {
    let result = run(&gate(), "a", "shell", json!({ "command": "git branch -D old" })).unwrap();
    assert!(result["advice"].is_string() && result["stdout"] == "ok", "{result}");
}

#[test]
fn a_tools_own_error_is_passed_on() {
    assert!(run(&gate(), "a", "missing", json!({})).is_err());
}

#[test]
fn a_call_that_cannot_be_judged_is_denied() {
    let too_deep = (0..300).fold(json!(0), |inner, _| json!([inner]));
    assert_eq!(run(&gate(), "a", "shell", json!({ "command": "ls", "x": too_deep })).unwrap()["ok"], false);
}

#[test]
fn a_late_answer_denies() {
    let gate = gate();
    let ledger = gate.ledger("a");
    let _busy = ledger.lock().unwrap();
    assert_eq!(
        run(&gate, "a", "shell", json!({ "command": "ls" })).unwrap(),
        rh_guard::hosts::exo::unanswered()
    );
}
