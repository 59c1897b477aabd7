//! Where the guard keeps its own files, and where hosts keep theirs.

use std::path::{Path, PathBuf};

/// The places of the user's config and of the guard's state.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Directories {
    /// The user's config file, which need not exist.
    pub config_file: PathBuf,
    /// The directory of ledgers, logs and trust records, which is made when first needed.
    pub state: PathBuf,
}

impl Directories {
    /// `RH_GUARD_HOME` if it is set, otherwise the platform's own places. `None` if the user has no home.
    pub fn from_environment() -> Option<Self> {
        if let Some(home) = std::env::var_os("RH_GUARD_HOME").filter(|home| !home.is_empty()) {
            // A host's settings pass a tilde on as it is.
            let home = match Path::new(&home).strip_prefix("~") {
                Ok(rest) => dirs::home_dir()?.join(rest),
                Err(_) => std::path::absolute(home).ok()?,
            };
            return Some(Self::under(&home));
        }
        Some(Self {
            config_file: dirs::config_dir()?.join("rh-guard/config.toml"),
            state: dirs::state_dir().or_else(dirs::data_local_dir)?.join("rh-guard"),
        })
    }

    /// Everything in one directory, as with `RH_GUARD_HOME`.
    pub fn under(home: &Path) -> Self {
        Self { config_file: home.join("config.toml"), state: home.to_owned() }
    }
}

#[cfg(feature = "cli")]
impl crate::hosts::profile::Setup {
    /// Where the host keeps the user's settings on this machine.
    pub(crate) fn user_directory(&self) -> Option<PathBuf> {
        let moved = self.moved_by.and_then(|(variable, rest)| {
            Some(std::path::absolute(std::env::var_os(variable)?).ok()?.join(rest))
        });
        moved.or_else(|| Some(dirs::home_dir()?.join(self.user)))
    }
}
