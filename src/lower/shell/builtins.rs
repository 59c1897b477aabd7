//! The commands that change the shell itself.

use super::{Io, Outcome, conditions, evaluate, parameters};
use crate::Entry;
use crate::effect::{Effect, Process, Source, Text};
use crate::lower::Machine;
use crate::lower::programs::{self, Options};

/// `None` if `name` is not one of them.
pub(super) fn run(machine: &mut Machine<'_>, name: &str, args: &[Text], io: Io<'_>) -> Option<Outcome> {
    let decided = |succeeds| Some(Outcome { succeeds, ..Outcome::default() });
    match name {
        ":" | "true" => return decided(Some(true)),
        "false" => return decided(Some(false)),
        "test" => return decided(conditions::test(machine, args)),
        "[" => return decided(conditions::test(machine, args.split_last()?.1)),
        "exit" | "return" | "break" | "continue" => {
            return Some(Outcome { leaves: true, ..Outcome::default() });
        }
        "eval" => return Some(machine.nested(|machine| evaluate(machine, &Text::join(args, " "), io))),
        "source" | "." => return Some(source(machine, args, io).into()),
        "cd" | "pushd" | "popd" => {
            change_directory(machine, name, args);

            let entry = machine.entry(&machine.process.cwd);
            let misses = entry == Entry::Missing && machine.is_surely_absent(&machine.process.cwd);
            return Some(Outcome {
                succeeds: (entry == Entry::Directory).then_some(true),
                misses,
                ..Outcome::default()
            });
        }
        "set" => set(machine, args),
        "shift" => {
            let count = args.first().and_then(|count| count.parse().ok()).unwrap_or(1);
            let rest = parameters::elements(machine, parameters::ARGUMENTS);
            parameters::set_arguments(machine, rest.get(count..).unwrap_or_default());
        }
        "unset" => Options::parse(args, "")
            .operands
            .iter()
            .for_each(|name| machine.set_variable(name, Text::default())),
        "read" => read(machine, args, io.stdin),
        "mapfile" | "readarray" => {
            let lines = io.stdin.map_or_else(|| vec![Text::unknown()], Text::records);
            machine.set_variable(Options::parse(args, "d n O s u C c").operand(0), parameters::array(&lines));
        }
        "getopts" => machine.set_variable(args.get(1)?, Text::unknown()),
        "trap" => machine.process.traps.extend(args.first().filter(|code| !code.starts_with('-')).cloned()),
        "alias" => {
            for (name, meaning) in args.iter().filter_map(|definition| definition.split_once('=')) {
                machine.define_function(name, &format!("command {meaning} \"$@\""));
            }
        }
        _ => return None,
    }
    Some(Outcome::default())
}

/// What is left of `export` and its kin once their plain assignments are made.
pub(super) fn declare(machine: &mut Machine<'_>, words: &[Text], exports: bool) -> Text {
    for word in words.iter().skip(1).filter(|word| !word.starts_with('-')) {
        let (name, value) = word.split_once('=').map_or((&**word, None), |(name, value)| (name, Some(value)));
        if let Some(value) = value {
            // `export $(cat .env)` sets each variable to its own value, not to the file.
            machine.set_variable(
                name,
                Text { value: value.into(), sources: vec![Source::Variable(name.to_owned())] },
            );
        }
        if exports {
            machine.export(name);
        }
    }
    Text::default()
}

pub(super) fn change_directory(machine: &mut Machine<'_>, name: &str, args: &[Text]) {
    let target = match args.iter().find(|arg| !arg.starts_with('-') || &***arg == "-") {
        _ if name == "popd" => {
            machine.process.directories.pop().map_or_else(Text::unknown, |dir| dir.as_str().into())
        }
        Some(arg) if &**arg == "-" => machine.variable("OLDPWD"),
        Some(arg) => arg.clone(),
        None => machine.home().into(),
    };
    let next = machine.path(&target);
    let previous = std::mem::replace(&mut machine.process.cwd, next);
    (machine.process.previous_cwd, machine.process.stayed_in) = (Some(previous.clone()), None);
    if name == "pushd" {
        machine.process.directories.push(previous);
    }
}

fn set(machine: &mut Machine<'_>, args: &[Text]) {
    let mut rest = args;
    while let Some((word, after)) = rest.split_first() {
        let Some(letters) = word.strip_prefix(['-', '+']) else { break };
        rest = after;
        if letters == "-" {
            return parameters::set_arguments(machine, rest);
        }
        let mut long = "";
        if let Some((name, after)) = rest.split_first().filter(|_| letters.contains('o')) {
            (long, rest) = (name, after);
        }
        let process = &mut machine.process;
        for (flag, named) in [
            (&mut process.exits_on_error, letters.contains('e') || long == "errexit"),
            (&mut process.refuses_unset, letters.contains('u') || long == "nounset"),
            (&mut process.exports_all, letters.contains('a') || long == "allexport"),
            (&mut process.pipes_fail, long == "pipefail"),
        ] {
            *flag = if named { word.starts_with('-') } else { *flag };
        }
    }
    if !rest.is_empty() {
        parameters::set_arguments(machine, rest);
    }
}

fn read(machine: &mut Machine<'_>, args: &[Text], stdin: Option<&Text>) {
    let options = Options::parse(args, "a d n N p t u");
    let line =
        stdin.map_or_else(Text::unknown, |input| input.derive(input.lines().next().unwrap_or_default()));
    let mut rest = line.trim();
    for (index, name) in options.operands.iter().enumerate() {
        let is_last = index + 1 == options.operands.len();
        let unsplit = (rest, if line.known().is_some() { "" } else { rest });
        let (value, after) = rest.split_once([' ', '\t']).filter(|_| !is_last).unwrap_or(unsplit);
        machine.set_variable(name, line.derive(value));
        rest = after.trim_start();
    }
    machine.set_variable(options.value("a").unwrap_or("REPLY"), line);
}

fn source(machine: &mut Machine<'_>, args: &[Text], io: Io<'_>) -> Text {
    let Some((file, args)) = args.split_first() else { return Text::default() };
    if let Some(piped) = io.stdin.filter(|_| &**file == "/dev/stdin") {
        return machine.nested(|machine| evaluate(machine, piped, Io { stdin: None, ..io }).output);
    }
    let lowered = programs::with_script(machine, file, |machine, script| {
        if !args.is_empty() {
            parameters::set_arguments(machine, args);
        }
        evaluate(machine, script, io).output
    });
    lowered.unwrap_or_else(|| Text::unknown_from(Source::Program))
}

impl Machine<'_> {
    pub(super) fn define_function(&mut self, name: &str, body: &str) {
        self.process.functions.insert(name.to_owned(), body.into());
        // A function that goes on to run the real program only wraps it.
        if !self.process.scripted && !body.split([' ', '/', ';']).any(|word| word == name) {
            self.emit(Effect::Process(Process::Redefine { name: name.to_owned() }));
        }
    }
}
