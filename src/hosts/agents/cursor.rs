//! Cursor.

use serde_json::{Value, json};

use super::claude;
use super::profile::{
    Answer, Asks, CLAUDE_STYLE, Hooks, Logs, Omission, OnFailure, Profile, Setup, TRUST_FOLDER, Via,
};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    reply,
    notice_key: |stage| matches!(stage, Stage::BeforeTool | Stage::Prompt).then_some("user_message"),
    drops_advice: &[Stage::Prompt, Stage::BeforeTool],
    asks: Asks::At("beforeShellExecution"),
    omits: Some(Omission::MessageInResponse),
    has_tool_events: true,
    wraps_result: true,
    ..claude::SHARED
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "cursor-agent",
    user: ".cursor",
    project: Some(".cursor"),
    moved_by: None,
    file: "hooks.json",
    via: Via::Hooks(Hooks {
        // One unknown name voids the file.
        events: "sessionStart beforeSubmitPrompt preToolUse beforeShellExecution postToolUse postToolUseFailure \
            afterAgentResponse stop",
        flat: true,
        on_failure: OnFailure::Flag("failClosed"),
        more: |event| (event == "preToolUse").then_some(("matcher", NOT_SHELL)),
        ..CLAUDE_STYLE
    }),
    user_step: None,
    project_step: TRUST_FOLDER,
    denial: ("/permission", r#""deny""#),
    logs: Logs::Unread,
});

/// Every tool but `Shell`, whose own event can ask the user. It needs no look-ahead, whatever the regex engine.
const NOT_SHELL: &str = "^([^S]|S[^h]|Sh[^e]|She[^l]).*";

/// With `failClosed`, silence blocks, so every reply is an object.
fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    let permission =
        |word: &str, text: &str| json!({"permission": word, "user_message": text, "agent_message": text});
    match (answer, stage) {
        (Answer::Ask { question, .. }, _) => permission("ask", question),
        (Answer::Deny(text), _) => permission("deny", text),
        (Answer::Advise(text), Stage::BeforeTool) => json!({"permission": "allow", "agent_message": text}),
        (_, Stage::BeforeTool) => json!({"permission": "allow"}),
        (Answer::Advise(text), Stage::Prompt) => json!({"continue": true, "user_message": text}),
        (_, Stage::Prompt) => json!({"continue": true}),
        (Answer::Refuse(text), Stage::Stop | Stage::SubagentStop) => json!({ "followup_message": text }),
        (Answer::Advise(text) | Answer::Refuse(text), _) => json!({ "additional_context": text }),
        (Answer::Nothing, _) => json!({}),
    }
}
