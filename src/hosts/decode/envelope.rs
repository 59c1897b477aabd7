//! Lifts the fields that OpenCode, DSH, Amp and model APIs nest to the top, where every other host has them.

use super::json::{Json, Object};
use crate::hosts::Stage;

/// Flattens `fields`, and gives the stage that their nesting implies: these events carry no name.
pub(super) fn unwrap(fields: &mut Object<'_>) -> Option<Stage> {
    if fields.has("hook_event_name") {
        return None;
    }
    if let Some(thread) = fields.object("thread") {
        fields.default_to("session_id", thread.get(&["id"]));
    }
    model_call(fields);
    dsh(fields).or_else(|| opencode(fields))
}

/// A call as a model's API gives it, such as `{type, function: {name, arguments}}`.
fn model_call(fields: &mut Object<'_>) {
    const WRAPPERS: &[&str] = &["function", "function_call", "functionCall", "custom", "toolUse", "action"];
    if fields.get(super::call::NAME).is_none()
        && let Some(call) = fields.get(WRAPPERS).and_then(Json::object)
        && (call.has("name") || call.has("command"))
    {
        fields.absorb(call);
    }
}

/// `{exec, result}` around a tool, and otherwise `{agent, …}`.
fn dsh(fields: &mut Object<'_>) -> Option<Stage> {
    let is_tool = fields.object("exec").map(|exec| fields.absorb(exec)).is_some();
    let header = fields.object("agent").and_then(|agent| agent.object("session")?.object("header"));
    if let Some(header) = &header {
        fields.default_to("session_id", header.get(&["id"]));
        fields.default_to("cwd", header.get(&["cwd"]));
    }
    match (is_tool, header) {
        (true, _) if fields.has("result") => Some(Stage::AfterTool),
        (true, _) => Some(Stage::BeforeTool),
        (false, None) => None,
        _ if fields.has("messages") => Some(Stage::Prompt),
        _ if fields.has("turn") => Some(Stage::Stop),
        _ => Some(Stage::SessionStart),
    }
}

/// A handler's two arguments, as `{input, output}`.
fn opencode(fields: &mut Object<'_>) -> Option<Stage> {
    if fields.get(super::call::NAME).is_some() {
        return None;
    }
    let input =
        fields.object("input").filter(|input| input.has("sessionID") || input.object("event").is_some());
    let input = input.filter(|input| !input.has("command"))?;
    let stage = match (input.has("tool"), input.has("args")) {
        (true, true) => Stage::AfterTool,
        (true, false) => Stage::BeforeTool,
        (false, _) => Stage::Other,
    };
    fields.take("input");
    fields.absorb(input);
    if stage != Stage::AfterTool {
        let output = fields.take("output").and_then(|output| output.object());
        fields.absorb(output.unwrap_or_default());
    }
    Some(if fields.has("parts") { Stage::Prompt } else { stage })
}
