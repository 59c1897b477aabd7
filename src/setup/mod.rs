//! Registers the guard with each host, removes it again, and checks that it works.
//!
//! Nothing here writes until a [`Change`] is applied, so a host's files are either all understood or left alone.

mod change;
pub(crate) mod doctor;

#[cfg(test)]
mod examples;
mod hooks;
mod places;
mod plugins;
mod quirks;
mod settings;

use std::path::PathBuf;

pub(crate) use change::Change;
pub(crate) use hooks::{has_http_hooks, sidecar_url};
pub(crate) use places::{Places, Scope};

use crate::hosts::Host;
use crate::hosts::profile::{Setup, Via};

/// Why a host could not be set up.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{0}")]
    Unsupported(&'static str),
}

/// How hosts are to reach the guard.
#[derive(Debug, Clone)]
pub(crate) struct Wiring {
    /// The binary, as a path or a name on `PATH`.
    pub program: String,
    /// Where Claude Code posts instead, if it calls the sidecar.
    pub url: Option<String>,
}

/// The changes that leave `host` registered as `wiring` says, or with `None` not registered at all.
pub(crate) fn plan(
    host: Host,
    places: &Places,
    scope: Scope,
    wiring: Option<&Wiring>,
) -> Result<Vec<Change>, SetupError> {
    let file = places.file(host, scope)?;
    let mut changes = Vec::new();
    if let Some(Setup { via: Via::Plugin(adapter), .. }) = host.setup() {
        let plugin = wiring.map(|wiring| plugins::bundle(host, adapter, &wiring.program));
        changes.push(Change::of(file.clone(), |text| plugins::replace(text, plugin))?);
        if let Some(mount) = &quirks::of(host).mount {
            let mounted = wiring.map(|_| file.as_path());
            // A host does not start while it is told to load a missing file.
            let position = if mounted.is_some() { changes.len() } else { 0 };
            changes.insert(position, Change::of((mount.file)(&file), |text| (mount.edit)(text, mounted))?);
        }
    } else {
        changes.push(Change::of(file, |text| {
            let current = settings::parse(text.unwrap_or_default())?;
            let entries = wiring.map(|wiring| hooks::entries(host, wiring, &current)).unwrap_or_default();
            settings::with_entries(text, host, entries)
        })?);
    }
    changes.retain(Change::is_needed);
    Ok(changes)
}

/// What the user must mend before the host will read the file that registers us.
pub(crate) fn obstacle(host: Host, places: &Places, scope: Scope) -> Option<&'static str> {
    (quirks::of(host).ignores)(&change::read(&places.file(host, scope).ok()?).ok()??)
}

/// What the user must do before the host runs a hook that has just been registered.
pub(crate) fn remaining_step(host: Host, scope: Scope) -> Option<&'static str> {
    let setup = host.setup()?;
    if scope == Scope::User { setup.user_step } else { setup.project_step }
}

/// What the user must do once `change` has taken our hooks out.
pub(crate) fn step_after_removal(host: Host, change: &Change) -> Option<&'static str> {
    quirks::of(host).after_removal.filter(|_| change.keeps_file())
}
