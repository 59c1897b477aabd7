//! Why an input could not be judged.

/// An input that the guard could not use. A tool call that ends in one is stopped, never waved through.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The payload is not an event: empty, not UTF-8, not JSON, or of the wrong shape.
    #[error("unreadable payload: {0}")]
    Payload(String),
    /// The input is past one of the stated limits.
    #[error("{what} is past the limit of {limit}")]
    Limit {
        /// What was measured, with its unit.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// A configuration is not valid.
    #[error("line {line}: {message}")]
    Config {
        /// The line at fault, from 1.
        line: usize,
        /// What is wrong with it.
        message: String,
    },
    /// A saved ledger cannot be restored.
    #[error("unreadable ledger: {0}")]
    Ledger(String),
    /// A log is in no format that can be scanned.
    #[error("not a transcript: {0}")]
    UnknownFormat(&'static str),
    /// A transcript is not valid JSON.
    #[error("line {line}: {message}")]
    Transcript {
        /// The line at fault, from 1.
        line: usize,
        /// What is wrong with it.
        message: String,
    },
    /// A fault of the guard's own, such as a caught panic.
    #[error("internal fault: {0}")]
    Internal(String),
}
