//! Long texts, which a store keeps apart so that an ordinary event need not parse them.

use std::fmt::Debug;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::digest::Digest;

/// Where a store keeps long texts.
pub(crate) trait Shelf: Debug + Send + Sync {
    fn get(&self, digest: Digest) -> Option<String>;

    /// Says whether the text was kept.
    fn put(&self, digest: Digest, text: &str) -> bool;
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct LongText {
    digest: Digest,
    /// `None` once it is on a shelf.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip)]
    fetched: OnceLock<Option<String>>,
}

impl LongText {
    pub(crate) fn new(text: &str) -> Self {
        Self { digest: Digest::of(text), text: Some(text.to_owned()), fetched: OnceLock::new() }
    }

    pub(super) fn get(&self, shelf: Option<&dyn Shelf>) -> Option<&str> {
        let fetch = || shelf?.get(self.digest).filter(|text| Digest::of(text) == self.digest);
        self.text.as_deref().or_else(|| self.fetched.get_or_init(fetch).as_deref())
    }

    pub(super) fn shelve(&mut self, shelf: &dyn Shelf) {
        if self.text.as_ref().is_some_and(|text| shelf.put(self.digest, text)) {
            self.fetched = self.text.take().into();
        }
    }
}

impl PartialEq for LongText {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}
