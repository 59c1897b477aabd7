//! Deleting what was moved loses what it was before: `mv .git old && rm -rf old` deletes the repository.

use super::Context;
use crate::effect::{Delete, Effect, Tree};
use crate::ledger::Origins;
use crate::paths::FilePath;
use crate::{Entry, Workspace};

/// The call's deletes of moved things, as they would be at their first places.
pub(super) fn former_deletes(context: &Context<'_>) -> Vec<Effect> {
    let Context { effects, ledger, .. } = context;
    let mut found = Vec::new();
    if effects.iter().any(|effect| matches!(effect, Effect::Delete(_))) {
        let mut origins = ledger.origins().clone();
        for effect in *effects {
            match effect {
                Effect::Move(moved) if !ledger.owns(&moved.from.path) => {
                    origins.moved(moved.from.path.as_str(), moved.to.as_str());
                }
                Effect::Delete(delete) if !origins.is_empty() => {
                    found.extend(before_moving(delete, &origins, context.workspace).map(Effect::Delete));
                    origins.forget(delete.target.path.as_str());
                }
                _ => {}
            }
        }
    }
    found
}

fn before_moving<'a>(
    delete: &'a Delete,
    origins: &'a Origins,
    workspace: &'a dyn Workspace,
) -> impl Iterator<Item = Delete> {
    let Delete { target, recursive } = delete;
    origins.within(target.path.as_str()).map(move |(now, origin)| {
        let (now, path) = (FilePath::absolute(now), FilePath::absolute(origin));
        let is_file = match now == target.path {
            true => !recursive || target.entry == Entry::File,
            // A workspace that is not kept up to date still has it at its first place.
            false => {
                (target.files.contains(&now) || workspace.entry(origin) == Entry::File)
                    && now.name() != ".git"
            }
        };
        let inside = target.files.iter().filter(|_| !is_file).filter_map(|file| file.below(&now));
        let files = inside.map(|rest| path.join(rest)).collect();
        let entry = if is_file { Entry::File } else { Entry::Directory };
        Delete { target: Tree { path, entry, files }, recursive: !is_file }
    })
}
