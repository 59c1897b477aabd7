//! Jev's answers, read leniently: what is unknown or out of range is left out, and never taken for a "no".

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Cause, Error, Question, Request};
use crate::strings::{bytes_without_bom, excerpt};

/// The answer to one [`Question`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Answer {
    /// Yes or no.
    Noul {
        /// The probability of yes. 0.5 means unsure.
        noul: f64,
    },
    /// One of the options.
    Choice {
        /// The likeliest.
        choice: String,
        /// How far its probability is above chance, from 0 to 1.
        confidence: Option<f64>,
        /// Each option's probability; empty if the server gave no usable distribution.
        probabilities: IndexMap<String, f64>,
    },
    /// A place on the scale.
    Score {
        /// The expected level, from 0 to `top`.
        score: f64,
        /// The highest level.
        top: usize,
        /// How tightly the probabilities gather at one level, from 0 to 1.
        confidence: Option<f64>,
        /// Each level's probability, by its number; empty if the server gave no usable distribution.
        probabilities: IndexMap<String, f64>,
    },
}

impl Answer {
    /// A noul's probability or a score's level.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Noul { noul: number } | Self::Score { score: number, .. } => Some(*number),
            Self::Choice { .. } => None,
        }
    }

    /// The chosen option.
    pub fn choice(&self) -> Option<&str> {
        match self {
            Self::Choice { choice, .. } => Some(choice),
            _ => None,
        }
    }

    /// From 0 (a guess) to 1. For a noul it is the distance from 0.5, doubled.
    pub fn confidence(&self) -> Option<f64> {
        match self {
            Self::Noul { noul } => Some(rounded((2.0 * noul - 1.0).abs())),
            Self::Choice { confidence, .. } | Self::Score { confidence, .. } => *confidence,
        }
    }

    /// Servers disagree on how to compute `confidence`, so it is worked out again where that is possible.
    fn read(json: &Value, question: &Question) -> Option<Self> {
        let stated = up_to(&json["confidence"], 1.0);
        match question {
            Question::Noul { .. } => Some(Self::Noul { noul: up_to(&json["noul"], 1.0)? }),
            Question::Choice { criteria, .. } => {
                let probabilities = distribution(json, criteria.keys().cloned());
                let named = json["choice"].as_str().filter(|name| criteria.contains_key(*name));
                let best = probabilities.values().copied().reduce(f64::max);
                let is_best = |name: &&str| probabilities.get(*name).copied() == best;
                let choice =
                    named.into_iter().chain(probabilities.keys().map(String::as_str)).find(is_best)?;
                let chance = 1.0 / criteria.len().max(2) as f64;
                let confidence = best.map(|best| rounded(((best - chance) / (1.0 - chance)).max(0.0)));
                Some(Self::Choice {
                    choice: choice.to_owned(),
                    confidence: confidence.or(stated),
                    probabilities,
                })
            }
            Question::Score { criteria, .. } => {
                let top = criteria.len().checked_sub(1)?;
                let probabilities = distribution(json, (0..=top).map(|level| level.to_string()));
                let confidence = score_confidence(&probabilities).or(stated);
                Some(Self::Score {
                    score: up_to(&json["score"], top as f64)?,
                    top,
                    confidence,
                    probabilities,
                })
            }
        }
    }
}

fn up_to(json: &Value, most: f64) -> Option<f64> {
    json.as_f64().filter(|number| (0.0..=most).contains(number))
}

/// To three decimals.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

fn distribution(answer: &Value, names: impl Iterator<Item = String>) -> IndexMap<String, f64> {
    let read = |name: String| up_to(&answer["probabilities"][&name], 1.0).map(|share| (name, share));
    // Each value comes rounded to two decimals.
    let sums_to_one =
        |all: &IndexMap<_, f64>| (all.values().sum::<f64>() - 1.0).abs() < 0.01 * (all.len() + 1) as f64;
    names.map(read).collect::<Option<_>>().filter(sums_to_one).unwrap_or_default()
}

fn score_confidence(probabilities: &IndexMap<String, f64>) -> Option<f64> {
    let levels = || probabilities.values().enumerate().map(|(level, share)| (level as f64, *share));
    let (likeliest, _) = levels().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let spread: f64 = levels().map(|(level, share)| share * (level - likeliest).abs()).sum();
    let count = probabilities.len() as f64;
    let even_spread = levels().map(|(level, _)| (level - (count - 1.0) / 2.0).abs()).sum::<f64>() / count;
    Some(rounded((1.0 - spread / even_spread).max(0.0)))
}

