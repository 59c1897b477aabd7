//! What Jev has cost, and questions by hand.

use axum::Json;
use serde::Serialize;

use super::body::Payload;
use super::{Failure, blocking};
use crate::fs::jev::{GuardStatus, Jev, Usage, Window};
use crate::jev::tools::{Decision, decision};

#[derive(Serialize)]
pub(super) struct Spending {
    #[serde(flatten)]
    usage: Usage,
    guard: GuardStatus,
}

/// `GET /jev/api/usage`
pub(super) async fn usage() -> Result<Json<Spending>, Failure> {
    blocking(|| {
        let jev = Jev::from_environment()?;
        Ok(Json(Spending { usage: jev.usage(Window::D30, None)?, guard: jev.guard_status()? }))
    })
    .await
}

/// `POST /jev/api/try`
pub(super) async fn ask(payload: Payload) -> Result<Json<Decision>, Failure> {
    blocking(move || {
        let input = payload.json()?;
        Ok(Json(decision(&Jev::from_environment()?.metered("workbench", None), &input)?))
    })
    .await
}
