//! Gemini CLI.

use serde_json::{Value, json};

use super::claude;
use super::profile::{Answer, CLAUDE_STYLE, Hooks, Profile, Setup, TRUST_FOLDER, Via, closing_number};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    reply,
    drops_advice: &[Stage::BeforeTool],
    stated_exit_code: |output| closing_number(output, "Exit Code: ", ""),
    ..claude::PROFILE
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "gemini",
    user: ".gemini",
    project: Some(".gemini"),
    moved_by: Some(("GEMINI_CLI_HOME", ".gemini")),
    file: "settings.json",
    via: Via::Hooks(Hooks {
        events: "SessionStart BeforeAgent BeforeTool AfterTool AfterAgent",
        timeout: ("timeout", 1000),
        more: |_| Some(("name", "rh-guard")),
        ..CLAUDE_STYLE
    }),
    user_step: None,
    project_step: TRUST_FOLDER,
    denial: ("/decision", r#""deny""#),
});

fn reply(stage: Stage, answer: Answer<'_>) -> Value {
    let event = match stage {
        Stage::Prompt => "BeforeAgent",
        Stage::BeforeTool => "BeforeTool",
        Stage::AfterTool => "AfterTool",
        Stage::Stop => "AfterAgent",
        _ => stage.claude_name(),
    };
    match answer {
        Answer::Nothing => Value::Null,
        Answer::Advise(text) => claude::context(event, text),
        Answer::Ask { reason, .. } | Answer::Deny(reason) | Answer::Refuse(reason) => {
            json!({"decision": "deny", "reason": reason})
        }
    }
}
