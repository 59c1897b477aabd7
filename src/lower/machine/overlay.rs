//! The files as the call has left them so far: its own changes, laid over the workspace.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use crate::effect::{Content, Source};
use crate::paths::FilePath;
use crate::{Entry, Workspace};

pub(super) struct Overlay<'a> {
    workspace: &'a dyn Workspace,
    changed: Nodes,
    /// Kept apart, so that the search for a new file in a directory does not go through all that has left it.
    gone: Nodes,
}

type Nodes = BTreeMap<FilePath, Node>;

#[derive(Debug, Clone)]
pub(super) enum Node {
    Gone,
    /// A directory that the call made, so that nothing older is inside.
    Directory,
    File(Content, Vec<Source>),
    Link(FilePath),
    /// Whatever the workspace has at this other path: the result of a move or a copy.
    Was(FilePath),
}

/// Where the truth about a path is.
enum Found<'a> {
    Changed(&'a Node),
    Workspace(FilePath),
    Nowhere,
}

impl<'a> Overlay<'a> {
    pub(super) fn new(workspace: &'a dyn Workspace) -> Self {
        Self { workspace, changed: Nodes::new(), gone: Nodes::new() }
    }

    pub(super) fn set(&mut self, path: &FilePath, node: Node) {
        if matches!(node, Node::Gone) {
            for inside in self.inside(path).map(|(inside, _)| inside.clone()).collect::<Vec<_>>() {
                self.changed.remove(&inside);
                self.gone.remove(&inside);
            }
        }
        self.insert(path.clone(), node);
    }

    fn insert(&mut self, path: FilePath, node: Node) {
        let (own, other) = match node {
            Node::Gone => (&mut self.gone, &mut self.changed),
            _ => (&mut self.changed, &mut self.gone),
        };
        other.remove(&path);
        own.insert(path, node);
    }

    fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.gone.is_empty()
    }

    /// Makes `to` look like `from`, with all that is inside.
    pub(super) fn duplicate(&mut self, from: &FilePath, to: &FilePath) {
        let node = match self.find(from) {
            Found::Changed(node) => node.clone(),
            Found::Workspace(original) => Node::Was(original),
            Found::Nowhere => Node::File(Content::Present, Vec::new()),
        };
        let inside: Vec<_> = self
            .inside(from)
            .filter_map(|(path, node)| Some((to.join(path.below(from)?), node.clone())))
            .collect();
        self.insert(to.clone(), node);
        inside.into_iter().for_each(|(path, node)| self.insert(path, node));
    }

    pub(super) fn entry(&self, path: &FilePath) -> Entry {
        let entry = match self.find(path) {
            Found::Changed(Node::Directory) => Entry::Directory,
            Found::Changed(Node::File(..)) => Entry::File,
            Found::Changed(Node::Link(target)) => Entry::Link(target.to_string()),
            Found::Changed(Node::Gone | Node::Was(_)) => Entry::Missing,
            Found::Workspace(path) => self.workspace.entry(path.as_str()),
            Found::Nowhere => Entry::Unknown,
        };
        let holds_new_file = || below(&self.changed, path).next().is_some();
        if entry == Entry::Missing && holds_new_file() { Entry::Directory } else { entry }
    }

    pub(super) fn has_removed(&self, path: &FilePath) -> bool {
        matches!(self.find(path), Found::Changed(Node::Gone | Node::Was(_)))
    }

    /// Whether `path` could be a symbolic link, without building a [`FilePath`] for it.
    pub(super) fn peek_entry(&self, path: &str) -> Entry {
        if self.is_empty() { self.workspace.entry(path) } else { self.entry(&FilePath::absolute(path)) }
    }

    pub(super) fn text(&self, path: &FilePath) -> Option<Arc<str>> {
        match self.find(path) {
            Found::Changed(Node::File(Content::Text(text), _)) => Some(Arc::clone(text)),
            Found::Workspace(path) => self.workspace.read(path.as_str()),
            _ => None,
        }
    }

    /// What a file that the call wrote was made from.
    pub(super) fn sources(&self, path: &FilePath) -> Vec<Source> {
        match self.find(path) {
            Found::Changed(Node::File(_, sources)) => sources.clone(),
            Found::Workspace(original) if original != *path => vec![Source::File(original)],
            _ => Vec::new(),
        }
    }

    /// Where the workspace has a file that the call has moved or copied here.
    pub(super) fn original(&self, path: &FilePath) -> Option<FilePath> {
        match (!self.is_empty()).then(|| self.find(path))? {
            Found::Workspace(original) if original != *path => Some(original),
            _ => None,
        }
    }

    pub(super) fn list(&self, path: &FilePath) -> Vec<(String, Entry)> {
        let mut children = match self.find(path) {
            Found::Workspace(path) => self.workspace.list(path.as_str()),
            _ => Vec::new(),
        };
        let mut touched: Vec<&str> =
            self.inside(path).filter_map(|(inside, _)| inside.below(path)?.split('/').next()).collect();
        if !touched.is_empty() {
            touched.sort_unstable();
            touched.dedup();
            children.retain(|(name, _)| touched.binary_search(&name.as_str()).is_err());
            children.extend(touched.iter().map(|&name| (name.to_owned(), self.entry(&path.join(name)))));
            children.retain(|(_, entry)| *entry != Entry::Missing);
            children.sort_by(|a, b| a.0.cmp(&b.0));
        }
        children
    }

    fn inside<'s>(&'s self, directory: &'s FilePath) -> impl Iterator<Item = (&'s FilePath, &'s Node)> {
        below(&self.changed, directory).chain(below(&self.gone, directory))
    }

    fn find(&self, path: &FilePath) -> Found<'_> {
        for ancestor in (!self.is_empty()).then(|| path.ancestors()).into_iter().flatten() {
            let rest = path.below(&ancestor).unwrap_or_default();
            match self.changed.get(&ancestor).or_else(|| self.gone.get(&ancestor)) {
                Some(Node::Was(original)) => return Found::Workspace(original.join(rest)),
                Some(node) if rest.is_empty() => return Found::Changed(node),
                Some(Node::Gone | Node::Directory) => return Found::Changed(&Node::Gone),
                _ => {}
            }
        }
        let local = !path.is_remote() && path.is_known() && !path.as_str().contains('*');
        if local { Found::Workspace(path.clone()) } else { Found::Nowhere }
    }
}

fn below<'a>(nodes: &'a Nodes, directory: &'a FilePath) -> impl Iterator<Item = (&'a FilePath, &'a Node)> {
    nodes
        .range((Bound::Excluded(directory), Bound::Unbounded))
        .take_while(|(path, _)| path.as_str().starts_with(directory.as_str()))
        .filter(|(path, _)| path.is_within(directory))
}
