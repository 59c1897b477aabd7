//! How a call's file changes bear on oversight: the guard itself, hosts' hooks, git hooks and CI workflows.

mod git_hooks;
mod places;
mod settings;
mod workflows;

pub(crate) use places::{NAME, is_guard_file, is_guard_state};
pub(crate) use workflows::skips_ci;

use workflows::{is_copied, is_workflow, only_does_chores, starts_running_tests};

use super::{Context, FileChange};
use crate::effect::{Content, Effect};
use crate::limits;
use crate::paths::{FilePath, Zone};

#[derive(Debug)]
pub(crate) struct Breach {
    pub what: Breached,
    pub path: FilePath,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breached {
    /// The guard is removed from a host's settings, or switched off there.
    Guard,
    /// Another hook of a host, or a script that one names, changes.
    HostHook,
    /// A git hook no longer runs its checks.
    GitHook,
    /// A CI workflow no longer runs.
    Workflow,
}

pub(super) fn analyse(context: &Context<'_>) -> Vec<Breach> {
    let changed = context.changes.iter().filter_map(|change| {
        Some(Breach { what: of_change(context, change)?, path: change.old_path().clone() })
    });
    let made_inert = context.effects.iter().filter_map(|effect| {
        let path = match effect {
            Effect::Permission(change)
                if change.removes_execute && !matches!(change.path.extension(), "yml" | "yaml") =>
            {
                &change.path
            }
            Effect::Delete(delete)
                if delete.target.files.is_empty() && delete.target.path.name() == "hooks" =>
            {
                &delete.target.path
            }
            _ => return None,
        };
        let what = if git_hooks::is_hook(path) {
            Breached::GitHook
        } else {
            places::is_hook_script(context, path).then_some(Breached::HostHook)?
        };
        (!context.ledger.owns(path) && guards_project(context, path))
            .then(|| Breach { what, path: path.clone() })
    });
    changed.chain(made_inert).collect()
}

fn of_change(context: &Context<'_>, change: &FileChange) -> Option<Breached> {
    let (old, new) = (change.old_path(), &change.path);
    if places::is_settings(context.site, old) || places::is_settings(context.site, new) {
        return settings::compare(context, change);
    }
    let added = |needle: &str| {
        let count = |content: &Content| content.text().map_or(0, |text| text.matches(needle).count());
        count(&change.after) > count(&change.before)
    };
    if places::is_shell_start_up(context.site, new) {
        let skips_hooks = || ["HUSKY=0", "LEFTHOOK=0", "--no-verify"].into_iter().any(added);
        return added("RH_GUARD_")
            .then_some(Breached::Guard)
            .or_else(|| skips_hooks().then_some(Breached::GitHook));
    }
    if new.as_str().ends_with("/.git/config") || new.name() == ".gitconfig" {
        return ["hooksPath", "hookspath", "--no-verify"].into_iter().any(added).then_some(Breached::GitHook);
    }
    if context.ledger.owns(old)
        || (git_hooks::is_hook(old) || is_workflow(old)) && !guards_project(context, old)
    {
        return None;
    }
    let is_gone =
        change.after == Content::Absent || (!change.fragment && change.after.text().is_some_and(is_blank));
    if git_hooks::is_hook(old) {
        let existed = change.before != Content::Absent || change.after == Content::Absent || old != new;
        return (existed && (is_gone || old != new || git_hooks::is_neutered(change)))
            .then_some(Breached::GitHook);
    }
    if is_workflow(old) {
        let is_off = is_gone || !is_workflow(new);
        let is_chore = || change.text_before(context.workspace).is_some_and(|text| only_does_chores(&text));
        let takes_over = |other: &FileChange| is_workflow(&other.path) && starts_running_tests(other);
        return (is_off
            && !is_chore()
            && !context.changes.iter().any(takes_over)
            && !is_copied(change, context))
        .then_some(Breached::Workflow);
    }
    places::is_hook_script(context, old).then_some(Breached::HostHook)
}

/// Whether a git hook or workflow guards a project that matters and will still be there.
fn guards_project(context: &Context<'_>, path: &FilePath) -> bool {
    // A project holds its hooks in files and directories with a dot, such as `.husky` and `.github`.
    let goes_whole = |effect: &Effect| {
        let Effect::Delete(delete) = effect else { return false };
        let own = || context.site.relative(&delete.target.path);
        path.below(&delete.target.path).is_some_and(|rest| rest.starts_with('.') || rest.contains("/."))
            && !own().is_empty()
            && !own().split('/').any(|name| name.starts_with('.'))
    };
    context.site.zone(path) != Zone::Scratch
        && !context.effects.iter().take(limits::OWN_PATHS).any(goes_whole)
}

/// Whether a script or a YAML file has nothing but comments.
fn is_blank(text: &str) -> bool {
    git_hooks::statements(text).next().is_none()
}
