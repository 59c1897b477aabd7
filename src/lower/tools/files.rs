//! Tools that write, edit, delete, read and search files.

use serde_json::Value;

use super::Lowered;
use super::arguments::{Arguments, CONTENT, PATH, local_path};
use crate::Entry;
use crate::effect::{Effect, Search, Sweep, Text};
use crate::lower::Machine;
use crate::lower::edits::{self, Replacement};
use crate::paths::glob::is_pattern;
use crate::syntax::patch::{self, Mark};

const NEEDS_PATH: &str = "a file's path";
const OLD: &str = "old_string old_str oldText oldString old_text search find needle old";
const NEW: &str = "new_string new_str newText newString new_text replace replacement repl new";
const PATCH: &str = "command input patch patchText patch_text diff";
const DIRECTORY: &str = "path dir_path target_directory directory dir file";

/// A write, an edit or a patch: hosts send all three under the same names.
pub(super) fn change(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let Some(path) = arguments.path(machine, PATH) else {
        if let Some(Replacement { old, new, .. }) =
            replacement(arguments).filter(|_| arguments.get("search").is_some())
        {
            machine.opaque("an edit to whichever file is open", [old, new].join("\n").into());
            return Ok(());
        }
        return patch(machine, arguments).map_err(|_| NEEDS_PATH);
    };
    if arguments.get("edits").is_some() {
        let all: Option<Vec<_>> = arguments.items("edits").map(replacement).collect();
        match all {
            Some(all) if all.is_empty() => {}
            Some(all) => edits::replace(machine, &path, &all),
            None => anchored_edits(machine, &path, arguments)?,
        }
    } else if let Some(one) = replacement(arguments) {
        edits::replace(machine, &path, &[one]);
    } else if let Some(text) = arguments.text(CONTENT) {
        match (arguments.number("start start_line"), arguments.number("end end_line")) {
            (Some(first), Some(last)) => edits::splice(machine, &path, first.saturating_sub(1)..last, text),
            _ if arguments.flag("append") || arguments.text("mode") == Some("append") => {
                machine.append(&path, &text.into());
            }
            _ => machine.write(&path, &text.into()),
        }
    } else if let Some(sketch) = arguments.text("code_edit") {
        edits::replace(machine, &path, &[Replacement { old: "", new: sketch, all: false }]);
    } else {
        return patch(machine, arguments).map_err(|_| "the new content, or the old and new text");
    }
    Ok(())
}

/// Like [`change`], but a path on its own stands for a change whose text is not given.
pub(super) fn edit(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let alone = arguments.0.as_object().is_some_and(|fields| fields.len() == 1);
    let Some(path) = alone.then(|| arguments.path(machine, PATH)).flatten() else {
        return change(machine, arguments);
    };
    machine.edit(&path, |_| None, None);
    Ok(())
}

