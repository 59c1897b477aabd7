//! Groups, lists, statements and blocks, worked out from brackets and indentation.

use std::ops::Range;

use super::{Code, Language, TokenKind};

/// The most tokens, counting a group as one, that a line's start is looked for through.
const LONGEST_LINE: usize = 60;

impl Code<'_> {
    /// The token after this one, or after its whole group if it opens one. An unclosed group runs to the end.
    #[inline]
    pub(crate) fn after(&self, index: usize) -> usize {
        match self.tokens.get(index) {
            Some(token) if token.kind == TokenKind::Open => (token.partner as usize).min(self.len() - 1) + 1,
            _ => index + 1,
        }
    }

    /// The tokens between an opening bracket and its partner.
    pub(crate) fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.partner(open).unwrap_or(self.len()).max(open + 1)
    }

    /// The tokens of a range that are not inside one of its groups. A group is given as its opening bracket.
    pub(crate) fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let end = tokens.end.min(self.len());
        std::iter::successors(Some(tokens.start), |&index| Some(self.after(index)))
            .take_while(move |&index| index < end)
    }

    /// The non-empty parts of a range between its outermost separators.
    pub(crate) fn split(&self, tokens: Range<usize>, separator: &str) -> Vec<Range<usize>> {
        let cuts = self.outermost(tokens.clone()).filter(|&index| self.is(index, separator));
        let mut start = tokens.start;
        let parts = cuts.chain([tokens.end]).map(|cut| std::mem::replace(&mut start, cut + 1)..cut);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// The arguments or items in the group that opens here.
    pub(crate) fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        self.split(self.inside(open), ",")
    }

    /// The first token of the line or statement that holds `index`, passing over groups, and not before `floor`.
    pub(crate) fn line_start(&self, mut index: usize, floor: usize) -> usize {
        for _ in 0..LONGEST_LINE {
            if index <= floor || self.starts_line(index) {
                break;
            }
            index = match self.tokens.get(index - 1) {
                Some(token) if token.kind == TokenKind::Open || token.first == b';' => break,
                Some(token) if token.kind == TokenKind::Close => match self.partner(index - 1) {
                    Some(open)
                        if open >= floor && (token.first != b'}' || self.language == Language::Ruby) =>
                    {
                        open
                    }
                    _ => break,
                },
                _ => index - 1,
            };
        }
        index
    }

    /// An expression without the parentheses around it, or the brackets of a shell's test.
    pub(crate) fn unwrapped(&self, mut tokens: Range<usize>) -> Range<usize> {
        let is_wrapper = |at| self.is(at, "(") || (self.language == Language::Shell && self.is(at, "["));
        while is_wrapper(tokens.start)
            && self.partner(tokens.start).is_some_and(|close| close + 1 == tokens.end)
        {
            tokens = self.inside(tokens.start);
        }
        tokens
    }

    /// The end of the statement that holds `start`: its `;`, the next line's first token, or the bracket that closes
    /// the group it is in.
    pub(crate) fn statement_end(&self, start: usize) -> usize {
        let mut index = self.after(start);
        while let Some(token) = self.tokens.get(index) {
            if token.kind == TokenKind::Close
                || token.first == b';'
                || (token.starts_line() && !self.continues(index))
            {
                break;
            }
            index = self.after(index);
        }
        index.min(self.len())
    }

    /// Whether the line that starts with this token carries on the statement of the line before.
    pub(crate) fn continues(&self, index: usize) -> bool {
        let before = index.wrapping_sub(1);
        let (Some(last), Some(first)) = (self.tokens.get(before), self.tokens.get(index)) else {
            return false;
        };
        let joins = |index| matches!(self.text(index), "." | "?." | "->" | "|>" | "&&" | "||" | "==" | "+");
        match self.language {
            Language::Python => false,
            Language::Shell => matches!(self.text(before), "|" | "&&" | "||"),
            _ if first.kind == TokenKind::Operator && joins(index) => true,
            language if language.needs_semicolons() => !matches!(last.first, b';' | b'{' | b'}'),
            _ => last.kind == TokenKind::Operator && (joins(before) || matches!(last.first, b',' | b'=')),
        }
    }

    /// The end of what is indented under the line that holds `header`: the next line, outside brackets, that is
    /// indented no more. In Ruby and Elixir that is the block's `end`.
    pub(crate) fn indented_end(&self, header: usize) -> usize {
        let indent = self.indent(header);
        let mut index = self.after(header);
        while let Some(token) = self.tokens.get(index) {
            let leaves_group = token.kind == TokenKind::Close && self.partner(index).is_some();
            if leaves_group || (token.starts_line() && token.indent() <= indent) {
                break;
            }
            index = self.after(index);
        }
        index.min(self.len())
    }

    /// Like [`indented_end`](Self::indented_end), but on past the `rescue` and `else` clauses of a `do … end` block.
    pub(crate) fn block_end(&self, header: usize) -> usize {
        let mut end = self.indented_end(header);
        while self.language != Language::Python
            && self.indent(end) == self.indent(header)
            && matches!(self.text(end), "rescue" | "ensure" | "else" | "elsif" | "when" | "catch" | "after")
        {
            end = self.indented_end(end);
        }
        end
    }
}
