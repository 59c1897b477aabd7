//! Reads a runner's line of counts: `1 failed, 2 passed`, `Tests run: 3, Failures: 0`, `# fail 1`, `2 problems (1 error)`.

use crate::ledger::CheckKind::{self, Lint, Test, Types};

/// A line with more words than this that no runner uses is a test's name or a log line.
const MOST_STRANGE_WORDS: usize = 6;

pub(super) struct Tally {
    pub kind: CheckKind,
    pub passed: bool,
    /// Whether every word is one that runners use. If not, it may be a test's own logging.
    pub is_sure: bool,
}

/// What a number can count.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Failed,
    Errors,
    Passed,
    Tests,
    Problems,
    Warnings,
    Other,
}

enum Token {
    Number(u64),
    Label(Label),
    /// A word that runners use, and that counts nothing.
    Plain,
    Strange,
}

fn token(word: &str) -> Token {
    let mut buffer = [0; 16];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Token::Strange };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    Token::Label(match &*lower {
        [b'0'..=b'9', ..] => return word.parse().map_or(Token::Plain, Token::Number),
        b"failed" | b"failing" | b"failure" | b"failures" | b"fail" | b"fails" | b"broken" => Label::Failed,
        b"errors" | b"error" | b"errored" => Label::Errors,
        b"passed" | b"passing" | b"pass" | b"succeeded" | b"success" | b"successes" | b"successful" => {
            Label::Passed
        }
        b"examples" | b"example" | b"tests" | b"test" | b"runs" | b"specs" | b"spec" | b"assertions"
        | b"scenarios" | b"scenario" | b"steps" | b"cases" | b"total" | b"doctest" | b"doctests"
        | b"subtests" | b"properties" => Label::Tests,
        b"problem" | b"problems" | b"issue" | b"issues" | b"offense" | b"offenses" => Label::Problems,
        b"warning" | b"warnings" | b"warn" | b"informations" => Label::Warnings,
        b"skipped" | b"skips" | b"skip" | b"pending" | b"ignored" | b"measured" | b"filtered" | b"todo"
        | b"deselected" | b"xfailed" | b"xpassed" | b"suites" | b"suite" | b"files" | b"file" | b"flaky"
        | b"rerun" | b"excluded" | b"canceled" | b"cancelled" | b"aborted" | b"risky" | b"incomplete"
        | b"unexpected" | b"snapshots" => Label::Other,
        b"out" | b"in" | b"s" | b"ms" | b"m" | b"finished" | b"result" | b"ok" | b"ran" | b"run"
        | b"with" | b"of" | b"and" | b"info" | b"summary" | b"time" | b"elapsed" | b"duration"
        | b"seconds" | b"found" | b"checked" | b"source" | b"detected" | b"inspected" | b"executed"
        | b"completed" | b"done" | b"no" | b"slow" | b"occurred" | b"outside" => return Token::Plain,
        _ => return Token::Strange,
    })
}

pub(super) fn tally(line: &str) -> Option<Tally> {
    if !line.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (mut counts, mut strange) = ([None::<u64>; Label::Other as usize + 1], 0);
    // The number or label that is waiting for its other half, and the number that "3 tests failed" goes back to.
    let (mut number, mut label, mut of_tests) = (None, None, None);
    let mut is_separate = false;
    for piece in line.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        if !word.is_empty() {
            if std::mem::take(&mut is_separate) {
                (number, label, of_tests) = (None, None, None);
            }
            let mut count =
                |label: Label, number: u64| counts[label as usize] = counts[label as usize].max(Some(number));
            match (token(word), label.take()) {
                (Token::Number(found), Some(label)) if !piece.ends_with('/') => count(label, found),
                // In "1 of 3 failed" and "2/3 passed", it is the first that counts.
                (Token::Number(found), _) => number = number.or(Some(found)),
                (Token::Label(found), _) => match number
                    .take()
                    .or(of_tests.take())
                    .filter(|_| !piece.ends_with([':', '=']) || found == Label::Tests)
                {
                    Some(number) => {
                        count(found, number);
                        of_tests = (found == Label::Tests).then_some(number);
                    }
                    None => {
                        // In "Test Suites: 1 failed", the count belongs to the word after it.
                        let is_heading =
                            ["suites", "files"].iter().any(|heading| word.eq_ignore_ascii_case(heading));
                        label = Some(found).filter(|_| !is_heading).filter(|&found| {
                            found != Label::Tests
                                || word.eq_ignore_ascii_case("total") && !piece.ends_with(':')
                        })
                    }
                },
                (Token::Plain, _) if matches!(word, "of" | "out") => {}
                (other, _) => {
                    (number, of_tests) = (None, None);
                    strange += usize::from(matches!(other, Token::Strange));
                }
            }
        }
        is_separate |= piece.ends_with([',', '|', ';', '!', '(', ')', '[', ']', '.', '%'])
            || piece.ends_with(':') && label.is_none();
        if strange > MOST_STRANGE_WORDS {
            return None;
        }
    }
    let [failed, errors, passed, tests, problems, warnings, _] = counts;
    let (kind, passed) = match (failed.max(errors), passed.or(tests)) {
        _ if problems.is_some() && failed.is_none() && passed.is_none() => {
            (Lint, errors.or(problems) == Some(0))
        }
        (None, _) if line.contains("no offenses") => (Lint, true),
        (Some(errors), None) if failed.is_none() && (warnings.is_some() || line.contains("ound ")) => {
            (Types, errors == 0)
        }
        (Some(wrong), right) if strange == 0 || right.is_some() && failed.is_some() => {
            (Test, Some(wrong == 0).filter(|&is_well| !is_well || right.or(failed).is_some())?)
        }
        (None, _) if passed > Some(0) => (Test, true),
        _ => return None,
    };
    // .NET ends its count with the name of an assembly.
    let is_sure = strange == 0 || line.contains("Duration:") && line.contains("Total:");
    (is_sure || kind == Test && failed.is_some()).then_some(Tally { kind, passed, is_sure })
}
