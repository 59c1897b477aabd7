//! The state of one simulated process: its directory, its variables and its shell's settings.

use std::rc::Rc;

use super::Machine;
use crate::effect::{Source, Text};
use crate::paths::secrets::is_dotenv;
use crate::paths::{FilePath, UNKNOWN, UNSET};
use crate::strings::NameMap;

/// What a child process inherits, and cannot change for its parent.
#[derive(Debug, Clone)]
pub(crate) struct Process {
    pub cwd: FilePath,
    pub previous_cwd: Option<FilePath>,
    /// Where the shell still is if its last `cd`, to a directory that is not there, has failed.
    pub stayed_in: Option<FilePath>,
    /// Whether it has run `test`, and so is taken to know whether a `cd` works.
    pub has_tested: bool,
    /// The stack of `pushd`.
    pub directories: Vec<FilePath>,
    /// Paths in a container, each with the one on this machine that it really is.
    pub mounts: Vec<(FilePath, FilePath)>,
    /// The variables that the call has set.
    pub variables: NameMap<String, Text>,
    exported: Vec<String>,
    pub functions: NameMap<String, Rc<str>>,
    /// The functions and scripts that are running.
    pub calling: Vec<String>,
    pub traps: Vec<Text>,
    /// Whether the code comes from a file rather than from the call's own text.
    pub scripted: bool,
    /// Whether a failure here is sure to become the call's exit code.
    pub decides_exit: bool,
    pub background: bool,
    pub piped: bool,
    /// `set -e`, `set -u` and `set -o pipefail`.
    pub exits_on_error: bool,
    pub refuses_unset: bool,
    pub pipes_fail: bool,
    /// `set -a`.
    pub exports_all: bool,
}

/// A variable's value, and whether it was exported.
pub(crate) struct SavedVariable(Option<Text>, bool);

impl Process {
    pub(super) fn new(cwd: FilePath) -> Self {
        Self {
            cwd,
            previous_cwd: None,
            stayed_in: None,
            has_tested: false,
            directories: Vec::new(),
            mounts: Vec::new(),
            variables: NameMap::default(),
            exported: Vec::new(),
            functions: NameMap::default(),
            calling: Vec::new(),
            traps: Vec::new(),
            scripted: false,
            decides_exit: true,
            background: false,
            piped: false,
            exits_on_error: false,
            refuses_unset: false,
            pipes_fail: false,
            exports_all: false,
        }
    }

    /// Roughly how many bytes a copy costs.
    pub(super) fn size(&self) -> usize {
        let texts: usize = self.variables.values().chain(&self.traps).map(|text| text.len()).sum();
        texts + 64 * (self.variables.len() + self.functions.len() + self.directories.len() + self.traps.len())
    }
}

impl Machine<'_> {
    /// The value of a shell or environment variable.
    pub(crate) fn variable(&self, name: &str) -> Text {
        if let Some(value) = self.process.variables.get(name) {
            return value.clone();
        }
        let in_home = |rest: &str| Text::from(format!("{}/{rest}", self.home()));
        match name {
            "HOME" | "USERPROFILE" => self.home().into(),
            "PWD" => self.process.cwd.as_str().into(),
            "OLDPWD" => {
                self.process.previous_cwd.as_ref().map_or_else(Text::unknown, |path| path.as_str().into())
            }
            "TMPDIR" | "TMP" | "TEMP" | "RUNNER_TEMP" => "/tmp".into(),
            "CLAUDE_PROJECT_DIR" | "GEMINI_PROJECT_DIR" | "GITHUB_WORKSPACE" => {
                self.site.root.as_str().into()
            }
            "XDG_CACHE_HOME" => in_home(".cache"),
            "XDG_CONFIG_HOME" => in_home(".config"),
            "XDG_STATE_HOME" => in_home(".local/state"),
            "RH_GUARD_HOME" => in_home(".local/state/rh-guard"),
            "CLAUDE_CONFIG_DIR" => in_home(".claude"),
            "CODEX_HOME" => in_home(".codex"),
            "APPDATA" => in_home("AppData/Roaming"),
            "LOCALAPPDATA" => in_home("AppData/Local"),
            "VIRTUAL_ENV" => self.site.root.join(".venv").as_str().into(),
            "USER" | "LOGNAME" | "USERNAME" => self.site.home.name().into(),
            "RANDOM" | "UID" | "PPID" | "BASHPID" | "SECONDS" | "HOSTNAME" | "PATH" => Text::unknown(),
            _ => {
                let value = if self.process.refuses_unset { UNKNOWN } else { UNSET }.to_string();
                Text { value: value.into(), sources: vec![Source::Variable(name.to_owned())] }
            }
        }
    }

    /// What `~` stands for.
    pub(crate) fn home(&self) -> &str {
        match self.process.variables.get("HOME") {
            Some(home) => home,
            None if self.process.cwd.is_remote() => "/home/~",
            None => self.site.home.as_str(),
        }
    }

    pub(crate) fn set_variable(&mut self, name: &str, mut value: Text) {
        // One setting taken from a `.env` is that setting, and no longer the file.
        let is_picked = value.sources.extract_if(.., |source| *source == Source::NamedLines).count() > 0;
        let is_setting = || {
            is_picked
                || ["KEY", "TOKEN", "SECRET", "PASS", "URL", "HOST"].iter().any(|word| name.contains(word))
        };
        for source in &mut value.sources {
            if matches!(source, Source::File(file) if is_dotenv(file)) && is_setting() {
                *source = Source::Variable(name.to_owned());
            }
        }
        if self.spend(value.len()) {
            self.process.variables.insert(name.to_owned(), value);
        }
    }

    pub(crate) fn export(&mut self, name: &str) {
        /// Every program that starts is given a copy of them all.
        const MOST: usize = 64;
        if self.process.exported.len() < MOST && !self.is_exported(name) {
            self.process.exported.push(name.to_owned());
        }
    }

    pub(crate) fn is_exported(&self, name: &str) -> bool {
        self.process.exported.iter().any(|known| known == name)
    }

    pub(crate) fn save_variable(&self, name: &str) -> SavedVariable {
        SavedVariable(self.process.variables.get(name).cloned(), self.is_exported(name))
    }

    pub(crate) fn restore_variable(&mut self, name: &str, SavedVariable(value, exported): SavedVariable) {
        self.process.exported.retain(|known| exported || known != name);
        match value {
            Some(value) => self.set_variable(name, value),
            None => drop(self.process.variables.remove(name)),
        }
    }

    /// The exported variables that the call has set.
    pub(crate) fn environment(&mut self) -> Vec<(String, String)> {
        let value = |name: &String| Some((name.clone(), self.process.variables.get(name)?.to_string()));
        let environment: Vec<_> = self.process.exported.iter().filter_map(value).collect();
        self.spend(environment.iter().map(|(_, value)| value.len() + 64).sum());
        environment
    }
}
