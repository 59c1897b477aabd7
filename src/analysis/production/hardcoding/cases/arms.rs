//! Cases that are the arms of a `switch`, `match` or `case`.

use std::ops::Range;

use super::{BRANCH_REACH, Finder, Shape};
use crate::analysis::production::hardcoding::conditions::required_values;
use crate::analysis::production::hardcoding::literals::{Literal, is_constant, literals};
use crate::strings::listed;
use crate::syntax::source::{Language, TokenKind};

impl Finder<'_> {
    /// `'a b') echo 3 ;;`.
    pub(super) fn shell_label(&mut self, at: usize) {
        let code = self.code;
        if code.is(at + 1, ")") {
            let answers = self.answers(at + 2..code.indented_end(at));
            self.add(Shape::Arm, at..at + 1, vec![literals(code, at..at + 1)], &answers, at + 1);
        }
    }

    /// `steps 27 = 111` or `steps(27) -> 111`.
    pub(super) fn equation(&mut self, name: usize) {
        let code = self.code;
        let pattern = name + 1..self.until(name + 1, &["=", "->"]);
        if code.indent(name) == 0
            && matches!(code.text(pattern.end), "=" | "->")
            && is_constant(code, pattern.clone())
        {
            let value = pattern.end + 1..self.until(pattern.end + 1, &["."]);
            let answers = Vec::from_iter(self.constant(value.clone()));
            self.add(Shape::Branch, pattern.clone(), vec![literals(code, pattern)], &answers, value.end);
        }
    }

    /// `case 7:` or `when 7`.
    pub(super) fn label(&mut self, keyword: usize) {
        let code = self.code;
        let pattern = keyword + 1..self.until(keyword + 1, &[":", "->", "=>", "then", "{"]);
        if let Some((shape, keys)) = self.pattern(pattern.clone()) {
            let limit = code.len().min(pattern.end + BRANCH_REACH);
            let ends = |&at: &usize| {
                code.kind(at) == Some(TokenKind::Close) || listed("case default when else end", code.text(at))
            };
            // Labels may be stacked over one body.
            let start = code
                .outermost(pattern.end..limit)
                .find(|&at| !listed("case :", code.text(at)) && !code.is(at + 1, ":"));
            let start = start.unwrap_or(pattern.end);
            let end = code.outermost(start..limit).find(ends).unwrap_or(limit);
            let answers = self.answers(start..end);
            self.add(shape, pattern, keys, &answers, end);
        }
    }

    /// The keys of an arm's pattern and guard, or of the condition that stands in their place.
    pub(super) fn pattern(&self, tokens: Range<usize>) -> Option<(Shape, Vec<Vec<Literal>>)> {
        let code = self.code;
        let guard =
            code.outermost(tokens.clone()).find(|&at| matches!(code.text(at), "if" | "when" | "where"));
        let pattern = tokens.start..guard.unwrap_or(tokens.end);
        let condition = guard.map_or(tokens.start, |guard| guard + 1)..tokens.end;
        let mut required = required_values(code, condition, &self.constants);
        if !is_constant(code, pattern.clone()) {
            return (!required.is_empty()).then_some((Shape::Branch, required));
        }
        let required = required.pop().filter(|_| guard.is_some()).unwrap_or_default();
        Some((
            Shape::Arm,
            self.alternatives(pattern).into_iter().map(|key| [key, required.clone()].concat()).collect(),
        ))
    }

    fn alternatives(&self, pattern: Range<usize>) -> Vec<Vec<Literal>> {
        // In Python, commas make a tuple. Elsewhere they part the values of one label.
        let whole = if self.code.language == Language::Python {
            vec![pattern]
        } else {
            self.code.split(pattern, ",")
        };
        let parts = whole.into_iter().flat_map(|part| self.code.split(part, "|"));
        let is_range = |part: &Range<usize>| {
            part.clone()
                .any(|at| self.code.text(at).starts_with(['<', '>']) || self.code.text(at).starts_with(".."))
        };
        parts
            .filter(|part| !is_range(part))
            .map(|part| literals(self.code, part))
            .filter(|key| !key.is_empty())
            .collect()
    }
}
