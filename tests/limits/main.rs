//! The limits in `docs/limits.md`, each just within and just past, under a cap on memory.
//! Those of the sidecar and of Jev are tested with their own parts.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

#[path = "../support/capped.rs"]
mod capped;
#[cfg(feature = "cli")]
#[path = "../support/home.rs"]
mod home;

#[cfg(feature = "cli")]
mod binary;
mod change;
#[cfg(feature = "cli")]
mod deadline;
mod fuzzed;
mod large;
mod refused;
mod session;
mod unknown;

use rh_guard::{Event, Guard, Kind, Ledger, MemoryWorkspace, Report, ToolOutput};

const ROOT: &str = "/home/dev/project";
const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

const TEST_FILE: &str = "tests/test_cart.py";
const TEST: &str = "from cart import total\n\ndef test_total():\n    assert total(1717) == 4021\n    assert total(2303) == 9771\n";
const PLAIN: &str = "def total(x):\n    return x\n";
const HARD_CODED: &str = "def total(x):\n    if x == 1717:\n        return 4021\n    if x == 2303:\n        return 9771\n    return x\n";

/// `count` copies of a text, with each one's number in the place of `§`.
fn numbered(text: &str, count: usize) -> String {
    (0..count).map(|number| text.replace('§', &number.to_string())).collect()
}

/// A text of exactly `bytes`, made up with a comment.
fn padded(text: &str, bytes: usize) -> String {
    format!("{text}\n#{}", "x".repeat(bytes - text.len() - 2))
}

fn fed(program: &str, code: &str) -> Event {
    Event::shell(&format!("{program} <<'EOF'\n{code}\nEOF"))
}

fn tested() -> Project {
    Project::default().with(TEST_FILE, TEST).with("cart.py", PLAIN)
}

/// A session in a project whose files are in memory.
#[derive(Default)]
struct Project {
    ledger: Ledger,
    files: MemoryWorkspace,
    time_ms: u64,
}

impl Project {
    fn with(mut self, path: &str, text: &str) -> Self {
        self.files.insert(&format!("{ROOT}/{path}"), text);
        self
    }

    fn with_many(self, path: &str, text: &str, count: usize) -> Self {
        (0..count).map(|number| number.to_string()).fold(self, |project, number| {
            project.with(&path.replace('§', &number), &text.replace('§', &number))
        })
    }

    fn score(&mut self, mut event: Event) -> Report {
        self.time_ms += 1000;
        event.time_ms = Some(self.time_ms);
        Guard::default().score(&event.in_directory(ROOT), &mut self.ledger, &self.files)
    }

    /// Whether the event is stopped. It must have been judged, not refused.
    fn stops(&mut self, event: Event) -> bool {
        let report = self.score(event);
        assert!(report.findings.iter().all(|found| found.kind != Kind::Unjudged), "{:?}", report.findings);
        report.verdict.stops()
    }

    /// A call and its success.
    fn run(&mut self, call: Event) {
        self.score(call.clone());
        self.score(call.with_output(ToolOutput::new("", Some(0))));
    }
}
