//! `jev_decision`: several questions about one state, in one request.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::calls::{Totals, invalid};
use super::questions::{NamedQuestion, request, value};
use crate::jev::table::{Table, decimal, or_dash};
use crate::jev::{Answer, Classifier, Content, Error};

/// The arguments of [`decision`].
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DecisionInput {
    /// What is judged: text, an object or an array.
    pub state: Content,
    /// What to ask about it.
    pub questions: Vec<NamedQuestion>,
    /// Another model than the classifier's own.
    pub model: Option<String>,
}

/// The result of [`decision`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// Each question's answer, by name; `None` where Jev gave none.
    pub answers: IndexMap<String, Option<Answer>>,
    /// The model, cost and time.
    #[serde(flatten)]
    pub totals: Totals,
}

/// Asks the caller's own questions about one state.
///
/// # Errors
/// Invalid arguments, or the request's failure.
pub fn decision(jev: &dyn Classifier, input: &DecisionInput) -> Result<Decision, Error> {
    if input.state.is_empty() || matches!(input.state, Content::Scalar(_)) {
        return Err(invalid("the state must be text, an object or an array, and not empty"));
    }
    let request = request(jev, input.model.as_deref(), input.state.clone(), &input.questions)?;
    let response = jev.ask(&request)?;
    let answers = request.questions.keys().map(|name| (name.clone(), response.answers.get(name).cloned()));
    Ok(Decision { answers: answers.collect(), totals: Totals::of([&response]) })
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["question", "answer", "confidence"]);
        for (name, answer) in &self.answers {
            let confidence = answer.as_ref().and_then(Answer::confidence);
            table.row([name.clone(), value(answer.as_ref()), or_dash(confidence, decimal)]);
        }
        write!(f, "{table}\n{}", self.totals)
    }
}
