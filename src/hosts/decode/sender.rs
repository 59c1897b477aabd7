//! Who really sent a payload, and whether they can put a question to the user.

use super::json::Object;
use crate::hosts::agents::profile::Asks;
use crate::hosts::{Channel, Host, Stage};
use crate::strings::listed;

pub(super) fn channel(registered: Host, stage: Option<Stage>, name: &str, fields: &Object<'_>) -> Channel {
    let sender = recognise(name, fields).unwrap_or(registered);
    // A caller that asked for the generic reply, or one of our plugins, can read no other.
    let mut channel = Channel::new(if registered.has_command_hooks() { sender } else { registered }, stage);
    channel.sender = sender;
    if matches!(sender, Host::Claude | Host::Generic) && is_dsh_bridge(fields) {
        channel.sender = Host::Dsh;
    }
    channel.can_ask = match channel.host.profile().asks {
        _ if channel.is_bridged() => false,
        Asks::Never => false,
        Asks::InModes(modes) => fields.text(&["permission_mode"]).is_none_or(|mode| listed(modes, &mode)),
        Asks::At(event) => name == event,
        Asks::IfItSaysSo => fields.flag(&["can_ask"]),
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

#[cfg(test)]
mod tests {
    use crate::hosts::{Host, Request, Stage};

    #[test]
    fn the_real_sender_is_answered() {
        for (payload, sender) in [
            (r#"{"hook_event_name": "PreToolUse", "permission_mode": "default"}"#, Host::Claude),
            (r#"{"hook_event_name": "PreToolUse", "turn_id": "t"}"#, Host::Codex),
            (r#"{"hook_event_name": "preToolUse", "cursor_version": "3"}"#, Host::Cursor),
            (r#"{"hookEventName": "pre_tool_use", "timestamp": "2027"}"#, Host::Grok),
            (r#"{"hookEventName": "stop", "hook_event_name": "Stop", "timestamp": "2027"}"#, Host::Grok),
            (r#"{"hook_event_name": "BeforeTool", "timestamp": "2027"}"#, Host::Gemini),
            (r#"{"hook_event_name": "PreToolUse", "timestamp": "2027"}"#, Host::Copilot),
            (r#"{"sessionId": "s", "timestamp": 1}"#, Host::Copilot),
        ] {
            let answered = |host| Request::decode(host, None, payload.as_bytes()).channel.host;
            assert_eq!(
                (answered(Host::Claude), answered(Host::Generic)),
                (sender, Host::Generic),
                "{payload}"
            );
        }
    }

    #[test]
    fn the_registered_event_counts_only_where_the_payload_names_none() {
        let stage = |payload: &str| {
            Request::decode(Host::Copilot, Some(Stage::Stop), payload.as_bytes()).channel.stage
        };
        assert_eq!(stage(r#"{"sessionId": "s"}"#), Stage::Stop);
        assert_eq!(stage(r#"{"hook_event_name": "PreToolUse"}"#), Stage::BeforeTool);
    }
}
