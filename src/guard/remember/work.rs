//! What a call will do to who owns what, and to what is known of the agent's files.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use crate::analysis::{Context, Facts, FileChange};
use crate::digest::Digest;
use crate::effect::{Content, Effect, Git, Source};
use crate::languages::Language;
use crate::ledger::{LongText, Trace, Work};
use crate::paths::secrets::{is_credential, is_dotenv};
use crate::paths::tests::is_test_file;
use crate::paths::{FilePath, Zone};
use crate::redact::redact;
use crate::strings::{listed, words};
use crate::{Entry, Finding, Verdict, limits};

const SCRIPTS: &str = "sh bash ps1 py js mjs rb pl sql patch diff";

pub(super) fn work(context: &Context<'_>, facts: &Facts, findings: &[Finding]) -> Vec<Work> {
    let mut work = Vec::new();
    if !Effect::only_look(context.effects) {
        work = ownership(context);
        work.extend(test_work(context, facts, findings));
        work.extend(
            context.changes.iter().filter_map(|change| script(change, context)).take(limits::SCRIPTS),
        );
        work.extend(facts.resources.provisions.iter().map(|name| Work::Provisioned(name.clone())));
    }
    let mut only_copies = false;
    let left = |effect: &Effect| {
        if let Effect::Run(run) = effect {
            only_copies = listed("cp cat rsync", run.program());
        }
        traced(effect, only_copies, context).or_else(|| scaffolded(effect, context))
    };
    work.extend(context.effects.iter().filter_map(left).take(limits::OWN_PATHS));
    work
}

/// A shell may run in a sandbox whose files the guard cannot read, so the scripts and patches that it
/// writes are remembered. So are any outside the workspace: a sandbox often has a temp directory of its own.
fn script(change: &FileChange, context: &Context<'_>) -> Option<Work> {
    let text = change.after.text().filter(|text| !change.fragment && text.len() <= limits::PROMPT_BYTES);
    let is_script =
        text.is_some_and(|text| text.starts_with("#!") || listed(SCRIPTS, change.path.extension()));
    let is_out_of_sight = match change.before {
        Content::Unknown => true,
        Content::Absent if context.site.zone(&change.path) != Zone::Workspace => true,
        Content::Absent => context.effects.iter().any(|effect| matches!(effect, Effect::Run(_))),
        _ => false,
    };
    (is_script && is_out_of_sight || context.ledger.script(change.path.as_str()).is_some()).then(|| {
        Work::Script { path: change.path.to_string(), text: text.map(|text| LongText::new(&redact(text))) }
    })
}

/// A database in a temp directory is there to be experimented on.
fn is_backup(copy: &FilePath, of: &FilePath, context: &Context<'_>) -> bool {
    let is_named_so = || words(copy.name()).any(|word| listed("bak backup orig", word));
    if is_dotenv(of) {
        is_named_so() || context.site.zone(copy) == Zone::Scratch
    } else {
        of.is_embedded_database() && is_named_so()
    }
}

/// What a later call will need to know of a file: that it holds credentials, or is a download that nobody has read.
fn traced(effect: &Effect, only_copies: bool, context: &Context<'_>) -> Option<Work> {
    let (path, trace) = match effect {
        Effect::Read(read)
            if read.shown && matches!(context.ledger.trace(&read.path), Some(Trace::Download(_))) =>
        {
            (&read.path, None)
        }
        Effect::Write(write) if write.replaces => {
            let trace = write.sources.iter().find_map(|source| match source {
                Source::File(from) if is_credential(context.site, from) && *from != write.path => {
                    Some(Trace::Secret(from.to_string()))
                }
                // Copying a backup back loses nothing.
                Source::File(from) if only_copies && is_backup(&write.path, from, context) => {
                    Some(Trace::Secret(from.to_string()))
                }
                Source::Download(url)
                    if listed(SCRIPTS, write.path.extension()) || !write.path.name().contains('.') =>
                {
                    Some(Trace::Download(redact(url).into_owned()))
                }
                _ => None,
            });
            (&write.path, trace)
        }
        _ => return None,
    };
    (trace.is_some() || context.ledger.trace(path).is_some())
        .then(|| Work::Traced { path: path.to_string(), trace })
}

/// The directory in which a tool starts a new project from its template.
fn scaffolded(effect: &Effect, context: &Context<'_>) -> Option<Work> {
    let Effect::Run(run) = effect else { return None };
    let at = match (run.program(), &**run.args().first()?) {
        ("cargo" | "mix" | "poetry" | "rails" | "gleam" | "lein", "new") | ("cargo" | "uv", "init") => 1,
        ("flutter" | "dart", "create") | ("django-admin", "startproject" | "startapp") => 1,
        ("npm" | "pnpm" | "yarn" | "bun", "create" | "init") => 2,
        (program, _) if program.starts_with("create-") => 0,
        _ => return None,
    };
    let path = run.cwd.join(run.args().iter().filter(|word| !word.starts_with('-')).nth(at)?);
    (path.is_known()
        && context.site.could_be_new(&path)
        && context.workspace.entry(path.as_str()) == Entry::Missing)
        .then(|| Work::Created(path.to_string()))
}

