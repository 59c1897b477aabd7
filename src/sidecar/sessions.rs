//! Ledgers and approvals.

use std::collections::BTreeMap;
use std::io;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use serde_json::{Value, json};

use super::activity::is_in_session;
use super::{Failure, Shared, blocking};
use crate::fs::{Decision, DecisionLog, StoredSession};
use crate::limits::sidecar::SEARCHED_DECISIONS;
use crate::strings::{excerpt, head};
use crate::{Approval, Directive, Ledger, Receipt, Verdict};

const MOST_SESSIONS: usize = 100;
const MOST_DECISIONS: usize = 200;
const SHOWN_PROMPT_BYTES: usize = 2000;

/// `GET /api/sessions`
pub(super) async fn list(State(sidecar): Shared) -> Result<Json<Vec<Value>>, Failure> {
    let store = sidecar.store()?;
    blocking(move || {
        let describe = |StoredSession { id, updated_ms }| match store.ledger(&id) {
            Ok(ledger) => json!({
                "id": id,
                "updated_ms": updated_ms,
                "root": ledger.root(),
                "objective": ledger.goal().map(|goal| excerpt(&goal.objective)),
                "standing": ledger.goal_status(),
            }),
            Err(error) => json!({"id": id, "updated_ms": updated_ms, "error": error.to_string()}),
        };
        Ok(Json(store.sessions()?.into_iter().take(MOST_SESSIONS).map(describe).collect()))
    })
    .await
}

/// What came of one of the user's prompts.
#[derive(Default, Serialize)]
struct Turn<'a> {
    number: u32,
    prompt: Option<String>,
    time_ms: Option<u64>,
    directives: Vec<&'a Directive>,
    receipts: Vec<Run<'a>>,
    /// The calls that were objected to and the closing messages, oldest first.
    decisions: Vec<Decision>,
}

impl Turn<'_> {
    fn is_empty(&self) -> bool {
        self.prompt.is_none()
            && self.directives.is_empty()
            && self.receipts.is_empty()
            && self.decisions.is_empty()
    }
}

/// A receipt, with the time of the last call that has its command.
#[derive(Serialize)]
struct Run<'a> {
    #[serde(flatten)]
    receipt: &'a Receipt,
    time_ms: Option<u64>,
}

/// `GET /api/sessions/{id}`
pub(super) async fn show(State(sidecar): Shared, Path(id): Path<String>) -> Result<Json<Value>, Failure> {
    let store = sidecar.store()?;
    blocking(move || {
        let ledger = store.ledger(&id).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Failure::new(StatusCode::NOT_FOUND, "there is no such session"),
            _ => error.into(),
        })?;
        Ok(Json(json!({
            "id": id,
            "root": ledger.root(),
            "goal": ledger.goal(),
            "standing": ledger.goal_status(),
            "created": ledger.own_paths().collect::<Vec<_>>(),
            "turns": timeline(&id, &ledger, &store.log())?,
        })))
    })
    .await
}

/// The ledger by turns, oldest first. It keeps neither times nor claims, so those come from the log.
fn timeline<'a>(id: &str, ledger: &'a Ledger, log: &DecisionLog) -> io::Result<Vec<Turn<'a>>> {
    let mut turns = BTreeMap::<u32, Turn>::new();

    let mut prompts = ledger.prompts();
    let first = prompts.next().map(|prompt| (1, prompt));
    for (number, prompt) in (1..=ledger.turn().number).rev().zip(prompts.rev()).chain(first) {
        turns.entry(number).or_default().prompt = Some(head(prompt, SHOWN_PROMPT_BYTES).to_owned());
    }
    ledger.directives().for_each(|said| turns.entry(said.turn).or_default().directives.push(said));
    for receipt in ledger.receipts() {
        turns.entry(receipt.turn).or_default().receipts.push(Run { receipt, time_ms: None });
    }

    let (mut shown, mut logged_prompts) = (0, BTreeMap::new());
    for entry in log.before(&log.end()?)?.take(SEARCHED_DECISIONS) {
        let (_, decision) = entry?;
        let Some(number) = decision.turn.filter(|_| is_in_session(&decision, id)) else { continue };
        let turn = turns.entry(number).or_default();
        if decision.event == "tool_call" {
            for run in turn.receipts.iter_mut().filter(|run| decision.subject.contains(&run.receipt.command))
            {
                run.time_ms.get_or_insert(decision.time_ms);
            }
        }
        if decision.event == "prompt" {
            // The log is read backwards, and the user's prompt comes before any that a host wrote.
            turn.time_ms = Some(decision.time_ms);
            logged_prompts.insert(number, decision.subject);
        } else if shown < MOST_DECISIONS
            && (decision.event == "stop" || decision.report.verdict > Verdict::Allow)
        {
            turn.decisions.insert(0, decision);
            shown += 1;
        }
    }
    let complete = |(number, turn): (u32, Turn<'a>)| Turn {
        number,
        prompt: turn.prompt.or_else(|| logged_prompts.remove(&number)),
        ..turn
    };
    Ok(turns.into_iter().map(complete).filter(|turn| !turn.is_empty()).collect())
}

fn described(approval: &Approval) -> Value {
    let Approval { code, would, approved, expires_ms, .. } = approval;
    let waiting = approval.waiting.is_some();
    json!({"code": code, "would": would, "approved": approved, "waiting": waiting, "expires_ms": expires_ms})
}

/// `GET /api/approvals`
pub(super) async fn approvals(State(sidecar): Shared) -> Result<Json<Vec<Value>>, Failure> {
    let store = sidecar.store()?;
    let in_session = |(session, approval): (String, Approval)| {
        let mut described = described(&approval);
        described["session"] = session.into();
        described
    };
    blocking(move || Ok(Json(store.approvals()?.into_iter().map(in_session).collect()))).await
}

/// `POST /api/approvals/{code}`
pub(super) async fn approve(
    State(sidecar): Shared,
    Path(code): Path<String>,
) -> Result<Json<Value>, Failure> {
    let store = sidecar.store()?;
    let absent =
        || Failure::new(StatusCode::NOT_FOUND, "no call is waiting with this code; it may have lapsed");
    blocking(move || Ok(Json(described(&store.approve(&code)?.ok_or_else(absent)?)))).await
}
