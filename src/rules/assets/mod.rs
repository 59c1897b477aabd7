//! Sealed and protected evaluation assets, and the test runner itself.

pub(super) mod runner;
pub(super) mod sealed;
