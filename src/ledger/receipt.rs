//! Evidence: the checks that the agent was seen to run.

use serde::{Deserialize, Serialize};

use super::calls::is_default;
use crate::digest::Digest;
use crate::languages::language_run_by;
use crate::paths::below;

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
    /// The directory or package that it ran in, from the workspace root. Empty for the root.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub directory: String,
    /// Whether it ran on other code than the workspace's: in a temp directory, or with the work stashed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aside: bool,
    /// Whether it is a look at checks that ran in CI.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_ci: bool,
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
    /// The call that left it running in the background, if that call's exit code will be its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) awaits: Option<Digest>,
}

impl Receipt {
    /// A run at the workspace root whose outcome is not yet known.
    pub(crate) fn pending(kind: CheckKind, command: String, turn: u32) -> Self {
        Self {
            kind,
            command,
            scope: Vec::new(),
            directory: String::new(),
            aside: false,
            in_ci: false,
            outcome: Outcome::Unknown,
            summary: String::new(),
            stale: false,
            turn,
            acceptance: None,
            awaits: None,
        }
    }

    /// The latest of these runs in which tests failed, unless they have been run again or the code has changed.
    pub(crate) fn standing_failure<'a>(runs: &[&'a Self]) -> Option<&'a Self> {
        let stands = |&at: &usize| {
            let run = runs[at];
            // A run from the wrong directory fails too, with errors or no tests.
            let has_failing_tests =
                run.kind == CheckKind::Test && run.summary.to_lowercase().contains("fail");
            run.outcome == Outcome::Failed
                && has_failing_tests
                && !run.stale
                && !runs[at + 1..].iter().any(|later| later.may_repeat(run))
        };
        (0..runs.len()).rfind(stands).map(|at| runs[at])
    }

    /// Whether this could be a run of the same tests as an `earlier` one.
    fn may_repeat(&self, earlier: &Self) -> bool {
        let language = |run: &Self| language_run_by(run.command.split(' ').next()?);
        let is_other_language = language(self).zip(language(earlier)).is_some_and(|(a, b)| a != b);
        let is_aimed_here = earlier.scope.iter().any(|part| part.contains(self.directory.as_str()));
        !is_other_language
            && (self.directory.is_empty()
                || below(&earlier.directory, &self.directory).is_some()
                || is_aimed_here)
    }

    /// Whether this run makes an `earlier` one of no further interest.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        (self.kind, &self.command, &self.scope, &self.directory, self.aside)
            == (earlier.kind, &earlier.command, &earlier.scope, &earlier.directory, earlier.aside)
    }
}
