//! Settings that turn a check, or its power to fail, on or off.

use super::{JAVA_CHECKS, Meaning, is_off, is_on};

pub(super) fn switch(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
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
