//! `jev_batch`: the same questions about each of many items.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::calls::{Totals, ask_all, invalid};
use super::questions::{NamedQuestion, label, request_each, value, within};
use crate::jev::table::{Table, decimal};
use crate::jev::{Answer, Classifier, Error, Question};
use crate::limits;
use crate::strings::excerpt;

const USUAL_CONCURRENCY: usize = 4;
const MOST_CONCURRENCY: usize = 8;

/// Ready-made questions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Preset {
    /// A score from very negative (0) to very positive (4).
    Sentiment,
    /// A score from no deadline (0) to blocking now (3).
    Priority,
    /// A choice of question, request, report, problem or chat.
    Intent,
    /// Whether it holds personal data, and whether it holds a secret.
    Pii,
    /// Whether it is spam.
    Spam,
}

impl Preset {
    /// The preset's questions, which call the text `item`.
    pub fn questions(self) -> Vec<NamedQuestion> {
        let noul = |name, asks, yes, no| NamedQuestion::new(name, Question::noul(asks, yes, no));
        let score = |name, asks, levels: &[&str]| NamedQuestion::new(name, Question::score(asks, levels));
        match self {
            Self::Sentiment => vec![score(
                "sentiment",
                "How does the writer of `item` feel?",
                &["Angry or very unhappy", "Displeased", "Neutral or mixed", "Pleased", "Delighted"],
            )],
            Self::Priority => vec![score(
                "priority",
                "How soon must `item` be dealt with?",
                &["P3: there is no deadline", "P2: this week", "P1: today", "P0: it is blocking people now"],
            )],
            Self::Intent => {
                let options = [
                    ("question", "To learn something"),
                    ("request", "To have something done"),
                    ("report", "To pass on news or a status"),
                    ("problem", "To say that something is broken"),
                    ("chat", "Small talk, or none of the others"),
                ];
                vec![NamedQuestion::new("intent", Question::choice("Why was `item` written?", options))]
            }
            Self::Pii => vec![
                noul(
                    "has_personal_data",
                    "Does `item` hold personal data?",
                    "It gives a private person's contact details, address, or identity, health or payment data",
                    "Nothing in it is about an identifiable private person",
                ),
                noul(
                    "has_secret",
                    "Does `item` hold a secret?",
                    "It holds a password, token or private key, or a mark where one was redacted",
                    "It holds no credential",
                ),
            ],
            Self::Spam => vec![noul(
                "is_spam",
                "Is `item` spam?",
                "Unsolicited advertising, a scam or phishing",
                "A message that its reader would expect",
            )],
        }
    }
}

/// The order of a batch's rows. Rows without the number go last, and ties keep the input's order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    /// Highest first, if a question is named or the only one is a score.
    #[default]
    Auto,
    /// Highest first.
    Desc,
    /// Lowest first.
    Asc,
    /// As in the input.
    None,
}

/// The arguments of [`batch`].
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BatchInput {
    /// The texts to judge.
    pub items: Vec<String>,
    /// What to ask about each, unless there is a preset.
    pub questions: Vec<NamedQuestion>,
    /// Ready-made questions.
    pub preset: Option<Preset>,
    /// Background that is sent with every item.
    pub context: String,
    /// How many requests are in flight at once: 4, or up to 8.
    pub concurrency: Option<usize>,
    /// The rows' order.
    pub sort: Sort,
    /// The noul or score to sort by.
    #[serde(alias = "sortBy")]
    pub sort_by: Option<String>,
    /// Another model than the classifier's own.
    pub model: Option<String>,
}

/// One item's outcome.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BatchRow {
    /// Its place in the input, from 0.
    pub index: usize,
    /// The start of its text.
    pub label: String,
    /// The answers, by question.
    pub answers: IndexMap<String, Answer>,
    /// Why its request failed.
    pub error: Option<String>,
}

