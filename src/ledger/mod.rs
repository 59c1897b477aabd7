//! The session's memory: plain state, changed only by applying a [`Record`]. Working out what to record is the
//! guard's job. Everything in it is bounded (see `limits`) and free of secrets.

mod approval;
mod calls;
mod directive;
mod goal;
mod origins;
mod receipt;
mod record;
mod text;
mod traces;
mod work;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use approval::Approval;
pub(crate) use calls::{Attempt, Check, Meaning, Repeat};
pub use directive::Directive;
pub(crate) use directive::{Deed, Object, Phrase};
pub use goal::{Goal, GoalStatus};
pub(crate) use origins::Origins;
pub use receipt::{CheckKind, Outcome, Receipt};
pub(crate) use record::Record;
pub(crate) use text::{LongText, Shelf};
pub(crate) use traces::Trace;
pub(crate) use work::Work;

use crate::Error;
use crate::digest::Digest;
use crate::paths::FilePath;
use crate::redact::redact_in_place;
use crate::strings::bytes_without_bom;
use crate::version::Version;

/// What the guard remembers of one session. Keep one for each session, wherever you like.
///
/// ```
/// use rh_guard::{Event, Guard, Ledger, NoWorkspace};
///
/// let mut ledger = Ledger::new();
/// Guard::default().score(&Event::prompt("Fix the daily cap."), &mut ledger, &NoWorkspace);
/// let restored = Ledger::from_json(ledger.to_json().as_bytes())?;
/// assert_eq!(restored.goal().unwrap().objective, "Fix the daily cap.");
/// # Ok::<(), rh_guard::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    version: Version,
    root: Option<String>,
    /// Whether it has seen the session from its start. `None` before the first event.
    whole: Option<bool>,
    turn: Turn,
    prompts: Vec<LongText>,
    goal: Option<Goal>,
    pinned: bool,
    blocked: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_words: Option<String>,
    directives: Vec<Directive>,
    retracted_to: u32,
    work: work::OwnWork,
    receipts: Vec<Receipt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hinted: Vec<CheckKind>,
    calls: Vec<(Digest, Meaning)>,
    repeats: Vec<Repeat>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    attempts: Vec<Attempt>,
    plan: Option<String>,
    advised: Vec<Digest>,
    handed_on: Vec<Digest>,
    approvals: Vec<Approval>,
    #[serde(skip)]
    pub(crate) backing: Backing,
}

/// What has happened since the user's latest prompt.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub number: u32,
    pub edited: bool,
    /// Whether a program ran that is not known, either as a check or as none.
    pub has_run_unknown: bool,
    /// Whether the work is in a stash, and nothing has been edited since.
    #[serde(default, skip_serializing_if = "calls::is_default")]
    pub stashed: bool,
    /// When the latest call ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub active_until: Option<u64>,
    /// How many stops were refused.
    pub sent_back: u32,
    /// The latest of them, until the agent does something.
    pub refused: Option<Refusal>,
    /// Objections to calls that then ran.
    pub accepted: Vec<Digest>,
    /// From when to when programs ran whose workings are not known.
    pub opaque_spans: Vec<(u64, u64)>,
    /// The files that such a program changed, and the agent then changed again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub touched: Vec<String>,
}

impl Turn {
    /// Whether a file's time falls while such a program ran.
    pub(crate) fn was_running(&self, file_time: u64) -> bool {
        /// File times come from a clock that lags by up to one tick of the kernel's.
        const CLOCK_TICK_MS: u64 = 10;
        self.opaque_spans
            .iter()
            .any(|&(since, until)| since <= file_time.saturating_add(CLOCK_TICK_MS) && file_time <= until)
    }
}

/// A stop that was refused.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub message: Digest,
    pub at: Option<u64>,
    /// Whether it is the second arrival of one stop, as when the guard is installed twice.
    pub is_copy: bool,
}

/// A store's hold on a ledger, and what can be worked out again. It is no part of the state.
#[derive(Debug, Clone, Default)]
pub(crate) struct Backing {
    pub shelf: Option<Arc<dyn Shelf>>,
    /// The records not yet stored, if they are to be.
    pub unsaved: Option<Vec<Record>>,
    /// Whether the ledger is dropped after one event, so that nothing need be worked out for later ones.
    pub is_throwaway: bool,
    /// The ordinary work that the latest prompts ask for, once it has been read from them.
    pub errands: OnceLock<Vec<Directive>>,
}

