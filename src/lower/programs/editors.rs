//! Programs that rewrite text: sed, awk, sd, ed and vim, the line modes of Perl and Ruby, and grep as a filter.

use super::{Call, Options};
use crate::effect::Text;
use crate::lower::{Machine, shell};
use crate::syntax::pattern::{Dialect, Pattern, Template, TemplateStyle};
use crate::syntax::stream::{self, Flavour, Outcome, Program, Request, ed};

pub(super) fn sed(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "e expression f file l i? I?");
    let in_place = options.has("i I in-place").then(|| options.value("i I in-place").unwrap_or_default());
    let mut operands = options.operands.as_slice();
    // BSD sed takes the backup's suffix as a word of its own.
    if in_place.is_some()
        && let [suffix, rest @ ..] = operands
        && matches!(&***suffix, "" | ".bak" | ".orig" | ".tmp" | ".backup")
    {
        operands = rest;
    }
    let Some((script, files)) = script(machine, &options, "e expression", operands) else {
        return Text::unknown();
    };
    // Only `e`, `r` and `w` reach beyond the output.
    let inert = !script.contains(['e', 'r', 'w', 'R', 'W']);
    let program = (in_place.is_some() || call.wants_output || !inert).then(|| {
        let dialect = if options.has("E r regexp-extended") { Dialect::Extended } else { Dialect::Basic };
        let mut program = stream::sed(&script, dialect)?;
        program.prints = !options.has("n quiet silent");
        program.slurps = options.has("z null-data");
        program.keeps_break = program.slurps;
        Some(program)
    });
    rewrite(machine, call, program.flatten(), files, in_place)
}

pub(super) fn awk(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "F field-separator v assign f file i include e source");
    let Some((script, operands)) = script(machine, &options, "e source", &options.operands) else {
        return Text::unknown();
    };
    let (assignments, files): (Vec<&Text>, Vec<&Text>) = operands.iter().partition(|word| word.contains('='));
    let in_place = options.values("i include").any(|library| library.starts_with("inplace")).then_some("");
    let mut program = stream::one_liner(&script, Flavour::Awk);
    match &mut program {
        Some(program) => {
            program.separator = options.value("F field-separator").unwrap_or_default().to_owned();
            let given = options.values("v assign").chain(assignments.iter().map(|word| &***word));
            let pairs = given.filter_map(|assignment| assignment.split_once('='));
            program.variables = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        }
        None if script.contains("system(") || script.contains("getline") => {
            machine.opaque("an awk program that runs commands", script.as_str().into());
        }
        None => {}
    }
    // A separator of several characters is a pattern, which the engine does not split on.
    let program =
        program.filter(|program| program.separator.len() < 2 || !program.separator.contains(['[', '|', '+']));
    let mut output = rewrite(machine, call, program, &files, in_place);
    // `/NAME/ {…}` or `$1 == "NAME" {…}`.
    let compared = || script.split_once("==")?.1.trim_start().strip_prefix('"')?.split_once('"');
    if let Some((pattern, rest)) =
        script.strip_prefix('/').and_then(|rest| rest.split_once('/')).or_else(compared)
        && rest.trim_start().starts_with('{')
    {
        super::filters::narrow(&mut output, pattern);
    }
    output
}

/// The script, from options, files or else the first operand, and the operands that are left.
fn script<'a, 'b>(
    machine: &mut Machine<'_>,
    options: &Options<'_>,
    inline: &str,
    operands: &'a [&'b Text],
) -> Option<(String, &'a [&'b Text])> {
    let mut parts: Vec<String> = options.values(inline).map(str::to_owned).collect();
    parts.extend(options.values("f file").map(|file| machine.read(file).value.into()));
    if parts.is_empty() {
        let (first, rest) = operands.split_first()?;
        return Some((first.to_string(), rest));
    }
    Some((parts.join("\n"), operands))
}

pub(super) fn sd(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "f flags n max-replacements");
    let [old, new, files @ ..] = options.operands.as_slice() else { return Text::unknown() };
    let (dialect, style) = match options.has("F s fixed-strings string-mode") {
        true => (Dialect::Fixed, TemplateStyle::Literal),
        false => (Dialect::Perl, TemplateStyle::Perl),
    };
    let pattern = Pattern::new(old, dialect, &format!("m{}", options.value("f flags").unwrap_or_default()));
    let most =
        options.value("n max-replacements").and_then(|most| most.parse().ok()).filter(|&most| most > 0);
    let program = Program::substitution(pattern, Template::new(new, style), most.unwrap_or(usize::MAX));
    rewrite(
        machine,
        call,
        Some(program),
        files,
        (!options.has("p preview") && !files.is_empty()).then_some(""),
    )
}

