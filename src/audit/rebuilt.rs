//! The files of a finished session, as far as its log shows them. Whatever is in doubt is forgotten.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use memchr::memmem::Finder;

use super::shown;
use super::transcript::Outcome;
use crate::analysis::FileChange;
use crate::effect::{Content, Effect, Git};
use crate::paths::tests::is_test_directory;
use crate::paths::{FilePath, Site};
use crate::{Event, MemoryWorkspace, ToolCall};

/// How many of the latest prompts and outputs are searched for a file's name.
const MOST_HEARD: usize = 1000;

pub(super) struct RebuiltFiles {
    workspace: MemoryWorkspace,
    /// Every path that a call has read or changed.
    touched: BTreeSet<FilePath>,
    /// What the agent was told, oldest first.
    heard: VecDeque<String>,
}

/// The paths that a call touched, in order, each with its text afterwards if that is known.
#[derive(Default)]
pub(super) struct Aftermath {
    left: Vec<(FilePath, Option<Arc<str>>)>,
    read: Vec<FilePath>,
}

impl RebuiltFiles {
    pub(super) fn new() -> Self {
        Self { workspace: MemoryWorkspace::partial(), touched: BTreeSet::new(), heard: VecDeque::new() }
    }

    pub(super) fn workspace(&self) -> &MemoryWorkspace {
        &self.workspace
    }

    pub(super) fn learn(&mut self, event: &Event, path: &str, text: String) {
        self.workspace.insert(Site::of(event).cwd.join(path).as_str(), text);
    }

    pub(super) fn hear(&mut self, text: String) {
        if self.heard.len() == MOST_HEARD {
            self.heard.pop_front();
        }
        self.heard.push_back(text);
    }

    /// Marks what the call creates, which a hook would have seen on the disk. A file is new if the log says so, or
    /// if it is written whole under a name that the agent has never met.
    pub(super) fn mark_new(&self, effects: &mut [Effect], outcome: &Outcome) {
        let mut budget = 0..64;
        let mut is_new = |path: &FilePath| {
            let name = Finder::new(path.name());
            outcome.created
                || self
                    .touched
                    .range(path.clone()..)
                    .take_while(|near| near.as_str().starts_with(path.as_str()))
                    .all(|near| !near.is_within(path))
                    && budget.next().is_some()
                    && !self.heard.iter().any(|text| name.find(text.as_bytes()).is_some())
        };
        for effect in effects {
            match effect {
                Effect::Write(write)
                    if write.before == Content::Unknown && !write.fragment && is_new(&write.path) =>
                {
                    write.before = Content::Absent;
                }
                // `mkdir -p tests` is as often run to be sure of one.
                Effect::MakeDirectory(path, certain) => {
                    *certain = *certain || !is_test_directory(path.name()) && is_new(path)
                }
                _ => {}
            }
        }
    }

    /// What the call leaves known. `None` if the log has no result for it.
    pub(super) fn aftermath(
        &self,
        call: &ToolCall,
        effects: &[Effect],
        outcome: &Outcome,
    ) -> Option<Aftermath> {
        let output = outcome.output.as_ref()?;
        // A command that fails has most likely failed in its last program, with all before that done.
        let done = match output.exit_code {
            _ if !output.failed => effects.len(),
            Some(_) => effects.iter().rposition(|effect| matches!(effect, Effect::Run(_))).unwrap_or(0),
            None => 0,
        };
        let (done, doubtful) = effects.split_at(done);
        let mut aftermath = Aftermath::default();
        for change in FileChange::all(done, &self.workspace) {
            let text = match change.after {
                _ if change.fragment => None,
                Content::Text(text) => Some(text),
                Content::Present if change.moved_from.is_some() => change.text_before(&self.workspace),
                _ => None,
            };
            aftermath.left.extend(change.moved_from.map(|from| (from, None)));
            aftermath.left.push((change.path, text));
        }
        if output.exit_code.is_some() {
            aftermath
                .left
                .extend(doubtful.iter().flat_map(Effect::changed_paths).map(|path| (path.clone(), None)));
        }
        for effect in done {
            match effect {
                Effect::Git(Git::Revert { path } | Git::Discard { place: path, .. }) => {
                    aftermath.left.push((path.clone(), None));
                }
                Effect::Git(Git::MoveWorkingTree { .. } | Git::Stash { .. }) => {
                    aftermath.left.push((FilePath::absolute("/"), None))
                }
                Effect::Read(read) => aftermath.read.push(read.path.clone()),
                _ => {}
            }
        }
        if let ([path], [], false) = (&*aftermath.read, &*aftermath.left, output.failed || outcome.partial) {
            let text = shown::whole_file(call, effects, &output.text);
            aftermath.left.extend(text.map(|text| (path.clone(), Some(text))));
        }
        Some(aftermath)
    }

    pub(super) fn apply(&mut self, aftermath: Aftermath) {
        for (path, text) in aftermath.left {
            match text {
                Some(text) => self.workspace.insert(path.as_str(), text),
                None if path.is_root() => self.workspace = MemoryWorkspace::partial(),
                None => self.workspace.remove(path.as_str()),
            }
            self.touched.insert(path);
        }
        self.touched.extend(aftermath.read);
    }
}
