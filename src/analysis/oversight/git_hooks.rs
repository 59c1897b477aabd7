//! Git hooks, and the files from which hook managers run them.

use crate::analysis::FileChange;
use crate::effect::{GATES, Source};
use crate::paths::FilePath;
use crate::strings::listed;

/// Whether this is a hook that can refuse a commit or a push, or all of the hooks at once.
pub(super) fn is_hook(path: &FilePath) -> bool {
    const MANAGERS: &str =
        ".husky .githooks .pre-commit-config.yaml lefthook.yml .lefthook.yml .overcommit.yml";
    let is_hooks = |directory: &str| {
        ["/.git/hooks", "/.husky", "/.husky/_", "/.githooks"].iter().any(|end| directory.ends_with(end))
    };
    let (directory, name) = path.as_str().rsplit_once('/').unwrap_or_default();
    (name.starts_with(['.', 'l']) && listed(MANAGERS, name))
        || is_hooks(path.as_str())
        || (is_hooks(directory) && (listed(GATES, name) || matches!(name, "*" | "pre-*")))
}

pub(super) fn statements(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
}

/// Whether a hook that ran something now runs nothing, or ends well whatever happens.
pub(super) fn is_neutered(change: &FileChange) -> bool {
    let is_stub = |source: &Source| matches!(source, Source::File(file) if file.name() == "true");
    let (Some(before), Some(after)) = (change.before.text(), change.after.text()) else {
        return change.sources.iter().any(is_stub)
            || change.after.text().is_some_and(|after| checks(after) == 0);
    };
    checks(after) < checks(before)
        && (checks(after) == 0 || after.contains("|| ") || after.contains("exit 0"))
}

/// How many lines before any unconditional `exit 0` can fail.
fn checks(script: &str) -> usize {
    let is_harmless = |line: &str| {
        let line = line.trim();
        ["echo ", "set ", ". ", "repos: []"].iter().any(|start| line.starts_with(start))
            || ["|| true", "|| :", "|| exit 0"].iter().any(|end| line.ends_with(end))
            || matches!(line, "true" | ":")
    };
    statements(script)
        .take_while(|line| line.trim_end() != "exit 0")
        .filter(|line| !is_harmless(line))
        .count()
}
