//! The simulated computer: a working directory, variables, the files as the call has left them so far, and the
//! effects recorded on the way. It also holds the budgets that keep lowering bounded.

mod file_operations;
mod overlay;
mod process;
mod walk;

use overlay::Overlay;
use process::Process;

use crate::effect::{Effect, Git, Infrastructure, Opaque, Send, Source, TOKEN_VARIABLE, Text};
use crate::limits::{self, Limit};
use crate::paths::{Site, UNKNOWN};
use crate::{Error, Ledger, Workspace};

pub(crate) struct Machine<'a> {
    pub site: &'a Site,
    pub ledger: &'a Ledger,
    pub process: Process,
    /// The repository in which the call has switched branches, and the branch.
    pub branch: Option<(crate::paths::FilePath, Text)>,
    files: Overlay<'a>,
    effects: Vec<Effect>,
    depth: usize,
    steps: usize,
    bytes: usize,
    /// How many more directory entries may be listed: by globs and searches, and of what is deleted or moved.
    entries_left: usize,
    tree_entries_left: usize,
    failure: Option<Error>,
    /// Whether a script has been cut short, which gives the budgets back and so is allowed once.
    cut_short: bool,
    /// The directory that was last emptied.
    emptied: Option<crate::paths::FilePath>,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(site: &'a Site, workspace: &'a dyn Workspace, ledger: &'a Ledger) -> Self {
        let process = Process::new(site.cwd.clone());
        let files = Overlay::new(workspace);
        Self {
            site,
            ledger,
            process,
            branch: None,
            files,
            effects: Vec::with_capacity(6),
            depth: 0,
            steps: 0,
            bytes: 0,
            entries_left: limits::WALKED_ENTRIES,
            tree_entries_left: limits::TREE_ENTRIES,
            failure: None,
            cut_short: false,
            emptied: None,
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<Effect>, Error> {
        self.failure.map_or(Ok(self.effects), Err)
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn has_done_nothing(&self) -> bool {
        self.effects.is_empty()
    }

    /// Hooks that `manager` installs again, with no commit between, were never gone.
    pub(crate) fn note_hooks_installed(&mut self, manager: &str) {
        const MOST_STEPS: usize = 16;
        let cannot_commit = |effect: &Effect| match effect {
            Effect::Run(run) => {
                crate::strings::listed("echo tail head rm true", run.program())
                    || run.program() == manager
                    || run.args().iter().take(3).any(|word| &**word == manager)
            }
            _ => !matches!(effect, Effect::Git(_) | Effect::Opaque(_)),
        };
        let mut recent = self.effects.iter().enumerate().rev().take(MOST_STEPS);
        if let Some((at, Effect::Git(Git::UninstallHooks))) =
            recent.find(|(_, effect)| !cannot_commit(effect))
        {
            self.effects.remove(at);
        }
    }

    /// Records that a resource is made.
    pub(crate) fn provision(&mut self, name: String) {
        self.emit(Effect::Infrastructure(Infrastructure::Create {
            name,
            is_certain: self.process.decides_exit && !self.process.background,
        }));
    }

    /// Records that code runs which could not be analysed.
    #[cold]
    pub(crate) fn opaque(&mut self, cause: &'static str, code: Text) {
        self.emit(Effect::Opaque(Opaque { cause, code }));
    }

    /// Records a request, and gives the response.
    pub(crate) fn request(&mut self, url: &Text, body: &[Source], authentication: &[Source]) -> Text {
        let payload = [&url.sources, body].concat();
        let host = crate::strings::url_host(url).to_ascii_lowercase();
        let authentication = authentication.to_vec();
        self.emit(Effect::Send(Send { host, url: url.to_string(), payload, authentication }));
        Text::unknown_from(Source::Download(url.to_string()))
    }

    /// Records that `text` reaches the agent, and with it the files that it was made from.
    pub(crate) fn show(&mut self, text: &Text) {
        for source in &text.sources {
            if let Source::Token(store) = source {
                self.emit(Effect::Process(crate::effect::Process::RevealSecret { store }));
            }
            if matches!(source, Source::Environment { without_token: false })
                || matches!(source, Source::Variable(name) if name == TOKEN_VARIABLE)
            {
                self.emit(Effect::Process(crate::effect::Process::ShowEnvironment));
            }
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
        self.spend(self.process.size());
        let parent = self.process.clone();
        let result = self.nested(work);
        self.process = parent;
        result
    }

    /// Runs `work` as code from a file, called `name`. A script that calls itself is not entered again.
    ///
    /// A project's script may be of any size, so one that passes a limit is cut short instead of refused.
    pub(crate) fn in_script<T: Default>(&mut self, name: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.failure.is_some() || self.process.calling.iter().any(|caller| caller == name) {
            return T::default();
        }
        let (scripted, steps, bytes) = (self.process.scripted, self.steps, self.bytes);
        self.process.calling.push(name.to_owned());
        self.process.scripted = true;
        let result = self.nested(work);
        self.process.scripted = scripted;
        self.process.calling.pop();
        if !scripted && !self.cut_short && self.failure.take().is_some() {
            (self.steps, self.bytes, self.cut_short) = (steps, bytes, true);
            self.opaque("a script too large to follow", name.into());
        }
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
    #[cold]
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
