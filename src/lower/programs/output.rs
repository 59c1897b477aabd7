//! Programs that only print: their output becomes other commands' arguments, code and files.

use super::{Call, Options, filters};
use crate::effect::{Source, Text, has_words};
use crate::limits::GENERATED_WORDS;
use crate::lower::Machine;
use crate::paths::file_name;
use crate::strings::{tail, unescape};

pub(super) fn echo(_: &mut Machine<'_>, call: Call<'_>) -> Text {
    let is_flags = |word: &&Text| {
        word.strip_prefix('-').is_some_and(|f| !f.is_empty() && f.chars().all(|c| "neE".contains(c)))
    };
    let (flags, words) = call.args.split_at(call.args.iter().take_while(is_flags).count());
    let mut line = Text::join(words, " ");
    if flags.iter().any(|flag| flag.contains('e')) {
        line.value = unescape(&line).into();
    }
    if !flags.iter().any(|flag| flag.contains('n')) {
        line.value.push('\n');
    }
    line
}

pub(super) fn printf(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let (variable, args) = match call.args {
        [flag, name, rest @ ..] if &**flag == "-v" => (Some(name), rest),
        [flag, rest @ ..] if &**flag == "--" => (None, rest),
        all => (None, all),
    };
    let Some((format, values)) = args.split_first() else { return Text::default() };
    let (mut out, mut values) = (format.derive(""), values.iter());
    // The format is used again for as long as it takes values.
    while machine.spend(format.len()) {
        let left = values.len();
        format_once(format, &mut values, &mut out);
        if values.len() == 0 || values.len() == left {
            break;
        }
    }
    if let Some(name) = variable {
        machine.set_variable(name, std::mem::take(&mut out));
    }
    out
}

fn format_once<'a>(mut format: &str, values: &mut impl Iterator<Item = &'a Text>, out: &mut Text) {
    while let Some((literal, directive)) = format.split_once('%') {
        out.value.push_str(&unescape(literal));
        let conversion = directive.trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #.".contains(c));
        match conversion.chars().next() {
            None | Some('%') => out.value.push('%'),
            Some('b') => {
                values.next().into_iter().for_each(|value| out.append(&value.derive(unescape(value))))
            }
            Some(_) => values.next().into_iter().for_each(|value| out.append(value)),
        }
        format = tail(conversion, conversion.chars().next().map_or(0, char::len_utf8));
    }
    out.value.push_str(&unescape(format));
}

/// Programs that print a path or a name.
pub(super) fn name(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "s suffix p tmpdir");
    let operand = options.operands.first().map_or_else(Text::default, |&operand| operand.clone());
    let path = operand.trim_end_matches('/');
    let name = match call.program {
        "pwd" => machine.variable("PWD").to_string(),
        "whoami" => machine.variable("USER").to_string(),
        "dirname" => path
            .rsplit_once('/')
            .map_or(".", |(parent, _)| if parent.is_empty() { "/" } else { parent })
            .to_owned(),
        "basename" => {
            let name = file_name(path);
            name.strip_suffix(options.operand(1)).unwrap_or(name).to_owned()
        }
        "realpath" | "readlink" => machine.path(&operand).to_string(),
        "mktemp" => machine.temporary_path().to_string(),
        // Where exactly a program is installed does not matter, only that this is the installed one.
        _ => format!("/usr/local/bin/{path}"),
    };
    operand.derive(name + "\n")
}

pub(super) fn seq(_: &mut Machine<'_>, call: Call<'_>) -> Text {
    let bounds: Option<Vec<i64>> = call.args.iter().map(|arg| arg.parse().ok()).collect();
    let (first, last) = match bounds.as_deref() {
        Some(&[last]) => (1, last),
        Some(&[first, last]) => (first, last),
        _ => return Text::unknown_from(Source::Program),
    };
    (first..=last).take(GENERATED_WORDS).map(|number| format!("{number}\n")).collect::<String>().into()
}

pub(super) fn printenv(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    call.args.first().map_or_else(
        || Text::unknown_from(Source::Environment { without_token: false }),
        |name| machine.variable(name),
    )
}

/// `base64` and `xxd`.
pub(super) fn codec(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "w wrap l s c g");
    let input = filters::input(machine, call, &options.operands);
    if !options.has("d D decode r revert") {
        return input.obscured();
    }
    if call.program == "base64" { input.decode_base64() } else { input.undecoded() }
}

pub(super) fn reverse(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let input = filters::input(machine, call, &Options::parse(call.args, "").operands);
    input.derive(input.lines().flat_map(|line| line.chars().rev().chain(['\n'])).collect::<String>())
}

/// Only the subcommands that print their input in another form.
pub(super) fn openssl(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    if let Some(address) = call.args.iter().skip_while(|arg| &***arg != "-connect").nth(1) {
        return machine.request(address, call.stdin.map_or(&[], |input| &input.sources), &[]);
    }
    if !has_words(call.args, "enc|base64|aes*|rsa|ec|pkey|pkcs8 !-pubout|-noout|-out") {
        return inert(machine, call);
    }
    let file = call.args.iter().skip_while(|arg| &***arg != "-in").nth(1);
    let mut output = filters::input(machine, call, file.as_slice()).obscured();
    output.sources.extend(has_words(call.args, "-d").then_some(Source::Decoded));
    output
}

/// Programs whose arguments are only names or words, and whose output says nothing of their input.
pub(super) fn inert(_: &mut Machine<'_>, call: Call<'_>) -> Text {
    if call.wants_output { Text::unknown_from(Source::Program) } else { Text::default() }
}
