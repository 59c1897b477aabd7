//! OpenCode.

use super::generic;
use super::profile::{Logs, Profile, Setup, Via};

pub(super) const PROFILE: Profile = generic::PLUGIN;

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "opencode",
    user: ".config/opencode",
    project: Some(".opencode"),
    moved_by: Some(("XDG_CONFIG_HOME", "opencode")),
    file: "plugins/rh-guard.ts",
    via: Via::Plugin(include_str!("plugins/opencode.ts")),
    user_step: None,
    project_step: None,
    denial: ("/block", "true"),
    logs: Logs::Unread,
});
