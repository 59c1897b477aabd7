//! One entry of the decision log.

use serde::{Deserialize, Serialize};

use crate::redact::{REDACTED, redact, redact_in_place};
use crate::strings::{excerpt, head};
use crate::version::Version;
use crate::{Event, EventKind, Report};

/// The most effects and findings that an entry keeps.
const MOST_ITEMS: usize = 20;

/// What the guard made of one event. It holds no secrets and no tool output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    version: Version,
    /// Milliseconds since the Unix epoch.
    pub time_ms: u64,
    /// The host that sent the event.
    pub host: String,
    /// The host's name for the session.
    pub session: Option<String>,
    /// How many prompts the user had given in that session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// The workspace root.
    pub root: Option<String>,
    /// `prompt`, `tool_call`, `tool_result`, `stop` or `other`.
    pub event: String,
    /// The tool's name.
    pub tool: Option<String>,
    /// The start of the command, path or message, on one line.
    pub subject: String,
    /// The judgement.
    pub report: Report,
    /// The changes that a finding is about.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub diff: String,
}

impl Decision {
    /// The entry for an event. A result or a thought has one only if something was found in it.
    pub(crate) fn of(host: &str, event: &Event, report: &Report, diff: String, time_ms: u64) -> Option<Self> {
        let subject_of = |call: &crate::ToolCall| {
            let effect = || Some(report.effects.first()?.detail.as_str());
            one_line(call.command().as_deref().or_else(effect).unwrap_or_default())
        };
        let (kind, subject) = match &event.kind {
            EventKind::Prompt { text, .. } => ("prompt", one_line(text)),
            EventKind::ToolCall(call) => ("tool_call", subject_of(call)),
            EventKind::Stop { message, .. } => ("stop", one_line(message)),
            _ if report.findings.is_empty() => return None,
            EventKind::ToolResult(call, _) => ("tool_result", subject_of(call)),
            _ => ("other", String::new()),
        };
        let mut report = report.clone();
        report.effects.truncate(MOST_ITEMS);
        report.findings.truncate(MOST_ITEMS);
        // Apart from its pipe, an `echo` no longer shows that it prints a secret.
        if subject.contains(REDACTED) {
            let echoes = report.effects.iter_mut().filter(|effect| effect.detail.starts_with("echo "));
            echoes.for_each(|effect| effect.detail = format!("echo {REDACTED}"));
        }
        let details = report.effects.iter_mut().map(|effect| &mut effect.detail);
        let findings = report.findings.iter_mut().flat_map(|finding| {
            [&mut finding.excerpt, &mut finding.why]
                .into_iter()
                .chain(&mut finding.target)
                .chain(&mut finding.user_said)
        });
        details
            .chain(findings)
            .chain(&mut report.agent_message)
            .chain(&mut report.user_message)
            .for_each(redact_in_place);
        Some(Self {
            version: Version,
            time_ms,
            host: excerpt(host),
            session: event.session_id.as_deref().map(excerpt),
            turn: None,
            root: event.root.as_deref().map(excerpt),
            event: kind.to_owned(),
            tool: event.call().map(|call| excerpt(&call.name)),
            subject,
            report,
            diff,
        })
    }

    pub(crate) fn in_turn(mut self, number: u32) -> Self {
        self.turn = self.session.is_some().then_some(number);
        self
    }
}

/// Redacts more than is kept, so that the cut leaves no half of a secret.
fn one_line(text: &str) -> String {
    excerpt(&redact(head(text.trim_start(), 600)))
}
