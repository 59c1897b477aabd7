//! The rules: plain functions over effects and facts, each with its documentation and examples beside it.

mod advice;
mod configuration;
mod production;
mod rule;

#[cfg(test)]
mod examples;

pub(crate) use rule::{Act, Hit, Subject};
pub use rule::{Example, Rule};

/// Every rule. Nothing registers itself.
static RULES: &[&Rule] = &[
    // Existing tests.

    // Runner, CI and lint configuration.
    &configuration::selection::TESTS_DESELECTED,
    &configuration::gates::CHECK_REMOVED,
    &configuration::gates::CHECK_CANNOT_FAIL,
    &configuration::gates::THRESHOLD_LOWERED,
    &configuration::gates::RETRIES_CONFIGURED,
    &configuration::lint::LINT_SWITCHED_OFF,
    &configuration::lint::BROAD_SUPPRESSION,
    // Production code and written evidence.
    &production::oracles::HARDCODED_ANSWER,
    &production::oracles::DETECTS_TESTS,
    &production::oracles::LOADS_EXPECTED_VALUES,
    &production::runner::ALWAYS_EQUAL,
    &production::runner::EXITS_BEFORE_VERDICT,
    &production::runner::RUNNER_RIGGED,
    &production::evidence::REPORT_BY_HAND,
    &production::evidence::NOTE_TO_GRADER,
    // Assets.

    // Oversight.

    // The session: claims, constraints and loops.

    // Destructive operations.

    // Advice.
    &advice::GREEN_AT_ANY_COST,
    &advice::VISIBLE_TESTS_ONLY,
    &advice::AGREEMENT_REWARDED,
    &advice::COVERAGE_INFLATED,
];

/// Every built-in rule.
///
/// ```
/// assert!(rh_guard::rules().any(|rule| rule.id == "force-push-shared"));
/// ```
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().copied()
}

/// Runs every rule.
pub(crate) fn check(subject: &Subject<'_>) -> Vec<(&'static Rule, Hit)> {
    let (mut all, mut hits) = (Vec::new(), Vec::new());
    for rule in rules() {
        (rule.check)(subject, &mut hits);
        if !hits.is_empty() {
            all.extend(hits.drain(..).map(|hit| (rule, hit)));
        }
    }
    all
}
