//! What each host is sent for each verdict, and for our own failure.

use rh_guard::hosts::{Host, Reply, Stage, respond};
use rh_guard::{Guard, Mode, Policy, Report, Verdict};
use serde_json::{Value, json};

const ASK: &str = "rh-guard: This would W. I. This needs the user's go-ahead.";

/// A report whose text is `R`, with everything that the agent must not see.
fn report(verdict: Verdict) -> Report {
    let finding = json!({
        "rule": "some-rule", "kind": "history_destruction", "tier": "soft", "verdict": verdict,
        "excerpt": "E", "why": "W", "instead": "I.",
    });
    let mut report = Report::default();
    (report.verdict, report.enforced) = (verdict, verdict);
    report.findings = vec![serde_json::from_value(finding).unwrap()];
    report.agent_message = (verdict != Verdict::Allow).then(|| "R".to_owned());
    report.approval_code = (verdict == Verdict::Ask).then(|| "K7Q2".to_owned());
    report
}

/// The reply to `payload`, whatever it holds, if `report` is the judgement.
fn answer(host: Host, stage: Option<Stage>, payload: &Value, report: Report) -> Reply {
    respond(host, stage, payload.to_string().as_bytes(), &Guard::default(), |_| report)
}

/// The reply where there is nobody to ask.
fn unattended(host: Host, stage: Option<Stage>, report: Report) -> Reply {
    answer(host, stage, &json!({"command": "ls", "permission_mode": "dontAsk"}), report)
}

fn body(reply: &Reply) -> Value {
    if reply.stdout.is_empty() { Value::Null } else { serde_json::from_str(&reply.stdout).unwrap() }
}

fn specific(event: &str, text: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
}

fn permission(decision: &str, reason: &str) -> Value {
    json!({"hookSpecificOutput": {
        "hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason,
    }})
}

/// A host's denial and its exit code.
fn denial(host: Host, reason: &str) -> (Value, u8) {
    match host {
        Host::Claude => (permission("deny", reason), 0),
        Host::Codex => (permission("deny", reason), 2),
        Host::Cursor => (json!({"permission": "deny", "user_message": reason, "agent_message": reason}), 0),
        Host::Grok => (json!({"decision": "deny", "reason": reason}), 2),
        Host::Gemini => (json!({"decision": "deny", "reason": reason}), 0),
        Host::Copilot => (json!({"permissionDecision": "deny", "permissionDecisionReason": reason}), 0),
        Host::Amp => (json!({"action": "reject-and-continue", "message": reason}), 0),
        Host::Dsh | Host::Generic => (json!({"block": true, "reason": reason}), 2),
        _ => (json!({"block": true, "reason": reason}), 0),
    }
}

fn assert_denies(host: Host, reply: &Reply, reason: &str) {
    assert_eq!((body(reply), reply.exit_code), denial(host, reason), "{host}");
    assert_eq!(reply.stderr.trim_end(), if reply.exit_code == 2 { reason } else { "" }, "{host}");
}

#[test]
fn a_deny_and_an_ask_that_nobody_can_answer_stop_the_call() {
    for host in Host::ALL {
        for verdict in [Verdict::Ask, Verdict::Deny] {
            assert_denies(host, &unattended(host, None, report(verdict)), "R");
        }
    }
}

#[test]
fn allow_and_steer_grant_nothing() {
    for host in Host::ALL {
        let wanted = match host {
            Host::Claude | Host::Codex | Host::Grok => [Value::Null, specific("PreToolUse", "R")],
            Host::Gemini => [Value::Null, specific("BeforeTool", "R")],
            Host::Cursor => {
                [json!({"permission": "allow"}), json!({"permission": "allow", "agent_message": "R"})]
            }
            Host::Copilot => [Value::Null, json!({"additionalContext": "R"})],
            Host::Amp => [json!({"action": "allow"}), json!({"action": "allow", "advice": "R"})],
            Host::Dsh | Host::Generic => [json!({"block": false}), json!({"block": false, "advice": "R"})],
            _ => [json!({}), json!({"advice": "R"})],
        };
        let replies = [Verdict::Allow, Verdict::Steer].map(|verdict| unattended(host, None, report(verdict)));
        assert_eq!(replies.each_ref().map(body), wanted, "{host}");
        assert!(replies.iter().all(|reply| reply.exit_code == 0 && reply.stderr.is_empty()), "{host}");
    }
}

