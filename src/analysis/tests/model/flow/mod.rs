//! Which checks cannot fail their test, because of the code around them.

mod branches;
mod handlers;

use std::collections::BTreeSet;
use std::ops::Range;

use super::clauses::{Clause, starts_statement};
use super::guards::FAILURES;
use super::patterns::{Sieve, fits};
use super::{Check, Mute, Relation, Role, Term, Terms, Unit};
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

/// Clauses nested deeper than this are not followed.
const DEEPEST: usize = 32;
/// The most tokens that are searched for the use of a function.
const LONGEST_SEARCH: usize = 2000;
/// In order of how surely each silences a check.
const MUTES: [Mute; 4] = [Mute::Swallowed, Mute::Unreachable, Mute::AfterReturn, Mute::Conditional];
#[rustfmt::skip]
const EXITS: &[&str] = &[
    "return", "exit 0", "sys . exit ( 0", "sys . exit ( )", "process . exit ( 0", "os . Exit ( 0", "Assert . Pass", "TEST_PASS",
];
/// What fails a test when it is returned.
const RETURNED_ERRORS: &[&str] = &[
    "Err (",
    "done ( e*",
    "done ( new",
    "done . fail",
    "reject (",
    "Promise . reject",
    "fmt . Errorf",
    "errors . New",
];
/// Calls that run a block and drop its failure.
#[rustfmt::skip]
const CATCHERS: &[&str] = &[
    "suppress (", "catch_unwind (", "runCatching", "Record . Exception", "raises ( AssertionError",
    "assertRaises ( AssertionError", "assertThrows ( Assertion*", "EXPECT_NONFATAL_FAILURE", "setTimeout (",
    "InterceptGomegaFailure*", "pcall (", "xpcall (", "Try (", "Try {", "expect_failure (", "tryCatch (",
];
/// Calls that start a block and go on without it, and the ways to wait for it.
const DETACHERS: &[&str] = &[
    "go func",
    "thread :: spawn (",
    "tokio :: spawn (",
    "new Thread (",
    "Task . Run (",
    "runAsync (",
    "GlobalScope . launch",
];
const WAITS: &[&str] =
    &["join", "await", "Wait*", "wait*", "get (", "< -", "recv*", "Result", "Sleep", "Eventually"];
/// A stand-in for Go's test, whose failures nobody reads.
const IDLE_TESTS: &[&str] = &["& testing . T { }", "new ( testing . T )"];
/// Assertions that only report.
const REPORTERS: &str = "assert_warn CHECK_NOFAIL test_broken test_skip";

pub(super) fn mute(unit: Unit<'_>, checks: &mut [Check]) {
    if checks.is_empty() {
        return;
    }
    let mut starts: Vec<_> = checks
        .iter()
        .filter(|check| !fits(unit.code(), check.tokens.start, EXITS))
        .map(|check| check.tokens.start)
        .collect();
    starts.sort_unstable();
    let [header, _] = unit.block.header();
    let is_table =
        header.clone().any(|at| fits(unit.code(), at, &["parametrize", "ParameterizedTest", "Theory"]));
    let columns = unit.code().names(header.filter(|_| is_table));
    let mut flow = Flow {
        code: unit.code(),
        checks,
        starts,
        columns,
        is_test: unit.block.role == Role::Test,
        scopes: Vec::new(),
        edges: Vec::new(),
    };
    if unit.block.header()[0].clone().any(|at| {
        fits(
            flow.code,
            at,
            &["should_panic", "expected* = Assertion*", "expected* = { Assertion*", "expected* = Throwable"],
        )
    }) {
        flow.paint(unit.block.body.clone(), Mute::Swallowed);
    }
    for at in unit.block.statements().iter().cloned().flatten() {
        flow.visit(at, unit.block.body.end);
    }
    let mut edges = flow.edges;
    edges.sort_unstable_by_key(|&(at, ..)| at);
    let mut order: Vec<_> = checks.iter_mut().collect();
    order.sort_by_key(|check| check.tokens.start);
    let (mut edges, mut depths) = (edges.into_iter().peekable(), [0; MUTES.len()]);
    for check in order {
        while let Some((_, mute, step)) = edges.next_if(|&(at, ..)| at <= check.tokens.start) {
            depths[mute as usize] += step;
        }
        let around = MUTES.into_iter().find(|&mute| depths[mute as usize] > 0);
        check.mute = if drops_own_failure(unit.code(), check) { Some(Mute::Swallowed) } else { around };
    }
}

