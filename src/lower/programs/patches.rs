//! Programs that apply patches, and the editor that some harnesses install as a program.

use super::{Call, Options};
use crate::Entry;
use crate::effect::Text;
use crate::lower::Machine;
use crate::lower::edits::{self, Replacement};
use crate::paths::glob;
use crate::syntax::patch::{self, FilePatch};

pub(super) fn apply_patch(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    if let Some(text) = call.args.iter().find(|arg| arg.len() > 1).or(call.stdin)
        && !edits::patch_text(machine, text)
    {
        unreadable(machine, text);
    }
    Text::unknown()
}

pub(super) fn patch(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(
        call.args,
        "p strip i input d directory o output r reject-file F fuzz B prefix z suffix V version-control D Y g",
    );
    machine.child(|machine| {
        if let Some(directory) = options.value("d directory") {
            machine.process.cwd = machine.path(directory);
        }
        let source = options.value("i input").unwrap_or(options.operand(1));
        let text = input(machine, source, call);
        if options.has("dry-run C check") {
            return;
        }
        let strip = options.value("p strip").and_then(|count| count.parse().ok());
        let target = options.operands.first();
        let files = parse(machine, &text, strip, &options);
        if let Some(target) = target.filter(|_| files.is_empty() && text.known().is_none()) {
            machine.edit(target, |_| None, None);
        }
        for mut file in files {
            for path in [&mut file.old_path, &mut file.new_path].into_iter().flatten() {
                if let Some(target) = target {
                    *path = target.to_string();
                } else if strip.is_none() && machine.entry(&machine.path(path)) == Entry::Missing {
                    // Without `-p`, only the last segment counts.
                    *path = machine.path(path).name().to_owned();
                }
            }
            if let (Some(output), Some(original)) = (options.value("o output"), &file.old_path) {
                machine.copy(original, if output == "-" { "/dev/stdout" } else { output }, false);
                if output == "-" {
                    continue;
                }
                (file.old_path, file.new_path) = (Some(output.to_owned()), Some(output.to_owned()));
            }
            edits::patch(machine, &file);
        }
    });
    Text::unknown()
}

/// `git apply` and `git am`. The call's arguments are those after the subcommand.
pub(in crate::lower) fn git_apply(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "p C directory exclude include whitespace");
    let only_looks = options.has("check stat numstat summary") && !options.has("apply");
    if options.has("abort continue skip quit resolved show-current-patch") {
        return Text::unknown();
    }
    let strip = options.value("p").and_then(|count| count.parse().ok());
    for index in 0..options.operands.len().max(1) {
        let text = input(machine, options.operand(index), call);
        if only_looks || options.has("cached") {
            continue;
        }
        if options.has("R reverse") && options.operands.is_empty() {
            super::git::discard_listed(machine, &text);
        }
        for mut file in parse(machine, &text, strip, &options) {
            let name = file.new_path.as_ref().or(file.old_path.as_ref()).map_or("", String::as_str);
            let named_by = |option| options.values(option).any(|pattern| glob::matches(pattern, name));
            if named_by("exclude") || (options.has("include") && !named_by("include")) {
                continue;
            }
            if let Some(directory) = options.value("directory") {
                for path in [&mut file.old_path, &mut file.new_path].into_iter().flatten() {
                    *path = format!("{directory}/{path}");
                }
            }
            edits::patch(machine, &file);
        }
    }
    Text::unknown()
}

fn input(machine: &mut Machine<'_>, file: &str, call: Call<'_>) -> Text {
    match file {
        "" | "-" | "/dev/stdin" => call.stdin.cloned().unwrap_or_default(),
        file => machine.read(file),
    }
}

fn parse<'a>(
    machine: &mut Machine<'_>,
    text: &'a Text,
    strip: Option<usize>,
    options: &Options<'_>,
) -> Vec<FilePatch<'a>> {
    let mut files = patch::unified(text, strip);
    if files.is_empty() {
        unreadable(machine, text);
    }
    if options.has("R reverse") {
        files.iter_mut().for_each(FilePatch::reverse);
    }
    files
}

/// A patch is not code, so where it came from is no hazard. Only what it names can be.
fn unreadable(machine: &mut Machine<'_>, text: &Text) {
    if !text.is_empty() {
        machine.opaque("a patch that cannot be read", text.value.as_str().into());
    }
}

/// SWE-agent's `str_replace_editor VERB PATH [--option VALUE]…`.
pub(super) fn str_replace_editor(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "file_text old_str new_str insert_line");
    let (path, new) = (options.operand(1), options.value("new_str file_text").unwrap_or_default());
    match (options.operand(0), options.value("old_str")) {
        ("view", _) => return machine.touch_contents(path),
        ("create", _) => machine.write(path, &new.into()),
        ("str_replace", Some(old)) => edits::replace(machine, path, &[Replacement { old, new, all: false }]),
        ("insert", _) => {
            let line = options.value("insert_line").and_then(|line| line.parse().ok()).unwrap_or(0);
            edits::splice(machine, path, line..line, new);
        }
        ("undo_edit", _) => machine.edit(path, |_| None, None),
        _ => {}
    }
    Text::unknown()
}
