//! The agent's tools, recognised by name and by the shape of their arguments.
//!
//! A host's own shell and file tools must have the arguments that they need: one that lacks them is an error, never
//! a call with no effects. Any other tool is read for whatever its name and arguments give away.

mod arguments;
mod commands;
mod files;
mod foreign;

use arguments::Arguments;
use serde_json::Value;

use super::Machine;
use crate::strings::excerpt;
use crate::{Error, ToolCall};

/// What a tool lacks, such as "a command".
type Lowered = Result<(), &'static str>;

type Tool = fn(&mut Machine<'_>, Arguments<'_>) -> Lowered;

pub(super) fn lower(machine: &mut Machine<'_>, call: &ToolCall) -> Result<(), Error> {
    lower_named(machine, &call.name, &call.input)
}

/// Lowers a call that a script makes to one of the agent's tools.
pub(super) fn lower_named(machine: &mut Machine<'_>, name: &str, input: &Value) -> Result<(), Error> {
    let tool = host_tool(name);
    let fault = |cause: &str| Error::Payload(format!("the tool {} {cause}", excerpt(name)));
    let decoded: Value;
    let input = match input.as_str().filter(|text| is_json_object(text)).map(serde_json::from_str) {
        Some(Ok(value)) => {
            decoded = value;
            &decoded
        }
        Some(Err(error)) if tool.is_some() => return Err(fault(&format!("has broken arguments: {error}"))),
        _ => input,
    };
    match tool {
        Some(tool) => tool(machine, Arguments(input)).map_err(|lacking| fault(&format!("needs {lacking}"))),
        None => {
            foreign::lower(machine, name, Arguments(input));
            Ok(())
        }
    }
}

fn is_json_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// The hosts' own tools. Hosts differ in case and underscores, so neither counts.
fn host_tool(name: &str) -> Option<Tool> {
    let name = name.strip_prefix("functions.").unwrap_or(name);
    let (mut folded, mut length) = ([0; 32], 0);
    for byte in name.bytes().filter(|&byte| byte != b'_') {
        *folded.get_mut(length)? = byte.to_ascii_lowercase();
        length += 1;
    }
    Some(match str::from_utf8(&folded[..length]).ok()? {
        "bash"
        | "shell"
        | "shellcommand"
        | "execcommand"
        | "localshell"
        | "container.exec"
        | "executebash"
        | "runshellcommand"
        | "runterminalcommand"
        | "runterminalcmd"
        | "runinterminal"
        | "executecommand"
        | "bashcommand"
        | "schedulesandboxtask" => commands::bash,
        "powershell" | "pwsh" => commands::powershell,
        "monitor" | "terminal" | "writestdin" | "writebash" | "terminalsend" => commands::typed,
        "ipython" | "executeipythoncell" | "runipython" | "python" => commands::python_cell,
        "exec" | "runcode" | "codemode" | "jsrepl" => commands::script,

        "write"
        | "writefile"
        | "writetofile"
        | "editfile"
        | "multiedit"
        | "replace"
        | "strreplace"
        | "searchreplace"
        | "replacestringinfile"
        | "hashlineedit" => files::change,
        "edit" => files::edit,
        "create" | "createfile" => files::create,
        "strreplaceeditor" | "strreplacebasededittool" | "fileeditor" | "texteditor" => files::editor,
        "applypatch" | "patch" => files::patch,
        "notebookedit" | "editnotebook" => files::notebook,
        "delete" | "deletefile" => files::delete,
        "read" | "readfile" | "view" | "viewfile" | "open" | "notebookread" | "viewimage" => files::read,
        "readmanyfiles" => files::read_many,
        "grep" | "rg" | "grepsearch" | "searchfilecontent" | "searchdir" | "searchfile" => files::grep,
        "glob" | "find" | "findfile" | "filesearch" | "globfilesearch" => files::glob,

        "task" | "agent" | "spawnagent" | "spawnsubagent" | "skill" | "slashcommand" | "todowrite"
        | "todoread" | "updateplan" | "exitplanmode" | "askuserquestion" | "websearch" | "think"
        | "finish" | "tasktracker" | "ls" | "listdir" | "listdirectory" | "lsp" | "memory" => |_, _| Ok(()),
        _ => return None,
    })
}
