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
