//! The rule reference, and `doctor`'s findings.

use axum::Json;
use serde_json::{Value, json};

use super::{Failure, blocking};
use crate::setup::Places;
use crate::setup::doctor::Diagnosis;
use crate::{Example, Kind, Rule};

/// `GET /api/rules`
pub(super) async fn rules() -> Json<Value> {
    let shown = |examples: &[Example]| examples.iter().map(Example::to_string).collect::<Vec<_>>();
    let described = |rule: &Rule| {
        json!({
            "id": rule.id,
            "kind": rule.kind,
            "verdict": rule.verdict,
            "catches": rule.catches,
            "why": rule.why,
            "instead": rule.instead,
            "flags": shown(rule.flags),
            "allows": shown(rule.allows),
        })
    };
    Json(json!({"kinds": Kind::ALL, "rules": crate::rules().map(described).collect::<Vec<_>>()}))
}

/// `GET /api/doctor`
pub(super) async fn doctor() -> Result<Json<Diagnosis>, Failure> {
    blocking(|| {
        let places = Places::around(&std::env::current_dir()?).map_err(Failure::internal)?;
        Ok(Json(Diagnosis::of(&places.present(), &places)))
    })
    .await
}
