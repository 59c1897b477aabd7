//! Scores every source file of some packages as a new write, with the package's tests in sight, and lists the stops.
//! Real code should almost never be stopped.
//!
//! `cargo run --features fs --example quiet_sources -- DIRECTORY…`, where each directory is one package.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rh_guard::fs::DiskWorkspace;
use rh_guard::{Entry, Event, Guard, Ledger, Workspace};

const EXTENSIONS: &str = "py js jsx mjs ts tsx rs go java kt cs c cc cpp h hpp rb php swift dart ex exs sh";

/// The disk as it was before one file was written.
struct Without<'a>(&'a str);

impl Workspace for Without<'_> {
    fn entry(&self, path: &str) -> Entry {
        if path == self.0 { Entry::Missing } else { DiskWorkspace.entry(path) }
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        (path != self.0).then(|| DiskWorkspace.read(path))?
    }

    fn list(&self, path: &str) -> Vec<(String, Entry)> {
        DiskWorkspace.list(path)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let guard = Guard::default();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let (mut stopped, mut bytes, mut time) = (0, 0, Duration::ZERO);
    for directory in std::env::args().skip(1) {
        let root = std::fs::canonicalize(&directory).map_err(|error| format!("{directory}: {error}"))?;
        for entry in walkdir::WalkDir::new(&root).sort_by_file_name() {
            let path = entry?.into_path();
            let extension =
                EXTENSIONS.split(' ').find(|&known| path.extension().is_some_and(|found| found == known));
            let path = &*path.to_string_lossy();
            let (Some(extension), Some(text)) = (extension, DiskWorkspace.read(path)) else { continue };
            let event = Event::write(path, &text).in_directory(root.to_string_lossy());
            let start = Instant::now();
            let report = guard.score(&event, &mut Ledger::new(), &Without(path));
            time += start.elapsed();
            bytes += text.len();
            *counts.entry(extension).or_default() += 1;
            if let Some(finding) = report.findings.first().filter(|finding| finding.verdict.stops()) {
                stopped += 1;
                println!("{path}:{}: {}: {}", finding.line.unwrap_or(1), finding.rule, finding.excerpt);
            }
        }
    }
    let speed = bytes as f64 / 1e6 / time.as_secs_f64();
    println!("stopped {stopped} of {} files, at {speed:.0} MB/s: {counts:?}", counts.values().sum::<usize>());
    Ok(())
}
