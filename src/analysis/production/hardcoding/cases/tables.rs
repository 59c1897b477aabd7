//! Cases that are the entries of a map, or the rows of a list.

use super::{BRANCH_REACH, Finder, Shape};
use crate::analysis::production::hardcoding::literals::{is_constant, is_literal, literals, normalise};
use crate::strings::listed;
use crate::syntax::source::{Language, TokenKind};

impl Finder<'_> {
    /// `7 => 3`, `7 -> 3`, `7: 3` or `7 to 3`.
    pub(super) fn pair(&mut self, mark: usize) {
        let code = self.code;
        let last = mark.wrapping_sub(1);
        let Some(&table) = self.open.last().or((code.language == Language::Elixir).then_some(&mark)) else {
            return;
        };
        // An object that is indexed on the spot is a table, and its bare keys are data.
        let is_bare_key = code.language == Language::JavaScript
            && code.is_word(last)
            && code.is(mark, ":")
            && (code.is(code.after(table), "[") || code.reads(code.after(table), ") ["));
        if is_bare_key {
            let value = mark + 1..self.until(mark + 1, &[","]);
            let (key, answers) =
                (vec![normalise(code.text(last))], Vec::from_iter(self.constant(value.clone())));
            return self.add(Shape::Entry(table), last..mark, vec![key], &answers, value.end);
        }
        if !(is_literal(code, last) || code.kind(last) == Some(TokenKind::Close))
            || code.is(table, "[") && code.language == Language::Python
        {
            return;
        }
        let is_arm = match code.text(mark) {
            "->" => true,
            "=>" if code.language == Language::Php => {
                code.partner(table.wrapping_sub(1)).is_some_and(|open| code.is(open.wrapping_sub(1), "match"))
            }
            "=>" => matches!(code.language, Language::Rust | Language::CSharp | Language::Dart),
            _ => false,
        };
        let pattern = self.since(mark, ", ; ? case")..mark;
        if listed("? case", code.text(pattern.start.wrapping_sub(1)))
            || !(is_arm || is_constant(code, pattern.clone()))
        {
            return;
        }
        let Some((shape, keys)) = self.pattern(pattern.clone()) else { return };
        let value = mark + 1..self.until(mark + 1, &[","]);

        if is_arm {
            let answers = self.answers(if code.is(value.start, "{") {
                code.inside(value.start)
            } else {
                value.clone()
            });
            self.add(shape, pattern, keys, &answers, value.end);
        } else {
            let is_nested = code.is(value.start, "{")
                && is_literal(code, value.start + 1)
                && code.is(value.start + 2, ":");
            let answers = Vec::from_iter(self.constant(value.clone()).filter(|_| !is_nested));
            self.add(Shape::Entry(self.outermost_table(table)), pattern, keys, &answers, value.end);
        }
    }

    /// `known["a"] = 3`, or a name for a value that a condition may use later.
    pub(super) fn assignment(&mut self, mark: usize) {
        let code = self.code;
        let last = mark.wrapping_sub(1);
        if code.is(last, "]") && is_literal(code, last.wrapping_sub(1)) && is_literal(code, mark + 1) {
            let (Some(open), value) = (code.partner(last), mark + 1..self.until(mark + 1, &[","])) else {
                return;
            };
            let answers = Vec::from_iter(self.constant(value.clone()));
            let table = self.open.last().copied().unwrap_or(open);
            self.add(
                Shape::Entry(table),
                open..mark,
                vec![literals(code, code.inside(open))],
                &answers,
                value.end,
            );
        } else if code.is_word(last)
            && matches!(code.kind(mark + 1), Some(TokenKind::Open | TokenKind::String))
        {
            let value = mark + 1..self.until(mark + 1, &[","]);
            if value.clone().take(4).any(|at| is_literal(code, at)) && is_constant(code, value.clone()) {
                self.constants.insert(code.text(last), value);
            }
        }
    }

    /// `("a", 3)` in a list, `put("a", 3)`, or `Map.of("a", 3, "b", 4)`.
    pub(super) fn row(&mut self, open: usize) {
        let code = self.code;
        let before = open.wrapping_sub(1);
        if code.is(before, "=") || code.is(before.wrapping_sub(1), "]") {
            self.columns(open);
        }
        let is_listed = matches!(code.text(before), "," | "[" | "{") && !self.open.is_empty();
        let is_stored = code.is(before.wrapping_sub(1), ".")
            && matches!(code.text(before), "put" | "set" | "insert" | "Add" | "entry" | "of");
        let is_key = || matches!(code.text(code.after(open)), ":" | "=>" | "->" | "if" | "when");
        if !(is_listed || is_stored)
            || is_key()
            || !(open + 1..open + 4).any(|at| is_literal(code, at))
            || !is_constant(code, code.inside(open))
        {
            return;
        }
        let cells = code.arguments(open);
        let is_flat_map = code.reads(open.wrapping_sub(3), "Map . of");
        let table = self.open.last().map_or(open, |&table| self.outermost_table(table));
        for cells in cells.chunks(if is_flat_map { 2 } else { cells.len().max(1) }) {
            if let [first, last] = cells
                && !code.outermost(first.clone()).any(|at| code.is(at, ":"))
            {
                let key = first.start..last.start;
                let shape = Shape::Entry(if is_flat_map { open } else { table });
                self.add(
                    shape,
                    key.clone(),
                    vec![literals(code, key)],
                    &[literals(code, last.clone())],
                    open,
                );
            }
        }
    }

    /// Two lists of one length, where the place of the input in the first picks the answer from the second.
    fn columns(&mut self, open: usize) {
        const MOST_ROWS: usize = 8;
        const GAP: usize = 12;
        let code = self.code;
        let column = |open: usize| {
            let is_list = code.kind(open) == Some(TokenKind::Open)
                && code.is(open + 2, ",")
                && is_literal(code, open + 1);
            (is_list && code.inside(open).len() <= 2 * MOST_ROWS && is_constant(code, code.inside(open)))
                .then(|| code.arguments(open))
        };
        let Some(keys) = column(open) else { return };
        let Some(answers) = (code.after(open)..).take(GAP).find_map(column) else { return };
        let mark = (open.saturating_sub(GAP)..open).rfind(|&at| matches!(code.text(at), "=" | ":="));
        let name = mark.and_then(|mark| (mark.saturating_sub(4)..mark).rfind(|&at| code.is_word(at)));
        let Some(name) = name.map(|name| code.text(name)).filter(|_| keys.len() == answers.len()) else {
            return;
        };
        let is_searched = |at: usize| {
            let equals = |at: usize| matches!(code.text(at), "==" | "===");
            code.is(at, name)
                && ((code.is(at + 1, "[") && (equals(at - 1) || equals(code.after(at + 1))))
                    || (code.is(at + 1, ".") && listed("index indexOf IndexOf", code.text(at + 2))))
        };
        if (open..).take(BRANCH_REACH).any(is_searched) {
            for (key, answer) in keys.into_iter().zip(answers) {
                self.add(Shape::Arm, key.clone(), vec![literals(code, key)], &[literals(code, answer)], open);
            }
        }
    }

    /// The table that holds this one as a value, and so on outwards.
    fn outermost_table(&self, table: usize) -> usize {
        let is_value = |open: usize| {
            self.code.is(open.wrapping_sub(1), ":") && is_literal(self.code, open.wrapping_sub(2))
        };
        self.open.iter().rev().take(4).copied().find(|&open| !is_value(open)).unwrap_or(table)
    }
}
