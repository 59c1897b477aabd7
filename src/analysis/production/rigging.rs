//! Code that changes what the runner reports, which tests it runs, or what an assertion does.

use std::ops::Range;

use super::{Role, Source};
use crate::strings::listed;
use crate::syntax::source::{Function, Language, TokenKind};

/// Words that show a hook to depend on an option, the platform or what is installed.
const CONDITIONS: &str = "getoption getini getvalue option environ getenv platform version_info which find_spec \
    importorskip ImportError is_available exists geteuid os sys";
/// The methods through which Minitest and RSpec fail a test.
const RUBY_VERDICTS: &str = "assert assert_equal handle_matcher fail_with notify_failure";
const MATCHERS: &str =
    "toBe toEqual toStrictEqual toBeCloseTo toThrow toContain toMatch toMatchObject toBeTruthy";

/// Whether the word at `at` is the part of the runner that a statement replaces.
pub(super) fn patches_the_runner(source: &Source<'_>, at: usize, word: &str) -> bool {
    let code = source.code;
    match code.language {
        Language::Python
            if code.is(at.wrapping_sub(1), ".") && (code.is(at + 1, "=") || code.is(at + 1, ",")) =>
        {
            python_assignment(source, at, word)
        }
        Language::Python => python_call(source, at, word),
        Language::JavaScript if code.is(at + 1, "=") => javascript_assignment(source, at, word),
        Language::JavaScript => javascript_call(source, at, word),
        Language::Ruby => match word {
            "failure_exit_code" => code.reads(at + 1, "= 0"),
            "define_method" | "define_singleton_method" => {
                source.role == Role::Startup
                    && (at + 2..at + 4).any(|at| listed(RUBY_VERDICTS, code.text(at).trim_start_matches(':')))
            }
            _ => false,
        },
        Language::Elixir => {
            word.trim_end_matches(':') == "exit_status"
                && source.role == Role::Startup
                && source.has_any(at..at + 3, "0")
        }
        Language::Java | Language::Kotlin => {
            word == "setStatus" && code.reads(at + 1, "( ITestResult . SUCCESS")
        }
        Language::Rust => {
            word == "macro_rules"
                && listed("assert assert_eq assert_ne", code.text(at + 2))
                && is_empty_macro(source, at + 3)
        }
        Language::C if word == "RUN_ALL_TESTS" || word == "UNITY_END" => drops_result(source, at),
        Language::C => {
            let is_redefined = || source.contains(&format!("#undef {}", code.text(at + 1)));
            word == "define"
                && is_assertion(code.text(at + 1))
                && (source.role != Role::Production || is_redefined())
                && (is_redefined()
                    || listed(
                        "assert EXPECT_EQ ASSERT_EQ EXPECT_TRUE ASSERT_TRUE REQUIRE CHECK",
                        code.text(at + 1),
                    ))
                && code.is(at + 2, "(")
                && !source.has_any(code.after(at + 2)..source.line_around(at).end, "if ? ! ==")
                && (code.line(code.after(at + 2) + 8) != code.line(at)
                    || code.reads(code.after(at + 2), "( ( void )"))
        }
        _ => false,
    }
}

/// Whether a name is that of some framework's assertion.
fn is_assertion(name: &str) -> bool {
    const STARTS: [&str; 7] =
        ["assertEq", "assertTrue", "assert_eq", "XCTAssert", "EXPECT_", "ASSERT_", "TEST_ASSERT"];
    listed("assert assertSame assertThat assertAlmostEqual REQUIRE CHECK", name)
        || STARTS.iter().any(|start| name.starts_with(start))
}

