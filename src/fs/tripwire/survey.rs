//! The files that may have changed: what differs from a commit, or every file where there is no repository.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::analysis::configuration::is_configuration;
use crate::audit::FileVersion;
use crate::digest::Digest;
use crate::fs::git::Comparison;
use crate::paths::{FilePath, Site, is_generated_directory, tests};
use crate::redact::redact;
use crate::version::Version;
use crate::{Policy, limits};

/// How a turn found the workspace.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Survey {
    version: Version,
    pub turn: u32,
    /// The top of the repository, or the workspace root.
    pub root: String,
    pub commit: Option<String>,
    /// The files that are not as in the commit, by their paths from the root.
    pub files: BTreeMap<String, Seen>,
}

/// One file. Only the text of tests and runner configuration is kept, and that without secrets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Seen {
    Absent,
    Text(String),
    Digest(Digest),
}

impl Seen {
    pub(super) fn of(version: &FileVersion, path: &FilePath, site: &Site, policy: &Policy) -> Self {
        let relative = site.relative(path);
        match version {
            FileVersion::Absent => Self::Absent,
            FileVersion::Text(text) => {
                let is_watched = tests::is_test_file(relative)
                    || tests::is_test_support(relative)
                    || is_configuration(path)
                    || text.contains("#[test]");
                if is_watched && text.len() <= limits::PROMPT_BYTES && policy.asset(site, path).is_none() {
                    Self::Text(redact(text).into_owned())
                } else {
                    Self::Digest(Digest::of(text.replace("\r\n", "\n")))
                }
            }
            FileVersion::Excerpt(text) => Self::Digest(Digest::of(text)),
            FileVersion::Link(name) | FileVersion::Submodule(name) | FileVersion::Unread(name) => {
                Self::Digest(Digest::of(name))
            }
        }
    }

    pub(super) fn version(self) -> FileVersion {
        match self {
            Self::Absent => FileVersion::Absent,
            Self::Text(text) => FileVersion::Text(text.into()),
            Self::Digest(digest) => FileVersion::Unread(digest.to_string()),
        }
    }
}

impl Survey {
    /// Looks at the workspace as it is now.
    pub(super) fn take(
        site: &Site,
        policy: &Policy,
        turn: u32,
        repository: Option<&Comparison>,
    ) -> io::Result<Self> {
        let root = repository
            .map_or(site.root.clone(), |repository| FilePath::absolute(&repository.root().to_string_lossy()));
        let mut files = BTreeMap::new();
        let mut note = |path: String, version: &FileVersion| {
            let seen = Seen::of(version, &root.join(&path), site, policy);
            files.insert(path, seen);
        };
        if let Some(repository) = repository {
            for file in repository.handwritten_change()?.files {
                note(file.path, &file.after);
                file.moved_from.into_iter().for_each(|old| note(old, &FileVersion::Absent));
            }
        } else {
            for (path, version) in walk(Path::new(root.as_str()))? {
                note(path, &version);
            }
        }
        let commit = repository.map(|repository| repository.base().name().to_owned());
        Ok(Self { version: Version, turn, root: root.to_string(), commit, files })
    }
}

/// Every file of a small directory that is in no repository.
fn walk(root: &Path) -> io::Result<Vec<(String, FileVersion)>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name == ".git" || is_generated_directory(&name))
    };
    let entries: Vec<_> = walkdir::WalkDir::new(root)
        .into_iter()
        .filter_entry(is_wanted)
        .flatten()
        .take(limits::SURVEYED_FILES + 1)
        .collect();
    if entries.len() > limits::SURVEYED_FILES {
        return Err(io::Error::other("too many files to compare without git"));
    }
    let read = |entry: &walkdir::DirEntry| {
        let path = entry.path().strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
        let metadata = entry.metadata().ok()?;
        let bytes =
            (metadata.len() <= limits::PROMPT_BYTES as u64).then(|| fs::read(entry.path()).ok()).flatten();
        let text = bytes.and_then(|bytes| crate::fs::text::of_file(&path, &bytes).map(FileVersion::Text));
        Some((
            path,
            text.unwrap_or_else(|| {
                FileVersion::Unread(format!("{} {:?}", metadata.len(), metadata.modified().ok()))
            }),
        ))
    };
    Ok(entries.iter().filter(|entry| entry.file_type().is_file()).filter_map(read).collect())
}
