//! The entry point for every interface that runs on the user's machine.

use std::time::{SystemTime, UNIX_EPOCH};

use super::DiskWorkspace;
use crate::{Event, Guard, Ledger, Report};

/// The guard with this machine's config, disk, clock and session store.
#[derive(Debug, Default)]
pub struct Runtime {}

impl Runtime {
    /// Finds the config and state directories from the environment.
    pub fn from_environment() -> Self {
        Self {}
    }

    /// Judges an event as the hook does, filling in the home directory and the time.
    pub fn score(&self, mut event: Event) -> Report {
        event.home = event.home.or_else(|| dirs::home_dir()?.into_os_string().into_string().ok());
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        event.time_ms = event.time_ms.or(u64::try_from(now.as_millis()).ok());
        Guard::default().score(&event, &mut Ledger::new(), &DiskWorkspace)
    }
}
