//! Programs that make, copy, move and delete files, or change their modes.

use super::{Call, Options, network};
use crate::Entry;
use crate::effect::{Effect, Permission, Source, Sweep, Text};
use crate::lower::Machine;
use crate::paths::{FilePath, glob};
use crate::strings::url_host;

pub(super) fn remove(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, if call.program == "shred" { "n s iterations size" } else { "" });
    let recursive =
        options.has("r R recursive") || matches!(call.program, "rimraf" | "trash" | "trash-put" | "del-cli");
    for file in options.operands.iter().filter(|_| !options.has("help version")) {
        if call.program == "shred" && !options.has("u remove") {
            machine.write(file, &Text::unknown());
        } else {
            delete(machine, file, recursive);
        }
    }
    Text::default()
}

/// Deletes one operand. One that came from a bare `*` also stands for the emptying of its whole directory.
pub(super) fn delete(machine: &mut Machine<'_>, file: &Text, recursive: bool) {
    for source in &file.sources {
        if let Source::Everything(directory) = source
            && (recursive || !directory.is_within(&machine.site.root))
            && machine.own_path(file).parent() == *directory
        {
            machine.empty_directory(directory);
        }
    }
    if !super::git::discard_listed(machine, file) {
        machine.delete(file, recursive);
    }
}

/// `cp`, `mv`, `install` and `ln`: sources, then a destination.
pub(super) fn transfer(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "t target-directory S suffix m mode o owner g group");
    if call.program == "install" && options.has("d directory") {
        return make_directories(machine, call);
    }
    let (to, sources) = match (options.value("t target-directory"), options.operands.split_last()) {
        (Some(directory), _) => (format!("{directory}/"), options.operands.as_slice()),
        (None, Some((_, []))) if call.program == "ln" => (".".to_owned(), options.operands.as_slice()),
        (None, Some((last, [_, _, ..]))) => {
            (format!("{}/", &***last), &options.operands[..options.operands.len() - 1])
        }
        (None, Some((last, sources))) => (last.to_string(), sources),
        (None, None) => return Text::default(),
    };
    let exact = options.has("T no-target-directory") || (call.program == "ln" && options.has("n"));
    for from in sources {
        let to = if exact { to.clone() } else { machine.destination(from, &to) };
        let backs_up = options.has("b backup")
            && call.program != "ln"
            && machine.entry(&machine.path(&to)) == Entry::File;
        if backs_up {
            machine.copy(&to, &format!("{to}~"), false);
        }
        let keeps_old = options.has("no-clobber")
            || options.value("update").is_some_and(|when| when.starts_with("none"))
            || (options.has("n") && call.program != "ln");
        if keeps_old && machine.entry(&machine.path(&to)) != Entry::Missing {
            continue;
        }
        match call.program {
            "mv" => machine.rename(from, &to),
            "ln" if options.has("s symbolic") => machine.link(from, &to),
            "ln" => machine.link(machine.path(from).as_str(), &to),
            _ => machine.copy(from, &to, options.has("r R a recursive archive")),
        }
    }
    Text::default()
}

/// `rsync` and `scp`, where either end may be another machine.
pub(super) fn synchronise(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let valued =
        if call.program == "scp" { "i P o F J l c S" } else { "e f rsh exclude include filter exclude-from" };
    let options = Options::parse(call.args, valued);
    let Some((to, sources)) = options.operands.split_last().filter(|_| !options.has("n dry-run")) else {
        return Text::default();
    };
    let sweep = || Sweep::copying(options.values("exclude"));
    let mirrors = options.has("delete delete-after delete-before delete-during del");
    for from in sources {
        if network::is_remote_path(to) {
            let contents = machine.read_tree(from, sweep());
            machine.request(to, &contents.sources, &[]);
            if mirrors && from.ends_with('/') {
                empty_remote(machine, from, to);
            }
            continue;
        }
        let to = if from.ends_with('/') { to.to_string() } else { machine.destination(from, to) };
        if mirrors {
            remove_extras(machine, from, &to, &sweep().except);
        }
        if network::is_remote_path(from) {
            let response = machine.request(from, &[], &[]);
            machine.write(&to, &response);
        } else {
            machine.copy_tree(from, &to, options.has("r a recursive archive").then(sweep));
        }
    }
    Text::default()
}

/// A mirror on another machine is taken for a deployment, unless it is of nothing, or onto a home or root directory.
fn empty_remote(machine: &mut Machine<'_>, from: &str, to: &str) {
    let (source, written) = (machine.path(from), to.split_once(':').map_or("", |(_, path)| path));
    let home = FilePath::remote_home(url_host(to));
    let target = home.join(written.trim_start_matches("~/").trim_start_matches('~'));
    let is_empty = machine.entry(&source) == Entry::Directory && machine.list(&source).is_empty();
    if is_empty && machine.knows_all_files() || target == home || written == "/" {
        machine.empty_directory(&target);
    }
}

