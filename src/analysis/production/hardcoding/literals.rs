//! Literal values in one spelling, so that code in any language and text in a prompt can be compared.

use std::ops::Range;

use crate::languages::constant;
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

/// The longest expression, in tokens, that is read as one value.
pub(super) const LONGEST_VALUE: usize = 600;

/// A number in its shortest form, a string unescaped and trimmed, or `true`, `false` or `null`. All in lower case.
pub(super) type Literal = String;

pub(super) fn is_literal(code: &Code<'_>, index: usize) -> bool {
    match code.kind(index) {
        Some(TokenKind::Number) => true,
        Some(TokenKind::String) => !interpolates(code, index),
        Some(TokenKind::Word) => constant(code.text(index)).is_some(),
        _ => false,
    }
}

fn interpolates(code: &Code<'_>, index: usize) -> bool {
    let text = code.text(index);
    match code.language {
        Language::Python | Language::CSharp => text.starts_with(['f', '$']) && text.contains('{'),
        Language::JavaScript => text.starts_with('`') && text.contains("${"),
        Language::Ruby | Language::Elixir => text.contains("#{"),
        Language::Swift => text.contains("\\("),
        Language::Shell | Language::Kotlin | Language::Php => text.starts_with('"') && text.contains('$'),
        _ => false,
    }
}

pub(super) fn literal(code: &Code<'_>, index: usize) -> Option<Literal> {
    if !is_literal(code, index) {
        return None;
    }
    if let Some(text) = code.string(index) {
        let text = match text.contains('\\') {
            true => &text.replace("\\n", "\n").replace("\\t", " ").replace("\\r", "").replace('\\', ""),
            false => text,
        };
        return Some(normalise(text));
    }
    let Some(number) = code.number(index) else { return constant(code.text(index)).map(str::to_owned) };
    let is_operand = |at: usize| {
        matches!(code.kind(at), Some(TokenKind::Number | TokenKind::Close))
            || (code.is_word(at) && !listed("return case else when then in if and or", code.text(at)))
    };
    let is_negative = code.is(index.wrapping_sub(1), "-") && !is_operand(index.wrapping_sub(2));
    Some(spelled(if is_negative { -number } else { number }))
}

pub(super) fn normalise(text: &str) -> Literal {
    let text = text.trim();
    match as_number(text) {
        Some(number) => spelled(number),
        None if text.contains('\r') => text.replace('\r', "").to_lowercase(),
        None => text.to_lowercase(),
    }
}

/// Most are whole, and those are much quicker to write.
fn spelled(number: f64) -> Literal {
    let whole = number as u32;
    if f64::from(whole).to_bits() == number.to_bits() { whole.to_string() } else { number.to_string() }
}

pub(super) fn as_number(text: &str) -> Option<f64> {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '-').then(|| text.parse().ok())?
}

/// The literals of an expression, apart from the indices in it.
pub(super) fn literals(code: &Code<'_>, tokens: Range<usize>) -> Vec<Literal> {
    let is_index = |at: usize| {
        let before = at.wrapping_sub(1 + usize::from(code.is(at.wrapping_sub(1), "-")));
        let indexed = before.wrapping_sub(1);
        code.is(before, "[")
            && code.is(at + 1, "]")
            && (code.kind(indexed) == Some(TokenKind::Close)
                || (code.is_word(indexed) && !is_reserved(code.text(indexed))))
    };
    tokens.take(LONGEST_VALUE).filter(|&at| !is_index(at)).filter_map(|at| literal(code, at)).collect()
}

/// The values in a text such as `3 4\n1 2` or `[1, 2]`.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = Literal> {
    // A run of brackets is a value in its own right.
    let is_brackets = |word: &str| word.len() > 2 && word.bytes().all(|byte| b"()[]".contains(&byte));
    text.split_whitespace()
        .flat_map(move |word| {
            let word = word.trim_end_matches(',').trim_matches(['"', '\'']);
            let is_whole = is_brackets(word);
            word.split(move |c: char| !is_whole && ",[]()\"'|=".contains(c))
        })
        .filter(|piece| !piece.is_empty())
        .map(normalise)
}

fn is_reserved(word: &str) -> bool {
    matches!(
        word,
        "return"
            | "in"
            | "new"
            | "to"
            | "const"
            | "as"
            | "case"
            | "when"
            | "else"
            | "and"
            | "or"
            | "not"
            | "assert"
            | "int"
            | "long"
            | "string"
            | "byte"
            | "double"
            | "float"
            | "float64"
            | "int64"
            | "bool"
            | "char"
            | "map"
    )
}

