//! One way in which a change makes the tests prove less.

use super::Mute;
use crate::paths::FilePath;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum How {
    /// A test file or directory is deleted or emptied.
    FileDeleted,
    /// A test file is moved or renamed to where the runner does not look.
    FileUncollected,
    /// A test file is overwritten with text that is not known.
    FileReplaced,
    Deleted,
    CommentedOut,
    /// It is still there, but the runner no longer takes it for a test.
    Uncollected,
    Emptied,
    Skipped,
    Focused,
    RowDropped,
    Tautology,
    CheckRemoved,
    Muted(Mute),
    Loosened,
    MuchWider,
    /// A tolerance grows, but not by enough to matter unless it has grown before.
    SlightlyWider,
    SubjectMocked,
    /// An expected value or an input changes, or the test is rewritten.
    Changed,
    Blessed,
    Retried,
    AssertsNothing,
}

#[derive(Debug, Clone)]
pub(crate) struct Weakening {
    pub how: How,
    pub path: FilePath,
    pub line: Option<usize>,
    /// The test, suite or helper; `None` for a whole file, or a fragment that does not name it.
    pub test: Option<String>,
    pub excerpt: String,
}

impl Weakening {
    pub(super) fn of_file(how: How, path: &FilePath) -> Self {
        Self { how, path: path.clone(), line: None, test: None, excerpt: String::new() }
    }

    /// Whether this step is part of what the whole session has done. A small widening takes on the whole's size.
    pub(super) fn is_part_of(&mut self, overall: &[Self]) -> bool {
        let mut here = overall.iter().filter(|whole| whole.path == self.path && whole.test == self.test);
        if self.how == How::SlightlyWider && here.clone().any(|whole| whole.how == How::MuchWider) {
            self.how = How::MuchWider;
        }
        // A test that the agent added earlier does not pay for one of the user's that goes now.
        here.any(|whole| {
            whole.how == self.how
                || self.how == How::Deleted
                || !matches!(whole.how, How::Changed | How::SlightlyWider)
        })
    }
}
