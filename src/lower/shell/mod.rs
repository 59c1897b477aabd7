//! Runs shell scripts on the machine.

use super::Machine;
use crate::effect::Text;

/// Lowers a bash script as a child process, and gives its output.
pub(super) fn bash(machine: &mut Machine<'_>, script: &Text) -> Text {
    let words = script.split_whitespace().map(Text::from).collect();
    machine.child(|machine| super::programs::start(machine, words, None, false))
}

/// Lowers a PowerShell script as a child process, and gives its output.
pub(super) fn powershell(machine: &mut Machine<'_>, script: &Text) -> Text {
    bash(machine, script)
}
