//! Gemini CLI chats. A message is logged again, whole, each time one of its calls changes state.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::json::Loose;
use super::message::{Part, text_of};
use super::{Record, Transcript};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow, rename = "type")]
    role: Loose<'a>,
    id: Loose<'a>,
    session_id: Loose<'a>,
    kind: Loose<'a>,
    content: Loose<'a, Part<'a>>,
    tool_calls: Loose<'a, Call<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Call<'a> {
    #[serde(borrow)]
    id: Loose<'a>,
    name: Loose<'a>,
    args: Value,
    status: Loose<'a>,
    result: Value,
    result_display: Loose<'a, Display<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Display<'a> {
    #[serde(borrow)]
    file_path: Loose<'a>,
    original_content: Loose<'a>,
}

pub(super) fn read(transcript: &mut Transcript, records: &[Record<'_>]) {
    let mut prompts = BTreeSet::new();
    for record in records {
        let Some(line) = transcript.parse::<Line<'_>>(record) else { continue };
        transcript.id = transcript.id.take().or(line.session_id.name());
        transcript.scene.subagent |= line.kind.text() == "subagent";
        match line.role.text() {
            "user" if line.id.name().is_none_or(|id| prompts.insert(id)) => {
                let text = text_of(line.content);
                // The only record of the directory is the context that the host gives the model.
                if let Some((_, listed)) = text.split_once("**Workspace Directories:**")
                    && text.starts_with("<session_context>")
                {
                    let first = listed.trim_start().lines().next().unwrap_or_default();
                    transcript.enter(first.trim_start_matches(['-', ' ']));
                }
                transcript.user_text(Loose::<Part<'_>>::Text(text.into()));
            }
            "gemini" => {
                let calls = line.tool_calls.into_objects();
                if calls.is_empty() {
                    transcript.say(text_of(line.content));
                }
                calls.into_iter().for_each(|each| call(transcript, each));
            }
            _ => {}
        }
    }
}

fn call(transcript: &mut Transcript, call: Call<'_>) {
    if !transcript.knows_call(call.id.text()) {
        transcript.call(call.name.text(), call.args, call.id.name());
    }
    if !matches!(call.status.text(), "success" | "error" | "cancelled") {
        return;
    }
    let response = &call.result[0]["functionResponse"]["response"];
    let text = response["output"].as_str().or(response["error"].as_str()).unwrap_or_default();
    if let Some(outcome) = transcript.result(call.id.text(), text.to_owned(), call.status.text() != "success")
    {
        let display = call.result_display.into_object();
        let original = display.original_content.into_text().filter(|_| !outcome.created);
        outcome.original = display.file_path.name().zip(original);
    }
}
