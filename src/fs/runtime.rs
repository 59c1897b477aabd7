//! The entry point for every interface that runs on the user's machine.

use std::path::Path;
use std::sync::Arc;

use super::clock::now_ms;
use super::store::{HeldSession, RecentSessions};
use super::{Config, Decision, Directories, DiskWorkspace, Store, tripwire};
use crate::analysis::short_diff;
use crate::guard::{Judgement, flagged, settle};
use crate::jev::{Adviser, Pending};
use crate::report::message::SIGNATURE;
use crate::strings::excerpt;
use crate::{Author, Event, EventKind, Guard, Report};

/// The most of a diff that the log keeps.
const LOGGED_DIFF_BYTES: usize = 2000;

/// The guard with this machine's config, disk, clock and session store.
///
/// ```no_run
/// use rh_guard::{Event, fs::Runtime};
///
/// let mut event = Event::shell("cargo test").in_directory("/home/ada/shop");
/// event.session_id = Some("morning".into());
/// let report = Runtime::from_environment().for_host("my-agent").score(event);
/// ```
#[derive(Debug, Clone)]
pub struct Runtime {
    directories: Option<Directories>,
    host: String,
    dry: bool,
    recent: Option<Arc<RecentSessions>>,
    /// Whether the agent's environment holds the sidecar's token, where that is not this process's environment.
    agent_has_token: Option<bool>,
}

impl Runtime {
    /// Finds the config and state directories from the environment.
    pub fn from_environment() -> Self {
        Self::new(Directories::from_environment())
    }

    /// Uses these directories. With none there is no user config, and nothing is stored.
    pub fn new(directories: Option<Directories>) -> Self {
        Self { directories, host: "generic".to_owned(), dry: false, recent: None, agent_has_token: None }
    }

    /// The same, naming this host in the log.
    #[must_use]
    pub fn for_host(mut self, name: &str) -> Self {
        name.clone_into(&mut self.host);
        self
    }

    /// The same, but storing nothing. An event's session is still read, if it has one.
    #[must_use]
    pub fn dry_run(mut self) -> Self {
        self.dry = true;
        self
    }

    /// The same for a server, which keeps recent sessions in memory and whose environment is not the agent's.
    #[cfg(feature = "cli")]
    pub(crate) fn for_server(mut self, agent_has_token: bool) -> Self {
        self.recent.get_or_insert_default();
        self.agent_has_token = Some(agent_has_token);
        self
    }

    /// The store, unless nothing is to be stored.
    #[cfg(feature = "cli")]
    pub(super) fn writable_store(&self) -> Option<Store> {
        self.store().filter(|_| !self.dry)
    }

    /// The config and state directories, unless the user has no home.
    pub(crate) fn directories(&self) -> Option<&Directories> {
        self.directories.as_ref()
    }

    /// The sessions and the decision log, unless the user has no home.
    pub fn store(&self) -> Option<Store> {
        self.directories.as_ref().map(Store::new)
    }

    /// Judges an event as the hook does: under the config in force, against its session and the disk.
    ///
    /// This never fails. If the store cannot be used there is still a verdict, and the user is told.
    pub fn score(&self, mut event: Event) -> Report {
        let now = stamp(&mut event);
        let store = self.store();
        let stored = store.as_ref().zip(event.session_id.as_deref());
        let hold = || HeldSession::take(stored, self.dry, self.recent.as_deref());
        let mut session = hold();
        event.root =
            event.root.or_else(|| Some(session.ledger().root()?.to_owned())).or_else(|| event.cwd.clone());
        let Config { mut policy, problems } = match &event.root {
            Some(root) => Config::load(self.directories(), Path::new(root)),
            None => Config::of_user(self.directories()).with_environment(),
        };
        policy.token_in_environment = self.agent_has_token.unwrap_or(policy.token_in_environment);
        let guard = Guard::new(policy);

        if matches!(event.kind, EventKind::Prompt { author: Author::User, .. }) {
            super::meanwhile::adopt(session.ledger());
        }
        let turn_before = session.ledger().turn().number;
        let judgement = guard.assess(&event, session.ledger(), &DiskWorkspace);
        let pending = Pending::of(&guard, &event, &judgement, session.ledger());
        let Judgement { mut report, site, changes, .. } = judgement;
        tripwire::before_change(&changes, session.ledger());
        let is_between_calls = event.call().is_none();
        let (ledger, mut fault) = session.close(is_between_calls, self.recent.as_deref());

        // The session's lock is not held while git or the network is waited on.
        let is_stored = !self.dry && fault.is_none();
        if let Some(stored) = stored.filter(|_| is_between_calls && is_stored && event.root.is_some()) {
            if ledger.turn().number != turn_before {
                tripwire::begin_turn(&guard, &site, &ledger, stored);
            } else {
                fault = tripwire::end_turn(&guard, &site, &ledger, stored, &event, &mut report).err();
            }
        }
        if pending.is_some() {
            report = self.adviser(&guard).advise((report, pending), |fold| {
                let mut session = hold();
                let report = fold(session.ledger());
                fault = fault.take().or(session.close(false, self.recent.as_deref()).1);
                report
            });
        }

        if fault.is_some() {
            settle::unstored(&mut report, &event);
        } else if self.dry || event.session_id.is_none() {
            report.withdraw_approval_code();
        }
        report.offer_approval_command();
        if !matches!(event.kind, EventKind::ToolResult(..)) {
            problems.iter().for_each(|problem| report.tell_user(&format!("{SIGNATURE}{problem}")));
        }
        if let Some(store) = store.as_ref().filter(|_| !self.dry) {
            let diff = short_diff(flagged(&changes, &report.findings, &site), &site, LOGGED_DIFF_BYTES);
            if let Some(decision) = Decision::of(&self.host, &event, &report, diff, now) {
                let decision = decision.in_turn(ledger.turn().number);
                fault = fault.or(store.record(&decision, now, guard.policy().retention_days).err());
            }
        }
        if let Some((fault, store)) = fault.zip(store) {
            report.tell_user(&format!(
                "{SIGNATURE}calls are still judged, but the session's record in {} is incomplete: {}",
                store.place().display(),
                excerpt(&fault.to_string())
            ));
        }
        report
    }

    #[cfg(feature = "jev")]
    fn adviser(&self, guard: &Guard) -> impl Adviser {
        // A hook that misses its own deadline, which can be 4 s, stops the call instead of keeping the local verdict.
        const MOST_MS: u32 = 3_000;
        let mut settings = guard.policy().jev.clone();
        settings.timeout_ms = settings.timeout_ms.min(MOST_MS);
        super::jev::Jev::new(settings, self.directories())
    }

    #[cfg(not(feature = "jev"))]
    fn adviser(&self, _: &Guard) -> impl Adviser {
        use crate::jev::{Cause, Error, Request};
        |_: &Request| Err(Error::new(Cause::Setup, "this build lacks the `jev` feature"))
    }
}

/// Gives an event this machine's home directory and time, unless it has its own. Returns the time now.
pub(crate) fn stamp(event: &mut Event) -> u64 {
    let now = now_ms();
    event.home = event.home.take().or_else(|| dirs::home_dir()?.into_os_string().into_string().ok());
    event.time_ms.get_or_insert(now);
    now
}
