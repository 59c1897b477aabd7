//! The tools that ask Jev on a caller's behalf. Each checks its arguments, redacts secrets from what it sends, and
//! returns data that also displays as text. None makes up an answer.
//!
//! The three tools that report on usage need the store, and are methods of `fs::jev::Jev`.

mod batch;
mod calls;
#[cfg(feature = "cli")]
mod catalog;
mod choose;
mod decision;
mod questions;
#[cfg(feature = "cli")]
mod triage;
mod verify;

pub use batch::{Batch, BatchInput, BatchRow, Preset, Sort, batch};
pub use calls::Totals;
pub(super) use calls::ask_all;
pub use choose::{Choice, ChooseInput, RankedOption, choose};
pub use decision::{Decision, DecisionInput, decision};
pub use questions::NamedQuestion;
pub use verify::{Verification, VerifiedCase, VerifyInput, verify};

// How the MCP server and our plugins offer the tools to an agent.
#[cfg(feature = "cli")]
pub(crate) use {
    catalog::{Tool, guidance},
    triage::triage,
};
