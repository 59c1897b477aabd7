//! GitHub Copilot CLI.

use serde_json::{Value, json};

use super::claude;
use super::profile::{
    Answer, CLAUDE_STYLE, Hooks, Logs, Omission, OnFailure, Profile, Setup, ShellExit, TRUST_FOLDER, Via,
    number,
};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    reply,
    notice_key: |_| None,
    drops_advice: &[Stage::Prompt, Stage::BeforeTool],
    clock: "timestamp",
    omits: Some(Omission::MessageInTranscript),
    shell_exit: ShellExit::Stated,
    // Releases differ in the words before these.
    stated_exit_code: |output| {
        number(output.lines().next_back()?.rsplit_once(" with exit code ")?.1, "", ">")
    },
    ..claude::SHARED
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "copilot",
    user: ".copilot",
    project: Some(".github"),
    moved_by: Some(("COPILOT_HOME", "")),
    file: "hooks/rh-guard.json",
    via: Via::Hooks(Hooks {
        events: "sessionStart userPromptSubmitted preToolUse postToolUse postToolUseFailure agentStop",
        flat: true,
        timeout: ("timeoutSec", 1),
        on_failure: OnFailure::Stops,
        ..CLAUDE_STYLE
    }),
    user_step: None,
    project_step: TRUST_FOLDER,
    denial: ("/permissionDecision", r#""deny""#),
    logs: Logs::Unread,
});

fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    match (answer, stage) {
        (Answer::Nothing, _) => Value::Null,
        (Answer::Ask { reason, .. } | Answer::Deny(reason), _) => {
            json!({"permissionDecision": "deny", "permissionDecisionReason": reason})
        }
        (Answer::Refuse(reason), Stage::Stop | Stage::SubagentStop) => {
            json!({"decision": "block", "reason": reason})
        }
        (Answer::Advise(text) | Answer::Refuse(text), _) => json!({ "additionalContext": text }),
    }
}
