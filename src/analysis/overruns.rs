//! The files whose change is too large to compare in full, so that a hazard in the rest does not pass in silence.

use std::cell::RefCell;

use crate::limits::Limit;
use crate::paths::FilePath;

#[derive(Default)]
pub(crate) struct Overruns(RefCell<Vec<(FilePath, Limit)>>);

impl Overruns {
    pub(super) fn note(&self, path: &FilePath, limit: Limit) {
        let mut noted = self.0.borrow_mut();
        if noted.last().is_none_or(|(last, _)| last != path) {
            noted.push((path.clone(), limit));
        }
    }

    /// Cuts `items` down to the limit, and notes it if any are lost.
    pub(super) fn cut<T>(&self, items: &mut Vec<T>, path: &FilePath, limit: Limit) {
        if items.len() > limit.most {
            items.truncate(limit.most);
            self.note(path, limit);
        }
    }

    pub(crate) fn take(&self) -> Vec<(FilePath, Limit)> {
        self.0.take()
    }
}
