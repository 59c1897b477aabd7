//! Finds named functions and methods.

use std::ops::Range;

use super::{Code, Language, TokenKind};

/// The most tokens, counting a group as one, between a function's parameters and its body.
const LONGEST_SIGNATURE: usize = 40;

/// A function with a body, as token indices.
#[derive(Debug, Clone)]
pub(crate) struct Function {
    pub name: usize,
    /// Without the brackets.
    pub parameters: Range<usize>,
    /// Without its braces or `end`.
    pub body: Range<usize>,
    /// The token after all of it.
    pub end: usize,
}

impl Code<'_> {
    /// Every function, outer ones before those inside them.
    pub(crate) fn functions(&self) -> impl Iterator<Item = Function> {
        (0..self.len()).filter_map(|index| self.function_at(index))
    }

    /// The function that this token begins: its `def`, `fn` or the like, or its name where there is no such word.
    #[inline]
    pub(crate) fn function_at(&self, index: usize) -> Option<Function> {
        if self.language.is_read_by_lines() {
            return self.function_on_line(index);
        }
        let (token, next) =
            (self.tokens.get(index)?, self.tokens.get(index + 1).map_or(0, |next| next.first));
        let is_keyword = matches!((token.first, token.span().len()), (b'd', 3..=4) | (b'f', 2..=4 | 8));
        let has_keyword =
            matches!(self.language, Language::Python | Language::Ruby | Language::Rust | Language::Go);
        ((token.kind == TokenKind::Word) & (is_keyword | (!has_keyword & matches!(next, b'(' | b'='))))
            .then(|| self.function_at_word(index))?
    }

    fn function_at_word(&self, index: usize) -> Option<Function> {
        use Language::*;
        let is = |keyword| self.is(index, keyword);
        match self.language {
            Python | Ruby => is("def").then(|| self.indented_function(index))?,
            Elixir => (is("def") || is("defp")).then(|| self.indented_function(index))?,
            Rust => is("fn").then(|| self.keyword_function(index))?,
            Go | Swift => is("func").then(|| self.keyword_function(index))?,
            Kotlin => is("fun").then(|| self.keyword_function(index))?,
            JavaScript | Php | Shell if is("function") => self.keyword_function(index),
            JavaScript if self.is(index + 1, "=") => self.assigned_function(index),
            JavaScript | Java | CSharp | C | Dart | Shell => self.bare_function(index),
            _ => None,
        }
    }

    fn indented_function(&self, keyword: usize) -> Option<Function> {
        let name = if self.is(keyword + 2, ".") { keyword + 3 } else { keyword + 1 };
        self.kind(name)?;
        let open = if self.is(name + 1, "[") { self.after(name + 1) } else { name + 1 };
        let mut rest = self.outermost(open..self.len()).take(LONGEST_SIGNATURE);
        let opener = if self.language == Language::Python { ":" } else { "do" };
        let stop = rest.find(|&at| self.starts_line(at) || self.is(at, opener) || self.is(at, "="));
        let stop = stop.unwrap_or(self.len().min(open + LONGEST_SIGNATURE));
        let start = if self.starts_line(stop) { stop } else { stop + 1 };
        let parameters = if self.is(open, "(") { self.inside(open) } else { open..stop.max(open) };
        let end = self.block_end(keyword).max(start);
        Some(Function { name, parameters, body: start..end, end: end + usize::from(self.is(end, "end")) })
    }

    fn keyword_function(&self, keyword: usize) -> Option<Function> {
        let receiver =
            self.language == Language::Go && self.is(keyword + 1, "(") && self.starts_line(keyword);
        let first = if receiver { self.after(keyword + 1) } else { keyword + 1 };
        let mut header = self.outermost(first..self.len()).take(LONGEST_SIGNATURE);
        let open = header.find(|&at| self.is(at, "(") || self.is(at, "{")).filter(|&open| open > first)?;
        // Kotlin puts type parameters and a receiver before the name.
        let name = if self.language == Language::Kotlin {
            open - 1
        } else {
            first + usize::from(self.is(first, "*"))
        };
        if self.is(open, "{") {
            return self.with_body(name, open..open, open);
        }
        self.with_body(name, self.inside(open), self.after(open))
    }

    fn assigned_function(&self, name: usize) -> Option<Function> {
        let mut open = name + 2;
        while self.is(open, "async") || self.is(open, "function") {
            open += 1;
        }
        let next = self.after(open);
        let parameters = if self.is(open, "(") { self.inside(open) } else { open..next };
        let typed = self.is(open, "(") && (self.is(next, ":") || self.is(open - 1, "function"));
        (typed || self.is(next, "=>")).then(|| self.with_body(name, parameters, next))?
    }

    fn bare_function(&self, name: usize) -> Option<Function> {
        const CONTROL: &str = "if for foreach while switch catch using lock fixed synchronized return try await \
            async when new sizeof super this base";
        if !self.is(name + 1, "(") {
            return None;
        }
        let next = self.after(name + 1);
        let follows = match self.tokens.get(next) {
            Some(token) => {
                token.kind == TokenKind::Word || matches!(self.text(next), "{" | "=>" | ":" | "->")
            }
            None => self.is(name.wrapping_sub(1), "void") || self.is(name.wrapping_sub(1), "Task"),
        };
        let before = self.text(name.wrapping_sub(1));
        let is_use = matches!(before, "." | "?." | "@" | "new" | "function" | "=" | "?" | "case" | "," | "(");
        let next_statement =
            self.is_word(next) && matches!(self.language, Language::JavaScript | Language::Shell);
        if !follows || is_use || next_statement || crate::strings::listed(CONTROL, self.text(name)) {
            return None;
        }
        self.with_body(name, self.inside(name + 1), next)
    }

    /// Looks past a return type and the like for the body. A fragment may end before it.
    fn with_body(&self, name: usize, parameters: Range<usize>, from: usize) -> Option<Function> {
        let mut at = from;
        for _ in 0..LONGEST_SIGNATURE {
            let is_type = matches!(self.text(at - 1), "interface" | "struct" | ":" | "<");
            let (body, end) = match self.text(at) {
                "" => (self.len()..self.len(), self.len()),
                "{" if !is_type => (self.inside(at), self.after(at)),
                "=>" | "=" if !self.is(at + 1, "{") => {
                    let end = self.statement_end(at);
                    (at + 1..end, end)
                }
                ";" | "}" | ")" | "fun" | "func" => return None,
                _ => {
                    at = self.after(at);
                    continue;
                }
            };
            return Some(Function { name, parameters, body, end });
        }
        None
    }
}
