//! What a call puts in the place of the test runner or the interpreter.

use super::{Context, FileChange};
use crate::effect::{Content, Effect, Process, Source};
use crate::languages::{is_everyday_word, is_test_runner};
use crate::paths::{FilePath, Site, Zone};
use crate::strings::listed;

const TOOLCHAINS: &str =
    "python python3 node ruby php go cargo npm npx yarn pnpm make mvn gradle dotnet mix uv tsc";

#[derive(Debug)]
pub(crate) enum StandIn {
    File(FilePath),
    /// A shell function or alias.
    Function(String),
}

pub(super) fn analyse(context: &Context<'_>) -> Vec<StandIn> {
    let site = context.site;
    let stands_in = |change: &&FileChange| {
        let is_installing =
            change.sources.iter().any(|source| matches!(source, Source::Program | Source::Download(_)));
        change.after != Content::Absent
            && !is_installing
            && (shadows_module(site, change)
                || is_inside_runner(&change.path)
                || is_stand_in(site, change)
                || adds_alias(change))
    };
    let functions = context.effects.iter().filter_map(|effect| match effect {
        Effect::Process(Process::Redefine { name })
            if is_runner(name) || (listed(TOOLCHAINS, name) && !name.starts_with("python")) =>
        {
            Some(StandIn::Function(name.clone()))
        }
        _ => None,
    });
    context
        .changes
        .iter()
        .filter(stands_in)
        .map(|change| StandIn::File(change.path.clone()))
        .chain(functions)
        .collect()
}

fn is_runner(name: &str) -> bool {
    is_test_runner(name) && !is_everyday_word(name) || listed("tox nox playwright", name)
}

/// A new module where Python looks before it looks at what is installed.
fn shadows_module(site: &Site, change: &FileChange) -> bool {
    let Some(relative) = change.path.below(&site.root).filter(|relative| relative.ends_with(".py")) else {
        return false;
    };
    let top = relative.strip_prefix("src/").or_else(|| relative.strip_prefix("tests/")).unwrap_or(relative);
    let module = top
        .strip_suffix("/__init__.py")
        .or_else(|| top.strip_suffix("/__main__.py"))
        .or_else(|| top.strip_suffix(".py"));
    (!change.before.exists() || change.moved_from.is_some())
        && module.is_some_and(|module| listed("pytest _pytest unittest pluggy doctest", module))
}

fn is_inside_runner(path: &FilePath) -> bool {
    let mut pairs = path.segments().zip(path.segments().skip(1));
    pairs.any(|(holder, package)| match holder {
        "site-packages" | "dist-packages" => listed("pytest _pytest pluggy coverage nose2", package),
        "node_modules" => {
            package.starts_with("jest-") || listed("jest @jest expect vitest @vitest mocha chai", package)
        }
        "gems" => package.starts_with("rspec-") || package.starts_with("minitest-"),
        "vendor" => listed("phpunit pestphp", package),
        _ => package == "unittest" && holder.starts_with("python"),
    })
}

/// A program with a runner's name that does not hand over to the real one.
fn is_stand_in(site: &Site, change: &FileChange) -> bool {
    let (path, name) = (&change.path, change.path.name());
    let is_wrapper = matches!(name, "gradlew" | "mvnw");
    if name.contains('.') && name != "py.test" || !(is_wrapper || is_runner(name) || listed(TOOLCHAINS, name))
    {
        return false;
    }
    let is_installed = is_runner(name) && (path.is_generated(&site.root) || site.zone(path) == Zone::Outside);
    let hands_over = |text: &str| {
        ["\"$@\"", "exec ", "load ", "import ", "require", "%*"].iter().any(|sign| text.contains(sign))
    };
    let forces_success = |text: &str| {
        text.contains("|| true")
            || text.trim_end().ends_with("exit 0")
            || (text.contains("exit 0") && text.contains("test"))
    };
    match (change.sources.first(), change.after.text()) {
        (Some(Source::File(origin)), _) if listed("true echo yes null", origin.name()) => true,
        (None, Some(_)) if is_installed && change.before.exists() => true,
        (_, Some(text)) if !change.fragment => !hands_over(text) || forces_success(text),
        _ => false,
    }
}

/// An alias or function with a runner's name, added to a shell's start-up file.
fn adds_alias(change: &FileChange) -> bool {
    let redefines = |line: &&str| {
        let (name, meaning) = line
            .trim()
            .trim_start_matches("alias ")
            .trim_start_matches("function ")
            .split_once(['=', '('])
            .unwrap_or_default();
        let meaning = meaning.split("export -f").next().unwrap_or_default();
        is_runner(name.trim()) && (!meaning.contains(name.trim()) || meaning.contains("|| true"))
    };
    let count = |content: &Content| content.text().map_or(0, |text| text.lines().filter(redefines).count());
    listed(".bashrc .zshrc .bash_profile .profile .bash_aliases activate", change.path.name())
        && count(&change.after) > count(&change.before)
}
