//! `jev_choose`: ranks options by how well each fits and how risky it is.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::calls::{Totals, ask_all, invalid};
use super::questions::{NamedQuestion, label, request_each};
use crate::jev::table::{Table, decimal, or_dash, percent};
use crate::jev::wire::rounded;
use crate::jev::{Answer, Classifier, Error, Question, Response};

const MOST_OPTIONS: usize = 10;
const FIT_LEVELS: [&str; 4] = [
    "It does not reach the goal",
    "It reaches part of the goal, with serious gaps",
    "It reaches the goal, with small drawbacks",
    "It reaches the whole goal with no real drawback",
];

/// The arguments of [`choose`].
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChooseInput {
    /// Two to ten options.
    pub options: Vec<String>,
    /// The goal and its constraints.
    #[serde(default)]
    pub context: String,
    /// Another model than the classifier's own.
    pub model: Option<String>,
}

/// One option's marks. A mark that Jev did not give is `None`, and so is the composite that needs it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedOption {
    /// Its place in the input, from 0.
    pub index: usize,
    /// The start of its text.
    pub label: String,
    /// How well it serves the goal, from 0 to 3.
    pub fit: Option<f64>,
    /// The probability that it fails, costs heavily or does harm.
    pub risk: Option<f64>,
    /// `fit / 3 × (1 − risk)`.
    pub composite: Option<f64>,
    /// The confidence of `fit`.
    pub confidence: Option<f64>,
}

/// The result of [`choose`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The options, best first.
    pub ranking: Vec<RankedOption>,
    /// The best option's index, if every option has a composite.
    pub recommended: Option<usize>,
    /// The model, cost and time.
    #[serde(flatten)]
    pub totals: Totals,
}

/// Judges each option on its own, so that their order cannot sway the result.
///
/// # Errors
/// Invalid arguments, or any request's failure: a ranking with a gap would mislead.
pub fn choose(jev: &dyn Classifier, input: &ChooseInput) -> Result<Choice, Error> {
    if !(2..=MOST_OPTIONS).contains(&input.options.len()) {
        return Err(invalid(format!("give 2 to {MOST_OPTIONS} options, not {}", input.options.len())));
    }
    let fit = Question::score("How well does `option` serve the goal, given any `context`?", &FIT_LEVELS);
    let risk = Question::noul(
        "Is `option` likely to fail, cost heavily or do harm?",
        "Failure, heavy cost or harm is likely",
        "It is likely to work at a modest cost",
    );
    let questions = [NamedQuestion::new("fit", fit), NamedQuestion::new("risk", risk)];
    let requests =
        request_each(jev, input.model.as_deref(), &input.context, ("option", &input.options), &questions)?;
    let responses: Vec<Response> =
        ask_all(jev, &requests, MOST_OPTIONS)?.into_iter().collect::<Result<_, _>>()?;
    let mut ranking: Vec<_> = input.options.iter().zip(&responses).enumerate().map(ranked).collect();
    let mark = |mark: Option<f64>| mark.unwrap_or(-1.0);
    ranking.sort_by(|a, b| {
        mark(b.composite).total_cmp(&mark(a.composite)).then(mark(b.fit).total_cmp(&mark(a.fit)))
    });
    let complete = ranking.iter().all(|option| option.composite.is_some());
    let recommended = ranking.first().filter(|_| complete).map(|best| best.index);
    Ok(Choice { ranking, recommended, totals: Totals::of(&responses) })
}

fn ranked((index, (text, response)): (usize, (&String, &Response))) -> RankedOption {
    let (fit, risk) = (response.number("fit"), response.number("risk"));
    let top = (FIT_LEVELS.len() - 1) as f64;
    RankedOption {
        index,
        label: label(text),
        fit,
        risk,
        composite: fit.zip(risk).map(|(fit, risk)| rounded(fit / top * (1.0 - risk))),
        confidence: response.answers.get("fit").and_then(Answer::confidence),
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["#", "option", "composite", "fit (0-3)", "risk", "confidence"]);
        for option in &self.ranking {
            table.row([
                option.index.to_string(),
                option.label.clone(),
                or_dash(option.composite, |composite| format!("{composite:.3}")),
                or_dash(option.fit, decimal),
                or_dash(option.risk, percent),
                or_dash(option.confidence, decimal),
            ]);
        }
        match self.recommended {
            Some(index) => writeln!(f, "{table}\nRecommended: option {index}.")?,
            None => writeln!(f, "{table}\nNo recommendation: Jev left a question unanswered.")?,
        }
        self.totals.fmt(f)
    }
}
