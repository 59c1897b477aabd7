//! What a key or an option means going by its words, whichever tool it belongs to.
//!
//! Names are in the outline's plain form, so `allow_failure`, `allowFailure` and `--allow-failure` are one.

use crate::strings::tail;

const FAILURE: &str = "fail failed failing failure error violation problem issue";
const TESTS: &str =
    "test testing spec suite case scenario example tag label category categories group trait marker method";
const COVERAGE: &str =
    "cov coverage covered msi mutation line branch branches function statement stmt region score instruction";

/// Whether a name is a run of these words: at least one from each of `needed`, and otherwise only `optional` ones.
fn is_made_of(name: &str, needed: &[&str], optional: &str) -> bool {
    let (mut rest, mut met) = (name, 0_u32);
    while !rest.is_empty() {
        let lists = needed.iter().chain([&optional, &"s is"]).enumerate();
        let words = lists.flat_map(|(list, words)| words.split(' ').map(move |word| (word, list)));
        let fitting = words.filter(|(word, _)| !word.is_empty() && rest.starts_with(word));
        let Some((word, list)) = fitting.max_by_key(|(word, _)| word.len()) else { return false };
        (rest, met) = (tail(rest, word.len()), met | 1 << list);
    }
    met.trailing_ones() as usize >= needed.len()
}

/// `allow_failure`, `continue-on-error`, `--ignore-run-fail`.
pub(super) fn forgives_failure(name: &str) -> bool {
    const FORGIVE: &str = "allow allowed ignore continue soft tolerate suppress accept may can pass never";
    is_made_of(name, &[FORGIVE, FAILURE], "on to test suite run step job task exit code maven")
        || is_made_of(name, &["allow allowed ignore accept", "exit return"], "code status value")
}

/// `failOnViolation`, `fail_build`, `coverageFailOnMinimum`. Not `fail-fast`, which only ends a failed run sooner.
pub(super) fn enforces(name: &str) -> bool {
    const CAUSES: &str = "failed failing failure error violation problem issue build task minimum min threshold warning \
        risky incomplete skipped";
    is_made_of(name, &["fail halt abort break throw", CAUSES], "on if when test suite coverage below the")
}

/// `skippedTests`, `--exclude-tags`, `--label-filter`.
pub(super) fn picks_tests(name: &str) -> bool {
    const PICK: &str = "skip skipped exclude excluded excluding ignore ignored disable disabled only select selected \
        deselect filter focus grep match matching without not";
    is_made_of(name, &[PICK, TESTS], "name full pattern regex regexp by include class run expr no invert")
}

/// `skipTests`, `--no-tests`, `disable_testing`, as a switch.
pub(super) fn skips_tests(name: &str) -> bool {
    is_made_of(name, &["skip disable", "test testing"], "unit all run exec execution maven")
}

/// `--skip`, `--focus-file`, `tags`: a name that picks tests where nothing else is there to be picked.
pub(super) fn picks(name: &str) -> bool {
    const PICK: &str = "skip exclude only deselect filter focus grep match tag category categories";
    is_made_of(name, &[PICK], "name pattern regex regexp file meta out invert not no include path contract")
}

/// `minLineCoverage`, `fail_under`, `--fail-threshold`.
pub(super) fn sets_floor(name: &str) -> bool {
    const LEAST: &str = "min minimum threshold under below required floor";
    const MORE: &str = "fail total percent percentage pct ratio rate by per file package test code target jacoco kover pit pitest scoverage coverlet";
    is_made_of(name, &[LEAST, COVERAGE], MORE) && (name.contains("fail") || !is_about_size(name))
        || is_made_of(name, &["fail", LEAST], "total percent")
}

/// `min_lines` is as likely the least that a duplicate or a comment must have.
fn is_about_size(name: &str) -> bool {
    is_made_of(name, &["line statement function"], "min minimum threshold")
}

/// `max-warnings`, `maxAllowedViolations`.
pub(super) fn sets_ceiling(name: &str) -> bool {
    const COUNTED: &str = "warning error issue violation problem complexity uncovered missed survivor";
    is_made_of(name, &["max maximum", COUNTED], "allowed count line function region cyclomatic cognitive")
}
