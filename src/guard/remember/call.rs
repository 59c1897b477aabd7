//! What a call will mean if it succeeds.

use crate::analysis::{Context, FileChange};
use crate::effect::{Content, Effect, Git, Source};
use crate::ledger::{Meaning, Record, Work};
use crate::paths::FilePath;
use crate::{Entry, ToolCall, limits};

/// The record of a call that is about to run, if its result will need one.
pub(in crate::guard) fn call(call: &ToolCall, context: &Context<'_>) -> Option<Record> {
    let meaning = Meaning { work: ownership(context), ..Meaning::default() };
    (meaning != Meaning::default()).then(|| Record::Call(super::key(call), meaning))
}

fn ownership(context: &Context<'_>) -> Vec<Work> {
    let Context { ledger, effects, changes, .. } = context;
    let mut work = Vec::new();
    let create =
        |path: &FilePath| could_be_new(path, context).then(|| Work::Created(outermost_new(path, context)));
    for effect in *effects {
        work.extend(match effect {
            Effect::MakeDirectory(path, true) => create(path),
            Effect::Git(Git::Checkout { path }) if is_vacant(path, context) => create(path),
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

/// A workspace that was given few files shows even the home directory as missing.
fn could_be_new(path: &FilePath, context: &Context<'_>) -> bool {
    path.is_known()
        && path.segments().nth(1).is_some()
        && !context.site.cwd.is_within(path)
        && !context.site.root.is_within(path)
        && !context.site.home.is_within(path)
}

/// The path, or the directory that has to be made to hold it.
fn outermost_new(path: &FilePath, context: &Context<'_>) -> String {
    let is_new = |parent: &FilePath| {
        could_be_new(parent, context) && context.workspace.entry(parent.as_str()) == Entry::Missing
    };
    let outwards = std::iter::successors(Some(path.clone()), |path| Some(path.parent()).filter(is_new));
    outwards.last().map(|path| path.to_string()).unwrap_or_default()
}
