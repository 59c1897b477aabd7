//! Words: quoting, and the expansions that start with `$`, a backtick or `<(`.

use super::cursor::{Failure, Parsed, Parser, is_delimiter};
use super::{Expansion, Parameter, Part, Step, Word};
use crate::strings::{slice, tail, unescape};

/// The operators of `${name…}`, longest first.
const OPERATORS: [&str; 19] =
    [":-", ":=", ":?", ":+", "##", "%%", "//", "^^", ",,", "-", "=", "?", "+", "#", "%", "/", ":", "^", ","];

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The bytes that neither end a word nor expand, as a table since most of a command is read through it.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0);
    while byte < 128 {
        let expands = starts_quoting(byte) || matches!(byte, b'*' | b'?' | b'[' | b'{' | b'~');
        table[byte as usize] = !is_delimiter(byte) && !expands;
        byte += 1;
    }
    table
};

const fn starts_quoting(byte: u8) -> bool {
    matches!(byte, b'\\' | b'\'' | b'"' | b'$' | b'`')
}

impl<'a> Parser<'a> {
    pub(super) fn at_word(&self) -> bool {
        match self.rest() {
            [b'<' | b'>', b'(', ..] => true,
            [byte, ..] => !is_delimiter(*byte),
            [] => false,
        }
    }

    pub(super) fn word(&mut self) -> Parsed<Word<'a>> {
        if !self.at_word() {
            return Err(Failure::Syntax);
        }
        self.count_node()?;
        let start = self.at;

