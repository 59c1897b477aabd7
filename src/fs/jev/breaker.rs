//! Stops the guard from waiting on a service that is down.

use serde::{Deserialize, Serialize};

use crate::jev::Cause;

const FAILURES_TO_OPEN: u32 = 3;
const FIRST_PAUSE_MS: u64 = 30_000;
const LONGEST_PAUSE_MS: u64 = 600_000;

/// The run of failures of one endpoint and key. The tools neither open it nor are held by it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Breaker {
    failures: u32,
    /// When the last request failed, or a probe set out.
    since_ms: u64,
    pub last_failure: String,
}

impl Breaker {
    /// Lets a request pass, or gives the seconds until the next probe. A probe holds off the other processes.
    pub(super) fn admit(&mut self, now_ms: u64) -> Result<(), u64> {
        let Some(beyond) = self.failures.checked_sub(FAILURES_TO_OPEN) else { return Ok(()) };
        let end = self.since_ms + (FIRST_PAUSE_MS << beyond.min(8)).min(LONGEST_PAUSE_MS);
        // A clock that was set back ends the pause too.
        if (self.since_ms..end).contains(&now_ms) {
            return Err((end - now_ms).div_ceil(1000));
        }
        self.since_ms = now_ms;
        Ok(())
    }

    pub(super) fn fail(&mut self, now_ms: u64, failure: String) {
        *self = Self { failures: self.failures.saturating_add(1), since_ms: now_ms, last_failure: failure };
    }
}

/// Whether the service is likely to fail other requests too.
pub(super) fn is_outage(cause: Cause) -> bool {
    cause.is_transient()
        || matches!(cause, Cause::Unauthorized | Cause::Credit | Cause::NotFound | Cause::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_probe_follows_each_pause_and_the_pause_grows() {
        let mut breaker = Breaker::default();
        for _ in 0..FAILURES_TO_OPEN {
            assert_eq!(breaker.admit(1_000), Ok(()));
            breaker.fail(1_000, String::new());
        }
        assert_eq!(breaker.admit(2_000), Err(29));
        assert_eq!(breaker.admit(31_000), Ok(()));
        assert_eq!(breaker.admit(31_000), Err(30));
        breaker.fail(32_000, String::new());
        assert_eq!(breaker.admit(32_000), Err(60));
        assert_eq!(breaker.admit(500), Ok(()));
    }
}
