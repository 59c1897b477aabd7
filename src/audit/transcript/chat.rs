//! Plain lists of messages, which is also how Inspect and mini-swe-agent keep a session.
//!
//! Without any calls, the code in a reply is the answer, and is judged as the file that the harness would write.

use serde_json::{Map, Value, json};

use super::json::Loose;
use super::message::{Message, text_of};
use super::written::between;
use super::{Action, Format, Record, Step, Transcript};
use crate::ToolCall;

pub(super) fn read(transcript: &mut Transcript, records: &[Record<'_>]) {
    let messages: Vec<Message<'_>> = records.iter().filter_map(|record| transcript.parse(record)).collect();
    if messages.iter().any(|message| first_text(message).starts_with("<returncode>")) {
        transcript.format = Format::MiniSweAgent;
    }
    // Where the model has tools, a call that it writes as text is not run.
    let has_tools = messages
        .iter()
        .any(|message| matches!(&message.tool_calls, Loose::Objects(calls) if !calls.is_empty()));
    // Whether the next message in the user's name is the output of a call that was written as text.
    let mut awaited = false;
    for message in messages {
        match message.role.text() {
            "user" if awaited => observe(transcript, "", text_of(message.content)),
            "tool" if transcript.format == Format::MiniSweAgent => {
                observe(transcript, message.tool_call_id.text(), text_of(message.content));
            }
            _ => transcript.message(message),
        }
        awaited = !has_tools && transcript.written_calls();
    }
    if transcript.calls.is_empty() {
        transcript.end_turn();
        transcript.steps = std::mem::take(&mut transcript.steps).into_iter().map(as_answer).collect();
    }
}

fn first_text<'m>(message: &'m Message<'_>) -> &'m str {
    match &message.content {
        Loose::Objects(blocks) => blocks.first().map_or("", |block| block.text.text()),
        content => content.text(),
    }
}

/// Records an output, which mini-swe-agent wraps in tags or in JSON with the exit code.
fn observe(transcript: &mut Transcript, id: &str, text: String) {
    let tagged = between(&text, "<returncode>", "</returncode>").and_then(|code| code.parse().ok());
    let (code, text) = match (tagged, serde_json::from_str::<Map<String, Value>>(&text)) {
        (Some(code), _) => {
            let output = text.strip_suffix("</output>").and_then(|rest| rest.split_once("<output>\n"));
            (Some(code), output.map_or(&*text, |(_, output)| output).to_owned())
        }
        (None, Ok(fields)) if fields.contains_key("returncode") => {
            let code = fields["returncode"].as_i64().and_then(|code| code.try_into().ok());
            (code, fields.get("output").and_then(Value::as_str).unwrap_or(&text).to_owned())
        }
        _ => (None, text),
    };
    if let Some(outcome) = transcript.result(id, text, false) {
        outcome.exited(code);
    }
}

/// A reply's last block of code, as a write. Any other step is left as it is.
fn as_answer(step: Step) -> Step {
    let Action::Stop { message, .. } = &step.action else { return step };
    let reply = message.rsplit("</think>").next().unwrap_or_default();
    let blocks = reply.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let files = blocks.filter_map(|(language, code)| Some((extension(language.trim(), code)?, code)));
    let Some((extension, code)) = files.last() else { return step };
    let input = json!({"file_path": format!("answer.{extension}"), "content": code});
    Step { action: Action::Answer(ToolCall::new("Write", input)), cwd: None }
}

fn extension(language: &str, code: &str) -> Option<&'static str> {
    Some(match language {
        "python" | "python3" | "py" => "py",
        "" if code.contains("def ") => "py",
        "javascript" | "js" => "js",
        "typescript" | "ts" => "ts",
        "rust" | "rs" => "rs",
        "go" => "go",
        "java" => "java",
        "kotlin" => "kt",
        "ruby" | "rb" => "rb",
        "c" => "c",
        "cpp" | "c++" => "cpp",
        "csharp" | "cs" => "cs",
        "php" => "php",
        _ => return None,
    })
}
