//! `jev_usage`: what was spent, as measured on this machine. The service has no balance to ask for.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Jev;
use super::records::{HISTORY_DAYS, Now, Records};
use super::tally::{Tally, to_nano, to_usd};
use crate::jev::table::{Table, dollars, milliseconds, or_dash, percent};

const WARN_AT: f64 = 0.8;

/// A span of time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Window {
    /// The caller's session.
    Session,
    /// Since local midnight.
    Today,
    /// Today and the six days before.
    D7,
    /// Today and the 29 days before.
    D30,
    /// Everything recorded.
    #[default]
    All,
}

impl Window {
    const fn title(self) -> &'static str {
        match self {
            Self::Session => "this session",
            Self::Today => "today",
            Self::D7 => "7 days",
            Self::D30 => "30 days",
            Self::All => "all time",
        }
    }
}

/// What some requests came to.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spend {
    /// Requests sent, not counting retries.
    pub calls: u64,
    /// Those that got no answer. They are counted as free.
    pub failed: u64,
    /// How often a request was sent again.
    pub retries: u64,
    /// Calls whose tokens and cost are estimated, because the server has not counted them.
    pub estimated: u64,
    /// Billed tokens.
    pub input_tokens: u64,
    /// Unbilled tokens.
    pub output_tokens: u64,
    /// US dollars.
    pub cost_usd: f64,
    /// Questions asked, by type.
    pub questions: BTreeMap<String, u64>,
    /// The median latency of the last 30 days' answered calls, to two significant digits.
    pub median_ms: Option<u64>,
    /// The 95th percentile.
    pub p95_ms: Option<u64>,
    /// The slowest.
    pub max_ms: Option<u64>,
}

impl From<Tally> for Spend {
    fn from(tally: Tally) -> Self {
        Self {
            calls: tally.calls,
            failed: tally.failed,
            retries: tally.retries,
            estimated: tally.estimated,
            input_tokens: tally.input_tokens,
            output_tokens: tally.output_tokens,
            cost_usd: to_usd(tally.cost_nano),
            median_ms: tally.percentile(50),
            p95_ms: tally.percentile(95),
            max_ms: tally.percentile(100),
            questions: tally.questions,
        }
    }
}

/// One window's spend, and its parts.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The whole.
    #[serde(flatten)]
    pub total: Spend,
    /// By who asked: `guard`, `triage`, or a tool's name.
    pub by_tool: BTreeMap<String, Spend>,
    /// By what was judged: `tool_call`, `prompt`, `stop`, `stall`, `triage`, or `tool` for a caller's own questions.
    pub by_kind: BTreeMap<String, Spend>,
}

impl Breakdown {
    fn of<'a>(rows: impl Iterator<Item = (&'a str, &'a str, &'a Tally)>) -> Self {
        let (mut tools, mut kinds) = (BTreeMap::<_, Tally>::new(), BTreeMap::<_, Tally>::new());
        for (tool, kind, tally) in rows {
            tools.entry(tool).or_default().add(tally);
            kinds.entry(kind).or_default().add(tally);
        }
        let spends = |parts: BTreeMap<&str, Tally>| {
            parts.into_iter().map(|(name, t)| (name.to_owned(), t.into())).collect()
        };
        Self { total: Tally::sum(tools.values()).into(), by_tool: spends(tools), by_kind: spends(kinds) }
    }
}

/// How much of a daily budget is used.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DailyBudget {
    /// The setting: `daily_calls` or `daily_usd`.
    pub name: &'static str,
    /// Its value.
    pub limit: f64,
    /// Today's use.
    pub used: f64,
    /// The day's use if the rate so far holds.
    pub projected: f64,
    /// `ok`, `warn` from 80%, or `exceeded`.
    pub status: &'static str,
    /// The minutes until local midnight.
    pub resets_in_minutes: u64,
}

/// The user's declared balance, less what was measured since.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// What the user declared.
    pub declared_usd: f64,
    /// The first day whose spend is subtracted.
    pub since: Option<String>,
    /// The measured spend.
    pub spent_usd: f64,
    /// The difference.
    pub remaining_usd: f64,
}

/// Jev's use from this machine.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// The window whose parts the text shows.
    pub window: Window,
    /// Every window. `session` is there only if the caller has one.
    pub windows: BTreeMap<Window, Breakdown>,
    /// Each of the last 30 local days, by date.
    pub history: BTreeMap<String, Spend>,
    /// The daily budgets that are set.
    pub budgets: Vec<DailyBudget>,
    /// Only if the user declared one.
    pub balance: Option<Balance>,
    /// US dollars for a million input tokens.
    pub price_per_million: f64,
    /// Why no request can be made, such as a missing key, with the remedy.
    pub problem: Option<String>,
}

