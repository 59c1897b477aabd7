//! Keeps the store from growing for ever.

use std::{fs, io};

use super::Store;
use super::log::day_of;
use crate::limits;

const DEFAULT_DAYS: u32 = 30;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

impl Store {
    /// Before the day's first entry, removes the sessions and the days of the log that are past keeping.
    pub(super) fn prune_daily(&self, now_ms: u64, retention_days: Option<u32>) -> io::Result<()> {
        let log = self.log();
        if log.file(&day_of(now_ms)).exists() {
            return Ok(());
        }
        let cutoff = now_ms.saturating_sub(u64::from(retention_days.unwrap_or(DEFAULT_DAYS).max(1)) * DAY_MS);
        let (first_kept, mut bytes) = (day_of(cutoff), 0);
        // Another hook may be removing the same files.
        for day in log.days()?.iter().rev() {
            bytes += fs::metadata(log.file(day)).map_or(0, |file| file.len());
            if *day < first_kept || bytes > limits::LOG_BYTES {
                ignoring_absence(fs::remove_file(log.file(day)))?;
            }
        }
        for session in self.sessions()?.iter().filter(|session| session.updated_ms < cutoff) {
            ignoring_absence(fs::remove_dir_all(self.directory_of(&session.id)))?;
        }
        Ok(())
    }
}

fn ignoring_absence(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