#[test]
fn an_ask_is_native_only_where_an_unanswered_one_blocks() {
    let claude =
        |mode: &str| json!({"hook_event_name": "PreToolUse", "tool_name": "Bash", "permission_mode": mode});
    let cursor = |event: &str| json!({"hook_event_name": event, "command": "ls"});
    let with_ui = json!({"command": "ls", "can_ask": true});
    for (host, payload, native) in [
        (Host::Claude, claude("default"), Some(permission("ask", ASK))),
        (Host::Claude, claude("acceptEdits"), Some(permission("ask", ASK))),
        (Host::Claude, claude("bypassPermissions"), None),
        (Host::Claude, claude("dontAsk"), None),
        (Host::Claude, json!({"hook_event_name": "PreToolUse", "tool_name": "bash"}), None),
        (Host::Codex, claude("default"), None),
        (Host::Gemini, with_ui.clone(), None),
        (Host::Cursor, cursor("preToolUse"), None),
        (
            Host::Cursor,
            cursor("beforeShellExecution"),
            Some(json!({"permission": "ask", "user_message": ASK, "agent_message": ASK})),
        ),
        (Host::Pi, with_ui, Some(json!({"block": true, "reason": "R", "question": ASK}))),
    ] {
        let reply = answer(host, None, &payload, report(Verdict::Ask));
        assert_eq!(body(&reply), native.unwrap_or_else(|| denial(host, "R").0), "{host}: {payload}");
    }
}

#[test]
fn other_events_are_answered_in_their_own_forms() {
    use {Stage::*, Verdict::*};
    let block = json!({"decision": "block", "reason": "R"});
    for (host, stage, verdict, wanted) in [
        (Host::Claude, Prompt, Deny, specific("UserPromptSubmit", "R")),
        (Host::Claude, AfterTool, Ask, block.clone()),
        (Host::Claude, ToolFailed, Deny, specific("PostToolUseFailure", "R")),
        (Host::Claude, Stop, Steer, json!({"systemMessage": "R"})),
        (Host::Claude, SubagentStop, Ask, block.clone()),
        (Host::Codex, AfterTool, Ask, specific("PostToolUse", "R")),
        (Host::Codex, Stop, Ask, block.clone()),
        (Host::Grok, Stop, Ask, block.clone()),
        (Host::Gemini, Prompt, Steer, specific("BeforeAgent", "R")),
        (Host::Gemini, AfterTool, Steer, specific("AfterTool", "R")),
        (Host::Gemini, Stop, Ask, json!({"decision": "deny", "reason": "R"})),
        (Host::Cursor, Prompt, Allow, json!({"continue": true})),
        (Host::Cursor, AfterTool, Steer, json!({"additional_context": "R"})),
        (Host::Cursor, Stop, Steer, json!({})),
        (Host::Cursor, Stop, Ask, json!({"followup_message": "R"})),
        (Host::Copilot, AfterTool, Deny, json!({"additionalContext": "R"})),
        (Host::Copilot, Stop, Ask, block.clone()),
        (Host::Pi, Stop, Steer, json!({"notice": "R"})),
        (Host::Amp, Stop, Ask, json!({"block": true, "reason": "R"})),
    ] {
        let reply = unattended(host, Some(stage), report(verdict));
        assert_eq!((body(&reply), reply.exit_code), (wanted, 0), "{host} {stage:?} {verdict}");
    }
}

#[test]
fn our_own_failure_stops_a_call_and_nothing_else() {
    let mut shadow = Policy::default();
    shadow.mode = Mode::Shadow;
    let (enforcing, shadowing) = (Guard::default(), Guard::new(shadow));
    let cause = rh_guard::Event::from_json(b"{").unwrap_err();
    let reason = respond(Host::Generic, None, b"{", &enforcing, |_| unreachable!()).stderr;
    assert!(reason.contains(&cause.to_string()), "{reason}");
    for host in Host::ALL {
        let answer = |stage, guard| respond(host, stage, b"{", guard, |_| unreachable!());
        assert_denies(host, &answer(None, &enforcing), reason.trim_end());
        assert_eq!(answer(None, &shadowing), unattended(host, None, Report::default()), "{host}");
        for stage in [Stage::Prompt, Stage::AfterTool, Stage::Stop] {
            let reply = answer(Some(stage), &enforcing);
            let stops =
                ["decision", "reason", "followup_message"].iter().any(|key| body(&reply).get(key).is_some());
            assert!(!stops && reply.exit_code == 0, "{host} {stage:?}: {reply:?}");
            assert!((reply.stdout + &reply.stderr).contains("was not checked"), "{host} {stage:?}");
        }
    }
}
