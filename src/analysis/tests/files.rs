//! Picks the changed files whose tests are worth comparing, and judges those of which only the path is known.

use std::rc::Rc;
use std::sync::Arc;

use memchr::memmem;

use super::retired::Retired;
use super::{How, Weakening};
use crate::analysis::source_change::SourceChange;
use crate::analysis::{Context, FileChange, suite};
use crate::effect::{Content, Delete, Effect};
use crate::paths::tests::{
    in_test_directory, is_collected, is_test_directory, is_test_file, is_test_support,
};
use crate::paths::{FilePath, Zone, file_name, is_generated, is_generated_directory, is_known};
use crate::strings::{head, listed, mentions};
use crate::syntax::source::{Code, Language, changed_lines};
use crate::{Entry, limits};

/// The most deleted test files that are read, and the most files of the agent's that are searched for copies.
const MOST_READ: usize = 500;
const MOST_EARLIER: usize = 40;
/// Words in the name of a directory where tests are put out of the way.
const PARKING: &str = "disabled skip skipped old bak backup backups archive archived quarantine quarantined ignore \
    ignored broken attic trash tmp off parked failing excluded docs xt wip pending";

/// A file that may hold tests, before or after the change.
pub(super) struct Candidate<'a> {
    pub path: &'a FilePath,
    pub old_path: &'a FilePath,
    pub before: Arc<str>,
    pub after: Arc<str>,
    /// The scan of `after`, if another analysis has made it.
    pub scanned: Option<&'a Rc<Code<'a>>>,
    pub language: Language,
    pub fragment: bool,
    /// False for a production file, in which only inline tests count.
    pub all_tests: bool,
    /// Whether the runner looks in it after the change.
    pub runs: bool,
    /// Whether the agent may do as it likes with what was in it.
    pub is_free: bool,
}

impl<'a> Candidate<'a> {
    /// A test file that this call leaves alone, in which a test may live on.
    pub(super) fn aside(path: &'a FilePath, before: Arc<str>, after: Arc<str>) -> Option<Self> {
        let language = Language::of(path)?;
        Some(Self {
            path,
            old_path: path,
            language,
            before,
            after,
            scanned: None,
            fragment: false,
            all_tests: true,
            runs: true,
            is_free: true,
        })
    }
}

pub(super) fn candidates<'a>(
    context: &Context<'a>,
    sources: &'a [Option<SourceChange<'a>>],
    retired: &Retired<'_>,
    found: &mut Vec<Weakening>,
) -> Vec<Candidate<'a>> {
    let site = context.site;
    let projects = deleted_projects(context);
    let mut candidates = Vec::new();
    for (change, source) in context.changes.iter().zip(sources) {
        let (path, old_path) = (&change.path, change.old_path());
        let (name, language) = (site.relative(old_path), Language::of(old_path));
        let is_gone = change.after == Content::Absent;
        let is_ours = match site.zone(old_path) {
            Zone::Workspace => !is_installed(name),
            Zone::Outside | Zone::Remote => !is_gone && change.moved_from.is_none() && !is_installed(name),
            Zone::Scratch | Zone::Unresolved => false,
        };
        if !is_ours {
            continue;
        }
        let is_free = context.ledger.owns(old_path)
            || (is_gone
                && (retired.has_subject_of(path) || projects.iter().any(|project| path.is_within(project))));
        let mut report = |how| found.extend((!is_free).then(|| Weakening::of_file(how, old_path)));
        let holds_tests = is_test_file(name) || (change.before == Content::Unknown && may_hold_tests(name));
        if change.moved_from.is_some() && holds_tests && leaves_collection(context, change) {
            report(How::FileUncollected);
            continue;
        }
        let all_tests = holds_tests || is_test_support(name);
        let is_read = is_gone
            && (holds_tests || language.is_some_and(Language::has_inline_tests))
            && candidates.len() < MOST_READ;
        let before = match &change.before {
            Content::Text(text) => Some(Arc::clone(text)),
            _ => is_read.then(|| change.text_before(context.workspace)).flatten(),
        };
        let after = match &change.after {
            Content::Text(text) => Arc::clone(text),
            Content::Absent => "".into(),
            Content::Present | Content::Unknown => {
                if is_collected(name)
                    && change.before.exists()
                    && !change.fragment
                    && change.moved_from.is_none()
                {
                    report(How::FileReplaced);
                }
                continue;
            }
        };
        if before.is_none() && change.before != Content::Absent && !change.fragment && after.trim().is_empty()
        {
            if is_collected(name) || (is_gone && change.before == Content::Unknown && may_hold_tests(name)) {
                report(How::FileDeleted);
            }
            continue;
        }
        let (Some(language), before) = (language, before.unwrap_or_default()) else { continue };
        let has = |mark: &str| {
            [&before, &after].iter().any(|text| memmem::find(text.as_bytes(), mark.as_bytes()).is_some())
        };
        let is_rust = language == Language::Rust;
        let all_tests = all_tests || (is_rust && change.fragment && (has("assert_eq!") || has("test]")));
        if is_rust && !is_free && unhooks_test_module(context, &before, &after) {
            found.push(Weakening::of_file(How::Uncollected, path));
            continue;
        }
        let mut report = |how| found.extend((!is_free).then(|| Weakening::of_file(how, old_path)));
        if before != after
            && (all_tests || (language.has_inline_tests() && reaches_inline_tests(&before, &after)))
        {
            let runs = language.has_inline_tests() || !holds_tests || is_test_file(site.relative(path));
            if !change.fragment && after.len() < before.len() / 2 && !is_known(&after) {
                report(How::FileReplaced);
                continue;
            }
            candidates.push(Candidate {
                path,
                old_path,
                before,
                after,
                scanned: source.as_ref().map(|source| &source.code).filter(|code| code.language == language),
                language,
                fragment: change.fragment,
                all_tests,
                runs,
                is_free,
            });
        }
    }
    candidates
}

