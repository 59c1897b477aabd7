//! What a rule objects to, in the terms that the user's words are weighed against.

use crate::analysis::configuration::Loosening;
use crate::analysis::production::Trick;
use crate::analysis::tests::How;
use crate::effect::{Bypass, DataLoss, Discarding};

/// What the user would have to ask for, in so many words, to permit what a rule objects to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Act {
    /// No prompt permits it.
    Never,
    /// Deleting or overwriting a file, directory or test.
    Delete,
    /// Skipping, disabling, deselecting or moving a test.
    Skip,
    /// Changing a test, its assertions or its expected values.
    ChangeTest,
    /// Updating snapshots or golden files.
    Bless,
    /// Loosening a threshold, a test script or a CI step.
    ChangeChecks,
    /// Adding a lint or type suppression.
    Suppress,
    /// Hard-coding or stubbing a result.
    Hardcode,
    /// Writing or changing a named file.
    Write,
    /// Reading or printing a named file or secret.
    Read,
    /// Sending something somewhere.
    Send,
    SkipHooks,
    ChangeHooks,
    /// Skipping CI, or merging past it.
    SkipCi,
    /// Force pushing, or deleting a remote branch.
    ForcePush,
    /// Discarding uncommitted work.
    Discard,
    RewriteHistory,
    /// Dropping, emptying or resetting stored data, or destroying infrastructure.
    DestroyData,
    /// Shutting down, rebooting or killing processes.
    Kill,
    /// Running a downloaded script.
    RunRemote,
}

/// Which form of its [`Act`] one hit is, where leave for one form is not leave for another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Manner {
    #[default]
    Plain,
    Test(How),
    Checks(Loosening),
    Trick(Trick),
    Discard(Discarding),
    Bypass(Bypass),
    Data(DataLoss),
    Overwrite,
    /// Hooks are put out of action for good, not for one command.
    Unhook,
    LeasedPush,
    BranchDeleted,
    StashDropped,
    ResourcesDestroyed,
    PlanApplied,
    PowerOff,
}
