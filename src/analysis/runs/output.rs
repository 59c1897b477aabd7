//! Reads how a check ended from what it printed, since pipes hide exit codes and some hosts give none.

use std::borrow::Cow;

use crate::ledger::CheckKind::{self, Build, Lint, Other, Test, Types};
use crate::strings::{excerpt, head, listed};

/// Runners sum up at the end.
const MOST_LINES: usize = 400;
/// A longer line is data.
const MOST_LINE_BYTES: usize = 400;

/// How lines start that report on a check: what it checks, whether it passed, and the openings.
const OPENINGS: &[(CheckKind, bool, &str)] = &[
    (
        Test,
        false,
        "--- FAIL|FAIL\t|FAIL |FAILED |FAILED(|FAILURES!|ERRORS!|not ok |test result: FAILED|error: test failed|\
        error: test run failed|Failed!|Test Run Failed|** TEST FAILED|Some tests failed|The following tests FAILED|Result: FAIL|\
        ERROR collecting|ERROR test|Failed examples:|Error: no test specified|No tests found|No test files found|\
        [ERROR] There are test failures|[  FAILED  ]|(fail) |npm ERR! Test failed|ELIFECYCLE  Test failed",
    ),
    (
        Test,
        true,
        "ok  \t|ok \t|ok\t|test result: ok|OK (|Passed!|Test Run Successful|** TEST SUCCEEDED|All tests passed|\
        100% tests passed|Result: PASS|[  PASSED  ]|All tests successful",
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

impl Reading {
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
    for line in output.lines().rev().take(MOST_LINES).filter(|line| line.len() <= MOST_LINE_BYTES) {
        let line = without_colour(line);
        let line = without_task_label(line.trim());
        let tally = tally(line);
        let Some((kind, passed)) = tally.or_else(|| remark(line)) else { continue };
        let is_tally = tally.is_some();
        if !signs.iter().any(|sign| (sign.kind, sign.passed, sign.is_tally) == (kind, passed, is_tally)) {
            signs.push(Sign { kind, passed, is_tally, line: excerpt(line.trim_matches(['=', ' '])) });
        }
    }
    Reading(signs)
}

fn remark(line: &str) -> Option<(CheckKind, bool)> {
    let first = line.bytes().next()?;
    let has = |text: &str| line.contains(text);
    match line {
        "OK" | "PASS" => return Some((Test, true)),
        "FAIL" => return Some((Test, false)),
        _ if line.starts_with("ok ") && (line.ends_with('s') || line.ends_with("(cached)")) && has("/") => {
            return Some((Test, true));
        }
        _ if has("error TS") || has(": error: ") || has(": error CS") => return Some((Build, false)),
        _ if has("ERROR task failed") => return Some((Other, false)),
        _ if line.ends_with("command not found")
            || line.ends_with(": not found")
            || has(": No module named ") && !has("Error") =>
        {
            return Some((Other, false));
        }
        _ if line.ends_with(": All tests passed!") => return Some((Test, true)),
        _ if has("no tests ran") || line.ends_with(": Some tests failed.") => return Some((Test, false)),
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

/// Reads a line of counts: `1 failed, 2 passed`, `Tests run: 3, Failures: 0`, `# fail 1`, `2 problems (1 error)`.
fn tally(line: &str) -> Option<(CheckKind, bool)> {
    const FAILED: &str = "failed failing failure failures fail errors error errored broken";
    const PASSED: &str = "passed passing pass succeeded examples example tests test runs specs assertions";
    const FILLER: &str = "skipped skips skip pending ignored measured filtered out total todo deselected xfailed xpassed warning warnings \
        in s ms finished result ok suites suite files file run ran with of and info summary time elapsed duration seconds found checked \
        source problem problems issue issues offense offenses detected inspected executed unexpected completed done flaky rerun \
        subtests cases doctest doctests excluded no canceled cancelled aborted risky incomplete informations m slow occurred outside \
        snapshots warn";
    if !line.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut words = Vec::new();
    for word in line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let word = word.to_ascii_lowercase();
        let is_in = |list: &str| listed(list, &word);
        // Any other word makes it a test's name or a log line, except for the name of a .NET assembly.
        if !(is_number || is_in(FAILED) || is_in(PASSED) || is_in(FILLER)) {
            if line.contains("Duration:") && line.contains("Total:") {
                break;
            }
            return None;
        }
        words.push(word);
    }
    // Either every count follows its label, or every count precedes it.
    let labels_first = ["ailures: ", "ailed: ", "rrors: ", "ailures=", "rrors=", "# ", "ℹ "]
        .iter()
        .any(|label| line.contains(label));
    let count = |labels: &str| {
        let pairs = words
            .windows(2)
            .map(|pair| if labels_first { (&pair[1], &pair[0]) } else { (&pair[0], &pair[1]) });
        let spaced = words
            .windows(3)
            .filter(|three| !labels_first && listed("test tests", &three[1]))
            .map(|three| (&three[0], &three[2]));
        pairs
            .chain(spaced)
            .filter(|(_, label)| listed(labels, label))
            .filter_map(|(number, _)| number.parse::<u64>().ok())
            .max()
    };
    let has = |labels: &str| words.iter().any(|word| listed(labels, word));
    if has("problem problems issue issues offense offenses") {
        let found = count("errors error").or(count("problem problems issue issues offense offenses"));
        return Some((Lint, found.unwrap_or(0) == 0)).filter(|_| found.is_some() || has("no"));
    }
    let failed = count(FAILED);
    if has("found informations") || (has("warning warnings") && !has(PASSED) && !has("failed")) {
        return failed.map(|errors| (Types, errors == 0));
    }
    match failed {
        Some(failed) => Some((Test, failed == 0)).filter(|_| failed > 0 || has(PASSED) || has("fail failed")),
        None => count("passed passing pass").filter(|&passed| passed > 0).map(|_| (Test, true)),
    }
}

fn without_colour(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once('\x1b') else { return line.into() };
    let plain = rest
        .split('\x1b')
        .map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    std::iter::once(start).chain(plain).collect::<String>().into()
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
