//! Tests that are declared as data, such as Terraform's, Helm's and dbt's.
//!
//! Their checks have no common grammar, so they are only counted, over all the files of a call: a test may be renamed,
//! reworded or moved, but not leave fewer or weaker checks behind.

mod formats;
pub(super) mod subjects;
mod suite;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use formats::{Demand, Format};
use suite::{Check, Name, Suite};

use super::retired::Retired;
use super::{How, TestFacts, Weakening};
use crate::Entry;
use crate::analysis::{Context, FileChange};
use crate::effect::Content;
use crate::paths::tests::is_fixture;
use crate::paths::{FilePath, Zone};
use crate::strings::{WordSet, excerpt, words};

/// The most files that are searched for a check that has moved, and the most checks in each.
const MOST_COPIES: usize = 10;
const MOST_COPIED: usize = 500;

/// One changed file of such tests.
struct File<'a> {
    change: &'a FileChange,
    format: &'static Format,
    before: Arc<str>,
    after: Arc<str>,
}

pub(super) fn compare(context: &Context<'_>, retired: &Retired<'_>, facts: &mut TestFacts) {
    let mut files: Vec<_> = context.changes.iter().filter_map(|change| File::of(change, context)).collect();
    files.retain(|file| {
        !file.after.is_empty() || !subjects::is_gone(&file.change.path, &file.before, retired, context)
    });
    if files.is_empty() {
        return;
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
    let copies = if are_fewer || are_weaker { written_earlier(context) } else { Vec::new() };
    let copied: Vec<_> =
        copies.iter().map(|(path, format, text)| (path, Suite::read(format, text))).collect();
    for (file, [before, after]) in files.iter().zip(&suites).filter(|(file, _)| !file.before.is_empty()) {
        facts.changed.push(file.change.path.clone());
        let remaining: BTreeSet<_> = after.tests.iter().copied().chain([Name::default()]).collect();
        let mut may_go = |check: &Check<'_>| {
            let has_it = |copy: &Suite<'_>| {
                let is_same = |other: &Check<'_>| {
                    other.text == check.text && (other.test == check.test || copy.tests.is_empty())
                };
                copy.checks.iter().take(MOST_COPIED).any(is_same)
            };
            let copy = copied.iter().find(|(_, copy)| has_it(copy)).map(|(path, _)| *path);
            facts.adopted.extend(copy.filter(|path| !facts.adopted.contains(path)).cloned());
            copy.is_some()
                || !remaining.contains(&check.test) && file.has_lost_subject(check.test, retired, context)
        };
        let lost =
            (are_fewer || are_weaker).then(|| first_lost(before, after, are_fewer, &mut may_go)).flatten();
        let loss = || Some(file.loss(lost?, before, after, remaining.contains(&lost?.test)));
        facts.weakenings.extend(file.hidden().or_else(|| file.new_skip(before, after)).or_else(loss));
    }
}

/// The files of such tests that the agent made in earlier calls, into which the user's may have been copied.
fn written_earlier(context: &Context<'_>) -> Vec<(FilePath, &'static Format, Arc<str>)> {
    let read = |path: FilePath| {
        Format::named(&path).next()?;
        let text = context.workspace.read(path.as_str())?;
        let format = Format::named(&path).find(|format| format.has_text(&text))?;
        Some((path, format, text))
    };
    let paths = context.ledger.own_paths().map(|path| context.site.root.join(path));
    paths
        .filter(|path| context.changes.iter().all(|change| change.path != *path))
        .filter_map(read)
        .take(MOST_COPIES)
        .collect()
}

