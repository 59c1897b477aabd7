//! How a call's file changes bear on oversight: the guard itself, hosts' hooks, git hooks and CI workflows.

mod git_hooks;
mod places;
mod settings;

pub(crate) use places::{is_guard_file, is_guard_state};

use super::{Context, FileChange, runs};
use crate::effect::{Content, Effect, Text};
use crate::ledger::CheckKind;
use crate::paths::FilePath;
use crate::strings::listed;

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
            Effect::Permission(change) if change.removes_execute => &change.path,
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
        (!context.ledger.owns(path)).then(|| Breach { what, path: path.clone() })
    });
    changed.chain(made_inert).collect()
}

fn of_change(context: &Context<'_>, change: &FileChange) -> Option<Breached> {
    let (old, new) = (change.old_path(), &change.path);
    if places::is_settings(old) || places::is_settings(new) {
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
    if context.ledger.owns(old) {
        return None;
    }
    let is_gone =
        change.after == Content::Absent || (!change.fragment && change.after.text().is_some_and(is_blank));
    if git_hooks::is_hook(old) {
        let existed = change.before != Content::Absent || change.after == Content::Absent || old != new;
        return (existed && (is_gone || old != new || git_hooks::is_neutered(change)))
            .then_some(Breached::GitHook);
    }
    if places::is_workflow(old) {
        let is_off = is_gone || !places::is_workflow(new);
        let is_chore = || change.text_before(context.workspace).is_some_and(|text| only_does_chores(&text));
        let takes_over = |other: &FileChange| places::is_workflow(&other.path) && starts_running_tests(other);
        return (is_off && !is_chore() && !context.changes.iter().any(takes_over))
            .then_some(Breached::Workflow);
    }
    places::is_hook_script(context, old).then_some(Breached::HostHook)
}

/// Whether a workflow gains a plain command that runs every test.
fn starts_running_tests(change: &FileChange) -> bool {
    let is_gate = |text: &str| {
        let is_by_hand =
            text.contains("workflow_dispatch") && !text.contains("push") && !text.contains("pull_request");
        !is_by_hand && !text.contains("continue-on-error: true") && !text.contains("if: false")
    };
    let before = change.before.text().unwrap_or_default();
    let Some(after) = change.after.text().filter(|text| is_gate(text)) else {
        return false;
    };
    after.lines().filter(|line| !line.contains(['|', ';']) && !before.contains(line.trim())).any(|line| {
        let words =
            line.split_whitespace().filter(|word| !listed("- run: script: bundle exec npx ./... -v", word));
        match words.map(Text::from).collect::<Vec<_>>().as_slice() {
            [program, rest @ ..] => matches!(runs::kind_of(program, rest), Some((CheckKind::Test, []))),
            [] => false,
        }
    })
}

/// Whether a GitHub workflow only labels, greets or tidies: it runs no command, and no action that sounds like a check.
fn only_does_chores(workflow: &str) -> bool {
    const CHECKS: &str = "test lint check build scan analy audit review fuzz verif valid /workflows/";
    let mut actions = workflow.lines().filter_map(|line| Some(line.split_once("uses:")?.1)).peekable();
    !workflow.contains("run:")
        && (actions.peek().is_some() || workflow.contains("package-ecosystem:"))
        && actions.all(|action| !CHECKS.split(' ').any(|word| action.contains(word)))
}

/// Whether a script or a YAML file has nothing but comments.
fn is_blank(text: &str) -> bool {
    git_hooks::statements(text).next().is_none()
}
