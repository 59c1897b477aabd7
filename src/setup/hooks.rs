//! The entries that register the hook command with each host.

use jsonc_parser::cst::CstInputValue;
use serde_json::Value;

use super::Wiring;
use crate::hosts::profile::{CLAUDE_STYLE, Hooks, OnFailure, Setup, Via};
use crate::hosts::registration::{OR_STOP, our_handlers, program_of};
use crate::hosts::{Host, Stage};
use crate::strings::head;

/// Longer than the hook's own deadline, so that the hook answers first.
const TIMEOUT_SECONDS: u32 = 10;

pub(crate) fn sidecar_url() -> String {
    format!("http://127.0.0.1:{}/api/hooks/claude", crate::effect::SIDECAR_PORT)
}

/// An event's name, and the item for its list.
pub(super) type Entry = (&'static str, CstInputValue);

type Members = Vec<(&'static str, CstInputValue)>;

/// A host that we serve with a plugin may also have a bridge for Claude-style hooks.
fn hooks(host: Host) -> &'static Hooks {
    match host.setup() {
        Some(Setup { via: Via::Hooks(hooks), .. }) => hooks,
        _ => &CLAUDE_STYLE,
    }
}

/// The events that we register for, in the host's own spelling.
pub(super) fn events(host: Host) -> impl Iterator<Item = &'static str> {
    hooks(host).events.split(' ')
}

/// The entries that take the place of ours in the `current` settings.
pub(super) fn entries(host: Host, wiring: &Wiring, current: &Value) -> Vec<Entry> {
    let mut programs = events(host)
        .flat_map(|event| our_handlers(current, event))
        .filter_map(|(handler, ..)| program_of(handler));
    let variables = programs.find_map(variables_before).unwrap_or_default();
    events(host).map(|event| (event, entry(host, event, wiring, variables))).collect()
}

/// The variables that the user has put before the program, as written and with the space after them.
fn variables_before(command: &str) -> Option<&str> {
    let words = shlex::split(command)?;
    let (_, before) =
        words.split_last().filter(|(_, before)| before.last().is_some_and(|word| word.contains('=')))?;
    let mut starts = command.match_indices(' ').map(|(space, _)| head(command, space + 1));
    starts.find(|start| shlex::split(start).is_some_and(|words| words == before))
}

fn entry(host: Host, event: &str, wiring: &Wiring, variables: &str) -> CstInputValue {
    let stage = event.parse().unwrap_or(Stage::Other);
    let dialect = if host.has_command_hooks() { host } else { Host::Claude };
    let Hooks { timeout: (timeout, per_second), on_failure, more, .. } = hooks(host);
    let mut command = format!("{variables}{} hook {dialect} --event {event}", quoted(&wiring.program));
    // Only a call fails closed: our own failure never blocks a prompt or a stop.
    let closing = match on_failure {
        _ if stage != Stage::BeforeTool => None,
        OnFailure::Word(name, word) => Some((*name, (*word).into())),
        OnFailure::Flag(name) => Some((*name, true.into())),
        OnFailure::ExitTwo if cfg!(unix) => {
            command += OR_STOP;
            None
        }
        OnFailure::ExitTwo | OnFailure::Stops => None,
    };
    let mut handler: Members = vec![("type", "command".into()), ("command", command.into())];
    // Claude Code has no HTTP hook for the start of a session.
    if let Some(url) = &wiring.url
        && has_http_hooks(host)
        && !matches!(stage, Stage::SessionStart | Stage::SettingsChange)
    {
        handler = vec![
            ("type", "http".into()),
            ("url", url.as_str().into()),
            ("headers", object(vec![("Authorization", "Bearer $RH_GUARD_TOKEN".into())])),
            ("allowedEnvVars", vec![crate::effect::TOKEN_VARIABLE].into()),
        ];
    }
    handler.push((timeout, (TIMEOUT_SECONDS * per_second).into()));
    handler.extend(closing);
    handler.extend(more(event).map(|(name, text)| (name, text.into())));
    if is_flat(host) { object(handler) } else { object(vec![("hooks", vec![object(handler)].into())]) }
}

pub(crate) fn has_http_hooks(host: Host) -> bool {
    hooks(host).http
}

pub(super) fn is_flat(host: Host) -> bool {
    hooks(host).flat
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
