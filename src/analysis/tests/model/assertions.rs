//! Finds the assertions in a block. They come in four shapes, in every language:
//! `assertEqual(a, b)`, `expect(a).toBe(b)`, `a.should.equal(b)` and `if a != b { fail() }`.

use std::ops::Range;

use super::clauses::{Clause, starts_statement, touches};
use super::frameworks::fits;
use super::matchers::{Matcher, words};
use super::outline::line_start;
use super::{Check, Relation, Role, Unit, conditions};
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

/// Objects whose every method asserts.
const NAMESPACES: &str = "assert require Assert Assertions ClassicAssert CollectionAssert StringAssert";
/// Methods that assert, on a test's own handle such as AVA's `t` or a testify suite.
const HANDLE_METHODS: &str = "is not true false truthy falsy ok notOk equal notEqual same deepEqual strictEqual like \
    throws throwsAsync notThrows regex match pass snapshot Equal NotEqual True False Nil NotNil NoError Len Contains \
    Empty NotEmpty NoErr";
/// Functions that take a subject, for a matcher to follow.
const SUBJECT_TAKERS: &str = "expect Expect assertThat assert_that That expectLater assertThatThrownBy expectThat \
    EXPECT_THAT ASSERT_THAT REQUIRE_THAT CHECK_THAT is_expected Eventually soft poll";
#[rustfmt::skip]
pub(super) const FAILURES: &[&str] = &[
    "t . Error*", "t . Fatal*", "t . Fail*", "tb . Error*", "tb . Fatal*", "b . Fatal*", "fail", "flunk", "self . fail",
    "pytest . fail", "Assert . Fail", "Assert . fail", "$this -> fail", "XCTFail", "Issue . record", "panic !", "FAIL",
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
/// The most words of one chain of matchers that are read.
const LONGEST_CHAIN: usize = 48;

pub(super) fn find(unit: Unit<'_>) -> Vec<Check> {
    let mut finder = Finder { unit, code: unit.code(), checks: Vec::new(), guarded: Vec::new() };
    for at in unit.block.header()[0].clone() {
        finder.annotation(at);
    }
    for part in unit.block.statements() {
        let mut index = part.start;
        while index < part.end {
            let found = finder.checks.len();
            let tokens = finder.at(index, part.start);
            for check in finder.checks.iter_mut().skip(found) {
                check.tokens = tokens.clone().unwrap_or(index..index + 1);
            }
            // Assertions may hold others, in a callback, so only the name is passed over.
            index += 1;
            while tokens.is_some() && is_dot(finder.code, index) {
                index += 2;
            }
        }
    }
    finder.checks
}

fn is_dot(code: &Code<'_>, index: usize) -> bool {
    matches!(code.text(index), "." | "?." | "->" | "::")
}

struct Finder<'a> {
    unit: Unit<'a>,
    code: &'a Code<'a>,
    checks: Vec<Check>,
    /// The failing calls that an `if` has accounted for.
    guarded: Vec<usize>,
}

