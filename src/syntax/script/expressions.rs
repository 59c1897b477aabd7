//! Assignments, operators, calls and the other things that follow a value.

use super::Language::{JavaScript, Perl, Php, Python, Ruby};
use super::{Assignment, Node, Parser, Step};
use crate::syntax::source::TokenKind;

/// How tightly comparisons bind.
pub(super) const COMPARISON: u8 = 3;

impl<'a> Parser<'a> {
    /// An expression at the start of a statement, where commas make tuples and Python may assign.
    pub(super) fn assignment(&mut self) -> Node<'a> {
        if self.language != Python {
            return self.expression();
        }
        let target = self.tuple();
        if matches!(target, Node::Name(_)) && self.eat_here(":") {
            self.skip_to(&["=", ";"]);
        }
        self.assigned(target, Self::assignment)
    }

    fn assigned(&mut self, target: Node<'a>, value: fn(&mut Self) -> Node<'a>) -> Node<'a> {
        let sign = self.peek();
        let operator = match sign {
            _ if !self.continues() => return target,
            "=" | ":=" => "",
            "+=" | "-=" | "*=" | "/=" | "|=" | "++" | "--" => crate::strings::head(sign, 1),
            "." if self.code.is(self.at + 1, "=") => self.take(),
            _ => return target,
        };
        self.at += 1;
        let value = if matches!(sign, "++" | "--") { Node::Number(1.0) } else { self.nested(value) };
        Node::Assign(Box::new(Assignment { target, operator, value, declares: self.language == Python }))
    }

    pub(super) fn tuple(&mut self) -> Node<'a> {
        let first = self.expression();
        if !self.continues() || self.peek() != "," {
            return first;
        }
        let mut items = vec![first];
        while self.eat_here(",") && self.starts_operand() {
            items.push(self.expression());
        }
        Node::List(items)
    }

    pub(super) fn expression(&mut self) -> Node<'a> {
        self.nested(|parser| {
            let value = parser.binary(1);
            match (parser.peek(), parser.language) {
                ("if", Python) if parser.continues() => parser.choice(value),
                ("?", JavaScript | Ruby | Perl | Php) => parser.choice(value),
                (":=", Python) | (_, JavaScript | Ruby | Perl | Php) => {
                    parser.assigned(value, Self::expression)
                }
                _ => value,
            }
        })
    }

    fn choice(&mut self, first: Node<'a>) -> Node<'a> {
        let branch = if self.take() == "if" { [self.binary(1), first] } else { [first, self.expression()] };
        let otherwise = if self.eat("else") || self.eat(":") { self.expression() } else { Node::Unknown };
        Node::If(vec![branch, [Node::Bool(true), otherwise]])
    }

    /// The operator that comes next, how tightly it binds, and how many tokens it takes.
    fn operator(&self) -> Option<(&'a str, u8, usize)> {
        let sign = self.peek();
        if !self.continues() && (self.language != JavaScript || self.code.is_word(self.at)) {
            return None;
        }
        let (name, binding) = match (sign, self.language) {
            ("||" | "??", _) | ("or", Python | Ruby | Perl | Php) => ("||", 1),
            ("&&", _) | ("and", Python | Ruby | Perl | Php) => ("&&", 2),
            ("not", Python) if self.code.is(self.at + 1, "in") => return Some(("not in", COMPARISON, 2)),
            ("is", Python) if self.code.is(self.at + 1, "not") => return Some(("!=", COMPARISON, 2)),
            ("==" | "===", _) | ("is", Python) | ("eq", Perl) => ("==", COMPARISON),
            ("!=" | "!==", _) | ("ne", Perl) => ("!=", COMPARISON),
            ("<" | "<=" | ">" | ">=" | "in" | "instanceof" | "=~", _) => (sign, COMPARISON),
            ("|", Ruby) => return None,
            ("|" | "&" | "^" | "<<", _) => (sign, 4),
            (".", Perl | Php) if !self.code.is(self.at + 1, "=") => (sign, 5),
            ("+" | "-", _) => (sign, 5),
            ("*" | "/" | "//" | "%" | "**", _) => (sign, 6),
            _ => return None,
        };
        Some((name, binding, 1))
    }

    pub(super) fn binary(&mut self, loosest: u8) -> Node<'a> {
        let mut left = self.postfix();
        while let Some((sign, binding, tokens)) =
            self.operator().filter(|&(_, binding, _)| binding >= loosest)
        {
            self.at += tokens;
            left = left.then(Step::Binary(sign, self.nested(|parser| parser.binary(binding + 1))));
        }
        left
    }

    pub(super) fn postfix(&mut self) -> Node<'a> {
        let mut value = self.operand();
        while let Some(step) = self.step(&value) {
            value = value.then(step);
        }
        if self.language == Perl { perl_open(value) } else { value }
    }

    fn step(&mut self, value: &Node<'a>) -> Option<Step<'a>> {
        let is_member = match (self.peek(), self.language) {
            (".", Python) => self.continues(),
            ("." | "?.", JavaScript | Ruby) | ("::", Ruby | Perl | Php) | ("->", Perl | Php) => true,
            _ => false,
        };
        if is_member {
            self.at += 1;
            if self.code.is_word(self.at) {
                return Some(Step::Member(self.take()));
            }
        }
        if self.language == JavaScript {
            self.skip_types();
        }
        if !self.continues() {
            return None;
        }
        let named = match value {
            Node::Name(name) => Some(*name),
            Node::Chain(_, steps) => {
                steps.last().and_then(|step| if let Step::Member(name) = step { Some(*name) } else { None })
            }
            _ => None,
        };
        let touches = self.code.span(self.at.saturating_sub(1)..self.at).end
            == self.code.span(self.at..self.at + 1).start;
        Some(match (self.peek(), self.language) {
            ("(", _) => {
                let arguments = self.inside(true, Self::items);
                Step::Call(self.with_block(arguments))
            }
            ("[", _) if touches || self.language != Ruby => self.inside(true, Self::subscript),
            ("{", Perl) if touches => self.inside(true, |parser| Step::Index(parser.key())),
            (template, JavaScript) if template.starts_with('`') => Step::Call(vec![self.operand()]),
            ("{" | "do", Ruby) if named.is_some() => Step::Call(self.with_block(Vec::new())),
            (_, Ruby | Perl)
                if named.is_some_and(|name| !name.starts_with('$')) && self.starts_bare_argument() =>
            {
                let mut arguments = vec![self.item()];
                while self.eat(",") || (self.language == Perl && self.starts_bare_argument()) {
                    arguments.push(self.item());
                }
                Step::Call(self.with_block(arguments))
            }
            _ => return None,
        })
    }

    /// Passes over TypeScript's `!` and `as T`.
    fn skip_types(&mut self) {
        self.eat_here("!");
        if self.eat_here("as") || self.eat_here("satisfies") {
            self.skip_to(&[",", ";"]);
        }
    }

    pub(super) fn starts_operand(&self) -> bool {
        self.continues() && !matches!(self.peek(), ";" | "=" | ":" | "in" | "if" | "unless")
    }

    /// Whether an argument follows with no bracket before it, as in `unlink "a"`.
    fn starts_bare_argument(&self) -> bool {
        const KEYWORDS: &str = "if unless while until for foreach do end then and or eq ne x in else rescue";
        self.continues()
            && match self.code.kind(self.at) {
                Some(TokenKind::String | TokenKind::Number) => true,
                Some(TokenKind::Word) => !crate::strings::listed(KEYWORDS, self.peek()),
                _ => self.peek() == "@",
            }
    }

    /// Adds Ruby's block, if one follows, as a last argument.
    fn with_block(&mut self, mut arguments: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let parameters = |parser: &mut Self| {
            let mut names = Vec::new();
            if parser.eat("|") {
                while parser.more() && !parser.eat("|") {
                    names.push([Node::Name(parser.take()), Node::Unknown]);
                    parser.eat(",");
                }
            }
            names
        };
        if self.language == Ruby && self.eat_here("do") {
            let names = parameters(self);
            arguments.push(Node::function("", names, self.body(self.at)));
        } else if self.language == Ruby && self.continues() && self.peek() == "{" {
            arguments.push(self.inside(false, |parser| {
                Node::function("", parameters(parser), Node::Block(parser.statements(|_| true)))
            }));
        }
        arguments
    }

    fn subscript(&mut self) -> Step<'a> {
        let start = if self.peek().starts_with(':') && self.language == Python {
            Node::Nothing
        } else {
            self.tuple()
        };
        if !self.eat(":") {
            return Step::Index(if self.more() { Node::Unknown } else { start });
        }
        let end = if self.more() { self.expression() } else { Node::Nothing };
        if self.more() { Step::Index(Node::Unknown) } else { Step::Slice(Box::new([start, end])) }
    }

    /// The items inside a pair of brackets.
    pub(super) fn items(&mut self) -> Vec<Node<'a>> {
        let mut items = Vec::new();
        while self.more() {
            let start = self.at;
            if !self.eat(",") {
                let item = self.item();
                items.push(if self.language == Python && self.peek() == "for" {
                    self.comprehension(item)
                } else {
                    item
                });
            }
            self.at = self.at.max(start + 1);
        }
        items
    }

    fn item(&mut self) -> Node<'a> {
        let named = match (self.code.text(self.at + 1), self.language) {
            ("=", Python) | (":", JavaScript | Ruby | Php) | ("=>", Perl) => self.code.is_word(self.at),
            _ => false,
        };
        if named {
            let name = self.take();
            self.at += 1;
            return Node::pair(name, self.expression());
        }
        let item = self.expression();
        if self.eat(":") || self.eat("=>") { Node::Pair(Box::new([item, self.expression()])) } else { item }
    }

    /// A key in Perl's braces, where a bare word is text.
    fn key(&mut self) -> Node<'a> {
        let bare = self.at + 1 == self.end && self.code.is_word(self.at) && !self.peek().starts_with('$');
        if bare { Node::Text(self.take().into()) } else { self.expression() }
    }

    fn comprehension(&mut self, item: Node<'a>) -> Node<'a> {
        Node::Collect(Box::new(self.clauses(item)))
    }

    fn clauses(&mut self, item: Node<'a>) -> Node<'a> {
        self.nested(|parser| {
            if parser.eat("for") {
                Node::For(Box::new([parser.targets(), parser.binary(1), parser.clauses(item)]))
            } else if parser.eat("if") {
                Node::If(vec![[parser.binary(1), parser.clauses(item)]])
            } else {
                Node::Yield(Box::new(item))
            }
        })
    }
}

/// Perl's `open HANDLE, MODE, PATH` is an assignment to its first argument.
fn perl_open(mut value: Node<'_>) -> Node<'_> {
    if let Node::Chain(first, steps) = &mut value
        && let (Node::Name("open"), [Step::Call(arguments)]) = (&**first, steps.as_mut_slice())
        && !arguments.is_empty()
    {
        let handle = arguments.remove(0);
        return Node::declare(handle, Node::call("perl.open", std::mem::take(arguments)));
    }
    value
}
