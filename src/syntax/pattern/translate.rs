//! From each dialect to the syntax of the `regex` crate, in one pass that also sketches what would match.

use super::{Dialect, Groups};
use crate::paths::UNKNOWN;
use crate::strings::{head, tail};

/// The groups that stand in for a leading look-behind and a trailing look-ahead, which the crate lacks.
pub(super) const BEHIND: &str = "look_behind";
pub(super) const AHEAD: &str = "look_ahead";

#[derive(Debug, Clone, Default)]
pub(super) struct Translation {
    pub regex: String,
    /// Whether the sketch is the only text that matches.
    pub plain: bool,
    pub sketch: String,
    pub sketch_groups: Groups,
    pub names: Vec<(String, usize)>,
}

struct Translator<'a> {
    rest: &'a str,
    dialect: Dialect,
    out: Translation,
    /// For each open group: its number if it captures, where its sketch starts, and whether it only looks.
    open: Vec<(Option<usize>, usize, bool)>,
}

pub(super) fn translate(source: &str, dialect: Dialect, multiline: bool) -> Translation {
    let out = Translation { plain: true, sketch_groups: vec![None], ..Translation::default() };
    let mut translator = Translator { rest: source, dialect, out, open: Vec::new() };
    while let Some(c) = translator.take() {
        let escaped = (c == '\\' && dialect != Dialect::Fixed).then(|| translator.take()).flatten();
        let special = match (dialect, escaped) {
            (Dialect::Fixed, _) => None,
            (Dialect::Basic, Some(c)) => "(){|+?".contains(c).then_some(c),
            (Dialect::Basic, None) => ".*[^$".contains(c).then_some(c),
            (_, Some(_)) => None,
            (_, None) => ".*[^$(){|+?".contains(c).then_some(c),
        };
        match (special, escaped) {
            (Some(operator), _) => translator.operator(operator, multiline),
            (None, Some(escaped)) => translator.escape(escaped),
            (None, None) => translator.literal(c),
        }
    }
    translator.out.sketch_groups[0] = Some(0..translator.out.sketch.len());
    translator.out
}