/// The result of [`batch`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Batch {
    /// The questions' names.
    pub columns: Vec<String>,
    /// One row for each item.
    pub rows: Vec<BatchRow>,
    /// How many rows failed.
    pub failed: usize,
    /// The question that the rows are sorted by.
    pub sorted_by: Option<String>,
    /// The model, cost and time.
    #[serde(flatten)]
    pub totals: Totals,
}

/// Makes one request for each item. A row whose request fails carries the error.
///
/// # Errors
/// Invalid arguments, or the first failure if every request failed.
pub fn batch(jev: &dyn Classifier, input: &BatchInput) -> Result<Batch, Error> {
    let questions = match (input.preset, input.questions.is_empty()) {
        (Some(preset), true) => preset.questions(),
        (None, false) => input.questions.clone(),
        _ => return Err(invalid("give either questions or a preset")),
    };
    if input.items.is_empty() {
        return Err(invalid("give at least one item"));
    }
    within(limits::JEV_BATCH_ITEMS, input.items.len())?;
    let sorted_by = sort_key(input, &questions)?;
    let requests =
        request_each(jev, input.model.as_deref(), &input.context, ("item", &input.items), &questions)?;
    let outcomes =
        ask_all(jev, &requests, input.concurrency.unwrap_or(USUAL_CONCURRENCY).min(MOST_CONCURRENCY))?;
    let totals = Totals::of(outcomes.iter().flatten());
    let mut rows = Vec::new();
    for (index, (item, outcome)) in input.items.iter().zip(outcomes).enumerate() {
        let error = outcome.as_ref().err().map(Error::to_string);
        rows.push(BatchRow {
            index,
            label: label(item),
            answers: outcome.unwrap_or_default().answers,
            error,
        });
    }
    if let Some(name) = &sorted_by {
        let direction = if input.sort == Sort::Asc { 1.0 } else { -1.0 };
        let rank = |row: &BatchRow| {
            row.answers.get(name).and_then(Answer::number).map_or(f64::MAX, |n| n * direction)
        };
        rows.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    }
    let columns = questions.into_iter().map(|question| question.name).collect();
    Ok(Batch { columns, failed: rows.len() - totals.calls, rows, sorted_by, totals })
}

fn sort_key(input: &BatchInput, questions: &[NamedQuestion]) -> Result<Option<String>, Error> {
    let is_number = |named: &NamedQuestion| !matches!(named.question, Question::Choice { .. });
    match (input.sort, &input.sort_by, questions) {
        (Sort::None, ..) => Ok(None),
        (_, Some(name), _) if questions.iter().any(|named| named.name == *name && is_number(named)) => {
            Ok(Some(name.clone()))
        }
        (_, Some(name), _) => {
            Err(invalid(format!("there is no noul or score `{}` to sort by", excerpt(name))))
        }
        (Sort::Auto, None, [NamedQuestion { name, question: Question::Score { .. } }]) => {
            Ok(Some(name.clone()))
        }
        (Sort::Auto, None, _) => Ok(None),
        (_, None, [only]) if is_number(only) => Ok(Some(only.name.clone())),
        (_, None, _) => Err(invalid("name the noul or score to sort by")),
    }
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["#", "item"].into_iter().chain(self.columns.iter().map(String::as_str)));
        for row in &self.rows {
            let cell = |name: &String| match row.answers.get(name) {
                _ if row.error.is_some() => "failed".to_owned(),
                answer @ (None | Some(Answer::Noul { .. })) => value(answer),
                Some(answer) => match answer.confidence() {
                    Some(confidence) => format!("{} ({})", value(Some(answer)), decimal(confidence)),
                    None => value(Some(answer)),
                },
            };
            table.row(
                [row.index.to_string(), row.label.clone()].into_iter().chain(self.columns.iter().map(cell)),
            );
        }
        writeln!(f, "{table}")?;
        for row in &self.rows {
            row.error.iter().try_for_each(|error| writeln!(f, "Item {} failed: {error}", row.index))?;
        }
        self.totals.fmt(f)
    }
}
