//! Who really sent a payload, and whether they can put a question to the user.

use super::json::Object;
use crate::hosts::{Channel, Host, Stage};
use crate::strings::listed;

/// The permission modes in which Claude Code has someone to ask.
const ATTENDED_MODES: &str = "default manual acceptEdits plan auto";

pub(super) fn channel(registered: Host, stage: Option<Stage>, name: &str, fields: &Object<'_>) -> Channel {
    let sender = recognise(name, fields).unwrap_or(registered);
    // A caller that asked for the generic reply, or one of our plugins, can read no other.
    let mut channel = Channel::new(if registered.has_command_hooks() { sender } else { registered }, stage);
    channel.sender = sender;
    if matches!(sender, Host::Claude | Host::Generic) && is_dsh_bridge(fields) {
        channel.sender = Host::Dsh;
    }
    channel.can_ask = match channel.host {
        Host::Claude if channel.is_bridged() => false,
        Host::Claude => fields.text(&["permission_mode"]).is_none_or(|mode| listed(ATTENDED_MODES, &mode)),
        Host::Cursor => name == "beforeShellExecution",
        host => !host.has_command_hooks() && fields.flag(&["can_ask"]),
    };
    channel
}

fn recognise(name: &str, fields: &Object<'_>) -> Option<Host> {
    if fields.text(&["hookEventName"]).is_some_and(|name| name.starts_with(char::is_lowercase)) {
        Some(Host::Grok)
    } else if fields.has("cursor_version") || fields.has("conversation_id") {
        Some(Host::Cursor)
    } else if matches!(name, "BeforeTool" | "AfterTool" | "BeforeAgent" | "AfterAgent") {
        Some(Host::Gemini)
    } else if fields.has("turn_id") {
        Some(Host::Codex)
    } else if fields.has("timestamp") && !fields.has("permission_mode") && name != "SessionStart" {
        let claude_style = Stage::named(name).is_some_and(|stage| stage.claude_name() == name);
        (claude_style || name.is_empty() && fields.has("sessionId")).then_some(Host::Copilot)
    } else {
        None
    }
}

/// DSH's bridge sends Claude's shape with its own lower-case tool names, and no permission mode.
fn is_dsh_bridge(fields: &Object<'_>) -> bool {
    let own_name = |tool: &str| tool.starts_with(char::is_lowercase) && !tool.starts_with("mcp__");
    fields.has("hook_event_name")
        && !fields.has("permission_mode")
        && fields.text(&["tool_name"]).is_some_and(|tool| own_name(&tool))
}
