//! What a host leaves out of a payload, but has just written to its transcript.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::hosts::profile::Omission;
use crate::{Event, EventKind};

/// Adds an exit code from a transcript in Codex's format, or a closing message from one in Copilot's.
pub(super) fn complete(omitted: Option<Omission>, event: &mut Event, transcript: &str) {
    match (omitted, &mut event.kind) {
        (Some(Omission::ExitCodeInTranscript), EventKind::ToolResult(call, output))
            if call.name == "Bash" && output.exit_code.is_none() =>
        {
            let Some(id) = call.id.as_deref() else { return };
            output.exit_code = latest(transcript, id, |record| {
                let item = record.pointer("/payload/item").filter(|item| item["id"] == id)?;
                item["exit_code"].as_i64()?.try_into().ok()
            });
            output.failed = output.exit_code.is_some_and(|code| code != 0);
        }
        (Some(Omission::MessageInTranscript), EventKind::Stop { message, subagent: false })
            if message.is_empty() =>
        {
            // Copilot writes in batches, about 100 ms apart. Until this stop is there, the message is an older one.
            let is_this_stop =
                |record: &Value| Some(record["data"]["input"]["timestamp"].as_u64()? == event.time_ms?);
            if !soon(transcript, || latest(transcript, "agentStop", is_this_stop) == Some(true)) {
                return;
            }
            const KIND: &str = "assistant.message";
            let text = |record: &Value| {
                record["data"]["content"].as_str().filter(|_| record["type"] == KIND).map(str::to_owned)
            };
            *message = latest(transcript, KIND, text).unwrap_or_default();
        }
        _ => {}
    }
}

/// Whether `is_written` comes true within half a second. A transcript on another machine is not waited for.
fn soon(transcript: &str, is_written: impl Fn() -> bool) -> bool {
    let retry = |_| {
        thread::sleep(Duration::from_millis(20));
        is_written()
    };
    Path::new(transcript).parent().is_some_and(Path::is_dir) && (is_written() || (0..25).any(retry))
}

/// What `read` finds in the newest record that has `word` in it.
fn latest<T>(transcript: &str, word: &str, read: impl Fn(&Value) -> Option<T>) -> Option<T> {
    let has_word = |line: &&[u8]| memchr::memmem::find(line, word.as_bytes()).is_some();
    // It is nearly always one of the last few, but one record can hold a command's whole output.
    [32 << 10, 4 << 20].into_iter().find_map(|bytes| {
        let records = ending(transcript, bytes)?;
        let mut lines = records.rsplit(|&byte| byte == b'\n').filter(has_word);
        lines.find_map(|line| read(&serde_json::from_slice(line).ok()?))
    })
}

fn ending(path: &str, bytes: u64) -> Option<Vec<u8>> {
    let length = std::fs::metadata(path).ok().filter(|metadata| metadata.is_file())?.len();
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(length.saturating_sub(bytes))).ok()?;
    let mut ending = Vec::with_capacity(usize::try_from(length.min(bytes)).ok()?);
    file.take(bytes).read_to_end(&mut ending).ok()?;
    Some(ending)
}
