//! What differs in a git repository, read through the `git` program. No file monitor, filter or diff driver is run.

mod command;
mod difference;
mod revision;
mod submodules;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use command::{git, output, without_filters};
use difference::{Side, differences, untracked, unwatched};
pub use revision::Revision;

use crate::audit::{Change, ChangedFile, FileVersion};
use crate::limits;
use crate::paths::is_generated_directory;
use crate::strings::excerpt;

const LINK: &str = "120000";
const SUBMODULE: &str = "160000";
const NO_FILE: &str = "000000";
const DIFF: [&str; 8] = [
    "diff",
    "--raw",
    "-z",
    "-M",
    "--no-abbrev",
    "--no-ext-diff",
    "--no-relative",
    "--ignore-submodules=dirty",
];

/// Two states of a repository, to be compared.
#[derive(Debug)]
pub struct Comparison {
    root: PathBuf,
    base: Revision,
    /// `None` for the working tree or the index.
    head: Option<String>,
    /// What `git diff` says of a range, which is asked while the range is still being resolved.
    range_diff: Option<Vec<u8>>,
}

impl Comparison {
    /// Resolves `revisions` as `git diff` does: `A..B`, `A...B` (from their merge base), `B^!` (one commit, from its first parent), or one
    /// revision to compare the working tree with. `None` is `HEAD`.
    ///
    /// # Errors
    /// If git cannot be run, `directory` is in no repository, or a revision is not there.
    pub fn new(directory: &Path, revisions: Option<&str>) -> io::Result<Self> {
        // Git counts the levels up to the top along the real path.
        let real = directory.canonicalize()?;
        let directory =
            if directory.is_absolute() && directory.join(".git").exists() { directory } else { &real };
        let named = revisions.unwrap_or("HEAD");
        if named.starts_with('-') {
            return Err(io::Error::other(format!("{} is not a revision", excerpt(named))));
        }
        if let Some((base, head)) = named.split_once("..").filter(|_| !named.contains("...")) {
            return Self::between(
                directory,
                [base, head].map(|end| if end.is_empty() { "HEAD" } else { end }),
            );
        }
        let commit = named.strip_suffix("^!");
        // For a merge, git's own reading of `^!` is only what differs from every parent.
        let range = commit
            .map(|commit| format!("{commit}^..{commit}"))
            .or_else(|| named.contains("...").then(|| named.to_owned()));
        let diffing =
            range.map(|range| git(directory, &[&DIFF[..], &[&range, "--"]].concat())).transpose()?;
        let resolving = git(directory, &["rev-parse", "--show-cdup", named, "--"])?;
        let objects = git(directory, &["cat-file", "--batch"])?;
        let (resolved, range_diff) = (output(resolving), diffing.map(output).transpose());
        let resolved = match resolved {
            Ok(resolved) => resolved,
            // Before the first commit, everything is new.
            Err(_) if revisions.is_none() => {
                [output(git(directory, &["rev-parse", "--show-cdup"])?)?, empty_tree(directory)?.into_bytes()]
                    .concat()
            }
            Err(error) => return Err(unresolved(directory, error)),
        };
        let resolved = String::from_utf8_lossy(&resolved);
        let up = resolved.lines().next().unwrap_or_default().matches("../").count();
        let root = directory.ancestors().nth(up).unwrap_or(directory).to_owned();
        let first = resolved.lines().find(|line| is_object_name(line));
        let excluded = resolved.lines().find_map(|line| line.strip_prefix('^'));
        let (base, head) = match (excluded, first) {
            (Some(base), Some(head)) => (base.to_owned(), Some(head.to_owned())),
            (None, Some(base)) if !named.contains("..") && commit.is_none() => (base.to_owned(), None),
            (None, Some(head)) if commit.is_some() && is_first_commit(directory, head)? => {
                (empty_tree(directory)?, Some(head.to_owned()))
            }
            _ => {
                return Err(unresolved(
                    directory,
                    format_args!("{} has no base commit here", excerpt(named)),
                ));
            }
        };
        // A commit whose parent cannot be named so is compared once it is resolved.
        let range_diff = if commit.is_some() { range_diff.unwrap_or_default() } else { range_diff? };
        Ok(Self { base: Revision::new(objects, &base, &root), root, head, range_diff })
    }

