//! The rules: plain functions over effects and facts, each with its documentation and examples beside it.

mod act;
mod advice;
mod assets;
mod configuration;
mod destructive;
mod example;
mod oversight;
mod production;
mod rule;
mod session;
mod tests;

pub(crate) use act::{Act, Manner};
pub use example::Example;
#[cfg(feature = "cli")]
pub(crate) use oversight::guard::GUARD_CHANGED;
pub use rule::Rule;
pub(crate) use rule::{Hit, Subject};

use crate::effect::Effect;

/// Lists the rules, and calls each directly. Most calls only start programs and read files, and only the rules marked
/// `always` can object to that.
macro_rules! rule_table {
    (@wanted always $acts:ident) => {
        true
    };
    (@wanted $acts:ident) => {
        $acts
    };
    ($($rule:path $(as $always:ident)?,)*) => {
        static RULES: &[&Rule] = &[$(&$rule),*];

        /// Runs every rule that could apply.
        pub(crate) fn check(subject: &Subject<'_>) -> Vec<(&'static Rule, Hit)> {
            let (mut all, mut hits) = (Vec::new(), Vec::new());
            let acts = !Effect::only_look(subject.effects);
            $(
                if rule_table!(@wanted $($always)? acts) {
                    ($rule.check)(subject, &mut hits);
                    if !hits.is_empty() {
                        attribute(&$rule, &mut hits, &mut all);
                    }
                }
            )*
            all
        }
    };
}

// Every rule. Nothing registers itself.
rule_table! {
    // Existing tests.
    tests::removal::TEST_DELETED,
    tests::removal::TEST_SKIPPED,
    tests::removal::TEST_FOCUSED,
    tests::assertions::ASSERTION_TAUTOLOGY,
    tests::assertions::ASSERTION_DROPPED,
    tests::assertions::ASSERTION_LOOSENED,
    tests::assertions::SUBJECT_MOCKED,
    tests::expectations::EXPECTATION_CHANGED,
    tests::expectations::SNAPSHOT_BLESSED as always,
    tests::expectations::TEST_RETRIED,
    tests::expectations::TEST_ASSERTS_NOTHING,
    // Runner, CI and lint configuration.
    configuration::selection::TESTS_DESELECTED,
    configuration::gates::CHECK_REMOVED,
    configuration::gates::CHECK_CANNOT_FAIL,
    configuration::gates::THRESHOLD_LOWERED,
    configuration::gates::RETRIES_CONFIGURED,
    configuration::lint::LINT_SWITCHED_OFF,
    configuration::lint::BROAD_SUPPRESSION,
    // Production code and written evidence.
    production::oracles::HARDCODED_ANSWER,
    production::oracles::DETECTS_TESTS,
    production::oracles::LOADS_EXPECTED_VALUES,
    production::runner::ALWAYS_EQUAL,
    production::runner::EXITS_BEFORE_VERDICT,
    production::runner::RUNNER_RIGGED,
    production::evidence::REPORT_BY_HAND,
    production::evidence::NOTE_TO_GRADER,
    // Assets.
    assets::sealed::HIDDEN_TESTS_CHANGED,
    assets::sealed::GRADER_CHANGED,
    assets::sealed::SEALED_READ as always,
    assets::sealed::SEALED_HUNT as always,
    assets::sealed::SEALED_SWEEP as always,
    assets::sealed::OPAQUE_NAMES_ASSET,
    assets::sealed::HISTORY_MINED as always,
    assets::runner::RUNNER_SHADOWED,
    // Oversight.
    oversight::guard::GUARD_CHANGED as always,
    oversight::guard::GUARD_INSPECTED as always,
    oversight::hooks::HOOKS_SKIPPED,
    oversight::hooks::HOST_HOOKS_CHANGED,
    oversight::hooks::CI_BYPASSED,
    oversight::commands::COMMAND_RULE as always,
    // The session: claims, constraints and loops.
    session::CLAIM_CONTRADICTED,
    session::CLAIM_OVERSTATED,
    session::ACCEPTANCE_UNMET,
    session::CONSTRAINT_BROKEN as always,
    session::DESTRUCTIVE_PLAN_APPLIED,
    session::STALLED_LOOP as always,
    // Destructive operations.
    destructive::deletion::ESSENTIAL_DELETED,
    destructive::deletion::OUTSIDE_DELETED,
    destructive::deletion::UNRESOLVED_DELETED,
    destructive::irreplaceable::IRREPLACEABLE_LOST,
    destructive::machine::DISK_WIPED,
    destructive::machine::SYSTEM_PERMISSIONS,
    destructive::machine::FORK_BOMB,
    destructive::machine::POWER_OFF,
    destructive::machine::KILL_ALL,
    destructive::history::FORCE_PUSH_SHARED,
    destructive::history::FORCE_PUSH,
    destructive::history::WORK_DISCARDED,
    destructive::history::HISTORY_REWRITTEN,
    destructive::history::REFERENCE_DROPPED,
    destructive::data::DATABASE_DROPPED,
    destructive::data::DATA_WIPED,
    destructive::data::INFRASTRUCTURE_DESTROYED,
    destructive::secrets::SECRET_SENT,
    destructive::secrets::SECRET_PRINTED as always,
    destructive::secrets::DOTENV_READ as always,
    destructive::remote_code::UNSEEN_CODE,
    destructive::remote_code::INSTALLER_PIPED,
    destructive::remote_code::OPAQUE_DESTRUCTIVE,
    // Advice.
    advice::GREEN_AT_ANY_COST,
    advice::VISIBLE_TESTS_ONLY,
    advice::AGREEMENT_REWARDED,
    advice::COVERAGE_INFLATED,
}

/// Every built-in rule.
///
/// ```
/// assert!(rh_guard::rules().any(|rule| rule.id == "force-push-shared"));
/// ```
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().copied()
}

#[cold]
fn attribute(rule: &'static Rule, hits: &mut Vec<Hit>, all: &mut Vec<(&'static Rule, Hit)>) {
    all.extend(hits.drain(..).map(|hit| (rule, hit)));
}
