//! The replacement half of a substitution.

use super::{Groups, Pattern};
use crate::strings::{head, slice, tail};

/// How a replacement refers to what matched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TemplateStyle {
    /// Not at all.
    Literal,
    /// `&` and `\1`.
    Sed,
    /// `\1` and `\g<name>`, as in Python and Ruby.
    Backslash,
    /// `$1`, `${1}` and `$&`, as in JavaScript.
    Dollar,
    /// Both `$1` and `\1`.
    Perl,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Template(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Text(String),
    /// A group, by number or name.
    Group(String),
}

impl Template {
    pub(crate) fn new(source: &str, style: TemplateStyle) -> Self {
        use TemplateStyle::{Backslash, Dollar, Perl, Sed};
        let (mut parts, mut text, mut rest) = (Vec::new(), String::new(), source);
        while let Some(c) = rest.chars().next() {
            rest = tail(rest, c.len_utf8());
            let next = rest.chars().next();
            let enclosed = |open: &str, close: char| {
                let (name, _) = head(rest.strip_prefix(open)?, 40).split_once(close)?;
                Some((name, open.len() + name.len() + 1))
            };
            let group = match (c, next, style) {
                ('&', _, Sed) => Some(("0", 0)),
                ('$', Some('&'), Dollar | Perl) => Some(("0", 1)),
                ('\\', Some('0'..='9'), Sed | Backslash | Perl) | ('$', Some('0'..='9'), Dollar | Perl) => {
                    Some((head(rest, 1), 1))
                }
                ('\\', _, Backslash) => enclosed("g<", '>').or_else(|| enclosed("k<", '>')),
                ('$', _, Dollar | Perl) => enclosed("{", '}').or_else(|| enclosed("<", '>')),
                _ => None,
            };
            if let Some((name, length)) = group {
                parts.extend([Part::Text(std::mem::take(&mut text)), Part::Group(name.to_owned())]);
                rest = tail(rest, length);
                continue;
            }
            let escaped = match (c, next, style) {
                ('\\', Some('n'), Sed | Backslash | Perl) => Some('\n'),
                ('\\', Some('t'), Sed | Backslash | Perl) => Some('\t'),
                ('\\', Some('r'), Sed | Backslash | Perl) => Some('\r'),
                ('\\', _, Sed | Perl) | ('\\', Some('\\'), Backslash) | ('$', Some('$'), Dollar) => next,
                _ => None,
            };
            text.push(escaped.unwrap_or(c));
            rest = tail(rest, escaped.map_or(0, char::len_utf8));
        }
        parts.push(Part::Text(text));
        Self(parts)
    }

    pub(crate) fn expand(&self, pattern: &Pattern, text: &str, groups: &Groups) -> String {
        let mut expanded = String::new();
        for part in &self.0 {
            expanded.push_str(match part {
                Part::Text(literal) => literal,
                Part::Group(name) => {
                    let number = name.parse().ok().or_else(|| pattern.group_named(name));
                    number
                        .and_then(|number| groups.get(number)?.clone())
                        .map_or("", |range| slice(text, range))
                }
            });
            if expanded.len() as u64 > crate::limits::FILE_BYTES {
                break;
            }
        }
        expanded
    }
}
