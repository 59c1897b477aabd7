//! Finds the assertions in a block. They come in four shapes, in every language:
//! `assertEqual(a, b)`, `expect(a).toBe(b)`, `a.should.equal(b)` and `if a != b { fail() }`.
//! `calls` reads the operands of the first two, `chains` the matchers of the middle two, and `guards` the last.

use std::ops::Range;

use super::clauses::{starts_statement, touches};
use super::guards::FAILURES;
use super::matchers::Matcher;
use super::patterns::{Sieve, fits};
use super::{Check, Relation, Role, Unit};
use crate::strings::{listed, name_words};
use crate::syntax::source::{Code, Language, TokenKind};

/// Objects whose every method asserts.
const NAMESPACES: &str =
    "assert require Assert Assertions ClassicAssert CollectionAssert StringAssert Should";
/// Methods that assert, on a test's own handle such as AVA's `t` or a testify suite.
pub(super) const HANDLE_METHODS: &str = "is not true false truthy falsy ok notOk equal notEqual same deepEqual strictEqual like \
    throws throwsAsync notThrows regex match pass snapshot Equal NotEqual True False Nil NotNil NoError Len Contains \
    Empty NotEmpty NoErr";
/// Those of a testify suite that no other handle has.
const SUITE_METHODS: &str = "Error ErrorIs ErrorAs ErrorContains EqualError EqualValues ElementsMatch InDelta InEpsilon \
    Greater GreaterOrEqual Less LessOrEqual NotContains JSONEq Zero NotZero Panics PanicsWithValue PanicsWithError NotPanics \
    Exactly Positive Negative Same Regexp Subset IsType Eventually WithinDuration";
/// The most words of one chain of matchers that are read.
pub(super) const LONGEST_CHAIN: usize = 48;

