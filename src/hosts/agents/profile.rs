//! What has to be known of a host: how it is answered, and how the guard is registered with it.
#![cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command line reads some of the fields")
)]

use serde_json::Value;

use crate::hosts::Stage;

/// What a report calls for at one stage, in no host's words.
#[derive(Clone, Copy)]
pub(crate) enum Answer<'a> {
    Nothing,
    /// Text for the agent, which goes on.
    Advise(&'a str),
    /// A question for the user about a call, and what the agent is told unless the user agrees.
    Ask {
        question: &'a str,
        reason: &'a str,
    },
    /// Stop the call.
    Deny(&'a str),
    /// Refuse a stop, a result or a change of settings.
    Refuse(&'a str),
}

/// How a host is read and answered.
pub(crate) struct Profile {
    /// An answer in its words. Null prints nothing.
    pub reply: fn(Stage, Answer<'_>) -> Value,
    /// Whether the answer also has to be given as exit code 2, with the reason on standard error.
    pub exits_on: fn(Answer<'_>) -> bool,
    /// The member of a reply that it shows to the user alone.
    pub notice_key: fn(Stage) -> Option<&'static str>,
    /// When advice never reaches the model, so that it has to wait for a tool's result.
    pub drops_advice: &'static [Stage],
    /// Whether the agent still sees a tool's output after a refusal of it.
    pub refusal_keeps_output: bool,
    pub asks: Asks,
    /// The member of a payload that holds the time in milliseconds.
    pub clock: &'static str,
    pub root: Root,
    /// What its payloads lack, and where that is to be had.
    pub omits: Option<Omission>,
    /// Whether it announces shell commands and reads by events of their own, which name no tool.
    pub has_tool_events: bool,
    /// Whether it wraps a result's JSON in a string.
    pub wraps_result: bool,
    /// The start of a last line of shell output that differs every time, and would make each repeat look new.
    pub output_trailer: Option<&'static str>,
    pub shell_exit: ShellExit,
    /// The exit code that its shell tool states in the text of an output.
    pub stated_exit_code: fn(&str) -> Option<i32>,
    /// Another tool whose output states one in the same way.
    pub also_states_exit_code: Option<&'static str>,
    /// What to use instead, if it cannot post to the sidecar.
    pub instead_of_http: Option<&'static str>,
    /// How long the hook may take. `install` gives hosts 10 s, and our plugins wait 8 s.
    pub seconds: u32,
}

/// When a host puts an ask to the user, and blocks the call if nobody answers.
pub(crate) enum Asks {
    Never,
    /// In these permission modes, space-separated.
    InModes(&'static str),
    /// At the event of this name.
    At(&'static str),
    /// When the payload says `can_ask`.
    IfItSaysSo,
}

/// Where a hook command finds the project's root. A payload's `cwd` follows the agent's `cd`.
pub(crate) enum Root {
    PayloadOnly,
    Variable(&'static str),
    /// The host starts its hooks there.
    WorkingDirectory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Omission {
    /// A shell's exit code is only in the transcript.
    ExitCodeInTranscript,
    /// The closing message is only in the transcript.
    MessageInTranscript,
    /// The closing message comes before the stop, as a [`Stage::Response`].
    MessageInResponse,
}

/// How a shell's exit code is told where the payload does not give it as a number.
pub(crate) enum ShellExit {
    /// It is not, whatever the output says.
    Untold,
    Stated,
    StatedUnlessZero,
    /// The shape of the payload says whose convention it follows.
    ByShape,
}

/// How the guard is registered with a host.
pub(crate) struct Setup {
    pub program: &'static str,
    /// Its directory, from the home directory and from a project's root.
    pub user: &'static str,
    pub project: Option<&'static str>,
    /// The variable that moves the user's directory, and what to add to its value.
    pub moved_by: Option<(&'static str, &'static str)>,
    /// The file that registers us, in either directory.
    pub file: &'static str,
    pub via: Via,
    /// What is left for the user to do after `install`, and after `install --project`.
    pub user_step: Option<&'static str>,
    pub project_step: Option<&'static str>,
    /// Where a reply stops a call, as a JSON pointer, and the JSON that it has there.
    pub denial: (&'static str, &'static str),
    pub logs: Logs,
}

/// Where a host keeps transcripts that `scan` can read, in the user's directory.
pub(crate) enum Logs {
    Unread,
    In(&'static [&'static str]),
    /// The first holds a folder for each project, and each of those the second.
    PerProject(&'static str, &'static str),
}

pub(crate) enum Via {
    Hooks(Hooks),
    /// The source of an adapter to `plugins/shim.ts`.
    Plugin(&'static str),
}

/// Hook commands in a JSON file of settings.
pub(crate) struct Hooks {
    /// In the host's own spelling, space-separated.
    pub events: &'static str,
    /// Whether the file has a `version` and lists handlers directly, where others have groups of them.
    pub flat: bool,
    /// The member that limits a hook's time, and how many of its units make a second.
    pub timeout: (&'static str, u32),
    /// How a call is stopped when the hook cannot run.
    pub on_failure: OnFailure,
    /// Whether a handler can post to the sidecar instead of running a command.
    pub http: bool,
    /// Further members of the handler for an event.
    pub more: fn(&str) -> Option<(&'static str, &'static str)>,
}

pub(crate) enum OnFailure {
    /// The host sees to it.
    Stops,
    /// By this member of the handler.
    Word(&'static str, &'static str),
    Flag(&'static str),
    /// The host stops a call only on exit code 2, so the shell has to turn any failure into that.
    ExitTwo,
}

/// Claude Code's layout, which most hosts share, with the events that all of those have.
pub(crate) const CLAUDE_STYLE: Hooks = Hooks {
    events: "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop",
    flat: false,
    timeout: ("timeout", 1),
    on_failure: OnFailure::ExitTwo,
    http: false,
    more: |_| None,
};

pub(super) const TRUST_FOLDER: Option<&str> = Some("trust this folder when the host asks");

/// The number on a line that is `before`, a number and `after`.
pub(super) fn number(line: &str, before: &str, after: &str) -> Option<i32> {
    line.trim().strip_prefix(before)?.strip_suffix(after)?.parse().ok()
}

/// The same, on one of the last lines.
pub(super) fn closing_number(output: &str, before: &str, after: &str) -> Option<i32> {
    output.lines().rev().take(5).find_map(|line| number(line, before, after))
}
