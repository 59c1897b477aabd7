//! The entries that register the hook command with each host.

use jsonc_parser::cst::CstInputValue;

use super::Wiring;
use crate::hosts::{Host, Stage};

/// Longer than the hook's own deadline, so that the hook answers first.
const TIMEOUT_SECONDS: u32 = 10;

pub(super) const SIDECAR_URL: &str = "http://127.0.0.1:43147/api/hooks/claude";

/// Every tool but `Shell`, whose own event can ask the user. It needs no look-ahead, whatever the regex engine.
const CURSOR_NOT_SHELL: &str = "^([^S]|S[^h]|Sh[^e]|She[^l]).*";

/// An event's name, and the item for its list.
pub(super) type Entry = (&'static str, CstInputValue);

type Members = Vec<(&'static str, CstInputValue)>;

/// The events that we register for, in the host's own spelling. On Cursor one unknown name voids the file.
pub(super) fn events(host: Host) -> impl Iterator<Item = &'static str> {
    match host {
        Host::Claude => {
            "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop SubagentStop ConfigChange"
        }
        Host::Codex => "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop SubagentStop",
        Host::Grok => "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop",
        Host::Gemini => "SessionStart BeforeAgent BeforeTool AfterTool AfterAgent",
        Host::Cursor => {
            "sessionStart beforeSubmitPrompt preToolUse beforeShellExecution postToolUse postToolUseFailure \
             afterAgentResponse stop"
        }
        Host::Copilot => "sessionStart userPromptSubmitted preToolUse postToolUse postToolUseFailure agentStop",
        // Through a bridge for Claude-style hooks.
        _ => "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop",
    }
    .split(' ')
}

pub(super) fn entries(host: Host, wiring: &Wiring) -> Vec<Entry> {
    events(host).map(|event| (event, entry(host, event, wiring))).collect()
}

fn entry(host: Host, event: &str, wiring: &Wiring) -> CstInputValue {
    let stage = event.parse().unwrap_or(Stage::Other);
    let dialect = if host.has_command_hooks() { host } else { Host::Claude };
    let command = format!("{} hook {dialect} --event {event}", quoted(&wiring.program));
    let mut handler: Members = vec![("type", "command".into()), ("command", command.into())];
    // Claude Code has no HTTP hook for the start of a session.
    if host == Host::Claude && wiring.http && !matches!(stage, Stage::SessionStart | Stage::SettingsChange) {
        handler = vec![
            ("type", "http".into()),
            ("url", SIDECAR_URL.into()),
            ("headers", object(vec![("Authorization", "Bearer $RH_GUARD_TOKEN".into())])),
            ("allowedEnvVars", vec![crate::effect::TOKEN_VARIABLE].into()),
        ];
    }
    handler.push(match host {
        Host::Gemini => ("timeout", (TIMEOUT_SECONDS * 1000).into()),
        Host::Copilot => ("timeoutSec", TIMEOUT_SECONDS.into()),
        _ => ("timeout", TIMEOUT_SECONDS.into()),
    });
    // Only a call fails closed: our own failure never blocks a prompt or a stop.
    match (host, stage) {
        (Host::Claude, Stage::BeforeTool) => handler.push(("onFailure", "block".into())),
        (Host::Cursor, Stage::BeforeTool) => handler.push(("failClosed", true.into())),
        (Host::Gemini, _) => handler.insert(0, ("name", "rh-guard".into())),
        _ => {}
    }
    if (host, event) == (Host::Cursor, "preToolUse") {
        handler.push(("matcher", CURSOR_NOT_SHELL.into()));
    }
    if is_flat(host) { object(handler) } else { object(vec![("hooks", vec![object(handler)].into())]) }
}

/// Whether the host's file has a `version` and lists handlers directly, where the others have groups of them.
pub(super) fn is_flat(host: Host) -> bool {
    matches!(host, Host::Cursor | Host::Copilot)
}

fn object(members: Members) -> CstInputValue {
    CstInputValue::Object(members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// A path as one word of the shell that runs hooks.
fn quoted(program: &str) -> String {
    if cfg!(windows) {
        let program = program.replace('\\', "/");
        return if program.contains(' ') { format!("\"{program}\"") } else { program };
    }
    shlex::try_quote(program).unwrap_or_default().into_owned()
}
