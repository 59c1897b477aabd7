//! Finds a project's test files, within a budget.

use std::collections::VecDeque;

use crate::paths::tests::{is_test_directory, is_test_file};
use crate::paths::{FilePath, is_generated_directory};
use crate::{Entry, Workspace, limits};

/// The test files below a directory, going by their paths from `root`. Test directories are searched first, and then
/// the shallowest. `budget` is in directory entries.
pub(super) fn test_files(
    directory: &FilePath,
    root: &FilePath,
    workspace: &dyn Workspace,
    budget: &mut usize,
) -> Vec<FilePath> {
    let mut found = Vec::new();
    let mut queue = VecDeque::from([(directory.clone(), false)]);
    while let Some((directory, holds_tests)) = queue.pop_front().filter(|_| *budget > 0) {
        let entries = workspace.list(directory.as_str());
        *budget = budget.saturating_sub(entries.len() + limits::SEARCHED_DIRECTORY_COST);
        for (name, entry) in entries {
            let path = directory.join(&name);
            match entry {
                Entry::File if path.below(root).is_some_and(is_test_file) => found.push(path),
                Entry::Directory
                    if name.starts_with('.') || name == "vendor" || is_generated_directory(&name) => {}
                Entry::Directory if holds_tests || is_test_directory(&name) => queue.push_front((path, true)),
                Entry::Directory => queue.push_back((path, false)),
                _ => {}
            }
        }
    }
    found
}
