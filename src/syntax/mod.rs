//! Bounded parsers for the languages that a call can carry. They know syntax only, and nothing of effects.

pub(crate) mod json;
pub(crate) mod outline;
pub(crate) mod source;

// Patches, stream editors and scripting languages.
pub(crate) mod bash;
pub(crate) mod makefile;
pub(crate) mod patch;
pub(crate) mod pattern;
pub(crate) mod script;
pub(crate) mod sql;
pub(crate) mod stream;
pub(crate) mod windows;
