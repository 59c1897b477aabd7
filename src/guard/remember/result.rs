//! What a tool's result leaves in the ledger.

use super::{content, key};
use crate::digest::Digest;
use crate::ledger::{Record, Work};
use crate::{Entry, Event, Ledger, ToolCall, ToolOutput, Workspace};

pub(super) fn result(
    call: &ToolCall,
    output: &ToolOutput,
    event: &Event,
    ledger: &mut Ledger,
    workspace: &dyn Workspace,
) {
    let key = key(call);
    let meaning = ledger.open_calls().iter().find(|(open, _)| *open == key).map(|(_, meaning)| meaning);
    let appeared = |work: &Work| matches!(work, Work::Created(path) if !matches!(workspace.entry(path), Entry::Missing | Entry::Unknown));
    let ran = !output.failed || meaning.is_some_and(|meaning| meaning.work.iter().any(appeared));
    let result = Digest::of(&output.text);
    ledger.record(Record::Result { key, call: content(call), result, ran, at: event.time_ms });
}
