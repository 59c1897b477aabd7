//! OpenHands events: actions, and the observations that they caused. The SDK nests what older versions keep flat.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::json::Loose;
use super::message::{Message, Part, text_of};
use super::{Record, Transcript};
use crate::Author;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Event<'a> {
    #[serde(borrow)]
    id: Loose<'a>,
    source: Loose<'a>,
    action: Value,
    args: Option<&'a RawValue>,
    observation: Loose<'a, Extras<'a>>,
    cause: Loose<'a>,
    content: Loose<'a>,
    extras: Loose<'a, Extras<'a>>,
    // The SDK's.
    kind: Loose<'a>,
    tool_name: Loose<'a>,
    tool_call_id: Loose<'a>,
    llm_message: Loose<'a, Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras<'a> {
    #[serde(borrow)]
    path: Loose<'a>,
    old_content: Loose<'a>,
    exit_code: Loose<'a>,
    metadata: Loose<'a, Shell<'a>>,
    content: Loose<'a, Part<'a>>,
    is_error: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shell<'a> {
    #[serde(borrow)]
    exit_code: Loose<'a>,
    working_dir: Loose<'a>,
}

pub(super) fn read(transcript: &mut Transcript, records: &[Record<'_>]) {
    for record in records {
        let Some(event) = transcript.parse::<Event<'_>>(record) else { continue };
        match (event.action.as_str().unwrap_or(event.kind.text()), event.args) {
            ("MessageEvent", _) => transcript.message(event.llm_message.into_object()),
            ("ActionEvent", _) if event.action.is_object() => {
                transcript.call(event.tool_name.text(), event.action, event.tool_call_id.name());
            }
            ("ObservationEvent", _) => {
                let mut extras = event.observation.into_object();
                let text = text_of(std::mem::take(&mut extras.content));
                observe(transcript, event.tool_call_id.text(), text, extras.is_error.is_true(), extras);
            }
            ("system" | "recall" | "change_agent_state" | "condensation" | "null", _) => {}
            (_, Some(args)) => {
                let args = transcript.parse(&Record { json: args.get(), ..*record }).unwrap_or_default();
                action(transcript, &event, args);
            }
            (_, None) => {
                let failed = matches!(event.observation.text(), "error" | "user_rejected");
                if let Some(cause) = event.cause.name().filter(|cause| transcript.knows_call(cause)) {
                    let text = event.content.into_text().unwrap_or_default();
                    observe(transcript, &cause, text, failed, event.extras.into_object());
                }
            }
        }
    }
}

fn action(transcript: &mut Transcript, event: &Event<'_>, mut args: Value) {
    let content = || args["content"].as_str().unwrap_or_default().to_owned();
    let (tool, input) = match (event.source.text(), event.action.as_str().unwrap_or_default()) {
        ("user", "message") => return transcript.prompt(content(), Author::User),
        ("agent", "message") => return transcript.say(content()),
        ("agent", "read") => (
            "str_replace_editor",
            json!({"command": "view", "path": args["path"], "view_range": args["view_range"]}),
        ),
        ("agent", "edit") if args["command"].as_str().is_some_and(|command| !command.is_empty()) => {
            // An action carries the fields of every way to edit, and those not in use are null or empty.
            if let Some(fields) = args.as_object_mut() {
                fields.retain(|name, value| {
                    !value.is_null() && !matches!(&**name, "content" | "start" | "end")
                });
            }
            ("str_replace_editor", args)
        }
        ("agent", "write" | "edit") => ("write_file", json!({"path": args["path"], "content": content()})),
        ("agent", "run") => ("execute_bash", json!({"command": args["command"]})),
        ("agent", "run_ipython") => ("execute_ipython_cell", json!({"code": args["code"]})),
        ("agent", "call_tool_mcp") => {
            return transcript.call(
                args["name"].as_str().unwrap_or_default(),
                args["arguments"].clone(),
                event.id.name(),
            );
        }
        ("agent", other) => (other, args),
        _ => return,
    };
    transcript.call(tool, input, event.id.name());
}

fn observe(transcript: &mut Transcript, call: &str, text: String, failed: bool, extras: Extras<'_>) {
    let shell = extras.metadata.into_object();
    if let Some(outcome) = transcript.result(call, text, failed) {
        outcome.exited(shell.exit_code.number().or(extras.exit_code.number()));
        outcome.original =
            extras.path.name().zip(extras.old_content.into_text().filter(|_| !outcome.created));
    }
    transcript.enter(shell.working_dir.text());
}
