//! Why Jev gave no answer.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kinds of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// No key is set, so nothing was sent.
    #[error("Jev has no key")]
    NoKey,
    /// The URL, the key or the usage file cannot be used, so nothing was sent.
    #[error("Jev is not set up correctly")]
    Setup,
    /// A tool's arguments are not valid, so nothing was sent.
    #[error("invalid arguments")]
    Input,
    /// A budget is spent, so nothing was sent.
    #[error("a Jev budget is spent")]
    Budget,
    /// Recent requests failed, so this one was not sent.
    #[error("Jev is paused after repeated failures")]
    Paused,
    /// The key is wrong or lacks the right: 401, or 403 from the API itself.
    #[error("Jev refused the key")]
    Unauthorized,
    /// A firewall in front of the API refused this content, which says nothing about the key or other requests.
    #[error("a firewall in front of Jev refused this content, so it was not judged")]
    Firewall,
    /// The account is out of credit.
    #[error("the Jev account is out of credit")]
    Credit,
    /// The service refused the request as invalid or too large.
    #[error("Jev refused the request")]
    Rejected,
    /// The URL leads to no such API, or to a redirect, which is never followed.
    #[error("no Jev API is at this URL")]
    NotFound,
    /// Too many requests.
    #[error("Jev's rate limit is reached")]
    RateLimited,
    /// The service is overloaded or at fault.
    #[error("Jev's server failed")]
    Server,
    /// The deadline passed.
    #[error("Jev did not answer in time")]
    Timeout,
    /// The connection could not be made, or broke.
    #[error("Jev could not be reached")]
    Network,
    /// The reply is not an answer.
    #[error("Jev's reply is unusable")]
    Malformed,
}

impl Cause {
    pub(super) fn of_status(status: u16, is_json: bool) -> Self {
        match status {
            403 if !is_json => Self::Firewall,
            401 | 403 => Self::Unauthorized,
            402 => Self::Credit,
            300..400 | 404 | 405 => Self::NotFound,
            408 => Self::Timeout,
            429 => Self::RateLimited,
            400..500 => Self::Rejected,
            _ => Self::Server,
        }
    }

    /// Whether the same request may succeed in a moment.
    pub fn is_transient(self) -> bool {
        matches!(self, Self::RateLimited | Self::Server | Self::Timeout | Self::Network)
    }
}

/// A request that got no answer. It never holds the key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong.
    pub cause: Cause,
    /// The details, which may be empty.
    pub message: String,
    /// The HTTP status, if there was a reply.
    pub status: Option<u16>,
    /// The service's id for the request.
    pub request_id: Option<String>,
    /// How often the request was sent again.
    pub retries: u32,
}

impl Error {
    /// An error with no reply behind it.
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), status: None, request_id: None, retries: 0 }
    }

    pub(super) fn with_status(self, status: u16) -> Self {
        Self { status: Some(status), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cause)?;
        match (self.status, &self.request_id) {
            (Some(status), Some(id)) => write!(f, " (HTTP {status}, request {id})")?,
            (Some(status), None) => write!(f, " (HTTP {status})")?,
            (None, _) => {}
        }
        if self.message.is_empty() { Ok(()) } else { write!(f, ": {}", self.message) }
    }
}

impl std::error::Error for Error {}
