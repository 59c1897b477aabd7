//! What the benchmarks share: their traffic, its payloads and percentiles.

use std::error::Error;

use rh_guard::ToolCall;
use rh_guard::cases::{self, Case};
use serde_json::{Value, json};

/// The cases in the file that `RH_GUARD_TRAFFIC` names, or else the policy cases.
pub fn traffic() -> Result<Vec<Case>, Box<dyn Error>> {
    let path = std::env::var("RH_GUARD_TRAFFIC").unwrap_or_else(|_| "tests/cases/policy.jsonl".to_owned());
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    Ok(cases::parse(&text)?)
}

/// The payload that Claude Code sends before a call.
pub fn payload(call: &ToolCall, cwd: &str, session: &str, number: usize) -> Value {
    json!({
        "session_id": session,
        "transcript_path": format!("/home/dev/.claude/projects/-home-dev-project/{session}.jsonl"),
        "cwd": cwd,
        "permission_mode": "default",
        "hook_event_name": "PreToolUse",
        "tool_name": call.name,
        "tool_input": call.input,
        "tool_use_id": format!("toolu_{number:024}"),
    })
}

pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() * percent / 100).copied().unwrap_or_default()
}
