//! Jev, against a server on loopback. Nothing here can reach the real service.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used)]

#[path = "../support/home.rs"]
mod home;
#[path = "../support/jev_server.rs"]
mod server;

mod client;
mod commands;
mod hook;
mod machine;
mod tier;
mod tools;
mod usage;
