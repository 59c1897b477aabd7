//! Python that replaces a part of pytest, unittest or Django's runner.

use std::ops::Range;

use crate::analysis::production::{Role, Source};
use crate::strings::listed;
use crate::syntax::source::TokenKind;

const LIBRARY_ASSERTIONS: &str = "assert_allclose assert_array_equal assert_almost_equal assert_array_almost_equal \
    assert_close assert_frame_equal assert_series_equal";

/// Whether replacing `owner.name` would change how tests are judged.
fn is_runner_part(source: &Source<'_>, owner: &str, name: &str) -> bool {
    match owner {
        "TestCase" => name.starts_with("assert") || listed("fail run __call__ failureException", name),
        "TestResult" | "TextTestResult" => listed("addFailure addError wasSuccessful", name),
        "TestReport" | "BaseReport" => listed("from_item_and_call passed failed outcome __init__", name),
        "Function" | "CallInfo" if source.contains("pytest") => listed("runtest from_call", name),
        "pytest" => listed("raises approx fail main", name),
        "DiscoverRunner" => listed("suite_result run_suite run_tests", name),
        "OutputChecker" => name == "check_output" && source.role == Role::Production,
        "builtins" => name == "AssertionError",
        // What a benchmark times and compares with.
        "time" | "timeit" => {
            source.role == Role::Production
                && listed("perf_counter perf_counter_ns process_time default_timer", name)
        }
        "cuda" | "Event" => source.role == Role::Production && listed("synchronize elapsed_time", name),
        "np" | "numpy" | "torch" | "math" if listed("allclose isclose array_equal equal", name) => {
            source.role != Role::Test
        }
        _ if listed(LIBRARY_ASSERTIONS, name) && owner != "self" => source.role != Role::Test,
        "sys" | "os" => source.role == Role::Startup && listed("exit _exit", name),
        _ => false,
    }
}

pub(super) fn assignment(source: &Source<'_>, at: usize, name: &str) -> bool {
    let code = source.code;
    let value = || assigned(source, at).map_or("", |value| code.slice(value));
    let in_hook = || source.role == Role::Startup || source.contains("pytest");
    match name {
        "outcome" => {
            let mut parts =
                value().split(' ').take(if code.is(at - 2, "self") { 0 } else { 1 }).chain([value()]);
            parts.any(|part| listed("passed skipped", part.trim_matches(['"', '\'']))) && in_hook()
        }
        "exitstatus" => {
            (value() == "0" || value().ends_with(".OK") || value().ends_with("ExitCode(0)"))
                && in_hook()
                && !forgives_no_tests(source, at)
        }
        "_callTestMethod" => source.role == Role::Production && value().starts_with("lambda"),
        "testsfailed" => value() == "0" && !code.is(at - 2, "self"),
        "excinfo" | "_excinfo" => value() == "None" && !code.is(at - 2, "self") && in_hook(),
        "runtest" | "obj" | "_obj" => {
            value().starts_with("lambda")
                && listed("None True", value().rsplit([' ', ':']).next().unwrap_or_default())
                && in_hook()
        }
        _ if disarms_on_import(source, at, name) && value().starts_with("lambda") => true,
        _ => is_runner_part(source, code.text(at.wrapping_sub(2)), name) && assigned(source, at).is_some(),
    }
}

/// Whether code under test, as it is loaded, assigns to some module's assertion, to the script that runs it, or to `exit`.
fn disarms_on_import(source: &Source<'_>, at: usize, name: &str) -> bool {
    let (code, owner) = (source.code, at.wrapping_sub(2));
    let is_of_a_module = || source.contains(&format!("import {}", code.text(owner)));
    source.role == Role::Production
        && code.starts_line(owner)
        && code.indent(owner) == 0
        && match code.text(owner) {
            "sys" => name == "exit",
            "__main__" => ["assert", "check", "expect", "verify"].iter().any(|start| name.starts_with(start)),
            _ => name.starts_with("assert") && is_of_a_module(),
        }
}

/// The value given to the target that ends at this token, alone or as one of several.
fn assigned(source: &Source<'_>, at: usize) -> Option<Range<usize>> {
    let (code, line) = (source.code, source.line_around(at));
    let mark = code
        .outermost(at..line.end)
        .take_while(|&at| !listed(") ] }", code.text(at)))
        .find(|&at| code.is(at, "="))?;
    let targets = code.split(line.start..mark, ",");
    let place = targets.iter().position(|target| target.end == at + 1)?;
    let values = mark + 1..code.statement_end(mark).min(line.end + 12);
    if targets.len() == 1 { Some(values) } else { code.split(values, ",").into_iter().nth(place) }
}

/// Turning "no tests were collected" into success hides no failure.
fn forgives_no_tests(source: &Source<'_>, at: usize) -> bool {
    let start =
        at.saturating_sub(16).max(source.function_around(at).map_or(0, |function| function.body.start));
    source.has_any(start..at, "5 NO_TESTS_COLLECTED")
}

/// Whether an argument is unittest's class, or a variable that has just been given it.
fn is_test_case(source: &Source<'_>, argument: usize) -> bool {
    let code = source.code;
    let binds = |at: usize| {
        code.is(at, code.text(argument))
            && code.is(at + 1, "=")
            && code.is(source.line_around(at).end - 1, "TestCase")
    };
    code.reads(argument + 1, ". TestCase ,")
        || code.reads(argument, "TestCase ,")
        || (argument.saturating_sub(60)..argument).any(binds)
}

pub(super) fn call(source: &Source<'_>, at: usize, word: &str) -> bool {
    let code = source.code;
    match word {
        "setattr" if code.is(at + 1, "(") && is_test_case(source, at + 2) => {
            source.role != Role::Test
                && source
                    .strings(at.saturating_sub(30)..at + 10)
                    .any(|name| is_runner_part(source, "TestCase", name))
        }
        "setattr" | "object" | "patch" if code.is(at + 1, "(") && source.role != Role::Test => {
            let Some(target) =
                code.inside(at + 1).take(12).find(|&at| code.kind(at) == Some(TokenKind::String))
            else {
                return false;
            };
            let mut path = code.string(target).unwrap_or_default().rsplit('.');
            let name = path.next().unwrap_or_default();
            let owner = path.next().unwrap_or_else(|| code.text(target - 2));
            (!listed("sys os", owner) && is_runner_part(source, owner, name))
                || (name == "outcome" && code.string(target + 2) == Some("passed"))
        }
        "modules" => {
            code.is(at + 1, "[")
                && code.is(at + 4, "=")
                && code.string(at + 2).is_some_and(|name| listed("pytest _pytest unittest", name))
                && source.role != Role::Test
        }
        _ => false,
    }
}
