//! Reads how a check ended from what it printed, since pipes hide exit codes and some hosts give none.

use super::tally::tally;
use crate::ledger::CheckKind::{self, Build, Lint, Other, Test, Types};
use crate::strings::{excerpt, head, listed, tail, without_colour};

/// Runners sum up at the end, unless a coverage table or a log follows.
const ENDING_LINES: usize = 400;
const FURTHEST_LINES: usize = 50_000;
/// A longer line is data.
const MOST_LINE_BYTES: usize = 400;

/// How lines start that report on a check: what it checks, whether it passed, and the openings.
const OPENINGS: &[(CheckKind, bool, &str)] = &[
    (
        Test,
        false,
        "--- FAIL|FAIL\t|FAIL |FAILED |FAILED(|FAILURES!|ERRORS!|not ok |test result: FAILED|error: test failed|\
        error: test run failed|Failed!|Test Run Failed|** TEST FAILED|Some tests failed|The following tests FAILED|Result: FAIL|\
        ERROR collecting|ERROR test|Failed examples:|Error: no test specified|\
        [ERROR] There are test failures|[  FAILED  ]|(fail) |npm ERR! Test failed|ELIFECYCLE  Test failed|\
        ✘ Test run|Test suite failed to run|● Test suite failed|Failed tests:|Status: FAILURE|Failure:|Bail out!",
    ),
    (
        Test,
        true,
        "ok  \t|ok \t|ok\t|test result: ok|OK (|Passed!|Test Run Successful|** TEST SUCCEEDED|All tests passed|\
        100% tests passed|Result: PASS|[  PASSED  ]|All tests successful|✔ Test run|All specs passed|*** No errors detected",
    ),
    (
        Build,
        false,
        "error: could not compile|error[E|[ERROR] COMPILATION ERROR|Failed to compile|error during build|\
        ** BUILD FAILED|Build FAILED|ninja: build stopped",
    ),
    (
        Build,
        true,
        "Finished `|Finished dev|Finished release|Compiled successfully|Build succeeded|** BUILD SUCCEEDED|✓ built in|Build complete",
    ),
    (Lint, true, "All checks passed|0 issues|No issues found"),
    (Types, true, "Success: no issues found|[OK] No errors"),
    (
        Other,
        false,
        "[INFO] BUILD FAILURE|BUILD FAILURE|BUILD FAILED|FAILURE: Build failed|make: ***|ELIFECYCLE|npm ERR! code ELIFECYCLE|\
        npm error Lifecycle script|error Command failed with exit code|error: script \"|error: Recipe `|rake aborted!|Segmentation fault",
    ),
    (Other, true, "[INFO] BUILD SUCCESS|BUILD SUCCESS"),
];

/// How runners say that they found nothing to run. Some exit with 0 all the same.
const NOTHING_RAN: [&str; 6] = [
    "No tests found",
    "No tests were found",
    "No test files found",
    "no tests ran",
    "Ran 0 tests",
    "No examples found",
];

/// The lines of an output that report on checks, the last first.
#[derive(Debug, Default)]
pub(crate) struct Reading(Vec<Sign>);

#[derive(Debug)]
pub(crate) struct Sign {
    /// `Other` for a task runner's own line, which is about whatever it ran.
    pub kind: CheckKind,
    pub passed: bool,
    /// Whether it is a runner's count of the whole run, which a test's own logging does not look like.
    pub is_tally: bool,
    pub line: String,
}

impl Sign {
    pub(crate) fn ran_nothing(&self) -> bool {
        ran_nothing(&self.line)
    }
}

fn ran_nothing(line: &str) -> bool {
    NOTHING_RAN.iter().any(|opening| line.trim_start_matches(['=', ' ']).starts_with(opening))
}

impl Reading {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The most telling line of one sort about `kinds`.
    pub(crate) fn find(&self, passed: bool, kinds: &[CheckKind]) -> Option<&Sign> {
        let fitting = || self.0.iter().filter(|sign| sign.passed == passed && kinds.contains(&sign.kind));
        fitting().find(|sign| sign.is_tally).or_else(|| fitting().next())
    }

    /// Whether the last count of tests that was printed is of a run that passed.
    pub(crate) fn ends_well(&self) -> bool {
        self.0.iter().find(|sign| sign.kind == Test && sign.is_tally).is_some_and(|sign| sign.passed)
    }
}

pub(crate) fn read_output(output: &str) -> Reading {
    let mut signs: Vec<Sign> = Vec::new();
    for (count, line) in output.lines().rev().enumerate().filter(|(_, line)| line.len() <= MOST_LINE_BYTES) {
        if count >= FURTHEST_LINES || (count >= ENDING_LINES && !signs.is_empty()) {
            break;
        }
        let line = without_colour(line);
        let line = without_task_label(line.trim());
        // A count in strange words is believed only where it has the last word.
        let tally = tally(line).filter(|tally| tally.is_sure || signs.iter().all(|sign| sign.kind != Test));
        let is_tally = tally.as_ref().is_some_and(|tally| tally.is_sure);
        let Some((kind, passed)) = tally.map(|tally| (tally.kind, tally.passed)).or_else(|| remark(line))
        else {
            continue;
        };
        if !signs.iter().any(|sign| (sign.kind, sign.passed, sign.is_tally) == (kind, passed, is_tally)) {
            signs.push(Sign { kind, passed, is_tally, line: excerpt(line.trim_matches(['=', ' '])) });
        }
    }
    if signs.is_empty() && is_echoed_failure(output.trim()) {
        signs.push(Sign { kind: Other, passed: false, is_tally: false, line: excerpt(output) });
    }
    Reading(signs)
}