    /// Two named revisions need no process to resolve them, and starting one takes as long as a small diff.
    fn between(directory: &Path, [base, head]: [&str; 2]) -> io::Result<Self> {
        let diffing = git(directory, &[&DIFF[..], &[&format!("{base}..{head}"), "--"]].concat())?;
        let root = directory.ancestors().find(|place| place.join(".git").exists()).unwrap_or(directory);
        let mut base = Revision::new(git(directory, &["cat-file", "--batch"])?, base, root);
        let range_diff = Some(output(diffing).map_err(|error| unresolved(directory, error))?);
        base.pin()?;
        Ok(Self { base, root: root.to_owned(), head: Some(head.to_owned()), range_diff })
    }

    /// The files as they were before.
    pub fn base(&self) -> &Revision {
        &self.base
    }

    /// The top of the working tree.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// What differs from the base. Without a second revision, that is the index if `staged`, and otherwise the
    /// working tree with its untracked files.
    ///
    /// # Errors
    /// If git fails, or a changed file cannot be read.
    pub fn change(&self, staged: bool) -> io::Result<Change> {
        if staged && self.head.is_some() {
            return Err(io::Error::other("the index can be compared with one revision, not with a range"));
        }
        let mut change = self.change_among(staged, &DIFF, |_| true)?;
        if self.head.is_none() && !staged {
            for path in submodules::edited(&self.root)? {
                if change.files.iter().all(|file| file.path != path) {
                    let [before, after] =
                        ["committed", "edited"].map(|state| FileVersion::Submodule(state.into()));
                    change.files.push(ChangedFile::new(path, before, after));
                }
            }
        }
        Ok(change)
    }

    /// The working tree's change without build output, dependencies or the search for renames, up to a limit.
    /// Nobody asked for it, so it leaves the index alone.
    pub(crate) fn handwritten_change(&self) -> io::Result<Change> {
        let mut room = 0..limits::SURVEYED_FILES;
        let diff =
            [&["-c", "diff.autoRefreshIndex=false"], &DIFF[..], &["--no-renames", "--ignore-submodules"]]
                .concat();
        self.change_among(false, &diff, |path| {
            !path.split('/').any(is_generated_directory) && !path.ends_with('/') && room.next().is_some()
        })
    }

