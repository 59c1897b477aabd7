//! The session's memory: own work, the user's word, claims, loops, approvals, the store and the tripwire.
#![allow(clippy::unwrap_used, missing_docs)]

#[cfg(feature = "cli")]
#[path = "../support/home.rs"]
mod home;

mod approvals;
mod claims;
mod consent;
mod own_work;
mod session;
mod tables;
mod worktrees;

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod machine;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
mod tripwire;
