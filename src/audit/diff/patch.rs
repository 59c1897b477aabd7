//! A change, from a patch.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Change, ChangedFile, FileVersion};
use crate::paths::FilePath;
use crate::strings::{sha256_hex, without_bom};
use crate::syntax::patch::{self, FilePatch, Hunk, Lineage, Mark};
use crate::{Error, Workspace};

const LINK: Option<&str> = Some("120000");

impl Change {
    /// Reads a unified or git diff, or a series of them. Where `base` has a file and the patch fits it, either way
    /// round, the whole file is compared. Otherwise only the lines in the patch are.
    ///
    /// # Errors
    /// [`Error::Payload`] if the text is neither empty nor a patch, or is cut short.
    pub fn from_patch(text: &str, root: &str, base: &dyn Workspace) -> Result<Self, Error> {
        let text = without_bom(text);
        let patches = patch::unified(text, None);
        let marks_nothing = |hunk: &Hunk<'_>| hunk.lines.iter().all(|(mark, _)| *mark == Mark::Context);
        let is_of_words = text.contains("[-") || text.contains("{+");
        if (patches.is_empty() && !text.trim().is_empty())
            || (is_of_words && patches.iter().flat_map(|patch| &patch.hunks).any(marks_nothing))
        {
            return Err(Error::Payload(
                "it is not a unified diff (make it with --no-color, and without --word-diff)".into(),
            ));
        }
        // Only git's own counts can be relied on, and it marks its work with an `index` line.
        let last = patches.last().and_then(|patch| patch.hunks.last());
        if last.is_some_and(|hunk| hunk.is_cut_short && (marks_nothing(hunk) || text.contains("\nindex "))) {
            return Err(Error::Payload("the patch is cut short: its last hunk lacks lines".into()));
        }
        let directory = FilePath::absolute(root);
        // The files so far, by where each has ended up.
        let (mut changed, mut files) = (BTreeMap::<String, ChangedFile>::new(), Vec::new());
        for patch in patches {
            let Some(path) = patch.new_path.clone().or(patch.old_path.clone()) else { continue };
            let moved_from = patch.old_path.clone().filter(|_| patch.lineage == Lineage::Renamed);
            let source = patch.old_path.as_ref().filter(|_| patch.lineage != Lineage::Same).unwrap_or(&path);
            let current = match changed.get(source).map(|earlier| &earlier.after) {
                Some(FileVersion::Text(text)) => Some(Arc::clone(text)),
                Some(_) => None,
                None => base.read(directory.join(source).as_str()),
            };
            let loses_execute = patch.old_mode == Some("100755") && patch.new_mode == Some("100644");
            let is_executable = patch.new_mode == Some("100755");
            let (before, after) = versions(patch, current, text);
            let mut file = ChangedFile { path, moved_from, before, after, loses_execute };
            match changed.remove(file.old_path()) {
                Some(earlier) if matches!(file.after, FileVersion::Excerpt(_)) => files.push(earlier),
                Some(earlier) if matches!(earlier.after, FileVersion::Excerpt(_)) => files.push(earlier),
                Some(earlier) => {
                    file.moved_from = earlier
                        .moved_from
                        .or(file.moved_from)
                        .filter(|_| earlier.before != FileVersion::Absent);
                    file.before = earlier.before;
                    file.loses_execute |= earlier.loses_execute && !is_executable;
                }
                None => {}
            }
            changed.insert(file.path.clone(), file);
        }
        files.extend(changed.into_values());
        Ok(Self { root: root.to_owned(), files })
    }
}

/// A file before and after its patch, given its `current` text.
fn versions(
    mut patch: FilePatch<'_>,
    current: Option<Arc<str>>,
    whole_patch: &str,
) -> (FileVersion, FileVersion) {
    let (is_new, is_deleted) = (patch.old_path.is_none(), patch.new_path.is_none());
    let is_copy = patch.lineage == Lineage::Copied;
    let (old, new) = patch.fragment();
    let text = |text: String| FileVersion::Text(text.into());
    let (before, after) = if patch.binary {
        (FileVersion::Unread(String::new()), FileVersion::Unread(sha256_hex(whole_patch.as_bytes())))
    } else if [&old, &new].iter().all(|side| side.is_empty() || is_submodule(side)) && old != new {
        (FileVersion::Submodule(old), FileVersion::Submodule(new))
    } else if patch.new_mode == LINK {
        (text(old), FileVersion::Link(new.trim_end().to_owned()))
    } else if is_new || is_deleted {
        (text(old), text(new))
    } else {
        applied(&mut patch, current)
            .unwrap_or((FileVersion::Excerpt(old.into()), FileVersion::Excerpt(new.into())))
    };
    (
        if is_new || is_copy { FileVersion::Absent } else { before },
        if is_deleted { FileVersion::Absent } else { after },
    )
}

/// Git shows a submodule as a file of this one line.
fn is_submodule(text: &str) -> bool {
    text.starts_with("Subproject commit ") && text.lines().count() == 1
}

/// The whole file on both sides, of which `current` may be either. Lines must match exactly: a loose fit could add
/// again what is already there, and so hide it.
fn applied(patch: &mut FilePatch<'_>, current: Option<Arc<str>>) -> Option<(FileVersion, FileVersion)> {
    let current: Arc<str> = current?.replace("\r\n", "\n").into();
    // How much of the patch the file bears out. Where both sides fit, one is only the context of the other.
    let fit = |patch: &FilePatch<'_>| {
        let mut rest = &*current;
        patch.hunks.iter().try_fold(0, |bytes, hunk| {
            let lines =
                hunk.old_lines().map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n");
            rest = rest.split_once(&lines)?.1;
            Some(bytes + lines.len())
        })
    };
    let forwards = fit(patch);
    patch.reverse();
    if fit(patch) > forwards {
        return Some((FileVersion::Text(patch.apply(&current)?.into()), FileVersion::Text(current)));
    }
    patch.reverse();
    let after = forwards.and_then(|_| patch.apply(&current))?;
    Some((FileVersion::Text(current), FileVersion::Text(after.into())))
}
