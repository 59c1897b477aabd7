//! What programs do to files. Each takes paths as they were written, records its effect, and updates the overlay.

use std::sync::Arc;

use super::Machine;
use super::overlay::Node;
use crate::Entry;
use crate::effect::{Content, Delete, Effect, Link, Move, Read, Source, Sweep, Text, Tree, Write};
use crate::ledger::Trace;
use crate::paths::{FilePath, UNKNOWN, UNSET, Zone, file_name};

impl Machine<'_> {
    /// Reads a file, for a caller that has no use for the text itself.
    pub(crate) fn touch_contents(&mut self, written: &str) -> Text {
        let path = self.path(written);
        self.record_read(path, None)
    }

    /// Reads a file. The text is unknown if the workspace does not have it.
    pub(crate) fn read(&mut self, written: &str) -> Text {
        let path = self.path(written);
        let contents = self.files.text(&path).filter(|text| self.spend(text.len()));
        let unknown = self.record_read(path, None);
        contents.map_or_else(|| unknown.clone(), |text| unknown.derive(&*text))
    }

    /// Reads a file, or everything in a directory.
    pub(crate) fn read_tree(&mut self, written: &str, sweep: Sweep) -> Text {
        let path = self.path(written);
        self.record_read(path, Some(sweep))
    }

    fn record_read(&mut self, path: FilePath, sweep: Option<Sweep>) -> Text {
        let mut sources = self.files.sources(&path);
        sources.push(Source::File(path.clone()));
        if path.name() == "environ" && path.as_str().starts_with("/proc/") {
            sources.push(Source::Environment { without_token: false });
        }
        // To read a copy is to read the original.
        let mut original = self.files.original(&path);
        match self.ledger.trace(&path).filter(|_| sources.len() == 1) {
            Some(Trace::Download(url)) => sources.push(Source::Download(url.clone())),
            Some(Trace::Secret(secret)) => {
                sources.push(Source::File(original.insert(FilePath::absolute(secret)).clone()))
            }
            None => {}
        }
        if let Some(original) = original {
            self.emit(Effect::Read(Read { path: original, sweep: sweep.clone(), shown: false }));
        }
        self.emit(Effect::Read(Read { path, sweep, shown: false }));
        Text { sources, ..Text::unknown() }
    }

    /// A file's text, for the guard's own use: it is not an effect of the call.
    pub(crate) fn peek(&self, path: &FilePath) -> Option<Arc<str>> {
        self.files.text(path)
    }

    /// What a file that this call wrote was made from.
    pub(crate) fn made_from(&self, path: &FilePath) -> Vec<Source> {
        self.files.sources(path)
    }

    /// Creates or replaces a file.
    pub(crate) fn write(&mut self, written: &str, text: &Text) {
        let path = self.path(written);
        let after = content_of(text);
        let before =
            if after == Content::Present { Content::from(&self.entry(&path)) } else { self.content(&path) };
        self.record_write(Write {
            path,
            before,
            after,
            replaces: true,
            fragment: false,
            sources: text.sources.clone(),
        });
    }

    /// Adds to the end of a file, creating it if need be.
    pub(crate) fn append(&mut self, written: &str, text: &Text) {
        let path = self.path(written);
        let mut whole = Text { sources: self.files.sources(&path), ..Text::default() };
        whole.add_sources(&text.sources);
        let (before, after, fragment) = match self.content(&path) {
            Content::Text(old) => {
                (Content::Text(Arc::clone(&old)), Content::Text([&*old, text].concat().into()), false)
            }
            Content::Absent => (Content::Absent, content_of(text), false),
            Content::Unknown | Content::Present => (Content::Text("".into()), content_of(text), true),
        };
        self.record_write(Write { path, before, after, fragment, replaces: false, sources: whole.sources });
    }

    /// Changes a file in place. `change` is given its text, and gives the new text if it can work that out.
    /// Where the file cannot be read, `fragment` stands in: the text that would go, and the text that would come.
    pub(crate) fn edit(
        &mut self,
        written: &str,
        change: impl FnOnce(&str) -> Option<String>,
        fragment: Option<(&str, &str)>,
    ) {
        let path = self.path(written);
        let sources = self.files.sources(&path);
        let before = self.content(&path);
        let write = match (before.text().and_then(change), fragment) {
            (Some(after), _) => Write {
                path,
                before,
                after: Content::Text(after.into()),
                fragment: false,
                replaces: false,
                sources,
            },
            (None, Some((old, new))) => {
                let (before, after) = (Content::Text(old.into()), Content::Text(new.into()));
                Write { path, before, after, fragment: true, replaces: false, sources }
            }
            // An unknown edit keeps some of the file, so it is not the loss that an overwrite is.
            (None, None) => {
                Write { path, before, after: Content::Present, fragment: true, replaces: false, sources }
            }
        };
        self.record_write(write);
    }

    fn content(&self, path: &FilePath) -> Content {
        self.files.text(path).map_or_else(|| Content::from(&self.entry(path)), Content::Text)
    }

    fn record_write(&mut self, write: Write) {
        if is_stream(&write.path) || !self.spend(write.after.text().map_or(0, str::len)) {
            return;
        }
        let left = if write.fragment { Content::Present } else { write.after.clone() };
        self.files.set(&write.path, Node::File(left, write.sources.clone()));
        self.emit(Effect::Write(write));
    }

    pub(crate) fn delete(&mut self, written: &str, recursive: bool) {
        let path = self.own_path(written);
        // A script's paths often come from its caller's environment. Only one that an empty variable would turn
        // into `/*` is worth a word.
        let is_callers = self.process.scripted
            && self.site.zone(&path) == Zone::Unresolved
            && !written.ends_with(&format!("{UNSET}/*"));
        if written.is_empty() || is_callers || (!recursive && self.entry(&path) == Entry::Directory) {
            return;
        }
        // In a directory that may not have been entered, `*` is as if its path began with an unset variable.
        let path = match &self.process.stayed_in {
            Some(place) if matches!(written, "*" | "./*") => place.join(&format!("{UNSET}/*")),
            _ => path,
        };
        let target = self.tree(path);
        self.files.set(&target.path, Node::Gone);
        self.emit(Effect::Delete(Delete { target, recursive }));
    }

    /// Records that everything in a directory goes, as `directory/*`. Once is enough.
    pub(crate) fn empty_directory(&mut self, directory: &FilePath) {
        let path = directory.join("*");
        if self.emptied.replace(path.clone()).as_ref() != Some(&path) {
            let target = Tree { path, entry: Entry::Unknown, files: Vec::new() };
            self.emit(Effect::Delete(Delete { target, recursive: true }));
        }
    }

    /// A path from which `text` can be read, as `<(…)` gives.
    pub(crate) fn pipe_file(&mut self, text: &Text) -> Text {
        let path = FilePath::absolute(&format!("/dev/fd/{}", self.steps));
        self.files.set(&path, Node::File(content_of(text), text.sources.clone()));
        path.as_str().into()
    }

    /// Where `from` lands when it is copied or moved to `to`: inside it, if that is a directory.
    pub(crate) fn destination(&self, from: &str, to: &str) -> String {
        let name = file_name(from.trim_end_matches('/'));
        let into = match self.entry(&self.path(to)) {
            Entry::Directory => true,
            Entry::File => false,
            // With nothing to go on, `mv a.py tests` is more likely a move into a folder than a rename.
            Entry::Unknown if name.contains('.') && !self.path(to).name().contains('.') => true,
            _ => to.ends_with('/') || matches!(to, "." | ".."),
        };
        if into && !to.starts_with("/dev/") { format!("{to}/{name}") } else { to.to_owned() }
    }

    /// Moves a file or directory to exactly `to`.
    pub(crate) fn rename(&mut self, from: &str, to: &str) {
        let (source, to) = (self.own_path(from), self.own_path(to));
        if is_stream(&to) {
            return self.delete(from, true);
        }
        if source == to {
            return;
        }
        let (from, replaced) = (self.tree(source), self.content(&to));
        self.files.duplicate(&from.path, &to);
        self.files.set(&from.path, Node::Gone);
        self.emit(Effect::Move(Move { from, to, replaced }));
    }

    /// Copies a file or directory to exactly `to`.
    pub(crate) fn copy(&mut self, from: &str, to: &str, recursive: bool) {
        self.copy_tree(from, to, recursive.then(|| Sweep::copying([])));
    }

    /// The same, where `sweep` says what is taken of a directory.
    pub(crate) fn copy_tree(&mut self, from: &str, to: &str, sweep: Option<Sweep>) {
        let (source, target) = (self.path(from), self.path(to));
        let Some(sweep) = sweep.filter(|_| self.entry(&source) != Entry::File) else {
            let text = if source.as_str() == "/dev/null" { Text::default() } else { self.read(from) };
            self.write(to, &text);
            if is_stream(&target) && target.as_str() != "/dev/null" {
                self.show(&text);
            }
            return;
        };
        let contents = self.read_tree(from, sweep);
        if self.entry(&target) != Entry::Directory {
            self.write(to, &contents);
            return self.files.duplicate(&source, &target);
        }
        let mut files = Vec::new();
        self.walk(&source, |path, entry, _| {
            files.extend(path.below(&source).filter(|_| *entry == Entry::File).map(str::to_owned));
            path.name() != ".git" && !path.is_generated(&source)
        });
        for file in files {
            // Only a file that is replaced is worth comparing.
            if self.entry(&target.join(&file)) == Entry::File {
                self.copy(source.join(&file).as_str(), target.join(&file).as_str(), false);
            } else {
                self.write(target.join(&file).as_str(), &contents);
            }
        }
    }

    /// Makes a link at exactly `at`. A relative `target` starts from the link's own directory.
    pub(crate) fn link(&mut self, target: &str, at: &str) {
        let path = self.own_path(at);
        let (target, replaced) = (path.parent().join(target), self.content(&path));
        self.files.set(&path, Node::Link(target.clone()));
        self.emit(Effect::Link(Link { path, target, replaced }));
    }

    /// Makes a directory in one that must be there already, whatever the workspace knows of it.
    pub(crate) fn make_last_directory(&mut self, written: &str) {
        let parent = self.path(written).parent();
        if self.entry(&parent) == Entry::Missing {
            self.files.set(&parent, Node::Directory);
        }
        self.make_directory(written);
    }

    /// Makes a directory and any missing parents.
    pub(crate) fn make_directory(&mut self, written: &str) {
        let path = self.path(written);
        match self.entry(&path) {
            Entry::Missing => {
                let missing =
                    path.ancestors().skip(1).take_while(|above| self.entry(above) == Entry::Missing);
                let top = missing.last().unwrap_or_else(|| path.clone());
                self.files.set(&path, Node::Directory);
                self.emit(Effect::MakeDirectory(top, true));
            }
            Entry::Unknown => self.emit(Effect::MakeDirectory(path, false)),
            _ => {}
        }
    }
}

fn content_of(text: &Text) -> Content {
    if !text.is_empty() && text.chars().all(|c| c == UNKNOWN) {
        Content::Present
    } else {
        Content::Text(text.value.as_str().into())
    }
}

/// Whether writing here stores nothing.
fn is_stream(path: &FilePath) -> bool {
    let device = path.on_its_machine().strip_prefix("/dev/").unwrap_or_default();
    matches!(device, "null" | "stdout" | "stderr" | "tty" | "zero") || device.starts_with("fd/")
}
