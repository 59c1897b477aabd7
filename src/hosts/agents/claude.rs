//! Claude Code, whose form of reply several other hosts share.

use serde_json::{Value, json};

use super::profile::{Answer, CLAUDE_STYLE, Hooks, OnFailure, Profile, Setup, TRUST_FOLDER, Via, number};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    reply,
    exits_on: |_| false,
    notice_key: |_| Some("systemMessage"),
    drops_advice: &[],
    stated_exit_code: |output| number(output.lines().next()?, "Exit code ", ""),
    seconds: 7,
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "claude",
    user: ".claude",
    project: Some(".claude"),
    moved_by: Some(("CLAUDE_CONFIG_DIR", "")),
    file: "settings.json",
    via: Via::Hooks(Hooks {
        events: "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop SubagentStop \
            ConfigChange",
        on_failure: OnFailure::Word("onFailure", "block"),
        ..CLAUDE_STYLE
    }),
    user_step: None,
    project_step: TRUST_FOLDER,
    denial: ("/hookSpecificOutput/permissionDecision", r#""deny""#),
});

pub(super) fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    let decision = |decision: &str, reason: &str| {
        json!({"hookSpecificOutput": {
            "hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason,
        }})
    };
    match answer {
        Answer::Nothing => Value::Null,
        Answer::Advise(text) => context(stage.claude_name(), text),
        Answer::Ask { question, .. } => decision("ask", question),
        Answer::Deny(reason) => decision("deny", reason),
        Answer::Refuse(reason) => json!({"decision": "block", "reason": reason}),
    }
}

pub(super) fn context(event: &str, text: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
}
