//! Gemini CLI.

use serde_json::{Value, json};

use super::claude;
use super::profile::{
    Answer, CLAUDE_STYLE, Hooks, Logs, Profile, Root, Setup, ShellExit, TRUST_FOLDER, Via, closing_number,
};
use crate::hosts::Stage;

pub(super) const PROFILE: Profile = Profile {
    reply,
    drops_advice: &[Stage::BeforeTool],
    root: Root::Variable("GEMINI_PROJECT_DIR"),
    output_trailer: Some("\nProcess Group PGID: "),
    shell_exit: ShellExit::StatedUnlessZero,
    stated_exit_code: |output| closing_number(output, "Exit Code: ", ""),
    ..claude::SHARED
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
    logs: Logs::PerProject("tmp", "chats"),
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
