//! The common subset of awk programs, and of Perl and Ruby under `-n` and `-p`: filters, flags and substitutions.

use super::cursor::{Cursor, unescape};
use super::{Action, Expression, Program, Substitution};
use crate::limits;
use crate::syntax::pattern::{Dialect, Pattern, Template, TemplateStyle};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flavour {
    Awk,
    Perl,
    Ruby,
}

/// Binary operators, loosest first. One that starts another comes after it.
const OPERATORS: [&[&str]; 5] =
    [&["||", "or "], &["&&", "and "], &["==", "!=", "<=", ">=", "<", ">", "eq ", "ne "], &["+", "-"], &["%"]];
const COMPARISONS: usize = 2;

struct Parser<'a> {
    cursor: Cursor<'a>,
    flavour: Flavour,
    program: Program,
    depth: usize,
}

pub(crate) fn parse(script: &str, flavour: Flavour) -> Option<Program> {
    let awk = flavour == Flavour::Awk;
    let cursor = Cursor::new(script, if awk { Dialect::Extended } else { Dialect::Perl })?;
    let mut parser =
        Parser { cursor, flavour, program: Program { keeps_break: !awk, ..Program::default() }, depth: 0 };
    while parser.has_more() {
        if awk { parser.rule()? } else { parser.statement()? }
    }
    Some(parser.program)
}

impl<'a> Parser<'a> {
    fn has_more(&mut self) -> bool {
        self.cursor.take_while(|c| c.is_whitespace() || c == ';');
        !self.cursor.rest.is_empty()
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.cursor.eat(text).then_some(())
    }

    fn keyword(&mut self, word: &str) -> bool {
        self.cursor.skip_blanks();
        let ends = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        self.cursor.rest.strip_prefix(word).is_some_and(ends) && self.cursor.eat(word)
    }

