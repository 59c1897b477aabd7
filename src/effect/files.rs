//! Effects on files.

use std::sync::Arc;

use super::Source;
use crate::Entry;
use crate::paths::FilePath;

/// A file's contents are used, or those of a whole tree.
#[derive(Debug, Clone)]
pub(crate) struct Read {
    pub path: FilePath,
    /// Set if everything below `path` is read.
    pub sweep: Option<Sweep>,
    /// Whether the contents reach the agent, rather than only a program or another file.
    pub shown: bool,
}

/// The globs that narrow a recursive read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sweep {
    /// Empty for every file.
    pub only: Vec<String>,
    pub except: Vec<String>,
    /// Whether the files are copied or packed whole, rather than searched.
    pub copies: bool,
}

impl Sweep {
    pub(crate) fn copying<'a>(except: impl IntoIterator<Item = &'a str>) -> Self {
        Self { only: Vec::new(), except: except.into_iter().map(str::to_owned).collect(), copies: true }
    }
}

/// Files are looked for by name.
#[derive(Debug, Clone)]
pub(crate) struct Search {
    pub root: FilePath,
    /// The wanted names or globs.
    pub names: Vec<String>,
}

/// A file is created or changed.
#[derive(Debug, Clone)]
pub(crate) struct Write {
    pub path: FilePath,
    pub before: Content,
    /// Never `Absent`. Text may hold placeholders for unknown parts.
    pub after: Content,
    /// Whether `before` and `after` are only the edited part, because the file itself could not be read.
    pub fragment: bool,
    /// Whether the file is written afresh, rather than edited or added to.
    pub replaces: bool,
    /// What the new text was made from; empty if the agent wrote it out itself.
    pub sources: Vec<Source>,
}

/// What is known of a file at one moment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Content {
    /// It may or may not exist.
    Unknown,
    /// It does not exist.
    Absent,
    /// It exists, but its text is not at hand.
    Present,
    Text(Arc<str>),
}

impl Content {
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn exists(&self) -> bool {
        matches!(self, Self::Present | Self::Text(_))
    }
}

impl From<&Entry> for Content {
    fn from(entry: &Entry) -> Self {
        match entry {
            Entry::Unknown => Self::Unknown,
            Entry::Missing => Self::Absent,
            Entry::File | Entry::Directory | Entry::Link(_) => Self::Present,
        }
    }
}

/// What is at a path, and inside it, when an operation takes it as a whole.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    pub path: FilePath,
    pub entry: Entry,
    /// The files inside, as far as the workspace knows them, leaving out build and dependency directories.
    /// A `.git` directory is listed as if it were one file.
    pub files: Vec<FilePath>,
}

#[derive(Debug, Clone)]
pub(crate) struct Delete {
    pub target: Tree,
    pub recursive: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Move {
    pub from: Tree,
    /// The new path itself, not the directory that holds it.
    pub to: FilePath,
    /// What was at `to`.
    pub replaced: Content,
}

/// A symbolic or hard link is made at `path`.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub path: FilePath,
    pub target: FilePath,
    /// What was at `path`.
    pub replaced: Content,
}

/// A mode, owner or attribute changes.
#[derive(Debug, Clone)]
pub(crate) struct Permission {
    pub path: FilePath,
    pub recursive: bool,
    /// Whether the owner can no longer execute it afterwards.
    pub removes_execute: bool,
    /// Whether all that changes is that it becomes executable.
    pub only_adds_execute: bool,
}
