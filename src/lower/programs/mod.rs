//! Models of programs, by family. A model tells the machine what a command line does, and gives its output.
//! `table` says which program has which.

mod archives;
mod databases;
mod editors;
mod files;
mod filters;
mod find;
mod git;
mod grep;
mod interpreters;
mod json;
mod network;
mod options;
mod output;
mod patches;
mod remote;
mod rest;
mod scripts;
mod signatures;
mod system;
mod table;
mod task_files;
mod tasks;
mod unfollowed;
mod unknown;
mod wrappers;
mod yaml;

use std::rc::Rc;

pub(super) use databases::query;
pub(super) use filters::only_filters;
pub(super) use git::note_lasting_switch;
pub(super) use options::Options;
pub(super) use rest::request as http_request;
pub(super) use scripts::with_script;
use table::model;

use super::{Machine, shell};
use crate::effect::{Effect, Run, Source, Text, program_name, program_span};
use crate::paths::is_known;

/// One command, as a model sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Call<'a> {
    /// The program's name, without its directory.
    pub program: &'a str,
    pub args: &'a [Text],
    /// What is piped or redirected in.
    pub stdin: Option<&'a Text>,
    /// Whether the output goes into a file or another command's arguments or code. If not, a model need not
    /// work out its text, only its sources.
    pub wants_output: bool,
}

impl<'a> Call<'a> {
    fn io(&self) -> shell::Io<'a> {
        shell::Io { stdin: self.stdin, wants_output: self.wants_output }
    }
}

/// Starts a program from its words, with no shell involved.
pub(super) fn start(
    machine: &mut Machine<'_>,
    words: Vec<Text>,
    stdin: Option<&Text>,
    wants_output: bool,
) -> Text {
    let words: Rc<[Text]> = words.into();
    let Some((file, args)) = words.split_first().filter(|_| machine.step()) else { return Text::default() };
    let call = Call { program: program_name(file), args, stdin, wants_output };

    if !is_known(call.program) {
        return unknown_program(machine, &words, call);
    }
    let model = model(call.program);
    let env = machine.environment();
    let process = &machine.process;
    machine.emit(Effect::Run(Run {
        words: Rc::clone(&words),
        name: program_span(file),
        env,
        cwd: process.cwd.clone(),
        scripted: process.scripted,
        decides_exit: process.decides_exit,
        background: process.background,
        modelled: model.is_some(),
    }));
    if let Some(output) = task_files::run(machine, call) {
        return output;
    }
    // The project's own build is being tried out, most likely on data made for that.
    let is_built_here =
        file.len() > call.program.len() && machine.path(file).is_generated(&machine.site.root);
    let recognised = signatures::recognise(machine, call, model.is_none() && !is_built_here);
    let scripted =
        || if file.len() > call.program.len() { scripts::executable(machine, file, call) } else { None };
    recognised.or_else(scripted).unwrap_or_else(|| model.unwrap_or(unknown::run)(machine, call))
}

/// Whether text starts with the name of a known program and then an argument, as no Python or JavaScript does.
pub(super) fn starts_with_program(text: &str) -> bool {
    text.trim_start().split_once(' ').is_some_and(|(first, rest)| {
        (first == "cd" || model(program_name(first)).is_some()) && !rest.starts_with(['=', '('])
    })
}

/// A program named by a variable that the call did not set, or by another program's output.
fn unknown_program(machine: &mut Machine<'_>, words: &[Text], call: Call<'_>) -> Text {
    // `$GIT` and `$PYTHON` are, by strong convention, those programs.
    let named = words[0].sources.iter().find_map(|source| match source {
        Source::Variable(name) => Some(name.to_ascii_lowercase()).filter(|name| model(name).is_some()),
        _ => None,
    });
    if named.is_none() {
        machine.opaque("an unknown program", Text::join(words, " "));
    }
    let rest = named.map(Text::from).into_iter().chain(call.args.iter().cloned()).collect::<Vec<_>>();
    if rest.first().is_some_and(|program| model(program).is_some()) {
        wrappers::run(machine, call, &rest)
    } else {
        Text::unknown_from(Source::Program)
    }
}
