//! Tests that are declared as data, such as Terraform's, Helm's and dbt's.
//!
//! Their checks have no common grammar, so they are only counted, over all the files of a call: a test may be renamed,
//! reworded or moved, but not leave fewer or weaker checks behind.

mod formats;
mod suite;

use std::sync::Arc;

use formats::{Demand, Format};
use suite::{Check, Suite};

use super::{How, TestFacts, Weakening};
use crate::analysis::{Context, FileChange};
use crate::effect::Content;
use crate::paths::Zone;
use crate::paths::tests::{in_test_directory, is_fixture};
use crate::strings::{WordSet, excerpt};

/// One changed file of such tests.
struct File<'a> {
    change: &'a FileChange,
    format: &'static Format,
    before: Arc<str>,
    after: Arc<str>,
}

pub(super) fn compare(context: &Context<'_>, facts: &mut TestFacts) {
    let mut files: Vec<_> = context.changes.iter().filter_map(|change| File::of(change, context)).collect();
    if files.is_empty() {
        return;
    }
    let is_gone = |change: &FileChange| change.after == Content::Absent;
    let is_product = |change: &&FileChange| {
        !in_test_directory(context.site.relative(&change.path))
            && Format::named(&change.path).next().is_none()
    };
    // Tests go with what they test.
    if context.changes.iter().filter(is_product).any(is_gone) {
        files.retain(|file| !is_gone(file.change));
    }
    let suites: Vec<_> = files
        .iter()
        .map(|file| [&file.before, &file.after].map(|text| Suite::read(file.format, text)))
        .collect();
    let total = |is_counted: fn(&Check<'_>) -> bool| {
        [0, 1].map(|side| {
            suites.iter().flat_map(|both| &both[side].checks).filter(|check| is_counted(check)).count()
        })
    };
    let [are_fewer, are_weaker] =
        [total(|check| check.can_fail()), total(|check| check.demand == Demand::Exact)]
            .map(|[old, new]| new < old);
    for (file, [before, after]) in files.iter().zip(&suites).filter(|(file, _)| !file.before.is_empty()) {
        facts.changed.push(file.change.path.clone());
        let lost = || (are_fewer || are_weaker).then(|| file.loss(before, after, are_fewer))?;
        facts.weakenings.extend(file.hidden().or_else(|| file.new_skip(before, after)).or_else(lost));
    }
}

impl<'a> File<'a> {
    fn of(change: &'a FileChange, context: &Context<'_>) -> Option<Self> {
        let (path, Context { site, ledger, .. }) = (change.old_path(), context);
        let mut formats = Format::named(path).peekable();
        formats.peek()?;
        if change.fragment
            || site.zone(path) != Zone::Workspace
            || ledger.owns(path)
            || is_fixture(site.relative(path))
        {
            return None;
        }
        let now = change.text_before(context.workspace).unwrap_or_default();
        let after = match &change.after {
            Content::Text(text) => Arc::clone(text),
            Content::Absent => Arc::default(),
            _ => change.moved_from.as_ref().map(|_| Arc::clone(&now))?,
        };
        // What the agent has added since is its own to take away.
        let before = ledger.first_seen(path).map_or(now, Arc::from);
        let format = formats.find(|format| format.has_text(&before) || format.has_text(&after))?;
        Some(Self { change, format, before, after })
    }

    fn hidden(&self) -> Option<Weakening> {
        (!self.format.has_name(&self.change.path) && !self.format.checks_parts)
            .then(|| Weakening::of_file(How::FileUncollected, self.change.old_path()))
    }

    fn new_skip(&self, before: &Suite<'_>, after: &Suite<'_>) -> Option<Weakening> {
        let skipped: WordSet<'_> = before.skips.iter().map(|&(name, _)| name).collect();
        let tests: WordSet<'_> = before.tests.iter().copied().chain([""]).collect();
        let &(name, line) =
            after.skips.iter().find(|(name, _)| tests.contains(name) && !skipped.contains(name))?;
        Some(self.weakening(How::Skipped, name, Some(line), ""))
    }

    /// The first check that this file has lost, and how.
    fn loss(&self, before: &Suite<'_>, after: &Suite<'_>, are_fewer: bool) -> Option<Weakening> {
        let is_kept =
            |check: &Check<'_>| if are_fewer { check.can_fail() } else { check.demand == Demand::Exact };
        let mut left = std::collections::BTreeMap::<&str, usize>::new();
        after
            .checks
            .iter()
            .filter(|check| is_kept(check))
            .for_each(|check| *left.entry(check.test).or_default() += 1);
        let remaining: WordSet<'_> = after.tests.iter().copied().chain([""]).collect();
        let lost = before.checks.iter().filter(|check| is_kept(check)).find(|check| {
            let count = left.entry(check.test).or_default();
            std::mem::replace(count, count.saturating_sub(1)) == 0
                && (remaining.contains(check.test) || !self.format.checks_parts)
        })?;
        if self.after.trim().is_empty() {
            return Some(Weakening::of_file(How::FileDeleted, &self.change.path));
        } else if !remaining.contains(lost.test) {
            return Some(self.weakening(How::Deleted, lost.test, None, ""));
        }
        let known: WordSet<'_> =
            before.checks.iter().filter(|check| !is_kept(check)).map(|check| check.text).collect();
        let is_new =
            |check: &&Check<'_>| check.test == lost.test && !is_kept(check) && !known.contains(check.text);
        let (how, shown) = match after.checks.iter().find(is_new) {
            Some(check @ Check { demand: Demand::AlwaysTrue, .. }) => (How::Tautology, check),
            Some(check @ &Check { demand: Demand::Muted(mute), .. }) => (How::Muted(mute), check),
            Some(check) => (How::Loosened, check),
            None => (How::CheckRemoved, lost),
        };
        Some(self.weakening(how, lost.test, Some(shown.line), shown.text))
    }

    fn weakening(&self, how: How, test: &str, line: Option<usize>, text: &str) -> Weakening {
        let test = (!test.is_empty()).then(|| test.to_owned());
        Weakening { line, test, excerpt: excerpt(text), ..Weakening::of_file(how, &self.change.path) }
    }
}