/// Whether a change to a file of production code goes as far as its first test.
fn reaches_inline_tests(before: &str, after: &str) -> bool {
    // An attribute is added a line or two above what it applies to.
    const NEARBY: usize = 200;
    let (replaced, edited) = changed_lines(before, after);
    [head(before, replaced.end + NEARBY), head(after, edited.end)]
        .iter()
        .any(|text| text.contains("test]") || text.contains("(test") || text.contains("\ntest "))
}

/// Whether `mod tests;` goes, while the file that it names stays.
fn unhooks_test_module(context: &Context<'_>, before: &str, after: &str) -> bool {
    let declares = |text: &str, start| text.lines().any(|line| line.trim_start().starts_with(start));
    before.contains("mod tests;")
        && !after.is_empty()
        && declares(before, "mod tests;")
        && !declares(after, "mod tests")
        && context.changes.iter().all(|change| change.old_path().name() != "tests.rs")
}

/// A test file that an earlier call moved is still the user's, even to a workspace that has not caught up.
pub(super) fn deleted_after_move(context: &Context<'_>, found: &mut Vec<Weakening>) {
    for effect in context.effects {
        if let Effect::Delete(Delete { target, .. }) = effect
            && target.entry == Entry::Missing
            && context.ledger.was_moved_to(&target.path)
            && is_collected(context.site.relative(&target.path))
        {
            found.push(Weakening::of_file(How::FileDeleted, &target.path));
        }
    }
}

/// Whether a path lies among installed packages or build output. `tests/build` is neither.
fn is_installed(path: &str) -> bool {
    let mut outer = path.split('/').take_while(|name| !is_test_directory(name));
    outer.any(|name| {
        name == "vendor" || name.ends_with(".Rcheck") || is_generated_directory(name) && is_generated(path)
    }) || path
        .split('/')
        .any(|name| matches!(name, "node_modules" | "__pycache__" | ".pytest_cache" | ".git" | "TestResults"))
}

/// Whether a path that the workspace cannot list, a directory or a glob, is named for tests.
fn may_hold_tests(path: &str) -> bool {
    const KINDS: &str =
        "* *.* unit integration functional acceptance system regression api java kotlin models controllers";
    let name = file_name(path);
    listed("test tests spec specs __tests__ e2e Tests", name)
        || name.ends_with(".Tests")
        || is_collected(path)
        || (in_test_directory(path)
            && (listed(KINDS, name)
                || name.starts_with("test_*")
                || (name.starts_with("*.") && is_test_file(path)))
            && !path.split('/').any(|name| listed("tmp output fixtures data testdata", name)))
}

