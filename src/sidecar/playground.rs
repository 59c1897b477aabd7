//! An event judged in a made-up session: nothing is stored, no file is read and Jev is not asked.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};

use super::body::Payload;
use super::{Failure, Shared, blocking};
use crate::analysis::short_diff;
use crate::fs::Config;
use crate::guard::Judgement;
use crate::{Event, Guard, Ledger, MemoryWorkspace, NoWorkspace, Report, Workspace};

const PROJECT: &str = "/project";
const DIFF_BYTES: usize = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    /// Any payload's text.
    event: String,
    /// What the user said before it.
    #[serde(default)]
    prompt: String,
    /// The project's files by relative path. With none, nothing is known of any file.
    #[serde(default)]
    files: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub(super) struct Outcome {
    report: Report,
    diff: String,
}

/// `POST /api/playground`
pub(super) async fn try_out(State(sidecar): Shared, payload: Payload) -> Result<Json<Outcome>, Failure> {
    blocking(move || {
        let Trial { event, prompt, files } = payload.json()?;
        let mut event = Event::from_json(event.as_bytes())?;
        event.home = event.home.take().or_else(|| sidecar.home.clone());
        let directory = event.cwd.get_or_insert_with(|| PROJECT.to_owned()).clone();
        let root = event.root.clone().unwrap_or(directory);
        let known: MemoryWorkspace =
            files.iter().map(|(path, text)| (format!("{root}/{path}"), text.as_str())).collect();
        let workspace: &dyn Workspace = if files.is_empty() { &NoWorkspace } else { &known };

        let mut policy = Config::of_user(sidecar.runtime.directories()).with_environment().policy;
        policy.token_in_environment = false;
        let guard = Guard::new(policy);
        let mut ledger = Ledger::new();
        if !prompt.trim().is_empty() {
            guard.score(&Event::prompt(&prompt).in_directory(&root), &mut ledger, workspace);
        }
        let Judgement { mut report, site, changes, .. } = guard.assess(&event, &mut ledger, workspace);
        report.withdraw_approval_code();
        Ok(Json(Outcome { report, diff: short_diff(&changes, &site, DIFF_BYTES) }))
    })
    .await
}
