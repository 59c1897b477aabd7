//! One command: its redirects, its assignments, and whether it is a function, a builtin or a program.

use std::rc::Rc;

use super::{Io, Outcome, builtins, conditions, evaluate_source, flow, parameters, words};
use crate::effect::{Effect, Process, Source, Text};
use crate::lower::{Machine, programs};
use crate::syntax::bash::{Assignment, Body, Command, Redirect, Stream, Word};

pub(super) fn command(machine: &mut Machine<'_>, command: &Command<'_>, io: Io<'_>) -> Outcome {
    if command.redirects.is_empty() {
        return body(machine, &command.body, io);
    }
    let redirected = input(machine, &command.redirects);
    // The shell opens its files before the command can change directory.
    let outputs: Vec<_> = command.redirects.iter().filter_map(|redirect| output(machine, redirect)).collect();
    // It empties them too, so a filter that reads its own target finds nothing.
    if let Body::Simple { words, .. } = &command.body
        && words.first().and_then(Word::plain).is_some_and(programs::only_filters)
        && let Some((_, _, target)) = outputs.iter().find(|(_, appends, _)| !appends)
        && words
            .last()
            .and_then(Word::plain)
            .is_some_and(|file| words.len() > 1 && machine.process.cwd.join(file).as_str() == target)
    {
        machine.write(target, &Text::default());
    }
    let wants_output = io.wants_output || redirects_output(command);
    let mut outcome =
        body(machine, &command.body, Io { stdin: redirected.as_ref().or(io.stdin), wants_output });
    if let (Body::Simple { words, .. }, Some(contents)) = (&command.body, redirected)
        && words.is_empty()
        && outputs.is_empty()
    {
        // `$(<file)`
        outcome.output = contents;
    }
    for (stream, appends, target) in outputs {
        let text = match stream {
            Stream::Standard => std::mem::take(&mut outcome.output),
            Stream::Other => Text::unknown_from(Source::Program),
        };
        deliver(machine, &text, &target, appends);
    }
    outcome
}

/// Whether the standard output is stored somewhere.
pub(super) fn redirects_output(command: &Command<'_>) -> bool {
    command.redirects.iter().any(|redirect| {
        matches!(redirect, Redirect::Output { stream: Stream::Standard, target, .. } if target.plain() != Some("/dev/null"))
    })
}

fn input(machine: &mut Machine<'_>, redirects: &[Redirect<'_>]) -> Option<Text> {
    let inputs = redirects.iter().filter_map(|redirect| match redirect {
        Redirect::Input(file) => {
            let file = words::path(machine, file);
            Some(if &*file == "/dev/null" { Text::default() } else { machine.read(&file) })
        }
        Redirect::HereString(word) => {
            let mut text = words::single(machine, word);
            text.value.push('\n');
            Some(text)
        }
        Redirect::Heredoc { body, expands } => {
            let body = body.get().map_or("", |body| body);
            Some(if *expands { words::template(machine, body) } else { body.into() })
        }
        Redirect::Output { .. } | Redirect::OutputToErrors => None,
    });
    inputs.reduce(|_, later| later)
}

fn output(machine: &mut Machine<'_>, redirect: &Redirect<'_>) -> Option<(Stream, bool, String)> {
    match redirect {
        Redirect::Output { stream: Stream::Other, target: Word::Plain("/dev/null"), .. } => None,
        Redirect::Output { stream, appends, target } => {
            let target = words::path(machine, target);
            Some((*stream, *appends, machine.process.cwd.join(&target).to_string()))
        }
        Redirect::OutputToErrors => Some((Stream::Standard, true, "/dev/stderr".to_owned())),
        _ => None,
    }
}

fn deliver(machine: &mut Machine<'_>, text: &Text, target: &str, appends: bool) {
    if let Some(socket) = target.strip_prefix("/dev/tcp/").or_else(|| target.strip_prefix("/dev/udp/")) {
        machine.request(&socket.into(), &text.sources, &[]);
    } else if matches!(target, "/dev/stdout" | "/dev/stderr" | "/dev/tty") {
        machine.show(text);
    } else if appends {
        machine.append(target, text);
    } else {
        machine.write(target, text);
    }
}

fn body(machine: &mut Machine<'_>, body: &Body<'_>, io: Io<'_>) -> Outcome {
    let Body::Simple { assignments, words } = body else { return flow::compound(machine, body, io) };
    let first = words.first().and_then(Word::plain);
    let words = words::fields(machine, words);
    if words.is_empty() || matches!(first, Some("local" | "declare" | "typeset" | "readonly" | "export")) {
        let exports =
            first == Some("export") || words.iter().any(|word| word.starts_with('-') && word.contains('x'));
        for assignment in assignments {
            assign(machine, assignment, exports);
        }
        return builtins::declare(machine, &words, exports).into();
    }
    if assignments.is_empty() {
        return invoke(machine, words, io);
    }
    let names = || assignments.iter().map(|assignment| assignment.name);
    let outer: Vec<_> = names().map(|name| machine.save_variable(name)).collect();
    for assignment in assignments {
        assign(machine, assignment, true);
    }
    let outcome = invoke(machine, words, io);
    for (name, saved) in names().zip(outer) {
        machine.restore_variable(name, saved);
    }
    outcome
}

fn assign(machine: &mut Machine<'_>, assignment: &Assignment<'_>, exports: bool) {
    let mut values = match assignment.values.first() {
        _ if assignment.is_array => words::fields(machine, &assignment.values),
        Some(word) => vec![words::single(machine, word)],
        None => Vec::new(),
    };
    if assignment.appends {
        values.splice(..0, machine.process.variables.get(assignment.name).cloned());
    }
    let value = if assignment.is_array { parameters::array(&values) } else { Text::join(&values, "") };
    machine.set_variable(assignment.name, value);
    if exports || machine.process.exports_all {
        machine.export(assignment.name);
    }
}

fn invoke(machine: &mut Machine<'_>, words: Vec<Text>, io: Io<'_>) -> Outcome {
    let Some((name, args)) = words.split_first() else { return Outcome::default() };
    if let Some(body) = machine.process.functions.get(&**name).map(Rc::clone) {
        return call_function(machine, name, &body, args, io);
    }
    if let ("ls", [file]) = (&**name, args) {
        let succeeds = conditions::test(machine, &["-e".into(), file.clone()]);
        return Outcome { succeeds, ..programs::start(machine, words, io.stdin, io.wants_output).into() };
    }
    builtins::run(machine, name, args, io)
        .unwrap_or_else(|| programs::start(machine, words, io.stdin, io.wants_output).into())
}

fn call_function(machine: &mut Machine<'_>, name: &str, body: &str, args: &[Text], io: Io<'_>) -> Outcome {
    if machine.process.calling.iter().any(|caller| caller == name) {
        let unconditional =
            !["if ", "[ ", "case ", "return", "test "].iter().any(|guard| body.contains(guard));
        if unconditional && (machine.process.piped || machine.process.background) {
            machine.emit(Effect::Process(Process::ForkBomb));
        }
        return Text::unknown().into();
    }
    let outer = machine.save_variable(parameters::ARGUMENTS);
    parameters::set_arguments(machine, args);
    machine.process.calling.push(name.to_owned());
    let outcome = machine.nested(|machine| evaluate_source(machine, body, io));
    machine.process.calling.pop();
    machine.restore_variable(parameters::ARGUMENTS, outer);
    outcome.output.into()
}
