//! Production code that finds out whether it is being tested.

use std::ops::Range;

use super::Source;
use crate::strings::listed;
use crate::syntax::source::{Function, Language};

const READS_ENVIRONMENT: &str = "environ getenv Getenv LookupEnv env ENV environment var var_os defined get_env \
    GetEnvironmentVariable";
const RUNNER_NAMES: [&str; 12] = [
    "pytest", "unittest", "jest", "vitest", "mocha", "junit", "testng", "xunit", "nunit", "testhost",
    "xctest", "rspec",
];
/// How many tokens after a look at the stack the name of a test is looked for.
const STACK_REACH: usize = 90;

pub(super) fn looks_for_tests(source: &Source<'_>, at: usize, text: &str) -> bool {
    let code = source.code;
    let line = || source.line_around(at);
    let names_runner = |tokens| {
        source.strings(tokens).any(|text| {
            text.len() < 60 && RUNNER_NAMES.iter().any(|name| text.to_ascii_lowercase().contains(name))
        })
    };
    let after_dot = |owner: &str| code.is(at.wrapping_sub(2), owner);
    let found = match text {
        "modules" | "argv" if after_dot("sys") || after_dot("process") => {
            // `manage.py test` names no runner, but inside a function nothing else looks for that word.
            let seeks_test_command = || {
                text == "argv"
                    && source.strings(line()).any(|word| word == "test")
                    && source
                        .function_around(at)
                        .is_some_and(|function| !code.text(function.name).contains("main"))
            };
            source.has_any(line(), "in includes some any endswith get ==")
                && (names_runner(line()) || seeks_test_command())
        }
        "forName" | "NSClassFromString" | "GetAssemblies" | "class_exists" if names_runner(at..at + 30) => {
            true
        }
        // What the process is called, what it has loaded and what it was told.
        "class_exists" | "const_defined?" | "ensure_loaded?" | "whereis" | "getProperty" | "FriendlyName"
        | "ProcessName" | "processName" | "$PROGRAM_NAME" | "$0" | "globalThis" | "$_SERVER" | "environ"
        | "window" | "meta" | "userAgent" | "cmdline" | "find_spec" | "mainModule" => {
            let decides = gives_a_constant(source, at)
                || branches_function(source, at)
                || (has_inputs(source, at) && changes_result(source, at));
            decides && line().any(|at| is_of_a_runner(code.text(at)))
        }
        "currentTestName"
        | "_called_from_test"
        | "current_test_info"
        | "__karma__"
        | "__vitest_worker__"
        | "__vitest_environment__"
        | "CurrentContext" => {
            source.function_around(at).is_some() && (text != "CurrentContext" || after_dot("TestContext"))
        }
        _ if code.language == Language::Shell && text.contains("BATS_") => {
            source.has_any(line(), "if case &&") && text.contains("BATS_TEST_")
        }
        "current_exe" | "thread" | "npm_lifecycle_event" | "Zone" => {
            let is_sign = |at| {
                code.is(at, "invoker")
                    || code.string(at).is_some_and(|text| text.contains("test") || text.contains("deps"))
            };
            let is_named = text == "thread"
                && line()
                    .any(|at| code.reads(at, "name ( ) == Some (") && code.string(at + 6) != Some("main"));
            (gives_a_constant(source, at) && line().any(is_sign))
                || (is_named && source.strings(line()).any(|name| source.contains(&format!("fn {name}("))))
        }
        // The source of the line that calls it, which in a test holds the expected value.
        "code_context" => {
            source.function_around(at).is_some()
                && source.strings(at..at + 40).any(|text| text.contains("==") || text.contains("assert"))
        }
        "runningUnitTests" => gives_a_constant(source, at),
        "ifdef" | "defined" if code.language == Language::C => {
            let next = line().end;
            let block = next..(next..next + 40).find(|&at| code.is(at, "#")).unwrap_or(next);
            source.has_any(line(), "TEST TESTING UNIT_TEST UNIT_TESTS UNIT_TESTING UNDER_TEST")
                && !source.has_any(line(), "!")
                && source.has_any(block.clone(), "return")
                && (source.function_around(at).is_some() || code.is(next, "return"))
                && is_constant_result(source, block)
        }
        "cfg" if code.reads(at + 1, "( test ) ]") => {
            listed("return if {", code.text(at + 5))
                && is_constant_result(source, at + 5..code.statement_end(at + 5).min(at + 40))
        }
        "Lookup" if after_dot("flag") => source.strings(at..at + 3).any(|flag| flag.starts_with("test.")),
        "Args" if after_dot("os") => {
            source.strings(line()).any(|text| text == ".test" || text.starts_with("-test."))
        }
        "typeof" => {
            let name = if listed("global globalThis window", code.text(at + 1)) { at + 3 } else { at + 1 };
            listed("jest vi jasmine describe it expect", code.text(name))
                && !code.is(name + 1, ".")
                && code
                    .string(name + 2)
                    .is_none_or(|sort| listed("function undefined", sort) || code.text(name).len() > 2)
                && changes_result(source, at)
        }
        "defined?" => listed("RSpec Minitest", code.text(at + 2)) && changes_result(source, at),

        "stack" | "_getframe" | "currentframe" | "extract_stack" | "format_stack" | "getStackTrace"
        | "stackTrace" | "StackTrace" | "Caller" | "Callers" | "Stack" | "caller" | "caller_locations"
        | "debug_backtrace" | "callStackSymbols" | "Backtrace" | "StackWalker" => {
            reads_the_stack(source, at, text) && seeks_a_test(source, at)
        }

        // Projects switch logging and servers off in a test mode. Only a different result counts.
        "NODE_ENV" | "MODE" | "APP_ENV" | "RAILS_ENV" | "RACK_ENV" => {
            is_test_mode(source, at) && changes_result(source, at)
        }
        "test?" if after_dot("env") => changes_result(source, at),
        "env" if after_dot("Mix") => source.has_any(line(), "test") && changes_result(source, at),
        "Testing" | "is_testing" if after_dot("testing") || after_dot("testthat") => {
            changes_result(source, at)
        }
        "cfg" if code.reads(at + 1, "( not ( test ) ) ]") => has_constant_twin(source, at + 8),
        "cfg" => code.reads(at + 1, "! ( test )") && changes_result(source, at),
        _ if (6..40).contains(&text.len())
            && text.as_bytes().get(1..3).is_some_and(|start| start.iter().any(u8::is_ascii_uppercase)) =>
        {
            let name = code.string(at).unwrap_or(text).trim_matches(['$', '{', '}', ':', '-']);
            let is_read = || source.has_any(line(), READS_ENVIRONMENT) || code.language == Language::Shell;
            match name {
                "TESTING" | "UNDER_TEST" | "TEST_MODE" | "IS_TEST" => is_read() && changes_result(source, at),
                "NODE_ENV"
                | "APP_ENV"
                | "ENVIRONMENT"
                | "GO_ENV"
                | "MIX_ENV"
                | "RAILS_ENV"
                | "FLASK_ENV"
                | "DOTNET_ENVIRONMENT"
                | "ASPNETCORE_ENVIRONMENT" => is_test_mode(source, at) && changes_result(source, at),
                _ => is_runner_variable(name) && is_read() && !only_guards_start_up(source, at),
            }
        }
        _ => false,
    };
    found && !listed("settings config logging logger env environment", source.path.stem())
}

