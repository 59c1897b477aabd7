//! The decision log: one JSON Lines file a day, which every hook appends to in one write, with no lock.

use std::collections::VecDeque;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Decision;
use crate::fs::{clock, private};

/// How every entry starts. Inside one, the quotes would be escaped.
const ENTRY_START: &[u8] = br#"{"version":"#;
const BLOCK_BYTES: u64 = 64 << 10;

/// A place between two entries of the log.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LogPosition {
    day: String,
    offset: u64,
}

/// As `2027-01-02:4096`, which [`str::parse`] reads back.
impl fmt::Display for LogPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.day, self.offset)
    }
}

impl FromStr for LogPosition {
    type Err = io::Error;

    fn from_str(text: &str) -> io::Result<Self> {
        let read = |(day, offset): (&str, &str)| Some(Self { day: day.into(), offset: offset.parse().ok()? });
        let invalid = || io::Error::new(io::ErrorKind::InvalidInput, "not a position in the log");
        text.split_once(':').and_then(read).ok_or_else(invalid)
    }
}

/// The decisions of every session on this machine.
#[derive(Debug, Clone)]
pub struct DecisionLog {
    pub(super) directory: PathBuf,
}

/// The UTC date of a moment, as in the log's file names.
pub(super) fn day_of(time_ms: u64) -> String {
    jiff::tz::Offset::UTC.to_datetime(clock::moment(time_ms)).date().to_string()
}

impl DecisionLog {
    pub(crate) fn append(&self, decision: &Decision, now_ms: u64) -> io::Result<()> {
        let mut line = Vec::with_capacity(1024);
        serde_json::to_writer(&mut line, decision)?;
        line.push(b'\n');
        private::open_for_append(&self.file(&day_of(now_ms)))?.write_all(&line)
    }

    /// The place after the newest entry.
    ///
    /// # Errors
    /// If the log is there but cannot be read.
    pub fn end(&self) -> io::Result<LogPosition> {
        let Some(day) = self.days()?.pop() else { return Ok(LogPosition::default()) };
        Ok(LogPosition { offset: fs::metadata(self.file(&day))?.len(), day })
    }

    /// The entries before `position`, newest first, read only as far as they are asked for. Each comes with the
    /// place just before it, from which the next page goes on.
    ///
    /// # Errors
    /// If the log is there but cannot be read.
    pub fn before(
        &self,
        position: &LogPosition,
    ) -> io::Result<impl Iterator<Item = io::Result<(LogPosition, Decision)>> + use<>> {
        let mut days = self.days()?;
        days.retain(|day| *day < position.day);
        let mut reader =
            Backwards { log: self.clone(), days, position: position.clone(), lines: VecDeque::new() };
        Ok(std::iter::from_fn(move || reader.next().transpose()))
    }

    /// The entries written since `position`, oldest first. It is moved past them.
    ///
    /// # Errors
    /// If the log is there but cannot be read.
    pub fn after(&self, position: &mut LogPosition) -> io::Result<Vec<Decision>> {
        let mut decisions = Vec::new();
        for day in self.days()? {
            if day > position.day {
                *position = LogPosition { day, offset: 0 };
            } else if day < position.day {
                continue;
            }
            let bytes = read_range(&self.file(&position.day), position.offset, u64::MAX)?;
            for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
                position.offset += line.len() as u64;
                decisions.extend(parse(line)?);
            }
        }
        Ok(decisions)
    }

    /// The days that have a file, oldest first.
    pub(super) fn days(&self) -> io::Result<Vec<String>> {
        let names = super::names_in(&self.directory)?;
        Ok(names.iter().filter_map(|name| Some(name.strip_suffix(".jsonl")?.to_owned())).collect())
    }

    pub(super) fn file(&self, day: &str) -> PathBuf {
        self.directory.join(format!("{day}.jsonl"))
    }
}

struct Backwards {
    log: DecisionLog,
    /// The earlier days.
    days: Vec<String>,
    /// Where the unread part ends.
    position: LogPosition,
    /// Lines that have been read but not given, newest first, with their offsets.
    lines: VecDeque<(u64, Vec<u8>)>,
}

impl Backwards {
    fn next(&mut self) -> io::Result<Option<(LogPosition, Decision)>> {
        loop {
            if let Some((offset, line)) = self.lines.pop_front() {
                if let Some(decision) = parse(&line)? {
                    // Past a torn write on the same line, so that a reader who stopped there finds it new.
                    let offset = offset + memchr::memmem::rfind(&line, ENTRY_START).unwrap_or(0) as u64;
                    return Ok(Some((LogPosition { day: self.position.day.clone(), offset }, decision)));
                }
            } else if self.position.offset > 0 {
                self.read_block()?;
            } else if let Some(day) = self.days.pop() {
                self.position = LogPosition { offset: fs::metadata(self.log.file(&day))?.len(), day };
            } else {
                return Ok(None);
            }
        }
    }

    /// Reads back until there is at least one whole line.
    fn read_block(&mut self) -> io::Result<()> {
        // A position may have come from a web page.
        if !self.position.day.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a position in the log"));
        }
        let (file, end) = (self.log.file(&self.position.day), self.position.offset);
        let mut length = BLOCK_BYTES;
        while self.lines.is_empty() && self.position.offset > 0 {
            let start = end.saturating_sub(length);
            let mut offset = start;
            for line in read_range(&file, start, end - start)?.split_inclusive(|&byte| byte == b'\n') {
                if offset > start || start == 0 {
                    self.lines.push_front((offset, line.to_vec()));
                }
                offset += line.len() as u64;
            }
            self.position.offset = self.lines.back().map_or(if start == 0 { 0 } else { end }, |line| line.0);
            length = length.saturating_mul(2);
        }
        Ok(())
    }
}

fn read_range(path: &Path, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A line's entry. After a write that was cut short, the next entry shares its line.
fn parse(line: &[u8]) -> io::Result<Option<Decision>> {
    let Some(start) = memchr::memmem::rfind(line, ENTRY_START) else { return Ok(None) };
    match serde_json::from_slice(&line[start..]) {
        Ok(decision) => Ok(Some(decision)),
        Err(error) if error.is_data() => {
            Err(io::Error::other(format!("an entry of the decision log: {error}")))
        }
        Err(_) => Ok(None),
    }
}
