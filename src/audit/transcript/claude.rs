//! Claude Code sessions, and the Agent SDK's messages.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::json::Loose;
use super::message::{Message, text_of};
use super::{Outcome, Record, Transcript};
use crate::Author;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow, rename = "type")]
    kind: Loose<'a>,
    uuid: Loose<'a>,
    timestamp: Loose<'a>,
    session_id: Loose<'a>,
    #[serde(rename = "session_id")]
    sdk_session_id: Loose<'a>,
    cwd: Loose<'a>,
    is_sidechain: Loose<'a>,
    #[serde(rename = "parent_tool_use_id")]
    parent_call: Loose<'a>,
    agent_id: Loose<'a>,
    is_meta: Loose<'a>,
    is_compact_summary: Loose<'a>,
    message: Loose<'a, Message<'a>>,
    #[serde(alias = "tool_use_result")]
    tool_use_result: Loose<'a, Details<'a>>,
}

/// The host's own record of a tool's result.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Details<'a> {
    #[serde(borrow)]
    file_path: Loose<'a>,
    original_file: Loose<'a>,
    file: Loose<'a, Shown<'a>>,
    interrupted: Loose<'a>,
    background_task_id: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Shown<'a> {
    #[serde(borrow)]
    num_lines: Loose<'a>,
    total_lines: Loose<'a>,
}

pub(super) fn read(transcript: &mut Transcript, records: &[Record<'_>]) {
    let (mut seen, mut agent) = (BTreeSet::new(), String::new());
    // When each step took place.
    let (mut times, mut now, mut has_subagents) = (Vec::new(), String::new(), false);
    for record in records {
        let Some(line) = transcript.parse::<Line<'_>>(record) else { continue };
        if transcript.id.is_none() {
            transcript.id = line.session_id.name().or(line.sdk_session_id.name());
        }
        let message = line.message.into_object();
        transcript.enter(line.cwd.text());
        transcript.enter(message.cwd.text());
        let is_message = matches!(line.kind.text(), "user" | "assistant");
        if !is_message || line.uuid.name().is_some_and(|uuid| !seen.insert(uuid)) {
            continue;
        }
        if line.agent_id.text() != agent || line.kind.text() == "user" && transcript.scene.subagent {
            transcript.end_turn();
            line.agent_id.text().clone_into(&mut agent);
            has_subagents = true;
        }
        times.resize(transcript.steps.len(), now.clone());
        line.timestamp.text().clone_into(&mut now);
        transcript.scene.subagent = line.is_sidechain.is_true() || !line.parent_call.is_null();
        if line.is_meta.is_true() || line.is_compact_summary.is_true() {
            transcript.prompt(text_of(message.content), Author::Host);
            continue;
        }
        let answered = match &message.content {
            Loose::Objects(blocks) => blocks.iter().find_map(|block| block.tool_use_id.name()),
            _ => None,
        };
        transcript.message(message);
        if let Some((_, outcome)) = answered.and_then(|id| transcript.find_call(&id)) {
            line.tool_use_result.into_object().add_to(outcome);
        }
    }
    transcript.end_turn();
    // Subagents' logs may follow the session's own. A hook sees their calls as they happen.
    if has_subagents {
        times.resize(transcript.steps.len(), now);
        let mut timed: Vec<_> = times.into_iter().zip(transcript.steps.drain(..)).collect();
        timed.sort_by(|a, b| a.0.cmp(&b.0));
        transcript.steps = timed.into_iter().map(|(_, step)| step).collect();
    }
}

impl Details<'_> {
    fn add_to(self, outcome: &mut Outcome) {
        let shown = self.file.into_object();
        outcome.partial = shown.num_lines.number() != shown.total_lines.number();
        outcome.original = self.file_path.name().zip(self.original_file.into_text());
        if let Some(output) = &mut outcome.output {
            output.unfinished |= self.interrupted.is_true() || !self.background_task_id.is_null();
        }
    }
}
