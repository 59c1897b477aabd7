//! Structure for the languages that are read by their lines: a block is what is indented, or bracketed, under its first.

use std::ops::Range;

use super::{Code, Function, Language, TokenKind};
use crate::strings::listed;

/// The most tokens of a line that are looked through.
const LONGEST_LINE: usize = 200;

impl Code<'_> {
    /// The first token of the next line.
    pub(crate) fn line_end(&self, index: usize) -> usize {
        (index + 1..index + LONGEST_LINE).find(|&at| self.starts_line(at)).unwrap_or(index + LONGEST_LINE)
    }

    /// The token after a name that holds punctuation, such as `route/total-ascent` or `Get-Price`.
    pub(crate) fn atom_end(&self, index: usize) -> usize {
        let ends = |&at: &usize| {
            self.tokens.get(at).is_none_or(|token| {
                matches!(token.kind, TokenKind::Open | TokenKind::Close)
                    || token.first == b','
                    || token.start() > self.tokens[at - 1].end()
            })
        };
        (index + 1..index + LONGEST_LINE).find(ends).unwrap_or(index + LONGEST_LINE)
    }

    /// The body of the block whose line starts at `first` and names it before `named`, and the token after the block.
    pub(crate) fn under_line(&self, first: usize, named: usize) -> (Range<usize>, usize) {
        let mut next = self.line_end(named - 1);
        // The first item of a list shares its line with the list's bracket.
        let opens_list = self.is(first, "[") && self.after(first) > named;
        let mut end = self.indented_end(first + usize::from(opens_list)).max(named);
        if self.is(end, "{") && end == next {
            (next, end) = (self.line_end(next), self.after(end));
        }
        let closes = |at: usize| {
            self.kind(at) == Some(TokenKind::Close) && self.partner(at).is_some_and(|open| open < next)
                || (at >= next
                    && self.indent(at) <= self.indent(first)
                    && matches!(self.text(at), ";" | "end"))
        };
        let named = named + usize::from(named < end && matches!(self.text(named), "$" | "="));
        let last = (next..end).rev().find(|&at| !closes(at));
        let is_closed = matches!(self.text(end), "end" | "End") && self.indent(end) == self.indent(first);
        (last.map_or(named..end, |last| next..last + 1), end + usize::from(is_closed))
    }

    /// The function whose line starts with this token.
    pub(super) fn function_on_line(&self, first: usize) -> Option<Function> {
        self.starts_line(first).then_some(())?;
        let name = self.defined_name(first)?;
        let open = if self.language == Language::R {
            self.outermost(name..name + 6).find(|&at| self.is(at, "("))?
        } else {
            name + 1
        };
        let (parameters, named) =
            if self.is(open, "(") { (self.inside(open), self.after(open)) } else { (open..open, open) };
        let (body, end) = self.under_line(first, named);
        Some(Function { name, parameters, body, end })
    }

    fn defined_name(&self, first: usize) -> Option<usize> {
        let is_outermost = self.indent(first) == 0 && self.is_word(first);
        let line = || self.outermost(first..self.line_end(first));
        match self.language {
            Language::R => {
                return (self.reads(first + 1, "< - function") || self.reads(first + 1, "= function"))
                    .then_some(first);
            }
            Language::Erlang => return (is_outermost && self.is(first + 1, "(")).then_some(first),
            Language::Haskell => return (is_outermost && line().any(|at| self.is(at, "="))).then_some(first),
            _ => {}
        }
        let start = first + usize::from(self.is(first, "("));
        let definers = self.language.definition().tests.definers;
        let modifiers =
            if self.language == Language::ObjectiveC { usize::from(self.indent(first) == 0) } else { 4 };
        let mut words = self.outermost(start..self.line_end(first));
        let keyword = words.by_ref().take(modifiers).find(|&at| listed(definers, self.text(at)))?;
        let is_name = |&at: &usize| {
            matches!(self.kind(at), Some(TokenKind::Word | TokenKind::String))
                && !listed("rec private inline", self.text(at))
        };
        let mut name = words.take(3).find(is_name)?;
        while matches!(self.text(name + 1), "." | ":" | "-")
            && self.atom_end(name) > name + 2
            && self.language != Language::ObjectiveC
        {
            name += 2;
        }
        // `def total = 3` and `let total = 3` name values, and `function(a)` names nothing.
        let is_value = match self.language {
            Language::Groovy | Language::Scala | Language::Zig => !matches!(self.text(name + 1), "(" | "["),
            Language::Ml => self.is(name + 1, "=") || self.is(keyword + 1, "("),
            Language::ObjectiveC => false,
            _ => self.is(keyword + 1, "("),
        };
        (!is_value).then_some(name)
    }
}
