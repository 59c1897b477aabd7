//! What an asserting call checks: which argument is the subject, which is expected, and how the two relate.

use std::ops::Range;

use super::assertions::{Finder, is_dot};
use super::clauses::starts_statement;
use super::matchers::Matcher;
use super::patterns::fits;
use super::{Check, Relation, conditions};
use crate::strings::{listed, name_words};
use crate::syntax::source::Language;

/// Mockito's and MockK's, besides `verify` and the `verifyNo…` family.
const VERIFIERS: &str = "verifyOrder verifySequence verifyAll";
/// Functions that take a subject, for a matcher to follow.
const SUBJECT_TAKERS: &str = "expect Expect assertThat assert_that That expectLater assertThatThrownBy expectThat \
    EXPECT_THAT ASSERT_THAT REQUIRE_THAT CHECK_THAT verify_that expect_that is_expected Eventually soft poll should";

impl Finder<'_> {
    /// `assertEqual(a, b)`, or `expect(a)` and what follows it.
    pub(super) fn call(&mut self, name: usize, receiver: Range<usize>, end: usize) -> Option<()> {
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
        let first = arguments.first().cloned().unwrap_or(0..0);
        if code.language == Language::Swift && code.reads(first.start, "throws :") {
            self.checks.push(Check::new(Relation::Raises, 0..0, first.start + 2..first.end, false));
            return Some(());
        }
        // What testify's `Eventually` waits for.
        if word.starts_with("Eventually")
            && code.reads(first.start, "func ( ) bool {")
            && let Some(last) =
                code.outermost(code.inside(first.start + 4)).filter(|&at| code.is(at, "return")).last()
        {
            conditions::read(code, last + 1..code.inside(first.start + 4).end, false, &mut self.checks);
            return Some(());
        }
        if code.reads(next, ". that (") {
            self.chain(code.inside(next + 2), code.after(next + 2)..end);
            return Some(());
        }
        let matcher = Matcher::of(word);
        let is_method = !receiver.is_empty()
            && !fits(
                code,
                receiver.end - 1,
                &[
                    "self",
                    "$this",
                    "static",
                    "testing",
                    "Mockito",
                    "inOrder",
                    "tm",
                    "pytest",
                    "Assertions",
                    "Assert",
                    "softly",
                    "approx",
                    "pretty_assertions",
                ],
            );
        let is_followed =
            is_dot(code, next) && arguments.len() == 1 && matches!(word, "check" | "assert_warn" | "then");
        // Each `expect` on a request, as supertest has them, is a check of its own.
        let is_link = is_method && word == "expect" && (next >= end || code.is(receiver.end - 1, ")"));
        if is_method && word == "assert" && arguments.is_empty() && next < end {
            self.chain(receiver, next..end);
            return Some(());
        }
        if (listed(SUBJECT_TAKERS, word) || is_followed) && !is_link {
            match arguments.as_slice() {
                [_, matchers, ..] if next >= end && !code.is(name.wrapping_sub(1), "#") => {
                    self.matched(arguments[0].clone(), matchers.clone())
                }
                // AssertJ's does nothing until a matcher follows.
                [_] if next >= end
                    && word == "assertThat"
                    && code.language == Language::Java
                    && !self.unit.file.fragment => {}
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
        let is_assert = name_words(word)
            .take(2)
            .any(|part| listed("assert Assert ASSERT refute EXPECT REQUIRE CHECK TEST", part));
        let is_framework = is_assert
            || is_dot(code, name.wrapping_sub(1))
            || word.starts_with("shouldThrow")
            || code.is(name + 1, "!")
            || word.ends_with("Equal")
            || matches!(word, "equal" | "raises" | "require");
        let helper =
            self.unit.file.helper(word).filter(|helper| !std::ptr::eq(helper.block, self.unit.block));
        let relation = match (matcher.relation, helper) {
            (_, Some(helper)) if !helper.may_assert() => return None,
            // `check_input(x)` is as likely to be the code under test.
            (_, None)
                if matches!(name_words(word).next(), Some("check" | "verify"))
                    && word != "verify"
                    && !code.is(name + 1, "!")
                    && !word.starts_with("verifyNo")
                    && !listed(VERIFIERS, word)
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
            // A helper may as well look at an error that has been caught.
            (Some(Relation::Raises), Some(_)) => Relation::Other,
            (Some(Relation::True), _) if is_method && arguments.is_empty() => Relation::Other,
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
                conditions::read(code, argument(0), matcher.negated, &mut self.checks);
                return Some(());
            }
            // What a mock is to be called with comes after.
            _ if is_method && listed("EXPECT Received DidNotReceive expects", word) => {
                (receiver, name + 1..end)
            }
            _ if is_method => (receiver, whole),
            Relation::Other => (name..name + 1, if code.is(next, ".") { whole.start..end } else { whole }),
            Relation::Raises => (0..0, if code.is(name + 1, "<") { name + 1..end } else { whole }),
            Relation::Nothing => (argument(0), 0..0),
            Relation::Equal | Relation::Near if self.unit.file.dialect.expected_first => {
                (argument(1), argument(0))
            }
            // `assertInstanceOf(Type, value)`.
            Relation::Exists
                if self.unit.file.dialect.expected_first
                    && arguments.len() > 1
                    && name_words(word).any(|part| listed("Instance instance Type kind", part)) =>
            {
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
}
