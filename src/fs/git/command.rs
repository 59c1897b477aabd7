//! Runs the `git` program.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::strings::excerpt;

/// A variable that git finds set and empty, for blanking a setting.
const EMPTY_VARIABLE: &str = "RH_GUARD_EMPTY";

pub(super) fn git(directory: &Path, args: &[&str]) -> io::Result<Child> {
    Command::new("git")
        .arg("-C")
        .arg(directory)
        .args(["--no-optional-locks", "-c", "core.fsmonitor=false"])
        .args(args)
        .env(EMPTY_VARIABLE, "")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| io::Error::new(error.kind(), format!("cannot run git: {error}")))
}

pub(super) fn output(git: Child) -> io::Result<Vec<u8>> {
    let output = git.wait_with_output()?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let cause = complaint.lines().find_map(|line| line.strip_prefix("fatal: ")).unwrap_or(&complaint);
    Err(io::Error::other(format!("git: {}", excerpt(cause))))
}

/// Settings that switch off every content filter, which is a program that the repository's config names.
pub(super) fn without_filters(directory: &Path) -> io::Result<Vec<String>> {
    let listing = git(directory, &["config", "-z", "--name-only", "--get-regexp", r"^filter\."])?;
    let names = String::from_utf8_lossy(&listing.wait_with_output()?.stdout).into_owned();
    Ok(names.split_terminator('\0').map(|name| format!("--config-env={name}={EMPTY_VARIABLE}")).collect())
}
