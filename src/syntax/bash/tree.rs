//! The syntax tree. It borrows from the source, and keeps only what lowering needs.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

/// One pipeline of a list, with the operator before it.
#[derive(Debug)]
pub(crate) struct Step<'a> {
    pub gate: Gate,
    pub negated: bool,
    pub background: bool,
    pub pipeline: Vec<Command<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gate {
    Always,
    And,
    Or,
}

#[derive(Debug)]
pub(crate) struct Command<'a> {
    pub body: Body<'a>,
    pub redirects: Vec<Redirect<'a>>,
}

#[derive(Debug)]
pub(crate) enum Body<'a> {
    Simple {
        assignments: Vec<Assignment<'a>>,
        words: Vec<Word<'a>>,
    },
    Group(Vec<Step<'a>>),
    Subshell(Vec<Step<'a>>),
    /// Each condition with its body. `else` has an empty condition.
    If(Vec<(Vec<Step<'a>>, Vec<Step<'a>>)>),
    /// `while`, `until`, and the arithmetic `for`.
    Loop {
        condition: Vec<Step<'a>>,
        body: Vec<Step<'a>>,
    },
    /// `for` and `select`. With no `in`, the items are `"$@"`.
    For {
        name: &'a str,
        items: Vec<Word<'a>>,
        body: Vec<Step<'a>>,
    },
    Case {
        subject: Word<'a>,
        arms: Vec<(Vec<Word<'a>>, Vec<Step<'a>>)>,
    },
    /// The body is kept as text, since it outlives this tree.
    Function {
        name: &'a str,
        body: &'a str,
    },
    /// `[[ … ]]` and `(( … ))`.
    Test(Vec<Word<'a>>),
}

#[derive(Debug)]
pub(crate) struct Assignment<'a> {
    pub name: &'a str,
    pub appends: bool,
    /// One word, or the elements of an array.
    pub values: Vec<Word<'a>>,
    pub is_array: bool,
}

#[derive(Debug)]
pub(crate) enum Redirect<'a> {
    Input(Word<'a>),
    Output {
        stream: Stream,
        appends: bool,
        target: Word<'a>,
    },
    /// `>&2`: the standard output goes to the terminal.
    OutputToErrors,
    HereString(Word<'a>),
    /// The body is filled in when the parser reaches the end of the line.
    Heredoc {
        body: Rc<OnceCell<Cow<'a, str>>>,
        expands: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    /// The standard output, with or without the errors.
    Standard,
    Other,
}

#[derive(Debug)]
pub(crate) enum Word<'a> {
    /// Unquoted text with nothing to expand. Most words are this.
    Plain(&'a str),
    Parts(Vec<Part<'a>>),
}

impl<'a> Word<'a> {
    pub(crate) fn plain(&self) -> Option<&'a str> {
        match self {
            Self::Plain(text) => Some(text),
            Self::Parts(_) => None,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Part<'a> {
    /// Unquoted text, where `~`, braces and wildcards are special.
    Bare(&'a str),
    Quoted(Cow<'a, str>),
    Expansion {
        what: Expansion<'a>,
        quoted: bool,
    },
}

#[derive(Debug)]
pub(crate) enum Expansion<'a> {
    Variable(&'a str),
    Parameter(Box<Parameter<'a>>),
    Command(Vec<Step<'a>>),
    /// The script between backticks, unescaped.
    Backticks(String),
    Arithmetic(&'a str),
    /// `<(…)` or `>(…)`.
    Process(Vec<Step<'a>>),
}

/// `${name[index] operator operand}`.
#[derive(Debug)]
pub(crate) struct Parameter<'a> {
    /// `#` for a length, `!` for an indirection, or nothing.
    pub prefix: &'a str,
    pub name: &'a str,
    pub index: Option<&'a str>,
    pub operator: &'a str,
    pub operand: Word<'a>,
}
