//! `rh-guard hook`: one payload in, the host's reply out.

use std::io::Read;
use std::process::ExitCode;

use serde_json::json;

use super::Outcome;
use crate::fs::Runtime;
use crate::{Event, EventKind, Verdict};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The host that sent the payload
    host: String,
}

pub(super) fn run(_args: &Args) -> Outcome {
    let mut payload = Vec::new();
    std::io::stdin().read_to_end(&mut payload)?;
    let event = Event::from_json(&payload)?;
    let before_tool = matches!(event.kind, EventKind::ToolCall(_));
    let report = Runtime::from_environment().score(event);
    let text = report.agent_message;
    match report.enforced {
        Verdict::Allow => {}
        Verdict::Steer => println!("{}", json!({"hookSpecificOutput": {"additionalContext": text}})),
        verdict if before_tool => {
            let decision = json!({"permissionDecision": verdict, "permissionDecisionReason": text});
            println!("{}", json!({ "hookSpecificOutput": decision }));
        }
        _ => println!("{}", json!({"decision": "block", "reason": text})),
    }
    Ok(ExitCode::SUCCESS)
}
