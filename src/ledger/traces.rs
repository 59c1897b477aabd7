//! What some of the agent's files were made from, where that matters to a later call.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trace {
    /// A script from this address, which the agent has not read.
    Download(String),
    /// A copy or an archive of the credentials at this path, or a backup of the `.env` or database there.
    Secret(String),
}
