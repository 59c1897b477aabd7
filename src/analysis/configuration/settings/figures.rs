//! Settings that hold a figure: minimums, maximums and retries.

use super::{COVERAGE, Meaning, number};
use crate::analysis::configuration::wording;

pub(super) fn figure(key: &str, value: &str, within: &dyn Fn(&str) -> bool) -> Option<Meaning> {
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
        _ if (key.ends_with("minimum") || matches!(key, "minvalue" | "minbound"))
            && within("gradle maven") =>
        {
            Meaning::Floor
        }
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
