//! Text that one hook call leaves for a later one, where a host's events are too narrow to carry it.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::fs::{Store, private};
use crate::hosts::{Channel, Stage};
use crate::redact::redact;

#[derive(Debug, Clone, Copy)]
pub(super) enum Note {
    /// Advice that waits for a tool's result. It piles up.
    Advice,
    /// The agent's latest message, which waits for its stop.
    Message,
}

impl Channel {
    /// Whether the host drops advice given now, and passes it on only with a tool's result.
    pub(super) fn drops_advice(self) -> bool {
        self.host.profile().drops_advice.contains(&self.stage) || self.is_before_tool() && self.is_bridged()
    }

    /// Whether advice that was dropped earlier could be given now.
    pub(super) fn takes_held_advice(self) -> bool {
        self.stage == Stage::AfterTool && Self { stage: Stage::BeforeTool, ..self }.drops_advice()
    }
}

impl Store {
    pub(super) fn leave(&self, session: &str, note: Note, text: &str) -> io::Result<()> {
        let (file, line) = (self.file_of(session, note), format!("{}\n", redact(text)));
        match note {
            Note::Advice => private::open_for_append(&file)?.write_all(line.as_bytes()),
            Note::Message => private::replace(&file, line.as_bytes()),
        }
    }

    /// Of two hooks that run at once, only the one that removes the note has it.
    pub(super) fn take(&self, session: &str, note: Note) -> Option<String> {
        let file = self.file_of(session, note);
        let text = std::fs::read_to_string(&file).ok()?;
        std::fs::remove_file(file).ok().map(|()| text.trim_end().to_owned())
    }

    fn file_of(&self, session: &str, note: Note) -> PathBuf {
        self.directory_of(session).join(match note {
            Note::Advice => "advice.v1.txt",
            Note::Message => "message.v1.txt",
        })
    }
}
