//! Where each host keeps its settings, and whether it is on this machine.

use std::env;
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

/// One host's conventions.
struct Layout {
    program: &'static str,
    /// The variable that moves the user's directory, and what to add to its value.
    moved_by: Option<(&'static str, &'static str)>,
    user: &'static str,
    project: Option<&'static str>,
    /// The file that registers us, in either directory.
    file: &'static str,
}

fn layout(host: Host) -> Option<Layout> {
    let (program, moved_by, user, project, file) = match host {
        Host::Claude => ("claude", Some(("CLAUDE_CONFIG_DIR", "")), ".claude", ".claude", "settings.json"),
        Host::Codex => ("codex", Some(("CODEX_HOME", "")), ".codex", ".codex", "hooks.json"),
        Host::Cursor => ("cursor-agent", None, ".cursor", ".cursor", "hooks.json"),
        Host::Grok => ("grok", None, ".grok", ".grok", "hooks/rh-guard.json"),
        Host::Gemini => {
            ("gemini", Some(("GEMINI_CLI_HOME", ".gemini")), ".gemini", ".gemini", "settings.json")
        }
        Host::Copilot => {
            ("copilot", Some(("COPILOT_HOME", "")), ".copilot", ".github", "hooks/rh-guard.json")
        }
        Host::Pi => ("pi", Some(("PI_CODING_AGENT_DIR", "")), ".pi/agent", ".pi", "extensions/rh-guard.ts"),
        Host::Prime => ("prime-agent", None, ".prime/agent", ".prime/agent", "extensions/rh-guard.ts"),
        Host::Amp => ("amp", Some(("XDG_CONFIG_HOME", "amp")), ".config/amp", ".amp", "plugins/rh-guard.ts"),
        Host::OpenCode => (
            "opencode",
            Some(("XDG_CONFIG_HOME", "opencode")),
            ".config/opencode",
            ".opencode",
            "plugins/rh-guard.ts",
        ),
        Host::Dsh => ("dsh", Some(("DSH_HOME", "")), ".dsh", "", "rh-guard.mts"),
        Host::Generic => return None,
    };
    Some(Layout { program, moved_by, user, project: Some(project).filter(|name| !name.is_empty()), file })
}

impl Places {
    /// The project is the repository that holds `directory`, or else `directory` itself.
    pub(crate) fn around(directory: &Path) -> Result<Self, SetupError> {
        let home = dirs::home_dir().ok_or(SetupError::Unsupported("there is no home directory"))?;
        let mut below_home = directory.ancestors().take_while(|ancestor| *ancestor != home);
        let project =
            below_home.find(|ancestor| ancestor.join(".git").exists()).unwrap_or(directory).to_owned();
        Ok(Self { home, project })
    }

    /// The hosts that have a program on `PATH`, or settings of the user's or the project's.
    pub(crate) fn present(&self) -> Vec<Host> {
        let is_present = |host: &Host| {
            layout(*host).is_some_and(|layout| which::which(layout.program).is_ok())
                || self.directory(*host, Scope::User).is_ok_and(|directory| directory.is_dir())
                || self.file(*host, Scope::Project).is_ok_and(|file| file.exists())
        };
        Host::ALL.into_iter().filter(is_present).collect()
    }

    pub(crate) fn directory(&self, host: Host, scope: Scope) -> Result<PathBuf, SetupError> {
        let layout = layout(host).ok_or(NOTHING_TO_INSTALL)?;
        if scope == Scope::Project {
            let name = layout
                .project
                .ok_or(SetupError::Unsupported("it has no project settings: leave out --project"))?;
            return Ok(self.project.join(name));
        }
        let moved = layout.moved_by.and_then(|(variable, rest)| {
            let directory = std::path::absolute(env::var_os(variable)?).ok()?;
            Some(directory.join(rest))
        });
        Ok(moved.unwrap_or_else(|| self.home.join(layout.user)))
    }

    /// The settings file or plugin that registers the guard.
    pub(crate) fn file(&self, host: Host, scope: Scope) -> Result<PathBuf, SetupError> {
        Ok(self.directory(host, scope)?.join(layout(host).ok_or(NOTHING_TO_INSTALL)?.file))
    }

    /// A path as a person would write it.
    pub(crate) fn show(&self, path: &Path) -> String {
        let shown =
            path.strip_prefix(&self.home).map_or_else(|_| path.to_owned(), |rest| Path::new("~").join(rest));
        crate::strings::excerpt(&shown.to_string_lossy())
    }
}

const NOTHING_TO_INSTALL: SetupError =
    SetupError::Unsupported("it has no settings: call `rh-guard hook generic`, or use a binding");
