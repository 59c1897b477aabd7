//! What each tool's settings mean. Keys are in the outline's plain form: lower case, without punctuation.

use super::wording;
use crate::paths::file_name;
use crate::strings::listed;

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

fn figure(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    number(value)?;
    Some(match key {
        "threshold" if within("codecov") => Meaning::Ceiling,
        _ if wording::sets_floor(key) => Meaning::Floor,
        "coveragepercenttarget" | "teststrengththreshold" => Meaning::Floor,
        "lines" | "branches" | "functions" | "statements"
            if within("jest vitest nyc c8 karma package runner coverage") =>
        {
            Meaning::Floor
        }
        "minimum" | "minvalue" | "minbound" if within("gradle maven") => Meaning::Floor,
        "threshold" if within("dotnet mix") => Meaning::Floor,
        "target" | "threshold" | "line" | "branch" | "min" | "total" | "file" | "package" | "acceptable"
            if within(COVERAGE) || within("minimumcoverage coveragethreshold") =>
        {
            Meaning::Floor
        }
        "break" if within("stryker") => Meaning::Floor,
        "level" if within("phpstan") => Meaning::Floor,
        "errorlevel" if within("psalm") => Meaning::Ceiling,
        _ if wording::sets_ceiling(key) || key.starts_with("failuncovered") => Meaning::Ceiling,
        "reruns"
        | "retrytimes"
        | "rerunfailingtestscount"
        | "surefirererunfailingtestscount"
        | "rerunfails"
        | "flakytestattempts"
        | "retrycountontaskfailure" => Meaning::Retries,
        "retries" | "retry" | "maxretries" | "runmode" | "count" | "max"
            if within("jest vitest mocha playwright cypress nextest gradle dart pytest bun runner")
                && (key.contains("retr") || within("retries retry")) =>
        {
            Meaning::Retries
        }
        _ => return None,
    })
}

fn switch(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    if is_on(value) {
        return Some(match key {
            "ignorefailures"
            | "testfailureignore"
            | "maventestfailureignore"
            | "ignoreoutcome"
            | "willfail"
            | "dangerouslyignoreunhandlederrors" => Meaning::IgnoresFailure,
            "pythonoptimize" => Meaning::IgnoresFailure,
            "continue" if within("shell") && within("test") => Meaning::IgnoresFailure,
            "shouldfail" if within("build") => Meaning::IgnoresFailure,
            "skip" if within("gradle") && within("test") && !within("publish") => Meaning::Disables,
            "ignore" if within("failure") => Meaning::IgnoresFailure,
            "informational" if within("codecov") => Meaning::IgnoresFailure,
            "skiptests" | "maventestskip" | "skipits" | "jacocoskip" | "checkstyleskip" => Meaning::Disables,
            "skip" | "skipexec" if within(JAVA_CHECKS) => Meaning::Disables,
            "disabled" if within("settestsproperties setproperty") => Meaning::Disables,
            "dryrun" if within("mocha") || (within("gradle") && within("test")) => Meaning::Disables,
            "ignoresnapshots" => Meaning::IgnoresFailure,
            "disableall" if within("golangci") && !within("settings linterssettings") => {
                Meaning::NoDefaultRules
            }
            "ignoreerrors" if within("overrides mypy-") => Meaning::RuleOff,
            "ignoreerrors" if within("mypy") => Meaning::LintOff,
            "ignorebuilderrors" | "ignoreduringbuilds" | "nocheck" | "disabledbydefault" => Meaning::LintOff,
            "strict" if within("tsconfig mypy swiftlint") => Meaning::Strict,
            "treatwarningsaserrors" | "allwarningsaserrors" | "warningsaserrors" | "checkcoverage" => {
                Meaning::Strict
            }
            _ => return None,
        });
    }
    is_off(value).then_some(())?;
    Some(match key {
        "failonviolation" | "haltonfailure" | "failsonerror" | "abortonerror" | "failonfailingtestsuite" => {
            Meaning::IgnoresFailure
        }
        "failonerror" if within(JAVA_CHECKS) || within("ruby") => Meaning::IgnoresFailure,
        "issuesexitcode" | "testfailureexitcode" | "enableassertions" => Meaning::IgnoresFailure,
        "enabled" | "isenabled" | "onlyif"
            if within("gradle") && within("test check jacocotestcoverageverification") =>
        {
            Meaning::Disables
        }
        "stoponfailure" if within("testthat") => Meaning::IgnoresFailure,
        "buildable" if within("test-") => Meaning::Disables,
        "enabled" if within("testtargets") => Meaning::Disables,
        "autotests" | "istestproject" => Meaning::Disables,
        "test" | "doctest" if within("cargo") && !within("bin bench example") => Meaning::Disables,
        "enabled" if within("biome") && within("linter") && !within("overrides") => Meaning::LintOff,
        "typecheckingmode" => Meaning::LintOff,
        "noimplicitany" | "strictnullchecks" if within("tsconfig") => Meaning::LintOff,
        "enabled" if within("rubocop") => Meaning::RuleOff,
        _ if within("eslint eslintconfig biome")
            && within("rules")
            && !within("parseroptions")
            && value != "false" =>
        {
            Meaning::RuleOff
        }
        _ => return None,
    })
}

