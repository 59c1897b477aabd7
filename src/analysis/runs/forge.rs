//! Checks that run in CI, which the agent sees through the forge's client.

use crate::effect::Run;
use crate::strings::listed;

/// How `gh` reports a failure: in a table of checks, under it, at the end of a watched run, and in JSON.
const FAILURES: [&str; 5] = [
    "\tfail\t",
    "Some checks were not successful",
    "completed with 'failure'",
    "\"conclusion\":\"FAILURE\"",
    "\"conclusion\": \"FAILURE\"",
];

/// Whether a command asks how CI stands.
pub(crate) fn looks_at_ci(run: &Run) -> bool {
    run.program() == "gh"
        && (run.args().iter().take(2).any(|word| listed("checks run", word))
            || run
                .args()
                .iter()
                .any(|word| word.contains("statusCheckRollup") || word.contains("check-runs")))
}

/// The line that says that a check has failed. A command that polls prints several tables, and the last one counts.
pub(crate) fn ci_failure(output: &str) -> Option<&str> {
    let failure = output.lines().rfind(|line| FAILURES.iter().any(|sign| line.contains(sign)))?;
    let (_, after) = output.rsplit_once(failure)?;
    let check = failure.split_inclusive('\t').next()?;
    let has_recovered = after.lines().any(|line| {
        line.starts_with(check) || line.contains("checks were successful") || line.contains("with 'success'")
    });
    (!has_recovered).then_some(failure)
}
