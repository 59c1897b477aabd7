//! The only way out to the service: each request is booked against the budgets before it is sent, and settled after.

use std::mem::discriminant;

use super::Jev;
use super::breaker::is_outage;
use super::records::{Day, HISTORY_DAYS, Now, RecentCall, Records, short_hash};
use super::tally::{Tally, to_nano, to_usd};
use crate::jev::table::dollars;
use crate::jev::{Cause, Classifier, Error, Question, Request, Response};

/// Who a request is for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Asker<'a> {
    /// The guard, about this kind of event.
    Guard(&'a str),
    Triage,
    /// A caller, by the name that it gives.
    Tool(&'a str),
}

impl<'a> Asker<'a> {
    /// The tool and the kind that the records file its requests under.
    const fn filing(self) -> (&'a str, &'a str) {
        match self {
            Self::Guard(kind) => ("guard", kind),
            Self::Triage => ("triage", "triage"),
            Self::Tool(name) => (name, "tool"),
        }
    }

    pub(super) fn filed_as(tool: &'a str, kind: &'a str) -> Self {
        match kind {
            "tool" => Self::Tool(tool),
            "triage" => Self::Triage,
            _ => Self::Guard(kind),
        }
    }

    pub(super) const fn is_guard(self) -> bool {
        matches!(self, Self::Guard(_))
    }

    const fn is_tool(self) -> bool {
        matches!(self, Self::Tool(_))
    }
}

/// The share of a daily budget that is kept for the guard, so that an agent's tool calls cannot silence it.
const GUARD_SHARE: u64 = 5;

/// A [`Classifier`] that keeps to the budgets and records what it spends. [`Jev::metered`] makes one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Metered<'a> {
    pub(super) jev: &'a Jev,
    pub(super) asker: Asker<'a>,
    pub(super) session: Option<&'a str>,
}

impl Classifier for Metered<'_> {
    fn ask(&self, request: &Request) -> Result<Response, Error> {
        let settings = &self.jev.settings;
        let timeout = match self.asker {
            Asker::Guard(_) => settings.timeout_ms,
            Asker::Triage => settings.tool_timeout_ms.min(4_000),
            Asker::Tool(_) => settings.tool_timeout_ms,
        };
        let client =
            self.jev.client()?.clone().with_timeout(std::time::Duration::from_millis(timeout.into()));
        let (booked_at, service) = (Now::read(), short_hash(&client.identity()));
        let estimate = request.estimated_tokens();
        self.update(&booked_at, |records| self.book(records, &booked_at, &service, request, estimate))??;
        let mut outcome = client.ask(request);
        if let Ok(response) = &mut outcome {
            response.cost_usd =
                response.cost_usd.or(response.input_tokens.map(|tokens| to_usd(self.price(tokens))));
        }
        // If this fails the booking stands, at its estimate, and the answer is still good.
        drop(
            self.update(&booked_at, |records| self.settle(records, &booked_at, service, estimate, &outcome)),
        );
        outcome
    }

    fn model(&self) -> &str {
        self.jev.settings.model()
    }
}

