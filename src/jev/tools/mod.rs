//! The tools that ask Jev on a caller's behalf. Each checks its arguments, redacts secrets from what it sends, and
//! returns data that also displays as text. None makes up an answer.
//!
//! The three tools that report on usage need the store, and are methods of `fs::jev::Jev`.

mod batch;
mod calls;
mod catalog;
mod choose;
mod decision;
mod questions;
mod triage;
mod verify;

pub use batch::{Batch, BatchInput, BatchRow, Preset, Sort, batch};
pub use calls::Totals;
pub(super) use calls::ask_all;
pub use catalog::{Tool, guidance};
pub use choose::{Choice, ChooseInput, RankedOption, choose};
pub use decision::{Decision, DecisionInput, decision};
pub use questions::NamedQuestion;
pub use triage::triage;
pub use verify::{Verification, VerifiedCase, VerifyInput, verify};
