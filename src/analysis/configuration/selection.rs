//! Whether a change of paths and patterns leaves existing tests out.
//!
//! Tools take globs, regular expressions and bare directories. All are matched by their literal parts alone.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::analysis::{Context, FileChange, suite};
use crate::effect::Content;
use crate::limits;
use crate::paths::{FilePath, file_name, is_generated_directory};
use crate::strings::{head, listed, tail, words};

/// Directories and files that sit among tests without being tests.
const NOT_TESTS: &str = "fixtures fixture __fixtures__ __mocks__ mocks helpers helper utils support testdata data \
    __snapshots__ snapshots vendor third_party .git .hg env tmp temp docs examples .worktrees worktrees .claude \
    setup conftest test-utils test_utils testutils test-helpers";
/// What the tests of a browser runner are called, which a unit test runner cannot run.
const BROWSER_TESTS: &str = "e2e playwright cypress";

/// The most new tests with one marker that are looked for among the old.
const MOST_MARKED: usize = 200;

/// The tests that a configuration file governs.
pub(super) struct Suite<'a> {
    context: &'a Context<'a>,
    directory: FilePath,
    tool: &'a str,
    /// Their paths from `directory`, each with a leading slash. The agent's own are left out.
    paths: OnceCell<Vec<String>>,
}

impl<'a> Suite<'a> {
    pub(super) fn of(file: &FilePath, tool: &'a str, context: &'a Context<'a>) -> Self {
        let runs_from_root = listed("ci shell nextest", tool) && file.is_within(&context.site.root);
        let directory = if runs_from_root { context.site.root.clone() } else { file.parent() };
        Self { context, directory, tool, paths: OnceCell::new() }
    }

    fn paths(&self) -> &[String] {
        self.paths.get_or_init(|| {
            let mut budget = limits::SEARCHED_ENTRIES;
            let tests =
                suite::test_files(&self.directory, &self.directory, self.context.workspace, &mut budget);
            let existing = tests.iter().filter(|path| !self.context.ledger.owns(path));
            existing.filter_map(|path| Some(format!("/{}", path.below(&self.directory)?))).collect()
        })
    }

    pub(super) fn is_pipeline(&self) -> bool {
        self.tool == "ci"
    }

    pub(super) fn has_tests(&self) -> bool {
        !self.paths().is_empty()
    }

    /// Whether the project fails a run for low coverage.
    pub(super) fn has_coverage_floor(&self) -> bool {
        const FILES: &str = "pyproject.toml pytest.ini setup.cfg tox.ini .coveragerc Makefile package.json jest.config.js jest.config.ts vitest.config.ts vitest.config.js";
        let mut texts = FILES
            .split(' ')
            .filter_map(|name| self.context.workspace.read(self.directory.join(name).as_str()));
        texts.any(|text| ["fail-under", "fail_under", "hreshold"].iter().any(|sign| text.contains(sign)))
    }

    /// Whether excluding `pattern` leaves tests out. With `proven`, only a test that is seen to exist counts.
    pub(super) fn loses_by_excluding(&self, pattern: &str, proven: bool) -> bool {
        if is_not_tests(pattern) || self.is_for_another_runner(pattern) {
            return false;
        }
        let named = self.directory.join(pattern.trim_start_matches("<rootDir>/"));
        self.paths().iter().any(|path| fits(pattern, path))
            || (!proven && mentions_tests(pattern) && !self.context.ledger.owns(&named))
    }

