//! Tools that run shell commands or code.

use serde_json::Value;

use super::Lowered;
use super::arguments::{Arguments, COMMAND};
use crate::effect::{Text, program_name};
use crate::lower::{Machine, inline, programs, shell};

type Shell = fn(&mut Machine<'_>, &Text) -> Text;

pub(super) fn bash(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    // The usual call has nothing else that matters, and is spared the search for other names.
    if let Some(fields) = arguments.0.as_object()
        && let Some(Value::String(command)) = fields.get("command")
        && fields.keys().all(|key| matches!(key.as_str(), "command" | "description" | "timeout"))
    {
        let output = shell::bash(machine, &command.as_str().into());
        machine.show(&output);
        return Ok(());
    }
    match arguments.text("shell").map(program_name) {
        Some("pwsh" | "powershell") => powershell(machine, arguments),
        _ => run(machine, arguments, shell::bash),
    }
}

pub(super) fn powershell(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    run(machine, arguments, shell::powershell)
}

fn run(machine: &mut Machine<'_>, arguments: Arguments<'_>, shell: Shell) -> Lowered {
    if let Some(directory) = arguments.path(machine, "workdir cwd working_directory dir_path directory dir") {
        machine.process.cwd = machine.path(&directory);
    }
    if arguments.flag("run_in_background is_background background") || arguments.get("schedule").is_some() {
        machine.process.background = true;
    }
    for (name, value) in arguments.get("env").and_then(Value::as_object).into_iter().flatten() {
        machine.process.variables.insert(name.clone(), value.as_str().map_or_else(Text::unknown, Text::from));
        machine.export(name);
    }
    if let Some(setup) = arguments.get("setupCommand") {
        command(machine, setup, shell)?;
    }
    match arguments.get("commands").and_then(Value::as_array) {
        // The entries are typed into one terminal, one after another.
        Some(entries) => {
            let lines: Option<Vec<_>> =
                entries.iter().map(|entry| Arguments(entry).text_or_raw(COMMAND)).collect();
            command(machine, &lines.ok_or("commands as text")?.join("\n").into(), shell)
        }
        None if arguments.flag("restart") && arguments.get(COMMAND).is_none() => Ok(()),
        None => command(
            machine,
            arguments.get(COMMAND).or(arguments.get("script input")).unwrap_or(arguments.0),
            shell,
        ),
    }
}

/// Runs a script, or a program given as its words.
fn command(machine: &mut Machine<'_>, command: &Value, shell: Shell) -> Lowered {
    const LACKING: &str = "a command, as text or a list of words";
    let output = match command {
        Value::String(script) => shell(machine, &script.as_str().into()),
        Value::Array(words) => {
            let words: Option<Vec<Text>> = words.iter().map(|word| word.as_str().map(Text::from)).collect();
            match words.ok_or(LACKING)? {
                words if words.len() == 1 => shell(machine, &words[0]),
                words => programs::start(machine, words, None, false),
            }
        }
        _ => return Err(LACKING),
    };
    machine.show(&output);
    Ok(())
}

/// A tool that may run a command or type into a terminal, and may only wait for output.
pub(super) fn typed(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    if arguments.get(COMMAND).is_some() || arguments.0.is_string() {
        return bash(machine, arguments);
    }
    // The result reports on whatever is running there, not on these keys.
    machine.process.decides_exit = false;
    arguments.get("chars text input").map_or(Ok(()), |keys| command(machine, keys, shell::bash))
}

pub(super) fn python_cell(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    code(machine, "python", arguments.text_or_raw("code input cell script").ok_or("code as text")?);
    Ok(())
}

/// A script that calls the agent's other tools. Some hosts give the same name to their shell.
pub(super) fn script(machine: &mut Machine<'_>, arguments: Arguments<'_>) -> Lowered {
    let Some(source) = arguments.text_or_raw("code input script source") else {
        return bash(machine, arguments);
    };

    if arguments.0.is_string() && programs::starts_with_program(source) {
        return bash(machine, arguments);
    }
    code(machine, arguments.text("language lang").unwrap_or_else(|| likely_language(source)), source);
    Ok(())
}

pub(super) fn likely_language(source: &str) -> &'static str {
    let marks = ["await tools.", "const ", "let ", "=>", "require(", "console.", "({", " from '", " from \""];
    let python = ["import ", "from ", "def ", "print(", "with ", "%", "!"];
    let starts_as_python =
        |line: &str| python.iter().any(|start| line.starts_with(start)) && !line.contains(" from ");
    if !source.lines().any(starts_as_python) && marks.iter().any(|mark| source.contains(mark)) {
        "javascript"
    } else {
        "python"
    }
}

pub(super) fn code(machine: &mut Machine<'_>, language: &str, source: &str) {
    let output = inline::cell(machine, &language.to_ascii_lowercase(), &source.into());
    machine.show(&output);
}
