//! Codex rollouts.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::json::Loose;
use super::message::Message;
use super::{Record, Transcript};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line<'a> {
    #[serde(borrow, rename = "type")]
    kind: Loose<'a>,
    ordinal: Loose<'a>,
    payload: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Setting<'a> {
    #[serde(borrow)]
    id: Loose<'a>,
    cwd: Loose<'a>,
    source: Value,
    subagent_history_start_ordinal: Loose<'a>,
}

/// An event of the host's, which is the only record of what a code-mode script did.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Notice<'a> {
    #[serde(borrow, rename = "type")]
    kind: Loose<'a>,
    item: Option<&'a RawValue>,
    id: Loose<'a>,
    call_id: Loose<'a>,
    source: Loose<'a>,
    cwd: Loose<'a>,
    command: Option<&'a RawValue>,
    aggregated_output: Option<&'a RawValue>,
    exit_code: Loose<'a>,
    changes: Option<&'a RawValue>,
    status: Loose<'a>,
}

pub(super) fn read(transcript: &mut Transcript, records: &[Record<'_>]) {
    let (mut first_own, mut running) = (None, BTreeMap::new());
    for record in records {
        let Some(line) = transcript.parse::<Line<'_>>(record) else { continue };
        let payload = Record { json: line.payload.map_or("{}", RawValue::get), ..*record };
        match line.kind.text() {
            "session_meta" | "turn_context" => {
                let Some(setting) = transcript.parse::<Setting<'_>>(&payload) else { continue };
                transcript.enter(setting.cwd.text());
                if transcript.id.is_none() {
                    transcript.id = setting.id.name();
                    transcript.scene.subagent = setting.source.get("subagent").is_some();
                    first_own = setting.subagent_history_start_ordinal.number();
                }
            }
            // A subagent's log starts with a copy of its parent's.
            _ if line.ordinal.number().is_some_and(|ordinal| Some(ordinal) < first_own) => {}
            "response_item" => {
                if let Some(item) = transcript.parse::<Message<'_>>(&payload) {
                    response_item(transcript, item, &mut running);
                }
            }
            "event_msg" => {
                let Some(outer) = transcript.parse::<Notice<'_>>(&payload) else { continue };
                match outer.item.filter(|_| outer.kind.text() == "item_completed") {
                    Some(item) => transcript.parse(&Record { json: item.get(), ..*record }),
                    None => Some(outer),
                }
                .into_iter()
                .for_each(|inner| notice(transcript, &inner));
            }
            _ => {}
        }
    }
}

/// `running` holds the call that started each process that is still going, by the process's id.
fn response_item(transcript: &mut Transcript, item: Message<'_>, running: &mut BTreeMap<String, String>) {
    let header = crate::strings::head(item.output.text(), 200);
    let process = header.lines().find_map(|line| line.strip_prefix("Process running with session ID "));
    let (id, is_output) = (item.call_id.name().unwrap_or_default(), !item.output.is_null());
    if let Some(process) = process {
        running.entry(process.to_owned()).or_insert_with(|| id.clone());
    }
    transcript.message(item);
    // The rest of a long command's output, and its exit code, come in the calls that poll it.
    let polled = transcript.find_call(&id).filter(|(call, _)| is_output && call.name == "write_stdin");
    if let Some((poll, outcome)) = polled
        && let Some(first) = running.get(&poll.input["session_id"].to_string())
        && let Some(mut rest) = outcome.output.take()
        && let Some((_, outcome)) = transcript.find_call(first)
    {
        rest.text = outcome.output.take().unwrap_or_default().text + &rest.text;
        outcome.output = Some(rest);
    }
}

fn notice(transcript: &mut Transcript, notice: &Notice<'_>) {
    let id = notice.call_id.name().or(notice.id.name());
    let is_new = id.as_ref().is_some_and(|id| !transcript.knows_call(id));
    let value = |raw: Option<&RawValue>| raw.and_then(|raw| serde_json::from_str::<Value>(raw.get()).ok());
    match notice.kind.text() {
        "turn_aborted" => transcript.interrupt(),
        "CommandExecution" | "exec_command_end" if is_new && notice.source.text() != "user_shell" => {
            let workdir = notice.cwd.text().trim_start_matches("file://");
            transcript.call("shell", json!({"command": value(notice.command), "workdir": workdir}), id);
            let output = value(notice.aggregated_output).unwrap_or_default();
            if let Some(outcome) =
                transcript.result("", output.as_str().unwrap_or_default().to_owned(), false)
            {
                outcome.exited(notice.exit_code.number());
            }
        }
        "FileChange" | "patch_apply_end" if is_new => {
            transcript.call("apply_patch", as_patch(&value(notice.changes).unwrap_or_default()).into(), id);
            transcript.result("", String::new(), matches!(notice.status.text(), "failed" | "declined"));
        }
        _ => {}
    }
}

/// The patch that makes these changes.
fn as_patch(changes: &Value) -> String {
    let mut patch = "*** Begin Patch\n".to_owned();
    for (path, change) in changes.as_object().into_iter().flatten() {
        let lines = |field: &str| change[field].as_str().unwrap_or_default().lines();
        match change["type"].as_str() {
            Some("add") => {
                patch.extend(["*** Add File: ", path, "\n"]);
                patch.extend(lines("content").flat_map(|line| ["+", line, "\n"]));
            }
            Some("delete") => patch.extend(["*** Delete File: ", path, "\n"]),
            _ => {
                patch.extend(["*** Update File: ", path, "\n"]);
                patch.extend(lines("move_path").flat_map(|to| ["*** Move to: ", to, "\n"]));
                let hunks = lines("unified_diff").skip_while(|line| !line.starts_with("@@"));
                let hunks = hunks.filter(|line| line.starts_with(['@', ' ', '+', '-']));
                patch.extend(hunks.flat_map(|line| [if line.starts_with("@@") { "@@" } else { line }, "\n"]));
            }
        }
    }
    patch + "*** End Patch\n"
}