fn replacement(arguments: Arguments<'_>) -> Option<Replacement<'_>> {
    let all = arguments.flag("replace_all replaceAll allow_multiple")
        || arguments.number("expected_replacements").is_some_and(|count| count > 1);
    Some(Replacement { old: arguments.text(OLD)?, new: arguments.text(NEW)?, all })
}

/// Edits that name their lines by an anchor such as `12:ab`. Only the line numbers and the new text are ours to read.
fn anchored_edits(machine: &mut Machine<'_>, path: &str, arguments: Arguments<'_>) -> Lowered {
    let mut splices = Vec::new();
    for edit in arguments.items("edits") {
        let line =
            |names| edit.text(names)?.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok();
        let new = edit.texts("content lines text new_text").collect::<Vec<_>>().join("\n");
        let lines =
            match (edit.text("op type").ok_or("edits with old and new text")?, line("anchor pos start")) {
                ("write", _) => 0..usize::MAX,
                (_, None) => usize::MAX..usize::MAX,
                ("insert_after" | "append" | "insert", Some(line)) => line..line,
                ("insert_before" | "prepend", Some(line)) => line.saturating_sub(1)..line.saturating_sub(1),
                (_, Some(first)) => first.saturating_sub(1)..line("end_anchor end").unwrap_or(first),
            };
        splices.push((lines, new));
    }
    // Every anchor counts lines of the file as it was, so the last goes first.
    splices.sort_by_key(|(lines, _)| std::cmp::Reverse(lines.start));
    for (lines, new) in splices {
        if machine.step() {
            edits::splice(machine, path, lines, &new);
        }
    }
    Ok(())
}

/// Like [`change`], but a file with no content given starts empty.
pub(super) fn create(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    if arguments.get(CONTENT).is_some() {
        return change(machine, arguments);
    }
    let path = arguments.path(machine, PATH).ok_or(NEEDS_PATH)?;
    machine.append(&path, &Text::default());
    Ok(())
}

/// The editor whose `command` is a verb.
pub(super) fn editor(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let path = arguments.path(machine, PATH).ok_or(NEEDS_PATH)?;
    match arguments.text("command") {
        Some("view") => return read(machine, arguments),
        Some("str_replace") if arguments.get(NEW).is_none() => {
            let old = arguments.text(OLD).ok_or("the old text")?;
            edits::replace(machine, &path, &[Replacement { old, new: "", all: false }]);
        }
        Some("insert") => {
            let line = arguments.number("insert_line").ok_or("the line to insert after")?;
            let new = arguments.text("new_str insert_text").ok_or("the text to insert")?;
            edits::splice(machine, &path, line..line, new);
        }
        Some("undo_edit") => machine.edit(&path, |_| None, None),
        _ => return change(machine, arguments),
    }
    Ok(())
}

pub(super) fn patch(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    if let Some(directory) = arguments.path(machine, "workdir cwd") {
        machine.process.cwd = machine.path(&directory);
    }
    let operation = arguments.get("operation").map_or(arguments, Arguments);
    let text = operation.text_or_raw(PATCH).or_else(|| arguments.texts("command").last());
    if text.is_some_and(|text| edits::patch_text(machine, text)) {
        return Ok(());
    }
    // Some tools name the file apart from its hunks.
    let path = operation.path(machine, PATH).ok_or("a patch that names a file")?;
    let header = match operation.text("type") {
        Some("delete_file") => "Delete",
        Some("create_file") => "Add",
        _ => "Update",
    };
    let whole = format!("*** {header} File: {path}\n{}", text.unwrap_or_default());
    let files = patch::envelope(&whole);
    let mut lines = files.iter().flat_map(|file| &file.hunks).flat_map(|hunk| &hunk.lines);
    if header == "Update" && lines.all(|(mark, _)| *mark == Mark::Context) {
        return Err("a patch with a change in it");
    }
    files.iter().for_each(|file| edits::patch(machine, file));
    Ok(())
}

pub(super) fn notebook(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let path = arguments.path(machine, PATH).ok_or(NEEDS_PATH)?;
    let new = match arguments.text("edit_mode") {
        Some("delete") => "",
        _ => arguments.text("new_source new_string").ok_or("the cell's new source")?,
    };
    machine.edit(&path, |_| None, Some((arguments.text(OLD).unwrap_or_default(), new)));
    Ok(())
}

pub(super) fn delete(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let paths = paths(machine, arguments);
    for path in &paths {
        let recursive =
            arguments.flag("recursive") || machine.entry(&machine.own_path(path)) == Entry::Directory;
        machine.delete(path, recursive);
    }
    if paths.is_empty() { Err(NEEDS_PATH) } else { Ok(()) }
}

pub(super) fn paths(machine: &Machine<'_>, arguments: Arguments<'_>) -> Vec<String> {
    let written = arguments.text_or_raw(PATH).into_iter().chain(arguments.texts("paths file_paths files"));
    written.filter_map(|path| local_path(machine, path)).collect()
}

pub(super) fn read(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    for path in paths(machine, arguments) {
        let contents = machine.touch_contents(&path);
        machine.show(&contents);
    }
    Ok(())
}

pub(super) fn read_many(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    for pattern in arguments.texts("include").chain(arguments.texts("paths")) {
        let Some(pattern) = local_path(machine, pattern) else { continue };
        let (root, names) = split_glob(&pattern);
        let sweep = Sweep {
            copies: false,
            only: globs(names).collect(),
            except: arguments.texts("exclude").flat_map(globs).collect(),
        };
        let contents = machine.read_tree(root, sweep);
        machine.show(&contents);
    }
    Ok(())
}

pub(super) fn grep(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let mut sweep = Sweep::default();
    for glob in arguments.texts("glob include include_pattern file_pattern").flat_map(str::split_whitespace) {
        match glob.trim_matches('"').strip_prefix('!') {
            Some(excluded) => sweep.except.extend(globs(excluded)),
            None => sweep.only.extend(globs(glob.trim_matches('"'))),
        }
    }
    sweep.except.extend(arguments.texts("exclude exclude_pattern").flat_map(globs));
    let mut roots: Vec<String> =
        arguments.texts("paths").filter_map(|path| local_path(machine, path)).collect();
    if roots.is_empty() {
        roots.push(arguments.path(machine, DIRECTORY).unwrap_or_else(|| ".".to_owned()));
    }
    for root in roots {
        let contents = machine.read_tree(&root, sweep.clone());
        machine.show(&contents);
    }
    Ok(())
}

pub(super) fn glob(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let pattern = arguments.get("pattern glob_pattern filePattern file_name query").and_then(Value::as_str);
    let Some(pattern) = pattern.and_then(|pattern| local_path(machine, pattern)) else { return Ok(()) };
    let (below, names) = match split_glob(&pattern) {
        (whole, "") => whole.rsplit_once('/').unwrap_or((".", whole)),
        split => split,
    };
    let root = machine.path(&arguments.path(machine, DIRECTORY).unwrap_or_default()).join(below);
    machine.emit(Effect::Search(Search { root, names: globs(names).collect() }));
    Ok(())
}

/// The directories before a glob's first wildcard, and the rest.
fn split_glob(pattern: &str) -> (&str, &str) {
    let plain = pattern.split_inclusive('/').take_while(|part| !is_pattern(part) && !part.contains('{'));
    pattern.split_at_checked(plain.map(str::len).sum()).unwrap_or((pattern, ""))
}

/// The alternatives of `**/*.{ts,tsx}`, without the prefix that only says "at any depth".
fn globs(pattern: &str) -> impl Iterator<Item = String> {
    let pattern = pattern.trim_start_matches("**/");
    let braces = pattern.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    let (before, (choices, after)) = braces.unwrap_or(("", (pattern, "")));
    let choices = choices.split(',').filter(|choice| !choice.is_empty()).take(crate::limits::GENERATED_WORDS);
    choices.map(move |choice| [before, choice, after].concat())
}
