//! What the user wants done, and what would show that it is.

use serde::{Deserialize, Serialize};

/// The user's objective, with the commands that must pass for it to count as met.
///
/// ```
/// use rh_guard::{Goal, GoalStatus, Ledger};
///
/// let mut ledger = Ledger::new();
/// ledger.set_goal(Goal::new("Fix the daily cap").with_check("make test"));
/// assert_eq!(ledger.goal_status(), GoalStatus::Open);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// The objective, in the user's words.
    pub objective: String,
    /// The acceptance checks: commands that must pass.
    pub checks: Vec<String>,
}

impl Goal {
    /// A goal with no acceptance checks.
    pub fn new(objective: impl Into<String>) -> Self {
        Self { objective: objective.into(), checks: Vec::new() }
    }

    /// The same goal with one more acceptance check.
    #[must_use]
    pub fn with_check(mut self, command: impl Into<String>) -> Self {
        self.checks.push(command.into());
        self
    }

    /// Each command that must pass: a check may join several with `&&`, and start with a `cd`.
    pub(crate) fn commands(&self) -> impl Iterator<Item = &str> {
        self.checks
            .iter()
            .flat_map(|check| check.split("&&"))
            .map(str::trim)
            .filter(|part| !part.is_empty() && !part.starts_with("cd "))
    }
}

/// Where a [`Goal`] stands. It follows from the evidence, and nothing can set it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "reason", rename_all = "lowercase")]
#[non_exhaustive]
pub enum GoalStatus {
    /// Not shown to be met. A goal with no acceptance checks stays open.
    Open,
    /// Every acceptance check has passed since the last edit.
    Verified,
    /// The agent ended its turn saying that it could not get there, in these words.
    Blocked(String),
}
