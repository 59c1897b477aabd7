//! Several requests at once, and what they came to.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde::Serialize;

use crate::jev::table::{dollars, milliseconds, or_dash};
use crate::jev::{Cause, Classifier, Error, Request, Response};

/// The outcome of each request, in order, with at most `concurrency` in flight.
///
/// # Errors
/// The first failure, if every request failed.
pub(crate) fn ask_all(
    jev: &dyn Classifier,
    requests: &[Request],
    concurrency: usize,
) -> Result<Vec<Result<Response, Error>>, Error> {
    jev.prepare(requests.len());
    let outcomes: Vec<_> = requests.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < requests.len());
        while let Some(index) = take() {
            outcomes[index].get_or_init(|| jev.ask(&requests[index]));
        }
    };
    thread::scope(|scope| {
        for _ in 1..concurrency.min(requests.len()) {
            // Where no thread can be had, this one does the work.
            drop(thread::Builder::new().spawn_scoped(scope, work));
        }
        work();
    });
    let outcomes: Vec<_> = outcomes.into_iter().filter_map(OnceLock::into_inner).collect();
    match outcomes.first() {
        Some(Err(error)) if outcomes.iter().all(Result::is_err) => Err(error.clone()),
        _ => Ok(outcomes),
    }
}

pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::new(Cause::Input, message)
}

/// What a tool's answered requests add up to.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The model that answered.
    pub model: String,
    /// The number of answered requests.
    pub calls: usize,
    /// The billed tokens, if the server counted them every time.
    pub input_tokens: Option<u64>,
    /// The unbilled tokens, likewise.
    pub output_tokens: Option<u64>,
    /// The cost in US dollars, if it is known for every request.
    pub cost_usd: Option<f64>,
    /// The median latency of a request.
    pub median_ms: u64,
    /// The 95th percentile.
    pub p95_ms: u64,
    /// The slowest.
    pub max_ms: u64,
}

impl Totals {
    pub(crate) fn of<'a>(responses: impl IntoIterator<Item = &'a Response>) -> Self {
        let mut all: Vec<_> = responses.into_iter().collect();
        all.sort_by_key(|response| response.latency_ms);
        let percentile = |percent: usize| {
            all.get((all.len() * percent).div_ceil(100).saturating_sub(1))
                .map_or(0, |response| response.latency_ms)
        };
        let cost: Option<f64> = all.iter().map(|response| response.cost_usd).sum();
        Self {
            model: all.first().map(|response| response.model.clone()).unwrap_or_default(),
            calls: all.len(),
            input_tokens: all.iter().map(|response| response.input_tokens).sum(),
            output_tokens: all.iter().map(|response| response.output_tokens).sum(),
            cost_usd: cost.map(|cost| (cost * 1e9).round() / 1e9),
            median_ms: percentile(50),
            p95_ms: percentile(95),
            max_ms: percentile(100),
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = match self.calls {
            1 => format!("1 call, {}", milliseconds(self.max_ms)),
            calls => format!("{calls} calls, median {} ms, p95 {} ms", self.median_ms, self.p95_ms),
        };
        let tokens = or_dash(self.input_tokens, |count| count.to_string());
        writeln!(f, "{}: {time}, {tokens} input tokens, {}", self.model, or_dash(self.cost_usd, dollars))
    }
}
