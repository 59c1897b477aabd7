//! The parser's position, budgets and pending heredocs.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use crate::limits::{self, Limit};
use crate::strings::{slice, tail, without_bom};

#[derive(Debug, Clone, Copy)]
pub(super) enum Failure {
    Syntax,
    Limit(&'static Limit),
}

pub(super) type Parsed<T> = Result<T, Failure>;

pub(super) struct Parser<'a> {
    pub source: &'a str,
    pub at: usize,
    /// How many `$(` are open, where a heredoc's last line may run on into the `)`.
    pub substitutions: usize,
    pub heredocs: Vec<PendingHeredoc<'a>>,
    depth: usize,
    nodes: usize,
}

pub(super) struct PendingHeredoc<'a> {
    pub delimiter: String,
    pub strips_tabs: bool,
    pub body: Rc<OnceCell<Cow<'a, str>>>,
}

/// Whether a byte ends an unquoted word. A carriage return counts, so that CRLF text reads as it was meant.
pub(super) const fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a str, depth: usize) -> Self {
        let at = source.len() - without_bom(source).len();
        Self { source, at, substitutions: 0, heredocs: Vec::new(), depth, nodes: 0 }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.source.as_bytes().get(self.at..).unwrap_or_default()
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    pub(super) fn since(&self, start: usize) -> &'a str {
        slice(self.source, start..self.at)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(Failure::Syntax) }
    }

    pub(super) fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.rest().iter().position(|&byte| !keep(byte)).unwrap_or(self.rest().len());
        self.since(start)
    }

    /// The next word if it is short enough to be a reserved one.
    pub(super) fn keyword(&self) -> &'a str {
        const LONGEST: usize = "function".len();
        if !matches!(
            self.peek(),
            Some(b'!' | b'{' | b'}' | b'[' | b']' | b'-' | b'c'..=b'f' | b'i' | b's'..=b'u' | b'w')
        ) {
            return "";
        }
        let length = self.rest().iter().take(LONGEST + 1).take_while(|&&byte| !is_delimiter(byte)).count();
        if length > LONGEST { "" } else { slice(self.source, self.at..self.at + length) }
    }

    pub(super) fn eat_keyword(&mut self, word: &str) -> bool {
        self.keyword() == word && self.eat(word)
    }

    pub(super) fn expect_keyword(&mut self, word: &str) -> Parsed<()> {
        if self.eat_keyword(word) { Ok(()) } else { Err(Failure::Syntax) }
    }

    /// Skips blanks, line continuations and a comment, but not the end of the line.
    pub(super) fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                [b'\\', b'\r', b'\n', ..] => self.at += 3,
                [b'#', ..] => self.at += memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len()),
                _ => return,
            }
        }
    }

    /// Skips blank lines too, and reads the heredocs that they start.
    pub(super) fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.eat("\n") {
            for heredoc in std::mem::take(&mut self.heredocs) {
                let body = self.heredoc_body(&heredoc);
                heredoc.body.get_or_init(|| body);
            }
            self.skip_blanks();
        }
    }

    fn heredoc_body(&mut self, heredoc: &PendingHeredoc<'a>) -> Cow<'a, str> {
        let (start, mut end) = (self.at, self.source.len());
        for line in tail(self.source, start).split_inclusive('\n') {
            let text = if heredoc.strips_tabs { line.trim_start_matches('\t') } else { line };
            let line_start = self.at;
            self.at += line.len();
            match text.strip_prefix(&heredoc.delimiter) {
                Some("" | "\n" | "\r\n") => {}
                Some(after) if self.substitutions > 0 && after.starts_with(')') => self.at -= after.len(),
                _ => continue,
            }
            end = line_start;
            break;
        }
        let body = slice(self.source, start..end);
        if heredoc.strips_tabs {
            body.split_inclusive('\n').map(|line| line.trim_start_matches('\t')).collect()
        } else {
            body.into()
        }
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= limits::NESTING.most {
            return Err(Failure::Limit(&limits::NESTING));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Counts one node of the tree, which bounds its memory.
    pub(super) fn count_node(&mut self) -> Parsed<()> {
        self.nodes += 1;
        if self.nodes > limits::WORDS.most { Err(Failure::Limit(&limits::WORDS)) } else { Ok(()) }
    }
}
