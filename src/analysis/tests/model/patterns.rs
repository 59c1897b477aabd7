//! Matches the token patterns that `languages` describes.

use crate::syntax::source::Code;

/// Whether the tokens from `index` on fit one of the patterns.
#[inline]
pub(super) fn fits(code: &Code<'_>, index: usize, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| code.may_read(index, pattern) && fits_one(code, index, pattern))
}

/// Patterns that every token of a long run is tried against. Their first two letters rule out most tokens at once.
pub(super) struct Sieve {
    patterns: &'static [&'static str],
    /// For each first letter, the second ones, both folded.
    openings: [u32; 16],
}

impl Sieve {
    pub(super) const fn of(patterns: &'static [&'static str]) -> Self {
        let (mut openings, mut rest) = ([0; 16], patterns);
        while let [pattern, others @ ..] = rest {
            match *pattern.as_bytes() {
                [first] | [first, b' ' | b'*', ..] => openings[first as usize % 16] = u32::MAX,
                [first, second, ..] => openings[first as usize % 16] |= 1 << (second % 32),
                [] => {}
            }
            rest = others;
        }
        Self { patterns, openings }
    }

    #[inline]
    pub(super) fn fits(&self, code: &Code<'_>, index: usize) -> bool {
        code.tokens.get(index).is_some_and(|token| {
            let second = code.source.as_bytes().get(token.start() + 1).map_or(0, |second| second % 32);
            self.openings[usize::from(token.first % 16)] >> second & 1 == 1
        }) && fits(code, index, self.patterns)
    }
}

fn fits_one(code: &Code<'_>, index: usize, pattern: &str) -> bool {
    let (mut rest, mut at) = (pattern.as_bytes(), index);
    loop {
        let text = code.bytes(at);
        let same = rest
            .iter()
            .zip(text)
            .take_while(|&(&wanted, &byte)| wanted == byte && !matches!(byte, b' ' | b'*'))
            .count();
        let length = match &rest[same..] {
            [] | [b' ', ..] if same == text.len() => same,
            [b'*', after @ ..] => {
                let inner = after.split(|&byte| byte == b' ').next().unwrap_or_default();
                if !inner.is_empty() && memchr::memmem::find(text, inner).is_none() {
                    return false;
                }
                same + 1 + inner.len()
            }
            _ => return false,
        };
        let Some(more) = rest.get(length + 1..) else { return true };
        (rest, at) = (more, at + 1);
    }
}
