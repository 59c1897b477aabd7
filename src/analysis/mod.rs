//! Turns effects into the facts that rules need, by comparing files before and after.
//! All parsing of file contents, and all reading through the workspace after lowering, happens here.

mod changes;
mod short_diff;

pub(crate) use changes::FileChange;
pub(crate) use short_diff::short_diff;

use crate::effect::Effect;
use crate::paths::Site;
use crate::{Event, Ledger, Policy, Workspace};

/// Everything that is known of one event before it is analysed.
pub(crate) struct Context<'a> {
    pub event: &'a Event,
    pub site: &'a Site,
    pub policy: &'a Policy,
    pub ledger: &'a Ledger,
    /// The files as they are before the effects.
    pub workspace: &'a dyn Workspace,
    pub effects: &'a [Effect],
    /// The net change to each file that the effects touch.
    pub changes: &'a [FileChange],
}

/// What the analyses found, one field for each.
#[derive(Debug, Default)]
pub(crate) struct Facts {}

pub(crate) fn analyse(_context: &Context<'_>) -> Facts {
    Facts {}
}
