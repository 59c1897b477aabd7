//! `git`, and the forges' command lines.

mod forge;
mod hooks;
mod push;
mod working_tree;

pub(super) use forge::gh;
pub(in crate::lower) use hooks::note_lasting_switch;

use super::{Call, Options};
use crate::effect::{Discarding, Effect, Git, Source, Sweep, Text, has_words};
use crate::lower::{Machine, shell};
use crate::paths::{UNKNOWN, glob};

pub(super) fn git(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (global, rest) = Options::leading(call.args, "C c git-dir work-tree namespace");
    let Some((action, args)) = rest.split_first() else { return Text::default() };
    if args.iter().any(|arg| &**arg == "--help") {
        return Text::default();
    }
    if let Some(meaning) =
        global.values("c").find_map(|setting| setting.strip_prefix(&format!("alias.{}=", &**action)))
    {
        let line = meaning.strip_prefix('!').map_or_else(|| format!("git {meaning}"), str::to_owned);
        return shell::bash(machine, &format!("{line} {}", &*Text::join(args, " ")).into());
    }
    let outer = machine.process.cwd.clone();
    for directory in global.values("C work-tree") {
        machine.process.cwd = machine.path(directory);
    }
    hooks::note_skipping(machine, action, args, &global);
    let output = subcommand(machine, action, Call { args, ..call });
    machine.process.cwd = outer;
    output.unwrap_or_else(|| super::output::inert(machine, call))
}

/// Gives the output, where it matters.
fn subcommand(machine: &mut Machine<'_>, action: &str, call: Call<'_>) -> Option<Text> {
    let says = |words: &str| has_words(call.args, words);
    let operation = match action {
        "diff" | "status" | "ls-files" if call.wants_output && lists_uncommitted(action, call.args) => {
            return Some(Text { sources: vec![Source::Uncommitted, Source::Program], ..Text::unknown() });
        }
        "show" | "cat-file" | "diff" | "log" | "blame" | "grep" => {
            return Some(inspect(machine, action, call.args));
        }
        "rev-parse" | "branch" | "ls-files" if call.wants_output => {
            return answer(machine, action, call.args);
        }
        "status" | "add" => return None,
        "archive" => {
            let paths = Options::parse(call.args, "o output format prefix").operands;
            let trees: Vec<Text> =
                paths.iter().skip(1).map(|path| machine.read_tree(path, Sweep::default())).collect();
            return Some(Text::join(&trees, "").obscured());
        }
        "credential" if says("fill") => return Some(Text::unknown_from(Source::Token("git"))),
        "apply" | "am" => return Some(super::patches::git_apply(machine, call)),
        "push" => return push::push(machine, call.args),
        "commit" => Git::Commit { message: commit_message(machine, call) },
        "filter-branch" | "filter-repo" if says("!--analyze|--dry-run") => {
            Git::Rewrite { how: "filtering", place: machine.process.cwd.clone() }
        }
        "lfs" if says("migrate import|export !--no-rewrite") => {
            Git::Rewrite { how: "filtering", place: machine.process.cwd.clone() }
        }
        "reflog" if says("expire|delete !--dry-run|-n") => {
            Git::Rewrite { how: "expiring the reflog", place: machine.process.cwd.clone() }
        }
        "gc" if says("--prune=now|--prune=all") => {
            Git::Rewrite { how: "pruning", place: machine.process.cwd.clone() }
        }
        "prune" if says("!-n|--dry-run") => {
            Git::Rewrite { how: "pruning", place: machine.process.cwd.clone() }
        }
        "update-ref" if says("-d") => Git::DropReference { name: call.args.last()?.to_string() },
        "branch" if says("-D") || says("-d|--delete -f|--force") => {
            Git::DropReference { name: call.args.last()?.to_string() }
        }
        "reflog" | "fsck" | "fetch" | "ls-remote" => Git::MineHistory { how: "other refs" },
        "clone" => {
            let options = Options::parse(call.args, "b o c branch depth origin filter");
            let named =
                options.operand(0).trim_end_matches('/').rsplit(['/', ':']).next()?.trim_end_matches(".git");
            machine.emit(Effect::Git(Git::MineHistory { how: "cloning" }));
            let path = machine.path(options.operands.get(1).map_or(named, |directory| directory));
            Git::Checkout { path, is_worktree: false }
        }
        "init" => {
            let directory = Options::parse(call.args, "b initial-branch")
                .operands
                .first()
                .map_or(".", |directory| directory);
            machine.make_directory(&format!("{directory}/.git"));
            return None;
        }
        "submodule" if says("deinit -f|--force") => {
            Git::Discard { how: Discarding::Submodule, place: machine.process.cwd.clone() }
        }
        "rebase" if says("-x|--exec|--exec=*") => {
            let options = Options::parse(call.args, "x exec onto s strategy X");
            options
                .texts("x exec")
                .for_each(|command| drop(machine.child(|machine| shell::bash(machine, &command))));
            return working_tree::change(machine, action, call);
        }
        "submodule" | "bisect" => {
            let command = call.args.iter().position(|arg| matches!(&**arg, "foreach" | "run"))? + 1;
            return Some(shell::bash(
                machine,
                &Text::join(Options::leading(&call.args[command..], "").1, " "),
            ));
        }
        _ => return working_tree::change(machine, action, call),
    };
    machine.emit(Effect::Git(operation));
    None
}

