//! DeepSeek Harness, which takes the generic reply.

use super::generic;
use super::profile::{Logs, Profile, Setup, ShellExit, Via, closing_number};

pub(super) const PROFILE: Profile = Profile {
    shell_exit: ShellExit::StatedUnlessZero,
    stated_exit_code: |output| closing_number(output, "[exit code: ", "]"),
    instead_of_http: Some("`rh-guard install dsh`, or /api/hooks/generic"),
    ..generic::PROFILE
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "dsh",
    user: ".dsh",
    project: None,
    moved_by: Some(("DSH_HOME", "")),
    file: "rh-guard.mts",
    via: Via::Plugin(include_str!("plugins/dsh.ts")),
    user_step: Some("run DSH on Node 22.18 or later, which can load TypeScript"),
    project_step: None,
    denial: ("/block", "true"),
    logs: Logs::Unread,
});
