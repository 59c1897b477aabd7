//! An absolute, normalised path.

use std::fmt;
use std::sync::Arc;

use super::{UNKNOWN, UNSET, is_known};
use crate::languages::Language;
use crate::limits::PATH_BYTES;
use crate::strings::{head, tail};

/// An absolute path with forward slashes and no `.` or `..`: `/srv/app` or `C:/Users/ada`.
///
/// It may be only partly known: it can hold [`UNKNOWN`] or [`UNSET`] (also as its first segment), and a glob that
/// the workspace could not expand. A path on another machine starts with its name: `@db1/var/lib`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FilePath(Arc<str>);

impl FilePath {
    /// Stands for the working directory that a container's image sets.
    pub(crate) const CONTAINER_WORKDIR: &str = "/~workdir";

    /// Normalises `path`, starting from the file system's root if it is relative.
    pub(crate) fn absolute(path: &str) -> Self {
        Self::resolve("/", path)
    }

    /// A directory as a host names it: by its path, which may start from `base`, or by a `file:` URL.
    pub(crate) fn directory(base: &str, named: &str) -> Self {
        Self::resolve(base, named.strip_prefix("file://").unwrap_or(named))
    }

    /// The root of another machine's, or a container's, files.
    pub(crate) fn remote_root(machine: &str) -> Self {
        Self(format!("@{}/", machine.replace('/', "_")).into())
    }

    /// Where a login to another machine starts.
    pub(crate) fn remote_home(host: &str) -> Self {
        Self::remote_root(host).join("/home/~")
    }

    /// The root of a container that is made for one command, so that nothing in it is worth keeping.
    pub(crate) fn throwaway_root(image: &str) -> Self {
        Self::remote_root(&format!("~{image}"))
    }

    pub(crate) fn is_throwaway(&self) -> bool {
        self.0.starts_with("@~")
    }

    /// Where `path` leads from this directory.
    pub(crate) fn join(&self, path: &str) -> Self {
        if path == "." { self.clone() } else { Self::resolve(&self.0, path) }
    }

    fn resolve(base: &str, path: &str) -> Self {
        if path.starts_with('/') && !base.starts_with('@') && is_normal(path) {
            return Self::bounded(path);
        }
        let windows = has_drive(base) || has_drive(path);
        let mut out = String::with_capacity(base.len() + path.len() + 1);
        let mut rest = path;
        if has_drive(path) {
            out.push_str(&head(path, 2).to_ascii_uppercase());
            rest = tail(path, 2);
        } else if path.starts_with([UNKNOWN, UNSET]) || (path.starts_with('@') && base.starts_with('@')) {
            let end = path.find('/').unwrap_or(path.len());
            out.push_str(head(path, end));
            rest = tail(path, end);
        } else if path.starts_with('/') {
            if base.starts_with('@') {
                out.push_str(base.split('/').next().unwrap_or_default());
            }
        } else {
            out.push_str(base.trim_end_matches('/'));
            if !windows && !path.starts_with('.') && !path.is_empty() && is_normal(path) {
                out.extend(["/", path]);
                return Self::bounded(&out);
            }
        }
        while !rest.is_empty() {
            let end = rest
                .bytes()
                .position(|byte| byte == b'/' || (windows && byte == b'\\'))
                .unwrap_or(rest.len());
            match head(rest, end) {
                "" | "." => {}
                ".." => out.truncate(out.rfind('/').unwrap_or(out.len())),
                segment => out.extend(["/", segment]),
            }
            rest = tail(rest, end + 1);
        }
        if !out.as_bytes().contains(&b'/') && !out.starts_with([UNKNOWN, UNSET]) {
            out.push('/');
        }
        Self::bounded(&out)
    }