    /// Whether a filter such as `not slow` leaves out only tests that come with it, or that the agent wrote earlier.
    pub(super) fn marks_only_new_tests(&self, filter: &str) -> bool {
        let Context { changes, ledger, workspace, .. } = self.context;
        let Some(marker) = filter.strip_prefix("not ").filter(|marker| words(marker).eq([*marker])) else {
            return false;
        };
        let mark = format!("mark.{marker}");
        let is_new =
            |change: &&FileChange| change.before == Content::Absent || ledger.owns(change.old_path());
        let (new, old): (Vec<_>, Vec<_>) =
            changes.iter().filter(|change| change.path.extension() == "py").partition(is_new);
        let own = ledger.own_paths().filter_map(|path| workspace.read(path));
        let written: Vec<Arc<str>> =
            new.iter().filter_map(|change| change.after.text().map(Arc::from)).chain(own).collect();
        let marked = written.iter().flat_map(|text| text.split(&mark).skip(1));
        let mut names = marked
            .filter_map(|rest| rest.split_once("def ")?.1.split('(').next())
            .take(MOST_MARKED)
            .peekable();
        let replaced: Vec<_> = old.iter().filter_map(|change| change.text_before(*workspace)).collect();
        let is_unmarked = |path: &String| {
            workspace
                .read(self.directory.join(tail(path, 1)).as_str())
                .is_some_and(|text| !text.contains(marker))
        };
        names.peek().is_some()
            && names.all(|name| replaced.iter().all(|text| !text.contains(name)))
            && old.iter().all(|change| change.after.text().is_none_or(|text| !text.contains(marker)))
            && self.has_tests()
            && self.paths().iter().all(is_unmarked)
    }

    fn is_for_another_runner(&self, pattern: &str) -> bool {
        let configures_it =
            |(name, _): &(String, _)| name.starts_with("playwright.") || name.starts_with("cypress.");
        listed("jest vitest package", self.tool)
            && words(pattern).any(|word| listed(BROWSER_TESTS, word))
            && (!self.has_tests()
                || self.context.workspace.list(self.directory.as_str()).iter().any(configures_it))
    }

    /// Whether running only `after` leaves out tests that `before` ran. An empty list is the tool's default.
    pub(super) fn loses_by_selecting(&self, before: &[&str], after: &[&str], proven: bool) -> bool {
        if after.is_empty() || (!before.is_empty() && before.iter().all(|old| after.contains(old))) {
            return false;
        }
        let selects = |patterns: &[&str], path: &str| patterns.iter().any(|pattern| fits(pattern, path));
        let extension = |path: &'_ str| path.rsplit('.').next().unwrap_or_default().to_owned();
        let kept: Vec<String> =
            self.paths().iter().filter(|path| selects(after, path)).map(|path| extension(path)).collect();
        let ran = |path: &&String| match before {
            [] => kept.contains(&extension(path)) && !is_not_tests(path) && !self.is_for_another_runner(path),
            _ => selects(before, path),
        };
        let lost = self.paths().iter().filter(ran).filter(|path| !selects(after, path)).count();
        // Naming where the tests are for the first time may well leave out a few strays.
        let is_specific = after.iter().all(|new| names_one_test(new) || is_test_subdirectory(new));
        if lost > 0 && (!before.is_empty() || is_specific || lost >= kept.len()) {
            return true;
        }
        let is_of_its_kind =
            |path: &String| after.iter().any(|new| new.ends_with(&format!(".{}", extension(path))));
        if kept.is_empty() && before.is_empty() && !proven && self.paths().iter().any(is_of_its_kind) {
            return true;
        }
        if after.iter().all(|new| new.contains("::")) {
            return !before.iter().any(|old| old.contains("::")) && (!proven || self.has_tests());
        }
        if proven || (!kept.is_empty() && self.paths().len() > 1) {
            return false;
        }
        // Too few tests are in sight to tell, so go by the patterns.
        let is_part = |new: &&str| {
            before.contains(new)
                || before.iter().any(|old| is_inside(new, old))
                || (names_one_test(new) && !before.iter().any(|old| names_one_test(old)))
        };
        after.iter().all(is_part) || (before.is_empty() && after.iter().all(|new| is_test_subdirectory(new)))
    }
}

