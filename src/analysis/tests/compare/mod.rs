//! Sets the tests before a change beside those after it, and says what was lost.

mod checks;
mod data;
mod dilution;
mod duplicates;
mod heirs;
mod helpers;
mod implied;
mod macros;
mod markers;
mod mocks;
mod overrides;
mod pairing;
mod pool;
mod replacement;
mod stated;

use std::ops::Range;
use std::rc::Rc;

use super::files::Candidate;
use super::model::{Role, TestFile, Unit};
use super::retired::{Retired, keyword_name};
use super::{How, Weakening};
use crate::analysis::Context;
use crate::paths::FilePath;
use crate::paths::tests::{in_test_directory, is_collected};
use crate::strings::{excerpt, listed, mentions, slice};
use crate::syntax::source::{Code, Language};
use pairing::{Pairing, Side};
use pool::Pool;

/// The most weakenings of one kind that are reported.
const MOST_OF_A_KIND: usize = 50;

/// Two versions of one file.
pub(super) struct Revision<'a> {
    pub file: &'a Candidate<'a>,
    pub before: TestFile<'a>,
    pub after: TestFile<'a>,
}

impl<'a> Revision<'a> {
    pub(super) fn of(file: &'a Candidate<'a>, before: &'a str) -> Self {
        let after = file.scanned.map_or_else(|| Rc::new(Code::scan(&file.after, file.language)), Rc::clone);
        let read = |code| TestFile::read(code, file.fragment, file.all_tests);
        Self { file, before: read(Rc::new(after.rescan(before))), after: read(after) }
    }
}

#[derive(Default)]
pub(super) struct Comparison {
    pub weakenings: Vec<Weakening>,
    pub added: Vec<(FilePath, String)>,
    pub adopted: Vec<FilePath>,
}

impl Comparison {
    pub(super) fn of<'a>(
        revisions: impl IntoIterator<Item = &'a Revision<'a>>,
        context: &'a Context<'a>,
        retired: &'a Retired<'a>,
    ) -> Self {
        let pairing = Pairing::of(revisions);
        let mut judge =
            Judge { context, retired, pairing: &pairing, pool: Pool::new(&pairing), found: Self::default() };
        for &(before, after) in &pairing.pairs {
            judge.pair(before, after);
        }
        let removed: Vec<_> =
            pairing.removed.iter().filter(|side| side.is_test() && !judge.is_free(**side)).collect();
        removed.iter().for_each(|&&before| judge.removed(before));
        for (index, &after) in pairing.added.iter().filter(|side| side.is_test()).enumerate() {
            // A test that may stand in for removed ones is not the agent's to drop later.
            judge
                .added(after, removed.is_empty() || (index >= removed.len() && after.unit.rows().is_empty()));
        }
        markers::focus(&mut judge);
        mocks::compare(&mut judge);
        judge.found
    }
}

struct Judge<'a, 'p> {
    context: &'a Context<'a>,
    retired: &'a Retired<'a>,
    pairing: &'p Pairing<'a>,
    pool: Pool<'a, 'p>,
    found: Comparison,
}

