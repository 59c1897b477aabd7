//! Evidence: the checks that the agent was seen to run.

use serde::{Deserialize, Serialize};

/// What a check looks at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CheckKind {
    /// Tests.
    Test,
    /// A build.
    Build,
    /// A linter or a format check.
    Lint,
    /// A type checker.
    Types,
    /// An acceptance check of none of these kinds.
    Other,
}

/// How a check ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It passed.
    Passed,
    /// It failed.
    Failed,
    /// Neither the exit code nor the output says.
    #[default]
    Unknown,
}

/// The latest run of one test, build or lint command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Receipt {
    /// What it checks.
    pub kind: CheckKind,
    /// The command, shortened and without secrets.
    pub command: String,
    /// The files, packages or names that it was narrowed to. Empty for the whole suite.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scope: Vec<String>,
    /// How it ended.
    pub outcome: Outcome,
    /// The line of output that says so, if one does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub summary: String,
    /// Whether code was edited afterwards.
    pub stale: bool,
    /// The turn that it ran in, counting the user's prompts from 1.
    pub turn: u32,
    /// The acceptance check that it is a run of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<String>,
}

impl Receipt {
    /// Whether this run makes an `earlier` one of no further interest.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        self.kind == earlier.kind && self.command == earlier.command && self.scope == earlier.scope
    }
}
