//! The time, which is stored as milliseconds since the Unix epoch.

use std::time::{SystemTime, UNIX_EPOCH};

pub(crate) fn now_ms() -> u64 {
    milliseconds(SystemTime::now())
}

pub(super) fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis().try_into().unwrap_or(u64::MAX)
}

/// A stored time that is out of range counts as the epoch.
pub(crate) fn moment(time_ms: u64) -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(time_ms.try_into().unwrap_or_default()).unwrap_or_default()
}
