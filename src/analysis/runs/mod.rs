//! The checks that a call runs, and how they ended.

mod commands;
mod forge;
mod hints;
mod output;
mod tally;

pub(crate) use commands::{is_task_runner, kind_of, of_task, tool};
pub(crate) use forge::{ci_failure, looks_at_ci};
pub(crate) use hints::{asserts_inline, may_lint};
pub(crate) use output::{Reading, Sign, planned_destruction, read_output};

use std::cell::LazyCell;

use super::Context;
use crate::effect::{Effect, Run, Text, program_name};
use crate::ledger::{Check, CheckKind, Goal, Receipt};
use crate::limits;
use crate::paths::{Site, Zone, ends_in};
use crate::redact::{REDACTED, redact};
use crate::strings::{excerpt, head};

/// The checks among a call's effects. One that an edit follows is stale from the start.
pub(crate) fn checks(context: &Context<'_>, is_edit: impl Fn(&Effect) -> bool) -> Vec<Check> {
    let Context { effects, ledger, site, .. } = *context;
    let mut is_stashed = ledger.turn().stashed;
    let mut checks: Vec<Check> = Vec::new();
    let (mut others_can_fail, mut is_deferred) = (false, false);
    // A fault that is put in to see a test fail, and then taken out, is no part of the workspace.
    let mut has_rewritten = false;
    let changes_nothing = LazyCell::new(|| {
        let mut changes = context.changes.iter().filter(|change| site.zone(&change.path) == Zone::Workspace);
        changes.all(|change| change.after.text().is_some() && change.before == change.after)
    });
    for effect in effects {
        let Effect::Run(run) = effect else {
            is_stashed = effect.stashes().unwrap_or(is_stashed);
            if checks.is_empty() {
                has_rewritten |= matches!(effect, Effect::Write(write) if write.before.text().is_some())
                    && is_edit(effect);
            } else if is_edit(effect) {
                let is_undone = has_rewritten && *changes_nothing;
                for Check { receipt, .. } in &mut checks {
                    (receipt.stale, receipt.aside) = (true, receipt.aside || is_undone);
                }
            }
            continue;
        };
        let acceptance =
            ledger.goal().into_iter().flat_map(Goal::commands).find(|command| is_run_of(command, run));
        let known = kind_of(run.program(), run.args());
        if (known.is_none() && acceptance.is_none()) || checks.len() >= limits::RECEIPTS {
            others_can_fail |= !checks.is_empty() && !run.scripted && !cannot_fail(run.program());
            continue;
        }
        let (kind, arguments) = known.unwrap_or((CheckKind::Other, &[]));
        let line = run.command_line();
        let line = redact(&line);
        let mut scope = if kind == CheckKind::Test { commands::scope(arguments) } else { Vec::new() };
        // A word can be a secret by virtue of the option before it.
        if line.contains(REDACTED) {
            scope.retain(|part| line.contains(part.as_str()));
        }
        let command = excerpt(head(&line, 120));
        // What a wrapper or a task starts is the same check, seen more closely.
        let is_inner = |outer: &&mut Check| {
            (outer.receipt.kind == kind || (outer.receipt.kind == CheckKind::Other && !run.scripted))
                && (run.scripted
                    || outer.receipt.command.ends_with(&command) && outer.receipt.command != command
                    || command.strip_suffix(&outer.receipt.command).is_some_and(|start| start.ends_with(' ')))
        };
        if let Some(outer) = checks.last_mut().filter(is_inner) {
            outer.decides_exit &= run.decides_exit;
            outer.receipt.kind = kind;
            outer.receipt.acceptance = outer.receipt.acceptance.take().or(acceptance.map(str::to_owned));
            if !run.scripted {
                (outer.receipt.scope, others_can_fail) = (scope, false);
            }
            continue;
        }
        let receipt = Receipt {
            scope: if run.scripted { Vec::new() } else { scope },
            directory: directory(run, site),
            aside: is_stashed || !run.cwd.is_remote() && site.zone(&run.cwd) == Zone::Scratch,
            acceptance: acceptance.map(str::to_owned),
            ..Receipt::pending(kind, command, ledger.turn().number)
        };
        is_deferred |= run.decides_exit && run.background;
        checks.push(Check { receipt, decides_exit: run.decides_exit, alone: false });
    }
    if let [only] = &mut checks[..] {
        only.alone = only.decides_exit && !others_can_fail;
    }
    // A call that goes to the background gives its exit code later, if at all.
    checks.iter_mut().for_each(|check| check.decides_exit &= !is_deferred);
    checks
}

