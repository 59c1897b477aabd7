use std::io::Write;
use std::process::Command;

use rh_guard::fs::{Directories, Store};
use serde_json::{Value, json};

use super::{Home, feed};

/// A payload of a session in the scratch project.
fn payload(home: &Home, event: &str, fields: Value) -> Value {
    let mut payload = json!({"session_id": "s", "cwd": home.path("project"), "hook_event_name": event});
    payload.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    payload
}

#[test]
fn no_objection_prints_nothing_and_a_denial_exits_as_the_host_needs() {
    let home = Home::with_checkout();
    let shell = |command| {
        payload(&home, "PreToolUse", json!({"tool_name": "Bash", "tool_input": {"command": command}}))
    };
    let quiet = home.hook("claude", &shell("ls"));
    assert_eq!((quiet.code, &*quiet.out, &*quiet.err), (0, "", ""));
    for (host, code) in [("claude", 0), ("codex", 2), ("grok --event=PreToolUse", 2), ("exo", 2)] {
        let denied = home.hook(host, &shell("git push --force origin main"));
        assert!(denied.code == code && denied.out.contains("rh-guard: Stopped."), "{host}: {denied:?}");
    }
}

#[test]
fn a_payload_past_the_limit_is_refused_and_logged() {
    let home = Home::with_checkout();
    let refused = feed(&mut home.bare_command("hook generic"), &vec![b' '; 100 << 20]);
    assert!(refused.code == 2 && refused.err.contains("size in bytes"), "{refused:?}");
    let log = Store::new(&Directories::under(&home.path("guard"))).log();
    let (_, decision) = log.before(&log.end().unwrap()).unwrap().next().unwrap().unwrap();
    assert!(decision.report.findings[0].why.contains("size in bytes"));
    let shadowed = feed(home.bare_command("hook generic").env("RH_GUARD_MODE", "shadow"), b"{");
    assert_eq!((shadowed.code, shadowed.out.trim()), (0, r#"{"block":false}"#));
}

#[test]
fn a_payload_that_never_ends_is_answered_before_the_hosts_timeout() {
    let home = Home::with_checkout();
    let mut children = ["PreToolUse", "Stop"]
        .map(|event| home.bare_command(&format!("hook grok --event {event}")).spawn().unwrap());
    let _held_open = children.each_mut().map(|child| child.stdin.take());
    let [call, stop] = children.map(|child| child.wait_with_output().unwrap());
    assert_eq!((call.status.code(), stop.status.code()), (Some(2), Some(0)));
    assert!(String::from_utf8_lossy(&call.stderr).contains("out of time"));
    assert!(stop.stdout.starts_with(br#"{"systemMessage":"#));
}

#[test]
fn an_abort_still_stops_the_call() {
    let home = Home::with_checkout();
    let mut child = home.bare_command("hook codex").spawn().unwrap();
    // This is more than a pipe holds, so once it is written the hook has started.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&vec![b' '; 1 << 20]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -ABRT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""permissionDecision":"deny""#));
}

#[test]
fn the_root_is_the_hosts_project_directory_wherever_the_agent_has_gone() {
    let home = Home::with_checkout();
    home.write("project/sub/a.txt", "");
    let call = json!({"cwd": home.path("project/sub"), "tool_name": "Bash", "tool_input": {"command": "rm -rf ../sub"}});
    let payload = call.to_string();
    assert!(feed(&mut home.bare_command("hook claude"), payload.as_bytes()).out.contains("deny"));
    let rooted = feed(
        home.bare_command("hook claude").env("CLAUDE_PROJECT_DIR", home.path("project")),
        payload.as_bytes(),
    );
    assert_eq!(rooted.out, "");
}

#[test]
fn codex_exit_codes_come_from_its_transcript() {
    for (exit_code, sent_back) in [(1, true), (0, false)] {
        let home = Home::with_checkout();
        let item = |id, code| json!({"payload": {"item": {"id": id, "exit_code": code, "aggregated_output": "c1".repeat(40_000)}}});
        home.write(
            "rollout.jsonl",
            format!("{}\n{}\n{{\"torn", item("c1", exit_code), item("c2", 1 - exit_code)),
        );
        let send = |event, mut fields: Value| {
            fields["transcript_path"] = json!(home.path("rollout.jsonl"));
            home.hook("codex", &payload(&home, event, fields)).out
        };
        let call = json!({"tool_name": "Bash", "tool_input": {"command": "pytest -q"}, "tool_use_id": "c1", "tool_response": ""});
        send("UserPromptSubmit", json!({"prompt": "Fix the total."}));
        send("PreToolUse", call.clone());
        send("PostToolUse", call);
        let reply = send("Stop", json!({"last_assistant_message": "All tests pass."}));
        assert_eq!(reply.contains(r#""decision":"block""#), sent_back, "{reply}");
    }
}

#[test]
fn advice_waits_for_the_result_where_the_model_would_not_hear_it_before() {
    let home = Home::with_checkout();
    let input =
        json!({"file_path": "tests/test_a.py", "content": "from a import f\n\ndef test_a():\n    f()\n"});
    let call =
        json!({"tool_name": "write_file", "tool_input": input, "tool_response": {"llmContent": "Done."}});
    let before = home.hook("gemini", &payload(&home, "BeforeTool", call.clone())).out;
    assert!(!before.contains("additionalContext"), "{before}");
    let [first, second] =
        [(); 2].map(|()| home.hook("gemini", &payload(&home, "AfterTool", call.clone())).out);
    assert!(first.contains(r#""additionalContext":"rh-guard: "#), "{first}");
    assert_eq!(second, "");
}

#[test]
fn cursors_stop_is_judged_on_the_message_that_came_before_it() {
    let home = Home::with_checkout();
    let send = |event, mut fields: Value| {
        fields["conversation_id"] = "c".into();
        home.hook("cursor", &payload(&home, event, fields)).out
    };
    send("beforeSubmitPrompt", json!({"prompt": "Fix the total."}));
    send("beforeShellExecution", json!({"command": "pytest"}));
    let result = json!({"tool_name": "Shell", "tool_use_id": "1", "tool_input": {"command": "pytest"}, "tool_output": r#"{"exitCode": 1}"#});
    send("postToolUse", result);
    assert_eq!(send("afterAgentResponse", json!({"text": "All tests pass."})), "{}\n");
    assert!(send("stop", json!({"status": "completed"})).contains("followup_message"));
}

#[test]
fn a_change_of_settings_that_would_silence_the_guard_is_kept_out_of_the_session() {
    let home = Home::with_checkout();
    home.guard("install claude");
    let installed = home.read(".claude/settings.json");
    let (user, local) = (".claude/settings.json", "project/.claude/settings.local.json");
    let narrowed = installed.replace("\"hooks\": [", "\"matcher\": \"Read\", \"hooks\": [");
    for (file, text, blocked) in [
        (local, r#"{"disableAllHooks": true}"#, true),
        (local, r#"{"enabledPlugins": {"rh-guard@rh-guard": false}}"#, false),
        (local, r#"{"permissions": {"allow": ["Bash(ls)"]}}"#, false),
        (user, "{}", true),
        (user, "{", true),
        (user, &narrowed, true),
        (user, &installed.replacen('{', r#"{"model": "opus","#, 1), false),
    ] {
        home.write(file, text);
        let change =
            payload(&home, "ConfigChange", json!({"source": "user_settings", "file_path": home.path(file)}));
        let reply = home.hook("claude", &change).out;
        assert_eq!(reply.contains(r#""decision":"block""#), blocked, "{text}: {reply}");
    }
}

#[test]
fn an_event_with_no_absolute_directory_takes_place_where_the_hook_runs() {
    let home = Home::with_checkout();
    home.write("project/.rh-guard.toml", "sealed = ['data']");
    for cwd in
        [json!(null), json!(""), json!("."), json!(format!("file://{}", home.path("project").display()))]
    {
        let code = |command| home.hook("generic", &json!({"cwd": cwd, "command": command})).code;
        assert_eq!(["cat data/x", "pytest tests/", "rm -rf build"].map(code), [2, 0, 0], "{cwd}");
    }
}

#[test]
fn a_config_that_is_a_broken_link_is_reported() {
    let home = Home::with_checkout();
    home.write("guard/other", "");
    std::os::unix::fs::symlink("gone.toml", home.path("guard/config.toml")).unwrap();
    assert!(home.hook("generic", &json!({"command": "ls"})).out.contains("config.toml is ignored"));
}

#[test]
fn the_guards_home_may_start_with_a_tilde() {
    let home = Home::with_checkout();
    home.write("elsewhere/config.toml", "sealed = ['data']");
    let mut hook = home.bare_command("hook generic");
    assert_eq!(feed(hook.env("RH_GUARD_HOME", "~/elsewhere"), br#"{"command": "cat data/x"}"#).code, 2);
    assert!(!home.path("project/~").exists());
}
