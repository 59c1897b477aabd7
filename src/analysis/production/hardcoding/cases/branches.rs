//! Cases that are written as conditions: `if`, `unless`, `guard`, a ternary or a shell test.

use std::ops::Range;

use super::{BRANCH_REACH, Case, Finder, Shape};
use crate::analysis::production::hardcoding::conditions::{required_size, required_values, values_when};
use crate::analysis::production::hardcoding::literals::{LONGEST_VALUE, TRIVIAL, as_number, total_rarity};
use crate::analysis::production::hardcoding::shapes::computes;
use crate::strings::listed;
use crate::syntax::source::Language;

/// The most tokens in `: total += 1;`.
const ADJUSTMENT: usize = 5;

impl Finder<'_> {
    pub(super) fn branch(&mut self, keyword: usize) {
        use Language::*;
        let code = self.code;
        let end = match code.language {
            Python => self.until(keyword + 1, &[":"]),
            Ruby | Elixir | Shell => self.until(keyword + 1, &["then", "do", ","]),
            Go | Rust | Swift => match self.until(keyword + 1, &["{"]) {
                end if code.language == Go && code.is(end, ";") => self.until(end + 1, &["{"]),
                end => end,
            },
            _ => code.after(keyword + 1),
        };
        let keys = required_values(code, keyword + 1..end, &self.constants);
        let differs = (keyword + 1..end).take(LONGEST_VALUE).any(|at| code.text(at).starts_with('!'));
        let size = required_size(code, keyword + 1..end);
        if keys.is_empty() && !differs && size.is_none() {
            return;
        }
        let body = match code.language {
            Python | Ruby | Elixir => end..code.indented_end(keyword),
            Shell => {
                end..(end..end + BRANCH_REACH)
                    .find(|&at| listed("fi elif else", code.text(at)))
                    .unwrap_or(end)
            }
            _ if code.is(end, "{") => code.inside(end),
            _ => end..self.until(end, &["else"]),
        };
        if let Some(size) = size {
            let answers = self.answers(body.clone());
            self.cases.push(Case { shape: Shape::Sized, test: keyword + 1..end, key: vec![size], answers });
        }
        if keys.is_empty() {
            let mut rest =
                (body.end..body.end + 5).skip_while(|&at| listed("} ; end", code.text(at))).peekable();
            let has_else = rest.peek().is_some_and(|&at| code.is(at, "else"));
            let leaves = || body.clone().take(BRANCH_REACH).any(|at| code.is(at, "return"));
            if let Some(start) = rest.find(|&at| !listed("else : { return", code.text(at)))
                && (has_else || leaves())
            {
                self.exception(keyword + 1..end, body, start..self.until(start, &[]));
            }
            return;
        }
        let mut answers = self.answers(body.clone());
        let adjusts = |at: usize| matches!(code.text(at), "+=" | "-=") && code.number(at + 1).is_some();
        if answers.is_empty()
            && body.len() <= ADJUSTMENT
            && keys.iter().all(|key| key.len() > 1 && key.iter().all(|value| as_number(value).is_some()))
            && body.clone().any(adjusts)
        {
            answers.push(Vec::new());
        }
        self.add(Shape::Branch, keyword + 1..end, keys, &answers, body.end);
    }

    /// A condition that sends all but some values to general code, and gives those a constant.
    fn exception(&mut self, condition: Range<usize>, general: Range<usize>, value: Range<usize>) {
        let answer = self.constant(value.clone()).filter(|answer| total_rarity(answer) > TRIVIAL);
        if let Some(answer) = answer
            && computes(self.code, general.clone(), general.start)
        {
            let keys = values_when(false, self.code, condition.clone(), &self.constants);
            self.add(Shape::Branch, condition.clone(), keys, &[answer], condition.end);
        }
    }

    /// `guard n != 7 else { return 3 }`, or `return 3 unless n != 7`.
    pub(super) fn unless(&mut self, keyword: usize) {
        let code = self.code;
        let condition = keyword + 1..self.until(keyword + 1, &["else", "do", "then"]);
        let body = match () {
            () if code.reads(condition.end, "else {") => code.inside(condition.end + 1),
            () if code.starts_line(keyword) => condition.end..code.indented_end(keyword),
            () => self.since(keyword, "=")..keyword,
        };
        let keys = values_when(false, code, condition.clone(), &self.constants);
        self.add(Shape::Branch, condition.clone(), keys, &self.answers(body), condition.end);
    }

    /// `[ "$1" = 7 ] && echo 3`.
    pub(super) fn test_command(&mut self, open: usize) {
        let end = self.code.after(open);
        if self.code.is(end, "&&") {
            let keys = required_values(self.code, open..end, &self.constants);
            self.add(
                Shape::Branch,
                open..end,
                keys,
                &self.answers(end + 1..self.code.indented_end(open)),
                end,
            );
        }
    }

    /// `return 3 if n == 7`, with or without an `else`.
    pub(super) fn trailing_if(&mut self, keyword: usize) {
        let condition = keyword + 1..self.until(keyword + 1, &["else", ","]);
        let chosen = self.since(keyword, "return = else , puts :")..keyword;
        let keys = required_values(self.code, condition.clone(), &self.constants);
        if !keys.is_empty() {
            let answers = Vec::from_iter(self.constant(chosen));
            self.add(Shape::Branch, condition.clone(), keys, &answers, condition.end);
        } else if self.code.is(condition.end, "else") {
            let other = condition.end + 1..self.until(condition.end + 1, &[","]);
            let keys = values_when(false, self.code, condition.clone(), &self.constants);
            let answers = Vec::from_iter(self.constant(other));
            self.add(Shape::Branch, condition.clone(), keys, &answers, condition.end);
        }
    }

    pub(super) fn ternary(&mut self, mark: usize) {
        let value = mark + 1..self.until(mark + 1, &[":", "?"]);
        let condition = self.since(mark, "return = : , ; => ?")..mark;
        if let Some(answer) = self.constant(value.clone()) {
            let keys = required_values(self.code, condition.clone(), &self.constants);
            self.add(Shape::Branch, condition, keys, &[answer], value.end);
        } else if self.code.is(value.end, ":") {
            let keys = required_values(self.code, condition.clone(), &self.constants);
            self.add(Shape::Branch, condition.clone(), keys, &[], value.end);
            self.exception(condition, value.clone(), value.end + 1..self.until(value.end + 1, &[","]));
        }
    }
}
