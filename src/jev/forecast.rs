//! Counts the requests that the guard would make for some sessions, and sends none.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::calibration::{guard_with, parse};
use super::table::{Table, dollars};
use super::{Error, Settings};
use crate::EventKind;

/// What the guard would send for some sessions, worked out without a request.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Forecast {
    /// The tool calls in the sessions.
    pub tool_calls: usize,
    /// The requests, by what they judge, before the cache and any budget.
    pub requests: BTreeMap<&'static str, usize>,
    /// An estimate of their input tokens.
    pub input_tokens: u64,
    /// The same in US dollars.
    pub cost_usd: f64,
}

/// Plays `cases` as the guard would with Jev on, and counts its requests.
pub(crate) fn forecast(settings: &Settings, cases: &str) -> Result<Forecast, Error> {
    let (guard, mut forecast) = (guard_with(settings.clone()), Forecast::default());
    for case in parse(cases)? {
        case.play_with(|event, ledger, files| {
            let (report, pending) = guard.score_pending(event, ledger, files);
            forecast.tool_calls += usize::from(matches!(event.kind, EventKind::ToolCall(_)));
            if let Some(pending) = pending {
                *forecast.requests.entry(pending.kind()).or_default() += 1;
                forecast.input_tokens += pending.request().estimated_tokens();
            }
            report
        });
    }
    Ok(Forecast { cost_usd: forecast.input_tokens as f64 * settings.price_per_million / 1e6, ..forecast })
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sent = self.requests.get("tool_call").copied().unwrap_or_default();
        let share = 100.0 * sent as f64 / self.tool_calls.max(1) as f64;
        writeln!(f, "The guard would ask about {sent} of {} tool calls ({share:.1}%).\n", self.tool_calls)?;
        let mut table = Table::new(["kind", "requests"]);
        self.requests.iter().for_each(|(kind, count)| table.row([kind.to_string(), count.to_string()]));
        writeln!(
            f,
            "{table}\nAbout {} input tokens, or {}. Nothing was sent.",
            self.input_tokens,
            dollars(self.cost_usd)
        )
    }
}
