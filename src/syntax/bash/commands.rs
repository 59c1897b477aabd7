//! Lists, pipelines, simple and compound commands, and redirects.

use std::rc::Rc;

use super::cursor::{Failure, Parsed, Parser, PendingHeredoc};
use super::words::is_name_byte;
use super::{Assignment, Body, Command, Expansion, Gate, Part, Redirect, Step, Stream, Word};

impl<'a> Parser<'a> {
    /// Parses one statement. False means that the script has ended.
    pub(super) fn top_level_statement(&mut self, steps: &mut Vec<Step<'a>>) -> Parsed<bool> {
        self.skip_lines();
        if self.peek().is_none() {
            return Ok(false);
        }
        let terminated = self.statement(steps)?;
        if terminated || self.peek().is_none() { Ok(true) } else { Err(Failure::Syntax) }
    }

    /// Statements up to whatever closes the enclosing construct, which is left for the caller.
    pub(super) fn list(&mut self) -> Parsed<Vec<Step<'a>>> {
        self.nested(|parser| {
            let mut steps = Vec::new();
            parser.skip_lines();
            while !parser.at_list_end() && parser.statement(&mut steps)? {
                parser.skip_lines();
            }
            Ok(steps)
        })
    }

    fn at_list_end(&self) -> bool {
        matches!(self.rest(), [] | [b')', ..] | [b';', b';' | b'&', ..])
            || matches!(self.keyword(), "}" | "then" | "elif" | "else" | "fi" | "do" | "done" | "esac")
    }

    /// A list that must not be empty.
    fn block(&mut self) -> Parsed<Vec<Step<'a>>> {
        Some(self.list()?).filter(|steps| !steps.is_empty()).ok_or(Failure::Syntax)
    }

    fn block_until(&mut self, end: &str) -> Parsed<Vec<Step<'a>>> {
        let steps = self.block()?;
        self.expect_keyword(end)?;
        Ok(steps)
    }

    /// Pipelines joined by `&&` and `||`. Says whether a `;`, `&` or newline ended them.
    fn statement(&mut self, steps: &mut Vec<Step<'a>>) -> Parsed<bool> {
        let (first, mut gate) = (steps.len(), Gate::Always);
        loop {
            steps.push(self.pipeline(gate)?);
            gate = match self.rest() {
                [b'&', b'&', ..] => Gate::And,
                [b'|', b'|', ..] => Gate::Or,
                _ => break,
            };
            self.at += 2;
            self.skip_lines();
        }
        if self.eat("&") {
            steps.iter_mut().skip(first).for_each(|step| step.background = true);
            return Ok(true);
        }
        Ok(self.peek() == Some(b'\n') || (!self.at_list_end() && self.eat(";")))
    }

    fn pipeline(&mut self, gate: Gate) -> Parsed<Step<'a>> {
        let mut step = Step { gate, negated: false, background: false, pipeline: Vec::with_capacity(2) };
        let start = self.at;
        while let prefix @ ("!" | "time" | "coproc") = self.keyword() {
            step.negated ^= prefix == "!";
            self.at += prefix.len();
            self.skip_blanks();
            if prefix == "time" && self.eat_keyword("-p") {
                self.skip_blanks();
            }
        }
        if self.at > start && matches!(self.peek(), None | Some(b'\n' | b';')) {
            return Ok(step);
        }
        loop {
            step.pipeline.push(self.command()?);
            if self.rest().starts_with(b"||") || !(self.eat("|&") || self.eat("|")) {
                return Ok(step);
            }
            self.skip_lines();
        }
    }

    fn command(&mut self) -> Parsed<Command<'a>> {
        self.count_node()?;
        if self.at_list_end() {
            return Err(Failure::Syntax);
        }
        let Some(body) = self.compound()? else { return self.simple() };
        let mut redirects = Vec::new();
        self.skip_blanks();
        while self.redirect(&mut redirects)? {
            self.skip_blanks();
        }
        Ok(Command { body, redirects })
    }

    fn compound(&mut self) -> Parsed<Option<Body<'a>>> {
        if let Some(expression) = self.arithmetic() {
            return Ok(Some(Body::Test(vec![expansion(Expansion::Arithmetic(expression))])));
        }
        let keyword = if self.peek() == Some(b'(') { "(" } else { self.keyword() };
        let rest: fn(&mut Self) -> Parsed<Body<'a>> = match keyword {
            "(" => {
                |parser| parser.block().and_then(|steps| parser.expect(")").map(|()| Body::Subshell(steps)))
            }
            "{" => |parser| parser.block_until("}").map(Body::Group),
            "while" | "until" => Self::while_loop,
            "if" => Self::conditional,
            "for" | "select" => Self::for_loop,
            "case" => Self::case,
            "[[" => Self::test,
            "function" => Self::named_function,
            "in" | "]]" | "!" => return Err(Failure::Syntax),
            _ => return Ok(None),
        };
        self.at += keyword.len();
        self.skip_blanks();
        rest(self).map(Some)
    }

    fn while_loop(&mut self) -> Parsed<Body<'a>> {
        Ok(Body::Loop { condition: self.block_until("do")?, body: self.block_until("done")? })
    }

    fn conditional(&mut self) -> Parsed<Body<'a>> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat_keyword("elif") {
            branches.push((self.block_until("then")?, self.block()?));
        }
        if self.eat_keyword("else") {
            branches.push((Vec::new(), self.block()?));
        }
        self.expect_keyword("fi")?;
        Ok(Body::If(branches))
    }

    fn for_loop(&mut self) -> Parsed<Body<'a>> {
        if self.arithmetic().is_some() {
            return Ok(Body::Loop { condition: Vec::new(), body: self.loop_body()? });
        }
        let name = self.word()?.plain().unwrap_or_default();
        self.skip_lines();
        let mut items = Vec::new();
        if self.eat_keyword("in") {
            self.skip_blanks();
            while self.at_word() {
                items.push(self.word()?);
                self.skip_blanks();
            }
        } else {
            items.push(expansion(Expansion::Variable("@")));
        }
        Ok(Body::For { name, items, body: self.loop_body()? })
    }

    fn loop_body(&mut self) -> Parsed<Vec<Step<'a>>> {
        self.skip_blanks();
        self.eat(";");
        self.skip_lines();
        if self.eat_keyword("{") {
            return self.block_until("}");
        }
        self.expect_keyword("do")?;
        self.block_until("done")
    }

    fn case(&mut self) -> Parsed<Body<'a>> {
        let (subject, mut arms) = (self.word()?, Vec::new());
        self.skip_lines();
        self.expect_keyword("in")?;
        self.skip_lines();
        while !self.eat_keyword("esac") {
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                self.skip_blanks();
                patterns.push(self.word()?);
                self.skip_blanks();
            }
            self.expect(")")?;
            arms.push((patterns, self.list()?));
            if !(self.eat(";;&") || self.eat(";;") || self.eat(";&") || self.keyword() == "esac") {
                return Err(Failure::Syntax);
            }
            self.skip_lines();
        }
        Ok(Body::Case { subject, arms })
    }

    /// The words of `[[ … ]]`, with each operator character as a word of its own.
    fn test(&mut self) -> Parsed<Body<'a>> {
        let mut words = Vec::new();
        while !self.eat_keyword("]]") {
            if self.at_word() {
                words.push(self.word()?);
            } else if matches!(self.peek(), None | Some(b';')) {
                return Err(Failure::Syntax);
            } else {
                self.count_node()?;
                self.at += 1;
                words.push(Word::Plain(self.since(self.at - 1)));
            }
            self.skip_lines();
        }
        Ok(Body::Test(words))
    }

    fn named_function(&mut self) -> Parsed<Body<'a>> {
        let name = self.word()?.plain().unwrap_or_default();
        self.skip_blanks();
        self.eat_empty_parentheses();
        self.function(name)
    }

    fn eat_empty_parentheses(&mut self) -> bool {
        let start = self.at;
        let found = self.eat("(") && {
            self.skip_blanks();
            self.eat(")")
        };
        self.at = if found { self.at } else { start };
        found
    }

    fn function(&mut self, name: &'a str) -> Parsed<Body<'a>> {
        self.skip_lines();
        let start = self.at;
        match self.nested(Self::command)?.body {
            Body::Simple { .. } | Body::Function { .. } => Err(Failure::Syntax),
            _ => Ok(Body::Function { name, body: self.since(start) }),
        }
    }

    fn simple(&mut self) -> Parsed<Command<'a>> {
        let (mut assignments, mut words, mut redirects) =
            (Vec::new(), Vec::<Word<'a>>::with_capacity(8), Vec::new());
        let start = self.at;
        loop {
            let declares =
                || matches!(words[0], Word::Plain("local" | "declare" | "typeset" | "readonly" | "export"));
            if self.redirect(&mut redirects)? {
            } else if (words.is_empty() || declares())
                && let Some(assignment) = self.assignment()?
            {
                assignments.push(assignment);
            } else if self.at_word() {
                words.push(self.word()?);
            } else {
                break;
            }
            self.skip_blanks();
        }
        if let ([name], true) = (words.as_slice(), assignments.is_empty() && redirects.is_empty())
            && self.eat_empty_parentheses()
        {
            return Ok(Command { body: self.function(name.plain().unwrap_or_default())?, redirects });
        }
        if self.at == start {
            Err(Failure::Syntax)
        } else {
            Ok(Command { body: Body::Simple { assignments, words }, redirects })
        }
    }

    fn assignment(&mut self) -> Parsed<Option<Assignment<'a>>> {
        let start = self.at;
        let name = self.take_while(is_name_byte);
        if !matches!(self.peek(), Some(b'=' | b'+' | b'[')) {
            self.at = start;
            return Ok(None);
        }
        let indexed = self.eat("[")
            && !self.take_while(|byte| !matches!(byte, b']' | b'\n' | b' ')).is_empty()
            && self.eat("]");
        let appends = self.eat("+") || indexed;
        if !name.starts_with(|c: char| !c.is_ascii_digit()) || !self.eat("=") {
            self.at = start;
            return Ok(None);
        }
        self.count_node()?;
        let (listed, mut values) = (self.eat("("), Vec::new());
        if listed {
            self.skip_lines();
            while !self.eat(")") {
                values.push(self.word()?);
                self.skip_lines();
            }
        } else if self.at_word() {
            values.push(self.word()?);
        }
        Ok(Some(Assignment { name, appends, values, is_array: listed || indexed }))
    }

    /// Parses a redirect if one is next.
    #[inline]
    fn redirect(&mut self, redirects: &mut Vec<Redirect<'a>>) -> Parsed<bool> {
        let may_be_one = matches!(self.peek(), Some(b'<' | b'>' | b'&' | b'0'..=b'9'));
        if may_be_one { self.descriptor_and_target(redirects) } else { Ok(false) }
    }

    /// Redirects that only join or close descriptors are not kept.
    fn descriptor_and_target(&mut self, redirects: &mut Vec<Redirect<'a>>) -> Parsed<bool> {
        const OPERATORS: [&str; 12] =
            ["<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>"];

        let start = self.at;
        let descriptor = self.take_while(|byte| byte.is_ascii_digit());
        let operator = match self.rest() {
            [b'<' | b'>', b'(', ..] => None,
            [b'<' | b'>', ..] => OPERATORS.into_iter().find(|operator| self.eat(operator)),
            [b'&', b'>', ..] if descriptor.is_empty() => {
                OPERATORS.into_iter().find(|operator| self.eat(operator))
            }
            _ => None,
        };
        let Some(operator) = operator else {
            self.at = start;
            return Ok(false);
        };
        self.skip_blanks();
        let target_start = self.at;
        let target = self.word()?;
        let stream = if matches!(descriptor, "" | "1") { Stream::Standard } else { Stream::Other };
        let is_descriptor =
            target.plain().is_none_or(|word| word.bytes().all(|b| b.is_ascii_digit() || b == b'-'));
        redirects.push(match operator {
            "<<<" => Redirect::HereString(target),
            "<<" | "<<-" => self.heredoc(self.since(target_start), operator == "<<-"),
            "<" | "<>" => Redirect::Input(target),
            ">&" if stream == Stream::Standard && target.plain() == Some("2") => Redirect::OutputToErrors,
            "<&" | ">&" if is_descriptor => return Ok(true),
            _ => Redirect::Output { stream, appends: operator.ends_with(">>"), target },
        });
        Ok(true)
    }

    fn heredoc(&mut self, written: &str, strips_tabs: bool) -> Redirect<'a> {
        let (delimiter, body) = (written.replace(['\'', '"', '\\'], ""), Rc::default());
        let expands = delimiter.len() == written.len();
        self.heredocs.push(PendingHeredoc { delimiter, strips_tabs, body: Rc::clone(&body) });
        Redirect::Heredoc { body, expands }
    }
}

fn expansion(what: Expansion<'_>) -> Word<'_> {
    Word::Parts(vec![Part::Expansion { what, quoted: true }])
}
