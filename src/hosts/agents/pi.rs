//! Pi.

use super::generic;
use super::profile::{Logs, Profile, Setup, Via, closing_number};

pub(super) const PROFILE: Profile = Profile {
    stated_exit_code: |output| closing_number(output, "Command exited with code ", ""),
    ..generic::PLUGIN
};

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "pi",
    user: ".pi/agent",
    project: Some(".pi"),
    moved_by: Some(("PI_CODING_AGENT_DIR", "")),
    file: "extensions/rh-guard.ts",
    via: Via::Plugin(include_str!("plugins/pi.ts")),
    user_step: None,
    project_step: Some(
        "trust the project in Pi, or pass --approve; until then it skips a project's extensions",
    ),
    denial: ("/block", "true"),
    logs: Logs::In(&["sessions"]),
});
