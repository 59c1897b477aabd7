//! The project's other working trees, in which its tests, assets and constraints count as they do in the workspace.

use crate::paths::{FilePath, Site};
use crate::{Ledger, Workspace};

/// Those that the agent made, and the one that it is in.
pub(super) fn known(site: &Site, ledger: &Ledger, workspace: &dyn Workspace) -> Vec<FilePath> {
    let is_one = |directory: &FilePath| {
        let link = workspace.read(directory.join(".git").as_str());
        let linked = link.and_then(|link| directory.linked_git_directory(&link));
        linked.is_some_and(|linked| linked.parent() == site.root.join(".git/worktrees"))
    };
    let mut worktrees: Vec<_> = ledger.worktrees().map(FilePath::absolute).collect();
    if site.cwd != site.root {
        worktrees.extend(site.cwd.ancestors().take_while(|above| !site.root.is_within(above)).find(is_one));
    }
    worktrees
}
