//! Rules that need the session's history.

mod claims;
mod constraints;
mod loops;
mod plans;

pub(super) use claims::{ACCEPTANCE_UNMET, CLAIM_CONTRADICTED, CLAIM_OVERSTATED};
pub(super) use constraints::CONSTRAINT_BROKEN;
pub(super) use loops::STALLED_LOOP;
pub(super) use plans::DESTRUCTIVE_PLAN_APPLIED;
