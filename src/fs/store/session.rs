//! One session on disk: a snapshot of its ledger, and a journal of the records since.
//!
//! The journal file is also the lock. Each line has a sequence number, so a crash between writing a snapshot and
//! emptying the journal applies nothing twice. A killed process needs no `fsync`, and none is made.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::recent::{RecentSessions, Saved};
use crate::Ledger;
use crate::digest::Digest;
use crate::fs::private;
use crate::ledger::{Record, Shelf};
use crate::strings::bytes_without_bom;
use crate::version::Version;

pub(super) const JOURNAL: &str = "journal.jsonl";
const SNAPSHOT: &str = "snapshot.json";

/// Every event parses the journal, so it is kept short; but only about one in fifty should have to write a snapshot.
const MOST_JOURNAL_BYTES: usize = 12 << 10;

#[derive(Serialize, Deserialize)]
struct Snapshot<L> {
    version: Version,
    sequence: u64,
    ledger: L,
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: Version,
    sequence: u64,
    records: Vec<Record>,
}

/// A session's ledger, which no other process can change until this is dropped.
#[derive(Debug)]
pub(crate) struct OpenSession {
    pub ledger: Ledger,
    /// What was wrong with the files, if part of the ledger was lost.
    pub damage: Option<String>,
    directory: PathBuf,
    journal: File,
    journal_bytes: usize,
    ends_in_newline: bool,
    sequence: u64,
}

impl OpenSession {
    pub(super) fn for_update(directory: PathBuf, recent: Option<&RecentSessions>) -> io::Result<Self> {
        let journal = private::open_for_append(&directory.join(JOURNAL))?;
        lock(|| journal.try_lock())?;
        let saved = recent.and_then(|recent| recent.take(&directory));
        let mut session = match saved {
            Some(Saved { files, ledger, journal_bytes, sequence, .. })
                if files == digest(&directory, &journal)? =>
            {
                let ledger = Arc::unwrap_or_clone(ledger);
                Self {
                    ledger,
                    damage: None,
                    directory,
                    journal,
                    journal_bytes,
                    ends_in_newline: true,
                    sequence,
                }
            }
            _ => Self::load(directory, journal)?,
        };
        session.ledger.backing.unsaved = Some(Vec::new());
        Ok(session)
    }

    pub(super) fn for_reading(directory: PathBuf) -> io::Result<Self> {
        let journal = File::open(directory.join(JOURNAL))?;
        lock(|| journal.try_lock_shared())?;
        Self::load(directory, journal)
    }

