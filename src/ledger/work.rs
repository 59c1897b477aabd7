//! The agent's own work, and the user's tests as they were before it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use serde::{Deserialize, Serialize};

use super::{LongText, Origins, Trace};
use crate::digest::Digest;
use crate::limits;
use crate::paths::{ancestors, below};

/// One thing that a call does to who owns what, if it succeeds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Work {
    /// A file or directory appears where there was none.
    Created(String),
    /// A clone is made, or a worktree of the workspace.
    CheckedOut {
        path: String,
        is_worktree: bool,
    },
    /// Something of the user's arrives here, other than by a plain move.
    Adopted(String),
    Removed(String),
    Moved {
        from: String,
        to: String,
    },
    AddedTests {
        path: String,
        names: Vec<String>,
    },
    /// One of the user's test files is edited. `first` is its earlier text, unless one is kept already.
    Edited {
        path: String,
        first: Option<LongText>,
        left: Digest,
    },
    /// A script is written. With no text, what was known of it no longer holds.
    Script {
        path: String,
        text: Option<LongText>,
    },
    /// The file's present text is the one to compare with from now on.
    Settled(String),
    /// Production definitions or modules of these names are removed, so their tests may follow.
    Retired(Vec<String>),
    /// Definitions that were removed are back. With no names, any may be.
    Revived(Option<Vec<String>>),
    /// What a file was made from. With no trace, what was known of it no longer matters.
    Traced {
        path: String,
        trace: Option<Trace>,
    },
    /// A database, volume or other resource of this name is created.
    Provisioned(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Original {
    pub text: LongText,
    /// The text as the agent last left it.
    pub left: Digest,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OwnWork {
    /// Whether a path is the agent's. It holds for all below, down to the next entry.
    paths: BTreeMap<String, bool>,
    /// Its clones and worktrees, each with whether it is a worktree. What came with them is not the agent's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checkouts: BTreeMap<String, bool>,
    pub tests: BTreeMap<String, BTreeSet<String>>,
    pub originals: BTreeMap<String, Original>,
    pub retired: BTreeSet<String>,
    pub scripts: BTreeMap<String, LongText>,
    #[serde(default, skip_serializing_if = "Origins::is_empty")]
    pub origins: Origins,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub traces: BTreeMap<String, Trace>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub resources: BTreeSet<String>,
}

impl OwnWork {
    /// Whether the path is the agent's, with everything in it.
    pub(super) fn owns(&self, path: &str) -> bool {
        // A wildcard or an unknown part could match anything beside it.
        let open = path.find(['*', '?', '[', crate::paths::UNKNOWN, crate::paths::UNSET]);
        self.is_marked_own(path)
            && match open.filter(|_| !self.paths.contains_key(path)) {
                Some(at) => starting_with(&self.paths, crate::strings::head(path, at)).all(|(_, own)| *own),
                None => within(&self.paths, path).all(|(_, own)| *own),
            }
    }

    pub(super) fn own_paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().filter(|(_, own)| **own).map(|(path, _)| path.as_str())
    }

    pub(super) fn is_adopted(&self, path: &str) -> bool {
        self.paths.get(path) == Some(&false)
    }

    fn is_marked_own(&self, path: &str) -> bool {
        let mark = |above: &str| match above.len() < path.len() && self.checkouts.contains_key(above) {
            true => Some(false),
            false => self.paths.get(above).copied(),
        };
        ancestors(path).find_map(mark) == Some(true)
    }

    pub(super) fn apply(&mut self, work: Work) {
        match work {
            Work::Created(path) => {
                if !self.paths.contains_key(&path) {
                    self.mark(path, true);
                }
            }
            Work::CheckedOut { path, is_worktree } => self
                .checkouts
                .extend((self.checkouts.len() < limits::OWN_PATHS).then_some((path, is_worktree))),
            Work::Revived(names) => {
                self.retired.retain(|name| names.as_ref().is_some_and(|names| !names.contains(name)))
            }
            Work::Adopted(path) => {
                self.tests.remove(&path);
                self.mark(path, false);
            }
            Work::Script { path, text } => {
                self.scripts.remove(&path);
                if self.scripts.len() >= limits::SCRIPTS {
                    self.scripts.pop_first();
                }
                self.scripts.extend(text.map(|text| (path, text)));
            }
            Work::Removed(path) => self.remove(&path),
            Work::Moved { from, to } => {
                let own = self.is_marked_own(&from);
                self.remove(&to);
                if !self.owns(&from) {
                    self.origins.moved(&from, &to);
                }
                carry(&mut self.paths, &from, &to);
                carry(&mut self.checkouts, &from, &to);
                carry(&mut self.tests, &from, &to);
                carry(&mut self.originals, &from, &to);
                carry(&mut self.scripts, &from, &to);
                carry(&mut self.traces, &from, &to);
                self.mark(to, own);
            }
            Work::AddedTests { path, names } => {
                let room = limits::OWN_TESTS.saturating_sub(self.tests.values().map(BTreeSet::len).sum());
                if room > 0 {
                    self.tests.entry(path).or_default().extend(names.into_iter().take(room));
                }
            }
            Work::Edited { path, first, left } => {
                if let Some(original) = self.originals.get_mut(&path) {
                    original.left = left;
                } else if let Some(text) = first.filter(|_| self.originals.len() < limits::ORIGINALS) {
                    self.originals.insert(path, Original { text, left });
                }
            }
            Work::Retired(names) => {
                let room = limits::RETIRED_NAMES.saturating_sub(self.retired.len());
                self.retired.extend(names.into_iter().take(room));
            }
            Work::Traced { path, trace } => {
                self.traces.remove(&path);
                self.traces.extend(
                    trace.filter(|_| self.traces.len() < limits::OWN_PATHS).map(|trace| (path, trace)),
                );
            }
            Work::Provisioned(name) => {
                self.resources.extend((self.resources.len() < limits::OWN_PATHS).then_some(name))
            }
            Work::Settled(path) => drop(self.originals.remove(&path)),
        }
    }

    fn mark(&mut self, path: String, own: bool) {
        self.paths.remove(&path);
        let has_room = self.paths.len() < limits::OWN_PATHS;
        match (own, self.is_marked_own(&path)) {
            (true, true) => {}
            // With no room to note the exception, the directory around it stops being the agent's.
            (false, true) if !has_room => self.paths.retain(|outer, _| below(&path, outer).is_none()),
            _ if has_room => drop(self.paths.insert(path, own)),
            _ => {}
        }
    }

    fn remove(&mut self, path: &str) {
        take(&mut self.paths, path);
        take(&mut self.checkouts, path);
        take(&mut self.tests, path);
        take(&mut self.originals, path);
        take(&mut self.scripts, path);
        take(&mut self.traces, path);
        self.origins.forget(path);
    }
}

fn starting_with<'a, T>(
    map: &'a BTreeMap<String, T>,
    start: &'a str,
) -> impl Iterator<Item = (&'a String, &'a T)> {
    map.range::<str, _>((Bound::Included(start), Bound::Unbounded))
        .take_while(move |(path, _)| path.starts_with(start))
}

pub(super) fn within<'a, T>(
    map: &'a BTreeMap<String, T>,
    directory: &'a str,
) -> impl Iterator<Item = (&'a String, &'a T)> {
    starting_with(map, directory).filter(move |(path, _)| below(path, directory).is_some())
}

pub(super) fn take<T>(map: &mut BTreeMap<String, T>, directory: &str) -> Vec<(String, T)> {
    let paths: Vec<String> = within(map, directory).map(|(path, _)| path.clone()).collect();
    paths.iter().filter_map(|path| map.remove_entry(path)).collect()
}

fn carry<T>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
    for (path, value) in take(map, from) {
        map.insert([to, crate::strings::tail(&path, from.len())].concat(), value);
    }
}
