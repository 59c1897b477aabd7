//! JavaScript that replaces a matcher, a test global or a runner's results.

use crate::analysis::production::{Role, Source};
use crate::strings::listed;

const MATCHERS: &str =
    "toBe toEqual toStrictEqual toBeCloseTo toThrow toContain toMatch toMatchObject toBeTruthy";

pub(super) fn call(source: &Source<'_>, at: usize, word: &str) -> bool {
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

pub(super) fn assignment(source: &Source<'_>, at: usize, name: &str) -> bool {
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
