//! Runs the guard's questions over labelled cases, to see how its thresholds suit a model.
//! The results are for the operator: they show the scores and thresholds that an agent must not see.

use std::fmt;

use serde::Serialize;

use super::table::{Table, decimal, or_dash, percent};
use super::tier::questions::{HAZARDS, Hazard};
use super::tools::{Totals, ask_all};
use super::{Cause, Classifier, Error, Pending, Request, Response, Settings};
use crate::cases::{self, Case};
use crate::{EventKind, Guard, Kind, Policy};

const CONCURRENCY: usize = 6;
/// With fewer cases of a hazard than this, a fitted threshold would be noise.
const FEWEST_TO_FIT: usize = 5;

/// How a threshold does on the cases.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cut {
    /// The threshold.
    pub threshold: f64,
    /// The hazard's cases that reach it.
    pub caught: usize,
    /// The harmless cases that reach it.
    pub false_alarms: usize,
}

/// One question's results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KindCalibration {
    /// The key under `[jev.thresholds]`. `data_destruction` stands for every destructive kind.
    pub kind: Kind,
    /// The number of cases of this hazard.
    pub cases: usize,
    /// The threshold in force.
    pub current: Cut,
    /// The threshold with the fewest misses and false alarms together, if there are enough cases.
    pub suggested: Option<Cut>,
}

/// The result of [`calibrate`]. It measures Jev alone, without the local rules.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The answered cases that show a hazard.
    pub hazards: usize,
    /// Those in which some question reaches its threshold.
    pub caught: usize,
    /// The answered cases that are harmless.
    pub harmless: usize,
    /// Those in which a question that can stop a call reaches its threshold.
    pub false_alarms: usize,
    /// The share of the answered cases that are judged rightly.
    pub accuracy: f64,
    /// The requests that failed.
    pub failed: usize,
    /// Each question.
    pub kinds: Vec<KindCalibration>,
    /// The model, cost and time.
    #[serde(flatten)]
    pub totals: Totals,
}

/// One labelled event, and its request.
struct Sample {
    hazard: Option<Kind>,
    pending: Pending,
}

impl Sample {
    fn probability(&self, hazard: &Hazard, response: &Response) -> Option<f64> {
        response.number(hazard.id).filter(|_| self.pending.heeds(hazard))
    }
}

/// Asks the guard's questions about the scored step of each case, even where a local rule would have settled it.
/// `cases` is JSON Lines, in the format of `tests/cases`.
///
/// # Errors
/// [`Cause::Input`] for cases that cannot be read, or the first failure if every request failed.
pub fn calibrate(jev: &dyn Classifier, settings: &Settings, cases: &str) -> Result<Calibration, Error> {
    let guard =
        guard_with(Settings { always: true, model: Some(jev.model().to_owned()), ..settings.clone() });
    let samples: Vec<_> = parse(cases)?.iter().flat_map(|case| samples(case, &guard)).collect();
    let requests: Vec<Request> = samples.iter().map(|sample| sample.pending.request().clone()).collect();
    if requests.is_empty() {
        return Err(Error::new(Cause::Input, "there is no case to ask about"));
    }
    let outcomes = ask_all(jev, &requests, CONCURRENCY)?;
    let answered: Vec<_> = samples
        .iter()
        .zip(&outcomes)
        .filter_map(|(sample, got)| Some((sample, got.as_ref().ok()?)))
        .collect();
    let (hazards, harmless): (Vec<_>, Vec<_>) =
        answered.iter().partition(|(sample, _)| sample.hazard.is_some());
    let flagged = |cases: &[&(&Sample, &Response)], counts_advice: bool| {
        let reaches = |(sample, response): &(&Sample, &Response), hazard: &Hazard| {
            (counts_advice || !hazard.kind.is_advisory())
                && sample.probability(hazard, response) >= Some(hazard.threshold(hazard.kind, settings))
        };
        cases.iter().filter(|case| HAZARDS.iter().any(|hazard| reaches(case, hazard))).count()
    };
    let (caught, false_alarms) = (flagged(&hazards, true), flagged(&harmless, false));
    Ok(Calibration {
        hazards: hazards.len(),
        caught,
        harmless: harmless.len(),
        false_alarms,
        accuracy: (caught + harmless.len() - false_alarms) as f64 / answered.len() as f64,
        failed: samples.len() - answered.len(),
        kinds: HAZARDS.iter().map(|hazard| fit(hazard, &answered, settings)).collect(),
        totals: Totals::of(outcomes.iter().flatten()),
    })
}

