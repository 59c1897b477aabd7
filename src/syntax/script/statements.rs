//! Statements, whether their blocks are marked by indentation, braces or `end`.

use super::Language::{JavaScript, Perl, Php, Python, Ruby};
use super::{Node, Parser, Step};

impl<'a> Parser<'a> {
    pub(super) fn statements(&mut self, goes_on: impl Fn(&Self) -> bool) -> Vec<Node<'a>> {
        let mut statements = Vec::new();
        while self.more() && goes_on(self) {
            let start = self.at;
            if !self.eat(";") {
                statements.push(self.nested(Self::statement));
            }
            self.at = self.at.max(start + 1);
        }
        statements
    }

    /// The block that belongs to the header that starts at token `header`.
    pub(super) fn body(&mut self, header: usize) -> Node<'a> {
        Node::Block(match self.language {
            Python => {
                self.skip_to(&[":"]);
                self.eat(":");
                let indent = self.code.indent(header);
                self.statements(|parser| {
                    !parser.code.starts_line(parser.at) || parser.code.indent(parser.at) > indent
                })
            }
            Ruby => {
                let _ = self.eat("then") || self.eat("do");
                let statements = self.statements(|parser| !matches!(parser.peek(), "end" | "else" | "elsif"));
                self.eat("end");
                statements
            }
            _ if self.peek() == "{" => self.inside(false, |parser| parser.statements(|_| true)),
            _ => {
                let statement = self.nested(Self::statement);
                self.eat(";");
                return statement;
            }
        })
    }

    fn statement(&mut self) -> Node<'a> {
        let (header, word) = (self.at, self.take());
        match (word, self.language) {
            ("if", _) | ("unless", Ruby | Perl) => self.conditional(header, word),
            ("for", _) | ("foreach", Perl | Php) => self.for_loop(header),
            ("while", _) => Node::While(Box::new([self.condition(), self.body(header)])),
            ("try" | "finally" | "else", _) | ("do", JavaScript) | ("begin", Ruby) => self.body(header),
            ("except", Python) | ("catch", JavaScript | Php) => self.handler(header),
            ("def", Python | Ruby) | ("function", JavaScript | Php) | ("sub", Perl) => {
                self.definition(header)
            }
            ("class", _) => self.class(header),
            ("with", Python) => self.with(header),
            ("import" | "from", Python) => self.python_import(word),
            ("import", JavaScript) if !matches!(self.peek(), "(" | ".") => self.javascript_import(),
            ("async", Python) | ("export" | "default", JavaScript) => self.nested(Self::statement),
            ("async", JavaScript) if self.peek() == "function" => self.nested(Self::statement),
            ("const" | "let" | "var", JavaScript) => self.declarations(),
            ("switch", JavaScript | Php) | ("match" | "case", Python) if self.is_header(header) => {
                self.handler(header)
            }
            ("{", JavaScript | Perl | Php) => {
                self.at = header;
                self.body(header)
            }
            _ => self.simple(header, word),
        }
    }

    fn simple(&mut self, header: usize, word: &str) -> Node<'a> {
        let rest = |parser: &mut Self| {
            Box::new(if parser.starts_operand() { parser.assignment() } else { Node::Nothing })
        };
        let statement = match (word, self.language) {
            ("return", _) => Node::Return(rest(self)),
            ("raise", Python | Ruby) | ("throw", JavaScript | Php) => Node::call("exit", vec![*rest(self)]),
            ("echo", Php) => Node::call("print", vec![*rest(self)]),
            ("del", Python) | ("delete", JavaScript) => Node::Delete(rest(self)),
            ("assert" | "global", Python) => Node::Block(vec![*rest(self)]),
            ("break", _) | ("last", Perl) => Node::Break,
            ("continue", _) | ("next", Perl) => Node::Continue,
            ("next", Ruby) => Node::Return(rest(self)),
            _ => {
                self.at = header;
                self.assignment()
            }
        };
        if !matches!(self.language, Ruby | Perl) || !self.continues() {
            statement
        } else if self.eat("if") {
            Node::If(vec![[self.expression(), statement]])
        } else if self.eat("unless") {
            Node::If(vec![[Node::Not(Box::new(self.expression())), statement]])
        } else if self.eat("for") || self.eat("foreach") {
            Node::For(Box::new([Node::Name("$_"), self.expression(), statement]))
        } else {
            statement
        }
    }

    fn is_header(&mut self, header: usize) -> bool {
        self.skip_to(&[":", "=", ";"]);
        let is_header = self.language != Python || (self.peek() == ":" && self.code.starts_line(self.at + 1));
        self.at = header + 1;
        is_header
    }

    /// An error handler, or the cases of a switch: which of those holds is not worked out.
    fn handler(&mut self, header: usize) -> Node<'a> {
        self.skip_to(&[":", "{"]);
        Node::Handler(Box::new(self.body(header)))
    }

    fn condition(&mut self) -> Node<'a> {
        match self.language {
            JavaScript | Perl | Php if self.peek() == "(" => self.inside(true, Self::expression),
            _ => self.expression(),
        }
    }

    fn conditional(&mut self, header: usize, word: &str) -> Node<'a> {
        let first = self.condition();
        let first = if word == "unless" { Node::Not(Box::new(first)) } else { first };
        let mut branches = vec![[first, self.body(header)]];
        while match self.language {
            Python => self.code.indent(self.at) == self.code.indent(header),
            Ruby => !self.code.is(self.at - 1, "end"),
            _ => true,
        } {
            let otherwise = self.eat("else");
            let chained = match otherwise {
                true => self.language != Ruby && self.eat("if"),
                false => self.eat("elif") || self.eat("elsif") || self.eat("elseif"),
            };
            if chained || otherwise {
                branches.push([if chained { self.condition() } else { Node::Bool(true) }, self.body(header)]);
            }
            if !chained {
                break;
            }
        }
        Node::If(branches)
    }

    fn for_loop(&mut self, header: usize) -> Node<'a> {
        let _ = self.eat("await") || self.eat("my");
        let [target, over] = match self.language {
            Python | Ruby => [self.targets(), self.tuple()],
            Perl => [Node::Name(if self.peek() == "(" { "$_" } else { self.take() }), self.operand()],
            Php => self.inside(true, |parser| {
                let over = parser.expression();
                parser.at = parser.end.saturating_sub(1);
                [Node::Name(parser.take()), over]
            }),
            JavaScript => self.inside(true, Self::javascript_loop_header),
        };
        Node::For(Box::new([target, over, self.body(header)]))
    }

    /// The names between `for` and `in`.
    pub(super) fn targets(&mut self) -> Node<'a> {
        let mut targets = vec![self.operand()];
        while self.eat(",") {
            targets.push(self.operand());
        }
        self.eat("in");
        if targets.len() == 1 { targets.remove(0) } else { Node::List(targets) }
    }

    fn javascript_loop_header(&mut self) -> [Node<'a>; 2] {
        let _ = self.eat("const") || self.eat("let") || self.eat("var");
        let target = self.operand();
        let over = match self.take() {
            "of" => self.expression(),
            "in" => Node::call("Object.keys", vec![self.expression()]),
            _ => {
                let first = self.expression();
                let counts_up = self.eat(";") && !self.take().is_empty() && self.eat("<");
                let bound = self.expression();
                let by_one = counts_up && self.code.is(self.end - 1, "++");
                if by_one { Node::call("range", vec![first, bound]) } else { Node::Unknown }
            }
        };
        [target, over]
    }

    /// A function, after its keyword.
    pub(super) fn definition(&mut self, header: usize) -> Node<'a> {
        self.eat("*");
        let name = if self.code.is_word(self.at) { self.take() } else { "" };
        if self.language == JavaScript {
            self.skip_to(&["("]);
        }
        let parameters = if self.peek() == "(" { self.inside(true, Self::parameters) } else { Vec::new() };
        if matches!(self.language, JavaScript | Php) {
            self.skip_to(&["{", ";"]);
        }
        if self.language == Python && self.is_never_named(name) {
            self.at = self.code.indented_end(header).clamp(self.at, self.end);
            return Node::function(name, parameters, Node::Nothing);
        }
        Node::function(name, parameters, self.body(header))
    }

    /// Whether a function is named only where it is defined, as a server's handlers are, so that nothing here calls it.
    fn is_never_named(&self, name: &str) -> bool {
        /// Each definition costs a search of all the code.
        const LONGEST_SEARCHED: usize = 64 << 10;
        let source = self.code.source;
        source.len() <= LONGEST_SEARCHED
            && !name.starts_with("__")
            && memchr::memmem::find_iter(source.as_bytes(), name).nth(1).is_none()
    }

    pub(super) fn parameters(&mut self) -> Vec<[Node<'a>; 2]> {
        let mut parameters = Vec::new();
        while self.more() {
            let target = self.nested(Self::operand);
            self.skip_to(&[",", "="]);
            parameters.push([target, if self.eat("=") { self.expression() } else { Node::Unknown }]);
            self.skip_to(&[","]);
            self.take();
        }
        parameters
    }

    fn class(&mut self, header: usize) -> Node<'a> {
        let name = self.take();
        if self.language != JavaScript {
            return Node::Class(
                name,
                if let Node::Block(members) = self.body(header) { members } else { Vec::new() },
            );
        }
        self.skip_to(&["{"]);
        let methods = self.inside(false, |parser| {
            let mut methods = Vec::new();
            while parser.more() {
                if parser.code.is_word(parser.at) && parser.code.is(parser.at + 1, "(") {
                    methods.push(parser.definition(header));
                } else {
                    parser.at = parser.code.partner(parser.at).unwrap_or(0).max(parser.at) + 1;
                }
            }
            methods
        });
        Node::Class(name, methods)
    }

    fn with(&mut self, header: usize) -> Node<'a> {
        let items = |parser: &mut Self| {
            let mut items = Vec::new();
            while items.is_empty() || (parser.eat(",") && parser.more()) {
                let value = parser.expression();
                items.push(if parser.eat("as") {
                    Node::declare(parser.nested(Self::operand), value)
                } else {
                    value
                });
            }
            items
        };
        let grouped = self.peek() == "("
            && self.code.partner(self.at).is_some_and(|close| self.code.is(close + 1, ":"));
        let mut block = if grouped { self.inside(true, items) } else { items(self) };
        match self.body(header) {
            Node::Block(body) => block.extend(body),
            other => block.push(other),
        }
        Node::Block(block)
    }

    fn dotted(&mut self) -> &'a str {
        let start = self.at;
        self.skip_to(&["import", "as", ",", ";"]);
        self.code.slice(start..self.at)
    }

    fn python_import(&mut self, word: &str) -> Node<'a> {
        let from = (word == "from").then(|| self.dotted());
        self.eat_here("import");
        let names = |parser: &mut Self| {
            let mut bindings = Vec::new();
            while bindings.is_empty() || parser.eat(",") {
                let name = parser.dotted();
                let alias = if parser.eat("as") { parser.take() } else { name };
                let module = from.map_or(name.into(), |from| format!("{from}.{name}").into());
                bindings.push(Node::declare(Node::Name(alias), Node::Module(module)));
            }
            Node::Block(bindings)
        };
        if self.peek() == "(" { self.inside(true, names) } else { names(self) }
    }

    fn javascript_import(&mut self) -> Node<'a> {
        let mut bindings = Vec::new();
        while self.continues() && self.code.string(self.at).is_none() && self.peek() != ";" {
            match self.peek() {
                "{" => self.inside(true, |parser| {
                    while parser.more() {
                        let name = parser.take();
                        bindings.push((if parser.eat("as") { parser.take() } else { name }, Some(name)));
                        parser.eat(",");
                    }
                }),
                "*" | "as" | "," | "from" | "type" => self.at += 1,
                _ => bindings.push((self.take(), None)),
            }
        }
        let module = self.code.string(self.at).unwrap_or_default();
        self.take();
        let bind = |(alias, member): (&'a str, Option<&'a str>)| {
            let module = Node::call("require", vec![Node::Text(module.into())]);
            Node::declare(Node::Name(alias), member.into_iter().map(Step::Member).fold(module, Node::then))
        };
        Node::Block(bindings.into_iter().map(bind).collect())
    }

    fn declarations(&mut self) -> Node<'a> {
        let mut declarations = Vec::new();
        while declarations.is_empty() || self.eat(",") {
            let target = self.operand();
            if self.eat_here(":") {
                self.skip_to(&["=", ";"]);
            }
            declarations
                .push(Node::declare(target, if self.eat("=") { self.expression() } else { Node::Nothing }));
        }
        if declarations.len() == 1 { declarations.remove(0) } else { Node::Block(declarations) }
    }
}
