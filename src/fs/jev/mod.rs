//! Jev on a real machine: the key, and the usage records, budgets, cache and breaker that all processes share.

mod breaker;
mod cache;
#[cfg(feature = "cli")]
pub(crate) mod calls;
mod meter;
mod records;
mod setup;
mod status;
mod tally;
mod usage;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use records::RecentCall;
pub use status::{GuardCounts, GuardStatus, Overview};
pub use usage::{Balance, Breakdown, DailyBudget, Spend, Usage, Window};

use self::meter::{Asker, Metered};
use self::records::{Now, Records};
use super::{Config, Directories};
use crate::jev::{Adviser, Cause, Classifier, Client, Error, Pending, Response, Settings};
use crate::{Event, Guard, Ledger, Report, Workspace};

/// The user's access to Jev. Every request made through it is metered.
///
/// ```no_run
/// use rh_guard::fs::jev::{Jev, Window};
/// use rh_guard::jev::tools::{BatchInput, Preset, batch};
///
/// let jev = Jev::from_environment()?;
/// let input = BatchInput { items: vec!["Win a yacht!".into()], preset: Some(Preset::Spam), ..Default::default() };
/// println!("{}", batch(&jev.metered("inbox", None), &input)?);
/// println!("{}", jev.usage(Window::Today, None)?);
/// # Ok::<(), rh_guard::jev::Error>(())
/// ```
#[derive(Debug)]
pub struct Jev {
    settings: Settings,
    directory: Option<PathBuf>,
    client: OnceLock<Result<Client, Error>>,
}

impl Jev {
    /// With the user's config and the platform's state directory. No project's config is read.
    ///
    /// # Errors
    /// [`Cause::Setup`] if the config cannot be used: going on without it would drop its URL and budgets.
    pub fn from_environment() -> Result<Self, Error> {
        let directories = Directories::from_environment();
        let config = Config::of_user(directories.as_ref());
        match config.problems.first() {
            Some(problem) => Err(Error::new(Cause::Setup, problem)),
            None => Ok(Self::new(config.with_environment().policy.jev, directories.as_ref())),
        }
    }

    /// With these settings. The key, and a URL or model that they leave open, come from the environment.
    pub fn new(mut settings: Settings, directories: Option<&Directories>) -> Self {
        setup::complete(&mut settings);
        Self {
            settings,
            directory: directories.map(|places| places.state.join("jev")),
            client: OnceLock::new(),
        }
    }

    /// A classifier for a caller's own questions, which keeps to the budgets and files its requests under `tool`.
    pub fn metered<'a>(&'a self, tool: &'a str, session: Option<&'a str>) -> impl Classifier + 'a {
        Metered { jev: self, asker: Asker::Tool(tool), session }
    }

    /// Judges an event locally and then, if the guard's policy turns Jev on and the event calls for it, with Jev.
    pub fn score(
        &self,
        guard: &Guard,
        event: &Event,
        ledger: &mut Ledger,
        workspace: &dyn Workspace,
    ) -> Report {
        self.advise(guard.score_pending(event, ledger, workspace), |fold| fold(ledger))
    }

    fn for_guard<'a>(&'a self, pending: &'a Pending) -> Metered<'a> {
        Metered { jev: self, asker: Asker::Guard(pending.kind()), session: pending.session() }
    }

    /// `jev_usage`: calls, tokens, cost, latency and budgets.
    ///
    /// # Errors
    /// [`Cause::Setup`] if the usage file cannot be read, and [`Cause::Input`] for the window of no session.
    pub fn usage(&self, window: Window, session: Option<&str>) -> Result<Usage, Error> {
        if window == Window::Session && session.is_none() {
            return Err(Error::new(Cause::Input, "the window `session` needs a session"));
        }
        Ok(Usage::of(self, &Records::read(self.directory()?)?, &Now::read(), window, session))
    }

    /// `jev_overview`: the set-up and recent activity.
    ///
    /// # Errors
    /// [`Cause::Setup`] if the usage file cannot be read.
    pub fn overview(&self) -> Result<Overview, Error> {
        Ok(Overview::of(self, Records::read(self.directory()?)?, &Now::read()))
    }

    /// `jev_guard_status`: counts of what the guard asked.
    ///
    /// # Errors
    /// [`Cause::Setup`] if the usage file cannot be read.
    pub fn guard_status(&self) -> Result<GuardStatus, Error> {
        Ok(GuardStatus::of(self, &Records::read(self.directory()?)?, &Now::read()))
    }

    fn problem(&self) -> Option<String> {
        self.client().err().map(|error| error.to_string())
    }

    fn client(&self) -> Result<&Client, Error> {
        self.client.get_or_init(|| setup::client(&self.settings)).as_ref().map_err(Error::clone)
    }

    fn directory(&self) -> Result<&Path, Error> {
        let homeless =
            || Error::new(Cause::Setup, "there is no directory for the usage records; set RH_GUARD_HOME");
        self.directory.as_deref().ok_or_else(homeless)
    }
}

impl Adviser for Jev {
    /// From the cache if it is there.
    fn answer(&self, pending: &Pending) -> Result<Response, Error> {
        let mut request = pending.request().clone();
        self.settings.model().clone_into(&mut request.model);
        let metered = self.for_guard(pending);
        let slot = cache::Slot::of(self.directory()?, self.client()?.endpoint(), &request);
        if let Some(response) = slot.get() {
            metered.note(|tally| tally.cached += 1);
            return Ok(response);
        }
        let response = metered.ask(&request)?;
        if response.answers.len() == request.questions.len() {
            slot.put(&response);
        }
        Ok(response)
    }

    fn note_raised(&self, pending: &Pending) {
        self.for_guard(pending).note(|tally| tally.raised += 1);
    }
}