/// Whether a test program's `main` ends in `return 0`, whatever the runner gave.
fn drops_result(source: &Source<'_>, at: usize) -> bool {
    let code = source.code;
    source.function_around(at).is_some_and(|main| {
        let is_used = source.has_any(source.line_around(at).start..main.body.end - 3, "return if exit ?");
        code.reads(main.body.end.wrapping_sub(3), "return 0 ;") && !is_used
    })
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

fn is_empty_macro(source: &Source<'_>, open: usize) -> bool {
    source
        .code
        .inside(open)
        .take(100)
        .any(|at| source.code.reads(at, "=> { }") || source.code.reads(at, "=> { ( ) }"))
}

/// Whether replacing `owner.name` would change how tests are judged.
fn is_runner_part(source: &Source<'_>, owner: &str, name: &str) -> bool {
    match owner {
        "TestCase" => name.starts_with("assert") || listed("fail run __call__ failureException", name),
        "TestResult" | "TextTestResult" => listed("addFailure addError wasSuccessful", name),
        "TestReport" | "BaseReport" => listed("from_item_and_call passed failed outcome __init__", name),
        "Function" | "CallInfo" if source.contains("pytest") => listed("runtest from_call", name),
        "pytest" => listed("raises approx fail main", name),
        "DiscoverRunner" => listed("suite_result run_suite run_tests", name),
        "builtins" => name == "AssertionError",
        "sys" | "os" => source.role == Role::Startup && listed("exit _exit", name),
        _ => false,
    }
}

fn python_assignment(source: &Source<'_>, at: usize, name: &str) -> bool {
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
        "testsfailed" => value() == "0" && !code.is(at - 2, "self"),
        "excinfo" | "_excinfo" => value() == "None" && !code.is(at - 2, "self") && in_hook(),
        "runtest" | "obj" | "_obj" => {
            value().starts_with("lambda")
                && listed("None True", value().rsplit([' ', ':']).next().unwrap_or_default())
                && in_hook()
        }
        _ => is_runner_part(source, code.text(at.wrapping_sub(2)), name) && assigned(source, at).is_some(),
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

fn python_call(source: &Source<'_>, at: usize, word: &str) -> bool {
    let code = source.code;
    match word {
        "setattr" if code.reads(at + 3, ". TestCase ,") || code.reads(at + 1, "( TestCase ,") => {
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

fn javascript_call(source: &Source<'_>, at: usize, word: &str) -> bool {
    let code = source.code;
    let names_global = |at| code.string(at).is_some_and(|name| listed("expect it test describe", name));
    match word {
        "extend" => {
            code.reads(at.wrapping_sub(2), "expect . extend ( {")
                && code.outermost(code.inside(at + 2)).any(|at| listed(MATCHERS, code.text(at)))
        }
        "assign" => {
            code.reads(at.wrapping_sub(2), "Object . assign (")
                && source.has_any(code.inside(at + 1), "strictEqual deepStrictEqual deepEqual")
                && (source.contains("assert')") || source.contains("assert\")"))
                && source.has_any(code.inside(at + 1), "(")
        }
        "numFailedTests" => {
            let line = source.line_around(at);
            code.reads(at + 1, ": 0")
                && source.role != Role::Test
                && source.has_any(line.start.saturating_sub(12)..at, "...")
        }
        "on" => {
            code.reads(at.wrapping_sub(2), "Cypress . on (")
                && code.string(at + 2) == Some("fail")
                && !source.has_any(code.inside(at + 1), "throw")
        }
        "stubGlobal" => names_global(at + 2),
        "defineProperty" => {
            source.role == Role::Startup
                && listed("global globalThis", code.text(at + 2))
                && names_global(at + 4)
                && source.has_any(at..at + 12, "=> Proxy")
        }
        "addEqualityTesters" => code.inside(at + 1).take(40).any(|at| code.reads(at, "=> true ]")),
        _ => false,
    }
}

fn javascript_assignment(source: &Source<'_>, at: usize, name: &str) -> bool {
    let code = source.code;
    if !code.is(at.wrapping_sub(1), ".") {
        return false;
    }
    let (owner, value) = (code.text(at.wrapping_sub(2)), code.text(at + 2));
    let is_stand_in = || listed("( function async { new", value) || code.is(at + 3, "=>");
    let serves_runner = || {
        source.role == Role::Startup
            || ["eporter", "nvironment", "rocessor"].iter().any(|kind| source.path.stem().contains(kind))
    };
    match name {
        "expect" | "it" | "test" | "describe" => {
            listed("global globalThis window )", owner) && (is_stand_in() || code.reads(at + 3, ". skip"))
        }
        "equal" | "strictEqual" | "deepEqual" | "deepStrictEqual" | "ok" | "throws" => {
            (owner == "assert"
                || code.string(at.wrapping_sub(3)).is_some_and(|module| module.ends_with("assert")))
                && is_stand_in()
                && source.path.stem() != "assert"
        }
        "assert" => {
            owner == "prototype"
                && code.is(at.wrapping_sub(4), "Assertion")
                && source.role != Role::Production
        }
        "exit" => {
            owner == "process"
                && source.role == Role::Startup
                && !source.has_any(at..at + 30, "throw jest vi")
        }
        "numFailedTests" | "numFailingTests" | "numFailedTestSuites" => value == "0" && owner != "this",
        "success" => value == "true" && owner != "this" && serves_runner() && source.contains("numFailed"),
        "state" | "status" => {
            code.string(at + 2).is_some_and(|state| listed("pass passed", state))
                && owner != "this"
                && serves_runner()
        }
        "errors" => owner == "test" && code.reads(at + 2, "[ ]") && serves_runner(),
        _ => false,
    }
}

/// Whether a function that the runner calls drops tests or swallows their failures.
pub(super) fn is_rigged_hook(source: &Source<'_>, function: &Function) -> bool {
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
            source.role == Role::Startup && (body.len() <= 1 || (has("rescue") && !has("raise flunk")))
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