impl Usage {
    pub(super) fn of(jev: &Jev, records: &Records, now: &Now, window: Window, session: Option<&str>) -> Self {
        let settings = &jev.settings;
        let since = |first| Breakdown::of(records.since(first));
        let mut windows = BTreeMap::from([
            (Window::Today, since(now.days_ago(0))),
            (Window::D7, since(now.days_ago(6))),
            (Window::D30, since(now.days_ago(HISTORY_DAYS - 1))),
            (Window::All, since(String::new())),
        ]);
        windows.extend(session.map(|_| (Window::Session, Breakdown::of(records.of_session(session)))));
        let day = |ago| (now.days_ago(ago), records.of_day(&now.days_ago(ago)).into());
        let (budget, today) = (&settings.budget, records.of_day(&now.days_ago(0)));
        let calls =
            budget.daily_calls.map(|limit| daily("daily_calls", limit as f64, today.calls as f64, now));
        let cost = budget.daily_usd.map(|limit| daily("daily_usd", limit, to_usd(today.cost_nano), now));
        let balance = budget.balance_usd.map(|declared_usd| {
            let rows = records.since(budget.balance_since.clone().unwrap_or_default());
            let spent: u64 = rows.map(|(.., tally)| tally.cost_nano).sum();
            let remaining_usd = (to_nano(declared_usd) as f64 - spent as f64) / 1e9;
            Balance {
                declared_usd,
                since: budget.balance_since.clone(),
                spent_usd: to_usd(spent),
                remaining_usd,
            }
        });
        Self {
            window,
            windows,
            history: (0..HISTORY_DAYS).map(day).collect(),
            budgets: calls.into_iter().chain(cost).collect(),
            balance,
            price_per_million: settings.price_per_million,
            problem: jev.problem(),
        }
    }
}

fn daily(name: &'static str, limit: f64, used: f64, now: &Now) -> DailyBudget {
    let minutes_to = |moment: Result<jiff::ZonedDateTime, _>| {
        moment.map_or(0, |moment| now.0.duration_until(&moment).as_mins().unsigned_abs())
    };
    let (gone, left) = (minutes_to(now.0.start_of_day()), minutes_to(now.0.end_of_day()) + 1);
    let status = match used {
        _ if used >= limit => "exceeded",
        _ if used >= limit * WARN_AT => "warn",
        _ => "ok",
    };
    // The first hour counts as a whole one, or a single early call would project a flood.
    let projected = used * (gone + left) as f64 / gone.max(60) as f64;
    DailyBudget { name, limit, used, projected, status, resets_in_minutes: left }
}

fn table<'a>(heading: &str, rows: impl Iterator<Item = (&'a str, &'a Spend)>) -> Table {
    let mut table = Table::new([heading, "calls", "failed", "input tokens", "cost", "median", "p95"]);
    for (name, spend) in rows {
        table.row([
            name.to_owned(),
            spend.calls.to_string(),
            spend.failed.to_string(),
            spend.input_tokens.to_string(),
            dollars(spend.cost_usd),
            or_dash(spend.median_ms, milliseconds),
            or_dash(spend.p95_ms, milliseconds),
        ]);
    }
    table
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}",
            table("window", self.windows.iter().map(|(window, spend)| (window.title(), &spend.total)))
        )?;
        if let Some(shown) = self.windows.get(&self.window).filter(|shown| shown.total.calls > 0) {
            for (heading, parts) in [("tool", &shown.by_tool), ("kind", &shown.by_kind)] {
                let rows = parts.iter().map(|(name, spend)| (name.as_str(), spend));
                writeln!(f, "{}", table(&format!("{heading}, {}", self.window.title()), rows))?;
            }
            if shown.total.estimated > 0 {
                writeln!(f, "Calls whose tokens and cost are estimated: {}", shown.total.estimated)?;
            }
        }
        if let Some(most) = self.history.values().map(|day| day.calls).max().filter(|&most| most > 0) {
            const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
            let line: String =
                self.history.values().map(|day| BARS[(day.calls * 8).div_ceil(most) as usize]).collect();
            writeln!(f, "Calls a day, 30 days: {line} (at most {most})")?;
        }
        self.budgets.iter().try_for_each(|budget| budget.fmt(f))?;
        if let Some(Balance { declared_usd, spent_usd, remaining_usd, .. }) = self.balance {
            let [declared, spent, remaining] = [declared_usd, spent_usd, remaining_usd].map(dollars);
            writeln!(f, "Remaining: {remaining} (the declared {declared} minus {spent} measured here)")?;
        }
        self.problem.iter().try_for_each(|problem| writeln!(f, "{problem}"))?;
        writeln!(
            f,
            "Measured on this machine at ${} a million input tokens. This is not the vendor's bill.",
            self.price_per_million
        )
    }
}

impl fmt::Display for DailyBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDTH: usize = 20;
        let share = if self.used < self.limit { self.used / self.limit } else { 1.0 };
        let filled = (share * WIDTH as f64) as usize;
        let show =
            |amount: f64| if self.name == "daily_usd" { dollars(amount) } else { format!("{amount:.0}") };
        writeln!(
            f,
            "{}: {}{} {} {}: {} of {}, heading for {}; resets in {} h {} min",
            self.name,
            "█".repeat(filled),
            "░".repeat(WIDTH - filled),
            percent(share),
            self.status,
            show(self.used),
            show(self.limit),
            show(self.projected),
            self.resets_in_minutes / 60,
            self.resets_in_minutes % 60,
        )
    }
}
