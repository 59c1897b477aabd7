//! The values that expressions start from.

use super::Language::{JavaScript, Perl, Php, Python, Ruby};
use super::expressions::COMPARISON;
use super::{Node, Parser, Step};
use crate::syntax::source::TokenKind;

impl<'a> Parser<'a> {
    pub(super) fn operand(&mut self) -> Node<'a> {
        match self.code.kind(self.at).filter(|_| self.more()) {
            Some(TokenKind::String) => self.strings(),
            Some(TokenKind::Number) => {
                self.at += 1;
                let octal =
                    self.code.text(self.at - 1).strip_prefix('0').map(|rest| rest.trim_start_matches('o'));
                let octal = octal.and_then(|digits| u32::from_str_radix(digits, 8).ok()).map(f64::from);
                octal.or_else(|| self.code.number(self.at - 1)).map_or(Node::Unknown, Node::Number)
            }
            Some(TokenKind::Open) => self.brackets(),
            Some(TokenKind::Word) => self.word(),
            Some(TokenKind::Operator) if self.peek() != ";" => self.prefix(),
            _ => Node::Unknown,
        }
    }

    fn word(&mut self) -> Node<'a> {
        let (header, word) = (self.at, self.take());
        match (word, self.language) {
            ("True" | "true", _) => Node::Bool(true),
            ("False" | "false", _) => Node::Bool(false),
            ("None" | "null" | "undefined" | "nil" | "undef", _) => Node::Nothing,
            ("not", Python | Ruby | Perl) => {
                Node::Not(Box::new(self.nested(|parser| parser.binary(COMPARISON))))
            }
            ("await", _) | ("new" | "async" | "void", JavaScript | Php) | ("my" | "our" | "local", Perl) => {
                self.nested(Self::postfix)
            }
            ("typeof", JavaScript) => Node::call("typeof", vec![self.nested(Self::postfix)]),
            ("function", JavaScript | Php) | ("sub", Perl) => self.definition(header),
            ("lambda", Python) => {
                let mut parameters = Vec::new();
                while self.continues() && !self.eat(":") {
                    parameters.extend(
                        Some(self.take())
                            .filter(|word| *word != ",")
                            .map(|name| [Node::Name(name), Node::Unknown]),
                    );
                }
                Node::function("", parameters, self.expression())
            }
            ("qw", Perl) => {
                let close = self.code.partner(self.at).unwrap_or(self.at).max(self.at);
                let words = self.code.slice(self.at + 1..close).split_whitespace();
                self.at = close + 1;
                Node::List(words.map(|word| Node::Text(word.into())).collect())
            }
            (_, JavaScript) if self.eat("=>") => self.arrow(vec![[Node::Name(word), Node::Unknown]]),
            _ => Node::Name(word),
        }
    }

    fn prefix(&mut self) -> Node<'a> {
        match (self.take(), self.language) {
            (":", Ruby) => Node::Text(self.take().into()),
            ("!", _) => Node::Not(Box::new(self.nested(Self::postfix))),
            ("-", _) => match self.nested(Self::postfix) {
                Node::Number(number) => Node::Number(-number),
                value => Node::Number(0.0).then(Step::Binary("-", value)),
            },
            ("*" | "**" | "...", _) => Node::Spread(Box::new(self.nested(Self::postfix))),
            ("<", Perl) if self.code.is(self.at + 1, ">") => {
                self.at += 2;
                Node::Name(self.code.text(self.at - 2))
                    .then(Step::Member("read"))
                    .then(Step::Call(Vec::new()))
            }
            ("@" | "\\" | "+" | "&", _) => self.nested(Self::operand),
            _ => Node::Unknown,
        }
    }

    fn brackets(&mut self) -> Node<'a> {
        let open = self.peek();
        if open == "(" && self.language == JavaScript && self.is_arrow() {
            let parameters = self.inside(true, Self::parameters);
            self.skip_to(&["=>"]);
            self.eat("=>");
            return self.arrow(parameters);
        }
        let trailing_comma =
            self.code.partner(self.at).is_some_and(|close| self.code.is(close.saturating_sub(1), ","));
        let mut items = self.inside(true, Self::items);
        match (open, items.as_slice()) {
            ("(", [_]) if !trailing_comma => items.remove(0),
            ("[", [Node::Collect(_)]) => items.remove(0),
            ("{", [Node::Collect(_)]) => Node::call("dict", items),
            ("{", [first, ..])
                if self.language == Python && !matches!(first, Node::Pair(_) | Node::Spread(_)) =>
            {
                Node::List(items)
            }
            ("{", _) | ("[", [Node::Pair(_), ..]) => {
                let shorthand =
                    |item| if let Node::Name(name) = item { Node::pair(name, item) } else { item };
                Node::Map(items.into_iter().map(shorthand).collect())
            }
            _ => Node::List(items),
        }
    }

    fn is_arrow(&self) -> bool {
        /// The most tokens in a return type.
        const TYPE: usize = 12;
        let Some(after) = self.code.partner(self.at).map(|close| close + 1) else { return false };
        let typed = || {
            (after + 1..after + TYPE)
                .map(|at| self.code.text(at))
                .find(|text| matches!(*text, "=>" | "(" | ";" | ","))
        };
        self.code.is(after, "=>") || (self.code.is(after, ":") && typed() == Some("=>"))
    }

    fn arrow(&mut self, parameters: Vec<[Node<'a>; 2]>) -> Node<'a> {
        let body = if self.peek() == "{" { self.body(self.at) } else { self.expression() };
        Node::function("", parameters, body)
    }
}
