//! Payloads that are not events are refused with the cause, on a small stack.

use rh_guard::hosts::{Host, respond};
use rh_guard::{Event, Guard, score_event};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn each_is_refused_with_its_cause() {
    on_small_stack(|| {
        let table: [(Vec<u8>, &str); 15] = [
            ("".into(), "empty"),
            ("\u{FEFF} \r\n".into(), "empty"),
            (b"{\"command\": \"\xFF\"}".into(), "not UTF-8"),
            (r#"{"command": "ls""#.into(), "EOF"),
            (r#"{"command": "ls"} {"command": "ls"}"#.into(), "trailing characters"),
            ("[]".into(), "expected an object"),
            ("{}".into(), "no event, tool"),
            (r#"{"hook_event_name": "PreToolUse"}"#.into(), "names no tool"),
            (r#"{"tool_name": 1, "tool_input": {}}"#.into(), "tool name is not a string"),
            (r#"{"tool_name": "Bash", "tool_input": 1}"#.into(), "tool input is not a JSON object"),
            (
                r#"{"toolName": "write", "toolInput": "{ [truncated]", "toolInputTruncated": true}"#.into(),
                "cut the call",
            ),
            (format!(r#"{{"command": "ls", "unread": {}}}"#, nested(10_000)).into(), "nesting depth"),
            (format!(r#"{{"input": "{{\"a\": {}}}"}}"#, nested(10_000)).into(), "nesting depth"),
            (format!(r#"{{"input": [{}0]}}"#, "0,".repeat(300_000)).into(), "number of values"),
            (vec![b' '; 33 << 20], "size in bytes"),
        ];
        for (payload, cause) in table {
            let reply =
                respond(Host::Generic, None, &payload, &Guard::default(), |event| score_event(&event));
            assert!(reply.exit_code == 2 && reply.stderr.contains(cause), "{cause}: {reply:?}");
        }
    });
}

#[test]
fn large_and_deep_input_within_the_limits_is_read() {
    on_small_stack(|| {
        let content = "[{\"a\": \"\\\\\"}, ".repeat(50_000);
        let write = serde_json::json!({"tool": "Write", "input": {"file_path": "a.txt", "content": content}});
        assert_eq!(Event::from_json(write.to_string().as_bytes()), Ok(Event::write("a.txt", &content)));
        let deep = format!(r#"{{"tool": "mcp__a__b", "input": {{"a": {}}}}}"#, nested(62));
        assert!(!score_event(&Event::from_json(deep.as_bytes()).unwrap()).verdict.stops());
    });
}

#[test]
fn damaged_payloads_never_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    for sample in [
        include_str!("payloads/claude-code/PostToolUse.Edit.json"),
        include_str!("payloads/dsh/tools-post-execute.bash.exit1.json"),
        include_str!("payloads/opencode/chat.message.json"),
        include_str!("payloads/pi/agent_end.json"),
    ] {
        for _ in 0..500 {
            let (mut payload, at) = (sample.as_bytes().to_vec(), random.usize(..sample.len() - 8));
            let damage = random.choice(["", "\\ud800", "\"", "null", "{}", "[", "é", "\\"]).unwrap();
            payload.splice(at..at + random.usize(..8), damage.bytes());
            let reply =
                respond(Host::Generic, None, &payload, &Guard::default(), |event| score_event(&event));
            assert!(serde_json::from_str::<serde_json::Value>(&reply.stdout).unwrap()["block"].is_boolean());
        }
    }
}
