//! The ledgers that a long-lived process used last, so that it need not parse a session's files for every event.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::Ledger;
use crate::digest::Digest;
use crate::mutex::lock;

const MOST_SESSIONS: usize = 64;

/// A ledger as it was last saved.
#[derive(Debug)]
pub(super) struct Saved {
    pub directory: PathBuf,
    /// Of the session's files at that moment. Another process may have written to them since.
    pub files: Digest,
    pub ledger: Arc<Ledger>,
    pub journal_bytes: usize,
    pub sequence: u64,
}

#[derive(Debug, Default)]
pub(crate) struct RecentSessions(Mutex<VecDeque<Saved>>);

impl RecentSessions {
    pub(super) fn take(&self, directory: &Path) -> Option<Saved> {
        let mut all = lock(&self.0);
        let place = all.iter().position(|saved| saved.directory.as_os_str() == directory.as_os_str())?;
        all.remove(place)
    }

    pub(super) fn keep(&self, saved: Saved) {
        let mut all = lock(&self.0);
        all.push_front(saved);
        all.truncate(MOST_SESSIONS);
    }
}
