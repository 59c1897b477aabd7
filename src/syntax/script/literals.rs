//! String literals: their escapes, and the code set into them.

use super::Language::{JavaScript, Perl, Php, Python, Ruby};
use super::{Node, Parser};
use crate::strings::{head, slice, tail};
use crate::syntax::source::TokenKind;

impl<'a> Parser<'a> {
    /// A string, joined with those that follow it directly.
    pub(super) fn strings(&mut self) -> Node<'a> {
        let first = self.string();
        let follows = |parser: &Self| {
            parser.language == Python
                && parser.continues()
                && parser.code.kind(parser.at) == Some(TokenKind::String)
        };
        if !follows(self) {
            return first;
        }
        let mut parts = vec![first];
        while follows(self) {
            parts.push(self.string());
        }
        Node::Template(parts)
    }

    fn string(&mut self) -> Node<'a> {
        let body = self.code.string(self.at).unwrap_or_default();
        let token = self.take();
        let prefix = head(token, token.bytes().take_while(u8::is_ascii_alphabetic).count());
        let inner = slice(token, 3..token.len().saturating_sub(1));
        match (tail(token, prefix.len()).chars().next(), self.language) {
            (Some('/'), _) => tail(token, 1)
                .rsplit_once('/')
                .map_or(Node::Unknown, |(source, flags)| Node::Regex(source, flags)),
            (Some('%'), _) if token.starts_with("%w") => {
                Node::List(inner.split_whitespace().map(|word| Node::Text(word.into())).collect())
            }
            (Some('%'), _) if token.starts_with("%r") => Node::Regex(inner, ""),
            (Some('%'), _) if token.starts_with("%q") => Node::Text(inner.into()),
            (Some('\''), Ruby | Perl | Php) => {
                Node::Text(body.replace("\\'", "'").replace("\\\\", "\\").into())
            }
            (Some('`'), Ruby | Perl) => Node::call("system", vec![self.contents(body, false, true)]),
            (Some('"' | '\''), Python) => {
                self.contents(body, prefix.contains(['r', 'R']), prefix.contains(['f', 'F']))
            }
            (Some(quote @ ('"' | '\'' | '`')), _) => {
                self.contents(body, false, quote == '`' || self.language != JavaScript)
            }
            _ => Node::Unknown,
        }
    }

    fn contents(&mut self, body: &'a str, raw: bool, interpolates: bool) -> Node<'a> {
        let marks: &[char] = if interpolates { &['\\', '{', '}', '$', '#'] } else { &['\\'] };
        if !body.contains(marks) || (raw && !interpolates) {
            return Node::Text(body.into());
        }
        let (mut parts, mut text, mut rest) = (Vec::new(), String::new(), body);
        while let Some(at) = rest.find(marks) {
            text.push_str(head(rest, at));
            rest = tail(rest, at);
            let used = if rest.starts_with('\\') && !raw {
                escape(rest, self.language == Python, &mut text)
            } else if self.language == Python && (rest.starts_with("{{") || rest.starts_with("}}")) {
                text.push_str(head(rest, 1));
                2
            } else if let Some((code, used)) = self.interpolation(rest) {
                parts.extend([Node::Text(std::mem::take(&mut text).into()), self.embedded(code)]);
                used
            } else {
                text.push_str(head(rest, 1));
                1
            };
            rest = tail(rest, used);
        }
        let last = Node::Text((text + rest).into());
        if parts.is_empty() {
            return last;
        }
        parts.push(last);
        Node::Template(parts)
    }

    /// The code that is set in at the start of `rest`, and how many bytes it takes with its marks.
    fn interpolation(&self, rest: &'a str) -> Option<(&'a str, usize)> {
        let opener = match self.language {
            Python => "{",
            JavaScript => "${",
            Ruby => "#{",
            Perl | Php => {
                let name = rest
                    .strip_prefix('$')?
                    .bytes()
                    .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
                let end = 1 + Some(name.count()).filter(|&length| length > 0)?;
                let end = if tail(rest, end).starts_with('{') { end + braced(tail(rest, end)) } else { end };
                return Some((head(rest, end), end));
            }
        };
        let start = rest.starts_with(opener).then_some(opener.len())?;
        let end = start - 1 + braced(tail(rest, start - 1));
        Some((slice(rest, start..end - 1), end))
    }

    fn embedded(&mut self, code: &'a str) -> Node<'a> {
        let mut parser = Box::new(Parser::new(code, self.language, self.depth + 1));
        parser.bracketed = true;
        let node = parser.expression();
        self.too_deep |= parser.too_deep;
        // A format changes the text in ways that are not worked out.
        if parser.more() { Node::call("format", vec![node]) } else { node }
    }
}

/// The length of the braces that `text` starts with, or of all of it if they never close.
fn braced(text: &str) -> usize {
    let mut depth = 0;
    let close = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    close.map_or(text.len(), |close| close + 1)
}

/// Adds what the escape at the start of `rest` stands for, and gives its length.
fn escape(rest: &str, keeps_unknown: bool, text: &mut String) -> usize {
    let Some(letter) = rest.chars().nth(1) else { return rest.len() };
    let coded = |start: usize, digits: usize, radix| {
        let code = u32::from_str_radix(rest.get(start..start + digits)?, radix).ok()?;
        Some((char::from_u32(code)?, start + digits))
    };
    let known = match letter {
        '\n' => return 2,
        'n' => Some(('\n', 2)),
        't' => Some(('\t', 2)),
        'r' => Some(('\r', 2)),
        'x' => coded(2, 2, 16),
        'u' => coded(2, 4, 16),
        'U' => coded(2, 8, 16),
        '0'..='7' => (1..=3).rev().find_map(|digits| coded(1, digits, 8)),
        '\\' | '\'' | '"' => Some((letter, 2)),
        _ => None,
    };
    let (c, used) = known.unwrap_or(if keeps_unknown { ('\\', 1) } else { (letter, 1 + letter.len_utf8()) });
    text.push(c);
    used
}