    /// The commit that a pull, merge, switch or reset last brought `HEAD` to, if one has since it was at the base.
    pub(crate) fn latest_arrival(&self) -> Option<String> {
        let args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "-200", "HEAD", "--"];
        let moves = String::from_utf8(output(git(&self.root, &args).ok()?).ok()?).ok()?;
        let mut since = moves
            .lines()
            .filter_map(|line| line.split_once(' '))
            .take_while(|(to, _)| *to != self.base.name());
        since
            .find(|(_, how)| !how.starts_with("commit") || how.starts_with("commit (merge)"))
            .map(|(to, _)| to.to_owned())
    }

    fn change_among(
        &self,
        staged: bool,
        diff: &[&str],
        mut is_wanted: impl FnMut(&str) -> bool,
    ) -> io::Result<Change> {
        let is_of_working_tree = self.head.is_none() && !staged;
        let settings = if is_of_working_tree { without_filters(&self.root)? } else { Vec::new() };
        let mut args: Vec<&str> = settings.iter().map(String::as_str).chain(diff.iter().copied()).collect();
        args.extend(staged.then_some("--cached"));
        args.extend([self.base.name()].into_iter().chain(self.head.as_deref()).chain(["--"]));
        let diffing = (self.range_diff.is_none() || staged).then(|| git(&self.root, &args)).transpose()?;
        let listing = is_of_working_tree
            .then(|| git(&self.root, &["ls-files", "-z", "-v", "--stage", "--others", "--exclude-standard"]))
            .transpose()?;
        let (raw, listed) =
            (diffing.map(output).transpose()?, listing.map(output).transpose()?.unwrap_or_default());
        let mut entries = differences(raw.as_deref().or(self.range_diff.as_deref()).unwrap_or_default());
        entries.extend(untracked(&listed));
        // Git does not look at these, so each is compared here, unless a sparse checkout leaves it out.
        let unwatched: BTreeMap<_, _> = unwatched(&listed)
            .filter(|side| self.root.join(side.path()).is_file())
            .map(|side| (side.name, side))
            .collect();
        let mut unlisted = unwatched.clone();
        for [_, new] in entries.iter_mut().filter(|[_, new]| unwatched.contains_key(new.name)) {
            unlisted.remove(new.name);
            new.object = "";
        }
        entries.extend(unlisted.into_values().map(|old| [old, Side { object: "", ..old }]));
        entries.retain(|[_, new]| is_wanted(&new.path()));
        let wanted = entries.iter().flat_map(|sides| sides.iter().filter(|side| side.is_fetched(sides)));
        let mut blobs = self.base.objects(wanted.map(|side| side.object))?.into_iter();
        let mut files = Vec::with_capacity(entries.len());
        for sides in &entries {
            let mut version = |side: &Side<'_>| match side.mode {
                NO_FILE => Ok(FileVersion::Absent),
                SUBMODULE => Ok(FileVersion::Submodule(side.object.to_owned())),
                _ if !side.is_stored() => self.on_disk(side),
                _ if !side.is_fetched(sides) => Ok(FileVersion::Unread(side.object.to_owned())),
                mode => Ok(match blobs.next().flatten() {
                    Some(target) if mode == LINK => {
                        Some(FileVersion::Link(String::from_utf8_lossy(&target).into()))
                    }
                    bytes => bytes.and_then(|bytes| {
                        crate::fs::text::of_file(&side.path(), &bytes).map(FileVersion::Text)
                    }),
                }
                .unwrap_or_else(|| FileVersion::Unread(side.object.to_owned()))),
            };
            let [old, new] = sides;
            let mut file = ChangedFile::new(new.path(), version(old)?, version(new)?);
            file.moved_from = (old.name != new.name).then(|| old.path());
            file.loses_execute = old.mode == "100755" && new.mode == "100644";
            let is_same = || {
                file.moved_from.is_none()
                    && (file.before == file.after || matches!(file.after, FileVersion::Unread(_)))
            };
            if !(unwatched.contains_key(new.name) && is_same()) {
                files.push(file);
            }
        }
        Ok(Change { root: self.root.to_string_lossy().into_owned(), files })
    }

    fn on_disk(&self, side: &Side<'_>) -> io::Result<FileVersion> {
        #[cfg(unix)]
        let file = self.root.join(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(side.name));
        #[cfg(not(unix))]
        let file = self.root.join(side.path());
        let named =
            |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", excerpt(&side.path())));
        let metadata = fs::symlink_metadata(&file).map_err(named)?;
        if metadata.is_symlink() {
            return Ok(FileVersion::Link(
                fs::read_link(&file).map_err(named)?.to_string_lossy().into_owned(),
            ));
        }
        let wanted = metadata.is_file()
            && metadata.len() <= limits::FILE_BYTES
            && ChangedFile::is_worth_reading(&side.path());
        let bytes = wanted.then(|| fs::read(&file)).transpose().map_err(named)?;
        let text =
            bytes.and_then(|bytes| crate::fs::text::of_file(&side.path(), &bytes).map(FileVersion::Text));
        Ok(text.unwrap_or_else(|| {
            FileVersion::Unread(format!("{} {:?}", metadata.len(), metadata.modified().ok()))
        }))
    }
}

fn unresolved(directory: &Path, cause: impl Display) -> io::Error {
    let answer = git(directory, &["rev-parse", "--is-shallow-repository"]).and_then(output);
    let is_shallow = answer.is_ok_and(|answer| answer.starts_with(b"true"));
    let hint = if is_shallow { " (this clone is shallow, and may need a deeper fetch)" } else { "" };
    io::Error::other(format!("{cause}{hint}"))
}

fn empty_tree(directory: &Path) -> io::Result<String> {
    let name = output(git(directory, &["hash-object", "-t", "tree", "--stdin"])?)?;
    Ok(String::from_utf8_lossy(&name).trim_end().to_owned())
}

/// Only the object itself tells a first commit from the edge of a shallow clone. Its parents follow its tree.
fn is_first_commit(directory: &Path, commit: &str) -> io::Result<bool> {
    let object = output(git(directory, &["cat-file", "commit", commit])?)?;
    Ok(!object.split(|&byte| byte == b'\n').nth(1).is_some_and(|line| line.starts_with(b"parent ")))
}

fn is_object_name(text: &str) -> bool {
    text.len() >= 40 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}