/// `… || true`, `… rescue nil`, or a promise that nothing waits for.
fn drops_own_failure(code: &Code<'_>, check: &Check) -> bool {
    let has = |patterns| code.outermost(check.tokens.clone()).any(|at| fits(code, at, patterns));
    let awaited = matches!(
        code.text(check.tokens.start.wrapping_sub(1)),
        "await" | "return" | "=>" | "=" | "(" | "," | "["
    );
    match code.language {
        _ if listed(REPORTERS, code.text(check.tokens.start)) => true,
        Language::Go => (check.tokens.start..check.tokens.start + 6).any(|at| fits(code, at, IDLE_TESTS)),
        Language::Python => {
            let rest = check.tokens.end..code.statement_end(check.tokens.start);
            code.is(rest.start, "if") && code.reads(rest.end.wrapping_sub(2), "else True")
        }
        Language::CSharp => {
            let is_task = has(&["ThrowsAsync", "ThrowsAnyAsync", "ThrowAsync", "ThrowsExceptionAsync"]);
            let is_discarded = !awaited || code.reads(check.tokens.start.wrapping_sub(2), "_ =");
            // NUnit's waits by itself.
            is_task && is_discarded && crate::strings::head(code.source, 4000).contains("[Fact")
        }
        Language::Julia => has(&["broken =", "skip ="]) && !has(&["broken = false", "skip = false"]),
        Language::Zig => fits(code, check.tokens.end, &["catch { }", "catch return ;", "catch | _ | { }"]),
        Language::Clojure => code.reads(check.tokens.start.wrapping_sub(3), "# _ ("),
        // A macro that gives its verdict as a result, which is thrown away.
        Language::Rust => {
            code.reads(check.tokens.start.wrapping_sub(3), "let _ =")
                && code.text(check.tokens.start).starts_with("verify")
        }
        Language::Shell => {
            fits(code, check.tokens.end, &["|| true", "|| :", "|| return 0", "|| exit 0", "|| skip"])
                || (code.reads(check.tokens.end, "|| echo")
                    && code.statement_end(check.tokens.end) <= check.tokens.end + 3)
        }
        Language::Ruby => code.is(check.tokens.end, "rescue") && !code.starts_line(check.tokens.end),
        Language::JavaScript => {
            let is_request = fits(code, check.tokens.start, &["request (", "supertest ("])
                && !code.slice(check.tokens.clone()).contains("done")
                && !has(&[". end", ". then"]);
            ((has(&[". rejects .", ". resolves ."])
                || (is_request && code.is(check.tokens.end, ";") && is_in_async(code, check)))
                && !awaited)
                || matches!(code.text(check.tokens.start.wrapping_sub(1)), "&&" | "||")
        }
        _ => false,
    }
}

/// Whether the nearest function before a check is an `async` one, which is waited for only as far as it awaits.
fn is_in_async(code: &Code<'_>, check: &Check) -> bool {
    let start = check.tokens.start;
    (start.saturating_sub(200)..start)
        .rfind(|&at| fits(code, at, &["async", "done"]))
        .is_some_and(|at| code.is(at, "async"))
}

#[derive(PartialEq)]
enum ScopeKind {
    Branch,
    Loop,
    /// A function, or any braces that belong to no known clause.
    Function,
}

struct Scope {
    kind: ScopeKind,
    body: Range<usize>,
    /// Whether leaving from here is accounted for: a check in it or just before it covers the case.
    is_checked: bool,
}

struct Flow<'a> {
    code: &'a Code<'a>,
    checks: &'a [Check],
    /// Where each check starts, in order.
    starts: Vec<usize>,
    /// The names in the header of a parameterised test.
    columns: BTreeSet<Term>,
    is_test: bool,
    scopes: Vec<Scope>,
    /// Where each muted run of tokens starts (1) and ends (-1).
    edges: Vec<(usize, Mute, i32)>,
}

