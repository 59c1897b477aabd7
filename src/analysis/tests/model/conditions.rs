//! Reads a boolean expression as the checks that it amounts to.

use std::ops::Range;

use super::clauses::touches;
use super::matchers::Matcher;
use super::{Check, Relation, Terms};
use crate::syntax::source::{Code, Language, TokenKind};

/// The most parts that one expression is taken apart into.
const MOST_PARTS: usize = 64;

/// Adds the checks that hold when the expression is true or, if `negated`, false.
pub(super) fn read(code: &Code<'_>, tokens: Range<usize>, negated: bool, checks: &mut Vec<Check>) {
    let mut pending = vec![(tokens, negated)];
    for _ in 0..MOST_PARTS {
        let Some((tokens, negated)) = pending.pop() else { return };
        let tokens = code.unwrapped(tokens);
        let split = |a, b| {
            let parts = code.split(tokens.clone(), a);
            if parts.len() > 1 { parts } else { code.split(tokens.clone(), b) }
        };
        let (any, all) = (split("||", "or"), split("&&", "and"));
        let is_disjunction = any.len() > 1;
        let parts = if is_disjunction { any } else { all };
        if parts.len() > 1 && is_disjunction == negated {
            pending.extend(parts.into_iter().rev().map(|part| (part, negated)));
        } else if parts.len() > 1 {
            checks.push(alternatives(code, tokens, &parts, negated));
        } else if code.is(tokens.start, "not")
            || (code.is(tokens.start, "!") && comparison(code, &tokens).is_none())
        {
            pending.push((tokens.start + 1..tokens.end, !negated));
        } else if let Some(links) = chained(code, &tokens).filter(|_| !negated) {
            checks.extend(links.map(|link| simple(code, link, false)));
        } else if !tokens.is_empty() {
            checks.push(simple(code, tokens, negated));
        }
    }
}

/// The two halves of Python's `low <= x <= high`.
fn chained(code: &Code<'_>, tokens: &Range<usize>) -> Option<[Range<usize>; 2]> {
    let order = |tokens: &Range<usize>| {
        let (operator, relation, _) = comparison(code, tokens)?;
        matches!(relation, Relation::Below | Relation::Above).then_some(operator)
    };
    let first = (code.language == Language::Python).then(|| order(tokens))??;
    let rest = first.end..tokens.end;
    Some([tokens.start..order(&rest)?.start, rest])
}

fn alternatives(code: &Code<'_>, tokens: Range<usize>, parts: &[Range<usize>], negated: bool) -> Check {
    let parts: Vec<_> = parts
        .iter()
        .take(MOST_PARTS)
        .map(|part| simple(code, code.unwrapped(part.clone()), negated))
        .collect();
    let operands = |check: &Check| code.fingerprint(check.operands());
    let always = |check: &Check| {
        let opposes = |other: &Check| {
            // Rust's `is_ok()` and `is_err()`, or `is_some()` and `is_none()`.
            let is_complement = code.language == Language::Rust
                && check.relation == Relation::Exists
                && matches!(other.relation, Relation::Raises | Relation::Nothing);
            (other.relation == check.relation && other.negated != check.negated
                || is_complement && other.negated == check.negated)
                && operands(other) == operands(check)
        };
        super::strength::is_plainly_true(code, check) || parts.iter().any(opposes)
    };
    if parts.iter().any(always) {
        Check::tautology(tokens)
    } else {
        Check::new(Relation::Either, tokens, 0..0, negated)
    }
}

/// An expression with no `and` or `or`.
fn simple(code: &Code<'_>, tokens: Range<usize>, negated: bool) -> Check {
    // Python's `assert (a, "message")` asserts a tuple.
    if code.language == Language::Python && code.split(tokens.clone(), ",").len() > 1 {
        return Check::tautology(tokens);
    }
    let Some((operator, relation, flipped)) = comparison(code, &tokens) else {
        return predicate(code, tokens, negated);
    };
    let (left, right) = (tokens.start..operator.start, operator.end..tokens.end.max(operator.end));
    let negated = negated != flipped;
    match relation {
        // Not below is above.
        Relation::Below | Relation::Above => {
            let swapped = code.is_constant(left.clone());
            let below = (relation == Relation::Below) ^ negated ^ swapped;
            let (subject, limit) = if swapped { (right, left) } else { (left, right) };
            let inclusive = code.text(operator.start).ends_with('=') != negated;
            let is_size = subject.clone().any(|at| crate::languages::is_size(code.text(at)));
            if !below
                && inclusive
                && is_size
                && code.slice(limit.clone()) == "0"
                && comparison(code, &limit).is_none()
            {
                return Check::tautology(subject);
            }
            Check::new(if below { Relation::Below } else { Relation::Above }, subject, limit, false)
        }
        // Elixir matches a pattern on the left.
        Relation::Equal if code.language == Language::Elixir && code.is(operator.start, "=") => {
            Check::new(relation, right, left, negated)
        }
        Relation::Part if code.is_constant(left.clone()) => Check::new(relation, right, left, negated),
        _ => Check::new(relation, left, right, negated),
    }
}

