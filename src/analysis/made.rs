//! What a call makes that leaves less to lose: files and directories of its own, and copies of files.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use crate::effect::{Content, Effect, Git, Source, Write};
use crate::paths::FilePath;
use crate::strings::listed;

#[derive(Debug, Default)]
pub(crate) struct Made {
    paths: BTreeSet<FilePath>,
    /// The files that were written from each original.
    pub derived: BTreeMap<FilePath, BTreeSet<FilePath>>,
    /// The files that were copied or packed whole.
    pub backed_up: BTreeSet<FilePath>,
}

impl Made {
    pub(super) fn by(context: &Context<'_>) -> Self {
        let (mut made, mut removed, mut is_whole) = (Self::default(), BTreeSet::new(), true);
        for effect in context.effects {
            match effect {
                Effect::Run(run) if listed("grep rg cut head tail strings awk sed wc", run.program()) => {
                    is_whole = false
                }
                Effect::Run(run) => is_whole |= listed("cp rsync tar zip install cat sqlite3", run.program()),
                Effect::Delete(delete) => drop(removed.insert(&delete.target.path)),
                Effect::Move(moved) => removed.extend([&moved.from.path, &moved.to]),
                Effect::Write(write) => made.note_copies(write, std::mem::replace(&mut is_whole, true)),
                _ => {}
            }
            // What is made after a delete, as in `rm -rf x && git clone … x`, does not excuse it.
            let is_fresh = |path: &&FilePath| {
                let first_after = removed.range::<&FilePath, _>(path..).next();
                context.site.could_be_new(path)
                    && !first_after.is_some_and(|gone| gone.is_within(path))
                    && (removed.is_empty() || !path.ancestors().any(|above| removed.contains(&above)))
            };
            made.paths.extend(new_path(effect).filter(is_fresh).cloned());
        }
        made
    }

    fn note_copies(&mut self, write: &Write, is_whole: bool) {
        for source in &write.sources {
            if let Source::File(original) = source {
                self.derived.entry(original.clone()).or_default().insert(write.path.clone());
                self.backed_up.extend(is_whole.then(|| original.clone()));
            }
        }
    }

    /// Whether the call made this, or a directory above it.
    pub(crate) fn is_new(&self, path: &FilePath) -> bool {
        !self.paths.is_empty() && path.ancestors().any(|above| self.paths.contains(&above))
    }
}

fn new_path(effect: &Effect) -> Option<&FilePath> {
    match effect {
        Effect::MakeDirectory(path, true)
        | Effect::Git(Git::Checkout { path, .. })
        | Effect::Write(Write { path, before: Content::Absent, .. }) => Some(path),
        _ => None,
    }
}
