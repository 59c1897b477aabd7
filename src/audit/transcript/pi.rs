//! Pi sessions. They form a tree, and are read in the order written: abandoned branches ran their tools too.

use serde::Deserialize;

use super::json::Loose;
use super::message::Message;
use super::{Record, Transcript};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line<'a> {
    #[serde(borrow, rename = "type")]
    kind: Loose<'a>,
    id: Loose<'a>,
    cwd: Loose<'a>,
    message: Loose<'a, Message<'a>>,
}

pub(super) fn read(transcript: &mut Transcript, records: &[Record<'_>]) {
    for record in records {
        let Some(line) = transcript.parse::<Line<'_>>(record) else { continue };
        match line.kind.text() {
            "session" => {
                transcript.id = line.id.name();
                transcript.enter(line.cwd.text());
            }
            "message" => transcript.message(line.message.into_object()),
            _ => {}
        }
    }
}
