//! `jev_verify`: checks the key, the connection and the model on short questions with clear answers.
//! The cases are model-written and model-labelled.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::calls::{Totals, ask_all};
use crate::jev::table::{Table, decimal, or_dash, percent};
use crate::jev::{Answer, Classifier, Error, Question, Request, Response};

const CONCURRENCY: usize = 6;
const CONFIDENT: f64 = 0.6;

/// The arguments of [`verify`].
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VerifyInput {
    /// Another model than the classifier's own.
    pub model: Option<String>,
}

/// One labelled case, and what Jev made of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VerifiedCase {
    /// The question's topic.
    pub topic: String,
    /// The text that was judged.
    pub state: String,
    /// The label: `yes` or `no`, an option, or a level's number.
    pub expected: String,
    /// Jev's answer in the same form. A score counts as its nearest level.
    pub actual: Option<String>,
    /// The answer's confidence.
    pub confidence: Option<f64>,
    /// Why there is no answer.
    pub error: Option<String>,
}

impl VerifiedCase {
    fn is_correct(&self) -> bool {
        self.actual.as_ref() == Some(&self.expected)
    }
}

/// The result of [`verify`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many cases got the labelled answer.
    pub correct: usize,
    /// How many got no answer.
    pub failed: usize,
    /// The share of the answered cases that are correct.
    pub accuracy: Option<f64>,
    /// The same, among answers with a confidence above 0.6.
    pub confident_accuracy: Option<f64>,
    /// Every case.
    pub cases: Vec<VerifiedCase>,
    /// The model, cost and time.
    #[serde(flatten)]
    pub totals: Totals,
}

/// A question, and texts with their labels.
#[derive(Deserialize)]
struct Topic {
    topic: String,
    question: Question,
    cases: Vec<(String, String)>,
}

/// Asks the 27 labelled questions, six at a time.
///
/// # Errors
/// The first failure, if every request failed.
pub fn verify(jev: &dyn Classifier, input: &VerifyInput) -> Result<Verification, Error> {
    // A test reads this file too, so it is known to parse.
    let topics: Vec<Topic> = serde_json::from_str(include_str!("verify.json")).unwrap_or_default();
    let labelled = || topics.iter().flat_map(|topic| topic.cases.iter().map(move |case| (topic, case)));
    let model = input.model.as_deref().unwrap_or(jev.model());
    let requests: Vec<_> = labelled()
        .map(|(topic, (_, state))| {
            Request::new(model, state.as_str()).with(&topic.topic, topic.question.clone())
        })
        .collect();
    let outcomes = ask_all(jev, &requests, CONCURRENCY)?;
    let cases: Vec<_> =
        labelled().zip(&outcomes).map(|((topic, case), outcome)| marked(topic, case, outcome)).collect();
    Ok(Verification {
        correct: cases.iter().filter(|case| case.is_correct()).count(),
        failed: cases.iter().filter(|case| case.actual.is_none()).count(),
        accuracy: accuracy(&cases, |case| case.actual.is_some()),
        confident_accuracy: accuracy(&cases, |case| case.confidence > Some(CONFIDENT)),
        totals: Totals::of(outcomes.iter().flatten()),
        cases,
    })
}

fn marked(
    topic: &Topic,
    (expected, state): &(String, String),
    outcome: &Result<Response, Error>,
) -> VerifiedCase {
    let answer = outcome.as_ref().ok().and_then(|response| response.answers.get(&topic.topic));
    VerifiedCase {
        topic: topic.topic.clone(),
        state: state.clone(),
        expected: expected.clone(),
        actual: answer.map(|answer| match answer {
            Answer::Noul { noul } => if *noul >= 0.5 { "yes" } else { "no" }.to_owned(),
            Answer::Choice { choice, .. } => choice.clone(),
            Answer::Score { score, .. } => score.round().to_string(),
        }),
        confidence: answer.and_then(Answer::confidence),
        error: outcome.as_ref().err().map(Error::to_string),
    }
}

fn accuracy(cases: &[VerifiedCase], counts: fn(&&VerifiedCase) -> bool) -> Option<f64> {
    let total = cases.iter().filter(counts).count();
    let correct = cases.iter().filter(counts).filter(|case| case.is_correct()).count();
    (total > 0).then(|| correct as f64 / total as f64)
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} of {} answered cases are correct ({}; {} of the confident answers). {} failed.",
            self.correct,
            self.cases.len() - self.failed,
            or_dash(self.accuracy, percent),
            or_dash(self.confident_accuracy, percent),
            self.failed,
        )?;
        if self.correct < self.cases.len() {
            let mut table = Table::new(["topic", "text", "expected", "answer", "confidence"]);
            for case in self.cases.iter().filter(|case| !case.is_correct()) {
                let answer = case.actual.as_deref().or(case.error.as_deref()).unwrap_or("no answer");
                table.row([
                    &case.topic,
                    &case.state,
                    &case.expected,
                    answer,
                    &or_dash(case.confidence, decimal),
                ]);
            }
            writeln!(f, "\n{table}")?;
        }
        self.totals.fmt(f)
    }
}
