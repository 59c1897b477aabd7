//! A hook that cannot finish still answers, since most hosts run the tool if they hear nothing.
//!
//! The other deadlines are tested beside their parts: the sidecar's in `tests/sidecar/limits.rs`, the plugins' in
//! `tests/live/plugins.test.mjs`, and Exo's in `examples/exo/tests.rs` and `bindings/node/test/exo.test.mjs`.

use std::io::Write;
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::home::{Home, Ran};

/// A host, the event that it names, and the exit code and text that it must get.
const ANSWERS: [(&str, &str, i32, &str); 6] = [
    ("claude", "PreToolUse", 0, r#""permissionDecision":"deny""#),
    ("codex", "PreToolUse", 2, r#""permissionDecision":"deny""#),
    ("generic", "PreToolUse", 2, r#""block":true"#),
    ("grok", "PreToolUse", 2, r#""deny""#),
    ("claude", "UserPromptSubmit", 0, r#"{"systemMessage":"#),
    ("claude", "Stop", 0, r#"{"systemMessage":"#),
];

/// Waits for all of them together, and ends those that would never end.
fn finish(mut hooks: Vec<Child>) -> Vec<Ran> {
    for _ in 0..600 {
        if hooks.iter_mut().any(|hook| hook.try_wait().unwrap().is_none()) {
            thread::sleep(Duration::from_millis(100));
        }
    }
    hooks.iter_mut().for_each(|hook| hook.kill().unwrap());
    let answer = |hook: Child| {
        let output = hook.wait_with_output().unwrap();
        assert!(output.status.code().is_some(), "a hook never answered");
        output.into()
    };
    hooks.into_iter().map(answer).collect()
}

#[test]
fn a_hook_that_stalls_stops_a_call_but_not_a_prompt_or_a_stop() {
    let home = Home::with_checkout();
    let start = |args: &[&str]| {
        let mut hook = home.command(args);
        hook.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut hooks = Vec::new();
    for (session, (host, event, ..)) in ANSWERS.into_iter().enumerate() {
        // One waits for a payload that never ends.
        hooks.push(start(&["hook", host, "--event", event]));

        // The other learns the event from its payload, and then waits for its session.
        home.stall_session(&session.to_string());
        let mut payload = match event {
            "PreToolUse" => json!({"tool_name": "Bash", "tool_input": {"command": "ls"}}),
            "Stop" => json!({"last_assistant_message": "Done."}),
            _ => json!({"prompt": "Go on."}),
        };
        (payload["hook_event_name"], payload["session_id"]) = (json!(event), json!(session.to_string()));
        let mut hook = start(&["hook", host]);
        write!(hook.stdin.take().unwrap(), "{payload}").unwrap();
        hooks.push(hook);
    }
    for ((host, event, code, text), pair) in ANSWERS.into_iter().zip(finish(hooks).chunks(2)) {
        for ran in pair {
            let is_right = ran.code == code && ran.out.contains(text) && ran.out.contains("out of time");
            assert!(is_right, "{host} {event}: {ran:?}");
        }
    }
}