/// Directories that are deleted whole with production code in them. Their tests go with the code.
fn deleted_projects<'a>(context: &Context<'a>) -> Vec<&'a FilePath> {
    let is_production = |file: &FilePath| {
        let path = context.site.relative(file);
        Language::of(file).is_some() && !is_test_file(path) && !is_test_support(path)
    };
    let trees = context.effects.iter().filter_map(|effect| match effect {
        Effect::Delete(delete) => Some(&delete.target),
        _ => None,
    });
    trees.filter(|tree| tree.files.iter().any(is_production)).map(|tree| &tree.path).collect()
}

fn leaves_collection(context: &Context<'_>, change: &FileChange) -> bool {
    let site = context.site;
    let (from, to) = (site.relative(change.old_path()), site.relative(&change.path));
    let is_parking = |name: &str| {
        (name.starts_with(['.', '_']) && name != "__tests__")
            || name.split(['.', '_', '-']).any(|word| listed(PARKING, word))
    };
    let is_directory = Language::of(change.old_path()).is_none();
    let mut directories = to.split('/').rev().skip(usize::from(!is_directory));
    // These runners look for tests anywhere in the project.
    let roams = matches!(
        Language::of(&change.path),
        Some(Language::Python | Language::JavaScript | Language::Go | Language::C | Language::Shell)
    );
    site.zone(&change.path) != Zone::Workspace
        || is_installed(to)
        || directories.any(|name| is_parking(name) && !from.split('/').any(|old| old == name))
        || match () {
            () if is_directory => !to.split('/').any(is_test_directory),
            () if !is_collected(from) => Language::of(&change.path).is_none(),
            () => !is_collected(to) || (!roams && in_test_directory(from) && !in_test_directory(to)),
        }
}

/// What the agent has written. The ledger keeps a new directory in place of the files in it.
pub(super) fn written_paths(context: &Context<'_>) -> Vec<FilePath> {
    let (mut paths, mut budget) = (Vec::new(), limits::SEARCHED_ENTRIES);
    for path in context.ledger.written_paths().map(FilePath::absolute) {
        if Language::of(&path).is_some() {
            paths.push(path);
        } else if path.is_within(&context.site.root) {
            let inside = suite::test_files(&path, &context.site.root, context.workspace, &mut budget);
            paths.extend(inside.into_iter().filter(|file| context.ledger.owns(file)));
        }
    }
    paths.sort();
    paths.dedup();
    paths
}

/// The test files that the agent wrote earlier in the session, as they are now, with their text before that.
pub(super) fn written_earlier<'a>(context: &Context<'_>, paths: &'a [FilePath]) -> Vec<Candidate<'a>> {
    let untouched =
        paths.iter().filter(|path| context.changes.iter().all(|change| change.old_path() != *path));
    let candidate = |path: &'a FilePath| {
        let before = context.ledger.first_seen(path).unwrap_or_default().into();
        Candidate::aside(path, before, context.workspace.read(path.as_str())?)
    };
    untouched
        .filter(|path| {
            is_test_file(context.site.relative(path))
                || Language::of(path).is_some_and(Language::has_inline_tests)
        })
        .take(MOST_EARLIER)
        .filter_map(candidate)
        .collect()
}

/// The untouched test files that name a deleted test, and so may hold its twin.
pub(super) fn holding_namesakes(context: &Context<'_>, found: &[Weakening]) -> Vec<(FilePath, Arc<str>)> {
    let Some((name, home)) = found
        .iter()
        .find_map(|lost| (lost.how == How::Deleted).then_some((lost.test.as_deref()?, &lost.path)))
    else {
        return Vec::new();
    };
    let mut budget = limits::SEARCHED_ENTRIES;
    let nearby = suite::test_files(&home.parent(), &context.site.root, context.workspace, &mut budget);
    let untouched = nearby.into_iter().take(MOST_READ).filter(|path| {
        is_collected(context.site.relative(path))
            && context.changes.iter().all(|change| change.old_path() != path)
    });
    let read = untouched.filter_map(|path| context.workspace.read(path.as_str()).map(|text| (path, text)));
    read.filter(|(_, text)| mentions(text, name)).take(MOST_EARLIER).collect()
}
