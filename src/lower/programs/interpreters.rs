//! The interpreters' command lines: where their code comes from, and what it is given.

use super::{Call, Options, editors, start, with_script};
use crate::Entry;
use crate::effect::{Source, Text};
use crate::lower::Machine;
use crate::lower::inline::{self, Language, Launch};
use crate::syntax::stream::{self, Flavour};

/// `python`, `python3.12`, `pypy3` and the like.
pub(super) fn is_python(program: &str) -> bool {
    matches!(
        program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
        "python" | "pypy" | "ipython" | "py"
    )
}

pub(super) fn python(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    // Whatever follows `-c CODE` or `-m MODULE` belongs to that code.
    let ends_options = |arg: &Text| {
        arg.strip_prefix('-').is_some_and(|flags| {
            flags.trim_start_matches(|c| "bBdEiIOPqsSuv".contains(c)).starts_with(['c', 'm'])
        })
    };
    let last = call.args.iter().position(ends_options).unwrap_or(call.args.len());
    let takes_word = call.args.get(last).is_some_and(|flag| {
        flag.ends_with(['c', 'm']) && flag.chars().skip(1).all(char::is_alphabetic) && flag.len() < 5
    });
    let own = call.args.len().min(last + 1 + usize::from(takes_word));
    let (options, unused) = Options::leading(&call.args[..own], "c m W X");
    let rest = &call.args[own - unused.len()..];
    let Some(module) = options.value("m") else {
        return interpret(machine, call, Language::Python, options.texts("c").next(), rest, &options);
    };
    let stem = module.replace('.', "/");
    let local = [format!("{stem}.py"), format!("{stem}/__main__.py")];
    if let Some(file) = local.iter().find(|file| machine.entry(&machine.path(file)) == Entry::File) {
        let output = script(machine, call, Language::Python, file, rest);
        machine.show(&output);
    }
    match module {
        "json.tool" => rest.iter().find(|arg| arg.contains('.')).map_or_else(
            || call.stdin.map(Text::obscured).unwrap_or_default(),
            |file| machine.touch_contents(file),
        ),
        _ => {
            let words = std::iter::once(module.into()).chain(rest.iter().cloned()).collect();
            machine.nested(|machine| start(machine, words, call.stdin, call.wants_output))
        }
    }
}

/// `node`, `tsx`, `deno`, and `bun` where it runs code rather than a package script.
pub(super) fn javascript(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    const VALUED: &str = "e eval print r require import loader C conditions input-type project config";
    let prints = call.args.first().is_some_and(|flag| matches!(&**flag, "-p" | "-pe" | "--print"));
    let (mut options, mut rest) = Options::leading(&call.args[usize::from(prints)..], VALUED);
    let mut code = options.texts("e eval").last();
    let subcommand = rest.first().map(|word| &**word).filter(|_| call.program != "node" && code.is_none());
    if matches!(subcommand, Some("run" | "eval" | "watch")) {
        rest = options.more(&rest[1..], VALUED);
    }
    if code.is_none() && (prints || subcommand == Some("eval")) {
        (code, rest) = (rest.first().cloned(), rest.get(1..).unwrap_or_default());
    }
    if options.has("test check c")
        || subcommand.is_some_and(|word| {
            word.len() > 1 && !word.contains(['.', '/']) && !matches!(word, "run" | "eval" | "watch")
        })
    {
        return Text::unknown_from(Source::Program);
    }
    if let Some(code) =
        code.as_mut().filter(|code| prints && !code.trim_end().trim_end_matches(';').contains([';', '\n']))
    {
        code.value = format!("console.log({}\n)", code.trim_end().trim_end_matches(';')).into();
    }
    interpret(machine, call, Language::JavaScript, code, rest, &options)
}

/// Whether `bun` is given code or a file of it.
pub(super) fn runs_code(call: Call<'_>) -> bool {
    let mut args = call.args.iter().map(|arg| &**arg).filter(|arg| *arg != "run");
    let first =
        args.find(|arg| !arg.starts_with("--") || matches!(*arg, "--eval" | "--print")).unwrap_or_default();
    let is_source = first
        .rsplit_once('.')
        .is_some_and(|(_, extension)| crate::strings::listed("js mjs cjs jsx ts mts tsx", extension));
    call.program == "bun" && (is_source || matches!(first, "-e" | "--eval" | "-p" | "--print" | "-"))
}

pub(super) fn perl_or_ruby(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let perl = call.program != "ruby";
    let (options, rest) =
        Options::leading(call.args, if perl { "e E i? I M m F?" } else { "e i? I r C E F?" });
    let parts: Vec<Text> = options.texts(if perl { "e E" } else { "e" }).collect();
    let code = (!parts.is_empty()).then(|| Text::join(&parts, "\n"));
    let language = if perl { Language::Perl } else { Language::Ruby };
    if options.has("c") {
        return Text::unknown_from(Source::Program);
    }
    if !options.has("n p a") {
        return interpret(machine, call, language, code, rest, &options);
    }
    let Some((code, files)) =
        code.map(|code| (code, rest)).or_else(|| Some((machine.read(rest.first()?), &rest[1..])))
    else {
        return Text::unknown();
    };
    let mut program = stream::one_liner(&code, if perl { Flavour::Perl } else { Flavour::Ruby });
    match &mut program {
        Some(program) => {
            program.prints = options.has("p");
            program.slurps |= options.has("0 g");
            program.keeps_break = !options.has("l") || program.slurps;
        }
        None => drop(inline::run(machine, language, &code, Launch::default())),
    }
    editors::rewrite(machine, call, program, &files.iter().collect::<Vec<_>>(), options.value("i"))
}

pub(super) fn php(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (options, rest) = Options::leading(call.args, "r d c S t");
    if options.has("l S m i") {
        return Text::unknown_from(Source::Program);
    }
    // What follows `--` is for a script on the standard input.
    let operands =
        if call.args.iter().rev().nth(rest.len()).is_some_and(|arg| &**arg == "--") { &[] } else { rest };
    let code = options.texts("r").next();
    interpret(
        machine,
        call,
        Language::Php,
        code.clone(),
        if code.is_some() { rest } else { operands },
        &options,
    )
}

/// Runs the code that was given in an option, or else the first operand's, or else the standard input.
fn interpret(
    machine: &mut Machine<'_>,
    call: Call<'_>,
    language: Language,
    code: Option<Text>,
    operands: &[Text],
    options: &Options<'_>,
) -> Text {
    let launch = Launch { file: None, args: operands, stdin: call.stdin, wants_output: call.wants_output };
    match (code, operands.split_first(), call.stdin) {
        (Some(code), ..) => inline::run(machine, language, &code, launch),
        (_, Some((file, args)), _) if !matches!(&**file, "-" | "/dev/stdin") => {
            script(machine, call, language, file, args)
        }
        (_, operands, Some(code)) if !options.has("V version help") => {
            let args = operands.map_or(&[][..], |(_, args)| args);
            inline::run(machine, language, code, Launch { args, stdin: None, ..launch })
        }
        _ => Text::unknown_from(Source::Program),
    }
}

fn script(machine: &mut Machine<'_>, call: Call<'_>, language: Language, file: &str, args: &[Text]) -> Text {
    let launch = Launch { file: Some(file), args, stdin: call.stdin, wants_output: call.wants_output };
    with_script(machine, file, |machine, code| inline::run(machine, language, code, launch))
        .unwrap_or_else(|| Text::unknown_from(Source::Program))
}
