//! The decision log, for the feed and its chart. Every hook process writes to it, so it is all that is watched.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};

use super::{Failure, Shared, blocking};
use crate::Verdict;
use crate::fs::clock::now_ms;
use crate::fs::{Decision, DecisionLog, LogPosition, Store};
use crate::limits::sidecar::SEARCHED_DECISIONS;
use crate::mutex::lock;

const PAGE_DECISIONS: usize = 100;
const MOST_BARS: u64 = 200;
const MOST_HOSTS: usize = 50;
const MINUTE_MS: u64 = 60_000;
const CHARTED_MINUTES: u64 = 31 * 24 * 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Search {
    before: Option<String>,
    after: Option<String>,
    verdict: Option<Verdict>,
    host: Option<String>,
    session: Option<String>,
    text: Option<String>,
}

impl Search {
    fn matches(&self, decision: &Decision) -> bool {
        let has_text = |wanted: &String| {
            let findings = decision.report.findings.iter();
            let said =
                findings.flat_map(|finding| [&*finding.rule, finding.kind.name(), finding.why.as_str()]);
            let named = [&decision.tool, &decision.root].into_iter().filter_map(Option::as_deref);
            said.chain(named)
                .chain([decision.subject.as_str()])
                .any(|text| text.to_lowercase().contains(wanted))
        };
        self.verdict.is_none_or(|verdict| verdict == decision.report.verdict)
            && self.host.as_ref().is_none_or(|host| *host == decision.host)
            && self.session.as_ref().is_none_or(|id| is_in_session(decision, id))
            && self.text.as_ref().is_none_or(has_text)
    }
}

pub(super) fn is_in_session(decision: &Decision, id: &str) -> bool {
    decision.session.as_deref().is_some_and(|own| own == id || Store::id_of(own) == id)
}

#[derive(Serialize)]
pub(super) struct Page {
    /// Newest first.
    decisions: Vec<Decision>,
    /// The `before` of the next page, if the search stopped early.
    older: Option<String>,
    /// The `after` with which to ask for what is newer.
    newest: String,
}

/// `GET /api/decisions`
pub(super) async fn decisions(
    State(sidecar): Shared,
    Query(mut search): Query<Search>,
) -> Result<Json<Page>, Failure> {
    let log = sidecar.store()?.log();
    search.text = search.text.map(|text| text.to_lowercase());
    blocking(move || {
        let after: LogPosition = search.after.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let before = search.before.as_deref().map_or_else(|| log.end(), str::parse)?;
        let mut page = Page { decisions: Vec::new(), older: None, newest: before.to_string() };
        for (searched, entry) in (1..).zip(between(&log, after, &before)?) {
            let (position, decision) = entry?;
            if search.matches(&decision) {
                page.decisions.push(decision);
            }
            if page.decisions.len() == PAGE_DECISIONS || searched == SEARCHED_DECISIONS {
                page.older = Some(position.to_string());
                break;
            }
        }
        Ok(Json(page))
    })
    .await
}

/// The entries between two places, newest first.
fn between(
    log: &DecisionLog,
    after: LogPosition,
    before: &LogPosition,
) -> io::Result<impl Iterator<Item = io::Result<(LogPosition, Decision)>> + use<>> {
    let entries = (after < *before).then(|| log.before(before)).transpose()?.into_iter().flatten();
    Ok(entries.take_while(move |entry| !matches!(entry, Ok((position, _)) if *position < after)))
}

/// How many decisions were `allow`, `steer`, `ask` and `deny`.
type Counts = [u64; 4];

fn add(sum: &mut Counts, more: &Counts) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// The log's counts by the minute, so that each entry is read only once.
#[derive(Default)]
pub(super) struct History {
    read_to: LogPosition,
    minutes: BTreeMap<u64, Counts>,
    hosts: BTreeSet<String>,
}

impl History {
    fn catch_up(&mut self, log: &DecisionLog) -> io::Result<()> {
        let (end, now) = (log.end()?, now_ms() / MINUTE_MS);
        let charted = now.saturating_sub(CHARTED_MINUTES)..=now + 1;
        if end < self.read_to {
            // The log was cleared.
            *self = Self::default();
        }
        // Apart at first, so that a failure leaves nothing to be counted twice.
        let mut fresh = BTreeMap::<u64, Counts>::new();
        for entry in between(log, self.read_to.clone(), &end)? {
            let (_, Decision { time_ms, host, report, .. }) = entry?;
            fresh.entry(time_ms / MINUTE_MS).or_default()[report.verdict as usize] += 1;
            if self.hosts.len() < MOST_HOSTS {
                self.hosts.insert(host);
            }
        }
        fresh.iter().for_each(|(&minute, counts)| add(self.minutes.entry(minute).or_default(), counts));
        self.minutes.retain(|minute, _| charted.contains(minute));
        self.read_to = end;
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Span {
    from_ms: u64,
    step_minutes: u32,
    bars: u64,
}

#[derive(Serialize)]
pub(super) struct Chart {
    bars: Vec<Counts>,
    hosts: BTreeSet<String>,
}

/// `GET /api/activity`
pub(super) async fn chart(State(sidecar): Shared, Query(span): Query<Span>) -> Result<Json<Chart>, Failure> {
    if span.bars > MOST_BARS {
        return Err(Failure::invalid(format!("a chart has at most {MOST_BARS} bars")));
    }
    blocking(move || {
        let mut history = lock(&sidecar.history);
        history.catch_up(&sidecar.store()?.log())?;
        let start = |bar: u64| span.from_ms / MINUTE_MS + bar * u64::from(span.step_minutes);
        let sum = |bar| {
            let mut sum = Counts::default();
            history.minutes.range(start(bar)..start(bar + 1)).for_each(|(_, counts)| add(&mut sum, counts));
            sum
        };
        Ok(Json(Chart { bars: (0..span.bars).map(sum).collect(), hosts: history.hosts.clone() }))
    })
    .await
}