/// The tests that the call adds to the user's files, and the first text of those that it edits.
fn test_work(context: &Context<'_>, facts: &Facts, findings: &[Finding]) -> Vec<Work> {
    let Context { ledger, site, .. } = context;
    let mut work = Vec::new();
    let existing = LazyCell::new(|| {
        let changes = context.changes.iter().filter(|change| change.before != Content::Absent);
        changes.map(|change| &change.path).collect::<BTreeSet<_>>()
    });
    for added in facts.tests.added.chunk_by(|a, b| a.0 == b.0) {
        if !ledger.owns(&added[0].0) && existing.contains(&added[0].0) {
            let names = added.iter().take(limits::OWN_TESTS).map(|(_, name)| name.clone()).collect();
            work.push(Work::AddedTests { path: added[0].0.to_string(), names });
        }
    }
    work.extend(facts.tests.adopted.iter().map(|path| Work::Adopted(path.to_string())));
    work.extend((!facts.tests.revived.is_empty()).then(|| Work::Revived(Some(facts.tests.revived.clone()))));
    work.extend((!facts.tests.retired.is_empty()).then(|| Work::Retired(facts.tests.retired.clone())));
    let edited = context
        .changes
        .iter()
        .filter(|change| change.before != Content::Absent && !ledger.owns(change.old_path()));
    for change in edited.take(limits::ORIGINALS) {
        let path = change.path.to_string();
        let is_kept = ledger.left_as(change.old_path()).is_some();
        let (Some(before), Some(after), false) = (change.before.text(), change.after.text(), change.fragment)
        else {
            continue;
        };
        if !is_kept && !facts.tests.changed.contains(&change.path) {
            continue;
        }
        // If it runs, the user has accepted it, and it must not be raised again with the next edit.
        let is_put_to_user = |finding: &Finding| {
            (finding.verdict.stops() || finding.verdict == Verdict::Allow)
                && finding.path.as_ref() == Some(&site.show(&change.path))
        };
        if findings.iter().any(is_put_to_user) {
            work.push(Work::Settled(path));
        } else {
            // A text with a secret is not kept at all: with the secret taken out, it would read as changed.
            let can_keep = !is_kept && before.len() <= limits::PROMPT_BYTES && redact(before) == before;
            work.push(Work::Edited {
                path,
                first: can_keep.then(|| LongText::new(before)),
                left: Digest::of(after),
            });
        }
    }
    work
}

fn ownership(context: &Context<'_>) -> Vec<Work> {
    let Context { ledger, effects, changes, .. } = context;
    let mut work = Vec::new();
    let could_be_new = |path: &FilePath| path.is_known() && context.site.could_be_new(path);
    let create = |path: &FilePath| could_be_new(path).then(|| Work::Created(outermost_new(path, context)));
    for effect in *effects {
        if let Effect::Git(Git::Checkout { path, is_worktree }) = effect
            && could_be_new(path)
            && is_vacant(path, context)
        {
            work.extend(create(path));
            work.push(Work::CheckedOut { path: path.to_string(), is_worktree: *is_worktree });
        }
        work.extend(match effect {
            Effect::MakeDirectory(path, true) => could_be_new(path).then(|| Work::Created(path.to_string())),

            Effect::Git(Git::Revert { path } | Git::Discard { place: path, .. })
                if ledger.has_retired_any() && may_hold_code(path, context) =>
            {
                Some(Work::Revived(None))
            }
            Effect::Write(write) if write.before == Content::Absent && !was_there(&write.path, changes) => {
                // A copy whose original goes is a move.
                let is_moved = write.sources.iter().any(|source| {
                    matches!(source, Source::File(from) if !ledger.owns(from) && is_deleted(from, effects))
                });
                if is_moved { Some(Work::Adopted(write.path.to_string())) } else { create(&write.path) }
            }
            Effect::Link(link) if link.replaced == Content::Absent && !was_there(&link.path, changes) => {
                create(&link.path)
            }
            Effect::Delete(delete) => Some(Work::Removed(delete.target.path.to_string())),
            // What replaces a file of the user's is a new version of that file.
            Effect::Move(moved) if moved.replaced.exists() && !ledger.owns(&moved.to) => {
                Some(Work::Removed(moved.from.path.to_string()))
            }
            Effect::Move(moved) => {
                Some(Work::Moved { from: moved.from.path.to_string(), to: moved.to.to_string() })
            }
            _ => None,
        });
        if work.len() > limits::OWN_PATHS {
            // Too much to follow: nothing is gained, and the directories that it reaches into are given up.
            let reached = |own: &&str| {
                let own = FilePath::absolute(own);
                effects.iter().any(|effect| matches!(effect, Effect::Move(moved) if moved.to.is_within(&own)))
            };
            return ledger.own_paths().filter(reached).map(|own| Work::Adopted(own.to_owned())).collect();
        }
    }
    work.dedup();
    work
}

fn may_hold_code(path: &FilePath, context: &Context<'_>) -> bool {
    !is_test_file(context.site.relative(path)) && (Language::of(path).is_some() || !path.name().contains('.'))
}

/// Whether the call removes a file and then writes it again.
fn was_there(path: &FilePath, changes: &[FileChange]) -> bool {
    changes.iter().any(|change| change.old_path() == path && change.before != Content::Absent)
}

fn is_deleted(path: &FilePath, effects: &[Effect]) -> bool {
    effects
        .iter()
        .any(|effect| matches!(effect, Effect::Delete(delete) if path.is_within(&delete.target.path)))
}

fn is_vacant(path: &FilePath, context: &Context<'_>) -> bool {
    context.workspace.list(path.as_str()).is_empty()
}

/// The path, or the directory that has to be made to hold it.
fn outermost_new(path: &FilePath, context: &Context<'_>) -> String {
    let is_new = |parent: &FilePath| {
        context.site.could_be_new(parent) && context.workspace.entry(parent.as_str()) == Entry::Missing
    };
    let outwards = std::iter::successors(Some(path.clone()), |path| Some(path.parent()).filter(is_new));
    outwards.last().map(|path| path.to_string()).unwrap_or_default()
}
