//! Runs shell scripts on the machine.
//!
//! Where a condition can be decided from the text alone, only the branch taken counts. Otherwise all do.

mod builtins;
mod commands;
mod conditions;
mod flow;
mod parameters;
mod windows;
mod words;

pub(super) use parameters::set_arguments;
pub(super) use windows::{cmd, powershell};

use super::Machine;
use crate::effect::Text;
use crate::syntax::bash;

/// Where a command's input comes from, and whether the text of its output matters.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Io<'a> {
    pub stdin: Option<&'a Text>,
    pub wants_output: bool,
}

/// How a command ends.
#[derive(Debug, Default)]
struct Outcome {
    output: Text,
    /// Whether it succeeds, if that is certain.
    succeeds: Option<bool>,
    /// Whether it is sure to leave the enclosing loop, function or script.
    leaves: bool,
    /// Whether it is a `cd` to a directory that is not there.
    misses: bool,
}

impl From<Text> for Outcome {
    fn from(output: Text) -> Self {
        Self { output, ..Self::default() }
    }
}

/// Lowers a bash script as a child process, and gives its output.
pub(super) fn bash(machine: &mut Machine<'_>, script: &Text) -> Text {
    let run = |machine: &mut Machine<'_>| whole_script(machine, script, Io::default());
    // Nothing follows a call's own command, so there is no process to go back to.
    if machine.depth() == 0 { machine.nested(run) } else { machine.child(run) }
}

/// Lowers a script and then its traps, in a process that the caller has made for it.
pub(super) fn whole_script(machine: &mut Machine<'_>, script: &Text, io: Io<'_>) -> Text {
    machine.process.traps.clear();
    let output = evaluate(machine, script, io).output;
    for trap in std::mem::take(&mut machine.process.traps) {
        evaluate(machine, &trap, Io::default());
    }
    output
}

/// Lowers a script in the current shell, as `eval` does.
fn evaluate(machine: &mut Machine<'_>, script: &Text, io: Io<'_>) -> Outcome {
    if script.is_foreign_code() {
        machine.opaque("code that cannot be inspected", script.clone());
    }
    evaluate_source(machine, script, io)
}

fn evaluate_source(machine: &mut Machine<'_>, source: &str, io: Io<'_>) -> Outcome {
    if !machine.spend(source.len()) {
        return Outcome::default();
    }
    let script = match bash::parse(source, machine.depth()) {
        Ok(script) => script,
        Err(error) => {
            machine.refuse(error);
            return Outcome::default();
        }
    };
    let outcome = flow::list(machine, &script.steps, io);
    if let Some(unparsed) = script.unparsed {
        machine.opaque("a syntax error", unparsed.into());
    }
    outcome
}
