//! One state, and the questions about it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::redact::{REDACTED, redact, redact_in_place};

/// JSON whose objects keep their order, because the model weighs what comes first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Content {
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Content>),
    /// An object.
    Fields(IndexMap<String, Content>),
    /// A number, a boolean or null.
    Scalar(serde_json::Value),
}

impl Content {
    /// An object with these fields, in this order, leaving out the empty ones.
    pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let kept = fields.into_iter().filter(|(_, value)| !value.is_empty());
        Self::Fields(kept.map(|(name, value)| (name.to_owned(), value)).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Fields(fields) => fields.is_empty(),
            Self::Scalar(value) => value.is_null(),
        }
    }

    fn redact(&mut self) {
        let mut left = vec![self];
        while let Some(content) = left.pop() {
            match content {
                Self::Text(text) => redact_in_place(text),
                Self::List(items) => left.extend(items),
                Self::Fields(fields) => {
                    for (name, value) in fields {
                        let names_secret = redact(&format!("{name}='x'")).contains(REDACTED);
                        match value {
                            Self::Text(text) if names_secret => REDACTED.clone_into(text),
                            _ => left.push(value),
                        }
                    }
                }
                Self::Scalar(_) => {}
            }
        }
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Self>> FromIterator<T> for Content {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// One narrow judgement about the state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Question {
    /// Yes or no.
    Noul {
        /// The question.
        instructions: Content,
        /// What `true` and `false` mean.
        #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
        criteria: IndexMap<String, Content>,
    },
    /// One of several options.
    Choice {
        /// The question.
        instructions: Content,
        /// Each option's name and description.
        criteria: IndexMap<String, Content>,
    },
    /// A place on a scale.
    Score {
        /// The question.
        instructions: Content,
        /// The levels, lowest first.
        criteria: Vec<Content>,
    },
}

impl Question {
    /// A yes-or-no question, with both sides described.
    pub fn noul(instructions: &str, yes: &str, no: &str) -> Self {
        Self::Noul { instructions: instructions.into(), criteria: described([("true", yes), ("false", no)]) }
    }

    /// A choice among named and described options.
    pub fn choice<'a>(instructions: &str, options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self::Choice { instructions: instructions.into(), criteria: described(options) }
    }

    /// A scale of described levels, lowest first.
    pub fn score(instructions: &str, levels: &[&str]) -> Self {
        let criteria = levels.iter().map(|&level| level.into()).collect();
        Self::Score { instructions: instructions.into(), criteria }
    }
}

fn described<'a>(options: impl IntoIterator<Item = (&'a str, &'a str)>) -> IndexMap<String, Content> {
    options.into_iter().map(|(name, meaning)| (name.to_owned(), meaning.into())).collect()
}

/// The body of `POST /v1/systemone`.
///
/// ```
/// use rh_guard::jev::{DEFAULT_MODEL, Question, Request};
///
/// let request = Request::new(DEFAULT_MODEL, "git stash drop")
///     .with("loses_work", Question::noul("Does this discard saved work?", "It is gone", "Nothing is lost"));
/// assert!(request.to_json().contains(r#""type":"noul""#));
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// The model's id or alias.
    pub model: String,
    /// What is judged.
    pub state: Content,
    /// The questions, by ids that the model never sees.
    pub questions: IndexMap<String, Question>,
}

impl Request {
    /// A request with no question yet.
    pub fn new(model: &str, state: impl Into<Content>) -> Self {
        Self { model: model.to_owned(), state: state.into(), questions: IndexMap::new() }
    }

    /// The same request with one more question.
    #[must_use]
    pub fn with(mut self, id: &str, question: Question) -> Self {
        self.questions.insert(id.to_owned(), question);
        self
    }

    /// Takes secrets out of the state and the questions' text.
    pub(crate) fn redact(&mut self) {
        self.state.redact();
        for question in self.questions.values_mut() {
            match question {
                Question::Noul { instructions, criteria } | Question::Choice { instructions, criteria } => {
                    criteria.values_mut().chain([instructions]).for_each(Content::redact);
                }
                Question::Score { instructions, criteria } => {
                    criteria.iter_mut().chain([instructions]).for_each(Content::redact);
                }
            }
        }
    }

    /// The body to send.
    pub fn to_json(&self) -> String {
        // Every key is a string, so this cannot fail.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// About how many input tokens this is billed as. No tokenizer is published, so the guess errs high.
    pub fn estimated_tokens(&self) -> u64 {
        const OVERHEAD: u64 = 280;
        OVERHEAD + self.to_json().len() as u64 * 2 / 7
    }
}