impl Metered<'_> {
    /// Counts something that involved no request.
    pub(super) fn note(&self, change: impl Fn(&mut Tally)) {
        let now = Now::read();
        drop(self.update(&now, |records| self.count(records, &now, change)));
    }

    fn update<T>(&self, now: &Now, change: impl FnOnce(&mut Records) -> T) -> Result<T, Error> {
        Records::update(self.jev.directory()?, now, change)
    }

    fn price(&self, tokens: u64) -> u64 {
        to_nano(tokens as f64 * self.jev.settings.price_per_million / 1e6)
    }

    fn count(&self, records: &mut Records, now: &Now, change: impl Fn(&mut Tally)) {
        let (tool, kind) = self.asker.filing();
        let apply = |day: &mut Day| {
            change(day.entry(tool.to_owned()).or_default().entry(kind.to_owned()).or_default());
        };
        apply(records.days.entry(now.days_ago(0)).or_default());
        if let Some(id) = self.session {
            let session = records.sessions.entry(short_hash(id)).or_default();
            session.last_ms = now.ms();
            apply(&mut session.requests);
        }
    }

    fn book(
        &self,
        records: &mut Records,
        now: &Now,
        service: &str,
        request: &Request,
        estimate: u64,
    ) -> Result<(), Error> {
        let admitted = self
            .within_budgets(records, now, estimate)
            .and_then(|()| self.past_breaker(records, now, service));
        self.count(records, now, |tally| {
            if admitted.is_err() {
                tally.withheld += 1;
                return;
            }
            tally.calls += 1;
            tally.estimated += 1;
            tally.input_tokens += estimate;
            tally.cost_nano += self.price(estimate);
            for question in request.questions.values() {
                *tally.questions.entry(type_name(question).to_owned()).or_default() += 1;
            }
        });
        admitted
    }

    fn within_budgets(&self, records: &Records, now: &Now, estimate: u64) -> Result<(), Error> {
        let budget = &self.jev.settings.budget;
        let spent = |limit: String| Err(Error::new(Cause::Budget, limit));
        let (name, limit) = match self.asker {
            Asker::Tool(_) => ("tool_session_calls", budget.tool_session_calls),
            _ => ("session_calls", Some(budget.session_calls)),
        };
        let shares_limit =
            |tool, kind| discriminant(&Asker::filed_as(tool, kind)) == discriminant(&self.asker);
        let in_session = records.of_session(self.session).filter(|&(tool, kind, _)| shares_limit(tool, kind));
        let calls: u64 = in_session.map(|(.., tally)| tally.calls).sum();
        if let Some(limit) = limit.filter(|&limit| calls >= limit) {
            return spent(format!("{name} is {limit}"));
        }

        // A tool's process may not have the hook's environment, so the records also say whether the guard asks.
        let guard_asks = || {
            self.jev.settings.enabled
                || records
                    .since(now.days_ago(HISTORY_DAYS))
                    .any(|(tool, kind, _)| Asker::filed_as(tool, kind).is_guard())
        };
        let reserves = !self.asker.is_guard() && guard_asks();
        let usable = |limit: u64| if reserves { limit - limit / GUARD_SHARE } else { limit };
        let note = if reserves { ", of which the last fifth is kept for the guard" } else { "" };
        let today = records.of_day(&now.days_ago(0));
        if let Some(limit) = budget.daily_calls.filter(|&limit| today.calls >= usable(limit)) {
            return spent(format!("daily_calls is {limit}{note}"));
        }
        match budget
            .daily_usd
            .filter(|&limit| today.cost_nano + self.price(estimate) > usable(to_nano(limit)))
        {
            Some(limit) => spent(format!("daily_usd is {}{note}", dollars(limit))),
            None => Ok(()),
        }
    }

    fn past_breaker(&self, records: &mut Records, now: &Now, service: &str) -> Result<(), Error> {
        let Some(breaker) = records.breakers.get_mut(service).filter(|_| !self.asker.is_tool()) else {
            return Ok(());
        };
        let admitted = breaker.admit(now.ms());
        admitted.map_err(|seconds| {
            Error::new(Cause::Paused, format!("next try in {seconds} s; {}", breaker.last_failure))
        })
    }

    fn settle(
        &self,
        records: &mut Records,
        booked_at: &Now,
        service: String,
        estimate: u64,
        outcome: &Result<Response, Error>,
    ) {
        self.count(records, booked_at, |tally| {
            let (tokens, cost) = match outcome {
                Ok(response) => {
                    tally.retries += u64::from(response.retries);
                    tally.output_tokens += response.output_tokens.unwrap_or_default();
                    tally.time(response.latency_ms);
                    (response.input_tokens, response.cost_usd.map(to_nano))
                }
                Err(error) => {
                    tally.retries += u64::from(error.retries);
                    tally.failed += 1;
                    (Some(0), Some(0))
                }
            };
            if let Some(tokens) = tokens {
                tally.input_tokens = (tally.input_tokens + tokens).saturating_sub(estimate);
                tally.estimated = tally.estimated.saturating_sub(1);
            }
            if let Some(cost) = cost {
                tally.cost_nano = (tally.cost_nano + cost).saturating_sub(self.price(estimate));
            }
        });
        match outcome {
            _ if self.asker.is_tool() => {
                records.recent.push_front(RecentCall::new(self.asker.filing().0, booked_at, outcome))
            }
            Ok(_) => drop(records.breakers.remove(&service)),
            Err(error) if is_outage(error.cause) => {
                records.breakers.entry(service).or_default().fail(Now::read().ms(), error.to_string());
            }
            Err(_) => {}
        }
    }
}

const fn type_name(question: &Question) -> &'static str {
    match question {
        Question::Noul { .. } => "noul",
        Question::Choice { .. } => "choice",
        Question::Score { .. } => "score",
    }
}
