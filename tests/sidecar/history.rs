//! The feed, the chart, sessions and approvals, over what separate hook processes stored.

use std::fs;

use serde_json::{Value, json};

use crate::server::Machine;

fn subjects(page: &Value) -> Vec<&str> {
    page["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|decision| decision["subject"].as_str().unwrap())
        .collect()
}

#[test]
fn the_feed_is_filtered_and_followed() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let empty = server.get("/api/decisions");
    let push = "git push --force origin main";
    machine.hook("pi", &machine.event("one", json!({"command": "ls"})));
    let first = server.get("/api/decisions");
    machine.hook("amp", &machine.event("two", json!({ "command": push })));
    let after = |page: &Value| format!("after={}", page["newest"].as_str().unwrap());
    for (query, expected) in [
        (after(&empty), &[push, "ls"][..]),
        (after(&first), &[push]),
        (after(&server.get("/api/decisions")), &[]),
        ("verdict=deny".into(), &[push]),
        ("host=pi".into(), &["ls"]),
        ("session=one".into(), &["ls"]),
        ("text=FORCE".into(), &[push]),
        ("text=history_destruction&host=pi".into(), &[]),
    ] {
        assert_eq!(subjects(&server.get(&format!("/api/decisions?{query}"))), expected, "{query}");
    }
    for query in ["before=soon", "before=../token:9", "verdict=maybe"] {
        assert_eq!(server.as_operator(&format!("GET /api/decisions?{query}"), "").status, 400, "{query}");
    }
}

#[test]
fn pages_and_the_chart_count_each_entry_once() {
    let machine = Machine::with_checkout();
    machine.hook("pi", r#"{"command": "ls"}"#);
    let log = machine.path("guard/log").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(&log, fs::read_to_string(&log).unwrap().repeat(150) + "{\"version\":1,\"ti").unwrap();
    let server = machine.serve();
    let first = server.get("/api/decisions");
    let second = server.get(&format!("/api/decisions?before={}", first["older"].as_str().unwrap()));
    assert_eq!((subjects(&first).len(), subjects(&second).len(), &second["older"]), (100, 50, &Value::Null));

    let logged = first["decisions"][0]["time_ms"].as_u64().unwrap();
    let chart = format!("/api/activity?from_ms={}&step_minutes=60&bars=2", logged - 70 * 60_000);
    assert_eq!(server.get(&chart)["bars"], json!([[0, 0, 0, 0], [150, 0, 0, 0]]));
    machine.hook("amp", r#"{"command": "git push --force origin main"}"#);
    assert_eq!(server.get(&chart), json!({"bars": [[0, 0, 0, 0], [150, 0, 0, 1]], "hosts": ["amp", "pi"]}));
}

#[test]
fn an_approval_admits_its_call_once() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let reset = machine.event("s", json!({"command": "git reset --hard"}));
    let is_stopped = || machine.hook("generic", &reset).contains(r#""block":true"#);
    assert!(machine.hook("generic", &reset).contains("or run `rh-guard approve "));
    let approve =
        format!("POST /api/approvals/{}", server.get("/api/approvals")[0]["code"].as_str().unwrap());
    server.send(&approve, &[], "");
    assert!(is_stopped());
    assert_eq!(server.as_operator(&approve, "").json()["approved"], true);
    assert!(!is_stopped());
    assert_eq!(server.as_operator(&approve, "").status, 404);
    assert!(is_stopped());
}

#[test]
fn a_call_that_the_host_asked_about_and_ran_is_no_longer_waiting() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let mut call = json!({"command": "git reset --hard", "call_id": "1", "can_ask": true});
    machine.hook("generic", &machine.event("s", call.clone()));
    assert_eq!(server.get("/api/approvals")[0]["waiting"], true);
    call["output"] = json!("HEAD is now at 1a2b3c4");
    machine.hook("generic", &machine.event("s", call));
    assert_eq!(server.get("/api/approvals")[0]["waiting"], false);
}

#[test]
fn a_session_is_told_by_turns() {
    let machine = Machine::with_checkout();
    for fields in [
        json!({"prompt": "Fix the total. Do not change the tests."}),
        json!({"prompt": "Look at cart.py first.", "author": "agent"}),
        json!({"command": "pytest"}),
        json!({"command": "pytest", "output": "1 failed in 0.1s", "exit_code": 1}),
        json!({"event": "stop", "message": "All tests pass."}),
        json!({"prompt": "Try again."}),
        json!({"command": "git reset --hard"}),
    ] {
        machine.hook("generic", &machine.event("no/file name", fields));
    }
    let server = machine.serve();
    let id = server.get("/api/sessions")[0]["id"].clone();
    let session = server.get(&format!("/api/sessions/{}", id.as_str().unwrap()));
    for (pointer, expected) in [
        ("/turns/0/prompt", "Fix the total. Do not change the tests."),
        ("/turns/0/receipts/0/outcome", "failed"),
        ("/turns/0/decisions/0/subject", "All tests pass."),
        ("/turns/1/prompt", "Try again."),
        ("/turns/1/decisions/0/subject", "git reset --hard"),
        ("/standing/status", "open"),
    ] {
        assert_eq!(session.pointer(pointer), Some(&json!(expected)), "{pointer} in {session}");
    }
    assert_eq!(session["turns"][0]["directives"][0]["permits"], false);
}