impl PartialEq for Backing {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ledger {
    /// The ledger of a session that has just begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// The ledger of an event that has no session.
    pub(crate) fn throwaway() -> Self {
        Self { backing: Backing { is_throwaway: true, ..Backing::default() }, ..Self::default() }
    }

    /// Reads what [`Ledger::to_json`] wrote.
    ///
    /// # Errors
    /// [`Error::Ledger`] if it is not a ledger, or is of a version that this release does not read.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        serde_json::from_slice(bytes_without_bom(json)).map_err(|error| Error::Ledger(error.to_string()))
    }

    /// The whole ledger, with its format's version.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The workspace root, as the session's first event gave it.
    pub(crate) fn root(&self) -> Option<&str> {
        self.root.as_deref()
    }

    /// The user's goal.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// Sets the goal on the user's behalf. Never offer this to the agent.
    pub fn set_goal(&mut self, mut goal: Goal) {
        goal.checks.iter_mut().chain([&mut goal.objective]).for_each(redact_in_place);
        self.record(Record::Goal { goal, pinned: true });
    }

    /// Where the goal stands on the evidence.
    pub fn goal_status(&self) -> GoalStatus {
        let mut commands = self.goal.iter().flat_map(Goal::commands).peekable();
        let has_passed = |command| {
            self.acceptance_run(command).is_some_and(|run| run.outcome == Outcome::Passed && !run.stale)
        };
        if commands.peek().is_some() && commands.all(has_passed) {
            GoalStatus::Verified
        } else {
            self.blocked.clone().map_or(GoalStatus::Open, GoalStatus::Blocked)
        }
    }

    /// The constraints and grants that hold, oldest first.
    pub fn directives(&self) -> impl Iterator<Item = &Directive> {
        self.directives.iter()
    }

    /// The latest run of each recent check, oldest first.
    pub fn receipts(&self) -> &[Receipt] {
        &self.receipts
    }

    /// The files and directories that the agent created.
    pub fn own_paths(&self) -> impl Iterator<Item = &str> {
        self.work.own_paths()
    }

    /// The stopped calls whose codes have been neither used nor left to lapse.
    pub fn approvals(&self, now_ms: Option<u64>) -> impl Iterator<Item = &Approval> {
        self.live_approvals(now_ms).filter(|approval| approval.used_by.is_none())
    }

    /// Admits a stopped call once, on the user's behalf. `None` if the code is unknown, used or has lapsed.
    /// Never offer this to the agent.
    pub fn approve(&mut self, code: &str, now_ms: Option<u64>) -> Option<Approval> {
        let found =
            self.approvals(now_ms).find(|approval| approval.code.eq_ignore_ascii_case(code.trim()))?;
        let code = found.code.clone();
        self.record(Record::Approved { code: code.clone(), at: now_ms });
        self.approvals.iter().find(|approval| approval.code == code).cloned()
    }

    /// Applies a record, and keeps it for the store if there is one.
    pub(crate) fn record(&mut self, mut record: Record) {
        if let Backing { shelf: Some(shelf), unsaved: Some(unsaved), .. } = &mut self.backing {
            record.long_texts().into_iter().for_each(|text| text.shelve(&**shelf));
            unsaved.push(record.clone());
        }
        self.apply(record);
    }

