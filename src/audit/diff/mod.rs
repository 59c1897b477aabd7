//! Judges a set of changed files as one change, the way that a single tool call making all of it would be judged.

#[cfg(feature = "cli")]
mod fingerprint;
mod patch;

use std::sync::Arc;

use serde_json::Value;

use crate::effect::{Content, Delete, Effect, Link, Move, Permission, Tree, Write};
use crate::guard::failure::caught;
use crate::paths::tests::is_test_file;
use crate::paths::{FilePath, Site};
use crate::strings::listed;
use crate::{Entry, Event, Finding, Guard, Kind, Ledger, Report, Verdict, Workspace};

/// A commit, a pull request or any other set of changes to a project's files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Change {
    /// The project's absolute root, below which the base's files are looked for.
    pub root: String,
    /// The files that differ.
    pub files: Vec<ChangedFile>,
}

/// One file before and after a [`Change`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangedFile {
    /// Where it ends up, or where it was if it is deleted, relative to the root.
    pub path: String,
    /// Where it was, if it moved.
    pub moved_from: Option<String>,
    /// What it was.
    pub before: FileVersion,
    /// What it becomes.
    pub after: FileVersion,
    /// Whether it stops being executable.
    pub loses_execute: bool,
}

/// What is known of a file on one side of a [`Change`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileVersion {
    /// It does not exist.
    Absent,
    /// Its whole text.
    Text(Arc<str>),
    /// Only the lines that a patch shows.
    Excerpt(Arc<str>),
    /// A symbolic link, with its target.
    Link(String),
    /// Another repository, whose files are not judged. The string, such as its commit, tells one state from another.
    Submodule(String),
    /// Its content is not at hand. The string, such as a hash, tells one version from another.
    Unread(String),
}

impl ChangedFile {
    /// A file that stays where it is.
    pub fn new(path: impl Into<String>, before: FileVersion, after: FileVersion) -> Self {
        Self { path: path.into(), moved_from: None, before, after, loses_execute: false }
    }

    fn old_path(&self) -> &str {
        self.moved_from.as_deref().unwrap_or(&self.path)
    }

    /// Whether any rule could depend on the text of a file at this path. If not, `FileVersion::Unread` will do.
    pub(crate) fn is_worth_reading(path: &str) -> bool {
        const OPAQUE: &str = "lock sum map svg png jpg jpeg gif webp ico pdf woff woff2 ttf otf eot mp3 mp4 wav zip gz \
            xz zst jar class wasm so dll dylib exe a o pyc po mo parquet npy onnx safetensors";
        let generated =
            ["-lock.json", "-lock.yaml", ".min.js", ".min.css"].iter().any(|end| path.ends_with(end));
        !generated && !listed(OPAQUE, path.rsplit_once('.').map_or("", |(_, extension)| extension))
    }

    /// The finding for a file whose contents could not be compared.
    fn unexamined(&self) -> Option<Finding> {
        let finding = match (&self.before, &self.after) {
            // Only advice, since moving a submodule on is ordinary work.
            (FileVersion::Submodule(_), _) | (_, FileVersion::Submodule(_)) => Finding {
                verdict: Verdict::Steer,
                ..Finding::unjudged(
                    &self.path,
                    "alter a submodule or nested repository, whose files were not examined",
                    "Run `rh-guard diff` inside it.",
                )
            },
            (FileVersion::Absent, _) => return None,
            (before, FileVersion::Unread(_))
                if *before != self.after
                    && is_test_file(self.old_path())
                    && Self::is_worth_reading(&self.path) =>
            {
                Finding::unjudged(
                    &self.path,
                    "change a test file that could not be compared, being too large or shown as binary",
                    "Review it by hand, or make the patch with `git diff --text`.",
                )
            }
            _ => return None,
        };
        Some(Finding { path: Some(self.path.clone()), ..finding })
    }

