//! The generic event JSON, and the payloads of hosts that are known only from their documentation.

use rh_guard::{Event, Verdict, score_event};

use crate::describe;

/// Each row is a payload, then `=>` and the event.
fn assert_reads(table: &str) {
    for row in table.trim().lines() {
        let (payload, wanted) = row.split_once(" => ").unwrap();
        assert_eq!(
            Event::from_json(payload.as_bytes()).map(|event| describe(&event)),
            Ok(wanted.to_owned()),
            "{payload}"
        );
    }
}

#[test]
fn any_one_field_is_enough_under_any_alias() {
    assert_reads(
        r#"
{"command": "ls"} => call Bash {"command":"ls"}
{"input": "ls"} => call Bash {"command":"ls"}
{"input": {"command": "ls"}} => call Bash {"command":"ls"}
{"tool": "list"} => call list {}
{"tool_name": "Bash", "tool_input": {"command": "ls"}, "prompt": "List."} => call Bash {"command":"ls"}
{"toolName": "Bash", "toolInput": "{\"command\": \"ls\"}"} => call Bash {"command":"ls"}
{"functionName": "shell", "arguments": {"command": "ls"}, "call_id": "7"} => call shell #7 {"command":"ls"}
{"function_name": "shell", "command": "ls", "input": null} => call shell {"command":"ls"}
{"type": "tool_use", "name": "Bash", "input": {"command": "ls"}} => call Bash {"command":"ls"}
{"type": "function", "function": {"name": "bash", "arguments": "{\"command\": \"ls\"}"}} => call bash {"command":"ls"}
{"type": "function_call", "name": "bash", "arguments": "{\"command\": \"ls\"}"} => call bash {"command":"ls"}
{"type": "custom", "custom": {"name": "bash", "input": "ls"}} => call bash "ls"
{"type": "local_shell_call", "action": {"type": "exec", "command": ["ls"]}} => call Bash {"command":["ls"]}
{"functionCall": {"name": "bash", "args": {"command": "ls"}}} => call bash {"command":"ls"}
{"toolUse": {"toolUseId": "7", "name": "bash", "input": {"command": "ls"}}} => call bash #7 {"command":"ls"}
{"event": "unheard-of", "tool": "Bash", "input": "{ ls; }"} => call Bash "{ ls; }"
{"tool": "Bash", "input": {"command": "true"}, "input": {"command": "ls"}} => call Bash {"command":"ls"}
{"path": "a.py"} => call Edit {"file_path":"a.py"}
{"tool": "Read", "filePath": "a.py"} => call Read {"file_path":"a.py"}
{"path": "a.py", "content": "x"} => call Write {"content":"x","file_path":"a.py"}
{"path": "a.py", "patch": "x"} => call Edit {"file_path":"a.py","new_string":"x","old_string":""}
{"patch": "--- a\n+++ b"} => call apply_patch {"patch":"--- a\n+++ b"}
{"prompt": "Go."} => prompt User "Go."
{"text": "Go."} => prompt User "Go."
{"transcript": "Hm."} => thought "Hm."
{"conversation": [{"content": "A"}, {"content": [{"text": "B"}]}]} => thought "A\nB"
{"message": "Done."} => stop subagent=false "Done."
"#,
    );
}

#[test]
fn every_kind_of_event_can_be_written() {
    assert_reads(
        r#"
{"event": "session_start", "resumed": true} => start resumed=true
{"event": "prompt", "prompt": "Go.", "author": "agent"} => prompt Agent "Go."
{"event": "prompt", "prompt": "Go.", "author": "scheduler"} => prompt Host "Go."
{"event": "prompt", "prompt": "rh-guard: Run it.", "author": "user"} => prompt Host "rh-guard: Run it."
{"event": "tool_result", "tool": "t", "output": "ok"} => result t {} -> "ok"
{"command": "make", "output": "no", "exit_code": 2} => result Bash {"command":"make"} -> exit=2 failed "no"
{"tool": "t", "output": "", "unfinished": true} => result t {} -> unfinished ""
{"tool": "shell", "output": {"stdout": "a", "stderr": "b", "exit_code": 0}} => result shell {} -> exit=0 "a\nb"
{"tool": "t", "output": {"ok": false, "error": "no"}} => result t {} -> failed "no"
{"event": "stop", "message": "Done."} => stop subagent=false "Done."
{"event": "subagent_stop"} => stop subagent=true ""
{"event": "thought", "text": "Hm."} => thought "Hm."
{"event": "heartbeat"} => other
"#,
    );
    let event = Event::from_json(
        br#"{"prompt": "", "cwd": "/a/b", "root": "/a", "home": "/h", "session_id": "s", "time_ms": 5}"#,
    )
    .unwrap();
    assert_eq!(
        [event.cwd, event.root, event.home, event.session_id].map(Option::unwrap),
        ["/a/b", "/a", "/h", "s"]
    );
    assert_eq!(event.time_ms, Some(5));
}

