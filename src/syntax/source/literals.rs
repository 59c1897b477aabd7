//! Where comments, strings, regular expressions and here-documents end.

use memchr::memmem;

use super::scanner::{Scanner, is_word_byte};
use super::{Language, TokenKind};
use crate::languages::Quote;
use crate::strings::listed;

/// The longest interpolation, regular expression or sigil that is recognised. It keeps failed searches linear.
pub(super) const LOOKAHEAD: usize = 400;

impl Scanner<'_> {
    pub(super) fn comment_end(&self, at: usize, byte: u8) -> Option<usize> {
        let before = at.checked_sub(1).map_or(b'\n', |before| self.byte(before));
        match (byte, self.byte(at + 1)) {
            (b'/', b'/') if self.lexicon.slash_comments => Some(self.line_end(at)),
            (b'/', b'*') if self.lexicon.slash_comments => Some(self.block_comment_end(at)),
            (b'#', b'[') if self.language == Language::Php => None,
            (b'#', _) if self.language == Language::Shell && before.is_ascii_graphic() => None,
            (b'#', _) if self.lexicon.hash_comments => Some(self.line_end(at)),
            (b'=', b'b') if self.language == Language::Ruby && before == b'\n' => {
                self.rest(at).starts_with(b"=begin").then(|| self.past(at, b"\n=end"))
            }
            _ => None,
        }
    }

    pub(super) fn other_comment_end(&self, at: usize) -> Option<usize> {
        let mut kinds = self.lexicon.other_comments.iter();
        let &(opener, closer) = kinds.find(|(opener, _)| self.rest(at).starts_with(opener.as_bytes()))?;
        Some(if closer == "\n" { self.line_end(at) } else { self.past(at + opener.len(), closer.as_bytes()) })
    }

    fn block_comment_end(&self, start: usize) -> usize {
        let (mut at, mut depth) = (start + 2, 1);
        while let Some(star) = memchr::memchr(b'*', self.rest(at)).map(|offset| at + offset) {
            let opens = self.lexicon.nested_comments && star > at && self.byte(star - 1) == b'/';
            at = star + 1;
            if opens {
                depth += 1;
            } else if self.byte(at) == b'/' {
                at += 1;
                depth -= 1;
                if depth == 0 {
                    return at;
                }
            }
        }
        self.bytes.len()
    }

    /// Just past the next `mark`, or the end of the text.
    fn past(&self, at: usize, mark: &[u8]) -> usize {
        memmem::find(self.rest(at), mark).map_or(self.bytes.len(), |offset| at + offset + mark.len())
    }

    /// The end of a literal that starts with a symbol.
    pub(super) fn literal_end(&mut self, at: usize, byte: u8) -> Option<usize> {
        let next = self.byte(at + 1);
        match (byte, self.language) {
            (b'\'', Language::Rust) if next != b'\\' && next.is_ascii() && self.byte(at + 2) != b'\'' => None,
            (b'"' | b'\'' | b'`', _) => self.quoted_end(at),
            (b'/', _) if self.lexicon.regex_literals && self.expects_value(at) => {
                self.delimited_end(at).map(|end| self.skip(end, |flag| flag.is_ascii_lowercase()))
            }
            (b'@', Language::CSharp) if next == b'"' => Some(self.verbatim_end(at + 1)),
            (b'#', Language::Swift) if next == b'"' => Some(self.past(at + 2, b"\"#")),
            (b'%', Language::Ruby) if self.expects_value(at) => {
                self.sigil_end(at + 1 + usize::from(b"wWiIqQrs".contains(&next)))
            }
            (b'~', Language::Elixir) if next.is_ascii_alphabetic() => self.sigil_end(at + 2),
            (b'?', Language::Elixir) if b"\"'#()[]{}".contains(&next) => Some(at + 2),
            (b'<', _) if !self.lexicon.heredoc.is_empty() => self.heredoc_marker_end(at),
            _ => None,
        }
    }

    /// The end of a string such as `r#"…"#` or `f"…"`, if the word from `start` to `at` begins one.
    pub(super) fn prefixed_string_end(&mut self, start: usize, at: usize) -> Option<usize> {
        let word = self.bytes.get(start..at).filter(|word| word.len() <= 3)?;
        match (self.language, word, self.byte(at)) {
            (Language::Rust, b"r" | b"br" | b"cr", b'"' | b'#') => {
                let quote = self.skip(at, |byte| byte == b'#');
                let closer = [b"\"", self.bytes.get(at..quote)?].concat();
                (self.byte(quote) == b'"').then(|| self.past(quote + 1, &closer))
            }
            (Language::C, b"R" | b"LR" | b"uR" | b"u8R", b'"') => {
                let open = at + self.rest(at).iter().take(18).position(|&byte| byte == b'(')?;
                Some(self.past(open, &[b")", self.bytes.get(at + 1..open)?, b"\""].concat()))
            }
            (Language::CSharp, b"$", b'@') => (self.byte(at + 1) == b'"').then(|| self.verbatim_end(at + 1)),
            (_, _, b'"' | b'\'') => {
                let prefix = str::from_utf8(word).ok()?.to_ascii_lowercase();
                if listed(self.lexicon.string_prefixes, &prefix) { self.quoted_end(at) } else { None }
            }
            _ => None,
        }
    }

    fn quoted_end(&mut self, start: usize) -> Option<usize> {
        let text = self.rest(start);
        let opens =
            |quote: &&Quote| quote.mark.bytes().enumerate().all(|(at, mark)| text.get(at) == Some(&mark));
        let quote = self.lexicon.quotes.iter().find(opens)?;
        if !quote.multiline && start < self.plain_until && self.byte(start) == b'\'' {
            return None;
        }
        let (mark, code) = (quote.mark.as_bytes(), quote.interpolation.as_bytes());
        let closer = self.byte(start);
        let mut at = start + mark.len();
        loop {
            at = match code.first() {
                Some(&code_start) => self
                    .skip(at, |byte| byte != closer && byte != b'\\' && byte != b'\n' && byte != code_start),
                None => memchr::memchr3(closer, b'\\', b'\n', self.rest(at))
                    .map_or(self.bytes.len(), |length| at + length),
            };
            let rest = self.rest(at);
            at = match rest.first() {
                None if quote.multiline => return Some(self.bytes.len()),
                Some(b'\n') if quote.multiline => at + 1,
                // An apostrophe in JSX or prose is no string. Any other string was cut short.
                None | Some(b'\n') => {
                    self.plain_until = at;
                    return (closer != b'\'').then_some(at.min(self.bytes.len()));
                }
                Some(&byte) if byte == closer && (mark.len() == 1 || rest.starts_with(mark)) => {
                    return Some(at + mark.len());
                }
                _ if !code.is_empty() && rest.starts_with(code) => {
                    self.delimited_end(at + code.len() - 1).unwrap_or(at + code.len())
                }
                Some(b'\\') if quote.escapes => at + 2,
                _ => at + 1,
            };
        }
    }

    /// C#'s `@"…"`, in which a quote is doubled.
    fn verbatim_end(&self, mut quote: usize) -> usize {
        while self.byte(quote) == b'"' {
            quote = self.past(quote + 1, b"\"");
        }
        quote
    }

    fn sigil_end(&mut self, at: usize) -> Option<usize> {
        match self.byte(at) {
            b'"' | b'\'' => self.quoted_end(at),
            b'(' | b'[' | b'{' | b'/' | b'|' => self.delimited_end(at),
            _ => None,
        }
    }

    /// Just past the delimiter that closes the one at `start`. Only brackets may span lines.
    fn delimited_end(&self, start: usize) -> Option<usize> {
        let opener = self.byte(start);
        let closer = match opener {
            b'(' => b')',
            b'[' | b'{' => opener + 2,
            _ => opener,
        };
        let (mut depth, mut in_class, mut escaped) = (1, false, false);
        for (offset, &byte) in self.rest(start).iter().enumerate().take(LOOKAHEAD).skip(1) {
            match byte {
                b'\n' if opener == closer => return None,
                _ if std::mem::take(&mut escaped) => {}
                b'\\' => escaped = true,
                b'[' | b']' if opener == b'/' => in_class = byte == b'[',
                _ if byte == closer && !in_class => depth -= 1,
                _ if byte == opener && !in_class => depth += 1,
                _ => {}
            }
            if depth == 0 {
                return Some(start + offset + 1);
            }
        }
        None
    }

    /// Whether the `/` or `%` at `at` starts a value rather than being an operator.
    fn expects_value(&self, at: usize) -> bool {
        let Some(last) = self.tokens.last() else { return true };
        let next = self.byte(at + 1);
        match last.kind {
            TokenKind::Open => true,
            // Not the `</a>` or `<a b="c" />` of JSX.
            TokenKind::Operator => last.first != b'<' && next != b'>',
            TokenKind::Word if self.language == Language::Ruby => {
                last.end() < at && next != b' ' && next != b'='
            }
            TokenKind::Word => self.bytes.get(last.span()) == Some(b"return"),
            _ => self.language == Language::Ruby && self.byte(last.end()) == b'\n',
        }
    }

    fn heredoc_marker_end(&mut self, at: usize) -> Option<usize> {
        self.rest(at).strip_prefix(self.lexicon.heredoc.as_bytes())?;
        let spaced = self.language != Language::Ruby;
        let sign = self.skip(at + self.lexicon.heredoc.len(), |byte| {
            matches!(byte, b'-' | b'~' | b'\\') || (spaced && byte == b' ')
        });
        let quotes = usize::from(matches!(self.byte(sign), b'"' | b'\''));
        let end = self.skip(sign + quotes, is_word_byte);
        let marker = self.bytes.get(sign + quotes..end)?;
        marker.first().filter(|first| first.is_ascii_uppercase() || (quotes == 1 && first.is_ascii()))?;
        self.heredoc = Some(marker);
        Some(end + usize::from(quotes == 1 && self.byte(end) == self.byte(sign)))
    }

    /// Just past the marker that ends a here-document whose body follows the line break at `at`.
    pub(super) fn heredoc_end(&self, mut at: usize, marker: &[u8]) -> usize {
        while at < self.bytes.len() {
            let word = self.skip(at + 1, |byte| byte == b' ' || byte == b'\t');
            if self.rest(word).starts_with(marker) && !is_word_byte(self.byte(word + marker.len())) {
                return word + marker.len();
            }
            at = self.line_end(word);
        }
        self.bytes.len()
    }
}
