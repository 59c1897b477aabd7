//! Whether a call brings a new package into the project.

use crate::analysis::FileChange;
use crate::effect::Run;
use crate::strings::{head, listed, slice};
use crate::syntax::source::changed_lines;

const MANIFESTS: &str = "package.json composer.json Cargo.toml pyproject.toml Pipfile go.mod Gemfile pom.xml build.gradle \
    build.gradle.kts mix.exs pubspec.yaml Package.swift";

/// Whether it installs a package by name, rather than what the project already lists.
pub(super) fn installs_package(run: &Run) -> bool {
    let is_manager = listed(
        "npm pnpm yarn bun pip pip3 uv poetry pdm cargo go gem bundle composer dotnet flutter dart deno pipenv pixi conda",
        run.program(),
    );
    let mut args = run.args().iter().skip_while(|word| !listed("install i add get require", word)).skip(1);
    is_manager
        && !run.args().iter().any(|word| listed("-r -e --requirement", word))
        && args.any(|word| !word.starts_with(['-', '.']))
}

/// The package that a change adds to a manifest's dependencies.
pub(super) fn listed_package(change: &FileChange) -> Option<&str> {
    let name = change.path.name();
    let is_list = name.starts_with("requirements") && name.ends_with(".txt") || name == "Gemfile";
    let is_manifest = is_list || listed(MANIFESTS, name) || name.ends_with(".csproj");
    let (before, after) = change.before.text().zip(change.after.text()).filter(|_| is_manifest)?;
    let is_about_packages = |text: &str| {
        ["ependenc", "equire", "deps", "packages", "PackageReference"].iter().any(|word| text.contains(word))
    };
    let opens_section = |line: &&str| {
        line.starts_with('[')
            || line.trim_end().ends_with(['{', '[', '(', ':'])
            || line.contains("<dependenc")
    };
    let added = changed_lines(before, after).1;
    let mut section = head(after, added.start).lines().rfind(opens_section).unwrap_or_default();
    slice(after, added).lines().find_map(|line| {
        if opens_section(&line) {
            section = line;
        }
        let is_entry = (is_list || is_about_packages(section) || is_about_packages(line))
            && !line.trim_start().starts_with(['#', '/', '[']);
        let mut words =
            line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_' | '/' | '@' | '.'));
        let is_new = |word: &&str| {
            word.starts_with(|c: char| c.is_alphabetic() || c == '@')
                && !is_about_packages(word)
                && !listed("gem implementation Include", word)
        };
        words
            .find(is_new)
            .filter(|package| is_entry && !before.contains(package) && !package.starts_with("python"))
    })
}