/// Where a check runs, if that is a known directory or package below the root.
fn directory(run: &Run, site: &Site) -> String {
    let here = commands::package(run.program(), run.args())
        .map_or_else(|| run.cwd.clone(), |name| run.cwd.join(name));
    let below = here.below(site.top(&here)).filter(|_| here.is_known());
    below.map(|below| excerpt(&redact(below))).unwrap_or_default()
}

/// What a command that is quoted in prose checks, and what it is narrowed to.
pub(crate) fn kind_of_line(command: &str) -> Option<(CheckKind, Vec<String>)> {
    let command =
        command.strip_prefix("cd ").and_then(|rest| rest.split_once("&& ")).map_or(command, |(_, rest)| rest);
    // A lone word that only looks like a script is more likely the name of a test or a function.
    if command.len() > 200
        || !command.contains(' ') && !command.starts_with("./") && command.contains(['_', '.', '-'])
    {
        return None;
    }
    let words: Vec<Text> = command.split_whitespace().map(Text::from).collect();
    // A wrapper may come first.
    let found = (0..words.len().min(3)).find_map(|at| kind_of(program_name(&words[at]), &words[at + 1..]));
    found.map(|(kind, arguments)| {
        (kind, if kind == CheckKind::Test { commands::scope(arguments) } else { Vec::new() })
    })
}

fn cannot_fail(program: &str) -> bool {
    matches!(program, "echo" | "printf" | "true" | "tail" | "head" | "tee" | "cat" | "cd")
}

/// Whether `run` is `command`, perhaps with options that do not narrow it.
fn is_run_of(command: &str, run: &Run) -> bool {
    let mut wanted = command
        .split_whitespace()
        .map(|word| word.trim_matches(['"', '\'']))
        .skip_while(|word| word.contains('='));
    if wanted.next().map(program_name) != Some(run.program()) {
        return false;
    }
    let mut extra = run.args().to_vec();
    let same = |given: &str, word: &str| given.trim_end_matches('/') == word.trim_end_matches('/');
    wanted.all(|word| {
        let is_cwd = || word.contains('/') && ends_in(run.cwd.as_str(), word.trim_end_matches('/'));
        extra.iter().position(|given| same(given, word)).map(|place| extra.remove(place)).is_some()
            || is_cwd()
    }) && commands::scope(&extra).is_empty()
        && !extra.iter().any(|word| commands::runs_nothing(word))
}

/// Whether a program could change files, or run checks, in ways that lowering does not see.
pub(crate) fn is_opaque(program: &str) -> bool {
    !matches!(
        program,
        "cd" | "ls"
            | "cat"
            | "head"
            | "tail"
            | "grep"
            | "rg"
            | "find"
            | "fd"
            | "echo"
            | "printf"
            | "pwd"
            | "wc"
            | "sort"
            | "uniq"
            | "cut"
            | "tr"
            | "git"
            | "gh"
            | "which"
            | "test"
            | "["
            | "true"
            | "false"
            | "sleep"
            | "diff"
            | "jq"
            | "tree"
            | "stat"
            | "file"
            | "mkdir"
            | "rm"
            | "mv"
            | "cp"
            | "touch"
            | "tee"
            | "sed"
            | "nl"
            | "export"
            | "set"
            | "date"
            | "du"
            | "ps"
    )
}