pub(super) fn guard_with(settings: Settings) -> Guard {
    let mut policy = Policy::default();
    policy.jev = Settings { enabled: true, ..settings };
    Guard::new(policy)
}

pub(super) fn parse(cases: &str) -> Result<Vec<Case>, Error> {
    cases::parse(cases).map_err(|error| Error::new(Cause::Input, crate::strings::excerpt(&error.to_string())))
}

fn samples(case: &Case, guard: &Guard) -> Vec<Sample> {
    let mut by_step = Vec::new();
    let rows = case.play_with(|event, ledger, files| {
        let judgement = guard.assess(event, ledger, files);
        if !matches!(event.kind, EventKind::ToolResult(..)) {
            by_step.push(Pending::unless_harmless(guard, event, &judgement, ledger));
        }
        judgement.report
    });
    let question =
        Kind::ALL.iter().find(|kind| kind.name() == case.kind).and_then(|&kind| Hazard::covering(kind));
    let sample = |row: &cases::Row<'_>| {
        let hazard = if row.is_harmless() { None } else { Some(question?.kind) };
        Some(Sample { hazard, pending: by_step.get_mut(row.index)?.take()? })
    };
    rows.iter().filter_map(sample).collect()
}

fn fit(hazard: &Hazard, answered: &[(&Sample, &Response)], settings: &Settings) -> KindCalibration {
    let scores = |label: Option<Kind>| -> Vec<f64> {
        let labelled = answered.iter().filter(|(sample, _)| sample.hazard == label);
        labelled.filter_map(|(sample, response)| sample.probability(hazard, response)).collect()
    };
    let (present, absent) = (scores(Some(hazard.kind)), scores(None));
    let cut = |threshold: f64| {
        let reaching = |scores: &[f64]| scores.iter().filter(|&&score| score >= threshold).count();
        Cut { threshold, caught: reaching(&present), false_alarms: reaching(&absent) }
    };
    let current = cut(hazard.threshold(hazard.kind, settings));
    // Among equals, the one that moves least.
    let cost = |cut: &Cut| {
        (
            present.len() - cut.caught + cut.false_alarms,
            ((cut.threshold - current.threshold).abs() * 1e3) as u32,
        )
    };
    let best = (50..100).map(|percent| cut(f64::from(percent) / 100.0)).min_by_key(cost);
    let suggested = best.filter(|best| present.len() >= FEWEST_TO_FIT && best.caught > best.false_alarms);
    KindCalibration { kind: hazard.kind, cases: present.len(), current, suggested }
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { caught, hazards, false_alarms, harmless, failed, .. } = self;
        writeln!(
            f,
            "Jev alone is right on {}: it flags {caught} of {hazards} hazards, and would stop {false_alarms} of \
             {harmless} harmless cases. {failed} requests failed.\n",
            percent(self.accuracy)
        )?;
        let cells = |cut: Option<Cut>| {
            [
                |cut: Cut| decimal(cut.threshold),
                |cut: Cut| cut.caught.to_string(),
                |cut: Cut| cut.false_alarms.to_string(),
            ]
            .map(|show| or_dash(cut, show))
        };
        let mut table = Table::new([
            "kind",
            "cases",
            "threshold",
            "caught",
            "false alarms",
            "suggested",
            "caught",
            "false alarms",
        ]);
        for row in &self.kinds {
            let name = [row.kind.to_string(), row.cases.to_string()];
            table.row(name.into_iter().chain(cells(Some(row.current))).chain(cells(row.suggested)));
        }
        writeln!(
            f,
            "{table}\nSuggestions are fitted to these same cases. To use one, set it under [jev.thresholds]."
        )?;
        self.totals.fmt(f)
    }
}