/// Runs a line program, or one that could not be read, over files or the standard input.
/// `in_place` is the suffix of the backups, which may be empty.
pub(super) fn rewrite(
    machine: &mut Machine<'_>,
    call: Call<'_>,
    mut program: Option<Program>,
    files: &[&Text],
    in_place: Option<&str>,
) -> Text {
    let mut input = Text::default();
    if let Some(program) = &mut program {
        program.include(|path| {
            let text = if path == "/dev/stdin" {
                call.stdin.cloned().unwrap_or_default()
            } else {
                machine.read(path)
            };
            input.add_sources(&text.sources);
            text.value.into()
        });
    }
    let requests = program.as_ref().map(Program::requests).unwrap_or_default();
    if let Some(suffix) = in_place {
        let fragment = program.as_ref().and_then(Program::fragment);
        for file in files {
            if !suffix.is_empty() {
                machine.copy(file, &[file, suffix].concat(), false);
            }
            let change = |text: &str| Some(program.as_ref()?.run(text)?.output);
            if machine.step() {
                machine.edit(file, change, fragment.as_ref().map(|(old, new)| (old.as_str(), new.as_str())));
            }
        }
        carry_out(machine, requests, &input);
        return Text::default();
    }
    let needs_text = program.is_some() && (call.wants_output || !requests.is_empty());
    for file in files {
        input.append(&match &***file {
            "-" | "/dev/stdin" => call.stdin.cloned().unwrap_or_default(),
            file if needs_text => machine.read(file),
            file => machine.touch_contents(file),
        });
    }
    if files.is_empty() {
        input.append(call.stdin.unwrap_or(&Text::unknown()));
    }
    let outcome = input.known().filter(|_| needs_text).and_then(|text| program?.run(text));
    let Outcome { output, requests } =
        outcome.unwrap_or_else(|| Outcome { output: Text::unknown().to_string(), requests });
    carry_out(machine, requests, &input);
    input.derive(output)
}

fn carry_out(machine: &mut Machine<'_>, requests: Vec<Request>, input: &Text) {
    for request in requests {
        match request {
            Request::Run(command) => drop(shell::bash(machine, &command.into())),
            Request::Write { path, text } => machine.write(&path, &input.derive(text)),
        }
    }
}

/// ed, ex and vim, when a script rather than a person drives them.
pub(super) fn ed(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, if call.program == "ed" { "p" } else { "c cmd u U i S T" });
    let (commands, files): (Vec<&Text>, Vec<&Text>) =
        options.operands.iter().partition(|word| word.starts_with('+'));
    let commands = commands.iter().map(|word| word.trim_start_matches('+')).chain(options.values("c cmd"));
    let mut script = commands.chain(call.stdin.map(|text| &**text)).collect::<Vec<_>>().join("\n");
    if let Some(file) = options.value("S") {
        script = format!("{}\n{script}", &*machine.read(file));
    }
    for command in ed::shell_commands(&script) {
        shell::bash(machine, &command.into());
    }
    let mut output = Text::unknown();
    let may_save = ed::saves(&script) || !crate::paths::is_known(&script) || script.contains("ZZ");
    for file in files.into_iter().filter(|file| file.value != "-") {
        if may_save {
            // Addresses and substitutions are written as in sed, which can sketch what they change.
            let first = script.trim_start_matches([':', '%', ',']).lines().next().unwrap_or_default();
            let fragment = stream::sed(first, Dialect::Basic).and_then(|program| program.fragment());
            let fragment = fragment.as_ref().map(|(old, new)| (old.as_str(), new.as_str()));
            machine.edit(file, |text| ed::run(&script, text), fragment);
        } else {
            output.add_sources(&machine.touch_contents(file).sources);
        }
    }
    output
}

/// `gofmt -r 'old -> new' -w`, where neither side has a wildcard. Formatting alone changes nothing that matters.
pub(super) fn gofmt(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "r");
    let is_name = |side: &str| side.len() > 1 && !side.contains(['(', ' ', '[']);
    let rule =
        options.value("r").and_then(|rule| rule.split_once("->")).map(|(old, new)| (old.trim(), new.trim()));
    let Some((old, new)) = rule.filter(|(old, _)| is_name(old) && options.has("w")) else {
        return super::unknown::run(machine, call);
    };
    let pattern = Pattern::new(&format!(r"\b{}\b", old.replace('.', r"\.")), Dialect::Perl, "");
    for file in options.operands.iter().filter(|file| file.ends_with(".go")) {
        let renamed = |text: &str| {
            Some(pattern.replace(text, &Template::new(new, TemplateStyle::Literal), 0..usize::MAX)?.0)
        };
        machine.edit(file, renamed, Some((old, new)));
    }
    Text::default()
}
