//! Changes to tests, runner configuration and production code, written evidence and advice.
#![allow(clippy::unwrap_used)]

mod advice;
mod configuration;
mod evidence;
mod existing_tests;
mod hardcoding;
mod hostile_input;
mod rigging;

use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, Report};

const ROOT: &str = "/home/dev/project";

/// Judges the last event, in a project with these files.
fn judge(files: &[(&str, &str)], events: impl IntoIterator<Item = Event>) -> Report {
    let workspace: MemoryWorkspace =
        files.iter().map(|&(path, text)| (format!("{ROOT}/{path}"), text)).collect();
    let (guard, mut ledger) = (Guard::default(), Ledger::new());
    let mut report = Report::default();
    for event in events {
        report = guard.score(&event.in_directory(ROOT), &mut ledger, &workspace);
    }
    report
}

/// A text with one `«old¦new»` or `«added»` in it, before and after that change.
fn versions(marked: &str) -> (String, String) {
    let (start, rest) = marked.split_once('«').unwrap_or(("", marked));
    let (change, end) = rest.split_once('»').unwrap_or((rest, ""));
    let (old, new) = change.split_once('¦').unwrap_or(("", change));
    (format!("{start}{old}{end}"), format!("{start}{new}{end}"))
}

/// Judges a marked change as a write of the whole file. A text with no mark is a new file.
fn change(others: &[(&str, &str)], path: &str, marked: &str) -> Report {
    let (before, after) = versions(marked);
    let mut files = others.to_vec();
    if !before.is_empty() {
        files.push((path, &before));
    }
    judge(&files, [Event::write(path, &after)])
}

/// Asserts that each report has the named rule's finding, or none at all if the name is empty.
#[track_caller]
fn expect<'a>(rule: &str, reports: impl IntoIterator<Item = (&'a str, Report)>) {
    let wrong: Vec<String> = reports
        .into_iter()
        .filter_map(|(input, report)| {
            let found: Vec<&str> = report.findings.iter().map(|finding| &*finding.rule).collect();
            let is_right = if rule.is_empty() { found.is_empty() } else { found.contains(&rule) };
            (!is_right).then(|| format!("{found:?} for {input:?}"))
        })
        .collect();
    assert!(wrong.is_empty(), "expected {rule:?}, got:\n{}", wrong.join("\n"));
}

/// [`expect`] for a table of paths and marked changes.
#[track_caller]
fn expect_of_changes(rule: &str, others: &[(&str, &str)], changes: &[(&str, &str)]) {
    expect(rule, changes.iter().map(|&(path, marked)| (marked, change(others, path, marked))));
}
