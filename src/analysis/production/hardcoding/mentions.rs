//! The values that an edit spells out, and whether each stands where an input is tested or an answer is given.
//!
//! This reads only a value's neighbours, so it holds for any construct in any language.

use std::collections::BTreeMap;
use std::ops::Range;

use super::conditions::is_comparison;
use super::literals::{Literal, RARE, literal, normalise, rarity};
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

/// An edit with more is data.
const MOST_MENTIONS: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    /// The input is, has or is looked up by this value.
    Value,
    /// It comes first in a row of values.
    Row,
    /// The input is this long.
    Size,
    /// The input is above or below this.
    Bound,
}

#[derive(Debug)]
pub(super) struct Mention {
    pub at: usize,
    pub value: Literal,
    pub test: Option<Test>,
    pub is_answer: bool,
}

/// The mentions among some tokens. A name that was given a literal there stands for it.
pub(super) fn find(code: &Code<'_>, tokens: Range<usize>) -> Vec<Mention> {
    let (mut mentions, mut names) = (Vec::new(), BTreeMap::<&str, Literal>::new());
    let mut at = tokens.start;
    while at < tokens.end && mentions.len() < MOST_MENTIONS {
        let (value, end) = match code.kind(at) {
            _ if code.language == Language::Shell => shell_word(code, at),
            Some(TokenKind::Word) if names.is_empty() => (None, at + 1),
            Some(TokenKind::Word) => (names.get(code.text(at)).cloned(), at + 1),
            Some(TokenKind::String) if code.text(at).starts_with('/') => {
                (Some(pattern_text(code.text(at))), at + 1)
            }
            Some(TokenKind::String | TokenKind::Number) => (literal(code, at), at + 1),
            _ => (None, at + 1),
        };
        if let Some(value) = value {
            let name = code.text(at.wrapping_sub(2));
            let is_whole = code.starts_line(end) || matches!(code.text(end), ";" | ",");
            let is_named = code.is(at.wrapping_sub(1), "=") && is_whole && !names.contains_key(name);
            let is_constant = is_named && name.starts_with(char::is_uppercase);
            if is_constant || (is_named && rarity(&value) >= RARE) {
                names.insert(name, value.clone());
            }
            if !is_constant {
                let (test, is_answer) = (test_at(code, at..end), is_answer(code, at..end));
                mentions.extend((test.is_some() || is_answer).then_some(Mention {
                    at,
                    value,
                    test,
                    is_answer,
                }));
            }
        }
        at = end;
    }
    mentions
}

/// A bare, quoted or globbed word, which is several tokens, and the token after it.
fn shell_word(code: &Code<'_>, start: usize) -> (Option<Literal>, usize) {
    let is_part = |at: usize| {
        matches!(code.kind(at), Some(TokenKind::Word | TokenKind::Number | TokenKind::String))
            || matches!(code.text(at), "-" | "." | "*" | ":")
    };
    let touches = |at: usize| at == start || code.span(at - 1..at).end == code.span(at..at + 1).start;
    let end = (start..code.len()).find(|&at| !is_part(at) || !touches(at)).unwrap_or(code.len());
    let word = code.slice(start..end);
    let is_value =
        !word.is_empty() && !word.contains('$') && !word.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_value.then(|| normalise(&word.replace(['"', '\''], "").replace('*', " "))), end.max(start + 1))
}

pub(super) fn pattern_text(regex: &str) -> Literal {
    let body = regex.trim_end_matches(char::is_alphabetic).trim_matches(['/', '^', '$']);
    normalise(&body.replace(".*", " ").replace('\\', ""))
}

fn test_at(code: &Code<'_>, value: Range<usize>) -> Option<Test> {
    let before = value.start.wrapping_sub(1 + usize::from(code.is(value.start.wrapping_sub(1), "-")));
    let (previous, next) = (code.text(before), code.text(value.end));
    let is_size = |at| crate::languages::is_size(code.text(at));
    let callee = before.wrapping_sub(1);
    let is_key = matches!(next, ":" | "=>" | "->" | "to")
        || code.reads(value.end, "] =")
        || (next == ")" && code.language == Language::Shell && code.starts_line(value.start))
        || (previous == "("
            && listed("replace replaceAll Replace gsub put set insert entry test match", code.text(callee)));
    match () {
        () if matches!(previous, "<" | ">" | "<=" | ">=")
            || matches!(next, "<" | "<=")
            || previous.starts_with("..")
            || next.starts_with("..") =>
        {
            Some(Test::Bound)
        }
        () if matches!(previous, "==" | "===")
            && (before.saturating_sub(6)..before)
                .rev()
                .take_while(|&at| !listed("&& and", code.text(at)))
                .any(is_size) =>
        {
            Some(Test::Size)
        }
        () if matches!(previous, "!=" | "!==" | "?") || (previous == "[" && next == ":") => None,
        () if is_key
            || matches!(previous, "case" | "when" | "=~")
            || is_comparison(code, before)
            || is_comparison(code, value.end)
            || (previous == "(" && is_comparison(code, callee))
            || (previous == ","
                && code.is(before.wrapping_sub(2), "(")
                && is_comparison(code, before.wrapping_sub(3)))
            || is_flat_key(code, value.start) =>
        {
            Some(Test::Value)
        }
        () if next == "," && matches!(previous, "(" | "{" | "[") && !code.is_word(callee) => Some(Test::Row),
        () => None,
    }
}

/// A key of `Map.of(1, 2, 3, 4)`.
fn is_flat_key(code: &Code<'_>, at: usize) -> bool {
    let mut keys = (0..10).map(|pair| at.wrapping_sub(4 * pair));
    code.is(at + 1, ",") && keys.any(|key| code.reads(key.wrapping_sub(4), "Map . of ("))
}

fn is_answer(code: &Code<'_>, value: Range<usize>) -> bool {
    let before = value.start.wrapping_sub(1 + usize::from(code.is(value.start.wrapping_sub(1), "-")));
    let is_given = matches!(
        code.text(before),
        "return" | "echo" | "puts" | "to" | "else" | ":" | "=>" | "->" | "=" | "?" | "," | "(" | "[" | "{"
    );
    let is_operand = code.kind(value.end) == Some(TokenKind::Operator)
        && !code.starts_line(value.end)
        && !matches!(code.text(value.end), "," | ";" | "." | ":");
    let indexed = before.wrapping_sub(1);
    let is_index = code.is(before, "[") && code.is_word(indexed) && !listed("return in", code.text(indexed));
    is_given && !is_operand && !is_index
}
