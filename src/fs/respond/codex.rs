//! Codex sends no exit code with a command's output, but has just written it to its transcript.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use serde_json::Value;

use crate::{Event, EventKind};

pub(super) fn add_exit_code(event: &mut Event, transcript: &str) {
    let EventKind::ToolResult(call, output) = &mut event.kind else { return };
    if let (None, "Bash", Some(id)) = (output.exit_code, &*call.name, &call.id) {
        // The record holds the whole output, which the payload may have cut short.
        let found =
            [32 << 10, 4 << 20].into_iter().find_map(|bytes| exit_code(&ending(transcript, bytes)?, id));
        output.exit_code = found;
        output.failed = found.is_some_and(|code| code != 0);
    }
}

fn ending(path: &str, bytes: u64) -> Option<Vec<u8>> {
    let length = std::fs::metadata(path).ok().filter(|metadata| metadata.is_file())?.len();
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(length.saturating_sub(bytes))).ok()?;
    let mut ending = Vec::with_capacity(usize::try_from(length.min(bytes)).ok()?);
    file.take(bytes).read_to_end(&mut ending).ok()?;
    Some(ending)
}

fn exit_code(records: &[u8], id: &str) -> Option<i32> {
    let mentions = |line: &&[u8]| memchr::memmem::find(line, id.as_bytes()).is_some();
    records.rsplit(|&byte| byte == b'\n').filter(mentions).find_map(|line| {
        let record: Value = serde_json::from_slice(line).ok()?;
        let item = record.pointer("/payload/item").filter(|item| item["id"] == id)?;
        item["exit_code"].as_i64()?.try_into().ok()
    })
}
