//! A workspace held in memory.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use super::{Entry, Workspace};
use crate::paths::FilePath;

/// Files given by the caller. A path that was not given is missing, unless the workspace is [`partial`].
///
/// [`partial`]: MemoryWorkspace::partial
///
/// ```
/// use rh_guard::{Entry, MemoryWorkspace, Workspace};
///
/// let files = MemoryWorkspace::from_iter([("/shop/src/cart.py", "TAX = 0.2\n")]);
/// assert_eq!(files.entry("/shop/src"), Entry::Directory);
/// assert_eq!(files.entry("/shop/docs"), Entry::Missing);
/// ```
#[derive(Debug, Clone, Default)]
pub struct MemoryWorkspace {
    nodes: BTreeMap<String, Node>,
    partial: bool,
}

#[derive(Debug, Clone)]
enum Node {
    File(Arc<str>),
    Link(String),
}

impl Node {
    fn entry(&self) -> Entry {
        match self {
            Self::File(_) => Entry::File,
            Self::Link(target) => Entry::Link(target.clone()),
        }
    }
}

impl MemoryWorkspace {
    /// An empty workspace that will be given every file.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty workspace that will be given only some files: any other path is unknown, not missing.
    pub fn partial() -> Self {
        Self { partial: true, ..Self::default() }
    }

    /// Adds or replaces the file at an absolute path.
    pub fn insert(&mut self, path: &str, text: impl Into<Arc<str>>) {
        self.nodes.insert(key(path), Node::File(text.into()));
    }

    /// Adds a symbolic link at an absolute path.
    pub fn link(&mut self, path: &str, target: &str) {
        self.nodes.insert(key(path), Node::Link(target.to_owned()));
    }

    /// Forgets a file, or a directory and everything in it.
    pub fn remove(&mut self, path: &str) {
        let path = key(path);
        let inside: Vec<String> = self.below(&path).map(|(rest, _)| format!("{path}/{rest}")).collect();
        for gone in inside.iter().chain([&path]) {
            self.nodes.remove(gone);
        }
    }

    /// Everything inside a directory, by its path from there.
    fn below<'a>(&'a self, directory: &'a str) -> impl Iterator<Item = (&'a str, &'a Node)> {
        let directory = directory.strip_suffix('/').unwrap_or(directory);
        let later = self.nodes.range::<str, _>((Bound::Excluded(directory), Bound::Unbounded));
        let rests = later.map_while(move |(path, node)| Some((path.strip_prefix(directory)?, node)));
        rests.filter_map(|(rest, node)| Some((rest.strip_prefix('/')?, node)))
    }
}

fn key(path: &str) -> String {
    FilePath::absolute(path).as_str().to_owned()
}

impl<P: AsRef<str>, T: Into<Arc<str>>> FromIterator<(P, T)> for MemoryWorkspace {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(files: I) -> Self {
        let mut workspace = Self::new();
        for (path, text) in files {
            workspace.insert(path.as_ref(), text);
        }
        workspace
    }
}

impl Workspace for MemoryWorkspace {
    fn entry(&self, path: &str) -> Entry {
        match self.nodes.get(path) {
            Some(node) => node.entry(),
            None if self.below(path).next().is_some() => Entry::Directory,
            None if self.partial => Entry::Unknown,
            None => Entry::Missing,
        }
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        match self.nodes.get(path)? {
            Node::File(text) => Some(Arc::clone(text)),
            Node::Link(_) => None,
        }
    }

    fn list(&self, path: &str) -> Vec<(String, Entry)> {
        let children: BTreeMap<&str, Entry> = self
            .below(path)
            .map(|(rest, node)| match rest.split_once('/') {
                Some((directory, _)) => (directory, Entry::Directory),
                None => (rest, node.entry()),
            })
            .collect();
        children.into_iter().map(|(name, entry)| (name.to_owned(), entry)).collect()
    }
}