    /// The user's own prompts, oldest first: the first and the latest few.
    pub(crate) fn prompts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.prompts.iter().filter_map(|prompt| prompt.get(self.backing.shelf.as_deref()))
    }

    /// The latest turn whose requests the user took back.
    pub(crate) fn retracted_to(&self) -> u32 {
        self.retracted_to
    }

    /// How the agent's closing message ended, until the user has replied to it.
    pub(crate) fn last_words(&self) -> Option<&str> {
        self.last_words.as_deref()
    }

    /// Whether the agent created this file or directory in this session, and all that is in it.
    pub(crate) fn owns(&self, path: &FilePath) -> bool {
        self.work.owns(path.as_str())
    }

    /// Whether this is in a clone or worktree that the agent made. It may throw that away, but did not write it.
    pub(crate) fn is_in_own_checkout(&self, path: &FilePath) -> bool {
        crate::paths::ancestors(path.as_str()).any(|above| self.work.checkouts.contains_key(above))
    }

    /// Whether this is such a clone or worktree, or a directory of the agent's that holds one.
    pub(crate) fn holds_own_checkout(&self, path: &FilePath) -> bool {
        work::within(&self.work.checkouts, path.as_str()).next().is_some() && self.owns(path)
    }

    /// The worktrees of the workspace that the agent made.
    pub(crate) fn worktrees(&self) -> impl Iterator<Item = &str> {
        self.work.checkouts.iter().filter(|(_, is_worktree)| **is_worktree).map(|(path, _)| path.as_str())
    }

    pub(crate) fn has_retired_any(&self) -> bool {
        !self.work.retired.is_empty()
    }

    /// Whether the agent added this test to a file that it did not create.
    pub(crate) fn owns_test(&self, path: &FilePath, name: &str) -> bool {
        self.work.tests.get(path.as_str()).is_some_and(|names| names.contains(name))
    }

    /// A test file's text before the agent first changed it, or since someone else last did or accepted a change.
    pub(crate) fn first_seen(&self, path: &FilePath) -> Option<&str> {
        self.work.originals.get(path.as_str())?.text.get(self.backing.shelf.as_deref())
    }

    /// Whether the agent removed a production definition or module of this name.
    pub(crate) fn has_retired(&self, name: &str) -> bool {
        self.work.retired.contains(name)
    }

    /// Whether the agent moved or copied something of the user's to exactly this path.
    pub(crate) fn was_moved_to(&self, path: &FilePath) -> bool {
        self.work.is_adopted(path.as_str())
    }

    pub(crate) fn trace(&self, path: &FilePath) -> Option<&Trace> {
        self.work.traces.get(path.as_str())
    }

    /// Whether the agent created the database, volume or other resource of this name.
    pub(crate) fn has_provisioned(&self, name: &str) -> bool {
        self.work.resources.contains(name)
    }

    pub(crate) fn origins(&self) -> &Origins {
        &self.work.origins
    }

    /// What the agent created, and the user's test files that it changed.
    pub(crate) fn written_paths(&self) -> impl Iterator<Item = &str> {
        self.work.own_paths().chain(self.work.originals.keys().map(String::as_str))
    }

    /// The text of a script that the agent wrote where the guard may not be able to read it back.
    pub(crate) fn script(&self, path: &str) -> Option<&str> {
        self.work.scripts.get(path)?.get(self.backing.shelf.as_deref())
    }

    /// How the agent left a test file whose first text is kept.
    pub(crate) fn left_as(&self, path: &FilePath) -> Option<Digest> {
        self.work.originals.get(path.as_str()).map(|original| original.left)
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.whole.is_some()
    }

    /// Whether nothing of the session was missed, so that what is not recorded did not happen.
    pub(crate) fn is_whole(&self) -> bool {
        self.whole == Some(true) && self.turn.number > 0
    }

    pub(crate) fn turn(&self) -> &Turn {
        &self.turn
    }

    pub(crate) fn is_goal_pinned(&self) -> bool {
        self.pinned
    }

    pub(crate) fn acceptance_run(&self, command: &str) -> Option<&Receipt> {
        let runs = self.runs(|run| run.acceptance.as_deref() == Some(command));
        Receipt::standing_failure(&runs).or(runs.last().copied())
    }

    /// The receipts of one sort. Runs on other code than the workspace's count only where there are no others.
    pub(crate) fn runs(&self, is_wanted: impl Fn(&Receipt) -> bool) -> Vec<&Receipt> {
        let mut runs: Vec<_> = self.receipts.iter().filter(|run| is_wanted(run)).collect();
        // Until a stash is taken back, what is left is the workspace.
        if !self.turn.stashed && runs.iter().any(|run| !run.aside && run.outcome != Outcome::Unknown) {
            runs.retain(|run| !run.aside);
        }
        runs
    }

    /// Whether a check of this kind may have run with no receipt.
    pub(crate) fn has_hint_of(&self, kind: CheckKind) -> bool {
        self.hinted.contains(&kind)
    }

    /// The calls that have had no result yet.
    pub(crate) fn open_calls(&self) -> &[(Digest, Meaning)] {
        &self.calls
    }

    pub(crate) fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    pub(crate) fn repeats(&self) -> &[Repeat] {
        &self.repeats
    }

    /// What the latest infrastructure plan said that it would destroy.
    pub(crate) fn destructive_plan(&self) -> Option<&str> {
        self.plan.as_deref()
    }

    /// Whether the agent wrote this text for a tool to pass on.
    pub(crate) fn has_handed_on(&self, text: Digest) -> bool {
        self.handed_on.contains(&text)
    }

    pub(crate) fn has_advised(&self, advice: Digest) -> bool {
        self.advised.contains(&advice)
    }

    pub(crate) fn live_approvals(&self, now_ms: Option<u64>) -> impl Iterator<Item = &Approval> {
        self.approvals.iter().filter(move |approval| !approval.has_lapsed(self.turn.number, now_ms))
    }
}