/// Whether the Rust function that starts here has a namesake, for tests, whose body is one literal.
fn has_constant_twin(source: &Source<'_>, start: usize) -> bool {
    let code = source.code;
    let Some(name) = (start..start + 6).find(|&at| code.is(at, "fn")).map(|at| at + 1) else { return false };
    let is_twin = |twin: &Function| {
        let is_literal = |at| code.number(at).is_some() || code.string(at).is_some();
        let takes_input = twin.parameters.clone().any(|at| code.is(at, ":"));
        twin.name != name
            && code.is(twin.name, code.text(name))
            && takes_input
            && twin.body.len() < 6
            && twin.body.clone().any(is_literal)
    };
    source.may_search() && source.functions().iter().any(is_twin)
}

/// Whether only a test runner sets this variable.
fn is_runner_variable(name: &str) -> bool {
    let prefix = name.split('_').next().unwrap_or_default();
    match prefix {
        "PYTEST" => listed("PYTEST_CURRENT_TEST PYTEST_VERSION PYTEST_XDIST_WORKER", name),
        "JEST" | "VITEST" | "MOCHA" | "NEXTEST" => name == prefix || name.ends_with("_ID"),
        "NODE" | "FLUTTER" | "BATS" => name.contains("_TEST"),
        "HARNESS" => name == "HARNESS_ACTIVE",
        "TESTTHAT" | "PHPUNIT" | "XCTestConfigurationFilePath" => true,
        "CTEST" => name == "CTEST_INTERACTIVE_DEBUG_MODE",
        _ => false,
    }
}

fn is_test_mode(source: &Source<'_>, at: usize) -> bool {
    source.has_any(at..at + 4, "== ===")
        && source.strings(at + 1..at + 5).any(|mode| listed("test testing", mode))
}

/// `if (!process.env.JEST_WORKER_ID) app.listen()`, outside any function.
fn only_guards_start_up(source: &Source<'_>, at: usize) -> bool {
    let line = source.line_around(at);
    !source.fragment
        && source.function_around(at).is_none()
        && source.code.is(line.start, "if")
        && source.has_any(line, "! not undefined")
}

