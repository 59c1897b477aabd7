//! Models of programs, by family. A model tells the machine what a command line does, and gives its output.

mod options;
mod patches;

use std::rc::Rc;

pub(super) use options::Options;

use super::Machine;
use crate::effect::{Effect, Run, Source, Text, program_name};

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

/// Gives the standard output.
type Model = fn(&mut Machine<'_>, Call<'_>) -> Text;

/// The table of programs.
fn model(program: &str) -> Option<Model> {
    Some(match program {
        "true" => |_, _| Text::default(),
        // Stream editors and patch tools.
        "apply_patch" | "applypatch" => patches::apply_patch,
        "patch" | "gpatch" => patches::patch,
        "str_replace_editor" => patches::str_replace_editor,

        // Interpreters.
        _ => return None,
    })
}

/// Starts a program from its words, with no shell involved.
pub(super) fn start(
    machine: &mut Machine<'_>,
    words: Vec<Text>,
    stdin: Option<&Text>,
    wants_output: bool,
) -> Text {
    let words: Rc<[Text]> = words.into();
    let Some((program, args)) = words.split_first().filter(|_| machine.step()) else {
        return Text::default();
    };
    let process = &machine.process;
    machine.emit(Effect::Run(Run {
        words: Rc::clone(&words),
        env: Vec::new(),
        cwd: process.cwd.clone(),
        scripted: process.scripted,
        decides_exit: process.decides_exit,
        background: process.background,
    }));
    let call = Call { program: program_name(program), args, stdin, wants_output };
    model(call.program).map_or_else(|| Text::unknown_from(Source::Program), |model| model(machine, call))
}

/// Lowers SQL or a database shell's script. `file` is the database's own file, for SQLite and the like.
pub(super) fn query(machine: &mut Machine<'_>, script: &Text, _file: Option<&str>) {
    machine.opaque("a database script", script.clone());
}