/// The outermost comparison: its operator's tokens, its meaning, and whether it is a negative one.
fn comparison(code: &Code<'_>, tokens: &Range<usize>) -> Option<(Range<usize>, Relation, bool)> {
    code.outermost(tokens.clone()).skip(1).find_map(|at| {
        let flag = if code.language == Language::Shell && code.is(at, "-") { code.text(at + 1) } else { "" };
        let (length, relation, flipped) = match (code.text(at), flag) {
            ("is", _) if code.is(at + 1, "not") => (2, Relation::Equal, true),
            ("not", _) if code.is(at + 1, "in") => (2, Relation::Part, true),
            ("is", _) if code.language != Language::Python => (1, Relation::Exists, false),
            ("==" | "===" | "is" | "=", _) => (1, Relation::Equal, false),
            ("≈", _) => (1, Relation::Near, false),
            ("eq" | "ne", _) if code.language == Language::Perl => (1, Relation::Equal, code.is(at, "ne")),
            ("~", _) if code.is(at + 1, "=") => (2, Relation::Equal, true),
            ("!=" | "!==" | "/=", _) => (1, Relation::Equal, true),
            ("in" | "=~", _) => (1, Relation::Part, false),
            ("!~", _) => (1, Relation::Part, true),
            ("instanceof", _) => (1, Relation::Exists, false),
            // Not the brackets of a type argument.
            ("<" | ">", _) if touches(code, at) && code.kind(at + 1) != Some(TokenKind::Number) => {
                return None;
            }
            ("<" | "<=", _) => (1, Relation::Below, false),
            (">" | ">=", _) => (1, Relation::Above, false),
            (_, "eq" | "ne") => (2, Relation::Equal, flag == "ne"),
            (_, "lt" | "le") => (2, Relation::Below, false),
            (_, "gt" | "ge") => (2, Relation::Above, false),
            _ => return None,
        };
        (!code.is(at - 1, ".")).then_some((at..at + length, relation, flipped))
    })
}

/// `a.equals(b)`, `DeepEqual(a, b)`, `a.is_some()`, or else a value that must be true.
fn predicate(code: &Code<'_>, tokens: Range<usize>, negated: bool) -> Check {
    if code.language == Language::Shell
        && (code.reads(tokens.start, "- n") || code.reads(tokens.start, "- z"))
    {
        let negated = negated != code.is(tokens.start + 1, "n");
        return Check::new(Relation::Nothing, tokens.start + 2..tokens.end, 0..0, negated);
    }
    let last = tokens.end.wrapping_sub(1);
    let open = code.partner(last).filter(|&open| open > tokens.start && open < last && code.is(open, "("));
    let name =
        open.map_or(last, |open| open - 1 - usize::from(code.is(open - 1, "!") && open > tokens.start + 1));
    let is_question = open.is_some() || code.text(name).ends_with('?') || code.text(name).starts_with("is");
    let matcher = Matcher::of(if is_question && code.is_word(name) { code.text(name) } else { "" });
    let relation = match matcher.relation {
        Some(Relation::True) if code.language == Language::Rust => Relation::Exists,
        Some(Relation::True | Relation::Other) | None => {
            return Check::new(Relation::True, tokens, 0..0, negated);
        }
        Some(relation) => relation,
    };
    let receiver = tokens.start..name.saturating_sub(1).max(tokens.start);
    let (subject, expected) = match open.map(|open| code.arguments(open)).unwrap_or_default().as_slice() {
        [] => (receiver, 0..0),
        [only] if receiver.is_empty() => {
            return Check::new(Relation::True, tokens.start..only.end + 1, 0..0, negated);
        }
        [only] => (receiver, only.clone()),
        // Julia's options follow a semicolon.
        [first, second, ..] => {
            (first.clone(), code.split(second.clone(), ";").into_iter().next().unwrap_or(0..0))
        }
    };
    Check::new(relation, subject, expected, negated != matcher.negated)
}
