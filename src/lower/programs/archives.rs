//! Archivers and compressors. What an archive holds is not known, so extracting one writes a file of unknown name.

use super::{Call, Options, filters};
use crate::effect::{Source, Sweep, Text};
use crate::lower::Machine;

pub(super) fn tar(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let mut args = call.args.to_vec();
    if let Some(letters) = args.first_mut().filter(|first| !first.starts_with('-')) {
        letters.value.insert(0, '-');
    }
    let options = Options::parse(&args, "f file C directory T X exclude");
    let archive = options.value("f file").filter(|file| *file != "-");
    if !options.has("c create r append u update") {
        let contents = match archive {
            Some(file) => machine.touch_contents(file),
            None => filters::input(machine, call, &[]),
        };
        members(machine, &options.operands);
        extract(machine, options.value("C directory").filter(|_| options.has("x extract")), &contents);
        return if options.has("O to-stdout") { contents.obscured() } else { Text::unknown() };
    }
    let contents = machine.child(|machine| {
        machine.process.cwd = machine.path(options.value("C directory").unwrap_or("."));
        pack(machine, &options.operands, options.values("exclude"), options.has("remove-files"))
    });
    store(machine, archive, contents)
}

/// `zip ARCHIVE FILES…` and `7z a ARCHIVE FILES…`.
pub(super) fn zip(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (args, excluded) =
        call.args.split_at(call.args.iter().position(|arg| &**arg == "-x").unwrap_or(call.args.len()));
    let options = Options::parse(args, "P");
    let operands = match options.operands.as_slice() {
        all if call.program == "zip" => all,
        [action, rest @ ..] if &***action == "a" => rest,
        _ => &[],
    };
    let Some((archive, files)) = operands.split_first() else { return Text::unknown() };
    let contents =
        pack(machine, files, excluded.iter().map(|glob| &**glob), call.program == "zip" && options.has("m"));
    store(machine, Some(&***archive).filter(|file| *file != "-"), contents)
}

pub(super) fn unzip(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "d P");
    let contents = machine.touch_contents(options.operand(0));
    members(
        machine,
        options.operands.get(1..).filter(|_| !call.args.iter().any(|arg| &**arg == "-x")).unwrap_or_default(),
    );
    extract(machine, options.value("d"), &contents);
    if options.has("p c") { contents } else { Text::unknown() }
}

/// `gzip` and its kin, which replace a file with its compressed form or the reverse.
pub(super) fn compress(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "S T o");
    let unpacks = options.has("d decompress") || call.program.contains("un") || call.program.ends_with("cat");
    if options.operands.is_empty() || options.has("c stdout k keep t l") || call.program.ends_with("cat") {
        let mut output =
            filters::input(machine, Call { wants_output: false, ..call }, &options.operands).obscured();
        output.sources.extend(unpacks.then_some(Source::Decoded));
        return output;
    }
    for file in &options.operands {
        let unpacked = file.rsplit_once('.').map(|(stem, _)| stem.to_owned()).filter(|_| unpacks);
        machine.rename(
            file,
            &unpacked.unwrap_or_else(|| format!("{}.{}", &***file, call.program.replace("gzip", "gz"))),
        );
    }
    Text::default()
}

fn pack<'a>(
    machine: &mut Machine<'_>,
    files: &[&Text],
    except: impl Iterator<Item = &'a str>,
    removes: bool,
) -> Text {
    let sweep = Sweep::copying(except);
    let mut contents = Text::unknown();
    for file in files {
        contents.add_sources(&machine.read_tree(file, sweep.clone()).sources);
        if removes {
            machine.delete(file, true);
        }
    }
    contents
}

/// Picking a member out of an archive of the project is reading that file.
fn members(machine: &mut Machine<'_>, names: &[&Text]) {
    names.iter().for_each(|name| drop(machine.touch_contents(name)));
}

fn extract(machine: &mut Machine<'_>, directory: Option<&str>, archive: &Text) {
    if let Some(directory) = directory {
        machine.write(&format!("{directory}/{}", crate::paths::UNKNOWN), &archive.obscured());
    }
}

fn store(machine: &mut Machine<'_>, archive: Option<&str>, contents: Text) -> Text {
    let Some(archive) = archive else { return contents };
    machine.write(archive, &contents);
    Text::default()
}
