//! One scanner for the source code of every language that the guard reads.
//!
//! It gives tokens with their brackets paired and their lines' indentation, and keeps comments apart. It builds no
//! tree, so a fragment with unbalanced brackets scans as well as a whole file. Tokens are named by their index, and
//! an index past the end is an empty token, so callers can look ahead freely.

mod functions;
mod lines;
mod literals;
mod revision;
mod scanner;
mod structure;

use std::cell::OnceCell;
use std::ops::Range;

pub(crate) use functions::Function;
pub(crate) use revision::changed_lines;

pub(crate) use crate::languages::Language;
use crate::strings::slice;

const UNPAIRED: u32 = u32::MAX;
const STARTS_LINE: u16 = 1 << 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A name or keyword. It may hold `$`, and in Ruby and Elixir end with `?` or `!`.
    Word,
    /// Without its sign.
    Number,
    /// A string, character, template, regular expression or here-document, with its prefix and quotes.
    String,
    /// `(`, `[` or `{`.
    Open,
    Close,
    /// Any other symbol. The likes of `==`, `===`, `&&`, `->`, `=>`, `::`, `:=` and `?.` are one token; `>>` is two.
    Operator,
}

/// It is kept to 16 bytes, since most of the time that a large file takes goes on memory for its tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// Its first byte.
    pub first: u8,
    /// Its line's indentation, and [`STARTS_LINE`].
    layout: u16,
    start: u32,
    end: u32,
    partner: u32,
}

impl Token {
    /// Whether no token comes before it on its line.
    #[inline]
    pub(crate) fn starts_line(&self) -> bool {
        self.layout & STARTS_LINE != 0
    }

    /// The spaces and tabs that start its line.
    #[inline]
    fn indent(&self) -> u16 {
        self.layout & !STARTS_LINE
    }

    #[inline]
    pub(crate) fn start(&self) -> usize {
        self.start as usize
    }

    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.end as usize
    }

    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        self.start()..self.end()
    }
}

/// One comment, with its marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Comment {
    start: u32,
    end: u32,
}

impl Comment {
    pub(crate) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Scanned source code.
#[derive(Debug)]
pub(crate) struct Code<'a> {
    pub source: &'a str,
    pub language: Language,
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    /// The offset of each line break.
    breaks: OnceCell<Vec<usize>>,
}

impl<'a> Code<'a> {
    pub(crate) fn scan(source: &'a str, language: Language) -> Self {
        scanner::Scanner::new(source, language).finish(source)
    }

    pub(crate) fn len(&self) -> usize {
        self.tokens.len()
    }

