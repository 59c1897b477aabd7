//! Where each host keeps its settings, and whether it is on this machine.

use std::path::{Path, PathBuf};

use super::SetupError;
use crate::hosts::Host;

/// Whose settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    User,
    Project,
}

/// The user's home and the project.
#[derive(Debug, Clone)]
pub(crate) struct Places {
    home: PathBuf,
    pub project: PathBuf,
}

impl Places {
    /// The project is the repository that holds `directory`, or else `directory` itself.
    pub(crate) fn around(directory: &Path) -> Result<Self, SetupError> {
        let home = dirs::home_dir().ok_or(NO_HOME)?;
        let mut below_home = directory.ancestors().take_while(|ancestor| *ancestor != home);
        let project =
            below_home.find(|ancestor| ancestor.join(".git").exists()).unwrap_or(directory).to_owned();
        Ok(Self { home, project })
    }

    /// The hosts that have a program on `PATH`, or settings of the user's or the project's.
    pub(crate) fn present(&self) -> Vec<Host> {
        let is_present = |host: &Host| {
            host.setup().is_some_and(|setup| which::which(setup.program).is_ok())
                || self.directory(*host, Scope::User).is_ok_and(|directory| directory.is_dir())
                || self.file(*host, Scope::Project).is_ok_and(|file| file.exists())
        };
        Host::ALL.into_iter().filter(is_present).collect()
    }

    pub(crate) fn directory(&self, host: Host, scope: Scope) -> Result<PathBuf, SetupError> {
        let setup = host.setup().ok_or(NOTHING_TO_INSTALL)?;
        if scope == Scope::Project {
            let name = setup
                .project
                .ok_or(SetupError::Unsupported("it has no project settings: leave out --project"))?;
            let is_the_users = |directory: &PathBuf| setup.user_directory().as_ref() == Some(directory);
            return Some(self.project.join(name))
                .filter(|directory| !is_the_users(directory))
                .ok_or(NOT_A_PROJECT);
        }
        setup.user_directory().ok_or(NO_HOME)
    }

    /// The settings file or plugin that registers the guard.
    pub(crate) fn file(&self, host: Host, scope: Scope) -> Result<PathBuf, SetupError> {
        Ok(self.directory(host, scope)?.join(host.setup().ok_or(NOTHING_TO_INSTALL)?.file))
    }

    /// A path as a person would write it.
    pub(crate) fn show(&self, path: &Path) -> String {
        let shown =
            path.strip_prefix(&self.home).map_or_else(|_| path.to_owned(), |rest| Path::new("~").join(rest));
        crate::strings::excerpt(&shown.to_string_lossy())
    }
}

const NO_HOME: SetupError = SetupError::Unsupported("there is no home directory");
const NOT_A_PROJECT: SetupError =
    SetupError::Unsupported("the settings here are the user's own: use --project inside a project");
const NOTHING_TO_INSTALL: SetupError =
    SetupError::Unsupported("it has no settings: call `rh-guard hook generic`, or use a binding");
