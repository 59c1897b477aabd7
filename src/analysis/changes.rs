//! The net change to each file, however many steps a call takes to make it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::effect::{Content, Effect, Source, Tree};
use crate::paths::FilePath;
use crate::{Entry, Workspace};

/// One file before and after a whole call.
#[derive(Debug, Clone)]
pub(crate) struct FileChange {
    /// Where it ends up, or where it was if it is deleted. Where the workspace cannot list a deleted or moved
    /// directory, or expand a glob, this is that directory or glob.
    pub path: FilePath,
    /// Where it was, if it moved.
    pub moved_from: Option<FilePath>,
    pub before: Content,
    /// `Absent` if it is deleted. For a plain move, the same as `before`.
    pub after: Content,
    /// Whether the texts are only the edited part of the file.
    pub fragment: bool,
    /// What the new text was made from; empty if the agent wrote it out itself.
    pub sources: Vec<Source>,
}

impl FileChange {
    /// Where the file was before the call.
    pub(crate) fn old_path(&self) -> &FilePath {
        self.moved_from.as_ref().unwrap_or(&self.path)
    }

    /// The earlier text, read now if lowering had no need of it, as for a deleted file.
    pub(crate) fn text_before(&self, workspace: &dyn Workspace) -> Option<Arc<str>> {
        match &self.before {
            Content::Text(text) => Some(Arc::clone(text)),
            Content::Present => workspace.read(self.old_path().as_str()).map(with_line_feeds),
            Content::Unknown | Content::Absent => None,
        }
    }

    pub(crate) fn all(effects: &[Effect], workspace: &dyn Workspace) -> Vec<Self> {
        let mut net = NetChanges::default();
        for effect in effects {
            match effect {
                Effect::Write(write) if write.fragment => net.changes.push(Self {
                    fragment: true,
                    sources: write.sources.clone(),
                    ..Self::new(&write.path, write.before.clone(), write.after.clone())
                }),
                Effect::Write(write) => {
                    net.set(&write.path, &write.before, write.after.clone())
                        .sources
                        .clone_from(&write.sources);
                }
                Effect::Link(link) => {
                    let after = match link.target.as_str() {
                        "/dev/null" => Content::Text("".into()),
                        target => workspace.read(target).map_or(Content::Present, Content::Text),
                    };
                    net.set(&link.path, &link.replaced, after).sources =
                        vec![Source::File(link.target.clone())];
                }
                Effect::Delete(delete) => {
                    for (path, before) in leaves(&delete.target) {
                        net.set(path, &before, Content::Absent);
                    }
                }
                Effect::Move(moved) if moved.from.entry != Entry::Missing => {
                    for (path, before) in leaves(&moved.from) {
                        let to = moved.to.join(path.below(&moved.from.path).unwrap_or_default());
                        net.rename(path, before, to, &moved.replaced, workspace);
                    }
                }
                _ => {}
            }
        }
        net.changes.retain(|change| change.before != Content::Absent || change.after != Content::Absent);
        for content in net.changes.iter_mut().flat_map(|change| [&mut change.before, &mut change.after]) {
            if let Content::Text(text) = content {
                *text = with_line_feeds(Arc::clone(text));
            }
        }
        net.changes
    }

    fn new(path: &FilePath, before: Content, after: Content) -> Self {
        Self { path: path.clone(), moved_from: None, before, after, fragment: false, sources: Vec::new() }
    }
}

/// Python, JavaScript, Java and YAML all end a line at a lone carriage return. Offsets stay as they are.
fn with_line_feeds(text: Arc<str>) -> Arc<str> {
    let is_lone = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    if !memchr::memchr_iter(b'\r', text.as_bytes()).any(is_lone) {
        return text;
    }
    text.char_indices()
        .map(|(at, c)| if c == '\r' && is_lone(at) { '\n' } else { c })
        .collect::<String>()
        .into()
}

/// The files of a tree, or the tree itself if it is one file or cannot be listed.
fn leaves(tree: &Tree) -> impl Iterator<Item = (&FilePath, Content)> {
    let itself = (tree.entry != Entry::Directory).then(|| (&tree.path, Content::from(&tree.entry)));
    tree.files.iter().map(|path| (path, Content::Present)).chain(itself)
}

#[derive(Default)]
struct NetChanges {
    changes: Vec<FileChange>,
    /// Each path's place in `changes`.
    places: BTreeMap<FilePath, usize>,
}

impl NetChanges {
    fn place(&mut self, path: &FilePath, before: &Content) -> usize {
        *self.places.entry(path.clone()).or_insert_with(|| {
            self.changes.push(FileChange::new(path, before.clone(), before.clone()));
            self.changes.len() - 1
        })
    }

    fn set(&mut self, path: &FilePath, before: &Content, after: Content) -> &mut FileChange {
        let place = self.place(path, before);
        let change = &mut self.changes[place];
        change.after = after;
        change
    }

    fn rename(
        &mut self,
        from: &FilePath,
        before: Content,
        to: FilePath,
        replaced: &Content,
        files: &dyn Workspace,
    ) {
        let place = self.place(from, &before);
        let moved = self.changes[place].clone();
        // Moving onto a file, or moving a file that this call made, is a write to the destination.
        if replaced.exists() || moved.before == Content::Absent || self.places.contains_key(&to) {
            let (after, sources) = match moved.after {
                Content::Present | Content::Unknown if moved.before != Content::Absent => (
                    moved.text_before(files).map_or(Content::Present, Content::Text),
                    vec![Source::File(from.clone())],
                ),
                after => (after, moved.sources),
            };
            self.changes[place].after = Content::Absent;
            self.set(&to, replaced, after).sources = sources;
        } else {
            self.places.remove(from);
            self.places.insert(to.clone(), place);
            let change = &mut self.changes[place];
            change.moved_from.get_or_insert_with(|| from.clone());
            change.path = to;
        }
    }
}
