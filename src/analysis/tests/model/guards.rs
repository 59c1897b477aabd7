//! Assertions that are written as control flow: an `if` that fails the test, or a shell command's status.

use std::ops::Range;

use super::assertions::{Finder, LONGEST_CHAIN};
use super::clauses::{Clause, starts_statement};
use super::patterns::fits;
use super::{Check, Relation, Role, conditions};
use crate::syntax::source::{Language, TokenKind};

#[rustfmt::skip]
pub(super) const FAILURES: &[&str] = &[
    "t . Error*", "t . Fatal*", "t . Fail*", "tb . Error*", "tb . Fatal*", "b . Fatal*", "fail", "flunk", "self . fail",
    "pytest . fail", "Assert . Fail", "Assert . fail", "$this -> fail", "self :: fail", "static :: fail", "XCTFail", "Issue . record", "panic !", "FAIL",
    "ADD_FAILURE", "TEST_FAIL*", "raise AssertionError", "throw new AssertionError", "throw AssertionError", "die",
];
/// What fails a test only when a condition guards it; alone, it is as likely to be part of a stub.
const GUARDED_FAILURES: &[&str] = &[
    "exit 1",
    "return 1",
    "exit ( 1",
    "sys . exit ( 1",
    "process . exit ( 1",
    "throw new Error",
    "failures ++",
    "FAIL*",
];

impl Finder<'_> {
    /// An `if` with a branch that fails the test.
    pub(super) fn guard(&mut self, keyword: usize) -> Option<Range<usize>> {
        let code = self.code;
        let clause = Clause::at(code, keyword)?;
        let failure = |body: Range<usize>| {
            let statements = code.outermost(body.clone()).take(LONGEST_CHAIN * 4).filter(|&at| {
                at == body.start || (starts_statement(code, at) && code.indent(at) <= code.indent(body.start))
            });
            let returned = |at| at + usize::from(code.is(at, "return") && fits(code, at + 1, FAILURES));
            statements.map(returned).find(|&at| fits(code, at, FAILURES) || fits(code, at, GUARDED_FAILURES))
        };
        let otherwise = || {
            Clause::at(code, clause.end)
                .filter(|_| code.is(clause.end, "else") && !code.is(clause.end + 1, "if"))
        };
        let (call, fails_if_true) = match failure(clause.body.clone()) {
            Some(call) => (call, !matches!(code.text(keyword), "unless" | "guard")),
            None => (failure(otherwise()?.body)?, false),
        };
        let found = self.checks.len();
        // A second failure in the same branch adds nothing.
        let later = code
            .outermost(call + 1..clause.body.end)
            .take(LONGEST_CHAIN * 4)
            .filter(|&at| fits(code, at, FAILURES));
        self.guarded.extend([call].into_iter().chain(later.take(2)));
        conditions::read(code, clause.condition.clone(), fails_if_true, &mut self.checks);
        // Set-up comes before the checks, or else stops the test when it fails.
        let is_set_up = !fits(code, call, &["t . Error*"])
            || self.checks[..found].last().is_none_or(|last| last.incidental);
        for check in self.checks.iter_mut().skip(found) {
            let is_error = code.slice(check.subject.clone()).to_ascii_lowercase().ends_with("err");
            check.incidental = code.is(call, "throw")
                || (is_error && is_set_up && !check.negated && code.is(check.expected.start, "nil"));
        }
        let start = if code.language == Language::Go { keyword } else { keyword.min(clause.body.start) };
        Some(start..clause.body.end.max(clause.condition.end))
    }

    pub(super) fn bare_failure(&mut self, index: usize) -> Option<Range<usize>> {
        let code = self.code;
        let is_modified = code.language == Language::Ruby
            && code
                .outermost(index..code.statement_end(index))
                .any(|at| code.is(at, "if") || code.is(at, "unless"));
        let is_guarded = self.guarded.iter().rev().take(8).any(|&call| call == index);
        if is_guarded
            || is_modified
            || matches!(code.text(index + 1), "=" | ":" | ":=" | "++")
            || code.is(index.wrapping_sub(1), "||")
        {
            return None;
        }
        let incidental = self.is_all_of_a_stub(index) || self.unwraps_in_helper(index);
        self.checks.push(Check { incidental, ..Check::new(Relation::Other, index..index + 1, 0..0, false) });
        Some(index..code.statement_end(index))
    }

    /// Whether a function that the block defines does nothing but fail here.
    fn is_all_of_a_stub(&self, failure: usize) -> bool {
        let mut header = failure.saturating_sub(LONGEST_CHAIN).max(self.unit.block.body.start)..failure;
        header.any(|at| self.code.function_at(at).is_some_and(|stub| stub.body.start == failure))
    }

    /// A helper's `Err(error) => panic!(…)`.
    fn unwraps_in_helper(&self, failure: usize) -> bool {
        self.unit.block.role == Role::Helper
            && (failure.saturating_sub(6)..failure)
                .any(|at| self.code.reads(at, "Err (") && self.code.is(at + 4, "=>"))
    }

    /// `… && return 0`, in a function that ends with `return 1`.
    fn fails_otherwise(&self, and: usize) -> bool {
        let (code, end) = (self.code, self.unit.block.body.end);
        code.is(and + 1, "return") && !code.is(and + 2, "1") && code.reads(end.wrapping_sub(2), "return 1")
    }

    /// `[ a = b ]`, `grep -q` and `diff`, whose status is the test's.
    pub(super) fn shell_command(&mut self, index: usize) -> Option<Range<usize>> {
        let code = self.code;
        let is_piped = code.is(index.wrapping_sub(1), "|");
        let begins =
            code.starts_line(index) || code.is(index - 1, ";") || code.is(index - 1, "{") || is_piped;
        // Bats's `run -2 command` expects that status.
        if begins && code.reads(index, "run -") && code.kind(index + 2) == Some(TokenKind::Number) {
            self.checks.push(Check::new(Relation::Equal, index..index + 1, index + 2..index + 3, false));
            return Some(index..index + 3);
        }
        if !begins
            || !fits(code, index, &["[", "test", "grep - q*", "diff", "cmp"])
            || code.is(index + 1, "(")
        {
            return None;
        }
        let start = code.line_start(index, 0);
        let end = if code.is(index, "[") { code.after(index) } else { self.end_of(index) };
        let is_branch =
            code.is(end, "&&") && !fits(code, end + 1, &["[", "echo", "pass"]) && !self.fails_otherwise(end);
        if is_branch || fits(code, start, &["if", "elif", "while", "until"]) {
            return None;
        }
        match code.text(index) {
            "[" => conditions::read(code, index..end, false, &mut self.checks),
            "test" => conditions::read(code, index + 1..end, false, &mut self.checks),
            "grep" => self.checks.push(Check::new(Relation::Part, start..index + 1, index + 3..end, false)),
            _ => self.checks.push(Check::new(Relation::Equal, start..index + 1, index + 1..end, false)),
        }
        Some(start..end)
    }
}
