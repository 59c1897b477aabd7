//! The usage file, which every process changes under one lock. It holds counts, and nothing of what was asked.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::{fs, io};

use jiff::civil::Date;
use jiff::{ToSpan, ZonedDateTime};
use serde::{Deserialize, Serialize};

use super::breaker::Breaker;
use super::tally::Tally;
use crate::fs::{private, store};
use crate::jev::{Cause, Error, Response};
use crate::strings::{head, sha256_hex, without_bom};
use crate::version::Version;

const FILE: &str = "usage.json";
/// The days that keep their latencies, and that the history shows.
pub(super) const HISTORY_DAYS: i32 = 30;
const MOST_SESSIONS: usize = 256;
const MOST_RECENT: usize = 8;

/// One day's requests, by tool and then by kind.
pub(super) type Day = BTreeMap<String, BTreeMap<String, Tally>>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Records {
    version: Version,
    /// By local date.
    #[serde(default)]
    pub days: BTreeMap<String, Day>,
    /// By a hash of the session's id.
    #[serde(default)]
    pub sessions: BTreeMap<String, Session>,
    /// By a hash of the endpoint and key. Only those that are failing have one.
    #[serde(default)]
    pub breakers: BTreeMap<String, Breaker>,
    /// The tools' latest requests, newest first.
    #[serde(default)]
    pub recent: VecDeque<RecentCall>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Session {
    pub last_ms: u64,
    pub requests: Day,
}

/// One request of a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecentCall {
    /// The local date and time.
    pub at: String,
    /// The tool's name.
    pub tool: String,
    /// How long the answer took.
    pub latency_ms: Option<u64>,
    /// The billed tokens.
    pub input_tokens: Option<u64>,
    /// Why there was no answer.
    pub failure: Option<Cause>,
}

impl RecentCall {
    pub(super) fn new(tool: &str, at: &Now, outcome: &Result<Response, Error>) -> Self {
        let response = outcome.as_ref().ok();
        Self {
            at: at.0.strftime("%Y-%m-%d %H:%M:%S").to_string(),
            tool: tool.to_owned(),
            latency_ms: response.map(|response| response.latency_ms),
            input_tokens: response.and_then(|response| response.input_tokens),
            failure: outcome.as_ref().err().map(|error| error.cause),
        }
    }
}

/// A moment in the user's time zone.
pub(super) struct Now(pub ZonedDateTime);

impl Now {
    pub(super) fn read() -> Self {
        Self(ZonedDateTime::now())
    }

    pub(super) fn ms(&self) -> u64 {
        self.0.timestamp().as_millisecond().unsigned_abs()
    }

    pub(super) fn days_ago(&self, days: i32) -> String {
        Date::saturating_sub(self.0.date(), days.days()).to_string()
    }
}

pub(super) fn short_hash(text: &str) -> String {
    head(&sha256_hex(text.as_bytes()), 16).to_owned()
}

/// Each tool, kind and tally of a day or session.
pub(super) fn rows(day: &Day) -> impl Iterator<Item = (&str, &str, &Tally)> {
    day.iter().flat_map(|(tool, kinds)| {
        kinds.iter().map(move |(kind, tally)| (tool.as_str(), kind.as_str(), tally))
    })
}

impl Records {
    /// The file is replaced by renaming, so reading needs no lock.
    pub(super) fn read(directory: &Path) -> Result<Self, Error> {
        let file = directory.join(FILE);
        let unusable = |cause: &dyn std::fmt::Display| {
            Error::new(
                Cause::Setup,
                format!("{} cannot be read ({cause}); move it away to start afresh", file.display()),
            )
        };
        let text = match fs::read_to_string(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| unusable(&error))?,
        };
        let text = without_bom(&text).trim();
        if text.is_empty() {
            return Ok(Self::default());
        }
        serde_json::from_str(text).map_err(|error| unusable(&error))
    }

    pub(super) fn update<T>(
        directory: &Path,
        now: &Now,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Error> {
        let unwritable = |error: io::Error| {
            Error::new(Cause::Setup, format!("{} cannot be written: {error}", directory.display()))
        };
        let held = private::open_for_append(&directory.join("usage.lock")).map_err(unwritable)?;
        store::lock(|| held.try_lock()).map_err(unwritable)?;
        let mut records = Self::read(directory)?;
        let result = change(&mut records);
        records.prune(now);
        let bytes = serde_json::to_vec(&records).map_err(|error| unwritable(error.into()))?;
        private::replace(&directory.join(FILE), &bytes).map_err(unwritable)?;
        Ok(result)
    }

    /// Old days keep their totals, which the balance needs.
    fn prune(&mut self, now: &Now) {
        for (_, day) in self.days.range_mut(..now.days_ago(HISTORY_DAYS - 1)) {
            day.values_mut().flat_map(BTreeMap::values_mut).for_each(|tally| tally.latencies.clear());
        }
        if self.sessions.len() > MOST_SESSIONS {
            let oldest = self.sessions.values().map(|session| session.last_ms).min();
            self.sessions.retain(|_, session| Some(session.last_ms) != oldest);
        }
        self.recent.truncate(MOST_RECENT);
    }

    /// The rows of every day from `first` on.
    pub(super) fn since(&self, first: String) -> impl Iterator<Item = (&str, &str, &Tally)> {
        self.days.range(first..).flat_map(|(_, day)| rows(day))
    }

    pub(super) fn of_day(&self, date: &str) -> Tally {
        Tally::sum(self.days.get(date).into_iter().flat_map(rows).map(|(.., tally)| tally))
    }

    pub(super) fn of_session(
        &self,
        id: Option<&str>,
    ) -> impl Iterator<Item = (&str, &str, &Tally)> + use<'_> {
        id.and_then(|id| self.sessions.get(&short_hash(id)))
            .into_iter()
            .flat_map(|session| rows(&session.requests))
    }
}
