//! The exact values that a condition tests for.

use std::collections::BTreeMap;
use std::ops::Range;

use super::literals::{
    LONGEST_VALUE, Literal, TRIVIAL, as_number, is_constant, is_literal, literal, literals, rarity,
};
use crate::languages::is_size;
use crate::syntax::source::{Code, Language, TokenKind};

/// Names that were given a list or a string, and the tokens of each value.
pub(super) type Constants<'a> = BTreeMap<&'a str, Range<usize>>;

/// For each way in which a condition can hold, the values that it requires.
pub(super) fn required_values(
    code: &Code<'_>,
    condition: Range<usize>,
    constants: &Constants<'_>,
) -> Vec<Vec<Literal>> {
    values_when(true, code, condition, constants)
}

/// For each way in which a condition can come out as `outcome`, the values that this requires.
pub(super) fn values_when(
    outcome: bool,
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
    let condition = code.unwrapped(condition);
    let is_inverted =
        matches!(code.text(condition.start), "!" | "not") && code.after(condition.start + 1) == condition.end;
    let (condition, outcome) =
        (condition.start + usize::from(is_inverted)..condition.end, outcome != is_inverted);
    let any: &[&str] = &["||", "or"];
    let every: &[&str] = if code.language == Language::Swift { &["&&", ","] } else { &["&&", "and", ";"] };
    let (or, and) = if outcome { (any, every) } else { (every, any) };
    let mut all = Vec::new();
    for alternative in operands(code, condition, or) {
        let (mut required, mut choices, mut flags) = (Vec::new(), Vec::new(), Vec::new());
        for term in operands(code, alternative, and) {
            let term = code.unwrapped(term);
            let is_negated = matches!(code.text(term.start), "!" | "not");
            let (term, wanted) = (term.start + usize::from(is_negated)..term.end, outcome != is_negated);
            if term.len() == 1 && code.is_word(term.start) {
                flags.push(wanted.to_string());
            }
            match comparison(wanted, code, code.unwrapped(term), constants) {
                Some((Relation::Contains, value)) => match members(code, value.clone()) {
                    Some(members) => choices = members,
                    None => required.extend(literals(code, value)),
                },
                Some((_, value)) => required.extend(literals(code, value)),
                None => {}
            }
        }
        // A flag beside a word is an ordinary rule. Beside a figure, it pins one more input.
        if required.iter().any(|value| as_number(value).is_some() && rarity(value) > TRIVIAL) {
            required.extend(flags.pop());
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

/// The size that a condition such as `len(items) == 7` requires.
pub(super) fn required_size(code: &Code<'_>, condition: Range<usize>) -> Option<Literal> {
    let mut tokens = condition.take(LONGEST_VALUE);
    tokens.find(|&at| is_size(code.text(at)))?;
    literal(code, tokens.take(6).find(|&at| matches!(code.text(at), "==" | "==="))? + 1)
}

fn operands(code: &Code<'_>, tokens: Range<usize>, operators: &[&str]) -> Vec<Range<usize>> {
    let tokens = code.unwrapped(tokens);
    match operators.iter().find(|operator| code.outermost(tokens.clone()).any(|at| code.is(at, operator))) {
        Some(operator) => code.split(tokens, operator),
        None => vec![tokens],
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Equals,
    Differs,
    Contains,
    /// A call that gives zero for equal values.
    Orders,
    /// `abs(a - b)`.
    Distance,
}

pub(super) fn is_comparison(code: &Code<'_>, at: usize) -> bool {
    relation(code, at).is_some()
}

fn relation(code: &Code<'_>, at: usize) -> Option<Relation> {
    let before = at.wrapping_sub(1);
    Some(match code.text(at) {
        "==" | "===" | "equals" | "Equals" | "equal" | "Equal" | "DeepEqual" | "deepEquals"
        | "SequenceEqual" | "isEqual" | "eq" | "eql?" | "array_equal" | "equalsIgnoreCase" | "EqualFold"
        | "listEquals" | "contentEquals" | "isclose" | "allclose" | "startswith" | "startsWith"
        | "StartsWith" | "starts_with" | "start_with?" | "starts_with?" | "str_starts_with" | "HasPrefix"
        | "hasPrefix" | "endswith" | "endsWith" | "EndsWith" | "ends_with" | "end_with?" | "ends_with?"
        | "str_ends_with" | "HasSuffix" | "hasSuffix" => Relation::Equals,
        "is" if code.language == Language::CSharp
            || code.is(before, ".")
            || matches!(code.text(at + 1), "True" | "False") =>
        {
            Relation::Equals
        }
        "matches" if code.is(at + 1, "!") => Relation::Equals,
        "=" if code.language == Language::Shell => Relation::Equals,
        // `if let (7, 3) = pair`
        "=" if matches!(code.language, Language::Rust | Language::Swift)
            && code.is(before, ")")
            && is_literal(code, at.wrapping_sub(2)) =>
        {
            Relation::Equals
        }
        "!=" | "!==" => Relation::Differs,
        "strcmp" | "strncmp" | "memcmp" | "__builtin_memcmp" | "__builtin_strcmp" | "wcscmp"
        | "strcasecmp" | "compare" | "compareTo" | "CompareTo" | "Cmp" => Relation::Orders,
        "abs" | "Abs" | "fabs" => Relation::Distance,
        "in" | "includes" | "include?" | "contains" | "Contains" | "contains?" | "str_contains" | "has"
        | "in_array" => Relation::Contains,
        _ => return None,
    })
}

/// The figure in `abs(x - 2.75) < 1e-9` or `(x - 2.75).abs() < EPSILON`.
fn nearly(code: &Code<'_>, term: Range<usize>) -> Option<Range<usize>> {
    let less = code.outermost(term.clone()).find(|&at| code.is(at, "<") || code.is(at, "<="))?;
    let is_tight = code.number(less + 1).is_none_or(|tolerance| tolerance < 0.1);
    let is_figure = |&at: &usize| code.is(at - 1, "-") && code.number(at).is_some() && code.is(at + 1, ")");
    (term.start + 1..less).find(is_figure).filter(|_| is_tight).map(|at| at..at + 1)
}

/// How a term that comes out as `outcome` pins something to a constant, and the constant's tokens.
fn comparison(
    outcome: bool,
    code: &Code<'_>,
    term: Range<usize>,
    constants: &Constants<'_>,
) -> Option<(Relation, Range<usize>)> {
    let (at, relation) = code.outermost(term.clone()).find_map(|at| Some((at, relation(code, at)?)))?;
    let open = at + 1 + usize::from(code.is(at + 1, "!"));
    let is_operator = matches!(code.text(at), "in" | "is") && !code.is(at.wrapping_sub(1), ".");
    let is_call = code.is_word(at) && code.is(open, "(") && !is_operator;
    let holds_if_equal = match relation {
        Relation::Distance => return Some((relation, nearly(code, term).filter(|_| outcome)?)),
        Relation::Differs => false,
        Relation::Orders => match code.slice(code.after(open).min(term.end)..term.end) {
            "== 0" | "=== 0" => true,
            "" | "!= 0" => false,
            _ => return None,
        },
        _ => true,
    };
    // `is not 7` and `is >= 7` are patterns of many values.
    if holds_if_equal != outcome || code.is(at + 1, "not") || code.text(at + 1).starts_with(['<', '>']) {
        return None;
    }
    let start = term.start + usize::from(matches!(code.text(term.start), "let" | "case"));
    let mut sides = if is_call { code.arguments(open) } else { vec![start..at, at + 1..term.end] };
    if is_call && at > term.start {
        sides.push(term.start..at - 1);
    }
    let resolved = |side: &Range<usize>| match constants.get(code.text(side.start)) {
        Some(value) if side.len() == 1 => Some(value.clone()),
        _ => (is_constant(code, side.clone()) && side.clone().any(|at| is_literal(code, at)))
            .then(|| side.clone()),
    };
    // PHP's `in_array` takes a third argument, for strictness.
    sides.truncate(if code.is(at, "in_array") { 2 } else { sides.len() });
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
    if let Some(words) = code.text(value.start).strip_prefix("%w") {
        return Some(crate::strings::words(words).map(|word| vec![word.to_lowercase()]).collect());
    }
    let mut lists = value.filter(|&at| code.kind(at) == Some(TokenKind::Open));
    let items = lists.find_map(|open| Some(code.arguments(open)).filter(|items| items.len() > 1))?;
    // A map's keys are cases of their own.
    let items = items.into_iter().filter(|item| !code.outermost(item.clone()).any(|at| code.is(at, ":")));
    Some(items.map(|item| literals(code, item)).collect())
}
