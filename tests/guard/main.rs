//! The guard as a whole: the acceptance cases, spellings, settings and hostile input.

#![allow(clippy::unwrap_used)]

#[cfg(feature = "cli")]
#[path = "../support/home.rs"]
mod home;

mod acceptance;
mod bad_input;
#[cfg(feature = "cli")]
mod command_line;
mod commands;
mod operations;
mod rule_examples;
mod settings;
mod spellings;

use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, Report};

const ROOT: &str = "/home/dev/project";

/// Judges a shell command in a workspace that holds `files`.
fn judge(guard: &Guard, files: &[(&str, &str)], command: &str) -> Report {
    let files: MemoryWorkspace = files.iter().map(|(path, text)| (format!("{ROOT}/{path}"), *text)).collect();
    guard.score(&Event::shell(command).in_directory(ROOT), &mut Ledger::new(), &files)
}
