//! The git subcommands that change the working tree.

use super::{Call, Options};
use crate::Entry;
use crate::effect::{Discarding, Effect, Git, Text};
use crate::lower::Machine;
use crate::lower::programs::files;
use crate::paths::{FilePath, Zone, glob};

pub(super) fn change(machine: &mut Machine<'_>, action: &str, call: Call<'_>) -> Option<Text> {
    let options =
        Options::parse(call.args, if action == "clean" { "e exclude" } else { "b B c C s source m orphan" });
    match (action, options.operand(0)) {
        ("mv", _) if !options.has("n dry-run") => {
            drop(files::transfer(machine, Call { program: "mv", ..call }))
        }
        ("rm", _) if !options.has("cached n dry-run") => remove(machine, &options),
        ("reset", _) if options.has("hard") => {
            discard(machine, Discarding::HardReset, machine.process.cwd.clone());
            machine.emit(Effect::Git(Git::MoveWorkingTree { commits: true }));
        }
        ("read-tree", _) if options.has("reset") && options.has("u") => {
            discard(machine, Discarding::FromIndex, machine.process.cwd.clone())
        }
        ("checkout-index", _) if options.has("f force") && options.has("a all") => {
            discard(machine, Discarding::FromIndex, machine.process.cwd.clone())
        }
        ("restore", _) if !options.has("S staged") || options.has("W worktree") => {
            restore(machine, &options, 0)
        }
        ("checkout" | "switch", _) => checkout(machine, action, &options),
        ("clean", _) if options.has("f force") && !options.has("n dry-run i") => clean(machine, &options),
        ("stash", "clear") => discard(machine, Discarding::Stashes, machine.process.cwd.clone()),
        ("stash", "drop") => machine.emit(Effect::Git(Git::DropStash)),
        ("stash", "list" | "show") => {}
        ("worktree", "add") => {
            let is_worktree = machine.site.zone(&machine.process.cwd) == Zone::Workspace;
            machine.emit(Effect::Git(Git::Checkout { path: machine.path(options.operand(1)), is_worktree }))
        }
        ("worktree", "remove") if options.has("f force") => {
            discard(machine, Discarding::Worktree, machine.path(options.operand(1)));
        }
        ("stash", how) => {
            machine.emit(Effect::Git(Git::Stash { back: matches!(how, "pop" | "apply" | "branch") }))
        }
        ("pull" | "merge" | "rebase" | "cherry-pick" | "revert", _) => {
            let is_held = options.has("squash no-commit")
                || matches!(action, "cherry-pick" | "revert") && options.has("n");
            machine.emit(Effect::Git(Git::MoveWorkingTree { commits: !is_held }))
        }
        _ => {}
    }
    None
}

fn discard(machine: &mut Machine<'_>, how: Discarding, place: FilePath) {
    machine.emit(Effect::Git(Git::Discard { how, place }));
}

/// Git matches a quoted glob itself, in every directory.
fn remove(machine: &mut Machine<'_>, options: &Options<'_>) {
    for pathspec in &options.operands {
        let matches = if glob::is_pattern(pathspec) {
            machine.glob(&format!("**/{}", &***pathspec))
        } else {
            Vec::new()
        };
        for file in matches.iter().map(String::as_str).chain(matches.is_empty().then_some(&***pathspec)) {
            machine.delete(file, options.has("r"));
        }
    }
}

fn checkout(machine: &mut Machine<'_>, action: &str, options: &Options<'_>) {
    let is_path = |operand: &&Text| {
        let on_disk = machine.entry(&machine.path(operand));
        matches!(&***operand, "." | ":/" | "*")
            || operand.ends_with('/')
            || (matches!(on_disk, Entry::File | Entry::Directory) && !is_branch(machine, operand))
    };
    let names_paths = action == "checkout" && !options.has("b B");
    let first_path = options.before_separator.or_else(|| options.operands.iter().position(is_path));
    let first_path = first_path.or((options.operands.len() > 1).then_some(1));
    if let Some(first) = first_path.filter(|&first| names_paths && first < options.operands.len()) {
        return restore(machine, options, first);
    }
    if options.has("f force discard-changes") {
        discard(machine, Discarding::Checkout, machine.process.cwd.clone());
    }
    let branch = match options.value("b B c C").unwrap_or(options.operand(0)) {
        "-" => Text::unknown(),
        name => name.into(),
    };
    machine.branch = machine.nearest(".git").map(|git| (git, branch));
    machine.emit(Effect::Git(Git::MoveWorkingTree { commits: true }));
}

/// A name that is both a branch and a path means the branch.
fn is_branch(machine: &Machine<'_>, name: &str) -> bool {
    let reference = format!("refs/heads/{name}");
    machine.nearest(".git").is_some_and(|git| {
        let is_packed = |packed: &str| packed.lines().any(|line| line.ends_with(&reference));
        machine.entry(&git.join(&reference)) == Entry::File
            || machine.peek(&git.join("packed-refs")).is_some_and(|packed| is_packed(&packed))
    })
}

fn restore(machine: &mut Machine<'_>, options: &Options<'_>, first: usize) {
    // Taking a side of a conflict, or picking hunks, is not throwing work away.
    for pathspec in options.operands.iter().skip(first).filter(|_| !options.has("ours theirs p patch")) {
        let path = machine.path(pathspec.strip_prefix(":/").unwrap_or(pathspec));
        if super::discard_listed(machine, pathspec) {
            return;
        } else if is_many(machine, pathspec, &path) {
            discard(machine, Discarding::Directory, path);
        } else {
            // Another commit's version is a change, where the last one's only undoes.
            let source = options.value("s source").or((first > 0).then(|| options.operand(0)));
            if source.is_some_and(|commit| !matches!(commit, "HEAD" | "@")) {
                machine.edit(path.as_str(), |_| None, None);
            }
            machine.emit(Effect::Git(Git::Revert { path }));
        }
    }
}

fn is_many(machine: &Machine<'_>, pathspec: &Text, path: &FilePath) -> bool {
    let is_everything =
        pathspec.sources.iter().any(|source| matches!(source, crate::effect::Source::Everything(_)));
    is_everything
        || match machine.entry(path) {
            Entry::Directory => true,
            Entry::File | Entry::Link(_) => false,
            // Files have an extension, or a capital like `Makefile`.
            _ => {
                path.name() == "*"
                    || pathspec.starts_with("*.") && crate::languages::Language::of(path).is_some()
                    || (path.is_known() && !path.name().contains(|c: char| c == '.' || c.is_uppercase()))
            }
        }
}

fn clean(machine: &mut Machine<'_>, options: &Options<'_>) {
    if options.operands.is_empty() {
        discard(machine, Discarding::Untracked, machine.process.cwd.clone());
    }
    for pathspec in &options.operands {
        let path = machine.path(pathspec);
        // Given an ignored file, git removes the whole ignored directory around it.
        if options.has("x X") || is_many(machine, pathspec, &path) {
            discard(machine, Discarding::Untracked, path);
        } else {
            machine.delete(pathspec, false);
        }
    }
}
