//! Assertions in the languages that are read by their lines. They are known by their words: before their operands
//! (`expect_equal(a, b)`, `assertEqual "name" a b`), between them (`a shouldBe b`), or by a label (`then:`).

use std::ops::Range;

use super::assertions::{Finder, is_dot};
use super::clauses::{starts_statement, touches};
use super::matchers::Matcher;
use super::patterns::fits;
use super::{Check, Relation, conditions};
use crate::strings::{listed, name_words};
use crate::syntax::source::{Language, TokenKind};

/// The most words of an assertion's name, and the most forms inside a Lisp assertion.
const LONGEST_NAME: usize = 6;
const MOST_FORMS: usize = 400;

impl Finder<'_> {
    /// Adds the checks of an assertion at this token, and gives its tokens.
    pub(super) fn worded(&mut self, index: usize, floor: usize) -> Option<Range<usize>> {
        let code = self.code;
        // Only a callback's own statements are read again.
        let is_inside = |check: &Check| {
            check.tokens.contains(&index)
                && (code.line(check.tokens.start) == code.line(index)
                    || code.continues(code.line_start(index, floor)))
        };
        if self.checks.last().is_some_and(is_inside) {
            return None;
        }
        if let Some(tokens) = self.labelled(index) {
            return Some(tokens);
        }
        if let Some(operator) = ["@ ? =", "@ = ?", "= !"].iter().find(|operator| code.reads(index, operator))
            && matches!(code.language, Language::Haskell | Language::Ml)
        {
            let (start, end) = (code.line_start(index, floor), code.statement_end(index));
            let expected = (index + operator.split(' ').count()).min(end)..end;
            self.checks.push(Check::new(Relation::Equal, start..index, expected, false));
            return Some(start..end);
        }
        let word =
            code.is_word(index).then(|| code.text(index)).filter(|_| code.language != Language::Gherkin)?;
        if matches!(word, "if" | "unless") {
            return self.guard(index);
        }
        let first = name_words(word).next()?.to_ascii_lowercase();
        let is_own = listed(self.unit.file.dialect.assertions, word)
            && (code.language != Language::Julia || code.is(index.wrapping_sub(1), "@") || word == "include")
            && (code.language != Language::Clojure || matches!(code.text(index.wrapping_sub(1)), "(" | "/"));
        let is_between = !is_own && matches!(first.as_str(), "should" | "must");
        if !(is_own
            || is_between
            || listed("assert expect refute verify", &first)
            || word.starts_with("XCTAssert"))
        {
            return None;
        }
        let start = code.line_start(index, floor);
        if matches!(code.text(index + 1), "=" | ":" | "," | ")" | "]" | "=>")
            || fits(code, start, &["import", "use", "using", "open", ": require", "library"])
        {
            return None;
        }
        if code.language == Language::Clojure {
            return self.form(index);
        }
        let (matcher, next) = self.name_from(index, is_between);
        if is_between { self.between(start..index, matcher, next) } else { self.before(index, matcher, next) }
    }

    /// What a name of several words means, and the token after it: `assert.is_not.equal`, `should be`, `Should -Be`.
    fn name_from(&self, index: usize, is_between: bool) -> (Matcher, usize) {
        let code = self.code;
        let (mut whole, mut next) = (Matcher::of(code.text(index)), index + 1);
        for _ in 0..LONGEST_NAME {
            let is_joined =
                is_dot(code, next) || (code.is(next, "-") && code.language == Language::PowerShell);
            let at = next + usize::from(is_joined);
            let part = Matcher::of(code.text(at));
            let is_spoken = is_between && part.is_known() && code.text(at).starts_with(char::is_lowercase);
            if !code.is_word(at)
                || code.starts_line(at)
                || !(is_joined || is_spoken)
                || (is_between && whole.relation.is_some())
            {
                break;
            }
            whole = Matcher {
                relation: part.relation.or(whole.relation),
                negated: whole.negated != part.negated,
            };
            next = at + 1;
        }
        (whole, next + usize::from(code.is(next, "`")))
    }

    /// `a shouldBe b`, ``a `shouldSatisfy` (< b)``, `$a | Should -Be b`.
    fn between(&mut self, mut subject: Range<usize>, matcher: Matcher, next: usize) -> Option<Range<usize>> {
        let code = self.code;
        let (start, end) = (subject.start, code.statement_end(next - 1).max(next));
        subject.end -=
            usize::from(!subject.is_empty() && matches!(code.text(subject.end - 1), "`" | "|" | "|>" | "."));
        let mut expected = next..end;
        if code.is(next, "(") && code.after(next) == end {
            expected = code.inside(next);
        }
        let relation = match (code.text(expected.start), matcher.relation) {
            ("<" | "<=", _) => Relation::Below,
            (">" | ">=", _) => Relation::Above,
            (_, Some(Relation::True)) => {
                conditions::read(code, subject, matcher.negated, &mut self.checks);
                return Some(start..end);
            }
            (_, Some(Relation::Other)) if code.slice(start..next).contains("Satisfy") => Relation::Exists,
            (_, relation) => relation.unwrap_or(Relation::Equal),
        };
        expected.start += usize::from(
            matches!(code.text(expected.start), "<" | "<=" | ">" | ">=" | "==" | "===")
                && !expected.is_empty(),
        );
        // ScalaTest's `b +- 0.1`.
        if let Some(sign) = code.outermost(expected.clone()).find(|&at| code.reads(at, "+ -")) {
            expected.end = sign;
        }
        let subject = if subject.is_empty() { next - 1..next } else { subject };
        self.checks.push(Check::new(relation, subject, expected, matcher.negated));
        Some(start..end)
    }

    /// An assertion whose operands follow its name.
    fn before(&mut self, name: usize, matcher: Matcher, next: usize) -> Option<Range<usize>> {
        let code = self.code;
        let word = code.text(name);
        // `Alcotest.(check int) "name" a b`.
        let next = if code.reads(name.wrapping_sub(2), ". ( check") { code.after(name - 1) } else { next };
        let is_call =
            code.is(next, "(") && (touches(code, next) || code.after(next) >= code.statement_end(next));
        if is_call && is_dot(code, code.after(next)) && matcher.relation.is_none() {
            let end = code.statement_end(next);
            self.chain(code.inside(next), code.after(next)..end);
            return Some(name..end);
        }
        let end = if is_call { code.after(next) } else { code.statement_end(next - 1).max(next) };
        let mut operands = if is_call { code.arguments(next) } else { self.bare_operands(next..end) };
        let whole = operands.first().zip(operands.last()).map_or(0..0, |(first, last)| first.start..last.end);
        let relation = match matcher.relation {
            _ if word == "pass" || code.reads(name, "Expect . pass") => {
                self.checks.push(Check::tautology(name..name + 1));
                return Some(name..end);
            }
            _ if whole.is_empty() && !is_call => return None,
            _ if listed("intercept interceptMessage shouldFail dies_ok", word) => Relation::Raises,
            _ if word == "include" => Relation::Other,
            _ if listed("assertBool stopifnot doAssert test_broken test_skip", word) => Relation::True,
            None if operands.len() > 1
                && (code.language == Language::Perl || (code.language == Language::Ml && word != "test")) =>
            {
                Relation::Equal
            }
            relation => relation.unwrap_or(Relation::True),
        };
        // Where operands stand side by side, a type and a name may come first. Zig's come first too.
        let wanted = if matches!(relation, Relation::True | Relation::Nothing) { 1 } else { 2 };
        let leads =
            matches!(code.language, Language::Haskell | Language::Ml) && !is_call && !code.is(name, "Expect");
        if leads || word == "expectEqualSlices" {
            operands.drain(..operands.len().saturating_sub(wanted));
        }
        let operand = |index: usize| operands.get(index).cloned().unwrap_or(0..0);
        let (subject, expected) = match relation {
            Relation::True => {
                conditions::read(code, operand(0), matcher.negated, &mut self.checks);
                return Some(name..end);
            }
            Relation::Other => (name..next, whole),
            Relation::Raises => (0..0, if code.is(next, "[") { code.inside(next) } else { whole }),
            Relation::Nothing => (operand(0), 0..0),
            Relation::Equal | Relation::Near if self.unit.file.dialect.expected_first => {
                (operand(1), operand(0))
            }
            _ => (operand(0), operand(1)),
        };
        let loads_support = word == "include" && is_support(code.slice(expected.clone()));
        self.checks.push(Check {
            incidental: loads_support,
            ..Check::new(relation, subject, expected, matcher.negated)
        });
        Some(name..end)
    }

    /// Operands with no brackets around them.
    fn bare_operands(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let code = self.code;
        match code.language {
            // Unquote's `<@ a = b @>`.
            Language::Ml if code.reads(tokens.start, "< @") => {
                std::iter::once(tokens.start + 2..tokens.end.saturating_sub(2).max(tokens.start + 2))
                    .collect()
            }
            Language::Haskell | Language::Ml => {
                let rest = code.outermost(tokens.clone()).find(|&at| matches!(code.text(at), "$" | "@"));
                let end = rest.unwrap_or(tokens.end);
                let is_start = |&at: &usize| at == tokens.start || !touches(code, at);
                let starts: Vec<_> = code.outermost(tokens.start..end).filter(is_start).collect();
                let ends = starts.iter().skip(1).copied().chain([end]);
                let atoms = starts.iter().zip(ends).map(|(&start, end)| start..end);
                atoms.chain(rest.map(|at| at + 1..tokens.end)).collect()
            }
            Language::Julia => {
                let option =
                    code.outermost(tokens.clone()).find(|&at| at > tokens.start && code.is(at + 1, "="));
                code.split(tokens.start..option.unwrap_or(tokens.end), ",")
            }
            _ => code.split(tokens, ","),
        }
    }

    /// Lisp's `(is (= a b))`.
    fn form(&mut self, name: usize) -> Option<Range<usize>> {
        let code = self.code;
        let forms = |from: usize| {
            let end = |at: usize| {
                if code.kind(at) == Some(TokenKind::Open) { code.after(at) } else { code.atom_end(at) }
            };
            let all = std::iter::successors(Some(from..end(from)), move |last| Some(last.end..end(last.end)));
            all.take_while(|form| code.kind(form.start).is_some_and(|kind| kind != TokenKind::Close))
        };
        let end = forms(name).take(MOST_FORMS).last()?.end;
        let claim = forms(name).nth(1)?;
        let parts: Vec<_> = forms(claim.start + 1).take(4).filter(|_| code.is(claim.start, "(")).collect();
        let part = |index: usize| parts.get(index).cloned().unwrap_or(0..0);
        let check = match (code.text(name), code.slice(part(0)), parts.len()) {
            ("is", "=" | "==", 2) => Check::tautology(claim),
            ("is", "=" | "==", _) => Check::new(Relation::Equal, part(2), part(1), false),
            ("is", "not=", _) => Check::new(Relation::Equal, part(2), part(1), true),
            ("is", "<" | "<=", 3) => Check::new(Relation::Below, part(1), part(2), false),
            ("is", ">" | ">=", 3) => Check::new(Relation::Above, part(1), part(2), false),
            ("is", "nil?" | "empty?", _) => Check::new(Relation::Nothing, part(1), 0..0, false),
            ("is", "some?" | "any?" | "number?" | "pos?" | "instance?" | "string?" | "map?" | "seq", _) => {
                Check::new(Relation::Exists, part(parts.len() - 1), 0..0, false)
            }
            ("is", "or", _) => Check::new(Relation::Either, claim, 0..0, false),
            ("is", head, _) if head.starts_with("thrown") => {
                Check::new(Relation::Raises, 0..0, part(1).start..claim.end, false)
            }
            ("is", ..) => Check::new(Relation::True, claim, 0..0, false),
            _ => Check::new(Relation::Other, name..name + 1, claim.start..end, false),
        };
        self.checks.push(check);
        Some(name..end)
    }

    /// A line under Spock's `then:` or `expect:`, or a `Then` step and those that follow it.
    fn labelled(&mut self, index: usize) -> Option<Range<usize>> {
        let code = self.code;
        let word = code.starts_line(index).then(|| code.text(index))?;
        if code.language == Language::Gherkin {
            self.is_expecting = word == "Then" || (self.is_expecting && !listed("Given When Examples", word));
            let step = index..code.line_end(index);
            let check = Check::new(Relation::Other, index + 1..step.end.max(index + 1), 0..0, false);
            return (self.is_expecting && listed("Then And But *", word))
                .then(|| self.checks.push(check))
                .map(|()| step);
        }
        (code.language == Language::Groovy).then_some(())?;
        let is_label =
            code.is(index + 1, ":") && listed("then expect and given setup when where cleanup", word);
        if is_label && word != "and" {
            self.is_expecting = listed("then expect", word);
        }
        let start = if is_label { index + 2 } else { index };
        let end = code.statement_end(start);
        let is_condition = self.is_expecting
            && !(is_label && (code.starts_line(start) || code.kind(start) == Some(TokenKind::String)))
            && code.kind(start) != Some(TokenKind::Close)
            && starts_statement(code, index)
            && !code.continues(index)
            && !fits(
                code,
                start,
                &[
                    "assert",
                    "if",
                    "for",
                    "print*",
                    "with",
                    "verifyAll",
                    "thrown",
                    "notThrown",
                    "noExceptionThrown",
                ],
            )
            && !code.outermost(start..end).any(|at| code.is(at, "="));
        is_condition.then(|| conditions::read(code, start..end, false, &mut self.checks)).map(|()| start..end)
    }
}

/// Whether an included file is named as something other than tests.
fn is_support(file: &str) -> bool {
    ["helper", "util", "setup", "common", "fixture", "src"].iter().any(|word| file.contains(word))
}