    fn name(&mut self) -> &'a str {
        self.cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn deeper(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= limits::ONE_LINER_NESTING).then_some(())
    }

    fn rule(&mut self) -> Option<()> {
        let guard = match () {
            () if self.cursor.peek() == Some('{') => None,
            () if self.keyword("BEGIN") => Some(Expression::IsLine(1)),
            () if self.keyword("END") => Some(Expression::IsLast),
            () => Some(self.condition(",")?),
        };
        self.cursor.skip_blanks();
        if self.cursor.peek() == Some('{') {
            return self.guarded(guard).map(drop);
        }
        self.program.push(guard, Action::Print(Expression::Record.and_break()));
        Some(())
    }

    fn guarded(&mut self, guard: Option<Expression>) -> Option<usize> {
        let block = self.program.push(guard, Action::Block(0));
        self.deeper()?;
        if self.cursor.eat("{") {
            while self.has_more() && !self.cursor.eat("}") {
                self.statement()?;
            }
        } else {
            self.statement()?;
        }
        self.depth -= 1;
        self.program.close(block);
        Some(block)
    }

    fn statement(&mut self) -> Option<()> {
        if self.flavour != Flavour::Awk && self.keyword("BEGIN") {
            self.program.slurps |= self.cursor.rest.split('}').next()?.contains("$/");
            self.cursor.take_while(|c| c != '}');
            return self.expect("}");
        }
        if let Some(condition) = self.conditional()? {
            let block = self.guarded(Some(condition))?;
            if self.has_more() && self.keyword("else") {
                let jump = self.program.push(None, Action::Delete);
                self.program.close(block);
                self.guarded(None)?;
                self.program.instructions[jump].action = Action::Jump(self.program.instructions.len(), None);
            }
            return Some(());
        }
        let action = self.action()?;
        let guard = if self.flavour == Flavour::Awk { None } else { self.conditional()? };
        self.program.push(guard, action);
        self.cursor.skip_blanks();
        matches!(self.cursor.peek(), None | Some(';' | '\n' | '}')).then_some(())
    }

    /// An `if` or `unless` with its condition: the inner `None` where there is neither.
    fn conditional(&mut self) -> Option<Option<Expression>> {
        Some(if self.keyword("if") {
            Some(if self.flavour == Flavour::Awk { self.operand()? } else { self.condition("..")? })
        } else if self.keyword("unless") {
            Some(Expression::Not(Box::new(self.condition("..")?)))
        } else {
            None
        })
    }

    fn action(&mut self) -> Option<Action> {
        let awk = self.flavour == Flavour::Awk;
        if self.flavour == Flavour::Ruby {
            let _ = self.cursor.eat("$_.") || self.cursor.eat("$_ = $_.");
        }
        let start = self.cursor.rest;
        Some(match self.name() {
            "s" if self.flavour == Flavour::Perl => {
                let (substitution, flags) = self.cursor.substitution(TemplateStyle::Perl)?;
                (!flags.contains('e')).then_some(Action::Substitute(substitution))?
            }
            name @ ("sub" | "gsub") => self.substitution(if name == "sub" { 1 } else { usize::MAX })?,
            name @ ("print" | "puts" | "say") => self.print(awk || name != "print")?,
            "next" if awk => Action::Delete,
            "next" => Action::Jump(usize::MAX, None),
            "exit" | "last" => Action::Quit { prints: false },
            "system" => Action::Run(self.operand()?),
            _ => {
                self.cursor.rest = start;
                self.assignment()?
            }
        })
    }

    fn substitution(&mut self, most: usize) -> Option<Action> {
        let awk = self.flavour == Flavour::Awk;
        self.cursor.eat("!");
        let bracketed = self.cursor.eat("(");
        let pattern = match self.operand()? {
            Expression::Matches(_, pattern) => *pattern,
            Expression::Text(text) => {
                Pattern::new(&text, if awk { Dialect::Extended } else { Dialect::Fixed }, "")
            }
            _ => return None,
        };
        self.expect(",")?;
        let Expression::Text(new) = self.operand()? else { return None };
        let template = Template::new(&new, if awk { TemplateStyle::Sed } else { TemplateStyle::Backslash });
        if self.cursor.eat(",") {
            self.expect("$0")?;
        }
        (!bracketed || self.cursor.eat(")"))
            .then(|| Action::Substitute(Box::new(Substitution { pattern, template, which: 0..most })))
    }

    fn print(&mut self, breaks: bool) -> Option<Action> {
        let mut parts = Vec::new();
        while self.starts_operand() {
            parts.push(self.binary(COMPARISONS + 1)?);
            if self.cursor.eat(",") && self.flavour == Flavour::Awk {
                parts.push(Expression::Text(" ".to_owned()));
            }
        }
        let text = match (parts.pop(), breaks) {
            (None, _) if self.program.keeps_break => Expression::Record,
            (None, _) => Expression::Record.and_break(),
            (Some(Expression::Text(text)), _) if parts.is_empty() => {
                Expression::Text(text + if breaks { "\n" } else { "" })
            }
            (Some(last), _) => {
                parts.push(last);
                if breaks { Expression::Join(parts).and_break() } else { Expression::Join(parts) }
            }
        };
        Some(if self.cursor.eat(">") {
            Action::Write { path: self.operand()?, text }
        } else if self.cursor.eat("|") {
            let Expression::Text(program) = self.operand()? else { return None };
            matches!(program.as_str(), "sh" | "bash" | "/bin/sh" | "/bin/bash")
                .then_some(Action::Run(text))?
        } else {
            Action::Print(text)
        })
    }

    fn assignment(&mut self) -> Option<Action> {
        let name = match self.operand()? {
            Expression::Record => None,
            Expression::Variable(name) => Some(name),
            _ => return None,
        };
        let old = name.clone().map_or(Expression::Record, Expression::Variable);
        let value = if let Some(sign) = ["++", "--"].into_iter().find(|sign| self.cursor.eat(sign)) {
            Expression::Binary(
                if sign == "++" { "+" } else { "-" },
                Box::new([old, Expression::Text("1".to_owned())]),
            )
        } else if self.cursor.eat(".=") || self.cursor.eat("<<") {
            Expression::Join(vec![old, self.binary(0)?])
        } else {
            self.expect("=")?;
            self.binary(0)?
        };
        Some(match name {
            Some(name) => Action::Assign(name, value),
            None => Action::SetRecord(value),
        })
    }

    fn condition(&mut self, range: &str) -> Option<Expression> {
        let from = self.binary(0)?;
        if !self.cursor.eat(range) {
            return Some(from);
        }
        let eager = !self.cursor.eat(".");
        let ends = [from, self.binary(0)?].map(|end| match end {
            Expression::Text(line) if self.flavour != Flavour::Awk => {
                Expression::IsLine(line.parse().unwrap_or(0))
            }
            other => other,
        });
        Some(Expression::Range { ends: Box::new(ends), eager })
    }

    fn binary(&mut self, loosest: usize) -> Option<Expression> {
        let depth = self.depth;
        let mut left = self.operand()?;
        loop {
            self.deeper()?;
            let mut levels = OPERATORS.iter().enumerate().skip(loosest);
            let operator = levels
                .find_map(|(level, all)| Some((level, *all.iter().find(|sign| self.cursor.eat(sign))?)));
            left = if let Some((level, sign)) = operator {
                Expression::Binary(sign, Box::new([left, self.binary(level + 1)?]))
            } else if let Some(sign) = ["=~", "!~", "~"].into_iter().find(|sign| self.cursor.eat(sign)) {
                let Expression::Matches(_, pattern) = self.operand()? else { return None };
                let matches = Expression::Matches(Box::new(left), pattern);
                if sign == "!~" { Expression::Not(Box::new(matches)) } else { matches }
            } else if self.joins() {
                Expression::Join(vec![left, self.operand()?])
            } else {
                self.depth = depth;
                return Some(left);
            };
        }
    }

    /// Whether text is joined on next: by a dot in Perl, by nothing in awk.
    fn joins(&mut self) -> bool {
        match self.flavour {
            Flavour::Awk => self.starts_operand(),
            _ => !self.cursor.rest.starts_with("..") && self.flavour == Flavour::Perl && self.cursor.eat("."),
        }
    }

    fn starts_operand(&mut self) -> bool {
        self.cursor.skip_blanks();
        let word = self.cursor.rest.split(|c: char| !c.is_ascii_alphabetic()).next();
        !matches!(word, Some("if" | "unless" | "else"))
            && self.cursor.peek().is_some_and(|c| c.is_ascii_alphanumeric() || "\"'$(".contains(c))
    }

    fn operand(&mut self) -> Option<Expression> {
        self.deeper()?;
        let awk = self.flavour == Flavour::Awk;
        let operand = if self.cursor.eat("!") || self.keyword("not") {
            Expression::Not(Box::new(self.operand()?))
        } else if self.cursor.eat("(") {
            let inner = self.condition("..")?;
            self.expect(")").map(|()| inner)?
        } else if self.cursor.peek() == Some('/') || (self.flavour == Flavour::Perl && self.keyword("m")) {
            let open = self.cursor.take()?;
            let source = self.cursor.delimited(open, true)?;
            let flags = if awk { "" } else { self.cursor.take_while(|c| "imsx".contains(c)) };
            let flags =
                if self.flavour == Flavour::Ruby { flags.replace('m', "s") + "m" } else { flags.to_owned() };
            Expression::matches(self.cursor.pattern(source, &flags))
        } else if self.cursor.eat("\"") {
            let text = self.cursor.delimited('"', false)?;
            let parts =
                text.split("$_").flat_map(|part| [Expression::Record, Expression::Text(unescape(part))]);
            if awk || !text.contains("$_") {
                Expression::Text(unescape(&text))
            } else {
                Expression::Join(parts.skip(1).collect())
            }
        } else if self.cursor.eat("'") {
            Expression::Text(self.cursor.delimited('\'', false)?)
        } else if let Some(open) =
            ["%q(", "%q{", "q(", "q{"].iter().find(|open| !awk && self.cursor.eat(open))
        {
            Expression::Text(self.cursor.delimited(open.chars().next_back()?, false)?)
        } else if let Some(number) = self.cursor.number() {
            Expression::Text(number.to_string())
        } else if self.cursor.eat("$0") || self.cursor.eat("$_") {
            Expression::Record
        } else if self.cursor.eat("$.") {
            Expression::LineNumber
        } else if self.cursor.eat("$") && awk {
            Expression::Field(Box::new(self.operand()?))
        } else {
            match self.name() {
                "NR" | "FNR" => Expression::LineNumber,
                "NF" => Expression::FieldCount,
                "eof" => Expression::IsLast,
                "undef" | "nil" | "false" => Expression::Text(String::new()),
                "true" => Expression::Text("1".to_owned()),
                "" | "getline" | "length" | "FS" | "RS" | "OFS" | "ORS" | "FILENAME" => return None,
                _ if self.cursor.rest.starts_with(['(', '[']) => return None,
                name => Expression::Variable(name.to_owned()),
            }
        };
        self.depth -= 1;
        Some(operand)
    }
}
