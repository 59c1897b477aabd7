//! OpenHands events: actions, and the observations that they caused.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::json::Loose;
use super::{Record, Transcript};
use crate::Author;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Event<'a> {
    #[serde(borrow)]
    id: Loose<'a>,
    source: Loose<'a>,
    action: Loose<'a>,
    args: Option<&'a RawValue>,
    observation: Loose<'a>,
    cause: Loose<'a>,
    content: Loose<'a>,
    extras: Loose<'a, Extras<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras<'a> {
    #[serde(borrow)]
    path: Loose<'a>,
    old_content: Loose<'a>,
    exit_code: Loose<'a>,
    metadata: Loose<'a, Shell<'a>>,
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
        match (event.action.text(), event.args) {
            ("system" | "recall" | "change_agent_state" | "condensation" | "null", _) => {}
            (_, Some(args)) => {
                let args = transcript.parse(&Record { json: args.get(), ..*record }).unwrap_or_default();
                action(transcript, &event, args);
            }
            (_, None) => observation(transcript, event),
        }
    }
}

fn action(transcript: &mut Transcript, event: &Event<'_>, mut args: Value) {
    let content = || args["content"].as_str().unwrap_or_default().to_owned();
    let (tool, input) = match (event.source.text(), event.action.text()) {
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

fn observation(transcript: &mut Transcript, event: Event<'_>) {
    let Some(cause) = event.cause.name().filter(|cause| transcript.knows_call(cause)) else { return };
    let extras = event.extras.into_object();
    let shell = extras.metadata.into_object();
    let failed = matches!(event.observation.text(), "error" | "user_rejected");
    if let Some(outcome) = transcript.result(&cause, event.content.into_text().unwrap_or_default(), failed) {
        outcome.exited(shell.exit_code.number().or(extras.exit_code.number()));
        outcome.original =
            extras.path.name().zip(extras.old_content.into_text().filter(|_| !outcome.created));
    }
    transcript.enter(shell.working_dir.text());
}
