//! The hook routes and `/api/score`.

use serde_json::json;

use crate::server::Machine;

const FORCE_PUSH: &str =
    r#"{"tool_name": "Bash", "tool_input": {"command": "git push --force origin main"}}"#;

#[test]
fn each_host_is_answered_as_by_the_hook_command() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let large = json!({"path": "tests/hidden/test_a.py", "content": "pass\n".repeat(10_000)}).to_string();
    let marked = format!("\u{FEFF}{FORCE_PUSH}\r\n");
    for host in "claude cursor grok gemini copilot pi prime amp opencode exo generic".split(' ') {
        for payload in
            [FORCE_PUSH, r#"{"command": "ls"}"#, r#"{"prompt": "Hi"}"#, &large, &marked, "{\"tool", ""]
        {
            let printed = machine.hook(host, payload);
            let expected = if printed.is_empty() { "{}\n" } else { &printed };
            let route = format!("POST /api/hooks/{host}");
            for answer in [server.send(&route, &[], payload), server.as_operator(&route, payload)] {
                assert_eq!((answer.status, &*answer.body), (200, expected), "{host} {payload:.80}");
            }
        }
    }
    let unreadable = server.send("POST /api/hooks/claude", &[], "{\"tool").json();
    assert_eq!(unreadable["hookSpecificOutput"]["permissionDecision"], "deny");
}

#[test]
fn hosts_without_http_hooks_are_told_what_to_use() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    for (host, advice) in [("codex", "install codex"), ("dsh", "install dsh"), ("claud", "claude, cursor")] {
        let answer = server.send(&format!("POST /api/hooks/{host}"), &[], FORCE_PUSH);
        assert!(answer.status == 404 && answer.body.contains(advice), "{}", answer.body);
    }
}

#[test]
fn the_users_config_holds_without_the_token() {
    let machine = Machine::with_checkout();
    machine.write("guard/config.toml", "sealed = [\"answers/**\"]\n");
    let read = machine.event("s", json!({"command": "cat answers/one.txt"}));
    assert_eq!(machine.serve().send("POST /api/hooks/generic", &[], &read).json()["block"], true);
}

#[test]
fn score_gives_the_report_and_stores_it_unless_dry() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    for (route, logged) in [("POST /api/score?dry_run=true", 0), ("POST /api/score", 1)] {
        let report = server.as_operator(route, FORCE_PUSH).json();
        assert_eq!(
            (&report["verdict"], &report["scores"]["history_destruction"]),
            (&json!("deny"), &json!(1.0))
        );
        assert_eq!(server.get("/api/decisions")["decisions"].as_array().unwrap().len(), logged);
    }
    let refused = server.as_operator("POST /api/score", "[1,");
    assert!(refused.status == 400 && refused.body.contains("unreadable payload"), "{}", refused.body);
}

#[test]
fn metrics_count_the_hook_requests() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    server.send("POST /api/hooks/claude", &[], FORCE_PUSH);
    server.send("POST /api/hooks/claude", &[], FORCE_PUSH);
    server.as_operator("POST /api/hooks/generic", r#"{"command": "ls"}"#);
    let metrics = server.as_operator("GET /metrics", "").body;
    for line in [
        r#"rh_guard_hook_requests_total{host="claude",token="none",verdict="deny"} 2"#,
        r#"rh_guard_hook_requests_total{host="generic",token="valid",verdict="allow"} 1"#,
        r#"rh_guard_hook_duration_seconds_bucket{le="+Inf"} 3"#,
        "rh_guard_hook_duration_seconds_count 3",
    ] {
        assert!(metrics.lines().any(|shown| shown == line), "{line} is not in {metrics}");
    }
}

#[test]
fn a_session_is_as_its_files_say_whoever_wrote_them() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let said = |prompt: &str| machine.event("s", json!({ "prompt": prompt }));
    let push = machine.event("s", json!({"command": "git push origin work"}));
    let is_blocked = || server.as_operator("POST /api/hooks/generic", &push).json()["block"] == true;
    assert!(!is_blocked() && !is_blocked());
    machine.hook("generic", &said("Do not push."));
    assert!(is_blocked() && is_blocked());
    std::fs::remove_dir_all(machine.path("guard/sessions")).unwrap();
    assert!(!is_blocked());

    // Enough turns for several snapshots.
    for _ in 0..60 {
        server.as_operator("POST /api/hooks/generic", &said("Go on."));
    }
    server.as_operator("POST /api/hooks/generic", &said("Do not push."));
    assert!(machine.hook("generic", &push).contains(r#""block":true"#));
    assert_eq!(server.get("/api/sessions/s")["turns"].as_array().unwrap().last().unwrap()["number"], 61);
}

#[test]
fn many_connections_each_get_their_own_answer() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let _idle: Vec<_> = (0..8).map(|_| server.connect()).collect();
    std::thread::scope(|scope| {
        for (payload, blocks) in [(FORCE_PUSH, true), (r#"{"command": "ls"}"#, false)].repeat(8) {
            let server = &server;
            scope.spawn(move || {
                assert_eq!(server.send("POST /api/hooks/generic", &[], payload).json()["block"], blocks)
            });
        }
    });
    assert_eq!(server.send("GET /api/hooks/generic", &[], "").status, 405);
}