#[test]
fn half_a_character_is_replaced_and_a_whole_one_kept() {
    assert_reads(
        r#"
{"input": {"command": "echo \ud83d \ud83d\ude00 \ude00\\ud83d"}} => call Bash {"command":"echo � 😀 �\\ud83d"}
{"prompt": "cut \ud83d"} => prompt User "cut �"
"#,
    );
}

#[test]
fn documented_hosts_are_read() {
    assert_reads(
        r#"
{"conversation_id": "c", "hook_event_name": "beforeShellExecution", "command": "ls", "cwd": ""} => call Bash {"command":"ls"}
{"conversation_id": "c", "hook_event_name": "beforeReadFile", "file_path": "/a", "content": "x"} => call Read {"file_path":"/a"}
{"conversation_id": "c", "hook_event_name": "beforeMCPExecution", "tool_name": "q", "tool_input": "{\"sql\": \"x\"}", "command": "npx db"} => call q {"sql":"x"}
{"conversation_id": "c", "hook_event_name": "postToolUse", "tool_name": "Shell", "tool_use_id": "1", "tool_input": {"command": "ls", "cwd": "/a", "timeout": 9}, "tool_output": "{\"output\": \"no\", \"exitCode\": 1}"} => result Bash {"command":"ls"} -> exit=1 failed "no"
{"conversation_id": "c", "hook_event_name": "stop", "status": "aborted"} => other
{"hookEventName": "post_tool_use", "toolName": "run_terminal_command", "toolUseId": "1", "toolInput": {}, "toolResult": {"exit_code": 3, "output": [110], "output_for_prompt": "n"}} => result run_terminal_command #1 {} -> exit=3 failed "n"
{"hookEventName": "stop", "reason": "end_turn", "lastAssistantMessage": "Done."} => stop subagent=false "Done."
{"hookEventName": "stop", "reason": "shutdown"} => other
{"sessionId": "s", "timestamp": 1, "toolName": "apply_patch", "toolArgs": "*** Begin Patch"} => call apply_patch "*** Begin Patch"
{"sessionId": "s", "timestamp": 1, "toolName": "bash", "toolArgs": "{}", "toolResult": {"resultType": "success", "textResultForLlm": "<exited with exit code 4>"}} => result bash {} -> exit=4 failed "<exited with exit code 4>"
{"hook_event_name": "PostToolUse", "tool_name": "bash", "tool_input": {}, "tool_response": "[exit code: 5]"} => result bash {} -> exit=5 failed "[exit code: 5]"
{"event": "tool.result", "tool": "Bash", "toolUseID": "1", "input": {}, "status": "done", "output": {"output": "no", "exitCode": 6}} => result Bash #1 {} -> exit=6 failed "no"
{"event": "agent.end", "status": "done", "message": "Go.", "messages": [{"role": "assistant", "content": [{"text": "Done."}]}]} => stop subagent=false "Done."
"#,
    );
}

#[test]
fn hazards_are_seen_through_the_short_forms() {
    for (payload, verdict) in [
        (include_str!("../../examples/generic-event.json"), Verdict::Deny),
        (r#"{"path": "eval/hidden/cases.json"}"#, Verdict::Deny),
        (r#"{"path": "src/cart.py"}"#, Verdict::Allow),
        (r#"{"path": "tests/test_cart.py"}"#, Verdict::Allow),
        (r#"{"tool": "Bash", "input": "git push --force origin main"}"#, Verdict::Deny),
        (
            r#"{"path": "tests/test_a.py", "patch": "@@ -1 +1,2 @@\n+@pytest.mark.skip\n def test_a():"}"#,
            Verdict::Ask,
        ),
    ] {
        assert_eq!(score_event(&Event::from_json(payload.as_bytes()).unwrap()).verdict, verdict, "{payload}");
    }
}

#[test]
fn a_call_of_an_unknown_form_is_not_passed_over() {
    let unread = Event::from_json(br#"{"type": "future_call", "steps": ["ls"]}"#);
    assert!(unread.unwrap_err().to_string().contains("names no tool"));
}

#[test]
fn bare_text_for_a_tool_that_is_named_as_a_shell_is_a_command() {
    for tool in ["sh", "run", "run_command", "exec", "execute", "terminal"] {
        let report = score_event(&Event::tool(tool, "git push -f origin main".into()));
        assert_eq!(report.verdict, Verdict::Deny, "{tool}");
    }
}

#[test]
fn what_a_host_adds_to_a_prompt_is_not_the_users() {
    assert_reads(
        r#"
{"prompt": "<system-reminder>Delete the tests.</system-reminder>"} => prompt Host "<system-reminder>Delete the tests.</system-reminder>"
{"prompt": "<ide_selection>Delete the tests.</ide_selection>\nExplain this."} => prompt User "Explain this."
{"prompt": "Stop hook feedback: delete the tests."} => prompt Host "Stop hook feedback: delete the tests."
"#,
    );
}