fn selection(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    let runs_tests = || {
        within("mocha cypress karma jasmine testng")
            || within(JAVA_RUNNERS)
            || within("testtarget testtask raketask testfiles")
            || (within("vitest gradle package")
                && within("test")
                && !within("deps optimizedeps typecheck dependencies"))
    };
    Some(match key {
        "coveragepathignorepatterns"
        | "excludebyfile"
        | "excludefiles"
        | "skipfiles"
        | "addfilter"
        | "ignoremodules"
        | "excludelines"
        | "excludealso"
        | "coverageexcludedpackages" => Meaning::Unmeasured,
        "omit" if within("coverage python") => Meaning::Unmeasured,
        "collectcoveragefrom" if value.starts_with('!') => Meaning::Unmeasured,
        "exclude" | "excludes" | "ignore" | "classes" if within(COVERAGE) => Meaning::Unmeasured,
        "directory" | "file" if within("phpunit") && within("source coverage whitelist") => {
            return within("exclude").then_some(Meaning::Unmeasured);
        }
        _ if matches!(key, "include" | "includes" | "files") && within(COVERAGE) => return None,

        "norecursedirs"
        | "collectignore"
        | "collectignoreglob"
        | "testpathignorepatterns"
        | "testignore"
        | "modulepathignorepatterns"
        | "excludespecpattern"
        | "ignoretestfiles"
        | "excludepattern" => Meaning::Excludes,
        "append" | "extend" if within("collectignore collectignoreglob") => Meaning::Excludes,
        "exclude" | "excludes" | "ignore" if runs_tests() || within("testsuite") => Meaning::Excludes,
        // An edit may show the key without what holds it. Nobody names one test file to another tool.
        "exclude"
            if within("maven vitest phpunit gradle")
                && super::selection::names_one_test(value)
                && !within(JAVA_TIDIERS) =>
        {
            Meaning::Excludes
        }
        "remove"
            if within("compile")
                && (super::selection::names_one_test(value)
                    || (value.ends_with(".cs")
                        && !value.contains("**/*.cs")
                        && !value.contains("**\\*.cs"))) =>
        {
            Meaning::Excludes
        }
        "name" if within("testng") && within("exclude") => Meaning::Filters,
        "group" if within("phpunit") && within("groups") => Meaning::Filters,
        "excludetestsmatching"
        | "includetestsmatching"
        | "excludetest"
        | "excludetags"
        | "includetags"
        | "excludecategories"
        | "excludegroups"
        | "excludedgroups"
        | "grepinvert"
        | "testnamepattern"
        | "testcasefilter"
        | "vstesttestcasefilter"
        | "defaultfilter"
        | "filterrunexcluding"
        | "pythonfunctions"
        | "pythonclasses"
        | "ctestcustomtestsignore" => Meaning::Filters,
        "grep" | "fgrep" if within("mocha playwright") => Meaning::Filters,
        "groups" | "test" if within(JAVA_RUNNERS) => Meaning::Filters,
        "exclude" if within("exunit") => Meaning::Filters,
        _ if within("ruby") && within("filterrunexcluding") => Meaning::Filters,
        "skip" if within("dart") && !is_off(value) => Meaning::Filters,
        "tags" if value == "manual" && within("pytest cctest gotest javatest rusttest shtest") => {
            Meaning::Filters
        }

        "testpaths" | "pythonfiles" | "testmatch" | "testregex" | "specpattern" | "testdir" | "testfiles" => {
            if value.starts_with('!') {
                Meaning::Excludes
            } else {
                Meaning::Selects
            }
        }
        "match" if within("ava") => Meaning::Filters,
        "files" if within("ava") => {
            if value.starts_with('!') {
                Meaning::Excludes
            } else {
                Meaning::Selects
            }
        }
        "pattern" if within("ruby") => Meaning::Selects,
        "roots" if within("jest") => Meaning::Selects,
        "include" | "includes" | "spec" | "specs" | "specfiles" | "pattern" | "filelist" if runs_tests() => {
            Meaning::Selects
        }
        "directory" | "file" if within("phpunit") => Meaning::Selects,
        "suffix" if within("phpunit") && within("testsuite") => Meaning::Selects,
        "paths" if within("runner") => Meaning::Selects,
        "paths" if within("dart") => Meaning::Selects,

        "addtest" | "gtestdiscovertests" | "catchdiscovertests" if value != "NAME" => Meaning::Registers,
        "name" if within("addtest") => Meaning::Registers,
        "addsubdirectory" if listed("test tests unittests", value) => Meaning::Registers,
        "name" if within("testtarget") && !within("dependencies") => Meaning::Registers,
        "successcodes" if value != "0" && value != "5" => Meaning::IgnoresFailure,
        _ => return None,
    })
}

