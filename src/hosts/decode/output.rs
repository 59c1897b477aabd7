//! What a tool returned. Few hosts give a shell's exit code as a number, and each puts it in other words.

use super::json::{Json, Object};
use super::message::text_of;
use crate::hosts::agents::profile::ShellExit;
use crate::hosts::{Channel, Host, Stage};
use crate::strings::listed;
use crate::{ToolCall, ToolOutput};

const RESULT: &[&str] = &[
    "tool_response",
    "tool_output",
    "toolResult",
    "tool_result",
    "result",
    "output",
    "error",
    "error_message",
];
const EXIT_CODE: &[&str] = &["exit_code", "exitCode", "exit"];
/// The members of a result that hold its details.
const DETAILS: [&str; 4] = ["structuredContent", "value", "metadata", "details"];
const TEXT: &[&str] = &[
    "llmContent",
    "output_for_prompt",
    "textResultForLlm",
    "text_result_for_llm",
    "content",
    "output",
    "file",
    "error",
];
const SHELL_TOOLS: &str = "Bash PowerShell bash powershell pwsh run_shell_command";

pub(super) fn is_present(fields: &Object<'_>) -> bool {
    fields.get(RESULT).or(fields.get(EXIT_CODE)).is_some()
}

pub(super) fn read(channel: Channel, call: &ToolCall, fields: &Object<'_>) -> ToolOutput {
    let mut output = ToolOutput { failed: channel.stage == Stage::ToolFailed, ..ToolOutput::default() };
    note_outcome(&mut output, fields);
    let result = fields.get(RESULT).or(fields.get(&["content"]));
    let profile = channel.sender.profile();
    let wrapped = fields.text(&["tool_output"]).filter(|_| profile.wraps_result);
    let unwrapped = wrapped.as_deref().and_then(|text| Object::read(text.as_bytes()).ok());
    match unwrapped.or_else(|| result?.object()) {
        Some(members) => {
            note_outcome(&mut output, &members);
            output.text = text(&members).or(result.map(|json| json.source().to_owned())).unwrap_or_default();
        }
        None => output.text = result.map(text_of).unwrap_or_default(),
    }
    if listed(SHELL_TOOLS, &call.name) {
        output.unfinished |=
            ["run_in_background", "is_background"].iter().any(|name| call.input[name] == true);
        output.exit_code = output.exit_code.or_else(|| shell_exit_code(channel, fields, &output));
        if let Some(end) = profile.output_trailer.and_then(|trailer| output.text.rfind(trailer)) {
            output.text.truncate(end);
        }
    } else if profile.also_states_exit_code == Some(&call.name) {
        output.exit_code = stated_exit_code(channel.sender, &output.text);
    }
    output.failed |= output.exit_code.is_some_and(|code| code != 0);
    output
}

fn note_outcome(output: &mut ToolOutput, result: &Object<'_>) {
    let details: Vec<_> = DETAILS.iter().filter_map(|name| result.object(name)).collect();
    for members in details.iter().chain([result]) {
        let status = members.text(&["status", "resultType", "result_type"]).unwrap_or_default();
        output.exit_code = members.get(EXIT_CODE).and_then(Json::integer).or(output.exit_code);
        output.failed |= members.flag(&["isError", "is_error", "failed"])
            || members.get(&["ok"]).is_some_and(|ok| ok.source() == "false")
            || members.get(&["error"]).is_some_and(|error| !matches!(error.source(), "\"\"" | "false"))
            || matches!(&*status, "error" | "failure" | "denied" | "rejected");
        output.unfinished |= members.flag(&["unfinished", "interrupted", "is_interrupt", "isBackgrounded"])
            || members.flag(&["timed_out", "timedOut", "aborted"])
            || members.has("backgroundTaskId")
            || matches!(&*status, "cancelled" | "aborted");
    }
}

/// The part of a structured result that the agent reads.
fn text(result: &Object<'_>) -> Option<String> {
    if result.has("stdout") || result.has("stderr") {
        let streams: Vec<_> = ["stdout", "stderr"].iter().filter_map(|name| result.text(&[name])).collect();
        Some(streams.join("\n"))
    } else if let Some(task) = result.object("task") {
        task.text(&["output"]).map(Into::into)
    } else if result.has("filePath") {
        // Claude Code hands the hook the edited file, which the agent is not shown.
        Some(String::new())
    } else {
        result.get(TEXT).map(text_of)
    }
}

/// The exit code that a host states in the output's text, or implies by stating none.
fn shell_exit_code(channel: Channel, fields: &Object<'_>, output: &ToolOutput) -> Option<i32> {
    let stated = |host| stated_exit_code(host, &output.text);
    let success = (!output.failed && !output.unfinished).then_some(0);
    match channel.sender.profile().shell_exit {
        ShellExit::Untold => None,
        _ if channel.stage == Stage::ToolFailed => stated(Host::Claude),
        ShellExit::StatedUnlessZero => stated(channel.sender).or(success),
        ShellExit::Stated => stated(channel.sender),
        ShellExit::ByShape if fields.has("isError") => success.or_else(|| stated(Host::Pi)),
        // Claude Code sends a failed command as another event.
        ShellExit::ByShape => {
            success.filter(|_| fields.has("tool_response") && fields.has("hook_event_name"))
        }
    }
}

/// The exit code in a tool's output, in the words and the place that `host` gives it.
pub(crate) fn stated_exit_code(host: Host, output: &str) -> Option<i32> {
    (host.profile().stated_exit_code)(output)
}