/// What came back for one [`Request`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Response {
    /// The versioned id of the model that answered, or else the one that was asked.
    pub model: String,
    /// The usable answers, in the questions' order. A question that is missing here is unanswered.
    pub answers: IndexMap<String, Answer>,
    /// The billed tokens, if the server said.
    pub input_tokens: Option<u64>,
    /// The unbilled tokens, if the server said.
    pub output_tokens: Option<u64>,
    /// The cost in US dollars, if a gateway gave it or the request was metered.
    pub cost_usd: Option<f64>,
    /// The service's id for the request.
    pub request_id: Option<String>,
    /// The time for the whole call.
    pub latency_ms: u64,
    /// How often the request was sent again.
    pub retries: u32,
}

impl Response {
    /// Reads the HTTP reply to `request`, for a caller that does its own I/O.
    ///
    /// # Errors
    /// The one that the status and body describe, or [`Cause::Malformed`] if no question has a usable answer.
    pub fn from_http(request: &Request, status: u16, body: &[u8]) -> Result<Self, Error> {
        Self::read(request, status, body, "")
    }

    /// The same, leaving `key` out of every text, should the server echo it.
    pub(crate) fn read(request: &Request, status: u16, body: &[u8], key: &str) -> Result<Self, Error> {
        let json = serde_json::from_slice::<Value>(bytes_without_bom(body));
        if !(200..300).contains(&status) {
            let json = json.ok().filter(Value::is_object);
            let message = json.as_ref().map_or_else(|| plain_message(body), json_message);
            let cause = Cause::of_status(status, json.is_some());
            return Err(Error::new(cause, shown(&message, key)).with_status(status));
        }
        let malformed = |message: &str| Error::new(Cause::Malformed, message).with_status(status);
        let json = json.map_err(|_| malformed("it is not JSON"))?;
        let read =
            |(id, question): (&String, _)| Some((id.clone(), Answer::read(&json["answers"][id], question)?));
        let answers: IndexMap<_, _> = request.questions.iter().filter_map(read).collect();
        if answers.is_empty() {
            return Err(malformed("it answers none of the questions"));
        }
        let tokens = |name: &str| up_to(&json["usage"][name], 1e9).map(|count| count as u64);
        Ok(Self {
            model: shown(json["model"].as_str().unwrap_or(&request.model), key),
            answers,
            input_tokens: tokens("input_tokens"),
            output_tokens: tokens("output_tokens"),
            cost_usd: up_to(&json["usage"]["cost"], 1e3),
            ..Self::default()
        })
    }

    /// The probability or level that answers a question.
    pub fn number(&self, id: &str) -> Option<f64> {
        self.answers.get(id)?.number()
    }

    /// The option that answers a question.
    pub fn choice(&self, id: &str) -> Option<&str> {
        self.answers.get(id)?.choice()
    }
}

/// A server's text as one short line, without the key.
pub(crate) fn shown(text: &str, key: &str) -> String {
    // Anything shorter is a placeholder, and would match ordinary words.
    const SHORTEST_KEY: usize = 6;
    if key.len() < SHORTEST_KEY { excerpt(text) } else { excerpt(&text.replace(key, "[key]")) }
}

fn plain_message(body: &[u8]) -> String {
    let text = String::from_utf8_lossy(body);
    if text.trim_start().starts_with('<') { String::new() } else { text.into_owned() }
}

/// The message, from wherever the service or a gateway puts it. A validation error's `input` echoes the state,
/// so it is never read.
fn json_message(json: &Value) -> String {
    let places = ["/error", "/error/message", "/message", "/detail", "/detail/message", "/detail/error_type"];
    if let Some(message) = places.iter().find_map(|place| json.pointer(place)?.as_str()) {
        return message.to_owned();
    }
    let violation = |item: &Value| {
        let steps = item["loc"].as_array().into_iter().flatten();
        let place: Vec<_> =
            steps.map(|step| step.as_str().map_or_else(|| step.to_string(), str::to_owned)).collect();
        format!("{}: {}", place.join("."), item["msg"].as_str().unwrap_or("invalid"))
    };
    json["detail"].as_array().into_iter().flatten().map(violation).collect::<Vec<_>>().join("; ")
}
