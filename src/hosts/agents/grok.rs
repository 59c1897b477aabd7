//! Grok Build.

use serde_json::{Value, json};

use super::profile::{Answer, CLAUDE_STYLE, Hooks, Logs, Profile, Setup, Via};
use super::{claude, codex};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    reply,
    exits_on: codex::PROFILE.exits_on,
    // It also runs hooks that state no timeout, for 5 s.
    seconds: 4,
    ..claude::SHARED
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "grok",
    user: ".grok",
    project: Some(".grok"),
    moved_by: None,
    file: "hooks/rh-guard.json",
    via: Via::Hooks(Hooks {
        events: "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop",
        ..CLAUDE_STYLE
    }),
    user_step: None,
    project_step: Some("run /hooks-trust in Grok; until then it skips a project's hooks"),
    denial: ("/decision", r#""deny""#),
    logs: Logs::Unread,
});

fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    match (answer, stage) {
        (Answer::Deny(reason), _) => json!({"decision": "deny", "reason": reason}),
        (Answer::Refuse(text), Stage::AfterTool) => claude::reply(stage, Answer::Advise(text)),
        _ => claude::reply(stage, answer),
    }
}
