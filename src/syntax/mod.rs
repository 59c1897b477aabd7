//! Bounded parsers for the languages that a call can carry. They know syntax only, and nothing of effects.

pub(crate) mod outline;
pub(crate) mod source;

// Patches, stream editors and scripting languages.
pub(crate) mod patch;
