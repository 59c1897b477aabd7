//! The matchers that follow a subject: `.not.toBe(b)`, `.to eq b`, `Is.EqualTo(b)`.

use std::ops::Range;

use super::assertions::{Finder, LONGEST_CHAIN, is_dot};
use super::matchers::Matcher;
use super::patterns::fits;
use super::{Check, Relation, conditions};
use crate::strings::name_words;
use crate::syntax::source::Language;

impl Finder<'_> {
    /// `expect(a, equals(b))`, in which a plain value stands for equality.
    pub(super) fn matched(&mut self, subject: Range<usize>, mut matchers: Range<usize>) {
        if let Some(prefix) = [
            ":: testing ::",
            "testing ::",
            "Matchers .",
            "CoreMatchers .",
            "Catch :: Matchers ::",
            "Matchers ::",
        ]
        .iter()
        .find(|prefix| self.code.reads(matchers.start, prefix))
        {
            matchers.start = matchers.end.min(matchers.start + prefix.split(' ').count());
        }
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
                    name_words(word).next(),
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
    pub(super) fn chain(&mut self, subject: Range<usize>, tokens: Range<usize>) {
        let code = self.code;
        let (mut at, mut negated, found) = (tokens.start, false, self.checks.len());
        for _ in 0..LONGEST_CHAIN {
            if at >= tokens.end {
                break;
            }
            // RSpec's `should == 3`.
            if code.language == Language::Ruby && code.is(at, "==") {
                return self.checks.push(Check::new(Relation::Equal, subject, at + 1..tokens.end, negated));
            }
            if !code.is_word(at) {
                at = if code.is(at, "(") { at + 1 } else { code.after(at) };
                continue;
            }
            if fits(code, at, &["or", "Or"]) && self.checks.len() > found {
                self.checks.truncate(found);
                return self.checks.push(Check::new(Relation::Either, subject, tokens, false));
            }
            // Jest's matchers do nothing until they are called.
            if code.language == Language::JavaScript
                && at + 1 == tokens.end
                && at + 1 < code.len()
                && fits(code, at, &["toBe*", "toEqual", "toStrictEqual", "toHave*", "toThrow*"])
            {
                break;
            }
            // Every object's own `equals` compares, and asserts nothing.
            if matches!(
                (code.language, code.text(at)),
                (Language::Java, "equals") | (Language::CSharp, "Equals")
            ) && code.reads(at.wrapping_sub(2), ") .")
            {
                break;
            }
            let mut matcher = Matcher::of(code.text(at));
            let (mut arguments, next) = self.arguments(at, tokens.end);
            // Gomega's `BeNumerically(">", 0)`.
            if let [operator, _, ..] = &arguments[..]
                && let Some(relation) = code.string(operator.start).and_then(Relation::of_operator)
                && code.language == Language::Go
            {
                matcher.relation = Some(relation);
                arguments.remove(0);
            }
            let first = arguments.first().cloned().unwrap_or(0..0);
            negated ^= matcher.negated;
            let holds_matcher = code.language != Language::JavaScript
                && (self.is_matcher(first.start)
                    || (code.language == Language::Ruby
                        && fits(code, at, &["to*", "not_to", "should*", "and"])));
            let relation = match matcher.relation {
                None if first.is_empty() || holds_matcher => None,
                None if fits(code, first.start, &["<", "<=", ": <*"]) => Some(Relation::Below),
                None if fits(code, first.start, &[">", ">=", ": >*"]) => Some(Relation::Above),
                None if code.is(at, "should") && code.language == Language::JavaScript => {
                    Matcher::of(code.string(first.start).unwrap_or_default()).relation.inspect(|_| {
                        negated ^= code.text(first.start).contains("not.");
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
                Relation::Equal
                    if arguments.len() == 2 && code.slice(arguments[1].clone()).contains("offset(") =>
                {
                    (first, next)
                }
                Relation::Raises if code.is(at + 1, "<") => (at + 1..tokens.end, next),
                Relation::Other => (at..next.min(tokens.end), next),
                _ => (whole, next),
            };
            if relation == Relation::True {
                conditions::read(code, subject.clone(), negated, &mut self.checks);
            } else if code.text(at).ends_with("OrEqual")
                && relation == Relation::Above
                && !negated
                && code.slice(expected.clone()) == "0"
                && subject.clone().any(|at| crate::languages::is_size(code.text(at)))
            {
                self.checks.push(Check::tautology(subject.clone()));
            } else {
                self.checks.push(Check::new(relation, subject.clone(), expected, negated));
            }
            (at, negated) = (next, false);
        }
    }
}
