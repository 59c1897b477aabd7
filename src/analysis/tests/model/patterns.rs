//! Matches the token patterns that `languages` describes.

use crate::syntax::source::Code;

/// Whether the tokens from `index` on fit one of the patterns.
#[inline]
pub(super) fn fits(code: &Code<'_>, index: usize, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| code.may_read(index, pattern) && fits_one(code, index, pattern))
}

/// The first letters of some patterns, which rule out most tokens of a long run at once.
pub(super) struct Initials(u128);

impl Initials {
    pub(super) fn of(patterns: &[&str]) -> Self {
        Self(
            patterns
                .iter()
                .filter_map(|pattern| pattern.bytes().next())
                .fold(0, |all, first| all | 1 << (first % 128)),
        )
    }

    #[inline]
    pub(super) fn has(&self, code: &Code<'_>, index: usize) -> bool {
        code.tokens.get(index).is_some_and(|token| self.0 >> (token.first % 128) & 1 == 1)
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
