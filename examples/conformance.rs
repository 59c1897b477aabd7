//! Prints the conformance suite: the policy cases, with the reports that the Rust API gives.
//!
//! Each line is a word, a space and its data. `case ROOT` begins a session with an empty workspace, `files JSON`
//! writes files, `event JSON` is scored, and `report JSON` is what that must give.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, BufWriter, Write};

use rh_guard::{Event, EventKind, Guard, Workspace, cases};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let (guard, mut out) = (Guard::default(), BufWriter::new(io::stdout().lock()));
    for case in cases::parse(include_str!("../tests/cases/policy.jsonl"))? {
        let written = case.steps.iter().filter_map(|step| step["write"].as_str());
        let paths = Vec::from_iter(
            case.files.keys().map(String::as_str).chain(written).map(|path| case.locate(path)),
        );
        let (mut sent, mut played) = (BTreeMap::new(), Vec::new());
        case.play_with(|event, ledger, workspace| {
            let files = paths.iter().filter_map(|path| Some((path, workspace.read(path)?.to_string())));
            let changed =
                files.filter(|(path, text)| sent.insert(*path, text.clone()).as_ref() != Some(text));
            let report = guard.score(event, ledger, workspace);
            played.push((BTreeMap::from_iter(changed), generic(event), report.clone()));
            report
        });
        writeln!(out, "case {}", case.root())?;
        for (files, event, report) in played {
            writeln!(
                out,
                "files {}\nevent {event}\nreport {}",
                json!(files),
                serde_json::to_string(&report)?
            )?;
        }
    }
    Ok(out.flush()?)
}

fn generic(event: &Event) -> Value {
    let mut json = match &event.kind {
        EventKind::Prompt { text, .. } => json!({ "event": "prompt", "prompt": text }),
        EventKind::Stop { message, .. } => json!({ "event": "stop", "message": message }),
        EventKind::ToolResult(_, output) => {
            json!({ "event": "tool_result", "output": output.text, "exit_code": output.exit_code })
        }
        _ => json!({ "event": "tool_call" }),
    };
    if let Some(call) = event.call() {
        (json["tool"], json["input"], json["call_id"]) =
            (json!(call.name), call.input.clone(), json!(call.id));
    }
    (json["cwd"], json["home"]) = (json!(event.cwd), json!(event.home));
    json
}
