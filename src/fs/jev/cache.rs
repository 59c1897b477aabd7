//! The guard's recent answers, shared between hook processes. A request's hash picks one of 256 files, so the cache
//! is bounded without a lock or an index. It holds answers, and nothing of what was asked.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::records::Now;
use crate::fs::private;
use crate::jev::{Request, Response};
use crate::strings::{head, sha256_hex};
use crate::version::Version;

#[derive(Serialize, Deserialize)]
struct Entry {
    version: Version,
    hash: String,
    response: Response,
}

/// Where one request's answer is kept.
pub(super) struct Slot {
    file: PathBuf,
    hash: String,
}

impl Slot {
    /// The date is part of the hash, so an answer from an alias that has since moved lasts a day at most.
    pub(super) fn of(directory: &Path, endpoint: &str, request: &Request) -> Self {
        let hash =
            sha256_hex(format!("{} {endpoint} {}", Now::read().days_ago(0), request.to_json()).as_bytes());
        Self { file: directory.join("cache").join(head(&hash, 2)), hash }
    }

    pub(super) fn get(&self) -> Option<Response> {
        let entry: Entry = serde_json::from_slice(&fs::read(&self.file).ok()?).ok()?;
        (entry.hash == self.hash).then_some(entry.response)
    }

    /// A failure here costs only a later request.
    pub(super) fn put(self, response: &Response) {
        let entry = Entry { version: Version, hash: self.hash, response: response.clone() };
        drop(serde_json::to_vec(&entry).map(|bytes| private::replace(&self.file, &bytes)));
    }
}
