//! What has to be known of a host: how it is answered, and how the guard is registered with it.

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

/// How a host is answered.
pub(crate) struct Profile {
    /// An answer in its words. Null prints nothing.
    pub reply: fn(Stage, Answer<'_>) -> Value,
    /// Whether the answer also has to be given as exit code 2, with the reason on standard error.
    pub exits_on: fn(Answer<'_>) -> bool,
    /// The member of a reply that it shows to the user alone.
    pub notice_key: fn(Stage) -> Option<&'static str>,
    /// When advice never reaches the model, so that it has to wait for a tool's result.
    pub drops_advice: &'static [Stage],
    /// The exit code that its shell tool states in the text of an output.
    pub stated_exit_code: fn(&str) -> Option<i32>,
    /// How long the hook may take. `install` gives hosts 10 s, and our plugins wait 8 s.
    pub seconds: u32,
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
