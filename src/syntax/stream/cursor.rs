//! A place in a script, and the pieces that all the editors' languages share.

use super::Substitution;
use crate::strings::{head, tail};
use crate::syntax::pattern::{Dialect, Pattern, Template, TemplateStyle};

pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub dialect: Dialect,
    /// An empty pattern stands for this one.
    last_pattern: String,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(script: &'a str, dialect: Dialect) -> Option<Self> {
        let cursor = Self { rest: script, dialect, last_pattern: String::new() };
        (script.len() <= crate::limits::STREAM_SCRIPT_BYTES).then_some(cursor)
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub(super) fn take(&mut self) -> Option<char> {
        let c = self.peek()?;
        self.rest = tail(self.rest, c.len_utf8());
        Some(c)
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken = head(self.rest, self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = tail(self.rest, taken.len());
        taken
    }

    pub(super) fn skip_blanks(&mut self) {
        self.take_while(|c| matches!(c, ' ' | '\t' | '\r'));
    }

    /// Takes `text` if it is next, after any blanks.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn number(&mut self) -> Option<usize> {
        self.take_while(|c| c.is_ascii_digit()).parse().ok()
    }

    pub(super) fn line(&mut self) -> &'a str {
        self.take_while(|c| c != '\n')
    }

    /// The text up to the delimiter that closes `open`, which has been taken. An escaped delimiter is plain text.
    pub(super) fn delimited(&mut self, open: char, is_pattern: bool) -> Option<String> {
        let perl = self.dialect == Dialect::Perl;
        let close = "{}()[]<>".split_once(open).filter(|(before, _)| perl && before.len() % 2 == 0);
        let close = close.and_then(|(_, after)| after.chars().next()).unwrap_or(open);
        let (mut text, mut depth, mut class_start) = (String::new(), 1, None);
        let mut has_classes = is_pattern && !perl;
        loop {
            let c = self.take()?;
            if c == '[' && has_classes && class_start.is_none() {
                has_classes = self.rest.contains(']');
            }
            match c {
                '\\' => match self.take()? {
                    escaped if escaped == close && is_pattern && self.dialect == Dialect::Basic => {
                        text.push(escaped)
                    }
                    escaped => text.extend([c, escaped]),
                },
                ']' if class_start.is_some_and(|start| !matches!(tail(&text, start), "" | "^")) => {
                    class_start = class_start.filter(|_| text.ends_with(':') && !text.ends_with("^:"));
                    text.push(c);
                }
                '[' if has_classes && class_start.is_none() => {
                    text.push(c);
                    class_start = Some(text.len());
                }
                _ if class_start.is_some() => text.push(c),
                _ if c == close && depth == 1 => return Some(text),
                _ => {
                    depth += i32::from(c == open) - i32::from(c == close);
                    text.push(c);
                }
            }
        }
    }

    pub(super) fn pattern(&mut self, source: String, flags: &str) -> Pattern {
        if !source.is_empty() {
            self.last_pattern = source;
        }
        // In the POSIX dialects a dot matches a line break too.
        let flags =
            [flags, if self.dialect == Dialect::Perl { "" } else { "s" }].concat().to_ascii_lowercase();
        Pattern::new(&self.last_pattern, self.dialect, &flags)
    }

    /// The two halves of `/old/new/`.
    pub(super) fn halves(&mut self) -> Option<(String, String)> {
        let mut open = self.take()?;
        let old = self.delimited(open, true)?;
        if self.dialect == Dialect::Perl && "{([<".contains(open) {
            self.take_while(char::is_whitespace);
            open = self.take()?;
        }
        Some((old, self.delimited(open, false)?))
    }

    /// What follows an `s`, and its flags.
    pub(super) fn substitution(&mut self, style: TemplateStyle) -> Option<(Box<Substitution>, &'a str)> {
        let (old, new) = self.halves()?;
        let flags = self.take_while(|c| c.is_ascii_digit() || "gpiImMsxeo".contains(c));
        let first = flags.trim_matches(char::is_alphabetic).parse::<usize>().unwrap_or(1).max(1);
        let which = first - 1..if flags.contains('g') { usize::MAX } else { first };
        let pattern = self.pattern(old, flags);
        Some((Box::new(Substitution { pattern, template: Template::new(&new, style), which }), flags))
    }
}

/// Undoes backslash escapes.
pub(super) fn unescape(text: &str) -> String {
    let (mut plain, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        plain.extend(match c {
            '\\' => chars.next().map(|escaped| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            _ => Some(c),
        });
    }
    plain
}