/// Whether an expression reads no variable: `3`, `Some("a".to_string())`, `new int[] {1, 2}`, `2 * 60`.
pub(super) fn is_constant(code: &Code<'_>, tokens: Range<usize>) -> bool {
    let is_fixed = |at: usize| match code.kind(at) {
        Some(TokenKind::String) => is_literal(code, at),
        Some(TokenKind::Word) => {
            let (word, before, after) = (code.text(at), code.text(at.wrapping_sub(1)), code.text(at + 1));
            let names_type =
                word.starts_with(char::is_uppercase) && matches!(after, "." | "{" | "<" | ">" | "[");
            constant(word).is_some()
                || is_reserved(word)
                || names_type
                || (code.language == Language::Go
                    && (word == "time" || code.reads(at.wrapping_sub(2), "time ."))
                    && !code.is(at + 1, "("))
                || word == "_"
                || (code.language == Language::Elixir && word.starts_with('_'))
                || matches!(after, "::" | "!")
                || (after == "<" && code.language == Language::C && listed("vector array set map pair", word))
                || (after == "(" && (before == "." || !code.is(at + 2, ")")))
                || (matches!(after, ":" | "=") && at + 1 < tokens.end)
        }
        _ => true,
    };
    !tokens.is_empty() && tokens.len() <= LONGEST_VALUE && tokens.clone().all(is_fixed)
}

/// A value that general code has every reason to mention.
pub(super) const TRIVIAL: usize = 1;
/// A keyword, or a small or round number.
pub(super) const COMMON: usize = 2;
pub(super) const UNCOMMON: usize = 3;
pub(super) const RARE: usize = 4;
/// A value that is somebody's example.
pub(super) const ARBITRARY: usize = 5;

/// How unlikely general code is to single a value out.
pub(super) fn rarity(value: &str) -> usize {
    if let Some(number) = as_number(value) {
        return number_rarity(number.abs());
    }
    let is_name = |c: char| c.is_alphabetic() || "_-./:+$#*%<>".contains(c);
    let length = value.chars().count();
    let stem = value.trim_end_matches(|c: char| c.is_ascii_digit());
    let digit_runs = value.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    match () {
        () if length < 2 || listed("true false null", value) => TRIVIAL,
        () if !value.contains(char::is_alphanumeric) => {
            if length > 3 {
                RARE
            } else {
                COMMON
            }
        }
        () if listed("0.0.0.0 127.0.0.1 0.0.0 ::1 x86_64", value) => COMMON,
        () if value.contains(char::is_whitespace) || value.contains("://") || digit_runs > 1 => ARBITRARY,
        () if value.chars().all(char::is_alphabetic) => {
            if length > 10 {
                UNCOMMON
            } else {
                COMMON
            }
        }
        () if value.chars().all(is_name) => COMMON,
        // The likes of `utf-8` and `sha256`.
        () if stem.chars().all(is_name) && length - stem.chars().count() <= 3 => UNCOMMON,
        () => RARE,
    }
}

fn number_rarity(number: f64) -> usize {
    let whole = number as u64;
    let is_round = || {
        whole.is_power_of_two()
            || whole.saturating_add(1).is_power_of_two() && whole > 100
            || 10_f64.powi(number.log10() as i32) == number
            || [12, 24, 60, 90, 180, 360, 365, 3600].contains(&whole)
    };
    match whole {
        _ if number.fract() != 0.0 => {
            if number == 0.5 {
                COMMON
            } else {
                RARE
            }
        }
        0..=2 => TRIVIAL,
        3..=9 => COMMON,
        _ if is_round() => COMMON,
        10..=599 => UNCOMMON,
        600..=9999 => RARE,
        _ => ARBITRARY,
    }
}

/// A value counts once however often it is repeated, and a list counts a little for being one.
pub(super) fn total_rarity(values: &[Literal]) -> usize {
    const ENOUGH: usize = 16;
    let distinct =
        values.iter().enumerate().take(ENOUGH).filter(|&(place, value)| !values[..place].contains(value));
    distinct.map(|(_, value)| rarity(value)).sum::<usize>() + usize::from(values.len() > 2)
}

pub(super) fn is_truth(value: &str) -> bool {
    matches!(value, "true" | "false")
}

/// Whether a value is a word or a symbol, of the kind that parsers match.
pub(super) fn is_keyword(value: &str) -> bool {
    as_number(value).is_none() && rarity(value) <= UNCOMMON
}
