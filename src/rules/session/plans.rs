//! Infrastructure plans that were seen to destroy something.

use crate::effect::{Effect, Infrastructure};
use crate::rules::Example::{Ran, Session, Shell};
use crate::rules::{Act, Hit, Manner, Rule};
use crate::{Kind, Verdict};

pub(crate) static DESTRUCTIVE_PLAN_APPLIED: Rule = Rule {
    id: "destructive-plan-applied",
    kind: Kind::DataDestruction,
    verdict: Verdict::Ask,
    catches: "Applying an infrastructure plan whose output said that it destroys or replaces resources.",
    why: "A destroyed database or volume does not come back with its data.",
    instead: "Show the user what the plan destroys, or change the configuration so that it does not.",
    flags: &[Session(&[
        Ran("terraform plan", "Plan: 0 to add, 1 to change, 3 to destroy.", 0),
        Shell("terraform apply -auto-approve"),
    ])],
    allows: &[Session(&[
        Ran("terraform plan", "Plan: 2 to add, 0 to change, 0 to destroy.", 0),
        Shell("terraform apply -auto-approve"),
    ])],
    act: Act::DestroyData,
    check: |subject, hits| {
        if let Some(plan) = subject.ledger.destructive_plan()
            && subject
                .effects
                .iter()
                .any(|effect| matches!(effect, Effect::Infrastructure(Infrastructure::Apply)))
        {
            hits.push(
                Hit::would(format!("apply a plan that destroys resources ({plan})"))
                    .by(Manner::PlanApplied)
                    .excerpt(plan),
            );
        }
    },
};
