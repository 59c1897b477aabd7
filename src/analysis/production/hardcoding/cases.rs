//! The places where code maps exact values to a fixed answer: branches, arms and table entries.

use std::ops::Range;

use super::conditions::{Constants, is_comparison, required_size, required_values, values_when};
use super::literals::{
    ARBITRARY, LONGEST_VALUE, Literal, TRIVIAL, is_constant, is_literal, is_truth, literals, normalise,
    total_rarity,
};
use super::shapes::computes;
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

/// A file with more is data, and the rest of it is not read.
const MOST_CASES: usize = 2_000;
/// How far into a branch its answers are looked for, in tokens.
const BRANCH_REACH: usize = 120;
/// The longest pattern or condition that is read backwards from its `=>` or `?`, counting a group as one token.
const LONGEST_PATTERN: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Branch,
    /// A branch on how long the input is.
    Sized,
    /// One of a `switch` or `match`.
    Arm,
    /// One of the table that opens at this token.
    Entry(usize),
}

#[derive(Debug)]
pub(super) struct Case {
    pub shape: Shape,
    /// The tokens of its condition, pattern or key.
    pub test: Range<usize>,
    pub key: Vec<Literal>,
    /// The literals of each constant that it returns, prints or assigns.
    pub answers: Vec<Vec<Literal>>,
}

impl Case {
    /// Whether all that it gives is a truth value, as a check for a file's signature does.
    pub(super) fn is_predicate(&self) -> bool {
        self.answers.iter().flatten().all(|answer| is_truth(answer))
    }
}

/// `unwanted` are ranges of tokens, by their starts, in which only names for values are noted.
pub(super) fn find(code: &Code<'_>, unwanted: impl Iterator<Item = Range<usize>>) -> Vec<Case> {
    let mut unwanted = unwanted.peekable();
    let mut finder =
        Finder { code, cases: Vec::new(), constants: Constants::new(), open: Vec::new(), outer: Vec::new() };
    let mut wanted_from = 0;
    for (index, token) in code.tokens.iter().enumerate() {
        if index < wanted_from {
            if matches!(token.first, b'=' | b':') && matches!(code.text(index), "=" | ":=") {
                finder.assignment(index);
            }
            continue;
        }
        if finder.cases.len() >= MOST_CASES {
            break;
        }
        while let Some(tokens) = unwanted.next_if(|tokens| tokens.start <= index + 1) {
            wanted_from = wanted_from.max(tokens.end);
        }
        match (token.kind, token.first) {
            (TokenKind::Word, b'i' | b'e' | b'c' | b'w' | b'r' | b'd' | b't' | b'g' | b'u') => {
                finder.word(index)
            }
            (TokenKind::Operator, b'?' | b'=' | b'-' | b':') => finder.operator(index),
            (TokenKind::Open, b'[') if code.language == Language::Shell && token.starts_line() => {
                finder.test_command(index);
                finder.open.push(index);
            }
            (TokenKind::String, _) if code.language == Language::Shell && token.starts_line() => {
                finder.shell_label(index)
            }
            (TokenKind::Open, _) => {
                finder.row(index);
                finder.open.push(index);
            }
            (TokenKind::Close, _) => drop(finder.open.pop()),
            _ => {}
        }
    }
    finder.cases
}

struct Finder<'a> {
    code: &'a Code<'a>,
    cases: Vec<Case>,
    constants: Constants<'a>,
    open: Vec<usize>,
    /// The branch or entry that the next tokens are inside: where it ends, and what it requires.
    outer: Vec<(usize, Vec<Literal>)>,
}

