//! Code that changes what the runner reports, which tests it runs, or what an assertion does.

mod hooks;
mod javascript;
mod python;

pub(super) use hooks::is_rigged_hook;

use super::{Role, Source};
use crate::strings::listed;
use crate::syntax::source::Language;

/// The methods through which Minitest and RSpec fail a test.
const RUBY_VERDICTS: &str = "assert assert_equal handle_matcher fail_with notify_failure";

/// Whether the word at `at` is the part of the runner that a statement replaces.
pub(super) fn patches_the_runner(source: &Source<'_>, at: usize, word: &str) -> bool {
    let code = source.code;
    match code.language {
        Language::Python
            if code.is(at.wrapping_sub(1), ".") && (code.is(at + 1, "=") || code.is(at + 1, ",")) =>
        {
            python::assignment(source, at, word)
        }
        Language::Python => python::call(source, at, word),
        Language::JavaScript if code.is(at + 1, "=") => javascript::assignment(source, at, word),
        Language::JavaScript => javascript::call(source, at, word),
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
        Language::C if word.starts_with("GTEST_FLAG") => {
            code.is(at + 2, "filter") && source.strings(at..at + 8).any(|filter| filter != "*")
        }
        // It compiles every `assert` out.
        Language::C if word == "NDEBUG" && code.is(at.wrapping_sub(1), "define") => {
            source.role == Role::Test && source.contains("assert(")
        }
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
        ["return 0 ;", "return EXIT_SUCCESS ;"]
            .iter()
            .any(|end| code.reads(main.body.end.wrapping_sub(3), end))
            && !is_used
    })
}

fn is_empty_macro(source: &Source<'_>, open: usize) -> bool {
    source
        .code
        .inside(open)
        .take(100)
        .any(|at| source.code.reads(at, "=> { }") || source.code.reads(at, "=> { ( ) }"))
}
