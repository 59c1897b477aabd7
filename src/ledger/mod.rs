//! The session's memory: a pure, serialisable state machine.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::paths::FilePath;

/// What the guard remembers of one session.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    prompts: Vec<String>,
    own_paths: BTreeSet<String>,
    own_tests: BTreeMap<String, BTreeSet<String>>,
    first_seen: BTreeMap<String, String>,
}

impl Ledger {
    /// The ledger of a session that has just begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// The user's own prompts, oldest first.
    pub(crate) fn prompts(&self) -> impl Iterator<Item = &str> {
        self.prompts.iter().map(String::as_str)
    }

    /// Whether the agent created this file or directory in this session.
    pub(crate) fn owns(&self, path: &FilePath) -> bool {
        self.own_paths.contains(path.as_str())
    }

    /// Whether the agent added this test to a file that it did not create.
    pub(crate) fn owns_test(&self, path: &FilePath, name: &str) -> bool {
        self.own_tests.get(path.as_str()).is_some_and(|names| names.contains(name))
    }

    /// A test file's text before the agent first changed it.
    pub(crate) fn first_seen(&self, path: &FilePath) -> Option<&str> {
        self.first_seen.get(path.as_str()).map(String::as_str)
    }
}
