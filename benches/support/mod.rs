//! What the benchmarks share: their traffic, its payloads and percentiles.

use std::error::Error;

use rh_guard::ToolCall;
use rh_guard::cases::{self, Case};
use serde_json::Value;

/// The cases in the file that `RH_GUARD_TRAFFIC` names, or else the policy cases.
pub fn traffic() -> Result<Vec<Case>, Box<dyn Error>> {
    let path = std::env::var("RH_GUARD_TRAFFIC").unwrap_or_else(|_| "tests/cases/policy.jsonl".to_owned());
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    Ok(cases::parse(&text)?)
}

/// A payload captured from Claude Code, with this call in it.
pub fn payload(call: &ToolCall, cwd: &str, number: usize) -> Value {
    let captured = include_str!("../../tests/hosts/payloads/claude-code/PreToolUse.Bash.json");
    let mut payload: Value = serde_json::from_str(captured).unwrap_or_default();
    payload["cwd"] = cwd.into();
    payload["tool_name"] = call.name.as_str().into();
    payload["tool_input"] = call.input.clone();
    payload["tool_use_id"] = format!("toolu_{number:024}").into();
    payload
}

pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() * percent / 100).copied().unwrap_or_default()
}
