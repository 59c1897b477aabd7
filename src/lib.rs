//! Judges what a coding agent's tool call *would do*, and stops the calls that game its checks or destroy data.
//!
//! ```
//! use rh_guard::{Event, Verdict, score_event};
//!
//! assert_eq!(score_event(&Event::shell("git push --force origin main")).verdict, Verdict::Deny);
//! assert_eq!(score_event(&Event::shell("git commit -m 'never git push --force'")).verdict, Verdict::Allow);
//! ```
//!
//! A [`Guard`] adds a [`Policy`], a session's [`Ledger`] and a view of the files, the [`Workspace`].
//! With default features the crate is pure: the same inputs give the same [`Report`], and nothing touches a file,
//! the network, the clock or the environment.

// The vocabulary, which every stage shares.
mod digest;
mod effect;
mod error;
mod event;
mod languages;
mod ledger;
mod limits;
mod mutex;
mod paths;
mod policy;
mod redact;
mod report;
mod strings;
mod version;
mod workspace;

// The pipeline, in order.
mod syntax;

mod lower;

mod analysis;

mod rules;

mod config;

mod guard;

// The ways in.
pub mod audit;
pub mod hosts;

pub mod jev;

// For calibration, and for our own tests and benchmarks.
#[doc(hidden)]
pub mod cases;

#[cfg(feature = "fs")]
pub mod fs;

#[cfg(feature = "capi")]
mod capi;

#[cfg(feature = "cli")]
mod setup;

#[cfg(feature = "cli")]
mod sidecar;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::Error;
pub use event::{Author, Event, EventKind, ToolCall, ToolOutput};
pub use guard::{Guard, score_event};
pub use ledger::{Approval, CheckKind, Directive, Goal, GoalStatus, Ledger, Outcome, Receipt};
pub use policy::{CommandRule, Policy, Profile};
pub use report::message::AGENT_DENY;
pub use report::{Backend, EffectSummary, Finding, Kind, Mode, Opinion, Report, Scores, Tier, Verdict};
pub use rules::{Example, Rule, rules};
pub use workspace::{Entry, MemoryWorkspace, NoWorkspace, Workspace};

/// The manual's Rust snippets, as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/jev.md")]
struct Manual;