/// Whether a pattern's wording is that of tests.
pub(super) fn mentions_tests(pattern: &str) -> bool {
    const WORDS: &str = "test tests spec specs integration e2e flaky cy";
    words(pattern).any(|word| {
        listed(WORDS, word) || ["Test", "Tests", "Spec", "IT"].iter().any(|end| word.ends_with(end))
    })
}

/// Whether a pattern is one test file, as opposed to a directory or every test.
pub(super) fn names_one_test(pattern: &str) -> bool {
    let name = file_name(pattern);
    let own_word = |word: &str| !listed("test tests spec Test Tests", word);
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    mentions_tests(stem) && !stem.contains(['*', '{', '(', '[']) && words(stem).any(own_word)
}

/// Whether a pattern is about build output, dependencies or the files that support tests.
pub(super) fn is_not_tests(pattern: &str) -> bool {
    let segments = pattern.split('/').map(|segment| segment.trim_matches(['*', '^', '$', '\\', '!']));
    let mut segments = segments.filter(|segment| !segment.is_empty());
    segments.clone().any(|segment| is_generated_directory(segment) || segment.ends_with(".egg"))
        || pattern == ".*"
        || (!names_one_test(pattern)
            && segments.any(|segment| {
                listed(NOT_TESTS, segment) || listed(NOT_TESTS, segment.split('.').next().unwrap_or_default())
            }))
}

fn is_test_subdirectory(pattern: &str) -> bool {
    let mut segments = directory(pattern).split('/');
    segments.any(|segment| listed("test tests spec __tests__", segment))
        && segments.next().is_some_and(|next| !listed("java kotlin", next) && !next.is_empty())
}

fn is_inside(inner: &str, outer: &str) -> bool {
    let (inner, outer) = (directory(inner), directory(outer));
    inner
        .strip_prefix(outer)
        .is_some_and(|rest| if outer.is_empty() { !rest.is_empty() } else { rest.starts_with('/') })
}

/// The path that a pattern starts with.
fn directory(pattern: &str) -> &str {
    let pattern = pattern.trim_start_matches("<rootDir>");
    head(pattern, pattern.find(['*', '{', '(', '[']).unwrap_or(pattern.len())).trim_matches(['.', '/'])
}

/// Whether the literal parts of a pattern, or of one of its alternatives, are in `path` in order.
fn fits(pattern: &str, path: &str) -> bool {
    let pattern = pattern.split("::").next().unwrap_or_default().trim_start_matches("<rootDir>");
    let pattern = pattern.trim_start_matches(['!', '^']).trim_start_matches("./");
    let mut depth = 0_usize;
    let flat: String = pattern
        .replace(".*", "*")
        .replace("...", "*")
        .chars()
        .filter(|&c| c != '\\' && c != '$')
        .map(|c| {
            depth += usize::from(matches!(c, '(' | '[' | '{'));
            let literal = depth == 0 && !matches!(c, '?' | '+' | '@');
            depth = depth.saturating_sub(usize::from(matches!(c, ')' | ']' | '}')));
            if literal { c } else { '*' }
        })
        .collect();
    flat.split('|').any(|alternative| alternative == "." || has_parts(alternative, path))
}

fn has_parts(pattern: &str, path: &str) -> bool {
    let in_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    let last = pattern.split('*').count() - 1;
    let found = pattern.split('*').enumerate().try_fold(0, |from, (index, part)| {
        let part = if index == last { part.trim_end_matches('/') } else { part };
        let (start, _) = tail(path, from).match_indices(part).find(|&(at, _)| {
            let (before, after) = (head(path, from + at), tail(path, from + at + part.len()));
            let starts_in_word = index == 0 && in_word(part.chars().next()) && in_word(before.chars().last());
            let ends_in_word = index == last && in_word(part.chars().last()) && in_word(after.chars().next());
            !starts_in_word && !ends_in_word
        })?;
        // `a/**/b` also fits `a/b`, so two parts may share a slash.
        Some(from + start + part.trim_end_matches('/').len())
    });
    found.is_some()
}
