//! Where the user's files were before the agent moved them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::paths::below;

/// Each path that something was moved to, with its first place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origins(BTreeMap<String, String>);

impl Origins {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn moved(&mut self, from: &str, to: &str) {
        let origin = self.of(from).unwrap_or_else(|| from.to_owned());
        self.forget(to);
        let inside = super::work::take(&mut self.0, from).into_iter();
        self.0.extend(inside.filter_map(|(path, origin)| {
            Some((format!("{to}/{}", below(&path, from).filter(|rest| !rest.is_empty())?), origin))
        }));
        if origin != to && self.0.len() < limits::OWN_PATHS {
            self.0.insert(to.to_owned(), origin);
        }
    }

    pub(crate) fn forget(&mut self, path: &str) {
        super::work::take(&mut self.0, path);
    }

    /// The first place of a path that was moved, itself or with a directory above it.
    pub(crate) fn of(&self, path: &str) -> Option<String> {
        crate::paths::ancestors(path)
            .find_map(|above| Some([self.0.get(above)?, crate::strings::tail(path, above.len())].concat()))
    }

    /// What was moved to this path or below it, each with its first place.
    pub(crate) fn within<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a String, &'a String)> {
        super::work::within(&self.0, path)
    }
}
