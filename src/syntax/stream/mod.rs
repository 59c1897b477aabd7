//! Programs that rewrite text a line at a time. sed scripts and the one-liners of awk, Perl and Ruby are all read
//! into one list of guarded instructions. Whatever is outside the subset gives `None`, never a wrong text.

mod cursor;
pub(crate) mod ed;
mod one_liner;
mod run;
mod sed;

pub(crate) use one_liner::{Flavour, parse as one_liner};
pub(crate) use run::{Outcome, Request};
pub(crate) use sed::parse as sed;

use super::pattern::{Pattern, Template};
use crate::paths::UNKNOWN;

#[derive(Debug, Default)]
pub(crate) struct Program {
    instructions: Vec<Instruction>,
    /// Whether each record is printed once the instructions are done with it.
    pub prints: bool,
    /// Whether the whole input is one record.
    pub slurps: bool,
    /// Whether a record holds its own line break, as in Perl.
    pub keeps_break: bool,
    /// What separates fields; blanks if empty.
    pub separator: String,
    pub variables: Vec<(String, String)>,
}

#[derive(Debug)]
struct Instruction {
    guard: Option<Expression>,
    action: Action,
}

#[derive(Debug)]
enum Action {
    /// The instructions before this index run only if the guard holds.
    Block(usize),
    Substitute(Box<Substitution>),
    Print(Expression),
    /// Text to print after the record.
    Append(String),
    /// The same, from a file that has yet to be read.
    AppendFile(String),
    /// Text that takes the place of the record, or of a whole range.
    Change(String),
    Assign(String, Expression),
    SetRecord(Expression),
    Swap(String),
    Transliterate(Vec<(char, char)>),
    /// Ends this record's turn without printing it.
    Delete,
    DeleteFirstLine,
    NextRecord {
        joins: bool,
    },
    Quit {
        prints: bool,
    },
    /// Goes to an index: always, or only if a substitution was (or was not) made.
    Jump(usize, Option<bool>),
    Run(Expression),
    Write {
        path: Expression,
        text: Expression,
    },
}

#[derive(Debug)]
struct Substitution {
    pattern: Pattern,
    template: Template,
    which: std::ops::Range<usize>,
}

#[derive(Debug)]
enum Expression {
    Text(String),
    Record,
    FirstLine,
    Field(Box<Expression>),
    FieldCount,
    Variable(String),
    LineNumber,
    IsLine(usize),
    /// The first line, and the step from it.
    Every(usize, usize),
    /// As the end of a range: this many lines after its start.
    Following(usize),
    IsLast,
    /// Whether the last instruction that could substitute did.
    Substituted,
    Matches(Box<Expression>, Box<Pattern>),
    Not(Box<Expression>),
    Binary(&'static str, Box<[Expression; 2]>),
    Join(Vec<Expression>),
    /// `eager` ranges may end on the line that starts them.
    Range {
        ends: Box<[Expression; 2]>,
        eager: bool,
    },
}

impl Expression {
    fn matches(pattern: Pattern) -> Self {
        Self::Matches(Box::new(Self::Record), Box::new(pattern))
    }

    fn and_break(self) -> Self {
        Self::Join(vec![self, Self::Text("\n".to_owned())])
    }

    /// Roughly a line that this selects.
    fn sketch(&self) -> Option<&str> {
        match self {
            Self::Matches(_, pattern) => Some(pattern.sketch()),
            Self::Range { ends, .. } => ends[0].sketch(),
            _ => None,
        }
    }
}

impl Program {
    /// A program of one substitution.
    pub(crate) fn substitution(pattern: Pattern, template: Template, most: usize) -> Self {
        let mut program = Self { prints: true, slurps: true, keeps_break: true, ..Self::default() };
        program.push(None, Action::Substitute(Box::new(Substitution { pattern, template, which: 0..most })));
        program
    }

    fn push(&mut self, guard: Option<Expression>, action: Action) -> usize {
        self.instructions.push(Instruction { guard, action });
        self.instructions.len() - 1
    }

    /// Ends the block that was opened at `start` here.
    fn close(&mut self, start: usize) {
        self.instructions[start].action = Action::Block(self.instructions.len());
    }

    /// Fills in the files that the program inserts.
    pub(crate) fn include(&mut self, mut read: impl FnMut(&str) -> String) {
        for instruction in &mut self.instructions {
            if let Action::AppendFile(path) = &instruction.action {
                instruction.action = Action::Append(read(path));
            }
        }
    }

    /// What the program's own text shows of the lines that it would change, before and after.
    pub(crate) fn fragment(&self) -> Option<(String, String)> {
        let (mut before, mut after) = (String::new(), String::new());
        let mut block = (0, "");
        for (index, Instruction { guard, action }) in self.instructions.iter().enumerate() {
            let own = guard.as_ref().and_then(Expression::sketch);
            let line = own.unwrap_or(if index < block.0 { block.1 } else { "" });
            let (old, new) = match (action, guard) {
                (Action::Block(end), _) => {
                    block = (*end, line);
                    continue;
                }
                (Action::Substitute(change), _) => {
                    let (old, new) =
                        (change.pattern.sketch(), change.pattern.sketch_replaced(&change.template));
                    match old.trim_matches([' ', UNKNOWN]) {
                        "" if old.contains(UNKNOWN) => (line, new.replacen(UNKNOWN, line, 1)),
                        "" if change.pattern.is_line_end() => (line, [line, &new].concat()),
                        "" => (line, new + line),
                        _ => (old, new),
                    }
                }
                (Action::Print(Expression::Text(text)), _) => (line, [text, line].concat()),
                (Action::Append(text), _) => (line, [line, "\n", text].concat()),
                (Action::Change(text) | Action::SetRecord(Expression::Text(text)), _) => (line, text.clone()),
                (Action::Delete, _) => (line, String::new()),
                (Action::Print(_), Some(Expression::Not(dropped))) if !self.prints => {
                    (dropped.sketch().unwrap_or_default(), String::new())
                }
                _ => continue,
            };
            for (side, text) in [(&mut before, old), (&mut after, new.trim_end_matches('\n'))] {
                side.extend((!text.is_empty()).then_some([text, "\n"]).into_iter().flatten());
            }
            if before.len() > crate::limits::STREAM_SCRIPT_BYTES {
                break;
            }
        }
        (before != after).then_some((before, after))
    }
}
