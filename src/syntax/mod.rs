//! Bounded parsers for the languages that a call can carry. They know syntax only, and nothing of effects.

pub(crate) mod source;