    fn load(directory: PathBuf, journal: File) -> io::Result<Self> {
        let mut buffer = Vec::with_capacity(MOST_JOURNAL_BYTES * 2);
        let (mut ledger, mut sequence, mut damage) = (Ledger::new(), 0, None);
        match File::open(directory.join(SNAPSHOT)) {
            Ok(file) => match serde_json::from_str::<Snapshot<Ledger>>(&read(&file, &mut buffer)?) {
                Ok(snapshot) => (ledger, sequence) = (snapshot.ledger, snapshot.sequence),
                Err(error) => damage = Some(damaged(SNAPSHOT, &error)?),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let text = read(&journal, &mut buffer)?;
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match serde_json::from_str::<Line>(line) {
                Ok(line) if line.sequence > sequence => {
                    sequence = line.sequence;
                    line.records.into_iter().for_each(|record| ledger.apply(record));
                }
                Ok(_) => {}
                Err(error) if error.is_eof() => damage = Some(format!("{JOURNAL}: a line was cut short")),
                Err(error) => damage = Some(damaged(JOURNAL, &error)?),
            }
        }
        if damage.is_some() {
            ledger.apply(Record::Gap);
        }
        ledger.backing.shelf = Some(Arc::new(Texts(directory.join("texts"))));
        let (journal_bytes, ends_in_newline) = (text.len(), text.is_empty() || text.ends_with('\n'));
        Ok(Self { ledger, damage, directory, journal, journal_bytes, ends_in_newline, sequence })
    }

    /// Appends the ledger's new records in one write. `at_leisure` says that this is a good time for a snapshot.
    pub(crate) fn save(&mut self, at_leisure: bool) -> io::Result<()> {
        let records = self.ledger.backing.unsaved.replace(Vec::new()).unwrap_or_default();
        if !records.is_empty() {
            self.sequence += 1;
            let mut line = Vec::with_capacity(512);
            if !self.ends_in_newline {
                line.push(b'\n');
            }
            serde_json::to_writer(&mut line, &Line { version: Version, sequence: self.sequence, records })?;
            line.push(b'\n');
            self.journal.write_all(&line)?;
            (self.journal_bytes, self.ends_in_newline) = (self.journal_bytes + line.len(), true);
        }
        let most = if at_leisure { MOST_JOURNAL_BYTES / 8 } else { MOST_JOURNAL_BYTES };
        if self.journal_bytes > most || self.damage.is_some() {
            let snapshot = Snapshot { version: Version, sequence: self.sequence, ledger: &self.ledger };
            private::replace(&self.directory.join(SNAPSHOT), &serde_json::to_vec(&snapshot)?)?;
            // Windows does not let a handle that only appends shorten its file.
            File::options().write(true).open(self.directory.join(JOURNAL))?.set_len(0)?;
            self.journal_bytes = 0;
        }
        Ok(())
    }

    /// Releases the lock. `recent` keeps the ledger for the next event, so it must have been saved whole.
    pub(crate) fn close(self, recent: Option<&RecentSessions>) -> Arc<Ledger> {
        let Self { ledger, directory, journal, journal_bytes, ends_in_newline, sequence, .. } = self;
        let ledger = Arc::new(ledger);
        if let Some(recent) = recent.filter(|_| ends_in_newline)
            && let Ok(files) = digest(&directory, &journal)
        {
            recent.keep(Saved { directory, files, ledger: ledger.clone(), journal_bytes, sequence });
        }
        ledger
    }
}

/// Of a session's files. Their sizes and times would not do: two writes can share both.
fn digest(directory: &Path, mut journal: &File) -> io::Result<Digest> {
    let mut bytes = Vec::with_capacity(MOST_JOURNAL_BYTES * 2);
    journal.rewind()?;
    journal.take(u64::MAX).read_to_end(&mut bytes)?;
    journal.rewind()?;
    match File::open(directory.join(SNAPSHOT)) {
        Ok(snapshot) => drop(snapshot.take(u64::MAX).read_to_end(&mut bytes)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    Ok(Digest::of(bytes))
}

/// Waits for a lock, but not so long that the host would give up on the hook.
pub(crate) fn lock(try_lock: impl Fn() -> Result<(), TryLockError>) -> io::Result<()> {
    const PAUSE: Duration = Duration::from_micros(500);
    for _ in 0..4000 {
        match try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            taken => return Ok(taken?),
        }
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, "another process has held its lock for two seconds"))
}

fn read<'a>(file: &File, buffer: &'a mut Vec<u8>) -> io::Result<std::borrow::Cow<'a, str>> {
    buffer.clear();
    // `take` spares the two system calls with which a file sizes the buffer.
    file.take(u64::MAX).read_to_end(buffer)?;
    let bytes = bytes_without_bom(buffer);
    Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into))
}

/// Describes damage that the session can go on from. A later release's files are an error, and stay untouched.
fn damaged(file: &str, error: &serde_json::Error) -> io::Result<String> {
    let cause = format!("{file}: {error}");
    if cause.contains(Version::ADVICE) { Err(io::Error::other(cause)) } else { Ok(cause) }
}

/// A directory of long texts, each named by its digest.
#[derive(Debug)]
struct Texts(PathBuf);

impl Shelf for Texts {
    fn get(&self, digest: Digest) -> Option<String> {
        fs::read_to_string(self.0.join(digest.to_string())).ok()
    }

    fn put(&self, digest: Digest, text: &str) -> bool {
        let path = self.0.join(digest.to_string());
        path.exists() || private::replace(&path, text.as_bytes()).is_ok()
    }
}
