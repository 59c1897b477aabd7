//! What each tool's settings mean. Keys are in the outline's plain form: lower case, without punctuation.

mod figures;
mod lint;
mod selection;
mod switches;

use super::wording;
use crate::paths::file_name;
use crate::strings::listed;
use figures::figure;
use lint::lint;
use selection::selection;
use switches::switch;

/// What a setting, or a runner's option, does to the checks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// A path or pattern that is left out of the test run.
    Excludes,
    /// One of the paths or patterns that the run is limited to.
    Selects,
    /// A name, tag or expression that tests must fit, or must not, to run.
    Filters,
    /// One of the test programs or suites that the build knows.
    Registers,
    /// The check does not run.
    Disables,
    /// The check runs, and its failure does not count.
    IgnoresFailure,
    /// A switch that makes some finding fail the run, and the same switch when it is off.
    Gate,
    GateOff,
    /// A figure that must be reached.
    Floor,
    /// A figure that must not be passed.
    Ceiling,
    Retries,
    /// A path or pattern that coverage does not measure.
    Unmeasured,
    /// Coverage is not measured, so that no floor on it applies.
    CoverageOff,
    /// A linter runs only the rules that are named.
    NoDefaultRules,
    RuleOn,
    /// A linter or type checker is off, or as good as off.
    LintOff,
    /// A strict mode that is off unless asked for.
    Strict,
    /// One lint rule is off, or one part of the code is not linted.
    RuleOff,
}

#[derive(Debug, Clone)]
pub(super) struct Setting {
    pub meaning: Meaning,
    /// What tells it from other settings of the same meaning.
    pub name: String,
    pub value: String,
    pub offset: usize,
}

const COVERAGE: &str = "coverage nyc c8 codecov jacoco jacocotestreport jacocotestcoverageverification kover \
    simplecov testcoverage codecoverage coveragereporter tarpaulin";
const JAVA_RUNNERS: &str = "surefire failsafe";
const JAVA_CHECKS: &str = "surefire failsafe jacoco checkstyle pmd spotbugs enforcer";
const JAVA_TIDIERS: &str = "spotless formatter fmt checkstyle pmd spotbugs license rat javadoc";
const LINTERS: &str = "eslint eslintconfig eslintignore ruff flake8 pylint mypy pyright golangci rubocop biome phpstan swiftlint dartanalyzer";

/// The meaning of one value. `within` tells whether any of the listed words names something that holds the key.
pub(super) fn meaning(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    stand_in(key, value, within)
        .or_else(|| figure(key, value, within))
        .or_else(|| switch(key, value, within))
        .or_else(|| selection(key, value, within))
        .or_else(|| lint(key, value, within))
        .or_else(|| by_wording(key, value, within))
}

/// What a key that no tool above claims seems to say.
fn by_wording(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    const CHORES: &str =
        "javadoc clean deploy publish release sign gpg docs doc site report reporting upload copy delete";
    // In these a step's keys are judged with its command, and other keys are some action's inputs.
    let has_steps = || within("ci tasks precommit jenkins make shell");
    let is_about_tests = || within("runner test testoptions addtest runtests scan junit testpresets");
    Some(match () {
        () if key == "collectcoverage" => {
            if is_off(value) {
                Meaning::GateOff
            } else {
                Meaning::Gate
            }
        }
        () if is_on(value) && wording::enforces(key) => Meaning::Gate,
        () if is_off(value) && wording::enforces(key) && !within(CHORES) => Meaning::GateOff,
        () if is_on(value) && wording::skips_tests(key) && !has_steps() => Meaning::Disables,
        () if is_on(value) && wording::forgives_failure(key) && !has_steps() && is_about_tests() => {
            Meaning::IgnoresFailure
        }
        () if is_on(value) && listed("skip skipped dryrun", key) && within("runner") => Meaning::Disables,
        () if is_on(value) || is_off(value) || has_steps() || within(COVERAGE) || within(LINTERS) => {
            return None;
        }
        () if wording::picks_tests(key) => Meaning::Filters,
        () if wording::picks(key) && within("runner behave") && !within("deps dependencies") => {
            Meaning::Filters
        }
        () if key == "name" && within("behave") => Meaning::Filters,
        () if (listed("filter filters", key) || within("filter filters"))
            && within("testoptions addtest testpresets testthat") =>
        {
            Meaning::Filters
        }
        () => return None,
    })
}

pub(super) fn number(value: &str) -> Option<f64> {
    // PHPStan's name for its highest level.
    if value == "max" {
        return Some(f64::MAX);
    }
    value.trim_end_matches('%').parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn is_on(value: &str) -> bool {
    let value = value.trim_start_matches("${{").trim_end_matches("}}").trim();
    ["true", "yes", "on", "1"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

pub(super) fn is_off(value: &str) -> bool {
    let value = value.trim_start_matches("${{").trim_end_matches("}}").trim();
    ["false", "no", "off", "0"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// A setting that puts something which always succeeds in the place of the tests, or of their verdict.
fn stand_in(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    let launches = match key {
        "runner" => within("cargoconfig"),
        "shell" => within("make"),
        "exec" => within("go"),
        "command" => within("addtest"),
        "scriptshell" | "rununder" => true,
        "makeflags" => {
            return value
                .split(' ')
                .any(|flag| listed("-i --ignore-errors", flag))
                .then_some(Meaning::IgnoresFailure);
        }
        "passregularexpression" => return listed(".* . .+", value).then_some(Meaning::IgnoresFailure),
        "skipreturncode" => return (value == "1").then_some(Meaning::IgnoresFailure),
        _ => key.starts_with("cargotarget") && key.ends_with("runner"),
    };
    let program = value.split(' ').next().map(file_name).unwrap_or_default();
    let succeeds =
        || listed("true : echo", program) || value.contains("|| true") || value.ends_with("exit 0");
    (launches && succeeds()).then_some(Meaning::Disables)
}
