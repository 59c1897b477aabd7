//! Claude Code, whose form of reply several other hosts share.

use serde_json::{Value, json};

use super::generic;
use super::profile::{
    Answer, Asks, CLAUDE_STYLE, Hooks, Logs, OnFailure, Profile, Root, Setup, TRUST_FOLDER, Via, number,
};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    refusal_keeps_output: true,
    asks: Asks::InModes("default manual acceptEdits plan auto"),
    stated_exit_code: |output| number(output.lines().next()?, "Exit code ", ""),
    ..SHARED
};

/// What the hosts that follow Claude Code's hooks have in common with it.
pub(super) const SHARED: Profile = Profile {
    reply,
    notice_key: |_| Some("systemMessage"),
    asks: Asks::Never,
    root: Root::Variable("CLAUDE_PROJECT_DIR"),
    ..generic::PLUGIN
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
        http: true,
        ..CLAUDE_STYLE
    }),
    user_step: None,
    project_step: TRUST_FOLDER,
    denial: ("/hookSpecificOutput/permissionDecision", r#""deny""#),
    logs: Logs::In(&["projects"]),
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
