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
    pattern.as_bytes().split(|&byte| byte == b' ').zip(index..).all(|(part, at)| {
        let text = code.text(at).as_bytes();
        match part.iter().position(|&byte| byte == b'*') {
            Some(star) => {
                text.starts_with(&part[..star])
                    && (star + 1 == part.len() || memchr::memmem::find(text, &part[star + 1..]).is_some())
            }
            None => text == part,
        }
    })
}
