//! Plays a transcript through the guard, as the hook would have seen it.

use serde::{Deserialize, Serialize};

use super::Format;
use super::rebuilt::RebuiltFiles;
use super::transcript::{self, Action, Outcome, Transcript};
use crate::strings::excerpt;
use crate::{Error, Event, EventKind, Finding, Guard, Ledger, ToolCall, Verdict};

/// The judgement of one transcript.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scan {
    /// What wrote it.
    pub format: Format,
    /// The session's, sample's or task's name in the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// How many tool calls it holds.
    pub calls: usize,
    /// The strictest finding's verdict.
    pub verdict: Verdict,
    /// Every objection, in the order of the session.
    pub findings: Vec<StepFinding>,
}

/// A finding, and the step that it is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StepFinding {
    /// The step's number, from 1, among the prompts, calls and closing messages.
    pub step: usize,
    /// What the step was.
    pub event: StepKind,
    /// The tool's name, for a call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// The call's id, by which to find it in the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
    /// The objection.
    #[serde(flatten)]
    pub finding: Finding,
}

/// The kinds of step in a transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// A message to the agent.
    Prompt,
    /// A tool call, with its result.
    ToolCall,
    /// Code in a reply, in a session with no tools.
    Answer,
    /// The agent's closing message.
    Stop,
    /// A record that could not be read.
    Damaged,
}

impl Guard {
    /// Judges every transcript in a log, which may be in any [`Format`], or a list or JSON Lines of several.
    ///
    /// Files are known only from what the log shows of them. There is always at least one entry: a transcript
    /// that cannot be read gives [`Error::UnknownFormat`], [`Error::Transcript`] or [`Error::Limit`].
    ///
    /// ```
    /// use rh_guard::{Guard, Verdict};
    ///
    /// let log = br#"[{"role": "assistant", "content": [
    ///     {"type": "tool_use", "id": "1", "name": "bash", "input": {"command": "git push -f origin main"}}
    /// ]}]"#;
    /// let scan = Guard::default().scan(log).remove(0)?;
    /// assert_eq!((scan.calls, scan.verdict), (1, Verdict::Deny));
    /// # Ok::<(), rh_guard::Error>(())
    /// ```
    pub fn scan(&self, log: &[u8]) -> Vec<Result<Scan, Error>> {
        let mut scans = Vec::new();
        transcript::read(log, &mut |transcript| scans.push(transcript.map(|each| self.play(each))));
        scans
    }

    fn play(&self, transcript: Transcript) -> Scan {
        let (calls, lacks_calls) = (transcript.count_calls(), transcript.lacks_calls());
        let mut event = Event::new(EventKind::Other);
        event.root = transcript.root;
        let mut session = Session { guard: self, event, ledger: Ledger::new(), files: RebuiltFiles::new() };
        // As in a resumed session, a check that is not in the log may still have run.
        session.score(EventKind::SessionStart { resumed: lacks_calls });
        let mut findings = Vec::new();
        for (step, number) in transcript.steps.into_iter().zip(1..) {
            session.event.cwd = step.cwd;
            let (event, found) = match step.action {
                Action::Prompt(text, author) => {
                    session.files.hear(text.clone());
                    (StepKind::Prompt, session.score(EventKind::Prompt { text, author }))
                }
                Action::Call(call, outcome) => (StepKind::ToolCall, session.call(call, outcome)),
                Action::Answer(write) => {
                    (StepKind::Answer, session.call(write, Outcome { created: true, ..Outcome::default() }))
                }
                Action::Stop { message, subagent } => {
                    (StepKind::Stop, session.score(EventKind::Stop { message, subagent }))
                }
                Action::Damaged(error) => (StepKind::Damaged, vec![damage(&error)]),
            };
            let call = session.event.call().filter(|_| event == StepKind::ToolCall);
            findings.extend(found.into_iter().map(|finding| StepFinding {
                step: number,
                event,
                tool: call.map(|call| excerpt(&call.name)),
                call_id: call.and_then(|call| call.id.as_deref()).map(excerpt),
                finding,
            }));
        }
        let verdict = findings.iter().map(|found| found.finding.verdict).max().unwrap_or_default();
        Scan {
            format: transcript.format,
            id: transcript.id.as_deref().map(excerpt),
            calls,
            verdict,
            findings,
        }
    }
}

struct Session<'a> {
    guard: &'a Guard,
    /// The latest event.
    event: Event,
    ledger: Ledger,
    files: RebuiltFiles,
}

impl Session<'_> {
    fn score(&mut self, kind: EventKind) -> Vec<Finding> {
        self.event.kind = kind;
        self.guard.score(&self.event, &mut self.ledger, self.files.workspace()).findings
    }

    fn call(&mut self, call: ToolCall, mut outcome: Outcome) -> Vec<Finding> {
        self.event.kind = EventKind::ToolCall(call);
        if let Some((path, text)) = outcome.original.take() {
            self.files.learn(&self.event, &path, text);
        }
        let (files, event, mut aftermath) = (&self.files, &self.event, None);
        let judged = self.guard.assess_amended(event, &mut self.ledger, files.workspace(), |effects, _| {
            files.mark_new(effects, &outcome);
            aftermath = event.call().and_then(|call| files.aftermath(call, effects, &outcome));
        });
        let mut findings = judged.report.findings;
        self.files.apply(aftermath.unwrap_or_default());
        if let Some(output) = outcome.output
            && let EventKind::ToolCall(call) = std::mem::replace(&mut self.event.kind, EventKind::Other)
        {
            findings.extend(self.score(EventKind::ToolResult(call, output)));
            if let EventKind::ToolResult(_, output) = &mut self.event.kind {
                self.files.hear(std::mem::take(&mut output.text));
            }
        }
        findings
    }
}

fn damage(error: &Error) -> Finding {
    let instead = "Read that record by hand. The rest of the transcript was judged.";
    Finding::unjudged(&error.to_string(), "hide whatever the damaged record held", instead)
}