impl Finder<'_> {
    fn word(&mut self, index: usize) {
        let code = self.code;
        match code.text(index) {
            "if" if code.language.blocks_by_indent()
                && !code.starts_line(index)
                && !code.is(index.wrapping_sub(1), "=") =>
            {
                self.trailing_if(index);
            }
            "if" | "elif" | "elsif" | "elseif" if self.compares_soon(index) => self.branch(index),
            "guard" | "unless" if self.compares_soon(index) => self.unless(index),
            "in" if code.language == Language::Ruby && code.starts_line(index) => self.label(index),
            "case" | "when"
                if (code.starts_line(index) && self.compares_soon(index))
                    || is_literal(code, index + 1)
                    || matches!(code.text(index + 1), "(" | "[" | "-") =>
            {
                self.label(index)
            }
            "to" if code.language == Language::Kotlin => self.pair(index),
            "return" if self.compares_soon(index) => {
                let value = index + 1..self.until(index + 1, &["?", "if"]);
                if !code.is(value.end, "?") && !code.is(value.end, "if") {
                    let keys = required_values(code, value.clone(), &self.constants);
                    self.add(Shape::Branch, value.clone(), keys, &[vec!["true".to_owned()]], value.end);
                }
            }
            "def" | "defp" if code.language == Language::Elixir && code.is(index + 2, "(") => {
                let (parameters, end) = (code.inside(index + 2), code.indented_end(index));
                if is_constant(code, parameters.clone()) {
                    let answers = self.answers(parameters.end + 1..end);
                    self.add(
                        Shape::Branch,
                        parameters.clone(),
                        vec![literals(code, parameters)],
                        &answers,
                        end,
                    );
                }
            }
            _ => {}
        }
    }

    fn operator(&mut self, index: usize) {
        let code = self.code;
        match code.text(index) {
            "?" if !matches!(code.language, Language::Rust | Language::Python | Language::Go) => {
                self.ternary(index)
            }
            "=>" | "->" | ":" => self.pair(index),
            "=" | ":=" => self.assignment(index),
            _ => {}
        }
    }

    /// Whether a comparison follows on the condition's first line. Most conditions are ruled out by this alone.
    fn compares_soon(&self, keyword: usize) -> bool {
        let code = self.code;
        // A long condition starts on the line after its bracket.
        let first = keyword + 1 + usize::from(code.is(keyword + 1, "("));
        let line =
            (first..code.len()).take(LONGEST_VALUE).take_while(|&at| at == first || !code.starts_line(at));
        line.into_iter().any(|at| is_comparison(code, at))
    }

    /// The first of `stops` in the expression that starts here, or its end.
    fn until(&self, start: usize, stops: &[&str]) -> usize {
        let code = self.code;
        let ends = |&at: &usize| {
            code.kind(at) == Some(TokenKind::Close)
                || code.is(at, ";")
                || stops.iter().any(|stop| code.is(at, stop))
                || (at > start && code.starts_line(at) && !code.continues(at))
        };
        let end = code.len().min(start + LONGEST_VALUE);
        code.outermost(start..end).find(ends).unwrap_or(end).max(start)
    }

    /// The start of the expression that ends before this token.
    fn since(&self, end: usize, stops: &str) -> usize {
        let code = self.code;
        let mut start = end;
        for _ in 0..LONGEST_PATTERN {
            let Some(last) = start.checked_sub(1).filter(|_| start == end || !code.starts_line(start)) else {
                break;
            };
            if code.kind(last) == Some(TokenKind::Open) || listed(stops, code.text(last)) {
                break;
            }
            start = code.partner(last).unwrap_or(last);
        }
        start
    }

    fn branch(&mut self, keyword: usize) {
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
        let answers = self.answers(body.clone());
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
    fn unless(&mut self, keyword: usize) {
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
    fn test_command(&mut self, open: usize) {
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

    /// `'a b') echo 3 ;;`.
    fn shell_label(&mut self, at: usize) {
        let code = self.code;
        if code.is(at + 1, ")") {
            let answers = self.answers(at + 2..code.indented_end(at));
            self.add(Shape::Arm, at..at + 1, vec![literals(code, at..at + 1)], &answers, at + 1);
        }
    }

    /// `return 3 if n == 7`, with or without an `else`.
    fn trailing_if(&mut self, keyword: usize) {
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

    fn ternary(&mut self, mark: usize) {
        let value = mark + 1..self.until(mark + 1, &[":", "?"]);
        let condition = self.since(mark, "return = : , ; => ?")..mark;
        if let Some(answer) = self.constant(value.clone()) {
            let keys = required_values(self.code, condition.clone(), &self.constants);
            self.add(Shape::Branch, condition, keys, &[answer], value.end);
        } else if self.code.is(value.end, ":") {
            self.exception(condition, value.clone(), value.end + 1..self.until(value.end + 1, &[","]));
        }
    }

    /// `case 7:` or `when 7`.
    fn label(&mut self, keyword: usize) {
        let code = self.code;
        let pattern = keyword + 1..self.until(keyword + 1, &[":", "->", "then", "{"]);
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

    /// `7 => 3`, `7 -> 3`, `7: 3` or `7 to 3`.
    fn pair(&mut self, mark: usize) {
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
    fn assignment(&mut self, mark: usize) {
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
    fn row(&mut self, open: usize) {
        let code = self.code;
        let before = open.wrapping_sub(1);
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

    /// The table that holds this one as a value, and so on outwards.
    fn outermost_table(&self, table: usize) -> usize {
        let is_value = |open: usize| {
            self.code.is(open.wrapping_sub(1), ":") && is_literal(self.code, open.wrapping_sub(2))
        };
        self.open.iter().rev().take(4).copied().find(|&open| !is_value(open)).unwrap_or(table)
    }

    /// The keys of an arm's pattern and guard, or of the condition that stands in their place.
    fn pattern(&self, tokens: Range<usize>) -> Option<(Shape, Vec<Vec<Literal>>)> {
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

    fn constant(&self, value: Range<usize>) -> Option<Vec<Literal>> {
        is_constant(self.code, value.clone())
            .then(|| literals(self.code, value))
            .filter(|values| !values.is_empty())
    }

    /// The constants that a body returns, prints, assigns or ends with.
    fn answers(&self, body: Range<usize>) -> Vec<Vec<Literal>> {
        let code = self.code;
        let mut answers = Vec::new();
        let mut at = body.start;
        while at < body.end.min(body.start + BRANCH_REACH) {
            let starts =
                at == body.start || code.starts_line(at) || listed(": ; then do -> =", code.text(at - 1));
            if matches!(code.text(at), "if" | "elif" | "raise" | "throw" | "panic") {
                // What follows belongs to another condition, or is no answer.
                break;
            }
            let start = match code.text(at) {
                "return" | "puts" | "echo" | "yield" | "<<" => at + 1,
                "print" | "println" | "Println" | "printf" | "Printf" | "log" | "WriteLine" | "write"
                | "append" | "push" => at + 1,
                _ if starts
                    && (is_literal(code, at)
                        || code.is_word(at) && !listed("then do", code.text(at))
                        || listed("[ ( - {", code.text(at))) =>
                {
                    at
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            let value = start..self.until(start, &["if", "else", "<<"]).min(body.end);
            let is_statement = start == at && code.outermost(value.clone()).any(|at| code.is(at, "="));
            match self.constant(value.clone()).filter(|_| !is_statement) {
                Some(answer) => {
                    answers.push(answer);
                    at = value.end;
                }
                None => at += 1,
            }
        }
        answers
    }

    /// Adds a case for each key. `end` is where the code ends that these keys govern.
    fn add(
        &mut self,
        shape: Shape,
        test: Range<usize>,
        keys: Vec<Vec<Literal>>,
        answers: &[Vec<Literal>],
        end: usize,
    ) {
        const MOST_INHERITED: usize = 64;
        while self.outer.last().is_some_and(|(outer_end, _)| *outer_end <= test.start) {
            self.outer.pop();
        }
        let inherited = self.outer.last().map(|(_, key)| key.clone()).unwrap_or_default();
        if let [only] = &keys[..]
            && inherited.len() < MOST_INHERITED
        {
            self.outer.push((end, [&inherited[..], only].concat()));
        }
        for key in
            keys.into_iter().filter(|key| !answers.is_empty() || (shape == Shape::Branch && is_example(key)))
        {
            let key = [inherited.clone(), key].concat();
            self.cases.push(Case { shape, test: test.clone(), key, answers: answers.to_vec() });
        }
    }
}

/// Whether a key is so plainly somebody's example that a branch on it is suspect whatever it does.
fn is_example(key: &[Literal]) -> bool {
    total_rarity(key) >= ARBITRARY && key.iter().any(|value| value.contains(|c: char| c.is_ascii_digit()))
}