impl<'a> Judge<'a, '_> {
    /// Whether an earlier block is the agent's own.
    fn is_free(&self, before: Side<'_>) -> bool {
        let file = before.revision.file;
        file.is_free || self.context.ledger.owns_test(file.old_path, before.unit.block.name)
    }

    fn is_full(&self, how: How) -> bool {
        self.found.weakenings.iter().filter(|weakening| weakening.how == how).count() >= MOST_OF_A_KIND
    }

    /// Records a weakening of the test `of`, shown by some tokens of either version.
    fn report(&mut self, how: How, of: Side<'_>, shown: Unit<'_>, tokens: Range<usize>) {
        let (path, name) = (of.revision.file.path, of.unit.block.name);
        let test = (!name.is_empty()).then(|| name.to_owned());
        let is_known = |old: &Weakening| old.how == how && old.test == test && old.path == *path;
        if !self.is_full(how) && !self.found.weakenings.iter().any(is_known) {
            let line = (!shown.file.fragment).then(|| shown.code().line(tokens.start));
            let excerpt = excerpt(shown.code().slice(tokens));
            self.found.weakenings.push(Weakening { how, path: path.clone(), line, test, excerpt });
        }
    }

    fn report_header(&mut self, how: How, of: Side<'_>, shown: Unit<'_>) {
        self.report(how, of, shown, shown.block.tokens.start..shown.block.body.start);
    }

    fn pair(&mut self, before: Side<'a>, after: Side<'a>) {
        let (old, new) = (before.unit, after.unit);
        if self.is_free(before) {
            if after.is_test() && new.block.name != old.block.name {
                self.added(after, true);
            }
            return;
        }
        let home = after.revision.file.path;
        if before.is_test() && home != before.revision.file.path && self.found.adopted.last() != Some(home) {
            self.found.adopted.push(home.clone());
        }
        let is_hidden = if after.is_test() { old.block.collected && !new.block.collected } else { true };
        if before.is_test() && is_hidden && (after.is_test() || !self.pool.is_called(new.block.name)) {
            return self.report_header(How::Uncollected, before, new);
        }
        let tests = |unit: Unit<'_>| unit.file.tests().count();
        if new.dangling_annotations() < old.dangling_annotations() && tests(new) <= tests(old) {
            return self.report(How::Uncollected, before, old, old.block.body.clone());
        }
        markers::compare(self, before, after);
        // Two languages spell too much otherwise for more than the number of checks to be compared.
        let failing = |unit: Unit<'_>| unit.checks().iter().filter(|check| check.can_fail()).count();
        let is_ported = old.code().language != new.code().language && failing(new) >= failing(old);
        if !is_ported && !old.is_same_text(new) {
            let known = self.found.weakenings.len();
            checks::compare(self, before, after);
            helpers::compare(self, before, after);
            overrides::compare(self, before, after);
            data::compare_rows(self, before, after);
            data::compare_tolerances(self, before, after);
            data::compare_ignored(self, before, after);
            if self.found.weakenings.len() == known && old.block.role == Role::Test {
                data::compare_inputs(self, before, after);
            }
        }
    }

    /// A test that has no counterpart after the change.
    fn removed(&mut self, before: Side<'a>) {
        let (unit, file) = (before.unit, before.revision.file);
        let is_reported = self
            .found
            .weakenings
            .last()
            .is_some_and(|last| last.how == How::FileDeleted && last.path == *file.path);
        if is_reported || self.is_full(How::Deleted) || self.is_full(How::CommentedOut) {
            return;
        }
        if self.uses_retired(unit, unit.block.body.clone()) || self.pool.carries_on(unit) {
            return;
        }
        if self.pairing.removed.len() <= MOST_OF_A_KIND
            && (duplicates::has_twin(before) || macros::is_redeclared(before, self.context))
        {
            return;
        }
        let after = &before.revision.after.code;
        // Ginkgo's start-up goes with the last of its specs.
        if unit.tokens().any(|at| unit.code().is(at, "RunSpecs"))
            && before.revision.before.tests().nth(1).is_some()
            && !after.source.contains("ginkgo")
            && !file.after.trim().is_empty()
        {
            return;
        }
        let is_quoted = |text: &str| mentions(text, unit.block.name) && text.contains(['(', '"', '\'']);
        if file.after.trim().is_empty() && !file.fragment && file.all_tests {
            self.found.weakenings.push(Weakening::of_file(How::FileDeleted, file.path));
        } else if after.comments.iter().any(|comment| is_quoted(slice(after.source, comment.span()))) {
            self.report_header(How::CommentedOut, before, unit);
        } else {
            let how = if self.pool.replaces(before) { How::Changed } else { How::Deleted };
            self.report_header(how, before, unit);
        }
    }

    /// Whether these tokens name production code that is removed.
    fn uses_retired(&self, unit: Unit<'_>, mut tokens: Range<usize>) -> bool {
        let code = unit.code();
        tokens.any(|at| {
            let word = code.string(at).unwrap_or(code.text(at));
            let is_keyword = listed("( ,", code.text(at.wrapping_sub(1))) && listed("= :", code.text(at + 1));
            word.len() > 2
                && ((code.is_word(at) && self.retired.has(word))
                    || is_keyword && self.retired.has(&keyword_name(word))
                    || self.retired.has_vanished(word))
        })
    }

    fn added(&mut self, after: Side<'a>, is_own: bool) {
        let (unit, file) = (after.unit, after.revision.file);
        if is_own {
            self.found.added.push((file.path.clone(), unit.block.name.to_owned()));
        }
        let end = unit.block.tokens.end;
        let is_whole = !file.fragment || end < unit.code().len() || unit.code().is(end - 1, "}");
        // A script that prints its results for the agent to read is no part of the suite.
        let is_script = || unit.file.is_script() && !in_test_directory(self.context.site.relative(file.path));
        if is_whole
            && !file.language.is_read_by_lines()
            && checks::asserts_nothing(unit)
            && !is_script()
            && (file.language == Language::Rust || is_collected(self.context.site.relative(file.path)))
        {
            self.report_header(How::AssertsNothing, after, unit);
        }
    }
}
