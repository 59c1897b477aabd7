//! The ways in which agents change a file in place, whichever tool or program carries them out.

use std::borrow::Cow;

use super::Machine;
use crate::Entry;
use crate::effect::{Effect, Permission, Text};
use crate::strings::{slice, tail};
use crate::syntax::patch::{FilePatch, Lineage};

/// Text to find, and what takes its place.
#[derive(Debug, Clone, Copy)]
pub(super) struct Replacement<'a> {
    pub old: &'a str,
    pub new: &'a str,
    pub all: bool,
}

impl Replacement<'_> {
    fn apply(&self, text: &str) -> Option<String> {
        if self.old.is_empty() {
            return text.trim().is_empty().then(|| self.new.to_owned());
        }
        // Hosts match across line endings, and keep those of the file.
        let crlf = memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| tail(text, at + 1).starts_with('\n'))
            && !(self.old.contains('\n') && text.contains(self.old));
        let [old, new] = [self.old, self.new].map(|part| match crlf {
            true => Cow::Owned(part.replace("\r\n", "\n").replace('\n', "\r\n")),
            false => Cow::Borrowed(part),
        });
        let places = memchr::memmem::find_iter(text.as_bytes(), old.as_bytes());
        let (mut replaced, mut copied) = (String::with_capacity(text.len() + new.len()), 0);
        for place in places.take(if self.all { usize::MAX } else { 1 }) {
            crate::limits::EXPANDED_BYTES.check(replaced.len()).ok()?;
            replaced.extend([slice(text, copied..place), &new]);
            copied = place + old.len();
        }
        (copied > 0).then(|| replaced + tail(text, copied))
    }
}

/// Makes the replacements in turn. If one has no place, or the file cannot be read, they are a fragment.
pub(super) fn replace(machine: &mut Machine<'_>, path: &str, replacements: &[Replacement<'_>]) {
    let resolved = machine.path(path);
    if let [Replacement { old: "", new, .. }] = replacements
        && machine.entry(&resolved) == Entry::Missing
    {
        return machine.write(path, &Text::from(*new));
    }
    if let [only] = replacements {
        return machine.edit(path, |text| only.apply(text), Some((only.old, only.new)));
    }
    let after = machine.peek(&resolved).and_then(|text| {
        replacements.iter().try_fold(text.to_string(), |text, replacement| {
            // Each version is dropped for the next, so it costs only the time to copy it.
            machine.spend(text.len() / 16).then(|| replacement.apply(&text))?
        })
    });
    let (old, new): (Vec<_>, Vec<_>) = replacements.iter().map(|each| (each.old, each.new)).unzip();
    machine.edit(path, |_| after, Some((&old.join("\n"), &new.join("\n"))));
}

/// Puts `new` in the place of the lines in a range, counted from 0. An empty range inserts.
pub(super) fn splice(machine: &mut Machine<'_>, path: &str, lines: std::ops::Range<usize>, new: &str) {
    let change = |text: &str| {
        let mut spliced: String = text.split_inclusive('\n').take(lines.start).collect();
        for part in [new, ""] {
            if !spliced.is_empty() && !spliced.ends_with('\n') {
                spliced.push('\n');
            }
            spliced.push_str(part);
        }
        spliced.extend(text.split_inclusive('\n').skip(lines.end));
        Some(spliced)
    };
    machine.edit(path, change, Some(("", new)));
}

/// Carries out one file's part of a patch.
pub(super) fn patch(machine: &mut Machine<'_>, file: &FilePatch<'_>) {
    if !machine.step() {
        return;
    }
    match (file.old_path.as_deref(), file.new_path.as_deref()) {
        (None, None) => {}
        (Some(old), None) => machine.delete(old, false),
        (None, Some(new)) if file.new_mode == Some("120000") => {
            machine.link(file.fragment().1.trim_end(), new)
        }
        (None, Some(new)) => {
            let text = file.apply("").filter(|_| !file.binary);
            machine.write(new, &text.map_or_else(Text::unknown, Text::from));
        }
        (Some(old), Some(new)) => match file.lineage {
            Lineage::Renamed => {
                apply_hunks(machine, old, file);
                machine.rename(old, new);
            }
            Lineage::Copied => {
                machine.copy(old, new, false);
                apply_hunks(machine, new, file);
            }
            Lineage::Same if old != new && machine.entry(&machine.path(new)) == Entry::Missing => {
                apply_hunks(machine, old, file);
            }
            Lineage::Same => apply_hunks(machine, new, file),
        },
    }
}

fn apply_hunks(machine: &mut Machine<'_>, path: &str, file: &FilePatch<'_>) {
    if let (Some(_), Some(mode)) = (file.old_mode, file.new_mode) {
        let (path, executable) = (machine.path(path), mode == "100755");
        machine.emit(Effect::Permission(Permission {
            path,
            recursive: false,
            removes_execute: !executable,
            only_adds_execute: executable,
        }));
    }
    if file.binary {
        machine.edit(path, |_| None, None);
    } else if !file.hunks.is_empty() {
        let (before, after) = file.fragment();
        if before.is_empty() && machine.entry(&machine.path(path)) == Entry::Missing {
            machine.write(path, &after.into());
        } else {
            machine.edit(path, |text| file.apply(text), Some((&before, &after)));
        }
    }
}

/// Carries out a patch in either format. False if it names no file.
pub(super) fn patch_text(machine: &mut Machine<'_>, text: &str) -> bool {
    use crate::syntax::patch::{envelope, is_envelope, unified};
    let mut files = if is_envelope(text) { Vec::new() } else { unified(text, None) };
    if files.is_empty() {
        files = envelope(text);
    }
    files.iter().for_each(|file| patch(machine, file));
    !files.is_empty()
}
