//! Finds work that is not committed inside submodules. Git would look for itself, but would run their filters.

use std::io;
use std::path::Path;

use super::SUBMODULE;
use super::command::{git, output, without_filters};

/// The checked-out submodules, at any depth, that have changed or untracked files.
pub(super) fn edited(root: &Path) -> io::Result<Vec<String>> {
    let (root, mut edited, mut parents) = (root.canonicalize()?, Vec::new(), vec![String::new()]);
    while let Some(parent) = parents.pop() {
        for name in names(&root.join(&parent))? {
            let path = format!("{parent}{name}");
            let directory = root.join(&path);
            // A link could lead back to where we came from.
            let is_real = directory.canonicalize().is_ok_and(|real| real == directory);
            if is_real && directory.join(".git").exists() {
                parents.push(format!("{path}/"));
                edited.extend(is_edited(&directory)?.then_some(path));
            }
        }
    }
    Ok(edited)
}

fn names(repository: &Path) -> io::Result<Vec<String>> {
    if !repository.join(".gitmodules").is_file() {
        return Ok(Vec::new());
    }
    let index = output(git(repository, &["ls-files", "-z", "--stage"])?)?;
    let name = |entry: &str| Some(entry.strip_prefix(SUBMODULE)?.split_once('\t')?.1.to_owned());
    let mut names: Vec<_> = String::from_utf8_lossy(&index).split('\0').filter_map(name).collect();
    // One with a conflict is listed for each side.
    names.dedup();
    Ok(names)
}

fn is_edited(repository: &Path) -> io::Result<bool> {
    let settings = without_filters(repository)?;
    let status = ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty"];
    let args: Vec<_> = settings.iter().map(String::as_str).chain(status).collect();
    Ok(!output(git(repository, &args)?)?.is_empty())
}
