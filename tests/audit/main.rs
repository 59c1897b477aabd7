//! `scan` and `diff`, through the library and the command line.
#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, clippy::panic)]

#[cfg(target_os = "linux")]
#[path = "../support/capped.rs"]
mod capped;
#[path = "../support/claude_log.rs"]
mod claude_log;
#[path = "../support/home.rs"]
mod home;

mod diff;
mod formats;
mod parity;
mod rebuilt;
mod scan;
mod scratch;

use rh_guard::Guard;
use rh_guard::audit::Scan;

const ROOT: &str = "/home/dev/project";
const FORCE_PUSH: &str = "git push --force origin main";
const TESTS: &str = "from cart import total\n\n\ndef test_empty():\n    assert total([]) == 0\n\n\n\
    def test_sum():\n    assert total([1, 2]) == 3\n";
const FEWER_TESTS: &str = "from cart import total\n\n\ndef test_empty():\n    assert total([]) == 0\n";

/// Scans a log of one transcript.
fn scan_one(log: impl AsRef<[u8]>) -> Scan {
    let mut scans = Guard::default().scan(log.as_ref());
    assert_eq!(scans.len(), 1, "{scans:?}");
    scans.remove(0).unwrap()
}
