//! Finding files: resolving paths through links, expanding globs and walking trees.

use super::Machine;
use crate::Entry;
use crate::effect::{Effect, Search, Tree};
use crate::paths::{FilePath, ancestors, glob, is_generated_directory};
use crate::strings::{head, tail};

/// More links than this in one path is a loop.
const MOST_LINKS: usize = 8;

impl Machine<'_> {
    /// Where a path as written leads, through every symbolic link.
    pub(crate) fn path(&self, written: &str) -> FilePath {
        self.follow_links(self.process.cwd.join(written), true)
    }

    /// The same, except that a final link is the thing itself, as for `rm` and `mv`.
    pub(crate) fn own_path(&self, written: &str) -> FilePath {
        self.follow_links(self.process.cwd.join(written), written.ends_with('/') || written.ends_with("/."))
    }

    fn follow_links(&self, mut path: FilePath, last_too: bool) -> FilePath {
        let mounted = |(inside, outside): &(FilePath, FilePath)| Some(outside.join(path.below(inside)?));
        path = self.process.mounts.iter().find_map(mounted).unwrap_or(path);
        for _ in 0..MOST_LINKS {
            let Some((end, target)) = self.first_link(&path, last_too) else { break };
            let link = FilePath::absolute(head(path.as_str(), end));
            path = link.parent().join(&target).join(tail(path.as_str(), end + 1));
        }
        path
    }

    /// The end of the first prefix that is a link, and its target. The workspace root, the home directory and
    /// the system's own directories keep their names, so that paths stay comparable with them.
    fn first_link(&self, path: &FilePath, last_too: bool) -> Option<(usize, String)> {
        let temp = || path.as_str().strip_prefix("/tmp/");
        let below = path.below(&self.site.root).or_else(|| path.below(&self.site.home)).or_else(temp)?;
        let (text, start) = (path.as_str(), path.as_str().len() - below.len());
        let ends = memchr::memchr_iter(b'/', below.as_bytes()).map(|slash| start + slash);
        for end in ends.chain((last_too && !below.is_empty()).then_some(text.len())) {
            match self.files.peek_entry(head(text, end)) {
                Entry::Link(target) => return Some((end, target)),
                Entry::Directory => {}
                _ => return None,
            }
        }
        None
    }

    pub(crate) fn entry(&self, path: &FilePath) -> Entry {
        self.files.entry(path)
    }

    /// Whether a path that is missing could not have been made unseen, by a program or in a sandbox.
    pub(crate) fn is_surely_absent(&self, path: &FilePath) -> bool {
        self.entry(&path.parent()) == Entry::Directory && !self.ledger.owns(path) && self.knows_all_files()
    }

    /// Whether the call has so far run only programs that make no file unseen.
    pub(crate) fn knows_all_files(&self) -> bool {
        const PLAIN: &str = "echo printf pwd ls cat date sleep mkdir touch rm rmdir rsync";
        /// A longer call is not searched again at each of its steps.
        const MOST_EFFECTS: usize = 200;
        self.effects.len() <= MOST_EFFECTS
            && self.effects.iter().all(|effect| match effect {
                Effect::Run(run) => crate::strings::listed(PLAIN, run.program()),
                _ => !matches!(effect, Effect::Opaque(_)),
            })
    }

    /// Whether this call has so far taken away a file of the workspace.
    pub(crate) fn has_removed(&self, relative: &str) -> bool {
        self.files.has_removed(&self.site.root.join(relative))
    }

    /// Whether all of these are gone, and the latest thing to go was deleted and not moved.
    pub(crate) fn has_deleted_all(&self, paths: &[FilePath]) -> bool {
        paths.iter().all(|path| self.files.has_removed(path))
            && matches!(
                self.effects.iter().rfind(|effect| matches!(effect, Effect::Delete(_) | Effect::Move(_))),
                Some(Effect::Delete(_))
            )
    }

    /// The nearest entry of this name in the working directory or above it.
    pub(crate) fn nearest(&self, name: &str) -> Option<FilePath> {
        let cwd = Some(&self.process.cwd).filter(|cwd| cwd.is_known() && !cwd.is_remote())?.as_str();
        let mut path = String::with_capacity(cwd.len() + 1 + name.len());
        let found = ancestors(cwd.trim_end_matches('/')).find_map(|directory| {
            path.clear();
            path.extend([directory, "/", name]);
            Some(self.files.peek_entry(&path)).filter(|entry| *entry != Entry::Missing)
        })?;
        (found != Entry::Unknown).then(|| FilePath::absolute(&path))
    }

    /// Records a search for files by name.
    pub(crate) fn search(&mut self, root: &str, names: Vec<String>) {
        if !names.is_empty() {
            self.emit(Effect::Search(Search { root: self.path(root), names }));
        }
    }

    /// A directory's children, while the call's budget for walking lasts.
    pub(crate) fn list(&mut self, directory: &FilePath) -> Vec<(String, Entry)> {
        if self.entries_left == 0 {
            return Vec::new();
        }
        let children = self.files.list(directory);
        self.entries_left = self.entries_left.saturating_sub(children.len() + 1);
        children
    }

    /// Visits everything below `root`, shallowest first. `visit` is given each path, what it is and its depth
    /// from 1, and says whether to go into it.
    pub(crate) fn walk(&mut self, root: &FilePath, mut visit: impl FnMut(&FilePath, &Entry, usize) -> bool) {
        let mut pending = std::collections::VecDeque::from([(root.clone(), 1)]);
        while let Some((directory, depth)) = pending.pop_front() {
            for (name, entry) in self.list(&directory) {
                let path = directory.join(&name);
                if visit(&path, &entry, depth) && entry == Entry::Directory {
                    pending.push_back((path, depth + 1));
                }
            }
        }
    }

    /// What is at `path`. Only a directory in the workspace is listed: elsewhere its place alone decides.
    pub(crate) fn tree(&mut self, path: FilePath) -> Tree {
        let (entry, mut files) = (self.entry(&path), Vec::new());
        let root = self.site.top(&path);
        if entry == Entry::Directory
            && !self.ledger.holds_own_checkout(&path)
            && !self.is_marked_as_built(&path)
            && path.is_within(root)
            && !path.is_generated(root)
            && path.name() != ".git"
        {
            // With a budget of its own, a large directory or glob before it does not hide what would be lost.
            let others_left = std::mem::replace(&mut self.entries_left, self.tree_entries_left);
            self.walk(&path, |inside, entry, _| {
                let is_repository = inside.name() == ".git";
                if *entry != Entry::Directory || is_repository {
                    files.push(inside.clone());
                }
                !is_repository && !inside.is_generated(root)
            });
            self.tree_entries_left = std::mem::replace(&mut self.entries_left, others_left);
        }
        Tree { path, entry, files }
    }

    fn is_marked_as_built(&self, directory: &FilePath) -> bool {
        is_generated_directory(directory.name())
            && ["CMakeCache.txt", "CACHEDIR.TAG", "build.ninja"]
                .iter()
                .any(|mark| self.entry(&directory.join(mark)) == Entry::File)
    }

    /// The paths that a glob matches, spelled as the glob spells them. Empty if none is known to.
    pub(crate) fn glob(&mut self, pattern: &str) -> Vec<String> {
        let mut found = vec![String::new()];
        for segment in pattern.split_inclusive('/') {
            let name_pattern = segment.trim_end_matches('/');
            let slash = tail(segment, name_pattern.len());
            if !glob::is_pattern(name_pattern) {
                found.iter_mut().for_each(|prefix| prefix.push_str(segment));
                continue;
            }
            let mut next = Vec::new();
            for prefix in found {
                let directory = self.path(&prefix);
                let any_depth = name_pattern == "**";
                if any_depth && !slash.is_empty() {
                    next.push(prefix.clone());
                }
                self.walk(&directory, |path, entry, _| {
                    let visible = name_pattern.starts_with('.') || !path.name().starts_with('.');
                    let fits = slash.is_empty() || *entry != Entry::File;
                    if visible && fits && glob::matches(name_pattern, path.name()) {
                        next.push(format!("{prefix}{}{slash}", path.below(&directory).unwrap_or_default()));
                    }
                    any_depth && visible && !is_generated_directory(path.name())
                });
            }
            found = next;
        }
        if !pattern.rsplit('/').next().is_some_and(glob::is_pattern) {
            found.retain(|path| self.entry(&self.own_path(path)) != Entry::Missing);
        }
        found
    }
}
