//! The `[jev]` table. Only the user's own config can set it, and it never holds the key.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::strings::url_host;
use crate::{Kind, Verdict};

/// The pinned model. An alias such as `jev-latest` moves without notice, and thresholds do not carry over.
pub const DEFAULT_MODEL: &str = "jev-1.13.0";

/// The variable that the vendor's own SDKs read the key from.
pub(crate) const KEY_VARIABLE: &str = "TYPESAFE_API_KEY";

/// Each gateway's host, usual key variable, and name for the pinned model.
const GATEWAYS: [(&str, &str, &str); 3] = [
    ("openrouter.ai", "OPENROUTER_API_KEY", "typesafe/jev-1.13"),
    ("ai-gateway.vercel.sh", "AI_GATEWAY_API_KEY", "typesafe-ai/jev-1.13.0"),
    ("inference.do-ai.run", "MODEL_ACCESS_KEY", "typesafe-jev-1.13.0"),
];

/// Whether and how Jev is asked. `docs/jev.md` describes each setting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Whether the guard asks Jev about events.
    pub enabled: bool,
    /// Whether it also asks about events that look harmless.
    pub always: bool,
    /// The verdict for a hazard at its threshold.
    pub verdict: Verdict,
    /// Whether a tool call needs the user's go-ahead when Jev was wanted and did not answer.
    pub ask_when_degraded: bool,
    /// The probability from which any hazard steers.
    #[serde(deserialize_with = "probability")]
    pub steer_at: f64,
    /// Other thresholds, by kind.
    #[serde(deserialize_with = "probabilities")]
    pub thresholds: BTreeMap<Kind, f64>,
    /// The deadline for the guard's requests, retries included.
    pub timeout_ms: u32,
    /// The deadline for each request of a tool.
    pub tool_timeout_ms: u32,
    /// The service or gateway: a root, or one ending in `/v1` or `/v1/systemone`.
    pub url: Option<String>,
    /// Another model than the pinned one.
    pub model: Option<String>,
    /// The variable that holds the key. Empty for a server that takes none.
    pub key_env: Option<String>,
    /// A file that holds the key, for hosts that start without a shell's environment.
    pub key_file: Option<String>,
    /// Sends the key as this user's password, by HTTP Basic, instead of as a bearer token.
    pub basic_user: Option<String>,
    /// Whether each of the user's turns is triaged, in hosts that offer the tools.
    pub triage: bool,
    /// Whether the agent is told when to use the tools.
    pub guidance: bool,
    /// The user's own addition to that guidance.
    pub guidance_extra: String,
    /// US dollars for a million input tokens.
    #[serde(deserialize_with = "amount")]
    pub price_per_million: f64,
    /// Limits on use.
    pub budget: Budget,
}

/// Limits on the use of Jev. A request that would pass one is not sent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Budget {
    /// The most requests that the guard makes in one session. Triage has as many again.
    pub session_calls: u64,
    /// The most requests that the tools make in one session.
    pub tool_session_calls: Option<u64>,
    /// The most requests in a local day, of every kind.
    pub daily_calls: Option<u64>,
    /// The most US dollars in a local day.
    #[serde(deserialize_with = "optional_amount")]
    pub daily_usd: Option<f64>,
    /// The balance that the user read off their account.
    #[serde(deserialize_with = "optional_amount")]
    pub balance_usd: Option<f64>,
    /// The day on which they read it, as `YYYY-MM-DD`. Without it, all measured spend is subtracted.
    #[serde(deserialize_with = "date")]
    pub balance_since: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: false,
            always: false,
            verdict: Verdict::Ask,
            ask_when_degraded: false,
            steer_at: 0.6,
            thresholds: BTreeMap::new(),
            timeout_ms: 1_500,
            tool_timeout_ms: 15_000,
            url: None,
            model: None,
            key_env: None,
            key_file: None,
            basic_user: None,
            triage: false,
            guidance: false,
            guidance_extra: String::new(),
            price_per_million: 0.042,
            budget: Budget::default(),
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            session_calls: 500,
            tool_session_calls: None,
            daily_calls: None,
            daily_usd: None,
            balance_usd: None,
            balance_since: None,
        }
    }
}

impl Settings {
    /// The service's URL, as given.
    pub fn url(&self) -> &str {
        self.url.as_deref().unwrap_or("https://api.typesafe.ai")
    }

    /// The model to ask: the chosen one, or else the pinned one by the name that the gateway knows.
    pub fn model(&self) -> &str {
        self.model.as_deref().unwrap_or_else(|| self.gateway().map_or(DEFAULT_MODEL, |(_, _, model)| model))
    }

    /// The variables that may hold the key, in order.
    pub fn key_variables(&self) -> Vec<&str> {
        match &self.key_env {
            Some(name) => vec![name],
            None => self.gateway().map(|(_, name, _)| name).into_iter().chain([KEY_VARIABLE]).collect(),
        }
    }

    fn gateway(&self) -> Option<(&'static str, &'static str, &'static str)> {
        GATEWAYS.into_iter().find(|(host, ..)| host.eq_ignore_ascii_case(url_host(self.url())))
    }
}

fn within<E: de::Error>(value: f64, most: f64, expected: &str) -> Result<f64, E> {
    let fits = (0.0..=most).contains(&value);
    fits.then_some(value).ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &expected))
}

fn checked_probability<E: de::Error>(value: f64) -> Result<f64, E> {
    within(value, 1.0, "a probability from 0 to 1")
}

fn probability<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    checked_probability(f64::deserialize(deserializer)?)
}

fn probabilities<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Kind, f64>, D::Error> {
    let given = BTreeMap::<Kind, f64>::deserialize(deserializer)?;
    given.into_iter().map(|(kind, value)| Ok((kind, checked_probability(value)?))).collect()
}

fn checked_amount<E: de::Error>(value: f64) -> Result<f64, E> {
    within(value, 1e9, "an amount of dollars, zero or more")
}

fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    checked_amount(f64::deserialize(deserializer)?)
}

fn optional_amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Option::deserialize(deserializer)?.map(checked_amount).transpose()
}

/// A date, with or without quotes.
fn date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let date = match Option::<toml::Value>::deserialize(deserializer)? {
        None => return Ok(None),
        Some(toml::Value::Datetime(moment)) => moment.date,
        Some(other) => other.as_str().and_then(|text| text.parse::<toml::value::Datetime>().ok()?.date),
    };
    date.map(|date| Some(date.to_string())).ok_or_else(|| de::Error::custom("expected a date, as YYYY-MM-DD"))
}
