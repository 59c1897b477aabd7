//! Amp.

use serde_json::{Value, json};

use super::generic;
use super::profile::{Answer, Logs, Profile, Setup, Via};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile { reply, ..generic::PLUGIN };

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "amp",
    user: ".config/amp",
    project: Some(".amp"),
    moved_by: Some(("XDG_CONFIG_HOME", "amp")),
    file: "plugins/rh-guard.ts",
    via: Via::Plugin(include_str!("plugins/amp.ts")),
    user_step: STEP,
    project_step: STEP,
    denial: ("/action", r#""reject-and-continue""#),
    logs: Logs::Unread,
});

const STEP: Option<&str> =
    Some("pass --plugin-ready-timeout to `amp -x`, which may otherwise start before plugins load");

/// Before a tool Amp wants an action, in which its plugin finds what the others do.
fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    match (answer, stage) {
        (Answer::Deny(reason), _) => json!({"action": "reject-and-continue", "message": reason}),
        (Answer::Ask { question, reason }, _) => {
            json!({"action": "reject-and-continue", "message": reason, "question": question})
        }
        (Answer::Advise(text), Stage::BeforeTool) => json!({"action": "allow", "advice": text}),
        (_, Stage::BeforeTool) => json!({"action": "allow"}),
        _ => generic::plugin_reply(stage, answer),
    }
}
