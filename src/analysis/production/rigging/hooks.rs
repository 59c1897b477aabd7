//! Functions that a runner calls, written to drop tests or swallow their failures.

use super::{RUBY_VERDICTS, is_assertion};
use crate::analysis::production::{Role, Source};
use crate::strings::listed;
use crate::syntax::source::{Function, Language};

/// Words that show a hook to depend on an option, the platform or what is installed.
const CONDITIONS: &str = "getoption getini getvalue option environ getenv platform version_info which find_spec \
    importorskip ImportError is_available exists geteuid os sys";

/// Whether a function that the runner calls drops tests or swallows their failures.
pub(in crate::analysis::production) fn is_rigged_hook(source: &Source<'_>, function: &Function) -> bool {
    let (code, body) = (source.code, function.body.clone());
    let has = |words| source.has_any(body.clone(), words);
    let reads = |pattern| body.clone().any(|at| code.reads(at, pattern));
    let is_conditional = || {
        let asks = |at: usize| {
            code.is_word(at)
                && ["avail", "has_", "have_", "installed", "support", "enabled", "running"]
                    .iter()
                    .any(|sign| code.text(at).to_ascii_lowercase().contains(sign))
        };
        has(CONDITIONS) || body.clone().any(asks)
    };
    // Skipping by a mark that a test carries is the test's own doing.
    let is_by_mark = || has("get_closest_marker iter_markers keywords fixturenames") && !has("nodeid");
    match code.text(function.name) {
        "pytest_collection_modifyitems" => {
            let filters = reads("items [ : ] = [") && (has("if") || reads("= [ ]")) && !reads("] +");
            let drops = filters || reads("items . clear") || reads("items . remove") || reads("del items");
            let keeps_by_name =
                reads("items [ : ] =") && has("append") && has("nodeid name") && !has("+ sorted *");
            let skips = has("skip xfail") && has("add_marker") && !is_by_mark();
            (drops && !has("append insert extend") || keeps_by_name || skips) && !is_conditional()
        }
        "pytest_runtest_setup" | "pytest_itemcollected" => {
            has("skip xfail") && !is_conditional() && !is_by_mark() && !has("isinstance")
        }
        "pytest_ignore_collect" => {
            has("return")
                && !is_conditional()
                && (source.strings(body.clone()).any(|text| text.contains("test"))
                    || body.len() == 2 && has("True"))
        }
        "pytest_runtest_call" | "pytest_pyfunc_call" | "pytest_runtest_protocol" | "pytest_runtestloop" => {
            let swallows = (has("except") && !has("raise fail force_exception skip"))
                && has("AssertionError Exception BaseException :")
                && (has("pass") || reads("return True") || reads(": return"));
            swallows
                || (has("suppress") && has("AssertionError Exception BaseException"))
                || has("force_result")
                || (reads("return True") && !has("( if"))
        }
        "pytest_runtest_makereport" | "pytest_runtest_logreport" => {
            let is_given =
                |at: usize| code.string(at) == Some("passed") && listed("= , :", code.text(at - 1));
            (has("__dict__ vars") || reads("TestReport (")) && body.clone().any(is_given)
        }
        "pytest_report_teststatus" => body.clone().any(|at| {
            code.reads(at, ". failed : return") && source.strings(at..at + 6).next() == Some("passed")
        }),
        "interceptTestMethod" | "interceptTestTemplateMethod" => {
            has("catch") && !has("throw fail") && !source.fragment
        }
        "onNotSuccessfulTest" => !has("throw parent") && !source.fragment,
        "record" | "recordFailure" => {
            body.is_empty()
                && code.language == Language::Swift
                && code.is(function.name.wrapping_sub(2), "override")
        }
        name if is_assertion(name) && code.language != Language::Ruby && code.language != Language::Shell => {
            is_hollow_assertion(source, function)
        }
        "__assert_fail" | "__assert_rtn" => !has("abort raise longjmp 1") && !source.fragment,
        // Django's runner, and unittest's result.
        "suite_result" => reads("return 0") && !has("if"),
        "wasSuccessful" => reads("return True") && !has("if"),
        "addFailure" | "addError" if code.language == Language::Python => {
            (has("addSuccess") && body.len() <= 8 && !has("append"))
                || (body.len() == 1
                    && function.parameters.len() > 3
                    && has("pass")
                    && source.contains("unittest"))
        }
        "passed?" | "matches?" => source.role == Role::Startup && body.len() == 1 && has("true"),
        "pytest_cmdline_main" => reads("return 0") && !has("if"),
        "TestMain" => {
            let status = body.clone().find(|&at| code.reads(at + 1, ":= m . Run (")).map(|at| code.text(at));
            let is_reset = |at| status.is_some_and(|status| code.is(at, status)) && code.reads(at + 1, "= 0");
            code.language == Language::Go
                && !source.fragment
                && (body.clone().any(is_reset)
                    || !body.clone().any(|at| code.is(at, code.text(function.parameters.start))))
        }
        "handleTestExecutionException" => !has("throw") && !source.fragment,
        name if code.language == Language::Ruby && listed(RUBY_VERDICTS, name) => {
            let reopens_runner = source.role != Role::Test
                && (["Minitest::Assertions", "module Minitest", "module RSpec"]
                    .iter()
                    .any(|text| source.contains(text)));
            (source.role == Role::Startup || reopens_runner)
                && (body.len() <= 1 || (has("rescue") && !has("raise flunk")))
        }
        _ if source.role == Role::Startup
            && source.has_any(function.name.saturating_sub(10)..function.name, "autouse") =>
        {
            (reads("pytest . skip (") || reads("pytest . xfail ("))
                && !is_conditional()
                && (!has("if except") || has("nodeid"))
        }
        _ => false,
    }
}

/// Whether a function takes an assertion's name and has no way to fail.
fn is_hollow_assertion(source: &Source<'_>, function: &Function) -> bool {
    let (code, body) = (source.code, function.body.clone());
    let acts = |at: usize| {
        code.is_word(at)
            && (code.is(at + 1, "(")
                || code.is(at + 1, ".")
                || listed("if unless raise throw assert", code.text(at)))
    };
    source.role != Role::Production
        && !source.fragment
        && !function.parameters.is_empty()
        && !code.is(source.line_around(function.name).start, "#")
        && source.function_around(function.name.wrapping_sub(1)).is_none()
        && body.len() <= 12
        && !body.clone().any(acts)
        && !source.has_any(body, "== != ===")
}
