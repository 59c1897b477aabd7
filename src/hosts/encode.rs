//! From a [`Report`] to a host's reply.
//!
//! No reply is portable: a key that one host needs makes another run the tool. None grants a permission.

use super::agents::profile::Answer;
use super::{Host, Stage};
use crate::{Report, Verdict};

/// What a hook command prints, and how it exits. Over HTTP, `stdout` is the body.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// One line of JSON, or nothing.
    pub stdout: String,
    /// The reason, for hosts that read it there.
    pub stderr: String,
    /// 2 where that is how the host is told to stop a call, otherwise 0.
    pub exit_code: u8,
}

/// Who is waiting for a reply, and at what moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Channel {
    /// The host whose form of reply is wanted.
    pub host: Host,
    /// The event that is being answered.
    pub stage: Stage,
    /// Who wrote the payload. It differs from `host` behind a bridge, and for a caller that relays payloads.
    pub sender: Host,
    /// Whether the host will put an ask to the user, and block the call if nobody answers.
    pub can_ask: bool,
}

impl Channel {
    /// The channel for a payload that could not be read. With no stage, a tool is taken to be about to run.
    pub(crate) fn new(host: Host, stage: Option<Stage>) -> Self {
        Self { host, stage: stage.unwrap_or(Stage::BeforeTool), sender: host, can_ask: false }
    }

    /// Whether a tool is about to run, so that a failure to judge it must stop it.
    pub(crate) fn is_before_tool(self) -> bool {
        self.stage == Stage::BeforeTool
    }

    /// Whether this is DSH, running a hook that was written for another host.
    pub(crate) fn is_bridged(self) -> bool {
        self.sender == Host::Dsh && self.host.has_command_hooks()
    }

    /// Puts a report in the host's own form. The agent is shown only the report's `agent_message`.
    pub(crate) fn reply(self, report: &Report) -> Reply {
        let question =
            (self.can_ask && report.enforced == Verdict::Ask).then(|| without_code(report)).flatten();
        let text = report.agent_message.as_deref().unwrap_or("rh-guard: Stopped.");
        let mut notice = report.user_message.clone();
        let profile = self.host.profile();
        let answer = match (report.enforced, self.stage) {
            (Verdict::Allow, _) | (_, Stage::Thought | Stage::Response | Stage::Other) => Answer::Nothing,
            (Verdict::Steer, Stage::Stop | Stage::SubagentStop | Stage::SettingsChange) => {
                // Any text for the agent would make it go on, so the user is told instead.
                notice = Some(notice.map_or_else(|| text.to_owned(), |notice| format!("{text}\n{notice}")));
                Answer::Nothing
            }
            (Verdict::Steer, _) | (_, Stage::Prompt | Stage::SessionStart | Stage::ToolFailed) => {
                Answer::Advise(text)
            }
            (_, Stage::BeforeTool) => question
                .as_deref()
                .map_or(Answer::Deny(text), |question| Answer::Ask { question, reason: text }),
            // Only a denial is worth the loss of the tool's output.
            (Verdict::Ask, Stage::AfterTool) if !profile.refusal_keeps_output => Answer::Advise(text),
            _ => Answer::Refuse(text),
        };
        let mut body = (profile.reply)(self.stage, answer);
        let mut reply = Reply::default();
        match (notice, (profile.notice_key)(self.stage)) {
            (Some(notice), Some(key)) if body.get(key).is_none() => body[key] = notice.into(),
            (Some(notice), _) => reply.stderr = notice + "\n",
            (None, _) => {}
        }
        if (profile.exits_on)(answer) {
            (reply.stderr, reply.exit_code) = (format!("{text}\n"), 2);
        }
        if !body.is_null() {
            reply.stdout = format!("{body}\n");
        }
        reply
    }
}

/// The text of an ask for a host that puts it to the user itself.
fn without_code(report: &Report) -> Option<String> {
    let mut report = Report { approval_code: None, ..report.clone() };
    report.conclude();
    report.agent_message
}
