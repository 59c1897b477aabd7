//! The scanning loop: one pass, no recursion, and no input that it refuses.

use std::cell::OnceCell;

use memchr::memchr;

use super::{Code, Comment, Language, STARTS_LINE, Token, TokenKind, UNPAIRED};
use crate::languages::Lexicon;
use crate::strings::{short_run_end, without_bom};

/// How far down the open brackets a closer looks for its own kind, past ones that were never closed.
const BRACKET_RECOVERY: usize = 4;

const WORD_BYTES: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

#[inline]
pub(super) fn is_word_byte(byte: u8) -> bool {
    WORD_BYTES[usize::from(byte)]
}

pub(super) struct Scanner<'a> {
    pub bytes: &'a [u8],
    pub language: Language,
    pub lexicon: &'static Lexicon,
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    /// No apostrophe before here starts a string: one on this line already had no partner.
    pub plain_until: usize,
    /// The marker of a here-document whose body starts on the next line.
    pub heredoc: Option<&'a [u8]>,
    /// The next byte to read.
    pub at: usize,
    pub open: Vec<usize>,
    /// The next token's.
    pub layout: u16,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str, language: Language) -> Self {
        let mut scanner = Self {
            bytes: text.as_bytes(),
            language,
            lexicon: &language.definition().lexicon,
            tokens: Vec::with_capacity(text.len() / 4),
            comments: Vec::new(),
            plain_until: 0,
            heredoc: None,
            at: 0,
            open: Vec::new(),
            layout: 0,
        };
        scanner.at = scanner.indentation(text.len() - without_bom(text).len());
        scanner
    }

    /// Reads whatever starts before `end`.
    pub(super) fn run_to(&mut self, end: usize) {
        if self.lexicon.other_comments.is_empty() { self.run::<false>(end) } else { self.run::<true>(end) }
    }

    /// Comments of other kinds may start with any byte, so looking for them is kept out of the usual loop.
    fn run<const OTHER_COMMENTS: bool>(&mut self, end: usize) {
        let (bytes, mut at) = (self.bytes.get(..end).unwrap_or(self.bytes), self.at);
        while let Some(&byte) = bytes.get(at) {
            if OTHER_COMMENTS && let Some(end) = self.other_comment_end(at) {
                self.comments.push(Comment { start: at as u32, end: end as u32 });
                at = end;
                continue;
            }
            at = self.step(at, byte);
            // Passing a space without a branch saves a turn of the loop that is hard to predict.
            at += usize::from(bytes.get(at) == Some(&b' '));
        }
        self.at = at;
    }

    pub(super) fn finish(mut self, source: &'a str) -> Code<'a> {
        self.run_to(source.len());
        Code {
            source,
            language: self.language,
            tokens: self.tokens,
            comments: self.comments,
            breaks: OnceCell::new(),
        }
    }

    /// The byte at `at`, or 0 past the end.
    #[inline]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn rest(&self, at: usize) -> &'a [u8] {
        self.bytes.get(at..).unwrap_or_default()
    }

    pub(super) fn line_end(&self, at: usize) -> usize {
        memchr(b'\n', self.rest(at)).map_or(self.bytes.len(), |length| at + length)
    }

    #[inline]
    pub(super) fn skip(&self, mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        while self.bytes.get(at).is_some_and(|&byte| wanted(byte)) {
            at += 1;
        }
        at
    }

    #[inline(always)]
    fn step(&mut self, at: usize, byte: u8) -> usize {
        match byte {
            b' ' | b'\t' | b'\r' => at + 1,
            b'\n' => self.newline(at),
            b'0'..=b'9' => self.push(TokenKind::Number, at, self.number_end(at)),
            _ if is_word_byte(byte) => self.word(at),
            b'(' | b'[' | b'{' => {
                self.open.push(self.tokens.len());
                self.push(TokenKind::Open, at, at + 1)
            }
            b')' | b']' | b'}' => self.close(at, byte),
            b',' | b';' => self.push(TokenKind::Operator, at, at + 1),
            b'.' if self.byte(at + 1) != b'.' => self.push(TokenKind::Operator, at, at + 1),
            b'\\' if matches!(self.rest(at + 1), [b'\n', ..] | [b'\r', b'\n', ..]) => self.line_end(at) + 1,
            _ => self.symbol(at, byte),
        }
    }

    fn symbol(&mut self, at: usize, byte: u8) -> usize {
        if matches!(byte, b'/' | b'#' | b'=')
            && let Some(end) = self.comment_end(at, byte)
        {
            self.comments.push(Comment { start: at as u32, end: end as u32 });
            return end;
        }
        if !matches!(byte, b'.' | b'=' | b':')
            && let Some(end) = self.literal_end(at, byte)
        {
            return self.push(TokenKind::String, at, end);
        }
        let length = match self.rest(at) {
            [b'=' | b'!', b'=', b'=', ..] | [b'.', b'.', b'.' | b'=', ..] => 3,
            [b'=' | b'!' | b'<' | b'>' | b':' | b'+' | b'-' | b'*' | b'/' | b'|' | b'&' | b'%', b'=', ..]
            | [b'=' | b'-' | b'|', b'>', ..]
            | [b'=' | b'!', b'~', ..]
            | [b'?', b'.', ..] => 2,
            [b'&' | b'|' | b':' | b'.' | b'+' | b'-' | b'*' | b'?' | b'/' | b'<', next, ..]
                if *next == byte =>
            {
                2
            }
            [b'\\', b'"' | b'\'' | b'#' | b'(' | b')', ..] => 2,
            _ => 1,
        };
        self.push(TokenKind::Operator, at, at + length)
    }

    fn newline(&mut self, at: usize) -> usize {
        if let Some(marker) = self.heredoc.take() {
            return self.push(TokenKind::String, at, self.heredoc_end(at, marker));
        }
        self.indentation(at + 1)
    }

    fn indentation(&mut self, at: usize) -> usize {
        let end = self.skip(at, |byte| byte == b' ' || byte == b'\t');
        self.layout = (end - at).min(usize::from(!STARTS_LINE)) as u16 | STARTS_LINE;
        end
    }

    #[inline(always)]
    fn word(&mut self, at: usize) -> usize {
        let mut end = short_run_end(self.bytes, at + 1, is_word_byte);
        match self.byte(end) {
            b'"' | b'\'' | b'#' | b'@' => {
                if let Some(end) = self.prefixed_string_end(at, end) {
                    return self.push(TokenKind::String, at, end);
                }
            }
            b'?' | b'!' if self.lexicon.marked_names && self.byte(end + 1) != b'=' => end += 1,
            _ => {}
        }
        self.push(TokenKind::Word, at, end)
    }

    fn number_end(&self, at: usize) -> usize {
        let mut end = self.skip(at, is_word_byte);
        while self.byte(end + 1).is_ascii_digit()
            && match self.byte(end) {
                b'.' => true,
                b'\'' => self.language == Language::C,
                b'+' | b'-' => self.byte(end - 1) | 0x20 == b'e' && self.byte(at + 1) | 0x20 != b'x',
                _ => false,
            }
        {
            end = self.skip(end + 1, is_word_byte);
        }
        end
    }

    fn close(&mut self, at: usize, byte: u8) -> usize {
        let opener = if byte == b')' { b'(' } else { byte - 2 };
        let index = self.tokens.len();
        self.push(TokenKind::Close, at, at + 1);
        let mut nearest = self.open.iter().enumerate().rev().take(BRACKET_RECOVERY);
        let mut found = nearest.find(|&(_, &open)| self.tokens[open].first == opener);
        // A `case` pattern ends with a parenthesis that nothing opened.
        if self.language == Language::Shell && byte == b')' {
            found = found.filter(|&(depth, _)| depth + 1 == self.open.len());
        }
        if let Some((depth, &open)) = found {
            self.tokens[open].partner = index as u32;
            self.tokens[index].partner = open as u32;
            self.open.truncate(depth);
        }
        at + 1
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        self.tokens.push(Token {
            kind,
            layout: self.layout,
            first: self.byte(start),
            start: start as u32,
            end: end as u32,
            partner: UNPAIRED,
        });
        self.layout &= !STARTS_LINE;
        end
    }
}