pub(super) fn find(unit: Unit<'_>) -> Vec<Check> {
    let mut finder =
        Finder { unit, code: unit.code(), checks: Vec::new(), guarded: Vec::new(), is_expecting: false };
    for at in unit.block.header()[0].clone() {
        finder.annotation(at);
    }
    // Pest's `->throws(…)` follows the body.
    for at in unit.block.header()[1].clone().filter(|&at| unit.code().reads(at, "-> throws (")) {
        let check = Check::new(Relation::Raises, 0..0, unit.code().inside(at + 2), false);
        finder.checks.push(Check { tokens: at..unit.code().after(at + 2), ..check });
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

fn is_suite_method(name: &str) -> bool {
    let name = name.strip_suffix('f').unwrap_or(name);
    name.starts_with(char::is_uppercase) && (listed(SUITE_METHODS, name) || listed(HANDLE_METHODS, name))
}

pub(super) fn is_dot(code: &Code<'_>, index: usize) -> bool {
    matches!(code.text(index), "." | "?." | "::")
        || (code.is(index, "->") && matches!(code.language, Language::Php | Language::C))
}

/// The first token of a chain of calls, which may run over several lines.
fn chain_start(code: &Code<'_>, index: usize, floor: usize) -> usize {
    let mut start = code.line_start(index, floor);
    for _ in 0..LONGEST_CHAIN {
        if start <= floor || !(is_dot(code, start) || is_dot(code, start - 1)) {
            break;
        }
        start = code.line_start(code.partner(start - 1).unwrap_or(start - 1).min(start - 1), floor);
    }
    start.max(floor)
}

pub(super) struct Finder<'a> {
    pub unit: Unit<'a>,
    pub code: &'a Code<'a>,
    pub checks: Vec<Check>,
    /// The failing calls that an `if` has accounted for.
    pub guarded: Vec<usize>,
    /// Whether the last label, such as `then:`, makes each line a check.
    pub is_expecting: bool,
}

impl Finder<'_> {
    /// `#[should_panic]` and `@Test(expected = …)`.
    fn annotation(&mut self, at: usize) {
        // NUnit compares what the test returns.
        if self.code.reads(at, "ExpectedResult =") && self.checks.is_empty() {
            let check = Check::new(Relation::Equal, self.unit.block.body.clone(), at..at + 1, false);
            self.checks.push(Check { tokens: at..at + 1, ..check });
        }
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
        if code.language.is_read_by_lines() {
            return self.worded(index, floor);
        }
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
        if !after_dot && const { &Sieve::of(FAILURES) }.fits(code, index) && starts_statement(code, index) {
            return self.bare_failure(index);
        }
        let is_definition = matches!(
            code.text(index.wrapping_sub(1)),
            "def" | "fn" | "func" | "fun" | "function" | "use" | "import"
        );
        if is_definition
            || code.reads(index.wrapping_sub(2), "console .")
            || matches!(code.text(index + 1), "=" | ":=" | "," | ")" | ";" | "}" | "from")
        {
            return None;
        }
        let name = self.asserting_name(index, after_dot)?;
        let start = match () {
            () if self.is_postfix(name) => chain_start(code, index, floor),
            () if after_dot => code.line_start(index, floor),
            () => index,
        };
        if fits(code, start, &["import", "from", "use", "using", "#"]) && start + 1 < index {
            return None;
        }
        let end = self.end_of(name);
        let receiver = start..(index - usize::from(after_dot)).max(start);
        if code.language == Language::Ruby && code.reads(name, "expect do") {
            let last = code.block_end(name);
            let end = self.end_of(last);
            self.chain(name + 2..last, last + 1..end);
            return Some(start..end);
        } else if code.reads(name, "then ( ) .") {
            // REST Assured's, up to where it hands the response over.
            let handover = (name..end).take(LONGEST_CHAIN * 8).find(|&at| code.is(at, "extract"));
            self.chain(name..name + 1, name + 3..handover.unwrap_or(end));
        } else if self.is_postfix(name) {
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
        if code.language == Language::Go && matches!(word, "s" | "suite" | "req") && code.is(index + 1, ".") {
            if fits(code, index + 2, &["Require ( ) .", "Assert ( ) ."]) {
                return Some(index + 6);
            } else if is_suite_method(code.text(index + 2)) && starts_statement(code, index) {
                return Some(index + 2);
            }
        }
        if is_dot(code, index + 1) && code.is_word(index + 2) {
            let is_handle = (word == "t"
                || code.language == Language::Go && matches!(word, "s" | "suite" | "is" | "r" | "g"))
                && listed(HANDLE_METHODS, code.text(index + 2));
            if listed(NAMESPACES, word)
                || (word == "check"
                    && code.language == Language::Python
                    && Matcher::of(code.text(index + 2)).is_known()
                    && starts_statement(code, index))
                || is_handle
                || fits(code, index, &["expect . soft", "expect . poll", "pytest . raises", "pytest . warns"])
            {
                let is_setting = matches!(
                    code.text(index + 2),
                    "New"
                        | "ObjectsAreEqual"
                        | "resolve"
                        | "Multiple"
                        | "Ignore"
                        | "Inconclusive"
                        | "cache"
                        | "main"
                );
                return (!is_setting).then_some(index + 2);
            }
            return (word == "should" || word == "is_expected").then_some(index);
        }
        // Node's, when they are imported by name.
        if code.language == Language::JavaScript
            && matches!(word, "strictEqual" | "deepStrictEqual" | "deepEqual" | "notStrictEqual" | "equal")
        {
            return (!after_dot && starts_statement(code, index)).then_some(index);
        }
        if !matches!(word.as_bytes().first()?.to_ascii_lowercase(), b'a'..=b'e' | b'm' | b'p' | b'r'..=b't' | b'v'..=b'x')
        {
            return None;
        }
        let first = name_words(word).next()?;
        let asserts = match first {
            "assert" | "refute" | "Assert" | "ASSERT" | "EXPECT" | "REQUIRE" | "CHECK" | "SUCCEED" => true,
            "XCT" => word.starts_with("XCTAssert") || word == "XCTUnwrap",
            "TEST" | "BOOST" | "ck" | "cr" | "debug" | "prop" | "CU" => {
                name_words(word)
                    .nth(1)
                    .is_some_and(|second| listed("ASSERT assert CHECK REQUIRE TEST expect", second))
                    || word == "TEST_PASS"
            }
            "should" | "Should" | "must" | "wont" => {
                self.is_postfix(index)
                    || word.starts_with("shouldThrow")
                    || (code.language == Language::JavaScript && code.reads(index, "should ("))
            }
            // Not Rust's `Result::expect`.
            "expect" => !after_dot || code.language != Language::Rust,
            "require" | "Require" => {
                code.is(index.wrapping_sub(1), "#") || (word.len() > 7 && !word.contains('_'))
            }
            "Expect" | "Eventually" | "verify" | "Verify" | "check" => {
                !after_dot
                    || (first == "verify"
                        && code.language == Language::Java
                        && (code.is(index.wrapping_sub(2), "Mockito")
                            || is_dot(code, code.after(index + 1))
                                && starts_statement(code, index.wrapping_sub(2))))
                    || first == "Verify"
                    || (code.language == Language::Go && matches!(word, "Expect" | "Eventually"))
            }
            "co" => word.starts_with("coVerify"),
            "expects" => {
                code.language == Language::Php
                    && after_dot
                    && !code.is(index.wrapping_sub(2), ")")
                    && !code.is(index + 4, "any")
            }
            "ensure" => code.is(index + 1, "!"),
            "then" => {
                let checks_response = |at| listed("statusCode body assertThat", code.text(at));
                code.language == Language::Java
                    && (starts_statement(code, index)
                        || code.is(index.wrapping_sub(2), "BDDMockito")
                        || code.reads(index, "then ( ) .")
                            && code.outermost(index..code.len()).take(16).any(checks_response))
            }
            // NSubstitute's.
            "Received" | "Did" => {
                code.language == Language::CSharp
                    && after_dot
                    && word.contains("Receive")
                    && is_dot(code, code.after(index + 1))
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
        let first = name_words(code.text(name)).next().unwrap_or_default();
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
    pub(super) fn open_after(&self, name: usize) -> Option<usize> {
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

    pub(super) fn end_of(&self, name: usize) -> usize {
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
    pub(super) fn arguments(&self, name: usize, end: usize) -> (Vec<Range<usize>>, usize) {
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
}
