//! What the guard keeps between processes: each session's ledger, and the decision log.
//! `docs/stored-formats.md` describes the files.

mod decision;
mod held;
mod log;
mod recent;
mod retention;
mod session;

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;

pub use decision::Decision;
pub(crate) use held::HeldSession;
pub use log::{DecisionLog, LogPosition};
pub(crate) use recent::RecentSessions;
use session::OpenSession;
#[cfg(feature = "jev")]
pub(crate) use session::lock;

use super::Directories;
use super::clock::{milliseconds, now_ms};
use crate::digest::Digest;
use crate::{Approval, Ledger};

/// An approval cannot outlive its session's last write by longer than this.
const APPROVAL_HORIZON_MS: u64 = 60 * 60 * 1000;

/// The sessions and decisions in one state directory. Any number of processes can share it.
#[derive(Debug, Clone)]
pub struct Store {
    state: PathBuf,
}

/// A session that the store has a ledger for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StoredSession {
    /// The host's name for it, or a stand-in if that cannot be a file name. Either finds the ledger.
    pub id: String,
    /// When its ledger last changed, in milliseconds since the Unix epoch.
    pub updated_ms: u64,
}

impl Store {
    /// The store in these directories. Nothing is made until something is written.
    pub fn new(directories: &Directories) -> Self {
        Self { state: directories.state.clone() }
    }

    /// The decision log.
    pub fn log(&self) -> DecisionLog {
        DecisionLog { directory: self.state.join("log") }
    }

    /// Every session, the most recently active first.
    ///
    /// # Errors
    /// If the store is there but cannot be read.
    pub fn sessions(&self) -> io::Result<Vec<StoredSession>> {
        let mut sessions: Vec<_> = (names_in(&self.state.join("sessions"))?.into_iter())
            .filter_map(|id| {
                let journal = fs::metadata(self.directory_of(&id).join(session::JOURNAL)).ok()?;
                Some(StoredSession { id, updated_ms: milliseconds(journal.modified().ok()?) })
            })
            .collect();
        sessions.sort_by_key(|session| std::cmp::Reverse(session.updated_ms));
        Ok(sessions)
    }

    /// A copy of a session's ledger.
    ///
    /// # Errors
    /// [`io::ErrorKind::NotFound`] if there is no such session, and any failure to read it.
    pub fn ledger(&self, session: &str) -> io::Result<Ledger> {
        Ok(OpenSession::for_reading(self.directory_of(session))?.ledger)
    }

    /// Changes a session's ledger under its lock, starting one if there is none.
    ///
    /// # Errors
    /// If it cannot be read, locked or written.
    pub fn update<T>(&self, session: &str, change: impl FnOnce(&mut Ledger) -> T) -> io::Result<T> {
        let mut open = self.open(session, None)?;
        let result = change(&mut open.ledger);
        open.save(false)?;
        Ok(result)
    }

    /// The stopped calls that can still be admitted, each with its session's id.
    ///
    /// # Errors
    /// If the store is there but cannot be read.
    pub fn approvals(&self) -> io::Result<Vec<(String, Approval)>> {
        let now = now_ms();
        let mut approvals = Vec::new();
        for session in
            self.sessions()?.iter().take_while(|session| session.updated_ms + APPROVAL_HORIZON_MS > now)
        {
            // One unreadable session must not hide the others' codes.
            if let Ok(ledger) = self.ledger(&session.id) {
                approvals
                    .extend(ledger.approvals(Some(now)).map(|found| (session.id.clone(), found.clone())));
            }
        }
        Ok(approvals)
    }

    /// Admits the stopped call that has this code, in whichever session. `None` if no live one has.
    ///
    /// # Errors
    /// If the store cannot be read or written.
    pub fn approve(&self, code: &str) -> io::Result<Option<Approval>> {
        match self.approvals()?.iter().find(|(_, approval)| approval.code.eq_ignore_ascii_case(code.trim())) {
            Some((session, _)) => self.update(session, |ledger| ledger.approve(code, Some(now_ms()))),
            None => Ok(None),
        }
    }

    /// Logs a decision. The day's first also removes what is past keeping.
    pub(crate) fn record(
        &self,
        decision: &Decision,
        now_ms: u64,
        retention_days: Option<u32>,
    ) -> io::Result<()> {
        let pruned = self.prune_daily(now_ms, retention_days);
        self.log().append(decision, now_ms).and(pruned)
    }

    fn open(&self, session: &str, recent: Option<&RecentSessions>) -> io::Result<OpenSession> {
        OpenSession::for_update(self.directory_of(session), recent)
    }

    pub(crate) fn place(&self) -> &Path {
        &self.state
    }

    pub(crate) fn directory_of(&self, session: &str) -> PathBuf {
        self.state.join("sessions").join(Self::id_of(session))
    }

    /// The name that a session is stored under.
    pub(crate) fn id_of(session: &str) -> String {
        let is_plain = (1..=100).contains(&session.len())
            && session.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if is_plain { session.to_owned() } else { format!("_{}", Digest::of(session)) }
    }
}

/// The names in a directory, sorted. None if it has not been made yet.
fn names_in(directory: &Path) -> io::Result<Vec<String>> {
    let mut names: Vec<String> = match fs::read_dir(directory) {
        Ok(entries) => entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(io::Error::new(error.kind(), format!("{}: {error}", directory.display()))),
    };
    names.sort_unstable();
    Ok(names)
}
