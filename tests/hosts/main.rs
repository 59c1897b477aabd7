//! Host payloads and replies, the `hook` command, and setting hosts up.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_input;
mod captured;
mod generic;
mod replies;

#[cfg(all(feature = "cli", unix))]
mod cli;
#[cfg(all(feature = "cli", unix))]
#[path = "../support/home.rs"]
mod home;

use rh_guard::{Event, EventKind};

/// An event on one line, for tables and the golden file.
fn describe(event: &Event) -> String {
    let call = |call: &rh_guard::ToolCall| {
        let id = call.id.as_ref().map(|id| format!(" #{id}")).unwrap_or_default();
        format!("{}{id} {}", call.name, call.input)
    };
    match &event.kind {
        EventKind::SessionStart { resumed } => format!("start resumed={resumed}"),
        EventKind::Prompt { text, author } => format!("prompt {author:?} {text:?}"),
        EventKind::ToolCall(made) => format!("call {}", call(made)),
        EventKind::ToolResult(made, output) => {
            let code = output.exit_code.map(|code| format!(" exit={code}")).unwrap_or_default();
            let failed = if output.failed { " failed" } else { "" };
            let unfinished = if output.unfinished { " unfinished" } else { "" };
            format!("result {} ->{code}{failed}{unfinished} {:?}", call(made), output.text)
        }
        EventKind::Stop { message, subagent } => format!("stop subagent={subagent} {message:?}"),
        EventKind::Thought(text) => format!("thought {text:?}"),
        _ => "other".to_owned(),
    }
}
