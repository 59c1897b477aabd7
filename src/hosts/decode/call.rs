//! The tool call in a payload. Names and arguments stay as the host spells them.

use serde_json::{Map, Value, json};

use super::json::{Json, Object, parse_embedded};
use crate::hosts::Channel;
use crate::{Error, ToolCall};

pub(super) const NAME: &[&str] = &["tool_name", "toolName", "tool", "functionName", "function_name", "name"];
const INPUT: &[&str] = &["tool_input", "toolInput", "toolArgs", "arguments", "input", "args"];
const ID: &[&str] =
    &["tool_use_id", "toolUseId", "toolUseID", "toolCallId", "tool_call_id", "call_id", "callId", "callID"];
const PATH: &[&str] = &["file_path", "filePath", "path"];

/// Whether the payload describes a call. Under an event name that we do not know, a path alone is not one.
pub(super) fn is_present(fields: &Object<'_>, named: bool) -> bool {
    let any = |names| fields.get(names).is_some();
    any(NAME) || any(INPUT) || any(&["command", "patch"]) || !named && any(PATH)
}

pub(super) fn read(channel: Channel, fields: &Object<'_>) -> Result<ToolCall, Error> {
    if channel.is_before_tool() && fields.flag(&["toolInputTruncated"]) {
        // The tool would run with all of its input, and the part that we were not sent may name any file.
        return Err(Error::Payload("the host cut the call's input short, at 128 KiB".into()));
    }
    let name =
        fields.get(NAME).map(|name| name.text().ok_or_else(|| not_a("tool name", "string"))).transpose()?;
    let (usual_name, mut input) = match fields.get(INPUT) {
        Some(input) => given(input, name.is_some())?,
        None => spread(channel, fields, name.is_some())?,
    };
    if let (Some(arguments), Some(path)) = (input.as_object_mut(), fields.string(PATH))
        && !PATH.iter().any(|name| arguments.contains_key(*name))
    {
        arguments.insert("file_path".into(), path.into());
    }
    let mut call = ToolCall::new(name.as_deref().unwrap_or(usual_name), input);
    call.id = fields.string(ID);
    // A result must pair with its call, which the shell's own event announced by the command alone.
    if channel.sender.profile().has_tool_events && call.name == "Shell" && !channel.is_before_tool() {
        call = ToolCall::new("Bash", json!({ "command": call.input["command"] }));
    }
    Ok(call)
}

/// Arguments given in one field, with the tool that they suggest.
fn given(input: Json<'_>, named: bool) -> Result<(&'static str, Value), Error> {
    let input = match input.parse()? {
        Value::String(text) if text.trim_start().starts_with('{') => match parse_embedded(&text) {
            Ok(arguments) => arguments,
            Err(limit @ Error::Limit { .. }) => return Err(limit),
            Err(_) => text.into(),
        },
        input @ (Value::Object(_) | Value::String(_) | Value::Array(_)) => input,
        _ => return Err(not_a("tool input", "JSON object")),
    };
    Ok(match input {
        Value::Object(_) if input.get("command").is_some() => ("Bash", input),
        Value::String(_) | Value::Array(_) if !named => ("Bash", json!({ "command": input })),
        _ => ("", input),
    })
}

/// Arguments that lie in the payload itself, as in the generic JSON and Cursor's shell and file events.
fn spread(channel: Channel, fields: &Object<'_>, named: bool) -> Result<(&'static str, Value), Error> {
    let mut arguments = Map::new();
    for name in ["command", "patch", "edits", "old_string", "new_string", "content"] {
        if let Some(value) = fields.get(&[name]) {
            arguments.insert(name.into(), value.parse()?);
        }
    }
    let tool = match () {
        () if fields.has("command") => "Bash",
        () if fields.has("patch") => return Ok(patch(fields)),
        () if fields.has("edits") => "MultiEdit",
        () if channel.sender.profile().has_tool_events && fields.has("file_path") => {
            return Ok(("Read", json!({})));
        }
        () if fields.has("content") => "Write",
        () if fields.get(PATH).is_some() => "Edit",
        () if named => "",
        () => return Err(Error::Payload("it names no tool and has no input".into())),
    };
    Ok((tool, arguments.into()))
}

/// `patch` is a whole patch, or else the hunks or the new text of the file at `path`.
fn patch(fields: &Object<'_>) -> (&'static str, Value) {
    let text = fields.text(&["patch"]).unwrap_or_default();
    let starts = |marks: &[&str]| marks.iter().any(|mark| text.trim_start().starts_with(mark));
    match fields.text(PATH).filter(|_| !starts(&["*** ", "--- ", "diff "])) {
        None => ("apply_patch", json!({ "patch": text })),
        Some(path) if starts(&["@@", "+", "-"]) => {
            let patch =
                format!("*** Begin Patch\n*** Update File: {path}\n{}\n*** End Patch", text.trim_end());
            ("apply_patch", json!({ "patch": patch }))
        }
        Some(_) => ("Edit", json!({ "old_string": "", "new_string": text })),
    }
}

fn not_a(what: &str, wanted: &str) -> Error {
    Error::Payload(format!("the {what} is not a {wanted}"))
}