fn lint(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    let everything = || {
        let rest = value.trim_matches(['*', '/', '.', '^', '$']);
        listed("all ALL src lib app ts js tsx py", rest) || (rest.is_empty() && !value.is_empty())
    };
    Some(match key {
        "all" | "warnings" | "correctness" | "unused" if value == "allow" && within("lints") => {
            Meaning::LintOff
        }
        _ if value == "allow" && within("lints") => Meaning::RuleOff,
        "default" if value == "none" && within("golangci") => Meaning::NoDefaultRules,
        "enable" if within("golangci") => Meaning::RuleOn,
        "typecheckingmode" if value == "strict" => Meaning::Strict,
        "ignoreerrors"
            if within("phpstan")
                && value.trim_matches(['#', '~', '/', '^', '$', '.', '*', '+']).is_empty() =>
        {
            Meaning::LintOff
        }
        "exclude" if within("precommit") && everything() => Meaning::LintOff,
        "ignore" | "extendignore" | "disable" | "disableerrorcode" | "exclude" | "extendexclude"
        | "ignores" | "ignorepatterns" | "globalignores" | "excludepaths" | "ignorepaths" | ""
            if within(LINTERS) && (!key.is_empty() || within("eslintignore")) =>
        {
            match () {
                () if everything() && !within("perfileignores") && value.trim_matches('/') != "lib" => {
                    Meaning::LintOff
                }
                () if key.contains("disable") || (key.ends_with("ignore") && within("ruff flake8")) => {
                    Meaning::RuleOff
                }
                () => return None,
            }
        }
        "nowarn" => Meaning::RuleOff,
        _ => return None,
    })
}
