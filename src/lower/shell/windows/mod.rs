//! Runs the PowerShell and cmd forms that agents use. Nearly every branch and block counts.

mod cmdlets;

use crate::Entry;
use crate::effect::{Source, Text};
use crate::lower::Machine;
use crate::syntax::windows::{self, Dialect, Piece, Word};

pub(in crate::lower) fn powershell(machine: &mut Machine<'_>, script: &Text) -> Text {
    machine.child(|machine| evaluate(machine, script, Dialect::PowerShell))
}

pub(in crate::lower) fn cmd(machine: &mut Machine<'_>, line: &Text) -> Text {
    machine.child(|machine| evaluate(machine, line, Dialect::Cmd))
}

fn evaluate(machine: &mut Machine<'_>, script: &Text, dialect: Dialect) -> Text {
    if script.is_foreign_code() {
        machine.opaque("code that cannot be inspected", script.clone());
    }
    let pipelines = windows::parse(script, dialect).unwrap_or_else(|error| {
        machine.refuse(error);
        Vec::new()
    });
    let mut all = Text::default();
    machine.process.decides_exit = pipelines.len() == 1;
    for stages in &pipelines {
        if is_ruled_out(machine, &stages[0]) {
            continue;
        }
        let (variable, first) = match stages[0].as_slice() {
            [name, equals, rest @ ..] if equals[..] == [Piece::Text("=")] => (name.first(), rest),
            words => (None, words),
        };
        let mut flowing = None;
        for words in [first].into_iter().chain(stages[1..].iter().map(Vec::as_slice)) {
            flowing = Some(stage(machine, words, flowing.as_ref(), dialect));
        }
        match (variable, flowing.unwrap_or_default()) {
            (Some(Piece::Variable(name)), value) => {
                machine.set_variable(&variable_name(name), value.derive(value.trim_end_matches('\n')));
                if name.contains(':') {
                    machine.export(&variable_name(name));
                }
            }
            (_, output) => all.append(&output),
        }
    }
    all
}

/// Whether this is `if (-not (Test-Path FILE)) { … }`, and the file is there.
fn is_ruled_out(machine: &Machine<'_>, words: &[Word<'_>]) -> bool {
    let pieces: Vec<_> = words.iter().flatten().take(4).collect();
    let [Piece::Text("if" | "If"), Piece::Value(condition), Piece::Block(_)] = pieces[..] else {
        return false;
    };
    let words: Vec<_> =
        condition.split([' ', '(', ')', '\'', '"']).filter(|word| !matches!(*word, "" | "-Path")).collect();
    matches!(words[..], ["-not" | "-Not" | "!", test, file]
        if test.eq_ignore_ascii_case("test-path") && machine.entry(&machine.path(&file.replace('\\', "/"))) == Entry::File)
}

/// Variables are not case-sensitive, and `$env:NAME` is the same as bash's `$NAME`.
fn variable_name(written: &str) -> String {
    written.to_ascii_uppercase().trim_start_matches("ENV:").to_owned()
}

fn stage(machine: &mut Machine<'_>, words: &[Word<'_>], stdin: Option<&Text>, dialect: Dialect) -> Text {
    if !machine.step() {
        return Text::default();
    }
    let redirect = words.iter().position(|word| matches!(word[..], [Piece::Text(">" | ">>")]));
    let (command, redirect) = words.split_at(redirect.unwrap_or(words.len()));
    if let Some(input) = stdin {
        machine.set_variable("_", input.derive(input.lines().next().unwrap_or_default()));
    }
    // A quoted string, a variable or an expression on its own is a value, not a command.
    let is_expression = matches!(command, [only] if !matches!(only[..], [Piece::Text(_)]));
    let mut values: Vec<Text> = command.iter().map(|word| expand(machine, word, dialect)).collect();
    let output = match values.pop_if(|_| is_expression) {
        Some(value) => value,
        None => cmdlets::run(machine, values, stdin, dialect),
    };
    let [operator, target, ..] = redirect else { return output };
    let target = expand(machine, target, dialect).replace('\\', "/");
    match operator[..] {
        _ if target.is_empty() || target.eq_ignore_ascii_case("nul") => {}
        [Piece::Text(">>")] => machine.append(&target, &output),
        _ => machine.write(&target, &output),
    }
    Text::default()
}

fn expand(machine: &mut Machine<'_>, word: &Word<'_>, dialect: Dialect) -> Text {
    let mut text = Text::default();
    let mut method = "";
    for piece in word {
        let value = match *piece {
            // `$file.FullName` is the file.
            Piece::Text(".FullName" | ".Path" | ".Content") => continue,
            Piece::Text(literal) => {
                method = literal;
                literal.into()
            }
            Piece::Variable(name) => match variable_name(name).as_str() {
                "NULL" => Text::default(),
                "TRUE" | "FALSE" => name.into(),
                "CD" | "PSSCRIPTROOT" => machine.variable("PWD"),
                "SYSTEMROOT" | "WINDIR" => "C:/Windows".into(),
                "SYSTEMDRIVE" => "C:".into(),
                name => machine.variable(name),
            },
            Piece::Value(url) if method.to_ascii_lowercase().ends_with(".downloadstring") => {
                return machine.request(&url.trim_matches(['\'', '"']).into(), &[], &[]);
            }
            Piece::Value(code) if code.contains("FromBase64String") => {
                return Text::unknown_from(Source::Decoded);
            }
            Piece::Value(arguments) if method.to_ascii_lowercase().ends_with("directory]::delete") => {
                let (path, recursive) = arguments.split_once(',').unwrap_or((arguments, ""));
                let flag = if recursive.contains("true") { "-Recurse" } else { "" };
                return machine.nested(|machine| {
                    evaluate(machine, &format!("Remove-Item {path} {flag}").into(), dialect)
                });
            }
            Piece::Value(code) | Piece::Block(code) => {
                let output =
                    machine.nested(|machine| evaluate(machine, &format!("$value = {code}").into(), dialect));
                let mut value = machine.variable("VALUE");
                value.add_sources(&output.sources);
                value
            }
        };
        if machine.spend(value.len()) {
            text.append(&value);
        }
    }
    text
}
