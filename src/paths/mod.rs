//! Paths as text: resolving, matching and placing them, with no disk involved.

mod file_path;
pub(crate) mod glob;
pub(crate) mod secrets;
mod site;
pub(crate) mod tests;

pub(crate) use file_path::FilePath;
pub(crate) use site::{Site, Zone};

/// Stands in text for a part that cannot be known, such as a program's output. A Unicode noncharacter.
pub(crate) const UNKNOWN: char = '\u{FDD0}';
/// Stands for a variable that was never seen to be set, and so may be empty.
pub(crate) const UNSET: char = '\u{FDD1}';

/// Whether text holds neither placeholder.
pub(crate) fn is_known(text: &str) -> bool {
    text.is_ascii() || !text.contains([UNKNOWN, UNSET])
}

/// Whether a directory of this name holds only what a build or a package manager can make again.
pub(crate) fn is_generated_directory(name: &str) -> bool {
    matches!(
        name,
        "node_modules"
            | "bower_components"
            | "target"
            | "build"
            | "_build"
            | "dist"
            | "out"
            | "obj"
            | "deps"
            | "_deps"
            | "venv"
            | ".venv"
            | "site-packages"
            | "__pycache__"
            | ".tox"
            | ".nox"
            | ".eggs"
            | ".cache"
            | ".pytest_cache"
            | ".mypy_cache"
            | ".ruff_cache"
            | ".hypothesis"
            | "htmlcov"
            | "TestResults"
            | "coverage"
            | ".nyc_output"
            | ".next"
            | ".nuxt"
            | ".svelte-kit"
            | ".turbo"
            | ".parcel-cache"
            | ".angular"
            | ".vite"
            | ".gradle"
            | ".terraform"
            | ".dart_tool"
            | ".build"
            | ".stack-work"
            | ".zig-cache"
            | "Pods"
            | "DerivedData"
            | "CMakeFiles"
            | "test-results"
            | "playwright-report"
    ) || name.ends_with(".egg-info")
        || name.starts_with("cmake-build-")
}

/// Whether a relative path is, or lies in, such a directory. `tests/build` and `src/coverage` are written by hand.
pub(crate) fn is_generated(path: &str) -> bool {
    let mut parent = "";
    path.split(['/']).any(|name| is_generated_in(std::mem::replace(&mut parent, name), name))
}

/// [`is_generated_directory`], unless its parent shows it to be a module of that name.
pub(crate) fn is_generated_in(parent: &str, name: &str) -> bool {
    let is_source = || {
        matches!(name, "build" | "coverage" | "deps" | "target")
            && (matches!(parent, "src" | "internal" | "pkg" | "cmd" | "packages" | "crates")
                || tests::is_test_directory(parent))
    };
    is_generated_directory(name) && !is_source()
}

/// The rest of `path` below `directory`: empty for the directory itself, `None` if it lies elsewhere.
#[inline]
pub(crate) fn below<'a>(path: &'a str, directory: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(directory.strip_suffix('/').unwrap_or(directory))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Whether `path` ends in the whole segments of a relative one.
pub(crate) fn ends_in(path: &str, relative: &str) -> bool {
    path.strip_suffix(relative).is_some_and(|above| above.ends_with('/'))
}

/// A path, and then each directory above it.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once(['/'])?.0))
}

/// The last part of a path as it was written, with either kind of slash.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}
