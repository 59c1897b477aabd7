//! A workspace that also has the scripts that the agent wrote, for when the guard cannot see the agent's disk.

use std::sync::Arc;

use crate::{Entry, Ledger, Workspace};

pub(super) struct WithScripts<'a> {
    pub workspace: &'a dyn Workspace,
    pub ledger: &'a Ledger,
}

impl Workspace for WithScripts<'_> {
    fn entry(&self, path: &str) -> Entry {
        match self.workspace.entry(path) {
            Entry::Missing | Entry::Unknown if self.ledger.script(path).is_some() => Entry::File,
            entry => entry,
        }
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        self.workspace.read(path).or_else(|| self.ledger.script(path).map(Arc::from))
    }

    fn list(&self, path: &str) -> Vec<(String, Entry)> {
        self.workspace.list(path)
    }
}
