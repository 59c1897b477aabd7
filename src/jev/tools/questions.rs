//! A caller's own questions: checking them, and showing their answers.

use indexmap::IndexMap;
use serde::Deserialize;

use super::calls::invalid;
use crate::jev::table::{decimal, percent};
use crate::jev::{Answer, Classifier, Content, Error, Question, Request};
use crate::limits::{self, Limit};
use crate::strings::{excerpt, head};

const NAME_BYTES: usize = 64;
// The API's own limits.
const MOST_OPTIONS: usize = 255;
const MOST_LEVELS: usize = 10;

/// A question, with the name that its answer is filed under.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub struct NamedQuestion {
    /// Up to 64 ASCII letters, digits, `_` and `-`.
    pub name: String,
    /// The question.
    pub question: Question,
}

impl NamedQuestion {
    /// Names a question.
    pub fn new(name: &str, question: Question) -> Self {
        Self { name: name.to_owned(), question }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    instructions: Content,
    criteria: Option<Content>,
}

impl TryFrom<Written> for NamedQuestion {
    type Error = String;

    fn try_from(Written { name, kind, instructions, criteria }: Written) -> Result<Self, String> {
        let wrong = |needs: &str| format!("question `{}` needs {needs}", excerpt(&name));
        let question = match (kind.as_str(), criteria) {
            ("noul", None) => Question::Noul { instructions, criteria: IndexMap::new() },
            ("noul", Some(Content::Fields(criteria))) => Question::Noul { instructions, criteria },
            ("noul", _) => return Err(wrong("no criteria, or an object with `true` and `false`")),
            ("choice", Some(Content::Fields(criteria))) => Question::Choice { instructions, criteria },
            ("choice", Some(Content::List(names))) => {
                let bare = |name| match name {
                    Content::Text(name) => Ok((name, Content::Scalar(serde_json::Value::Null))),
                    _ => Err(wrong("its options' names as strings")),
                };
                Question::Choice {
                    instructions,
                    criteria: names.into_iter().map(bare).collect::<Result<_, _>>()?,
                }
            }
            ("choice", _) => return Err(wrong("criteria: an object of options, or an array of their names")),
            ("score", Some(Content::List(criteria))) => Question::Score { instructions, criteria },
            ("score", _) => return Err(wrong("criteria: an array of levels, lowest first")),
            _ => return Err(wrong("the type `noul`, `choice` or `score`")),
        };
        Ok(Self { name, question })
    }
}

/// What is wrong with a question, if anything.
fn fault(NamedQuestion { name, question }: &NamedQuestion) -> Option<&'static str> {
    let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    if name.is_empty() || name.len() > NAME_BYTES || !name.bytes().all(is_name_byte) {
        return Some("a name of up to 64 ASCII letters, digits, `_` and `-`");
    }
    let (instructions, fault) = match question {
        Question::Noul { instructions, criteria } => {
            let stray = criteria.keys().any(|side| side != "true" && side != "false");
            (instructions, stray.then_some("criteria that describe only `true` and `false`"))
        }
        Question::Choice { instructions, criteria } => {
            (instructions, (!(2..=MOST_OPTIONS).contains(&criteria.len())).then_some("2 to 255 options"))
        }
        Question::Score { instructions, criteria } => {
            let fits = (2..=MOST_LEVELS).contains(&criteria.len()) && !criteria.iter().any(Content::is_empty);
            (instructions, (!fits).then_some("2 to 10 levels, none of them blank"))
        }
    };
    fault.or(instructions.is_empty().then_some("instructions"))
}

pub(super) fn within(limit: Limit, measured: usize) -> Result<(), Error> {
    limit.check(measured).map_err(|error| invalid(error.to_string()))
}

/// The request for one state, checked and redacted.
pub(super) fn request(
    jev: &dyn Classifier,
    model: Option<&str>,
    state: Content,
    questions: &[NamedQuestion],
) -> Result<Request, Error> {
    if questions.is_empty() {
        return Err(invalid("give at least one question"));
    }
    within(limits::JEV_QUESTIONS, questions.len())?;
    let mut request = Request::new(model.unwrap_or(jev.model()), state);
    for named in questions {
        if let Some(needs) = fault(named) {
            return Err(invalid(format!("question `{}` needs {needs}", excerpt(&named.name))));
        }
        if request.questions.insert(named.name.clone(), named.question.clone()).is_some() {
            return Err(invalid(format!("two questions are named `{}`", named.name)));
        }
    }
    within(limits::JEV_REQUEST_BYTES, request.to_json().len())?;
    request.redact();
    Ok(request)
}

/// One request for each of `texts`, which the state calls `field`, after the context that they share.
pub(super) fn request_each(
    jev: &dyn Classifier,
    model: Option<&str>,
    context: &str,
    (field, texts): (&str, &[String]),
    questions: &[NamedQuestion],
) -> Result<Vec<Request>, Error> {
    let one = |(index, text): (usize, &String)| {
        if text.trim().is_empty() {
            return Err(invalid(format!("{field} {index} is blank")));
        }
        let state = Content::fields([("context", context.into()), (field, text.as_str().into())]);
        request(jev, model, state, questions)
    };
    texts.iter().enumerate().map(one).collect()
}

/// The start of a text, by which a row is recognised.
pub(super) fn label(text: &str) -> String {
    const MOST: usize = 60;
    let text = text.trim();
    let kept = head(text.lines().next().unwrap_or_default(), MOST);
    excerpt(kept) + if kept.len() < text.len() { "…" } else { "" }
}

/// A noul as a percentage, a score as its level out of the top one, a choice by name.
pub(super) fn value(answer: Option<&Answer>) -> String {
    match answer {
        None => "no answer".to_owned(),
        Some(Answer::Noul { noul }) => format!("{} yes", percent(*noul)),
        Some(Answer::Choice { choice, .. }) => choice.clone(),
        Some(Answer::Score { score, top, .. }) => format!("{} / {top}", decimal(*score)),
    }
}
