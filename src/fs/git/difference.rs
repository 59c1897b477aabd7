//! The files that git says differ.

use super::{NO_FILE, SUBMODULE};
use crate::audit::ChangedFile;

/// A file on one side of a difference.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub name: &'a [u8],
    pub mode: &'a str,
    /// All zeros, or empty, for a file that is only in the working tree.
    pub object: &'a str,
}

impl Side<'_> {
    pub(super) fn path(&self) -> String {
        String::from_utf8_lossy(self.name).into_owned()
    }

    pub(super) fn is_stored(&self) -> bool {
        self.object.bytes().any(|digit| digit != b'0')
    }

    /// A deleted or merely moved file is left for the analyses to read, if they need it.
    pub(super) fn is_fetched(&self, [old, new]: &[Self; 2]) -> bool {
        let is_edited = old.object != new.object && new.mode != NO_FILE;
        is_edited && self.is_stored() && self.mode != SUBMODULE && ChangedFile::is_worth_reading(&self.path())
    }
}

/// Reads `git diff --raw -z`: `:mode mode object object status`, then one name, or two for a rename.
pub(super) fn differences(raw: &[u8]) -> Vec<[Side<'_>; 2]> {
    let mut fields = raw.split(|&byte| byte == 0);
    let next = || {
        let header: Vec<_> = str::from_utf8(fields.next()?).ok()?.strip_prefix(':')?.split(' ').collect();
        let [old_mode, new_mode, old_object, new_object, status] = header.try_into().ok()?;
        let old_name = fields.next()?;
        let new_name = if status.starts_with('R') { fields.next()? } else { old_name };
        Some([
            Side { name: old_name, mode: old_mode, object: old_object },
            Side { name: new_name, mode: new_mode, object: new_object },
        ])
    };
    std::iter::from_fn(next).collect()
}

/// The new files in `git ls-files -z -v --stage --others`. A name that ends in a slash is a repository of its own.
pub(super) fn untracked(listed: &[u8]) -> impl Iterator<Item = [Side<'_>; 2]> {
    listed.split(|&byte| byte == 0).filter_map(|entry| entry.strip_prefix(b"? ")).map(|name| {
        let mode = if name.ends_with(b"/") { SUBMODULE } else { "" };
        [NO_FILE, mode].map(|mode| Side { name, mode, object: "" })
    })
}

/// The files in the same list that are marked `assume-unchanged` or `skip-worktree`, as the index has them.
pub(super) fn unwatched(listed: &[u8]) -> impl Iterator<Item = Side<'_>> {
    let marked = listed.split(|&byte| byte == 0).filter(|entry| matches!(entry, [b'h' | b's' | b'S', ..]));
    marked.filter_map(|entry| {
        let (header, name) = entry.split_at(entry.iter().position(|&byte| byte == b'\t')?);
        let mut fields = str::from_utf8(header).ok()?.split(' ').skip(1);
        Some(Side { name: &name[1..], mode: fields.next()?, object: fields.next()? })
    })
}
