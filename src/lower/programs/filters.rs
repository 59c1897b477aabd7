//! Programs that read files or their input, and print some form of it.

use super::{Call, Options};
use crate::effect::{Process, Source, Sweep, Text};
use crate::lower::Machine;
use crate::paths::glob;
use crate::paths::secrets::is_dotenv;

/// Whether a program does nothing with its input but print a form of it.
pub(in crate::lower) fn only_filters(program: &str) -> bool {
    matches!(
        program,
        "head"
            | "tail"
            | "grep"
            | "egrep"
            | "rg"
            | "wc"
            | "sort"
            | "uniq"
            | "cut"
            | "tr"
            | "cat"
            | "less"
            | "more"
            | "nl"
            | "jq"
            | "column"
            | "od"
            | "sed"
            | "tac"
    )
}

/// The named files one after another, or the standard input if there are none.
pub(super) fn input(machine: &mut Machine<'_>, call: Call<'_>, files: &[&Text]) -> Text {
    let stdin = || match call.stdin {
        Some(text) if call.wants_output => text.clone(),
        Some(text) if text.sources.is_empty() => Text::default(),
        Some(text) => text.obscured(),
        None => Text::default(),
    };
    let texts = files.iter().map(|file| match &***file {
        "-" | "/dev/stdin" => stdin(),
        "/dev/null" => Text::default(),
        file if call.wants_output => machine.read(file),
        file => machine.touch_contents(file),
    });
    let all = texts.reduce(|mut all, text| {
        all.append(&text);
        all
    });
    all.unwrap_or_else(stdin)
}

pub(super) fn cat(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    input(machine, call, &Options::parse(call.args, "").operands)
}

/// `head` and `tail`.
pub(super) fn ends(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "n lines c bytes");
    let mut text = input(machine, call, &options.operands);
    if !call.wants_output {
        return text;
    }
    let bare_count =
        call.args.first().and_then(|arg| arg.strip_prefix('-')).filter(|n| n.parse::<u32>().is_ok());
    let count = options.value("n lines").or(bare_count).unwrap_or("10");
    if count == "1" {
        text.sources.retain(|source| !matches!(source, Source::Processes(Process::KillAll { .. })));
    }
    let number = count.trim_start_matches(['+', '-']).parse::<usize>();
    let (Ok(number), Some(known), false) = (number, text.known(), options.has("c bytes")) else {
        return text.obscured();
    };
    let lines: Vec<&str> = known.split_inclusive('\n').collect();
    let (all, from_end) = (lines.len(), lines.len().saturating_sub(number));
    let kept = match call.program {
        "head" if count.starts_with('-') => 0..from_end,
        "head" => 0..number.min(all),
        _ if count.starts_with('+') => number.saturating_sub(1).min(all)..all,
        _ => from_end..all,
    };
    text.derive(lines[kept].concat())
}

/// Filters that keep every line, so that a list of paths stays one.
pub(super) fn reorder(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "k key t field-separator o output S T");
    let text = input(machine, call, &options.operands);
    if let Some(file) = options.value("o output") {
        machine.write(file, &text.obscured());
    }
    if options.has("c count") { text.obscured() } else { text }
}

/// Filters whose output is not worked out.
pub(super) fn transform(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let valued = match call.program {
        "tr" => return input(machine, call, &[]).obscured(),
        "cut" => "d f c b",
        "nl" => "b n s v w",
        "od" | "hexdump" => "A t j N n s e",
        "diff" => "U x I",
        _ => "n w s",
    };
    let options = Options::parse(call.args, valued);
    if call.program == "diff" && options.has("r recursive") {
        let trees: Vec<_> =
            options.operands.iter().map(|tree| machine.read_tree(tree, Sweep::default())).collect();
        return Text::join(&trees, "");
    }
    let text = input(machine, Call { wants_output: false, ..call }, &options.operands);
    if call.program == "diff" && options.has("q brief") { Text::unknown() } else { text.obscured() }
}

/// Narrows a list of processes, changes or settings to those that match `pattern`.
pub(super) fn narrow(list: &mut Text, pattern: &str) {
    list.sources.retain(|source| *source != Source::Uncommitted);
    let is_settings = |source: &Source| matches!(source, Source::File(file) if is_dotenv(file));
    if list.sources.iter().any(is_settings) && glob::matches("*[A-Z][A-Z]*", pattern) {
        list.add_sources(&[Source::NamedLines]);
    }
    for source in &mut list.sources {
        // A second filter only narrows the first.
        if let Source::Processes(process) = source
            && !matches!(process, Process::Kill { name } if !name.is_empty())
        {
            *process = super::system::named(&pattern.replace(['[', ']'], ""));
        }
    }
}