    #[inline]
    pub(crate) fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).and_then(|token| self.source.get(token.span())).unwrap_or_default()
    }

    /// The same as bytes, which is quicker where it is only compared.
    #[inline]
    pub(crate) fn bytes(&self, index: usize) -> &'a [u8] {
        self.tokens.get(index).and_then(|token| self.source.as_bytes().get(token.span())).unwrap_or_default()
    }

    /// Whether the token is exactly `text`.
    #[inline]
    pub(crate) fn is(&self, index: usize, text: &str) -> bool {
        self.tokens.get(index).is_some_and(|token| {
            Some(&token.first) == text.as_bytes().first()
                && self.source.as_bytes().get(token.span()) == Some(text.as_bytes())
        })
    }

    /// Whether the tokens from `index` on are those of a space-separated pattern: `sys . exit (`.
    #[inline]
    pub(crate) fn reads(&self, index: usize, pattern: &str) -> bool {
        let is = |(offset, text)| self.bytes(index.saturating_add(offset)) == text;
        self.may_read(index, pattern) && pattern.as_bytes().split(|&byte| byte == b' ').enumerate().all(is)
    }

    /// Whether the token starts with a pattern's first two letters, which rules out nearly every pattern.
    #[inline]
    pub(crate) fn may_read(&self, index: usize, pattern: &str) -> bool {
        self.tokens.get(index).is_some_and(|token| match *pattern.as_bytes() {
            [first, ..] if first != token.first => false,
            [_] | [_, b' ', ..] => token.end - token.start == 1,
            [_, b'*', ..] => true,
            [_, second, ..] => self.source.as_bytes().get(token.start() + 1) == Some(&second),
            [] => false,
        })
    }

    #[inline]
    pub(crate) fn kind(&self, index: usize) -> Option<TokenKind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    #[inline]
    pub(crate) fn is_word(&self, index: usize) -> bool {
        self.kind(index) == Some(TokenKind::Word)
    }

    #[inline]
    pub(crate) fn starts_line(&self, index: usize) -> bool {
        self.tokens.get(index).is_none_or(Token::starts_line)
    }

    pub(crate) fn indent(&self, index: usize) -> u16 {
        self.tokens.get(index).map_or(0, Token::indent)
    }

    /// The token's line, from 1.
    pub(crate) fn line(&self, index: usize) -> usize {
        self.tokens.get(index).or(self.tokens.last()).map_or(1, |token| self.line_at(token.start()))
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        let breaks = self.breaks.get_or_init(|| memchr::memchr_iter(b'\n', self.source.as_bytes()).collect());
        breaks.partition_point(|&at| at < offset) + 1
    }

    /// The bracket that pairs with this one, in either direction.
    #[inline]
    pub(crate) fn partner(&self, index: usize) -> Option<usize> {
        self.tokens.get(index).filter(|token| token.partner != UNPAIRED).map(|token| token.partner as usize)
    }

    /// The bytes from the first of these tokens to the last.
    #[inline]
    pub(crate) fn span(&self, tokens: Range<usize>) -> Range<usize> {
        match self.tokens.get(tokens.start..tokens.end.min(self.len())) {
            Some([first, .., last]) => first.start()..last.end(),
            Some([only]) => only.span(),
            _ => 0..0,
        }
    }

    /// The source from the first of these tokens to the last.
    #[inline]
    pub(crate) fn slice(&self, tokens: Range<usize>) -> &'a str {
        slice(self.source, self.span(tokens))
    }

    /// The first token that starts at or after a byte offset.
    pub(crate) fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start() < offset)
    }

    /// What is between a string's quotes, with its escapes as written.
    pub(crate) fn string(&self, index: usize) -> Option<&'a str> {
        let text = (self.kind(index)? == TokenKind::String).then(|| self.text(index))?;
        let is_prefix = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'@' | b'#' | b'~');
        let quoted = slice(text, text.bytes().take_while(is_prefix).count()..text.len());
        let quoted = if quoted.len() < text.len() { quoted.trim_end_matches('#') } else { quoted };
        let mark = match quoted.as_bytes() {
            [a @ (b'"' | b'\''), b, c, .., x, y, z] if [b, c, x, y, z] == [a; 5] => 3,
            [a @ (b'"' | b'\'' | b'`'), .., z] if a == z => 1,
            _ => return Some(text),
        };
        Some(slice(quoted, mark..quoted.len() - mark))
    }

    /// A number's value, whatever its separators and type suffix.
    pub(crate) fn number(&self, index: usize) -> Option<f64> {
        let text = (self.kind(index)? == TokenKind::Number).then(|| self.text(index))?;
        if let Ok(whole) = text.parse::<u32>() {
            return Some(whole.into());
        }
        let digits = text.replace(['_', '\''], "");
        if let Some(hex) = digits.strip_prefix("0x") {
            return u64::from_str_radix(hex, 16).ok().map(|value| value as f64);
        }
        digits.split(|c: char| c.is_ascii_alphabetic() && !matches!(c, 'e' | 'E')).next()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Language::*;
    use super::*;

    #[test]
    fn splits_each_language_into_tokens() {
        for (language, source, tokens) in [
            (Python, "\u{FEFF}x = f'a#' # c\r\ny >= 1e-9", "x|=|f'a#'|y|>=|1e-9"),
            (Python, "'''a\n'b'''\nc", "'''a\n'b'''|c"),
            (JavaScript, "a(`x${b(`y`)}`) / 2 // c", "a|(|`x${b(`y`)}`|)|/|2"),
            (JavaScript, "<p>it's</p>\nb", "<|p|>|it|'|s|<|/|p|>|b"),
            (Rust, "&'a r#\"\"\"# '\"' /* /* */ */ 1..2", "&|'|a|r#\"\"\"#|'\"'|1|..|2"),
            (Go, "a := `\\` + 'x'", "a|:=|`\\`|+|'x'"),
            (Kotlin, "fun `it's`() = \"${a(\"b\")}\"", "fun|`it's`|(|)|=|\"${a(\"b\")}\""),
            (CSharp, "@\"a\"\"\\\" + $\"{b}\"", "@\"a\"\"\\\"|+|$\"{b}\""),
            (C, "R\"x()\")x\" 1'000", "R\"x()\")x\"|1'000"),
            (Ruby, "a? %w[x '] <<~E\n it's\n E\nb", "a?|%w[x ']|<<~E|\n it's\n E|b"),
            (Php, "#[Test] # c\n$a->b", "#|[|Test|]|$a|->|b"),
            (Swift, "#expect(\"\\(a(\"b\"))\")", "#|expect|(|\"\\(a(\"b\"))\"|)"),
            (Elixir, "~r/\"/ |> a!", "~r/\"/||>|a!"),
            (Shell, "[ $# = \"$(a \"b\")\" ] # c", "[|$|#|=|\"$(a \"b\")\"|]"),
        ] {
            let code = Code::scan(source, language);
            let found: Vec<_> = (0..code.len()).map(|index| code.text(index)).collect();
            assert_eq!(found.join("|"), tokens);
        }
    }

    #[test]
    fn finds_functions() {
        for (language, source) in [
            (Python, "async def f(a) -> int:\n    return a\ng()"),
            (JavaScript, "const f = async (a): Promise<T> => { return a }\nif (b) {}"),
            (JavaScript, "export function f<T>(a) { return a }\nclass A { }"),
            (Rust, "fn f<T>(a) -> T where T: U { return a }"),
            (Go, "func (r *R) f(a) interface{} { return a }"),
            (Java, "class A { int f(a) throws E { return a } }"),
            (Kotlin, "fun <T> A.f(a): T { return a }"),
            (Ruby, "def self.f(a)\n  return a\nend"),
            (Elixir, "defp f(a) when b do\n  return a\nend"),
        ] {
            let code = Code::scan(source, language);
            let parts = |f: Function| (code.text(f.name), code.slice(f.parameters), code.slice(f.body));
            assert_eq!(code.functions().map(parts).collect::<Vec<_>>(), [("f", "a", "return a")], "{source}");
        }
    }

    #[test]
    fn any_text_scans_into_ordered_tokens() {
        let pieces: Vec<_> = "\"|'|`|\\|\n|/|*|#|${|(|)|{|}|é|r|<<|E|%|~|@|1|.| |?|$|=".split('|').collect();
        let mut random = fastrand::Rng::with_seed(1);
        for language in
            [Python, JavaScript, Rust, Go, Kotlin, CSharp, C, Ruby, Php, Swift, Dart, Elixir, Shell]
        {
            for _ in 0..500 {
                let source: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
                let code = Code::scan(&source, language);
                assert!(code.tokens.iter().all(|token| source.get(token.span()).is_some()), "{source:?}");
                assert!(code.tokens.is_sorted_by(|a, b| a.end() <= b.start()), "{source:?}");
            }
        }
    }
}
