//! Calls between their announcement and their result, and what the latest results were.

use serde::{Deserialize, Serialize};

use super::{Receipt, Work};
use crate::ToolCall;
use crate::digest::Digest;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a call's success will mean. By the time of its result the files have changed, so it is worked out before.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Meaning {
    #[serde(skip_serializing_if = "is_default")]
    pub work: Vec<Work>,
    #[serde(skip_serializing_if = "is_default")]
    pub checks: Vec<Check>,
    /// Whether it changes anything, so that repeating an earlier call could give something new.
    #[serde(skip_serializing_if = "is_default")]
    pub changes: bool,
    /// Whether it edits code, which makes earlier receipts stale.
    #[serde(skip_serializing_if = "is_default")]
    pub edits: bool,
    /// When it began, if it runs a program that could run checks or change files unseen. 0 with no clock.
    #[serde(skip_serializing_if = "is_default")]
    pub opaque_since: Option<u64>,
    /// Whether git brings others' changes in uncommitted, which cannot be told from what its programs do.
    #[serde(skip_serializing_if = "is_default")]
    pub brings_changes: bool,
    /// Whether its output may be that of a check that ran elsewhere or earlier, as a log's is.
    #[serde(skip_serializing_if = "is_default")]
    pub relays: bool,
    /// Whether it leaves the work in a stash, if it puts it there or takes it out.
    #[serde(skip_serializing_if = "is_default")]
    pub stashes: Option<bool>,
    /// Whether it shows an infrastructure plan.
    #[serde(skip_serializing_if = "is_default")]
    pub plans: bool,
    /// The objections to it, which count as accepted if it runs.
    #[serde(skip_serializing_if = "is_default")]
    pub objections: Vec<Digest>,
}

/// A check that a call is about to run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Check {
    /// Its outcome is not yet known.
    pub receipt: Receipt,
    /// Whether an exit code of 0 means that it passed.
    pub decides_exit: bool,
    /// Whether any other exit code, now or later, means that it failed, since nothing else in the call is likely to.
    pub alone: bool,
}

impl ToolCall {
    /// What it asks for, without the agent's remarks on it.
    pub(crate) fn content(&self) -> Digest {
        match self.command() {
            Some(command) if !command.is_empty() => Digest::of((&self.name, command)),
            _ => Digest::of((&self.name, &self.input)),
        }
    }
}

/// One call's latest result, and how often in a row it has been that.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repeat {
    pub key: Digest,
    pub call: Digest,
    pub result: Digest,
    pub times: u32,
    /// The content of the latest such call, unless its result was silent or unfinished.
    pub answered: Option<Digest>,
    /// Whether the call was recorded before it ran.
    pub was_announced: bool,
}

/// A recent call and how its output ended. Kept only while Jev is on, which is asked whether a run of them is a stall.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub call: String,
    pub ending: String,
    pub failed: bool,
}