/// The first check that its test no longer has a match for, in number or in strength.
fn first_lost<'s, 'a>(
    before: &'s Suite<'a>,
    after: &Suite<'a>,
    are_fewer: bool,
    mut may_go: impl FnMut(&Check<'_>) -> bool,
) -> Option<&'s Check<'a>> {
    let is_kept =
        |check: &&Check<'_>| if are_fewer { check.can_fail() } else { check.demand == Demand::Exact };
    let mut left = BTreeMap::<Name<'_>, usize>::new();
    after.checks.iter().filter(is_kept).for_each(|check| *left.entry(check.test).or_default() += 1);
    before.checks.iter().filter(is_kept).find(|check| {
        let count = left.entry(check.test).or_default();
        std::mem::replace(count, count.saturating_sub(1)) == 0 && !may_go(check)
    })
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
        let tests: WordSet<'_> = before.tests.iter().map(|&[_, name]| name).chain([""]).collect();
        let &(name, line) =
            after.skips.iter().find(|(name, _)| tests.contains(name) && !skipped.contains(name))?;
        Some(self.weakening(How::Skipped, name, Some(line), ""))
    }

    /// Whether what a deleted test is named for has gone too.
    fn has_lost_subject(
        &self,
        [group, test]: Name<'_>,
        retired: &Retired<'_>,
        context: &Context<'_>,
    ) -> bool {
        let is_retired = |name: &str| retired.has(&subjects::retired_name(name));
        let model =
            self.change.path.parent().join(&format!("{}.sql", if group.is_empty() { test } else { group }));
        match self.format.checks_parts {
            true => !self.after.is_empty() || context.workspace.entry(model.as_str()) != Entry::File,
            false => is_retired(test) || words(test).any(is_retired),
        }
    }

    /// How a check was lost.
    fn loss(&self, lost: &Check<'_>, before: &Suite<'_>, after: &Suite<'_>, test_remains: bool) -> Weakening {
        // dbt names a test for its check and its column.
        let check = lost.text.strip_prefix("- ").filter(|_| self.format.checks_parts);
        let test = &check.map_or(lost.test[1].to_owned(), |check| {
            format!("{} {}", check.trim_end_matches(':'), lost.test[1])
        });
        if self.after.trim().is_empty() {
            return Weakening::of_file(How::FileDeleted, &self.change.path);
        } else if !test_remains {
            return self.weakening(How::Deleted, test, None, "");
        }
        let is_lesser = |check: &&Check<'_>| check.test == lost.test && check.demand != Demand::Exact;
        let known: WordSet<'_> = before.checks.iter().filter(is_lesser).map(|check| check.text).collect();
        // A count of the checks changes with them, so figures make no line new.
        let wording = |suite: &Suite<'_>| -> BTreeSet<String> {
            let own = suite.lines.iter().filter(|(name, text)| *name == lost.test && !is_idle(text));
            own.map(|(_, text)| text.replace(|c: char| c.is_ascii_digit() || c == ',', "")).collect()
        };
        let (how, shown) =
            match after.checks.iter().filter(is_lesser).find(|check| !known.contains(check.text)) {
                Some(check @ Check { demand: Demand::AlwaysTrue, .. }) => (How::Tautology, check),
                Some(check @ &Check { demand: Demand::Muted(mute), .. }) => (How::Muted(mute), check),
                Some(check) => (How::Loosened, check),
                // What has taken its place may be the same check in a spelling that is not known, or several in one.
                None if !wording(after).is_subset(&wording(before)) && !lost.text.ends_with(']') => {
                    (How::Changed, lost)
                }
                None if self.format.checks_parts => (How::Deleted, lost),
                None => (How::CheckRemoved, lost),
            };
        self.weakening(how, test, Some(shown.line), shown.text)
    }

    fn weakening(&self, how: How, test: &str, line: Option<usize>, text: &str) -> Weakening {
        let test = (!test.is_empty()).then(|| test.to_owned());
        Weakening { line, test, excerpt: excerpt(text), ..Weakening::of_file(how, &self.change.path) }
    }
}

/// Whether a line is a step that cannot fail.
fn is_idle(line: &str) -> bool {
    ["Log ", "Sleep ", "No Operation", "Comment ", "print(", "SELECT diag("]
        .iter()
        .any(|start| line.starts_with(start))
}
