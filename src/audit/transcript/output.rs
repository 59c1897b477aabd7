//! A tool's output, from the text that the agent was shown.

use serde_json::Value;

use super::Format;
use crate::hosts::{Host, stated_exit_code};
use crate::strings::{head, listed};
use crate::{ToolCall, ToolOutput};

const ERRORS: [&str; 2] = ["ERROR:\n", "<tool_use_error>"];
const CREATIONS: [&str; 3] =
    ["File created successfully", "Successfully created", "Success. Updated the following files:\nA "];

/// `failed` is what the log says in a field of its own. Not every format has one, so the words count too.
pub(super) fn read(format: Format, call: &ToolCall, text: String, failed: bool) -> ToolOutput {
    let failed = failed || ERRORS.iter().any(|start| text.starts_with(start));
    let is_shell = call.command().is_some();
    // Three hosts state an exit code only when it is not 0. The other formats carry any host's output.
    let (hosts, implies_success): (&[Host], _) = match format {
        Format::ClaudeCode => (&[Host::Claude], true),
        Format::Pi => (&[Host::Pi], true),
        Format::GeminiCli => (&[Host::Gemini], true),
        Format::Codex => (&[Host::Codex], false),
        _ => (&[Host::Claude, Host::Codex, Host::Pi, Host::Gemini], false),
    };
    if implies_success && !is_shell {
        return ToolOutput { text, exit_code: None, failed, unfinished: false };
    }
    let stated = hosts.iter().find_map(|&host| stated_exit_code(host, &text));
    let running = head(&text, 200).contains("\nProcess running with session ID ");
    let (text, enclosed) = unwrapped(&text).unwrap_or((text, None));
    let mut output = ToolOutput::new(text, stated.or(enclosed).or((implies_success && !failed).then_some(0)));
    output.failed |= failed;
    // A shell call that failed with no exit code was refused or cut short.
    output.unfinished = running || (is_shell && failed && output.exit_code.is_none());
    output
}

/// Whether a file tool says that the file is new.
pub(super) fn says_created(output: &ToolOutput) -> bool {
    CREATIONS.iter().any(|start| output.text.starts_with(start))
}

/// A command's own output, and its exit code if that is in the wrapping, where a host has wrapped it.
fn unwrapped(text: &str) -> Option<(String, Option<i32>)> {
    let first_field = text.strip_prefix("{\"").and_then(|rest| head(rest, 12).split('"').next());
    if first_field.is_some_and(|name| listed("output stdout stderr exit_code", name)) {
        let fields: Value = serde_json::from_str(text).ok()?;
        let code = fields["metadata"]["exit_code"].as_i64().or(fields["exit_code"].as_i64());
        let output = fields["output"].as_str().or(fields["stdout"].as_str())?;
        let text = [output, fields["stderr"].as_str().unwrap_or_default()].concat();
        return Some((text, code.and_then(|code| code.try_into().ok())));
    }
    if ["Chunk ID: ", "Exit code: ", "Wall time: "].iter().any(|start| text.starts_with(start)) {
        return Some((text.split_once("\nOutput:\n")?.1.to_owned(), None));
    }
    if let Some(rest) = text.trim_start_matches("<untrusted_context>\n").strip_prefix("Output: ") {
        return Some((rest.rsplit_once(Host::Gemini.profile().output_trailer?)?.0.to_owned(), None));
    }
    let (output, code) =
        text.ends_with(']').then(|| text.rsplit_once("\n[The command completed with exit code "))??;
    Some((output.to_owned(), code.split('.').next()?.parse().ok()))
}
