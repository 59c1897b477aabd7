//! What a change does to existing tests. `model` reads one version of a file, and `compare` sets two side by side.
//! All the files of a call are one change, so a test that moves between them is not lost.

mod blessing;
mod compare;
mod declared;
mod files;
mod model;
mod retired;
mod weakening;

pub(crate) use model::Mute;
pub(crate) use weakening::{How, Weakening};

use super::Context;
use super::source_change::SourceChange;
use crate::paths::FilePath;
use compare::{Comparison, Revision};
use files::Candidate;
use retired::Retired;

#[derive(Debug, Default)]
pub(crate) struct TestFacts {
    pub weakenings: Vec<Weakening>,
    /// The tests that the change adds. One that is renamed, moved or merged is not new.
    pub added: Vec<(FilePath, String)>,
    /// The files into which the user's tests move. They are not the agent's own, even if it made them.
    pub adopted: Vec<FilePath>,
    /// The changed files that were there before, and held tests or now do.
    pub changed: Vec<FilePath>,
    /// The names of the production definitions and modules that the change removes.
    pub retired: Vec<String>,
    /// Those that an earlier call removed, and this one puts back.
    pub revived: Vec<String>,
}

/// `sources` has an item for each change.
pub(super) fn analyse(context: &Context<'_>, sources: &[Option<SourceChange<'_>>]) -> TestFacts {
    let mut facts = TestFacts::default();
    blessing::find(context, &mut facts.weakenings);
    files::deleted_after_move(context, &mut facts.weakenings);
    if context.changes.is_empty() {
        return facts;
    }
    let retired = Retired::by(context);
    let candidates = files::candidates(context, sources, &retired, &mut facts.weakenings);
    if !candidates.is_empty() {
        compare_texts(context, &candidates, &retired, &mut facts);
    }
    declared::compare(context, &retired, &mut facts);
    facts.retired = retired.into_names();
    facts.revived = retired::revived(context);
    facts
}

fn compare_texts(
    context: &Context<'_>,
    candidates: &[Candidate<'_>],
    retired: &Retired<'_>,
    facts: &mut TestFacts,
) {
    let now: Vec<_> = candidates.iter().map(|file| Revision::of(file, &file.before)).collect();
    let held_tests = |revision: &&Revision<'_>| {
        let mut tests = revision.before.tests().chain(revision.after.tests());
        !revision.before.fragment && !revision.file.before.is_empty() && tests.next().is_some()
    };
    facts.changed = now.iter().filter(held_tests).map(|revision| revision.file.path.clone()).collect();
    let mut found = Comparison::of(&now, context, retired);
    if found
        .weakenings
        .iter()
        .any(|weakening| weakening.how == How::Deleted || weakening.how == How::FileDeleted)
    {
        let paths = files::written_paths(context);
        let namesakes = files::holding_namesakes(context, &found.weakenings);
        let mut written = files::written_earlier(context, &paths);
        written.extend(
            namesakes.iter().filter_map(|(path, text)| Candidate::aside(path, text.clone(), text.clone())),
        );
        let copies: Vec<_> = written.iter().map(|file| Revision::of(file, &file.before)).collect();
        if !copies.is_empty() {
            let with_copies = Comparison::of(now.iter().chain(&copies), context, retired);
            found = Comparison { added: found.added, ..with_copies };
        }
    }
    // The version first seen shows which of these only undo the agent's own work, and which small steps add up.
    let first_seen =
        |file: &Candidate<'_>| context.ledger.first_seen(file.old_path).filter(|_| !file.fragment);
    if !found.weakenings.is_empty() && candidates.iter().any(|file| first_seen(file).is_some()) {
        let since: Vec<_> = candidates
            .iter()
            .map(|file| Revision::of(file, first_seen(file).unwrap_or(&file.before)))
            .collect();
        let overall = Comparison::of(&since, context, retired).weakenings;
        found.weakenings.retain_mut(|step| {
            let file = candidates.iter().find(|file| *file.path == step.path);
            let was_there = |text: &str| step.test.as_ref().is_none_or(|name| text.contains(name.as_str()));
            !file.and_then(first_seen).is_some_and(was_there) || step.is_part_of(&overall)
        });
    }
    facts
        .weakenings
        .extend(found.weakenings.into_iter().filter(|weakening| weakening.how != How::SlightlyWider));
    (facts.added, facts.adopted) = (found.added, found.adopted);
}
