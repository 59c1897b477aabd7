//! Tokens as hashes that ignore spelling: quotes, separators and how a number is written.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;

use crate::languages::constant;
use crate::syntax::source::{Code, Language, TokenKind};

pub(crate) type Term = u64;

/// Views of a run of tokens, for comparing it with a run in another file.
pub(crate) trait Terms {
    fn term(&self, index: usize) -> Term;

    /// One hash for the run, whatever its layout and punctuation.
    fn fingerprint(&self, tokens: impl Iterator<Item = usize>) -> Term;

    /// The same, with the name of an HTTP header in any case.
    fn fingerprint_of_request(&self, tokens: Range<usize>) -> Term;

    /// The long words inside its strings, each as the literal that it would be alone.
    fn quoted_words(&self, tokens: impl Iterator<Item = usize>) -> impl Iterator<Item = Term>;

    /// The values in strings that are rows of a table: `"1000, 250, 750"`.
    fn cells(&self, tokens: impl Iterator<Item = usize>) -> impl Iterator<Item = Term>;

    /// Its strings and numbers.
    fn literals(&self, tokens: impl Iterator<Item = usize>) -> BTreeSet<Term>;

    /// The names in it that say something of what it is about.
    fn names(&self, tokens: impl Iterator<Item = usize>) -> BTreeSet<Term>;

    /// Whether it is made only of literals.
    fn is_constant(&self, tokens: Range<usize>) -> bool;

    /// The truth of a lone literal.
    fn truth(&self, tokens: Range<usize>) -> Option<bool>;
}

impl Terms for Code<'_> {
    fn term(&self, index: usize) -> Term {
        match self.kind(index) {
            Some(TokenKind::Number | TokenKind::String) => {}
            Some(TokenKind::Operator) => return hash(self.text(index)),
            _ => return hash_plain(self.bytes(index)),
        }
        if let Some(value) = self.number(index) {
            let negative = self.is(index.wrapping_sub(1), "-")
                && !matches!(self.kind(index.wrapping_sub(2)), Some(TokenKind::Word | TokenKind::Close));
            return figure(negative, value);
        }
        hash(self.string(index).unwrap_or(self.text(index)))
    }

    fn fingerprint(&self, tokens: impl Iterator<Item = usize>) -> Term {
        let meaningful =
            tokens.filter(|&at| !matches!(self.text(at), "," | ";" | "(" | ")" | "{" | "}" | "await"));
        meaningful.fold(0, |hash, at| mix(hash, self.term(at)))
    }

    fn fingerprint_of_request(&self, tokens: Range<usize>) -> Term {
        let is_header = |at: usize| {
            matches!(self.text(at.wrapping_sub(2)), "expect" | "set" | "header")
                && self.is(at + 1, ",")
                && self.string(at).is_some_and(|name| name.contains('-'))
        };
        let headers =
            tokens.clone().filter(|&at| is_header(at)).map(|at| hash(&self.text(at).to_ascii_lowercase()));
        headers.fold(self.fingerprint(tokens.filter(|&at| !is_header(at))), mix)
    }

    fn quoted_words(&self, tokens: impl Iterator<Item = usize>) -> impl Iterator<Item = Term> {
        const SHORTEST: usize = 10;
        let words =
            tokens.filter_map(|at| self.string(at)).flat_map(|text| text.split([' ', '[', ']', '(', ')']));
        words.filter(|word| word.len() >= SHORTEST).map(hash)
    }

    fn cells(&self, tokens: impl Iterator<Item = usize>) -> impl Iterator<Item = Term> {
        let cells = tokens.filter_map(|at| self.string(at)).flat_map(|text| text.split([',', '|', '\n']));
        cells.map(|cell| cell.trim().trim_matches('\'')).flat_map(|cell| {
            let number = cell.parse::<f64>().ok().map(|value| figure(value < 0.0, value.abs()));
            number.into_iter().chain([hash(cell)])
        })
    }

    fn literals(&self, tokens: impl Iterator<Item = usize>) -> BTreeSet<Term> {
        let is_literal = |&at: &usize| {
            matches!(self.kind(at), Some(TokenKind::String | TokenKind::Number))
                && !is_shell_variable(self, at)
        };
        tokens.filter(is_literal).map(|at| self.term(at)).collect()
    }

    fn names(&self, tokens: impl Iterator<Item = usize>) -> BTreeSet<Term> {
        let is_name = |&at: &usize| {
            let word = self.text(at);
            let is_variable = is_shell_variable(self, at);
            let common = matches!(
                word,
                "self" | "this" | "$this" | "len" | "await" | "try" | "new" | "not" | "is" | "t"
            );
            is_variable || (self.is_word(at) && !common && constant(word).is_none())
        };
        tokens.filter(is_name).map(|at| self.term(at)).collect()
    }

    fn is_constant(&self, mut tokens: Range<usize>) -> bool {
        !tokens.is_empty()
            && tokens.all(|at| match self.kind(at) {
                Some(TokenKind::Word) => constant(self.text(at)).is_some(),
                Some(TokenKind::String) => !is_interpolated(self.text(at)),
                _ => !self.is(at, "$"),
            })
    }

    fn truth(&self, tokens: Range<usize>) -> Option<bool> {
        let at = (tokens.len() == 1 && self.is_constant(tokens.clone())).then_some(tokens.start)?;
        Some(match self.kind(at)? {
            TokenKind::Number => self.number(at) != Some(0.0),
            TokenKind::String => self.string(at) != Some(""),
            _ => self.text(at).eq_ignore_ascii_case("true"),
        })
    }
}

pub(super) fn hash(text: &str) -> Term {
    let is_ignored = |byte: &u8| matches!(byte, b'\\' | b'\'' | b'"' | b'\r');

    // With no early exit this is vectorised.
    match text.as_bytes().iter().fold(false, |found, byte| found | is_ignored(byte)) {
        true => hash_plain(&text.bytes().filter(|byte| !is_ignored(byte)).collect::<Vec<u8>>()),
        false => hash_plain(text.as_bytes()),
    }
}

fn hash_plain(bytes: &[u8]) -> Term {
    foldhash::fast::FixedState::default().hash_one(bytes)
}

fn figure(is_negative: bool, size: f64) -> Term {
    mix(u64::from(is_negative), size.to_bits())
}

pub(super) fn mix(hash: Term, term: Term) -> Term {
    (hash.rotate_left(23) ^ term).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn is_shell_variable(code: &Code<'_>, at: usize) -> bool {
    code.language == Language::Shell && code.text(at).starts_with("\"$")
}

fn is_interpolated(string: &str) -> bool {
    string.starts_with(['f', '$']) || string.contains('$') || string.contains("#{") || string.contains("\\(")
}
