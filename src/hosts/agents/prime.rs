//! Prime Agent, a fork of Pi.

use super::pi;
use super::profile::{Logs, Profile, Setup, Via};

pub(super) const PROFILE: Profile = pi::PROFILE;

pub(super) const SETUP: Option<Setup> = Some(Setup {
    program: "prime-agent",
    user: ".prime/agent",
    project: Some(".prime/agent"),
    moved_by: None,
    file: "extensions/rh-guard.ts",
    via: Via::Plugin(include_str!("plugins/pi.ts")),
    user_step: STEP,
    project_step: STEP,
    denial: ("/block", "true"),
    logs: Logs::Unread,
});

const STEP: Option<&str> = Some("use a TypeScript build (0.9 or earlier); later ones load no extensions");