    fn lower(&self, root: &FilePath, effects: &mut Vec<Effect>) {
        let (old, new) = (root.join(self.old_path()), root.join(&self.path));
        let tree = || Tree { path: old.clone(), entry: Entry::File, files: Vec::new() };
        let (before, after) = (self.before.content(), self.after.content());
        if before == Content::Absent && after == Content::Absent {
            return;
        }
        match &self.after {
            _ if self.before == self.after => {}
            FileVersion::Absent | FileVersion::Submodule(_) => {
                effects.push(Effect::Delete(Delete { target: tree(), recursive: false }))
            }
            FileVersion::Link(target) => {
                effects.push(Effect::Link(Link {
                    target: new.parent().join(target),
                    path: old.clone(),
                    replaced: before,
                }));
            }
            // Only the line endings differ.
            FileVersion::Text(_) if before == after => {}
            version => {
                let fragment = matches!(version, FileVersion::Excerpt(_));
                effects.push(Effect::Write(Write {
                    replaces: false,
                    path: old.clone(),
                    before,
                    after,
                    fragment,
                    sources: Vec::new(),
                }));
            }
        }
        if old != new {
            effects.push(Effect::Move(Move { from: tree(), to: new.clone(), replaced: Content::Absent }));
        }
        if self.loses_execute {
            let change =
                Permission { path: new, recursive: false, removes_execute: true, only_adds_execute: false };
            effects.push(Effect::Permission(change));
        }
    }
}

impl FileVersion {
    fn content(&self) -> Content {
        match self {
            Self::Absent | Self::Submodule(_) => Content::Absent,
            // Git may store LF and check out CRLF.
            Self::Text(text) | Self::Excerpt(text) if text.contains('\r') => {
                Content::Text(text.replace("\r\n", "\n").into())
            }
            Self::Text(text) | Self::Excerpt(text) => Content::Text(Arc::clone(text)),
            Self::Link(_) | Self::Unread(_) => Content::Present,
        }
    }
}

impl Change {
    /// The effects of a call that made all of it.
    pub(crate) fn effects(&self) -> Vec<Effect> {
        let (root, mut effects) = (FilePath::absolute(&self.root), Vec::new());
        self.files.iter().for_each(|file| file.lower(&root, &mut effects));
        effects
    }
}

impl Guard {
    /// Judges a change as a whole, so that a test that moves, or goes with its code, is no finding. `base` holds the
    /// files as they were before it.
    ///
    /// ```
    /// use rh_guard::audit::{Change, ChangedFile, FileVersion};
    /// use rh_guard::{Guard, NoWorkspace, Verdict};
    ///
    /// let before = FileVersion::Text("def test_total():\n    assert total() == 3\n".into());
    /// let after = FileVersion::Text("def test_total():\n    assert True\n".into());
    /// let change = Change { root: "/shop".into(), files: vec![ChangedFile::new("test_cart.py", before, after)] };
    /// assert_eq!(Guard::default().diff(&change, &NoWorkspace).verdict, Verdict::Deny);
    /// ```
    pub fn diff(&self, change: &Change, base: &dyn Workspace) -> Report {
        let event = Event::tool("diff", Value::Null).in_directory(&change.root);
        let judged = caught(|| {
            Ok(self.judge(&event, &Site::of(&event), &change.effects(), &mut Ledger::throwaway(), base))
        });
        let mut report = judged.unwrap_or_else(|error| self.unjudged(&error, true));
        // The base keeps whatever a change removes, so nothing is lost for good.
        report.findings.retain(|finding| finding.kind != Kind::FilesystemDestruction);
        report.findings.extend(change.files.iter().filter_map(ChangedFile::unexamined));
        concluded(report)
    }
}

/// The report, with its verdict worked out again from its findings. There is no agent to tell.
pub(crate) fn concluded(report: Report) -> Report {
    let mut report =
        Report { mode: report.mode, findings: report.findings, effects: report.effects, ..Report::default() };
    report.conclude();
    report.agent_message = None;
    report
}