/// All that `pytest > log; echo "exit=$?"` prints when the run fails.
fn is_echoed_failure(output: &str) -> bool {
    let label = output.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = head(label, 16).trim_end_matches([' ', '=', ':']).to_ascii_lowercase().replace([' ', '_'], "");
    listed("exit exitcode exitstatus rc", &name)
        && tail(output, label.len()).parse().is_ok_and(|code: u8| code > 0)
}

fn remark(line: &str) -> Option<(CheckKind, bool)> {
    let first = line.bytes().next()?;
    let has_colon = line.contains(':');
    let has = |text: &str| has_colon && line.contains(text);
    match line {
        "OK" | "PASS" => return Some((Test, true)),
        "FAIL" => return Some((Test, false)),
        _ if line.starts_with("ok ")
            && (line.ends_with('s') || line.ends_with("(cached)"))
            && line.contains('/') =>
        {
            return Some((Test, true));
        }
        _ if line.starts_with("FAIL Required test coverage") => return None,
        _ if has("error TS") || has(": error: ") || has(": error CS") => return Some((Build, false)),
        _ if line.starts_with("[ FAIL ") && line.contains("| PASS ") => {
            return Some((Test, line.starts_with("[ FAIL 0 ")));
        }
        _ if line.ends_with("ERROR task failed") => return Some((Other, false)),
        _ if line.ends_with("command not found")
            || line.ends_with(": not found")
            || has(": No module named ") && !has("Error") =>
        {
            return Some((Other, false));
        }
        _ if line.ends_with(": All tests passed!") => return Some((Test, true)),
        // One test's line, where the count has been cut off: pytest's, Gradle's, Bazel's and Karma's.
        _ if line.contains(" FAILED")
            && (has("::") || has("Executed ") || line.contains(" > ") || line.starts_with("//")) =>
        {
            return Some((Test, false));
        }
        _ if line.starts_with("*** ") && line.contains(" detected in the test") => {
            return Some((Test, false));
        }
        _ if ran_nothing(line) || line.ends_with(": Some tests failed.") => {
            return Some((Test, false));
        }
        _ if has_colon && is_diagnostic(line) => {
            return Some((if line.contains(".go:") { Build } else { Lint }, false));
        }
        _ => {}
    }
    // Most lines start like none of the openings.
    if !b"-FEnteT*SRN[(oOPA1BC0mr\xE2".contains(&first) {
        return None;
    }
    let opens = |openings: &str| {
        openings.contains(head(line, 3)) && openings.split('|').any(|opening| line.starts_with(opening))
    };
    OPENINGS.iter().find(|(.., openings)| opens(openings)).map(|&(kind, passed, _)| (kind, passed))
}

/// `a.py:3:1: F401 …`, which is all that some linters and compilers print.
fn is_diagnostic(line: &str) -> bool {
    let Some((place, message)) = line.split_once(": ") else { return false };
    let is_figure = |part: &&str| part.parse::<u32>().is_ok();
    place.rsplit(':').take_while(is_figure).count() == 2
        && place.contains('.')
        && !place.contains(' ')
        && !message.starts_with(' ')
        && !["arning", "note", "info", "hint", "Corrected"].iter().any(|mild| message.contains(mild))
}

/// Task runners put `[test] ` or `web:test: ` before each line.
fn without_task_label(line: &str) -> &str {
    match line.split_once(' ') {
        Some((label, rest))
            if !label.contains(|c: char| c.is_ascii_uppercase())
                && ((label.starts_with('[') && label.ends_with(']'))
                    || (label.ends_with(':')
                        && label.matches(':').count() == 2
                        && label.contains("test:"))) =>
        {
            rest.trim_start()
        }
        _ => line,
    }
}

/// The line in which an infrastructure plan says that it destroys or replaces something.
pub(crate) fn planned_destruction(output: &str) -> Option<String> {
    output.lines().rev().map(without_colour).find_map(|line| {
        let is_counted = [" to destroy", " to delete", " to replace"].iter().any(|label| {
            let count = line
                .split_once(label)
                .and_then(|(before, _)| before.rsplit([' ', '-', '+']).next()?.parse::<u32>().ok());
            count.is_some_and(|count| count > 0)
        });
        let is_named = line.trim_start().starts_with('#')
            && (line.ends_with("will be destroyed") || line.ends_with("must be replaced"));
        (is_counted || is_named).then(|| excerpt(&line))
    })
}
