//! A stopped call that the user can admit once.

use serde::{Deserialize, Serialize};

use crate::digest::Digest;

/// How long a code can be approved, and then how long the approval can be used.
pub(super) const LIFETIME_MS: u64 = 30 * 60 * 1000;

/// A stopped call, and the code that admits it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approval {
    /// What the user replies with.
    pub code: String,
    /// What the call would do, as a phrase that follows "this would".
    pub would: String,
    /// Whether the user has said yes.
    pub approved: bool,
    /// When it lapses, in milliseconds since the Unix epoch. With no clock, it lapses after two more prompts.
    pub expires_ms: Option<u64>,
    pub(crate) turn: u32,
    /// What was objected to.
    pub(crate) effect: Digest,
    /// The call that it admitted.
    pub(crate) used_by: Option<Digest>,
    /// The stopped call, until it is seen to run: a host that asks the user itself never uses the code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) waiting: Option<Digest>,
}

impl Approval {
    pub(crate) fn new(code: String, would: String, effect: Digest, turn: u32, now_ms: Option<u64>) -> Self {
        let expires_ms = now_ms.map(|now| now.saturating_add(LIFETIME_MS));
        Self { code, would, approved: false, expires_ms, turn, effect, used_by: None, waiting: None }
    }

    pub(super) fn has_lapsed(&self, turn: u32, now_ms: Option<u64>) -> bool {
        self.expires_ms.zip(now_ms).map_or(turn > self.turn.saturating_add(2), |(expiry, now)| now > expiry)
    }
}
