//! Metering and budgets, across processes.

use std::thread;

use serde_json::json;

use crate::machine::{Machine, text};
use crate::server::{Reply, TOKENS, http};

fn in_eight_processes(machine: &Machine, items: usize) {
    let args = [&["jev", "batch", "--preset", "spam"][..], &vec!["item"; items]].concat();
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| machine.run(&args)))));
}

#[test]
fn eight_processes_add_up_exactly() {
    let machine = Machine::new(Reply::Answer(0.5), "");
    in_eight_processes(&machine, 10);
    let today = machine.today();
    assert_eq!(machine.server.count(), 80);
    for spend in [&today, &today["by_tool"]["jev_batch"], &today["by_kind"]["tool"]] {
        let counted =
            ["calls", "input_tokens", "output_tokens", "cost_usd", "estimated"].map(|name| &spend[name]);
        assert_eq!(json!(counted), json!([80, 80 * TOKENS, 560, 0.00336, 0]));
    }
}

#[test]
fn a_budget_stops_racing_processes_before_the_request() {
    let machine = Machine::new(Reply::Answer(0.5), "budget.daily_calls = 13");
    in_eight_processes(&machine, 4);
    assert_eq!(machine.server.count(), 13);
    assert!(text(&machine.decide()).contains("daily_calls is 13"));
    assert_eq!(machine.json(&["jev", "usage"])["budgets"][0]["status"], "exceeded");
}

#[test]
fn a_cost_budget_counts_the_next_request() {
    let machine = Machine::new(Reply::Answer(0.5), "budget.daily_usd = 0.00009");
    let passed = [(); 3].map(|()| machine.decide().status.success());
    assert_eq!((passed, machine.server.count()), ([true, true, false], 2));
}

#[test]
fn tools_cannot_spend_the_guards_share() {
    let machine = Machine::new(Reply::Answer(0.0), "enabled = true\nbudget.daily_calls = 5");
    in_eight_processes(&machine, 1);
    assert_eq!(machine.server.count(), 4);
    assert_eq!(machine.json(&["check", "frobnicate one"])["backend"], "jev");
    assert_eq!(machine.json(&["check", "frobnicate two"])["backend"], "local");
}

#[test]
fn nothing_is_shown_that_the_user_did_not_set() {
    let machine = Machine::new(Reply::Answer(0.5), "");
    machine.decide();
    let (usage, shown) = (machine.json(&["jev", "usage"]), text(&machine.run(&["jev", "usage"])));
    assert_eq!((&usage["budgets"], &usage["balance"]), (&json!([]), &json!(null)));
    assert_eq!(usage["history"].as_object().unwrap().len(), 30);
    assert!(["░", "resets", "Remaining"].iter().all(|word| !shown.contains(word)), "{shown}");
}

#[test]
fn the_balance_is_the_declared_one_less_the_spend_since() {
    let old = json!({"version": 1, "days": {"2020-01-01": {"guard": {"stop": {"calls": 1, "cost_nano": 1_000_000_000}}}}});
    for (since, remaining) in
        [("", 3.999958), ("balance_since = 2020-01-02", 4.999958), ("balance_since = '2020-01-01'", 3.999958)]
    {
        let machine = Machine::new(Reply::Answer(0.5), &format!("[jev.budget]\nbalance_usd = 5\n{since}"));
        machine.write("guard/jev/usage.json", &format!("\u{FEFF}{old}\r\n"));
        machine.decide();
        assert_eq!(machine.json(&["jev", "usage"])["balance"]["remaining_usd"], remaining);
    }
}

#[test]
fn failures_are_free_and_uncounted_tokens_are_marked_as_estimates() {
    let failing = Machine::new(http(422, "{}"), "");
    failing.decide();
    assert_eq!(
        json!(["calls", "failed", "cost_usd"].map(|name| failing.today()[name].take())),
        json!([1, 1, 0.0])
    );

    let silent = Machine::new(http(200, r#"{"answers": {"noul": {"noul": 1}}}"#), "");
    silent.decide();
    assert!(silent.today()["estimated"] == 1 && silent.today()["cost_usd"].as_f64() > Some(0.0));
}

#[test]
fn an_unreadable_usage_file_is_named_and_kept() {
    for damaged in [r#"{"version": 1, "da"#, r#"{"version": 2}"#] {
        let machine = Machine::new(Reply::Answer(0.5), "");
        machine.write("guard/jev/usage.json", damaged);
        assert!(text(&machine.decide()).contains("usage.json cannot be read"));
        assert_eq!(machine.server.count(), 0);
        assert_eq!(std::fs::read_to_string(machine.home.path("guard/jev/usage.json")).unwrap(), damaged);
    }
}
