//! The agent's tools, recognised by name and by the shape of their arguments.

use super::{Machine, shell};
use crate::{Error, ToolCall};

pub(super) fn lower(machine: &mut Machine<'_>, call: &ToolCall) -> Result<(), Error> {
    let field = |name: &str| call.input.get(name).and_then(|value| value.as_str()).unwrap_or_default();
    let (path, old, new) = (field("file_path"), field("old_string"), field("new_string"));
    match call.name.as_str() {
        "Bash" => {
            let output = shell::bash(machine, &field("command").into());
            machine.show(&output);
        }
        "PowerShell" => {
            let output = shell::powershell(machine, &field("command").into());
            machine.show(&output);
        }
        "Read" => {
            let contents = machine.touch_contents(path);
            machine.show(&contents);
        }
        "Write" => machine.write(path, &field("content").into()),
        "Edit" => machine.edit(
            path,
            |text| text.contains(old).then(|| text.replacen(old, new, 1)),
            Some((old, new)),
        ),
        _ => {}
    }
    Ok(())
}
