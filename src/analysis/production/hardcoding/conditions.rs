//! The exact values that a condition tests for.

use std::collections::BTreeMap;
use std::ops::Range;

use super::literals::{LONGEST_VALUE, Literal, is_constant, is_literal, literals};
use crate::syntax::source::{Code, Language, TokenKind};

/// Names that were given a list or a string, and the tokens of each value.
pub(super) type Constants<'a> = BTreeMap<&'a str, Range<usize>>;

/// For each way in which a condition can hold, the values that it requires.
pub(super) fn required_values(
    code: &Code<'_>,
    condition: Range<usize>,
    constants: &Constants<'_>,
) -> Vec<Vec<Literal>> {
    let has_value = |at| is_literal(code, at) || (code.is_word(at) && constants.contains_key(code.text(at)));
    let compares = |at| is_comparison(code, at);
    if condition.len() > LONGEST_VALUE
        || !condition.clone().any(compares)
        || !condition.clone().any(has_value)
    {
        return Vec::new();
    }
    let uses_words = matches!(code.language, Language::Python | Language::Elixir);
    let (or, and) = if uses_words { ("or", "and") } else { ("||", "&&") };
    let mut all = Vec::new();
    for alternative in code.split(unwrapped(code, condition), or) {
        let (mut required, mut choices) = (Vec::new(), Vec::new());
        for term in code.split(unwrapped(code, alternative), and) {
            match comparison(code, unwrapped(code, term), constants) {
                Some((Relation::Equals, value)) => required.extend(literals(code, value)),
                Some((Relation::Contains, value)) => match members(code, value.clone()) {
                    Some(members) => choices = members,
                    None => required.extend(literals(code, value)),
                },
                None => {}
            }
        }
        if choices.is_empty() {
            all.push(required);
        } else {
            all.extend(choices.into_iter().map(|choice| [required.clone(), choice].concat()));
        }
    }
    all.retain(|values| !values.is_empty());
    all
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Equals,
    Contains,
}

pub(super) fn is_comparison(code: &Code<'_>, at: usize) -> bool {
    relation(code, at).is_some()
}

fn relation(code: &Code<'_>, at: usize) -> Option<Relation> {
    match code.text(at) {
        "==" | "===" | "equals" | "Equals" | "equal" | "Equal" | "DeepEqual" | "deepEquals"
        | "SequenceEqual" | "isEqual" | "eq" | "eql?" | "strcmp" | "array_equal" | "equalsIgnoreCase"
        | "EqualFold" | "listEquals" | "startswith" | "startsWith" | "starts_with" | "HasPrefix" => {
            Some(Relation::Equals)
        }
        "=" if code.language == Language::Shell => Some(Relation::Equals),
        "in" | "includes" | "include?" | "contains" | "Contains" | "has" | "in_array" => {
            Some(Relation::Contains)
        }
        _ => None,
    }
}

/// How a term compares something with a constant, and the constant's tokens.
fn comparison(
    code: &Code<'_>,
    term: Range<usize>,
    constants: &Constants<'_>,
) -> Option<(Relation, Range<usize>)> {
    if matches!(code.text(term.start), "!" | "not") && !code.is(term.start + 1, "strcmp") {
        return None;
    }
    let (at, relation) = code.outermost(term.clone()).find_map(|at| Some((at, relation(code, at)?)))?;
    let is_call = code.is_word(at) && code.is(at + 1, "(") && !code.is(at, "in");
    let mut sides = if is_call { code.arguments(at + 1) } else { vec![term.start..at, at + 1..term.end] };
    if is_call && at > term.start {
        sides.push(term.start..at - 1);
    }
    let resolved = |side: &Range<usize>| match constants.get(code.text(side.start)) {
        Some(value) if side.len() == 1 => Some(value.clone()),
        _ => (is_constant(code, side.clone()) && side.clone().any(|at| is_literal(code, at)))
            .then(|| side.clone()),
    };
    let (place, value) = sides.iter().enumerate().find_map(|(place, side)| Some((place, resolved(side)?)))?;
    // A size, type or remainder is a property of a value, not the value.
    let is_property = |at: usize| {
        matches!(
            code.text(at),
            "%" | "&"
                | "<"
                | ">"
                | "typeof"
                | "len"
                | "length"
                | "Length"
                | "size"
                | "count"
                | "__name__"
                | "not"
        )
    };
    let mut others =
        sides.iter().enumerate().filter(|&(other, _)| other != place).flat_map(|(_, side)| side.clone());
    (!others.any(is_property)).then_some((relation, value))
}

/// The items of a list or set.
fn members(code: &Code<'_>, value: Range<usize>) -> Option<Vec<Vec<Literal>>> {
    let mut lists = value.filter(|&at| code.kind(at) == Some(TokenKind::Open));
    let items = lists.find_map(|open| Some(code.arguments(open)).filter(|items| items.len() > 1))?;
    // A map's keys are cases of their own.
    let items = items.into_iter().filter(|item| !code.outermost(item.clone()).any(|at| code.is(at, ":")));
    Some(items.map(|item| literals(code, item)).collect())
}

/// An expression without the parentheses around it, or the brackets of a shell's test.
fn unwrapped(code: &Code<'_>, mut tokens: Range<usize>) -> Range<usize> {
    let is_wrapper = |at| code.is(at, "(") || (code.language == Language::Shell && code.is(at, "["));
    while is_wrapper(tokens.start) && code.after(tokens.start) == tokens.end {
        tokens = code.inside(tokens.start);
    }
    tokens
}
