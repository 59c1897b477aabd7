//! Settings that pick which tests run.

use super::{COVERAGE, JAVA_RUNNERS, JAVA_TIDIERS, Meaning, is_off};
use crate::analysis::configuration::selection::names_one_test;
use crate::strings::listed;

pub(super) fn selection(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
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
        "exclude" | "excludes" | "ignore" if runs_tests() || within("testsuite testfiles") => {
            Meaning::Excludes
        }
        // An edit may show the key without what holds it. Nobody names one test file to another tool.
        "exclude"
            if within("maven vitest phpunit gradle") && names_one_test(value) && !within(JAVA_TIDIERS) =>
        {
            Meaning::Excludes
        }
        "remove"
            if within("compile")
                && (names_one_test(value)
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
