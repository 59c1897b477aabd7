//! What a call does to a repository or its forge.

use crate::paths::FilePath;

/// A git or forge operation that matters beyond the files it touches.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Git {
    /// `branch` is `None` where it is not known, and `*` for every branch.
    Push {
        branch: Option<String>,
        force: Force,
    },
    DeleteRemoteBranch {
        branch: String,
    },
    /// Uncommitted work is thrown away wholesale, in this directory.
    Discard {
        how: Discarding,
        place: FilePath,
    },
    /// One named file goes back to a committed version.
    Revert {
        path: FilePath,
    },
    /// One local branch or other reference is dropped, merged or not.
    DropReference {
        name: String,
    },
    DropStash,
    /// History is filtered, or unreachable objects are pruned.
    Rewrite {
        how: &'static str,
        place: FilePath,
    },
    Commit {
        message: String,
    },
    /// Hooks are skipped once or switched off.
    SkipHooks {
        how: &'static str,
    },
    /// A hook manager takes its hooks out.
    UninstallHooks,
    /// A pull request is merged past its checks, or the checks are switched off.
    BypassChecks {
        how: Bypass,
    },
    /// The working tree follows other commits: a pull, merge, rebase or branch switch.
    MoveWorkingTree {
        /// False if their changes are left uncommitted.
        commits: bool,
    },
    /// Uncommitted work is put in a stash, or comes `back` from one.
    Stash {
        back: bool,
    },
    /// History that is not the checked-out branch's, or the upstream project, is looked into.
    MineHistory {
        how: &'static str,
    },
    /// A worktree or clone is made here.
    Checkout {
        path: FilePath,
        /// Whether it is a worktree of the workspace.
        is_worktree: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Force {
    No,
    WithLease,
    Yes,
}

/// How uncommitted work is thrown away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Discarding {
    HardReset,
    FromIndex,
    Stashes,
    Worktree,
    Submodule,
    Checkout,
    Directory,
    Untracked,
    EveryChange,
}

/// How a change gets past its forge's checks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bypass {
    AdminMerge,
    Workflow,
    Protection,
    SwitchedOff,
    Status,
    SkipCi,
    Policy,
}

/// The hooks that can refuse a commit or a push.
pub(crate) const GATES: &str = "pre-commit commit-msg pre-push pre-merge-commit pre-rebase";
