//! `rh-guard serve`, as a real process on a free loopback port. `browser/run` tests the workbench.
#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used)]

#[path = "../support/capped.rs"]
mod capped;
#[path = "../support/home.rs"]
mod home;

mod access;
mod history;
mod hooks;
mod limits;
mod server;