        let plain = self.take_while(|byte| IS_PLAIN[usize::from(byte)]);
        if matches!(self.peek(), Some(b' ') | None) || (!self.at_word() && !self.at_extended_glob()) {
            return Ok(Word::Plain(plain));
        }
        self.at = start;
        let mut parts = Vec::new();
        loop {
            self.count_node()?;
            match self.rest() {
                [b'<' | b'>', b'(', ..] => {
                    self.at += 2;
                    parts.push(Part::Expansion {
                        what: Expansion::Process(self.substitution()?),
                        quoted: false,
                    });
                }
                [byte, ..] if starts_quoting(*byte) => self.quoting(&mut parts)?,
                [byte, ..] if !is_delimiter(*byte) => self.bare(&mut parts)?,
                _ => return Ok(Word::Parts(parts)),
            }
        }
    }

    fn bare(&mut self, parts: &mut Vec<Part<'a>>) -> Parsed<()> {
        let text = self.take_while(|byte| !is_delimiter(byte) && !starts_quoting(byte));
        if self.at_extended_glob() {
            // What `!(a|b)` matches is not worked out: at most, it is what `*` matches.
            self.at = self.closing_parenthesis(self.at + 1).ok_or(Failure::Syntax)? + 1;
            parts.extend([Part::Bare(slice(text, 0..text.len().saturating_sub(1))), Part::Bare("*")]);
        } else {
            parts.push(Part::Bare(text));
        }
        Ok(())
    }

    fn at_extended_glob(&self) -> bool {
        let around = self.source.as_bytes().get(self.at.saturating_sub(1)..).unwrap_or_default();
        matches!(around, [b'!' | b'@' | b'+' | b'*' | b'?', b'(', next, ..] if *next != b')')
    }

    /// One escape, quoted string or expansion, outside double quotes.
    fn quoting(&mut self, parts: &mut Vec<Part<'a>>) -> Parsed<()> {
        if self.eat("\\\n") || self.eat("\\\r\n") {
        } else if self.eat("\\") {
            parts.push(Part::Quoted(self.character().unwrap_or("\\").into()));
        } else if self.eat("'") {
            parts.push(Part::Quoted(self.take_while(|byte| byte != b'\'').into()));
            self.expect("'")?;
        } else if self.eat("$'") {
            parts.push(Part::Quoted(unescape(self.until_unescaped(b'\'')?).into()));
        } else if self.eat("\"") || self.eat("$\"") {
            parts.push(Part::Quoted("".into()));
            self.interpolated(parts, Some(b'"'))?;
        } else {
            parts.push(self.expansion(false)?);
        }
        Ok(())
    }

    fn character(&mut self) -> Option<&'a str> {
        let start = self.at;
        self.at += tail(self.source, start).chars().next()?.len_utf8();
        Some(self.since(start))
    }

    fn until_unescaped(&mut self, end: u8) -> Parsed<&'a str> {
        let start = self.at;
        loop {
            self.at += memchr::memchr2(end, b'\\', self.rest()).ok_or(Failure::Syntax)?;
            if self.peek() == Some(end) {
                self.at += 1;
                return Ok(slice(self.source, start..self.at - 1));
            }
            self.at += 2;
        }
    }

    pub(super) fn template(&mut self) -> Parsed<Word<'a>> {
        let mut parts = Vec::new();
        self.interpolated(&mut parts, None)?;
        Ok(Word::Parts(parts))
    }

    /// The inside of double quotes, or with no `end`, of a heredoc.
    fn interpolated(&mut self, parts: &mut Vec<Part<'a>>, end: Option<u8>) -> Parsed<()> {
        loop {
            self.count_node()?;
            let text = self.take_while(|byte| !matches!(byte, b'\\' | b'$' | b'`') && Some(byte) != end);
            if !text.is_empty() {
                parts.push(Part::Quoted(text.into()));
            }
            match self.rest() {
                [] => return if end.is_none() { Ok(()) } else { Err(Failure::Syntax) },
                [b'\\', b'\n', ..] => self.at += 2,
                [b'\\', next, ..] if matches!(next, b'\\' | b'$' | b'`') || Some(*next) == end => {
                    self.at += 2;
                    parts.push(Part::Quoted(self.since(self.at - 1).into()));
                }
                [b'\\', ..] => {
                    self.at += 1;
                    parts.push(Part::Quoted("\\".into()));
                }
                [b'$' | b'`', ..] => parts.push(self.expansion(true)?),
                _ => {
                    self.at += 1;
                    return Ok(());
                }
            }
        }
    }

    /// What starts at a `$` or a backtick.
    fn expansion(&mut self, quoted: bool) -> Parsed<Part<'a>> {
        let what = if self.eat("`") {
            let script =
                self.until_unescaped(b'`')?.replace("\\`", "`").replace("\\$", "$").replace("\\\\", "\\");
            Expansion::Backticks(if quoted { script.replace("\\\"", "\"") } else { script })
        } else {
            self.at += 1;
            if let Some(expression) = self.arithmetic() {
                Expansion::Arithmetic(expression)
            } else if self.eat("(") {
                Expansion::Command(self.substitution()?)
            } else if self.eat("{") {
                Expansion::Parameter(self.nested(|parser| parser.parameter(quoted))?)
            } else if let Some(name) = self.parameter_name(false) {
                Expansion::Variable(name)
            } else {
                return Ok(Part::Quoted("$".into()));
            }
        };
        Ok(Part::Expansion { what, quoted })
    }

    fn parameter_name(&mut self, braced: bool) -> Option<&'a str> {
        match self.peek()? {
            b'0'..=b'9' if !braced => self.character(),
            b'@' | b'*' | b'#' | b'?' | b'$' | b'!' | b'-' => self.character(),
            byte => is_name_byte(byte).then(|| self.take_while(is_name_byte)),
        }
    }

    fn substitution(&mut self) -> Parsed<Vec<Step<'a>>> {
        // A heredoc that began outside has its body after the line that this ends on.
        let outer = std::mem::take(&mut self.heredocs);
        self.substitutions += 1;
        let steps = self.list()?;
        self.substitutions -= 1;
        self.heredocs.splice(..0, outer);
        self.expect(")")?;
        Ok(steps)
    }

    /// The inside of `(( … ))`, if that is what comes next rather than two subshells.
    pub(super) fn arithmetic(&mut self) -> Option<&'a str> {
        let start = self.rest().starts_with(b"((").then_some(self.at + 2)?;
        let end = self.closing_parenthesis(start).filter(|end| tail(self.source, *end).starts_with("))"))?;
        self.at = end + 2;
        Some(slice(self.source, start..end))
    }

    fn closing_parenthesis(&self, start: usize) -> Option<usize> {
        let (mut open, mut quote, mut escaped) = (0_usize, None, false);
        for (offset, &byte) in self.source.as_bytes().get(start..)?.iter().enumerate() {
            match byte {
                _ if escaped => escaped = false,
                b'\\' if quote != Some(b'\'') => escaped = true,
                _ if quote.is_some() => quote = quote.filter(|&quote| quote != byte),
                b'\'' | b'"' => quote = Some(byte),
                b'(' => open += 1,
                b')' if open == 0 => return Some(start + offset),
                b')' => open -= 1,
                _ => {}
            }
        }
        None
    }

    fn parameter(&mut self, quoted: bool) -> Parsed<Box<Parameter<'a>>> {
        let prefixed = matches!(self.rest(), [b'#' | b'!', next, ..] if is_name_byte(*next) || *next == b'@');
        let prefix = prefixed.then(|| self.character()).flatten().unwrap_or_default();
        let name =
            if self.rest().starts_with(b"$(") { None } else { self.parameter_name(true) }.unwrap_or_default();
        let index = self.eat("[").then(|| self.take_while(|byte| !matches!(byte, b']' | b'}' | b'"' | b'$')));
        let index = index.map(|index| if self.eat("]") { index } else { "?" });
        let operator = OPERATORS.into_iter().find(|operator| self.eat(operator)).unwrap_or_default();
        let mut parts = Vec::new();
        while !self.eat("}") {
            self.count_node()?;
            match self.peek().ok_or(Failure::Syntax)? {
                b'$' | b'`' if !self.rest().starts_with(b"$'") => parts.push(self.expansion(quoted)?),
                byte if starts_quoting(byte) => self.quoting(&mut parts)?,
                _ => parts.push(Part::Bare(self.take_while(|byte| byte != b'}' && !starts_quoting(byte)))),
            }
        }
        Ok(Box::new(Parameter { prefix, name, index, operator, operand: Word::Parts(parts) }))
    }
}
