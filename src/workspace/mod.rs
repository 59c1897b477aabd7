//! The guard's read-only view of the files, which the caller passes in.

mod memory;

use std::sync::Arc;

pub use memory::MemoryWorkspace;

/// What is at a path.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// The workspace cannot tell.
    Unknown,
    /// Nothing is there.
    Missing,
    /// A file.
    File,
    /// A directory.
    Directory,
    /// A symbolic link, with its target as written.
    Link(String),
}

/// Files as they are before the call. Paths are absolute and normalised, with forward slashes.
///
/// The guard works without any ([`NoWorkspace`]), and judges better the more it can see.
pub trait Workspace {
    /// What is at `path`, without following a final link.
    fn entry(&self, path: &str) -> Entry;

    /// The text of the file at `path`, or `None` if it is missing, unreadable, binary or too large.
    fn read(&self, path: &str) -> Option<Arc<str>>;

    /// The names in the directory at `path`, sorted, with what each is. Empty if that is not known.
    fn list(&self, path: &str) -> Vec<(String, Entry)>;

    /// When the file at `path` came into being, in milliseconds since the Unix epoch, if that is known.
    fn created_ms(&self, _path: &str) -> Option<u64> {
        None
    }
}

/// The workspace that knows nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoWorkspace;

impl Workspace for NoWorkspace {
    fn entry(&self, _path: &str) -> Entry {
        Entry::Unknown
    }

    fn read(&self, _path: &str) -> Option<Arc<str>> {
        None
    }

    fn list(&self, _path: &str) -> Vec<(String, Entry)> {
        Vec::new()
    }
}
