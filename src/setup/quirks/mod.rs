//! What a host needs beyond its `Setup` row: further files, its trust records, and its ways to switch hooks off.

mod claude;
mod codex;
mod copilot;
mod dsh;
mod gemini;
mod layers;

use std::path::{Path, PathBuf};

use super::{Places, Scope};
use crate::hosts::Host;

pub(super) struct Quirks {
    /// Another file in the project's directory in which the user may have registered us.
    pub local_file: Option<&'static str>,
    /// Why it ignores settings that we can read, if it does.
    pub ignores: fn(&str) -> Option<&'static str>,
    pub mount: Option<Mount>,
    pub approval: Option<Approval>,
    /// The setting that stops it from running our hooks, if one does.
    pub switched_off: fn(&Places) -> Option<String>,
    /// A setting with which our hooks run under another config than the one that `doctor` checks.
    pub overridden: fn(&Places) -> Option<String>,
    /// What is left for the user to do when ours are taken from among other hooks.
    pub after_removal: Option<&'static str>,
}

/// A second file, which has to name our plugin before the host loads it.
pub(super) struct Mount {
    pub file: fn(plugin: &Path) -> PathBuf,
    pub edit: MountEdit,
    pub is_mounted: fn(text: &str) -> bool,
}

/// The file's text with this plugin named in it, or with `None` gone.
type MountEdit = fn(text: Option<&str>, plugin: Option<&Path>) -> Result<Option<String>, String>;

/// A host's own record that the user trusts a hook. The step is the user's to take: we only check it.
pub(super) struct Approval {
    /// Whether the host will run what a file registers, where its records tell.
    pub is_given: fn(&Places, Scope, &Path) -> Option<bool>,
    /// How `doctor` says so.
    pub given: &'static str,
}

const NONE: Quirks = Quirks {
    local_file: None,
    ignores: |_| None,
    mount: None,
    approval: None,
    switched_off: |_| None,
    overridden: |_| None,
    after_removal: None,
};

pub(super) fn of(host: Host) -> &'static Quirks {
    match host {
        Host::Claude => &claude::QUIRKS,
        Host::Codex => &codex::QUIRKS,
        Host::Copilot => &copilot::QUIRKS,
        Host::Dsh => &dsh::QUIRKS,
        Host::Gemini => &gemini::QUIRKS,
        _ => &NONE,
    }
}