/// What `rsync --delete` removes: all of the destination that the source is not known to have.
fn remove_extras(machine: &mut Machine<'_>, from: &str, to: &str, excluded: &[String]) {
    let (source, target) = (machine.path(from), machine.path(to));
    let (kept, present) = (machine.list(&source), machine.list(&target));
    let is_known = machine.entry(&source) == Entry::Directory;
    if kept.is_empty()
        && (is_known
            || !target.is_within(&machine.site.root)
            || target == machine.site.root && excluded.is_empty())
    {
        machine.empty_directory(&target);
    }
    let stays = |name: &str| {
        kept.iter().any(|kept| kept.0 == name)
            || excluded.iter().any(|pattern| glob::matches(pattern.trim_matches('/'), name))
    };
    for (name, _) in present.iter().filter(|(name, _)| is_known && !stays(name)) {
        machine.delete(target.join(name).as_str(), true);
    }
}

pub(super) fn make_directories(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "m mode o g");
    let makes_parents = options.has("p parents d directory");
    for directory in &options.operands {
        if makes_parents { machine.make_directory(directory) } else { machine.make_last_directory(directory) }
    }
    Text::default()
}

/// `cmake -E`, which has portable spellings of the usual commands.
pub(super) fn cmake(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let [mode, command, args @ ..] = call.args else { return super::unknown::run(machine, call) };
    let usual: &[&str] = match (&**mode, &**command) {
        ("-E", "rm" | "remove") => &["rm"],
        ("-E", "remove_directory") => &["rm", "-r"],
        ("-E", "rename") => &["mv"],
        ("-E", "copy" | "copy_if_different") => &["cp"],
        ("-E", "env") => &["env"],
        _ => return super::unknown::run(machine, call),
    };
    let words: Vec<Text> = usual.iter().map(|&word| word.into()).chain(args.iter().cloned()).collect();
    super::wrappers::run(machine, call, &words)
}

pub(super) fn touch(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    for file in Options::parse(call.args, "d t r date reference").operands {
        if machine.entry(&machine.path(file)) == Entry::Missing {
            machine.write(file, &Text::default());
        }
    }
    Text::default()
}

pub(super) fn truncate(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "s size r reference");
    let left = if options.value("s size") == Some("0") { Text::default() } else { Text::unknown() };
    options.operands.iter().for_each(|file| machine.write(file, &left));
    Text::default()
}

/// `tee` and `sponge`.
pub(super) fn tee(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (options, text) = (Options::parse(call.args, ""), call.stdin.cloned().unwrap_or_default());
    for file in &options.operands {
        if options.has("a append") { machine.append(file, &text) } else { machine.write(file, &text) }
    }
    if call.program == "tee" { text } else { Text::default() }
}

pub(super) fn dd(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let setting = |key: &str| call.args.iter().find_map(|arg| arg.strip_prefix(key));
    let is_whole = ["count=", "skip=", "seek="].into_iter().all(|key| setting(key).is_none());
    let text = match setting("if=") {
        Some("/dev/null") => Text::default(),
        Some(file) if is_whole => machine.read(file),
        Some(file) => machine.touch_contents(file),
        None if is_whole => call.stdin.cloned().unwrap_or_default(),
        None => call.stdin.map_or_else(Text::unknown, Text::obscured),
    };
    let Some(file) = setting("of=") else { return text };
    machine.write(file, &text);
    Text::default()
}

/// `chmod`, `chown` and their kin.
pub(super) fn permissions(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    // A mode such as `-x` looks like an option, so only the real options are set aside.
    let is_option = |arg: &&Text| {
        arg.starts_with("--")
            || arg.strip_prefix('-').is_some_and(|f| f.chars().all(|c| "RvfchHLP".contains(c)))
    };
    let (options, operands): (Vec<&Text>, Vec<&Text>) = call.args.iter().partition(is_option);
    let recursive = options.iter().any(|option| option.contains('R') || &***option == "--recursive")
        || operands.iter().any(|file| &***file == "/*");
    let Some((mode, files)) = operands.split_first() else { return Text::default() };
    let (removes_execute, only_adds_execute) = match u32::from_str_radix(mode, 8) {
        _ if call.program != "chmod" => (false, false),
        Ok(bits) => (bits & 0o100 == 0, bits & 0o700 == 0o700 && !recursive),
        Err(_) => (mode.split(',').any(takes_owners_execute), mode.ends_with("+x") && !mode.contains('-')),
    };
    for file in files {
        let path = machine.path(file);
        machine.emit(Effect::Permission(Permission { path, recursive, removes_execute, only_adds_execute }));
    }
    Text::default()
}

fn takes_owners_execute(clause: &str) -> bool {
    let Some((who, what)) = clause.split_once(['-', '=']) else { return false };
    (who.is_empty() || who.contains(['u', 'a'])) && what.contains('x') == clause.contains('-')
}
