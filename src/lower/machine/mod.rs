//! The simulated computer: a working directory, variables, the files as the call has left them so far, and the
//! effects recorded on the way. It also holds the budgets that keep lowering bounded.

mod file_operations;
mod overlay;
mod walk;

use std::collections::BTreeMap;

use overlay::Overlay;

use crate::effect::{Effect, Opaque, Send, Source, Text};
use crate::limits::{self, Limit};
use crate::paths::{FilePath, Site, UNKNOWN, UNSET};
use crate::{Error, Workspace};

pub(crate) struct Machine<'a> {
    pub site: &'a Site,
    pub process: Process,
    files: Overlay<'a>,
    effects: Vec<Effect>,
    depth: usize,
    steps: usize,
    bytes: usize,
    walked: usize,
    failure: Option<Error>,
}

/// What a child process inherits, and cannot change for its parent.
#[derive(Debug, Clone)]
pub(crate) struct Process {
    pub cwd: FilePath,
    /// The variables that the call has set.
    pub variables: BTreeMap<String, Text>,
    /// Whether the code comes from a file rather than from the call's own text.
    pub scripted: bool,
    /// Whether a failure here is sure to become the call's exit code.
    pub decides_exit: bool,
    pub background: bool,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(site: &'a Site, workspace: &'a dyn Workspace) -> Self {
        let process = Process {
            cwd: site.cwd.clone(),
            variables: BTreeMap::new(),
            scripted: false,
            decides_exit: true,
            background: false,
        };
        let files = Overlay::new(workspace);
        Self {
            site,
            process,
            files,
            effects: Vec::new(),
            depth: 0,
            steps: 0,
            bytes: 0,
            walked: 0,
            failure: None,
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<Effect>, Error> {
        self.failure.map_or(Ok(self.effects), Err)
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Records that code runs which could not be analysed.
    pub(crate) fn opaque(&mut self, cause: &'static str, code: Text) {
        self.emit(Effect::Opaque(Opaque { cause, code }));
    }

    /// Records a request, and gives the response.
    pub(crate) fn request(&mut self, url: &Text, body: &[Source], authentication: &[Source]) -> Text {
        let payload = [&url.sources, body].concat();
        let host = crate::strings::url_host(url).to_ascii_lowercase();
        self.emit(Effect::Send(Send { host, payload, authentication: authentication.to_vec() }));
        Text::unknown_from(Source::Download(url.value.clone()))
    }

    /// Records that `text` reaches the agent, and with it the files that it was made from.
    pub(crate) fn show(&mut self, text: &Text) {
        for source in &text.sources {
            let Source::File(path) = source else { continue };
            let read = self.effects.iter_mut().rev().find_map(|effect| match effect {
                Effect::Read(read) if read.path == *path => Some(read),
                _ => None,
            });
            if let Some(read) = read {
                read.shown = true;
            }
        }
    }

    /// The value of a shell or environment variable.
    pub(crate) fn variable(&self, name: &str) -> Text {
        if let Some(value) = self.process.variables.get(name) {
            return value.clone();
        }
        match name {
            "HOME" | "USERPROFILE" => self.home().into(),
            "PWD" => self.process.cwd.on_its_machine().into(),
            "TMPDIR" | "TMP" | "TEMP" | "RUNNER_TEMP" => "/tmp".into(),
            "CLAUDE_PROJECT_DIR" | "GEMINI_PROJECT_DIR" | "GITHUB_WORKSPACE" => {
                self.site.root.as_str().into()
            }
            "XDG_CACHE_HOME" => format!("{}/.cache", self.home()).into(),
            "XDG_CONFIG_HOME" => format!("{}/.config", self.home()).into(),
            "XDG_STATE_HOME" => format!("{}/.local/state", self.home()).into(),
            "USER" | "LOGNAME" | "USERNAME" => self.site.home.name().into(),
            "RANDOM" | "UID" | "PPID" | "BASHPID" | "SECONDS" | "HOSTNAME" | "SHELL" | "PATH" => {
                Text::unknown()
            }
            _ => Text { value: UNSET.to_string(), sources: vec![Source::Variable(name.to_owned())] },
        }
    }

    /// What `~` stands for.
    pub(crate) fn home(&self) -> &str {
        if self.process.cwd.is_remote() { "/home/~" } else { self.site.home.as_str() }
    }

    /// A new file or directory in the temp directory, whose name is not known.
    pub(crate) fn temporary_path(&self) -> Text {
        format!("/tmp/tmp.{}{UNKNOWN}", self.steps).into()
    }

    /// Runs `work` one level deeper. Past the nesting limit, the call is refused and `work` does not run.
    pub(crate) fn nested<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if !self.within(limits::NESTING, self.depth + 1) {
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Runs `work` as a child process, whose working directory and variables are then forgotten.
    pub(crate) fn child<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.spend(self.process.variables.values().map(|value| value.len() + 64).sum());
        let parent = self.process.clone();
        let result = self.nested(work);
        self.process = parent;
        result
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Counts one statement or command. False means that the call is refused, and the caller should stop.
    pub(crate) fn step(&mut self) -> bool {
        self.steps += 1;
        self.within(limits::STEPS, self.steps)
    }

    /// Counts text that was built. False means that the call is refused, and the caller should stop.
    pub(crate) fn spend(&mut self, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        self.within(limits::EXPANDED_BYTES, self.bytes)
    }

    /// Whether so much of the budget is gone that loops should run once, with unknown values, instead of in full.
    pub(crate) fn is_weary(&self) -> bool {
        self.steps > limits::STEPS.most / 10 || self.bytes > limits::EXPANDED_BYTES.most / 4
    }

    /// Refuses the whole call.
    pub(crate) fn refuse(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    fn within(&mut self, limit: Limit, measured: usize) -> bool {
        if let Err(error) = limit.check(measured) {
            self.refuse(error);
        }
        self.failure.is_none()
    }
}