fn lists_uncommitted(action: &str, args: &[Text]) -> bool {
    let is_narrowed = args.iter().any(|arg| !arg.starts_with('-') && !matches!(&**arg, "HEAD" | "."));
    !is_narrowed
        && has_words(args, "!--diff-filter*|--all")
        && (action != "ls-files" || has_words(args, "-m|--modified|-o|--others|-mo|-om"))
}

/// Records a wholesale discard if `text` is all that is uncommitted, and is being undone.
pub(super) fn discard_listed(machine: &mut Machine<'_>, text: &Text) -> bool {
    let is_all = text.sources.contains(&Source::Uncommitted);
    if is_all {
        machine.emit(Effect::Git(Git::Discard {
            how: Discarding::EveryChange,
            place: machine.process.cwd.clone(),
        }));
    }
    is_all
}

pub(super) const COMMIT_VALUED: &str = "m F C c t u? S? message file author date fixup squash trailer";

fn commit_message(machine: &mut Machine<'_>, call: Call<'_>) -> String {
    let options = Options::parse(call.args, COMMIT_VALUED);
    match options.value("F file") {
        Some("-") => call.stdin.map(|message| message.to_string()).unwrap_or_default(),
        Some(file) => machine.read(file).to_string(),
        None => options.values("m message").collect::<Vec<_>>().join("\n\n"),
    }
}

/// Subcommands that print files' contents, from the working tree or from history.
fn inspect(machine: &mut Machine<'_>, action: &str, args: &[Text]) -> Text {
    let options = Options::parse(args, "n S G e L A B C U? author grep since until format");
    let mut output = Text::unknown();
    let elsewhere = |operand: &&Text| {
        ["origin/", "upstream/", "refs/remotes/"].iter().any(|remote| operand.starts_with(remote))
    };
    if options.has("all branches remotes tags reflog walk-reflogs") || options.operands.iter().any(elsewhere)
    {
        machine.emit(Effect::Git(Git::MineHistory { how: "other refs" }));
    }
    if options.has("stat name-only name-status numstat") || (action == "log" && !options.has("p patch u L")) {
        return output;
    }
    let patterns = usize::from(action == "grep" && !options.has("e"));
    for (index, operand) in options.operands.iter().enumerate().skip(patterns) {
        let is_path = options.before_separator.map_or(!operand.contains(".."), |first| index >= first);
        let contents = match operand.split_once(':') {
            Some((_, path)) if !path.starts_with(['!', '(', '^']) => machine.touch_contents(path),
            None if is_path => machine.read_tree(operand, Sweep::default()),
            _ => continue,
        };
        output.add_sources(&contents.sources);
    }
    if action == "grep" && options.operands.len() <= patterns {
        machine.read_tree(".", Sweep::default());
    }
    output
}

/// Subcommands whose output is used as a path or a branch.
fn answer(machine: &mut Machine<'_>, action: &str, args: &[Text]) -> Option<Text> {
    let says = |words: &str| has_words(args, words);
    let top = || machine.nearest(".git").map_or_else(|| machine.site.root.clone(), |git| git.parent());
    let line = match action {
        "rev-parse" if says("--show-toplevel") => top().to_string(),
        "rev-parse" if says("--git-dir|--git-common-dir|--absolute-git-dir") => {
            top().join(".git").to_string()
        }
        _ if says("--show-current|--abbrev-ref") => current_branch(machine)?,
        "ls-files" if says("!-o|--others|-m|--modified|-d|--deleted") => {
            tracked(machine, &Options::parse(args, "").operands)
        }
        _ => return None,
    };
    Some((line + "\n").into())
}

fn tracked(machine: &mut Machine<'_>, patterns: &[&Text]) -> String {
    let (here, mut files) = (machine.process.cwd.clone(), Vec::new());
    for file in machine.tree(here.clone()).files.iter().filter(|file| file.name() != ".git") {
        let relative = file.below(&here).unwrap_or_default();
        let picks = |pattern: &&Text| glob::matches(pattern, relative) || file.is_within(&here.join(pattern));
        files.extend((patterns.is_empty() || patterns.iter().any(picks)).then(|| relative.to_owned()));
    }
    if files.is_empty() {
        format!("./{UNKNOWN}/{}", patterns.first().map_or("", |pattern| pattern))
    } else {
        files.join("\n")
    }
}

fn current_branch(machine: &Machine<'_>) -> Option<String> {
    let git = machine.nearest(".git")?;
    if let Some((_, switched)) = machine.branch.as_ref().filter(|(repository, _)| *repository == git) {
        return switched.known().map(str::to_owned);
    }
    let linked = machine.peek(&git).and_then(|link| git.parent().linked_git_directory(&link));
    let head = machine.peek(&linked.unwrap_or(git).join("HEAD"))?;
    Some(head.trim().strip_prefix("ref: refs/heads/")?.to_owned())
}
