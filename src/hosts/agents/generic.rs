//! Any caller that speaks the generic JSON, and the plainer form of it that our own plugins read.

use serde_json::{Value, json};

use super::profile::{Answer, Asks, Profile, Root, Setup, ShellExit};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile =
    Profile { reply, exits_on: |answer| matches!(answer, Answer::Deny(_) | Answer::Refuse(_)), ..PLUGIN };

pub(super) const SETUP: Option<Setup> = None;

pub(super) const PLUGIN: Profile = Profile {
    reply: plugin_reply,
    exits_on: |_| false,
    notice_key: |_| Some("notice"),
    drops_advice: &[],
    refusal_keeps_output: false,
    asks: Asks::IfItSaysSo,
    clock: "time_ms",
    root: Root::PayloadOnly,
    omits: None,
    has_tool_events: false,
    wraps_result: false,
    output_trailer: None,
    shell_exit: ShellExit::ByShape,
    stated_exit_code: |_| None,
    also_states_exit_code: None,
    instead_of_http: None,
    seconds: 7,
};

/// `question` is for the user, and a yes lifts the block.
pub(super) fn plugin_reply(_: Stage, answer: Answer<'_>) -> Value {
    match answer {
        Answer::Nothing => json!({}),
        Answer::Advise(text) => json!({ "advice": text }),
        Answer::Ask { question, reason } => json!({"block": true, "reason": reason, "question": question}),
        Answer::Deny(reason) | Answer::Refuse(reason) => json!({"block": true, "reason": reason}),
    }
}

fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    let mut body = plugin_reply(stage, answer);
    body["block"] = body.get("block").is_some().into();
    body
}
