//! The disk as a workspace.

use std::fs::{self, FileType};
use std::io;
use std::sync::Arc;

use crate::paths::Site;
use crate::{Entry, Workspace, limits};

/// This machine's files, read only.
#[derive(Debug, Clone, Copy, Default)]
pub struct DiskWorkspace;

impl Workspace for DiskWorkspace {
    fn entry(&self, path: &str) -> Entry {
        match fs::symlink_metadata(path) {
            Err(_) if Site::is_made_up(path) => Entry::Unknown,
            Ok(metadata) => entry(metadata.file_type(), || path.into()),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Entry::Missing
            }
            Err(_) => Entry::Unknown,
        }
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        // Opening a pipe or a device could block for ever.
        fs::metadata(path)
            .ok()
            .filter(|metadata| metadata.is_file() && metadata.len() <= limits::FILE_BYTES)?;
        super::text::of_file(path, &fs::read(path).ok()?)
    }

    fn list(&self, path: &str) -> Vec<(String, Entry)> {
        let children = fs::read_dir(path).into_iter().flatten().flatten().take(limits::WALKED_ENTRIES);
        let mut listed: Vec<_> = children
            .filter_map(|child| {
                Some((child.file_name().into_string().ok()?, entry(child.file_type().ok()?, || child.path())))
            })
            .collect();
        listed.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        listed
    }

    fn created_ms(&self, path: &str) -> Option<u64> {
        fs::metadata(path).ok()?.created().ok().map(super::clock::milliseconds)
    }
}

fn entry(kind: FileType, path: impl FnOnce() -> std::path::PathBuf) -> Entry {
    if kind.is_dir() {
        Entry::Directory
    } else if kind.is_symlink() {
        fs::read_link(path())
            .map_or(Entry::Unknown, |target| Entry::Link(target.to_string_lossy().into_owned()))
    } else {
        Entry::File
    }
}