impl Flow<'_> {
    fn paint(&mut self, tokens: Range<usize>, mute: Mute) {
        if !tokens.is_empty() {
            self.edges.extend([(tokens.start, mute, 1), (tokens.end, mute, -1)]);
        }
    }

    fn has_check(&self, tokens: &Range<usize>) -> bool {
        self.starts
            .get(self.starts.partition_point(|&start| start < tokens.start))
            .is_some_and(|start| tokens.contains(start))
    }

    fn visit(&mut self, at: usize, end: usize) {
        let code = self.code;
        while self.scopes.last().is_some_and(|scope| scope.body.end <= at) {
            self.scopes.pop();
        }
        if self.scopes.len() >= DEEPEST {
            return;
        }
        if code.is(at, "{") && self.scopes.last().is_none_or(|scope| scope.body.start != at + 1) {
            return self.scopes.push(Scope {
                kind: ScopeKind::Function,
                body: code.inside(at),
                is_checked: false,
            });
        }
        if code.reads(at, "[ ] . forEach (") {
            self.paint(code.inside(at + 4), Mute::Unreachable);
        } else if code.language == Language::Rust && code.reads(at, "# [ cfg (") {
            let next = code.after(at + 1);
            self.paint(
                next..if code.is(next, "{") { code.after(next) } else { code.statement_end(next) },
                Mute::Conditional,
            );
        }
        if code.kind(at) != Some(TokenKind::Word) {
            return;
        }
        if let Some(body) = self.uncalled_function(at, end) {
            self.paint(body, Mute::Unreachable);
        }
        match code.text(at) {
            "defer" if code.reads(at + 1, "func ( ) {") => {
                let handler = code.inside(at + 4);
                if handler.clone().any(|at| code.reads(at, "recover (")) && self.lets_pass(handler.clone()) {
                    self.paint(handler.end..end, Mute::Swallowed);
                }
            }
            "t" if matches!(code.text(at + 1), "=" | ":=") && fits(code, at + 2, IDLE_TESTS) => {
                self.paint(at..end, Mute::Swallowed);
            }
            "done"
                if self.is_test
                    && self.scopes.len() == 1
                    && code.starts_line(at)
                    && code.reads(at + 1, "( )") =>
            {
                self.paint(at..end, Mute::AfterReturn);
            }
            // The test raises the very error that it expects.
            "raise" if code.language == Language::Python && code.starts_line(at) => {
                let before = self.checks.partition_point(|check| check.tokens.start < at);
                if let Some(check) = self.checks.get(before.wrapping_sub(1))
                    && check.relation == Relation::Raises
                    && code.is(check.tokens.start.wrapping_sub(1), "with")
                    && let Some(clause) = Clause::at(code, check.tokens.start - 1)
                    && clause.body.contains(&at)
                    && code.indent(at) == code.indent(clause.body.start)
                    && clause.body.start < at
                {
                    self.paint(check.tokens.clone(), Mute::Swallowed);
                }
            }
            _ if const { &Sieve::of(DETACHERS) }.fits(code, at) => {
                let start = code.line_start(at, 0);
                if !(start..end).take(LONGEST_SEARCH).any(|at| fits(code, at, WAITS)) {
                    self.paint(at..code.statement_end(at), Mute::Swallowed);
                }
            }
            "$TODO" | "skip" | "todo_skip" if code.language == Language::Perl => {
                self.paint(at..self.scopes.last().map_or(end, |scope| scope.body.end), Mute::Swallowed);
            }
            "comment" if code.language == Language::Clojure && code.is(at.wrapping_sub(1), "(") => {
                self.paint(code.inside(at - 1), Mute::Unreachable)
            }
            "when" if code.language == Language::Clojure && code.is(at.wrapping_sub(1), "(") => {
                self.paint(code.inside(at - 1), Mute::Conditional);
            }
            "if" | "ifdef" if code.is(at.wrapping_sub(1), "#") => {
                let endif = (at..end).take(20_000).find(|&at| fits(code, at, &["# endif", "# else"]));
                self.paint(at..endif.unwrap_or(end), Mute::Conditional);
            }
            "if" | "elif" | "unless" | "while" | "else" | "guard" => self.branch(at),
            "for" | "foreach" => self.repeat(at),
            "def" => self.scopes.push(Scope {
                kind: ScopeKind::Function,
                body: at..code.indented_end(at),
                is_checked: false,
            }),
            "try" | "begin" | "do" => self.attempt(at),
            "catch"
                if code.is(at.wrapping_sub(1), ".")
                    && code.is(at + 1, "(")
                    && self.lets_pass(code.inside(at + 1)) =>
            {
                self.paint(code.line_start(at - 1, 0)..at, Mute::Swallowed);
            }
            // Its checks run only if the promise is rejected, and nothing says that it must be.
            "catch" if code.is(at.wrapping_sub(1), ".") && code.is(at + 1, "(") => {
                let insists =
                    |at| fits(code, at, &[". then", "assertions (", "hasAssertions", "plan (", "done"]);
                if !(at.saturating_sub(LONGEST_SEARCH / 10)..end.min(at + LONGEST_SEARCH)).any(insists)
                    && self.starts.iter().take(8).all(|start| code.inside(at + 1).contains(start))
                {
                    self.paint(code.inside(at + 1), Mute::Conditional);
                }
            }
            // A `rescue` that belongs to the test's own `do` or `def`.
            "rescue"
                if self.scopes.is_empty()
                    && code.starts_line(at)
                    && code.indent(at) <= code.indent(end)
                    && self.swallows(at) =>
            {
                self.paint(0..at, Mute::Swallowed);
            }
            "continue" | "break" | "next"
                if starts_statement(code, at)
                    && (code.text(at) != "next" || code.language == Language::Ruby) =>
            {
                self.leave(at, end, true)
            }
            "return" if code.is(at.wrapping_sub(1), "?:") || code.reads(at.wrapping_sub(2), "? :") => {
                self.leave(at, end, false)
            }
            _ if const { &Sieve::of(EXITS) }.fits(code, at) && starts_statement(code, at) => {
                self.leave(at, end, false)
            }
            _ if const { &Sieve::of(CATCHERS) }.fits(code, at) => {
                let end = if code.language == Language::Python {
                    code.indented_end(at)
                } else {
                    code.statement_end(at)
                };
                let is_used = matches!(code.text(code.line_start(at, 0)), "let" | "var" | "val" | "await")
                    && !code.is(code.line_start(at, 0) + 1, "_");
                self.paint(if is_used { 0..0 } else { at + 2..end }, Mute::Swallowed);
            }
            _ => {}
        }
    }

    /// The body of a function or closure that is given a name here, which nothing then uses.
    fn uncalled_function(&self, at: usize, end: usize) -> Option<Range<usize>> {
        const CLOSURES: &[&str] = &[
            "lambda", "func (", "function", "async", "||", "|", "move |*", "->", "proc", "fn", "{", "( ) =>",
            "( ) ->", "( ) {", "[ & ]", "[ ] (", "[ = ]",
        ];
        let code = self.code;
        let is_keyword = matches!(code.text(at), "def" | "function" | "fn" | "fun" | "func");
        let (name, body) = if is_keyword && code.starts_line(at) {
            let function = code.function_at(at)?;
            // Methods, and functions that a decorator registers, are called from elsewhere.
            let earlier = code.line_start(at.saturating_sub(1), 0);
            let is_free = !code.is(earlier, "@")
                && !code.is(earlier, "class")
                && !fits(code, function.parameters.start, &["self", "cls", "& self", "& mut self"]);
            (is_free && self.scopes.is_empty() && code.language != Language::Ruby)
                .then_some((function.name, function.body))?
        } else if matches!(code.text(at + 1), "=" | ":=") && fits(code, at + 2, CLOSURES) {
            let is_variable = !matches!(code.text(at.wrapping_sub(1)), "." | "->" | "(" | "," | "@");
            is_variable.then(|| (at, at + 2..code.statement_end(at).max(code.indented_end(at))))?
        } else {
            return None;
        };
        let is_used = || {
            let mut later = (body.end..end).take(LONGEST_SEARCH);
            end > body.end + LONGEST_SEARCH
                || (!code.is(name, "_")
                    && later.any(|at| code.is(at, code.text(name)) && !code.reads(at - 2, "_ =")))
        };
        (self.is_test && self.has_check(&body) && !is_used()).then_some(body)
    }

    /// A `return` or, if `loops`, a `continue` or `break`.
    fn leave(&mut self, keyword: usize, end: usize, loops: bool) {
        let fails = fits(self.code, keyword + 1, FAILURES) || fits(self.code, keyword + 1, RETURNED_ERRORS);
        if (fails && !self.code.starts_line(keyword + 1))
            || self.scopes.last().is_some_and(|scope| scope.is_checked)
        {
            return;
        }
        let left = self
            .scopes
            .iter()
            .rev()
            .find(|scope| scope.kind == ScopeKind::Function || (loops && scope.kind == ScopeKind::Loop));
        let end = left.map_or(end, |scope| scope.body.end);
        let is_bare = self.code.starts_line(keyword + 1) && !self.code.language.needs_semicolons();
        self.paint(
            if is_bare { keyword + 1 } else { self.code.statement_end(keyword) }..end,
            Mute::AfterReturn,
        );
    }
}