impl Finder<'_> {
    /// `#[should_panic]` and `@Test(expected = …)`.
    fn annotation(&mut self, at: usize) {
        if fits(self.code, at, &["should_panic", "expected =", "expectedExceptions =", "ExpectedException"]) {
            let detail = if self.code.is(at + 1, "(") { self.code.inside(at + 1) } else { at + 2..at + 3 };
            let detail = if self.code.is(at + 1, "]") { 0..0 } else { detail };
            if !self.code.is(at.wrapping_sub(2), "should_panic") && self.unit.block.role == Role::Test {
                self.checks
                    .push(Check { tokens: at..at + 1, ..Check::new(Relation::Raises, 0..0, detail, false) });
            }
        }
    }

    /// Adds the checks of an assertion at this token, and gives its tokens.
    fn at(&mut self, index: usize, floor: usize) -> Option<Range<usize>> {
        let code = self.code;
        if code.language == Language::Shell
            && let Some(tokens) = self.shell_command(index)
        {
            return Some(tokens);
        }
        let word = code.is_word(index).then(|| code.text(index))?;
        if matches!(word, "if" | "elif" | "unless" | "guard") {
            return self.guard(index);
        }
        let after_dot = is_dot(code, index.wrapping_sub(1));
        if !after_dot && fits(code, index, FAILURES) && starts_statement(code, index) {
            return self.bare_failure(index);
        }
        let is_definition = matches!(
            code.text(index.wrapping_sub(1)),
            "def" | "fn" | "func" | "fun" | "function" | "use" | "import"
        );
        if is_definition || matches!(code.text(index + 1), "=" | ":=" | "," | ")" | ";" | "}" | "from") {
            return None;
        }
        let name = self.asserting_name(index, after_dot)?;
        let start = if after_dot || self.is_postfix(name) { line_start(code, index, floor) } else { index };
        if fits(code, start, &["import", "from", "use", "using", "#"]) && start + 1 < index {
            return None;
        }
        let end = self.end_of(name);
        let receiver = start..(index - usize::from(after_dot)).max(start);
        if self.is_postfix(name) {
            self.chain(receiver, name..end);
        } else {
            self.call(name, receiver, end)?;
        }
        Some(start..end)
    }

    /// The token that names the assertion which starts at `index`, if one does.
    fn asserting_name(&self, index: usize, after_dot: bool) -> Option<usize> {
        let code = self.code;
        let word = code.text(index);
        if is_dot(code, index + 1) && code.is_word(index + 2) {
            let is_handle = matches!(word, "t" | "s" | "suite" | "is" | "r" | "g")
                && listed(HANDLE_METHODS, code.text(index + 2));
            if listed(NAMESPACES, word)
                || is_handle
                || fits(code, index, &["expect . soft", "expect . poll", "pytest . raises", "pytest . warns"])
            {
                let is_setting = matches!(
                    code.text(index + 2),
                    "New" | "resolve" | "Multiple" | "Ignore" | "Inconclusive" | "cache" | "main"
                );
                return (!is_setting).then_some(index + 2);
            }
            return (word == "should" || word == "is_expected").then_some(index);
        }
        if !matches!(word.as_bytes().first()?.to_ascii_lowercase(), b'a'..=b'e' | b'm' | b'p' | b'r'..=b't' | b'v'..=b'x')
        {
            return None;
        }
        let first = words(word).next()?;
        let asserts = match first {
            "assert" | "refute" | "Assert" | "ASSERT" | "EXPECT" | "REQUIRE" | "CHECK" | "SUCCEED" => true,
            "XCT" => word.starts_with("XCTAssert") || word == "XCTUnwrap",
            "TEST" | "BOOST" | "ck" | "cr" | "debug" | "prop" | "CU" => {
                words(word)
                    .nth(1)
                    .is_some_and(|second| listed("ASSERT assert CHECK REQUIRE TEST expect", second))
                    || word == "TEST_PASS"
            }
            "should" | "Should" | "must" | "wont" => {
                self.is_postfix(index) || word.starts_with("shouldThrow")
            }
            // Not Rust's `Result::expect`.
            "expect" => !after_dot || code.language != Language::Rust,
            "require" | "Require" => {
                code.is(index.wrapping_sub(1), "#") || (word.len() > 7 && !word.contains('_'))
            }
            "Expect" | "Eventually" | "verify" | "Verify" | "coVerify" | "check" => {
                !after_dot || first == "Verify"
            }
            "and" => word == "andExpect",
            "raises" => !after_dot,
            _ => false,
        };
        asserts.then_some(index)
    }

    /// Whether the word follows its subject, as in `a.should.equal(b)` and `a shouldBe b`.
    fn is_postfix(&self, name: usize) -> bool {
        let code = self.code;
        let first = words(code.text(name)).next().unwrap_or_default();
        let follows = is_dot(code, name.wrapping_sub(1))
            || (code.language == Language::Kotlin
                && !code.starts_line(name)
                && code.kind(name - 1) != Some(TokenKind::Operator)
                && !code.is(name - 1, "{"));
        follows
            && match code.language {
                Language::Ruby => matches!(first, "should" | "must" | "wont"),
                Language::Kotlin | Language::CSharp => first.eq_ignore_ascii_case("should"),
                Language::JavaScript => code.is(name, "should"),
                _ => false,
            }
    }

    /// The bracket that opens the arguments of the call named here.
    fn open_after(&self, name: usize) -> Option<usize> {
        let code = self.code;
        let mut next = name + 1 + usize::from(code.is(name + 1, "!"));
        if code.is(next, "<") && touches(code, next) {
            next = (next..next + 12).find(|&at| code.is(at, ">") && !code.is(at + 1, ">"))? + 1;
        }
        let is_spaced = code.language.blocks_by_indent() && !touches(code, next) && code.is(next, "(");
        let opens = code.is(next, "(")
            || (code.is(next, "{") && !matches!(code.language, Language::Python | Language::Elixir));
        (opens && !is_spaced && !code.starts_line(next) && code.language != Language::Shell).then_some(next)
    }

    fn end_of(&self, name: usize) -> usize {
        let code = self.code;
        let is_bare = self.open_after(name).is_none() || code.language == Language::Ruby;
        let mut end = name + 1;
        for at in code.outermost(name + 1..code.len()).take(LONGEST_CHAIN * 4) {
            let ends = code.kind(at) == Some(TokenKind::Close)
                || code.is(at, ";")
                || (code.language.blocks_by_indent() && fits(code, at, &["if", "unless", "rescue", "as"]))
                || (code.starts_line(at) && !code.continues(at))
                || (!is_bare && matches!(code.text(at), "," | ":" | "||"))
                || (code.language == Language::Shell && matches!(code.text(at), "||" | "&&"));
            if ends {
                break;
            }
            end = code.after(at);
        }
        end
    }

    /// The arguments of the call named here, with or without brackets, and the token after them.
    fn arguments(&self, name: usize, end: usize) -> (Vec<Range<usize>>, usize) {
        let code = self.code;
        if let Some(open) = self.open_after(name).filter(|&open| open < end) {
            return (code.arguments(open), code.after(open));
        }
        if is_dot(code, name + 1) || name + 1 >= end {
            return (Vec::new(), name + 1);
        }
        if code.language == Language::Shell {
            let starts: Vec<_> = code.outermost(name + 1..end).filter(|&at| !touches(code, at)).collect();
            let ends = starts.iter().skip(1).copied().chain([end]);
            return (starts.iter().zip(ends).map(|(&start, end)| start..end).collect(), end);
        }
        let stop = code.outermost(name + 1..end).find(|&at| code.is(at, "do")).unwrap_or(end);
        (code.split(name + 1..stop, ","), end)
    }

    /// `assertEqual(a, b)`, or `expect(a)` and what follows it.
    fn call(&mut self, name: usize, receiver: Range<usize>, end: usize) -> Option<()> {
        let code = self.code;
        let word = code.text(name);
        let takes_bare =
            code.language.blocks_by_indent() || code.language == Language::Shell || word == "assert";
        let is_keyword_use = code.language == Language::Python && word != "assert";
        if self.open_after(name).is_none() && (!takes_bare || is_keyword_use) {
            return None;
        }
        let (mut arguments, next) = self.arguments(name, end);
        if code.language == Language::Go
            && arguments
                .first()
                .is_some_and(|first| fits(code, first.start, &["t ,", "tb ,", "s . T (", "c ,"]))
        {
            arguments.remove(0);
        }
        let matcher = Matcher::of(word);
        let is_method = !receiver.is_empty()
            && !fits(
                code,
                receiver.end - 1,
                &["self", "$this", "static", "testing", "tm", "pytest", "Assertions", "Assert", "softly"],
            );
        if listed(SUBJECT_TAKERS, word) && !(is_method && word == "expect" && next >= end) {
            match arguments.as_slice() {
                [_, matchers, ..] if next >= end && !code.is(name.wrapping_sub(1), "#") => {
                    self.matched(arguments[0].clone(), matchers.clone())
                }
                [subject, ..] if next >= end && code.language != Language::JavaScript => {
                    conditions::read(code, subject.clone(), false, &mut self.checks)
                }
                _ => self.chain(arguments.first().cloned().unwrap_or(name..name + 1), next..end),
            }
            return Some(());
        }
        if matches!(word, "SUCCEED" | "Pass" | "pass" | "TEST_PASS" | "expectNotToPerformAssertions") {
            self.checks.push(Check::tautology(name..name + 1));
            return Some(());
        }
        let is_assert = words(word)
            .take(2)
            .any(|part| listed("assert Assert ASSERT refute EXPECT REQUIRE CHECK TEST", part));
        let is_framework = is_assert
            || is_dot(code, name.wrapping_sub(1))
            || word.starts_with("shouldThrow")
            || matches!(word, "raises" | "require");
        let helper =
            self.unit.file.helper(word).filter(|helper| !std::ptr::eq(helper.block, self.unit.block));
        let relation = match (matcher.relation, helper) {
            (_, Some(helper)) if !helper.may_assert() => return None,
            // `check_input(x)` is as likely to be the code under test.
            (_, None)
                if matches!(words(word).next(), Some("check" | "verify"))
                    && word != "verify"
                    && !word.starts_with("verifyNo")
                    && !code.is(name + 2, "t") =>
            {
                return None;
            }
            _ if !is_framework
                && (code.is(name.wrapping_sub(1), "=")
                    || !starts_statement(code, name) && !code.is(name - 1, "await")) =>
            {
                return None;
            }
            (Some(relation), _) if is_framework => relation,
            (None, _)
                if is_framework
                    && (matches!(word, "is" | "not") || (arguments.len() == 2 && word.contains("Is"))) =>
            {
                Relation::Equal
            }
            (None, _) if is_framework && !is_method => Relation::True,
            _ => Relation::Other,
        };
        let whole =
            arguments.first().zip(arguments.last()).map_or(0..0, |(first, last)| first.start..last.end);
        // JUnit 4 and shUnit2 take a message first.
        let operands = if matches!(relation, Relation::True | Relation::Nothing) { 1 } else { 2 };
        if matches!(code.language, Language::Java | Language::Shell)
            && arguments.len() > operands
            && arguments.first().is_some_and(|first| {
                first.len() == 1 && code.string(first.start).is_some_and(|text| text.contains(' '))
            })
            && arguments
                .last()
                .is_some_and(|last| code.language == Language::Shell || code.string(last.start).is_none())
        {
            arguments.remove(0);
        }
        let argument = |index: usize| arguments.get(index).cloned().unwrap_or(0..0);
        let (subject, expected) = match relation {
            Relation::True => {
                return Some(conditions::read(code, argument(0), matcher.negated, &mut self.checks));
            }
            _ if is_method => (receiver, whole),
            Relation::Other => (name..name + 1, if code.is(next, ".") { whole.start..end } else { whole }),
            Relation::Raises => (0..0, if code.is(name + 1, "<") { name + 1..end } else { whole }),
            Relation::Nothing => (argument(0), 0..0),
            Relation::Equal | Relation::Near if self.unit.file.dialect.expected_first => {
                (argument(1), argument(0))
            }
            _ => (argument(0), argument(1)),
        };
        let (subject, expected) = if subject.is_empty() && relation != Relation::Raises {
            (name..name + 1, expected)
        } else {
            (subject, expected)
        };
        let incidental = word == "NoError" || word == "XCTUnwrap";
        self.checks.push(Check { incidental, ..Check::new(relation, subject, expected, matcher.negated) });
        Some(())
    }

    /// `expect(a, equals(b))`, in which a plain value stands for equality.
    fn matched(&mut self, subject: Range<usize>, matchers: Range<usize>) {
        if self.is_matcher(matchers.start) {
            self.chain(subject, matchers);
        } else {
            self.checks.push(Check::new(Relation::Equal, subject, matchers, false));
        }
    }

    fn is_matcher(&self, at: usize) -> bool {
        let word = self.code.text(at);
        let is_call = self.open_after(at).is_some() && Matcher::of(word).is_known();
        self.code.is_word(at)
            && (is_call
                || matches!(
                    words(word).next(),
                    Some(
                        "is" | "Is"
                            | "Has"
                            | "Does"
                            | "Throws"
                            | "throws"
                            | "finds"
                            | "anything"
                            | "Be"
                            | "be"
                    )
                ))
    }

    /// Reads matchers, such as `.not.toBe(b)` or `.to eq b`, into one check each.
    fn chain(&mut self, subject: Range<usize>, tokens: Range<usize>) {
        let code = self.code;
        let (mut at, mut negated, found) = (tokens.start, false, self.checks.len());
        for _ in 0..LONGEST_CHAIN {
            if at >= tokens.end {
                break;
            }
            if !code.is_word(at) {
                at = if code.is(at, "(") { at + 1 } else { code.after(at) };
                continue;
            }
            let matcher = Matcher::of(code.text(at));
            let (arguments, next) = self.arguments(at, tokens.end);
            let first = arguments.first().cloned().unwrap_or(0..0);
            negated ^= matcher.negated;
            let holds_matcher = code.language != Language::JavaScript
                && (self.is_matcher(first.start)
                    || (code.language == Language::Ruby
                        && fits(code, at, &["to*", "not_to", "should*", "and"])));
            let relation = match matcher.relation {
                None if first.is_empty() || holds_matcher => None,
                None if fits(code, first.start, &["<", "<="]) => Some(Relation::Below),
                None if fits(code, first.start, &[">", ">="]) => Some(Relation::Above),
                None if code.is(at, "should") && code.language == Language::JavaScript => {
                    Matcher::of(code.string(first.start).unwrap_or_default()).relation.map(|relation| {
                        negated ^= code.text(first.start).contains("not.");
                        relation
                    })
                }
                None => Some(Relation::Equal),
                // Only a way to a matcher, as `rejects` and `length` may be.
                Some(_)
                    if next == at + 1
                        && is_dot(code, next)
                        && matcher.relation != Some(Relation::Nothing) =>
                {
                    None
                }
                Some(_)
                    if fits(
                        code,
                        at,
                        &["as (", "describedAs", "withFailMessage", "catch", "then", "Within", "within"],
                    ) && self.checks.len() > found
                        || code.is(at, "as") =>
                {
                    at = next;
                    continue;
                }
                relation => relation,
            };
            let Some(relation) = relation else {
                at += 1;
                continue;
            };
            let whole = first.start..arguments.last().map_or(0, |last| last.end);
            // `be_within(0.1).of(3)`.
            let (expected, next) = match relation {
                Relation::Near if code.reads(next, ". of (") => (code.inside(next + 2), code.after(next + 2)),
                Relation::Near => (first, next),
                Relation::Other => (at..next.min(tokens.end), next),
                _ => (whole, next),
            };
            if relation == Relation::True {
                conditions::read(code, subject.clone(), negated, &mut self.checks);
            } else if code.text(at).ends_with("OrEqual")
                && relation == Relation::Above
                && !negated
                && code.slice(expected.clone()) == "0"
                && subject.clone().any(|at| super::values::is_size(code.text(at)))
            {
                self.checks.push(Check::tautology(subject.clone()));
            } else {
                self.checks.push(Check::new(relation, subject.clone(), expected, negated));
            }
            (at, negated) = (next, false);
        }
    }

    /// An `if` with a branch that fails the test.
    fn guard(&mut self, keyword: usize) -> Option<Range<usize>> {
        let code = self.code;
        let clause = Clause::at(code, keyword)?;
        let failure = |body: Range<usize>| {
            let mut statements = code.outermost(body.clone()).take(LONGEST_CHAIN * 4).filter(|&at| {
                at == body.start || (starts_statement(code, at) && code.indent(at) <= code.indent(body.start))
            });
            statements.find(|&at| fits(code, at, FAILURES) || fits(code, at, GUARDED_FAILURES))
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
        self.guarded.push(call);
        conditions::read(code, clause.condition.clone(), fails_if_true, &mut self.checks);
        for check in self.checks.iter_mut().skip(found) {
            let is_error = code.slice(check.subject.clone()).to_ascii_lowercase().ends_with("err");
            check.incidental = code.is(call, "throw")
                || (is_error && !check.negated && code.is(check.expected.start, "nil"));
        }
        let start = if code.language == Language::Go { keyword } else { keyword.min(clause.body.start) };
        Some(start..clause.body.end.max(clause.condition.end))
    }

    fn bare_failure(&mut self, index: usize) -> Option<Range<usize>> {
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
        self.checks.push(Check::new(Relation::Other, index..index + 1, 0..0, false));
        Some(index..code.statement_end(index))
    }

    /// `[ a = b ]`, `grep -q` and `diff`, whose status is the test's.
    fn shell_command(&mut self, index: usize) -> Option<Range<usize>> {
        let code = self.code;
        let is_piped = code.is(index.wrapping_sub(1), "|");
        let begins =
            code.starts_line(index) || code.is(index - 1, ";") || code.is(index - 1, "{") || is_piped;
        if !begins
            || !fits(code, index, &["[", "test", "grep - q*", "diff", "cmp"])
            || code.is(index + 1, "(")
        {
            return None;
        }
        let start = line_start(code, index, 0);
        let end = if code.is(index, "[") { code.after(index) } else { self.end_of(index) };
        let is_branch = code.is(end, "&&") && !fits(code, end + 1, &["[", "echo", "pass"]);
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

impl Unit<'_> {
    /// Whether anything in it looks like a way to fail. This errs towards yes, and is much cheaper than its checks.
    pub(crate) fn may_assert(self) -> bool {
        const HINTS: &str = "assert asserts assertions expect expected expects require requires should must verify check \
            checks raises raise throw throws fail fails fatal fatalf errorf panic refute warns snapshot approve \
            validate ensure wont exit unwrap received";
        let code = self.code();
        let is_hint = |word: &str| HINTS.split(' ').any(|hint| word.eq_ignore_ascii_case(hint));
        let signature_end = self.block.body.start.saturating_sub(1);
        self.tokens().any(|at| {
            let is_own_name = at < signature_end && code.text(at) == self.block.name;
            (code.is_word(at) && !is_own_name && words(code.text(at)).any(is_hint))
                || (at >= self.block.body.start
                    && fits(code, at, &["t . Error", "( t ,", "( t )", "t . Run"]))
                || (code.language == Language::Shell
                    && fits(code, at, &["[", "grep", "diff", "cmp", "test -", "return 1"]))
                || (code.is(at, "t") && listed(HANDLE_METHODS, code.text(at + 2)))
        })
    }
}