    /// Work on a path is repeated for each directory in it, so one that no system would open is cut short.
    fn bounded(path: &str) -> Self {
        match path.len() {
            ..=PATH_BYTES => Self(path.into()),
            _ => Self(format!("{}{UNKNOWN}", head(path, PATH_BYTES - UNKNOWN.len_utf8())).into()),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The last segment.
    pub(crate) fn name(&self) -> &str {
        tail(&self.0, memchr::memrchr(b'/', self.0.as_bytes()).map_or(0, |slash| slash + 1))
    }

    /// What follows the last dot of the name; empty if there is none.
    pub(crate) fn extension(&self) -> &str {
        self.name().rsplit_once(['.']).map_or("", |(_, extension)| extension)
    }

    /// The name without its extension.
    pub(crate) fn stem(&self) -> &str {
        self.name().rsplit_once(['.']).map_or(self.name(), |(stem, _)| stem)
    }

    pub(crate) fn parent(&self) -> Self {
        match self.0.rsplit_once(['/']) {
            Some((above, _)) if above.contains('/') => Self(above.into()),
            _ => self.join(".."),
        }
    }

    /// This path and each directory above it. The last is a root, or a first segment that is not known.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        let mut last = None::<Self>;
        let first = self.clone();
        // Unlike `successors`, this builds no parent until it is asked for.
        std::iter::from_fn(move || {
            let next = last.as_ref().map_or_else(|| first.clone(), Self::parent);
            (last.replace(next.clone()).as_ref() != Some(&next)).then_some(next)
        })
    }

    /// The names from the root down, without a drive or machine.
    pub(crate) fn segments(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.on_its_machine().split(['/']).filter(|segment| !segment.is_empty())
    }

    /// The path as its own machine spells it, without a drive.
    pub(crate) fn on_its_machine(&self) -> &str {
        if self.is_remote() || has_drive(&self.0) {
            tail(&self.0, self.0.find('/').unwrap_or(0))
        } else {
            &self.0
        }
    }

    /// The rest of this path below `directory`: empty for the directory itself, `None` if it lies elsewhere.
    pub(crate) fn below(&self, directory: &Self) -> Option<&str> {
        super::below(&self.0, &directory.0)
    }

    /// Whether this is `directory` or something inside it.
    pub(crate) fn is_within(&self, directory: &Self) -> bool {
        self.below(directory).is_some()
    }

    pub(crate) fn is_root(&self) -> bool {
        self.0.ends_with('/')
    }

    pub(crate) fn is_remote(&self) -> bool {
        self.0.starts_with('@')
    }

    pub(crate) fn is_known(&self) -> bool {
        is_known(&self.0)
    }

    /// The real git directory of this linked worktree, given the text of its `.git` file.
    pub(crate) fn linked_git_directory(&self, link: &str) -> Option<Self> {
        Some(self.join(link.strip_prefix("gitdir:")?.trim()))
    }

    /// Whether this is named as a file of SQLite or DuckDB.
    pub(crate) fn is_embedded_database(&self) -> bool {
        matches!(self.extension(), "db" | "db3" | "sqlite" | "sqlite3" | "duckdb")
    }

    /// The segments that it does not share with `root`. The names above a workspace say nothing of what is there.
    pub(crate) fn apart_from(&self, root: &Self) -> &str {
        self.below(root).unwrap_or_else(|| {
            let shared = self.0.bytes().zip(root.0.bytes().chain([b'/'])).take_while(|(a, b)| a == b).count();
            tail(&self.0, head(&self.0, shared).rfind('/').map_or(0, |slash| slash + 1))
        })
    }

    /// Whether it is, or lies in, a build or dependency directory.
    pub(crate) fn is_generated(&self, root: &Self) -> bool {
        super::is_generated(self.apart_from(root))
    }
}

/// Whether a path plainly needs no work after its first segment, as most that hosts send are.
fn is_normal(path: &str) -> bool {
    let bytes = path.as_bytes();
    // With no early exit this is vectorised, and it settles nearly every path.
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let is_doubtful =
        pairs.fold(false, |found, (&a, &b)| found | ((a == b'/') & ((b == b'/') | (b == b'.'))));
    let is_odd =
        |at: usize| matches!(bytes[at..], [b'/', b'/', ..] | [b'/', b'.'] | [b'/', b'.', b'/' | b'.', ..]);
    !(path.ends_with('/') || (is_doubtful && memchr::memchr_iter(b'/', bytes).any(is_odd)))
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

impl fmt::Display for FilePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Language {
    /// The language of a file, by its extension.
    pub(crate) fn of(path: &FilePath) -> Option<Self> {
        Self::of_extension(path.extension())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins() {
        for (base, path, joined) in [
            ("/a/b", "../c/./d/", "/a/c/d"),
            ("/a", "../../..", "/"),
            ("/a", "/etc//x", "/etc/x"),
            ("/a", r"d:\x\..\y", "D:/y"),
            (r"C:\p", r"..\..", "C:/"),
        ] {
            assert_eq!(FilePath::absolute(base).join(path).as_str(), joined);
        }
        assert_eq!(FilePath::remote_root("db").join("a").join("/etc").as_str(), "@db/etc");
    }

    #[test]
    fn containment_is_by_whole_segments() {
        let directory = FilePath::absolute("/a/b");
        assert_eq!(FilePath::absolute("/a/b/c").below(&directory), Some("c"));
        assert_eq!(FilePath::absolute("/a/bc").below(&directory), None);
        assert_eq!(directory.below(&FilePath::absolute("/")), Some("a/b"));
    }
}
