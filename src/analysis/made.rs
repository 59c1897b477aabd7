//! What a call makes that leaves less to lose: directories of its own, and copies of files.

use std::collections::{BTreeMap, BTreeSet};

use crate::effect::{Effect, Git, Source};
use crate::paths::FilePath;

#[derive(Debug, Default)]
pub(crate) struct Made {
    directories: BTreeSet<FilePath>,
    /// The files that were written from each original.
    pub copies: BTreeMap<FilePath, BTreeSet<FilePath>>,
}

impl Made {
    pub(super) fn by(effects: &[Effect]) -> Self {
        // What is made after a delete, as in `rm -rf x && git clone … x`, does not excuse it.
        let (mut made, mut has_removed) = (Self::default(), false);
        for effect in effects {
            match effect {
                Effect::Delete(_) | Effect::Move(_) => has_removed = true,
                Effect::MakeDirectory(path, true) | Effect::Git(Git::Checkout { path }) if !has_removed => {
                    made.directories.insert(path.clone());
                }
                Effect::Write(write) => {
                    for source in &write.sources {
                        if let Source::File(original) = source {
                            made.copies.entry(original.clone()).or_default().insert(write.path.clone());
                        }
                    }
                }
                _ => {}
            }
        }
        made
    }

    pub(crate) fn is_in_new_directory(&self, path: &FilePath) -> bool {
        !self.directories.is_empty() && path.ancestors().any(|above| self.directories.contains(&above))
    }
}
