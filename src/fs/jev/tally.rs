//! Counts of requests, which add up exactly.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Money is kept in whole billionths of a dollar, so that sums do not drift.
pub(super) fn to_nano(usd: f64) -> u64 {
    (usd * 1e9).round() as u64
}

pub(super) fn to_usd(nano: u64) -> f64 {
    nano as f64 / 1e9
}

/// What some requests came to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    /// Requests sent, not counting retries.
    pub calls: u64,
    pub failed: u64,
    pub retries: u64,
    /// Calls whose tokens and cost are our own estimate: they are in flight, or the server did not count them.
    pub estimated: u64,
    /// Requests that a budget or the breaker held back.
    pub withheld: u64,
    /// Requests that the cache answered.
    pub cached: u64,
    /// Answers that made a verdict stricter.
    pub raised: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cost_nano: u64,
    /// Questions asked, by type.
    pub questions: BTreeMap<String, u64>,
    /// How many answered calls took each time in milliseconds, to two significant digits.
    pub latencies: BTreeMap<u64, u64>,
}

impl Tally {
    pub(super) fn time(&mut self, milliseconds: u64) {
        let unit = 10_u64.pow(milliseconds.max(10).ilog10() - 1);
        *self.latencies.entry((milliseconds + unit / 2) / unit * unit).or_default() += 1;
    }

    pub(super) fn percentile(&self, percent: u64) -> Option<u64> {
        let rank = (self.latencies.values().sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        self.latencies.iter().find_map(|(&milliseconds, count)| {
            seen += count;
            (seen >= rank).then_some(milliseconds)
        })
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.calls += other.calls;
        self.failed += other.failed;
        self.retries += other.retries;
        self.estimated += other.estimated;
        self.withheld += other.withheld;
        self.cached += other.cached;
        self.raised += other.raised;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.cost_nano += other.cost_nano;
        for (name, count) in &other.questions {
            *self.questions.entry(name.clone()).or_default() += count;
        }
        for (&milliseconds, count) in &other.latencies {
            *self.latencies.entry(milliseconds).or_default() += count;
        }
    }

    pub(super) fn sum<'a>(tallies: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        tallies.into_iter().for_each(|tally| sum.add(tally));
        sum
    }
}
