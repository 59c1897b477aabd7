//! The places where code maps exact values to a fixed answer: branches, arms and table entries.

mod arms;
mod branches;
mod tables;

use std::ops::Range;

use super::conditions::{Constants, is_comparison, required_values};
use super::literals::{LONGEST_VALUE, Literal, is_constant, is_literal, is_truth, literals};

use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

/// Tables with more entries between them are data, and the rest of those are passed over.
const MOST_ENTRIES: usize = 2_000;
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
    /// The literals of each constant that it returns, prints or assigns. An adjustment has none.
    pub answers: Vec<Vec<Literal>>,
}

impl Case {
    /// The token that opens the table that it is an entry of.
    pub(super) fn table(&self) -> Option<usize> {
        if let Shape::Entry(open) = self.shape { Some(open) } else { None }
    }

    /// Whether all that it gives is a truth value, as a check for a file's signature does.
    pub(super) fn is_predicate(&self) -> bool {
        self.answers.iter().flatten().all(|answer| is_truth(answer))
    }

    /// Whether it pins several figures, and then only nudges a result: `if n == 4 and k == 4: total += 1`.
    pub(super) fn is_adjustment(&self) -> bool {
        self.answers == [Vec::<Literal>::new()]
    }
}

/// `unwanted` are ranges of tokens, by their starts, in which only names for values are noted.
pub(super) fn find(code: &Code<'_>, unwanted: impl Iterator<Item = Range<usize>>) -> Vec<Case> {
    let mut unwanted = unwanted.peekable();
    let mut finder = Finder {
        code,
        cases: Vec::new(),
        entries: 0,
        constants: Constants::new(),
        open: Vec::new(),
        outer: Vec::new(),
    };
    let mut wanted_from = 0;
    let has_equations = code.language.has_clauses() && code.language.is_read_by_lines();
    for (index, token) in code.tokens.iter().enumerate() {
        if index < wanted_from {
            if matches!(token.first, b'=' | b':') && matches!(code.text(index), "=" | ":=") {
                finder.assignment(index);
            }
            continue;
        }
        if finder.cases.len() - finder.entries > crate::limits::FIXED_CASES.most {
            break;
        }
        while let Some(tokens) = unwanted.next_if(|tokens| tokens.start <= index + 1) {
            wanted_from = wanted_from.max(tokens.end);
        }
        match (token.kind, token.first) {
            (TokenKind::Word, _) if has_equations && token.starts_line() => finder.equation(index),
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
    /// How many of those are entries of tables.
    entries: usize,
    constants: Constants<'a>,
    open: Vec<usize>,
    /// The branch or entry that the next tokens are inside: where it ends, and what it requires.
    outer: Vec<(usize, Vec<Literal>)>,
}

impl Finder<'_> {
    fn word(&mut self, index: usize) {
        let code = self.code;
        match code.text(index) {
            "if" if (code.language.blocks_by_indent() || code.language == Language::Perl)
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
                at == body.start || code.starts_line(at) || listed(": ; then do -> => =", code.text(at - 1));
            if matches!(code.text(at), "if" | "elif" | "raise" | "throw" | "panic")
                || code.reads(at, "return Err")
            {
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
        for key in keys.into_iter().filter(|_| !answers.is_empty() || shape == Shape::Branch) {
            if let Shape::Entry(_) = shape {
                if self.entries == MOST_ENTRIES {
                    return;
                }
                self.entries += 1;
            }
            let key = [inherited.clone(), key].concat();
            self.cases.push(Case { shape, test: test.clone(), key, answers: answers.to_vec() });
        }
    }
}