impl Translator<'_> {
    fn take(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = tail(self.rest, c.len_utf8());
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn literal(&mut self, c: char) {
        if "\\.+*?()|[]{}^$".contains(c) {
            self.out.regex.push('\\');
        }
        self.out.regex.push(c);
        self.out.sketch.push(c);
    }

    fn special(&mut self, regex: &str, sketch: Option<char>) {
        self.out.plain = false;
        self.out.regex.push_str(regex);
        self.out.sketch.extend(sketch.filter(|&c| !self.out.sketch.ends_with(c)));
    }

    fn escape(&mut self, c: char) {
        let perl = self.dialect == Dialect::Perl;
        match c {
            'n' => self.literal('\n'),
            't' => self.literal('\t'),
            'r' => self.literal('\r'),
            ' ' | '#' => {
                self.out.regex.push('\\');
                self.literal(c);
            }
            '<' | '>' if !perl => self.special("\\b", None),
            'b' | 'B' | 'A' | 'z' => self.special(&format!("\\{c}"), None),
            'Z' => self.special("\\z", None),
            's' => self.special("\\s", Some(' ')),
            'h' if perl => self.special("[ \\t]", Some(' ')),
            'R' if perl => self.special("(?:\\r?\\n)", Some('\n')),
            'K' if perl && self.open.is_empty() => {
                self.out.regex.insert_str(0, &format!("(?P<{BEHIND}>"));
                self.out.sketch.clear();
                self.special(")", None);
            }
            'Q' if perl => {
                while let Some(c) = (!self.eat("\\E")).then(|| self.take()).flatten() {
                    self.literal(c);
                }
            }
            _ if c.is_ascii_alphanumeric() => self.special(&format!("\\{c}"), Some(UNKNOWN)),
            _ => self.literal(c),
        }
    }

    fn operator(&mut self, c: char, multiline: bool) {
        let (basic, regex) = (self.dialect == Dialect::Basic, &self.out.regex);
        let at_start = regex.is_empty()
            || (regex.ends_with(['(', '|']) && !head(regex, regex.len() - 1).ends_with('\\'));
        let at_end = self.rest.is_empty() || self.rest.starts_with("\\)") || self.rest.starts_with("\\|");
        match c {
            '^' if basic && !at_start => self.literal(c),
            '$' if basic && !at_end => self.literal(c),
            '*' if at_start || regex == "^" => self.literal(c),
            // Perl's `$` also matches before a final line break.
            '$' if self.dialect == Dialect::Perl && !multiline => {
                let last = self.rest.is_empty() && self.open.is_empty();
                self.special(&if last { format!("(?P<{AHEAD}>\\n?\\z)") } else { "(?m:$)".to_owned() }, None);
            }
            '.' => self.special(".", Some(UNKNOWN)),
            '[' => self.class(),
            '(' => self.open_group(),
            ')' => self.close_group(),
            '{' => self.repetition(),
            '|' => self.special("|", Some(if self.open.is_empty() { '\n' } else { UNKNOWN })),
            _ => self.special(c.encode_utf8(&mut [0; 4]), None),
        }
    }

    fn repetition(&mut self) {
        let length = self.rest.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b',').count();
        let (bounds, after) = (head(self.rest, length), tail(self.rest, length));
        match after.strip_prefix(if self.dialect == Dialect::Basic { "\\}" } else { "}" }) {
            Some(rest) if length > 0 => {
                self.rest = rest;
                self.special(
                    &format!("{{{}{bounds}}}", if bounds.starts_with(',') { "0" } else { "" }),
                    None,
                );
            }
            _ => self.literal('{'),
        }
    }

    fn class(&mut self) {
        let perl = self.dialect == Dialect::Perl;
        if perl && self.eat("^]") {
            return self.special("(?s:.)", Some(UNKNOWN));
        }
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        if self.eat("]") {
            class.push_str("\\]");
        }
        let mut in_name = false;
        while let Some(c) = self.take() {
            match c {
                ']' if !std::mem::take(&mut in_name) => break,
                '[' if self.rest.starts_with(':') => {
                    in_name = true;
                    class.push(c);
                }
                '\\' if perl || self.rest.starts_with(['n', 't']) => {
                    class.extend([c].into_iter().chain(self.take()))
                }
                '\\' | '[' | '&' | '~' => class.extend(['\\', c]),
                _ => class.push(c),
            }
        }
        class.push(']');
        let blank = matches!(class.as_str(), "[[:space:]]" | "[[:blank:]]" | "[ \\t]" | "[\\t ]" | "[ ]");
        self.special(&class, Some(if blank { ' ' } else { UNKNOWN }));
    }

    fn open_group(&mut self) {
        let (number, start) = (self.out.sketch_groups.len(), self.out.sketch.len());
        let (mut captures, mut looks) = (false, false);
        if self.dialect != Dialect::Perl || !self.rest.starts_with('?') {
            captures = true;
            self.special("(", None);
        } else if self.eat("?=") {
            looks = true;
            self.special(&format!("(?P<{AHEAD}>"), None);
        } else if self.open.is_empty() && start == 0 && self.eat("?<=") {
            looks = true;
            self.special(&format!("(?P<{BEHIND}>"), None);
        } else if self.eat("?!") || self.eat("?<!") || self.eat("?<=") {
            looks = true;
            self.special("(?!", None);
        } else {
            captures = self.eat("?P<") || self.eat("?<");
            let length = self
                .rest
                .bytes()
                .take_while(|&byte| byte.is_ascii_alphanumeric() || b"?_-".contains(&byte))
                .count();
            let word = head(self.rest, length);
            self.rest = tail(self.rest, length);
            if captures && self.eat(">") {
                self.out.names.push((word.to_owned(), number));
                self.special("(", None);
            } else {
                let colon = if self.eat(":") { ":" } else { "" };
                self.special(&format!("({word}{colon}"), None);
            }
        }
        self.out.sketch_groups.extend(captures.then_some(None));
        self.open.push((captures.then_some(number), start, looks));
    }

    fn close_group(&mut self) {
        let Some((number, start, looks)) = self.open.pop() else { return self.literal(')') };
        if let Some(number) = number {
            self.out.sketch_groups[number] = Some(start..self.out.sketch.len());
        }
        self.special(")", None);
        if looks {
            self.out.sketch.truncate(head(&self.out.sketch, start).len());
            // A look-ahead with more to match after it cannot be emulated, so it must not compile.
            if start > 0 && !self.rest.is_empty() {
                self.special("(?!)", None);
            }
        }
    }
}