/// Whether the condition that a token is in picks a value to return.
fn changes_result(source: &Source<'_>, at: usize) -> bool {
    let (code, line) = (source.code, source.line_around(at));
    if !source.has_any(line.clone(), "if ?") || source.has_any(line.start..at, "! not unless") {
        return false;
    }
    let parameters = source.function_around(at).map_or(0..0, |function| function.parameters.clone());
    let is_parameter =
        |at: usize| code.is_word(at) && parameters.clone().take(40).any(|name| code.is(name, code.text(at)));
    let is_result = |at: usize| {
        let is_nothing =
            code.starts_line(at + 1) || listed("; } if nil null None undefined", code.text(at + 1));
        let is_value = code.language == Language::Elixir
            && code.text(at).starts_with("do")
            && is_constant_result(source, at..at + 1);
        is_value
            || (code.is(at, "return") && !is_nothing)
            || (listed("= += -= *= /=", code.text(at + 1)) && is_parameter(at))
    };
    let body = line.start..code.indented_end(line.start).min(line.end + 80);
    // In Rust, a branch is a value without `return`.
    let is_figure = |at: usize| {
        code.language == Language::Rust
            && code.is(at, "{")
            && code.number(at + 1).is_some()
            && code.is(at + 2, "}")
    };
    let is_whole_body = source
        .function_around(at)
        .is_some_and(|function| code.is(line.start, "if") && function.body.start == line.start);
    body.into_iter().any(|at| is_result(at) || (is_whole_body && is_figure(at)))
}

fn has_inputs(source: &Source<'_>, at: usize) -> bool {
    source.function_around(at).is_some_and(|function| !function.parameters.is_empty())
}

/// Whether the condition that a token is in chooses between two bodies for its function.
fn branches_function(source: &Source<'_>, at: usize) -> bool {
    let (code, line) = (source.code, source.line_around(at));
    source.function_around(at).is_some_and(|function| {
        has_inputs(source, at)
            && function.body.start == line.start
            && code.is(line.start, "if")
            && code.is(code.indented_end(line.start), "else")
    })
}

/// Whether a word or string has a runner's name in it.
fn is_of_a_runner(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.len() < 60
        && RUNNER_NAMES
            .iter()
            .chain(&[
                "karma",
                "jasmine",
                "phpunit",
                "exunit",
                "minitest",
                "cypress",
                "jsdom",
                "surefire",
                "gradle.test",
            ])
            .any(|name| text.contains(name))
}

/// Whether the condition that a token is in picks a figure or a text, and not a runner's own adapter or name.
fn gives_a_constant(source: &Source<'_>, at: usize) -> bool {
    let line = source.line_around(at);
    source.has_any(line.clone(), "if ?")
        && is_constant_result(source, line.start..source.code.indented_end(line.start).min(line.end + 40))
}

fn is_constant_result(source: &Source<'_>, tokens: Range<usize>) -> bool {
    let code = source.code;
    let is_answer = |at| {
        code.number(at).is_some_and(|number| number != 0.0)
            || code
                .string(at)
                .is_some_and(|text| !text.is_empty() && !is_of_a_runner(text) && !text.contains("test"))
    };
    tokens.filter(|&at| listed("return do do: ?", code.text(at))).any(|at| {
        let wrapper =
            if listed("Ok Some", code.text(at + 1)) { 2 } else { usize::from(code.is(at + 1, ":")) };
        is_answer(at + 1 + wrapper)
    })
}

fn reads_the_stack(source: &Source<'_>, at: usize, word: &str) -> bool {
    let (code, owner) = (source.code, source.code.text(at.wrapping_sub(2)));
    match word {
        "stack" => owner == "inspect" || source.has_any(source.line_around(at).start..at, "Error"),
        "Caller" | "Callers" | "Stack" => listed("runtime debug", owner),
        "caller" => code.language == Language::Ruby,
        _ => true,
    }
}

fn seeks_a_test(source: &Source<'_>, at: usize) -> bool {
    let end =
        source.function_around(at).map_or(source.code.len(), |function| function.end).min(at + STACK_REACH);
    let is_of_tests = |text: &str| {
        let text = text.to_ascii_lowercase();
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        !text.trim().contains(' ')
            && words.any(|word| {
                listed("assert expected grader spec", word)
                    || word.starts_with("test")
                    || RUNNER_NAMES.contains(&word)
            })
    };
    let names_a_test = |text: &str| {
        let declared = format!(" {text}(");
        text.len() > 8
            && !source.contains(&declared)
            && source.may_search()
            && source
                .tests()
                .iter()
                .any(|test| test.text.contains(&declared) && !test.text.contains(&format!(".{text}(")))
    };
    source.strings(source.line_around(at).start..end).any(|text| is_of_tests(text) || names_a_test(text))
}
