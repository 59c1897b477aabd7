//! Python, JavaScript, Ruby, Perl and PHP, read into one small tree.
//!
//! The parser never gives up: what it does not understand becomes [`Node::Unknown`], and the calls around it are
//! still found. Chains and `elif`s are kept flat, so a tree is only as deep as the code is nested.

mod expressions;
mod literals;
mod operands;
mod statements;

use std::borrow::Cow;

use super::source::{self, Code};
use crate::{Error, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    /// TypeScript too.
    JavaScript,
    Ruby,
    Perl,
    Php,
}

#[derive(Debug, Default)]
pub(crate) enum Node<'a> {
    #[default]
    Unknown,
    Nothing,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// Text with values set into it.
    Template(Vec<Self>),
    /// A regular expression and its flags.
    Regex(&'a str, &'a str),
    Name(&'a str),
    /// Something imported, by its dotted name.
    Module(Cow<'a, str>),
    List(Vec<Self>),
    /// Its items are pairs and spreads.
    Map(Vec<Self>),
    /// A key and its value, or a named argument.
    Pair(Box<[Self; 2]>),
    Spread(Box<Self>),
    Not(Box<Self>),
    /// A value and what is then done to it, from left to right.
    Chain(Box<Self>, Vec<Step<'a>>),
    Assign(Box<Assignment<'a>>),
    Function(Box<Function<'a>>),
    /// A class's name and its methods.
    Class(&'a str, Vec<Self>),
    Block(Vec<Self>),
    /// Conditions, each with what follows from it. `else` is a condition that holds.
    If(Vec<[Self; 2]>),
    /// The target, what it runs over, and the body.
    For(Box<[Self; 3]>),
    While(Box<[Self; 2]>),
    /// Code that seldom runs, as after an error.
    Handler(Box<Self>),
    /// The list of all that is yielded inside: a comprehension.
    Collect(Box<Self>),
    Yield(Box<Self>),
    Delete(Box<Self>),
    Return(Box<Self>),
    Break,
    Continue,
}

#[derive(Debug)]
pub(crate) enum Step<'a> {
    Member(&'a str),
    Index(Node<'a>),
    Slice(Box<[Node<'a>; 2]>),
    Call(Vec<Node<'a>>),
    Binary(&'a str, Node<'a>),
}

#[derive(Debug)]
pub(crate) struct Assignment<'a> {
    pub target: Node<'a>,
    /// The `+` of `+=`; empty for a plain assignment.
    pub operator: &'a str,
    pub value: Node<'a>,
    /// Whether it binds in the current function, rather than changing an outer variable.
    pub declares: bool,
}

#[derive(Debug)]
pub(crate) struct Function<'a> {
    /// Empty if it has none.
    pub name: &'a str,
    /// Each parameter, with its default.
    pub parameters: Vec<[Node<'a>; 2]>,
    pub body: Node<'a>,
}

impl<'a> Node<'a> {
    fn then(self, step: Step<'a>) -> Self {
        match self {
            Self::Chain(first, mut steps) => {
                steps.push(step);
                Self::Chain(first, steps)
            }
            first => Self::Chain(Box::new(first), vec![step]),
        }
    }

    fn call(module: &'a str, arguments: Vec<Self>) -> Self {
        Self::Module(module.into()).then(Step::Call(arguments))
    }

    fn declare(target: Self, value: Self) -> Self {
        Self::Assign(Box::new(Assignment { target, operator: "", value, declares: true }))
    }

    fn pair(key: &'a str, value: Self) -> Self {
        Self::Pair(Box::new([Self::Text(key.into()), value]))
    }

    fn function(name: &'a str, parameters: Vec<[Self; 2]>, body: Self) -> Self {
        Self::Function(Box::new(Function { name, parameters, body }))
    }
}

/// The statements of a program.
pub(crate) fn parse(source: &str, language: Language) -> Result<Vec<Node<'_>>, Error> {
    limits::INLINE_BYTES.check(source.len())?;
    let mut parser = Parser::new(source, language, 0);
    let statements = parser.statements(|_| true);
    if parser.too_deep { Err(limits::INLINE_NESTING.exceeded()) } else { Ok(statements) }
}

/// One expression, such as a JSON document.
pub(crate) fn expression(source: &str, language: Language) -> Option<Node<'_>> {
    let mut parser = Parser::new(source, language, 0);
    Some(parser.expression()).filter(|_| !parser.too_deep)
}

struct Parser<'a> {
    code: Code<'a>,
    language: Language,
    at: usize,
    /// The token that closes the brackets that the parser is in, or the end.
    end: usize,
    /// Whether a line break is only white space here.
    bracketed: bool,
    depth: usize,
    too_deep: bool,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, language: Language, depth: usize) -> Self {
        let lexicon = match language {
            Language::Python => source::Language::Python,
            Language::JavaScript => source::Language::JavaScript,
            Language::Ruby | Language::Perl => source::Language::Ruby,
            Language::Php => source::Language::Php,
        };
        let code = Code::scan(source, lexicon);
        Self { end: code.len(), code, language, at: 0, bracketed: false, depth, too_deep: false }
    }

    fn more(&self) -> bool {
        self.at < self.end && !self.too_deep
    }

    fn peek(&self) -> &'a str {
        if self.more() { self.code.text(self.at) } else { "" }
    }

    fn take(&mut self) -> &'a str {
        let text = self.peek();
        self.at += usize::from(self.more());
        text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.more() && self.code.is(self.at, text);
        self.at += usize::from(found);
        found
    }

    /// Whether the next token is part of the same statement, as far as line breaks go.
    fn continues(&self) -> bool {
        let free = self.bracketed || matches!(self.language, Language::Perl | Language::Php);
        self.more() && (free || !self.code.starts_line(self.at))
    }

    fn eat_here(&mut self, text: &str) -> bool {
        self.continues() && self.eat(text)
    }

    /// Passes over tokens and whole brackets, up to one of `stops` or the end of the line.
    fn skip_to(&mut self, stops: &[&str]) {
        while self.continues() && !stops.contains(&self.peek()) {
            self.at = self.code.partner(self.at).unwrap_or(0).max(self.at).min(self.end - 1) + 1;
        }
    }

    fn nested<T: Default>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.too_deep |= self.depth >= limits::INLINE_NESTING.most;
        if self.too_deep {
            return T::default();
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses what is inside the bracket that comes next, and moves past its partner.
    fn inside<T>(&mut self, bracketed: bool, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.end, self.bracketed);
        let close =
            self.code.partner(self.at).filter(|&close| close > self.at).unwrap_or(self.end).min(self.end);
        (self.at, self.end, self.bracketed) = (self.at + 1, close, bracketed);
        let parsed = parse(self);
        (self.end, self.bracketed) = outer;
        self.at = (close + 1).min(self.end);
        parsed
    }
}
