//! `jev_overview` and `jev_guard_status`. An agent reads these, so they give counts, and never a score, a rule, a
//! threshold, or whether the guard is about to go without Jev.

use std::fmt;

use serde::Serialize;

use super::Jev;
use super::meter::Asker;
use super::records::{HISTORY_DAYS, Now, RecentCall, Records};
use super::tally::Tally;
use super::usage::Spend;
use crate::jev::table::{Table, dollars, milliseconds, or_dash};
use crate::strings::{excerpt, url_host};

/// What came of the guard's wish to ask Jev.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GuardCounts {
    /// Requests sent.
    pub calls: u64,
    /// Events answered from the cache.
    pub cached: u64,
    /// Events that got no answer.
    pub unanswered: u64,
    /// Events whose verdict Jev made stricter.
    pub raised: u64,
}

/// Whether the guard asks Jev, and how often it has.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GuardStatus {
    /// Whether the user's config or this process's environment turns it on.
    pub enabled: bool,
    /// Why no request can be made, such as a missing key, with the remedy.
    pub problem: Option<String>,
    /// Since local midnight.
    pub today: GuardCounts,
    /// Today and the 29 days before.
    pub d30: GuardCounts,
}

impl GuardStatus {
    pub(super) fn of(jev: &Jev, records: &Records, now: &Now) -> Self {
        let counts = |days_ago| {
            let rows = records
                .since(now.days_ago(days_ago))
                .filter(|&(tool, kind, _)| Asker::filed_as(tool, kind).is_guard());
            let Tally { calls, cached, failed, withheld, raised, .. } =
                Tally::sum(rows.map(|(.., tally)| tally));
            GuardCounts { calls, cached, unanswered: failed + withheld, raised }
        };
        Self {
            enabled: jev.settings.enabled,
            problem: jev.problem(),
            today: counts(0),
            d30: counts(HISTORY_DAYS - 1),
        }
    }
}

impl fmt::Display for GuardStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.enabled { "on" } else { "off, so only the local rules apply" };
        writeln!(f, "The guard's use of Jev is {state}.")?;
        self.problem.iter().try_for_each(|problem| writeln!(f, "{problem}"))?;
        if !self.enabled && self.d30 == GuardCounts::default() {
            return Ok(());
        }
        let mut table = Table::new(["guard", "calls", "cached", "unanswered", "raised"]);
        for (window, counts) in [("today", &self.today), ("30 days", &self.d30)] {
            let cells = [counts.calls, counts.cached, counts.unanswered, counts.raised]
                .map(|count| count.to_string());
            table.row([window.to_owned()].into_iter().chain(cells));
        }
        write!(f, "\n{table}")
    }
}

/// The set-up, and recent activity.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// The model that is asked.
    pub model: String,
    /// The host that is asked.
    pub host: String,
    /// Whether there is a usable URL and key. Only a request shows whether the service accepts them.
    pub ready: bool,
    /// Today's requests, of every kind.
    pub today: Spend,
    /// The guard's part.
    pub guard: GuardStatus,
    /// The tools' latest requests, newest first.
    pub recent: Vec<RecentCall>,
}

impl Overview {
    pub(super) fn of(jev: &Jev, records: Records, now: &Now) -> Self {
        Self {
            model: excerpt(jev.settings.model()),
            host: excerpt(url_host(jev.settings.url())),
            ready: jev.client().is_ok(),
            today: records.of_day(&now.days_ago(0)).into(),
            guard: GuardStatus::of(jev, &records, now),
            recent: records.recent.into(),
        }
    }
}

impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} at {}: {}.",
            self.model,
            self.host,
            if self.ready { "set up" } else { "not set up" }
        )?;
        let Spend { calls, failed, cost_usd, median_ms, .. } = self.today;
        let median = or_dash(median_ms, milliseconds);
        writeln!(f, "Today: calls {calls}, failed {failed}, cost {}, median {median}.", dollars(cost_usd))?;
        self.guard.fmt(f)?;
        if self.recent.is_empty() {
            return Ok(());
        }
        let mut table = Table::new(["at", "tool", "input tokens", "outcome"]);
        for call in &self.recent {
            let outcome = call
                .failure
                .map_or_else(|| or_dash(call.latency_ms, milliseconds), |cause| cause.to_string());
            table.row([
                &call.at,
                &call.tool,
                &or_dash(call.input_tokens, |count| count.to_string()),
                &outcome,
            ]);
        }
        write!(f, "\n{table}")
    }
}
