//! Blocks, conditions and loops.

use super::Interpreter;
use super::value::Value;
use crate::effect::Source;
use crate::strings::NameMap;
use crate::syntax::script::Node;

/// Where the code goes next.
#[derive(Debug, Default)]
pub(super) enum Flow<'a> {
    #[default]
    Next,
    Break,
    Continue,
    Return(Value<'a>),
    Exit,
}

impl<'a> Interpreter<'a, '_> {
    pub(super) fn block(&mut self, statements: &'a [Node<'a>]) -> Value<'a> {
        // A function may be called above its definition.
        for statement in statements.iter().filter(|statement| matches!(statement, Node::Function(_))) {
            self.evaluate(statement);
        }
        let mut last = Value::Nothing;
        for statement in statements {
            last = self.evaluate(statement);
            if !matches!(self.flow, Flow::Next) {
                break;
            }
        }
        last
    }

    /// Evaluates code that may not really run. It can therefore end nothing around it.
    pub(super) fn perhaps(&mut self, node: &'a Node<'a>) -> Value<'a> {
        let outer = std::mem::replace(&mut self.uncertain, true);
        let value = self.evaluate(node);
        self.uncertain = outer;
        self.output_exact = false;
        self.guessed |= self.line_loops > 0;
        self.flow = Flow::Next;
        value
    }

    pub(super) fn branch(&mut self, branches: &'a [[Node<'a>; 2]]) -> Value<'a> {
        let mut possible = Vec::new();
        for [condition, body] in branches {
            let condition = self.evaluate(condition);
            let truth = self.truth(&condition);
            match truth {
                Some(false) => continue,
                Some(true) if possible.is_empty() => return self.evaluate(body),
                _ => possible.push(body),
            }
            if truth.is_some() {
                break;
            }
        }
        // The first branch is the likeliest, so it goes last and its writes are the ones that stay.
        let values: Vec<_> = possible.into_iter().rev().map(|body| self.perhaps(body)).collect();
        if values.is_empty() {
            Value::Nothing
        } else {
            self.blend(values.iter().filter(|value| matches!(value, Value::Text(_)))).into()
        }
    }

    pub(super) fn logical(&mut self, left: Value<'a>, is_or: bool, right: &'a Node<'a>) -> Value<'a> {
        match self.truth(&left) {
            Some(truth) if truth == is_or => left,
            Some(_) => self.evaluate(right),
            None => match self.perhaps(right) {
                Value::Bool(truth) if truth == is_or => Value::Bool(truth),
                Value::Nothing if !is_or => Value::Nothing,
                Value::Omitted if !is_or => Value::Omitted,
                right => self.blend([&left, &right]).into(),
            },
        }
    }

    pub(super) fn for_loop(&mut self, [target, over, body]: &'a [Node<'a>; 3]) -> Value<'a> {
        let over = self.evaluate(over);
        self.each(&over, &mut |interpreter, item, _| {
            interpreter.assign(target, item, true);
            interpreter.evaluate(body);
        });
        Value::Nothing
    }

    /// Runs `turn` on each item and its index, or once on an unknown item where there are too many.
    pub(super) fn each(&mut self, over: &Value<'a>, turn: &mut dyn FnMut(&mut Self, Value<'a>, usize)) {
        let items = self.items(over);
        let from_file = items.first().is_some_and(|first| {
            !first.is_unknown()
                && self.text(first).sources.iter().any(|source| matches!(source, Source::File(_)))
        });
        self.line_loops += usize::from(from_file);
        let certain = self.uncertain;
        for (index, item) in items.into_iter().enumerate() {
            let weary = index > 0 && self.is_weary();
            let item = if weary { self.blend([&item]).into() } else { item };
            self.uncertain = certain || item.is_unknown();
            self.guessed |= weary;
            self.output_exact &= !self.uncertain;
            turn(self, item, index);
            if self.uncertain && !certain {
                self.flow = Flow::Next;
            }
            if !self.goes_round() || weary {
                break;
            }
        }
        self.uncertain = certain;
        self.line_loops -= usize::from(from_file);
    }

    fn goes_round(&mut self) -> bool {
        let again = matches!(self.flow, Flow::Next | Flow::Continue);
        if again || matches!(self.flow, Flow::Break) {
            self.flow = Flow::Next;
        }
        again
    }

    fn while_loop(&mut self, [condition, body]: &'a [Node<'a>; 2]) {
        /// `while True` usually ends on something that cannot be known here.
        const ENDLESS_TURNS: usize = 3;
        for turn in 0.. {
            let value = self.evaluate(condition);
            let endless = turn >= ENDLESS_TURNS && matches!(condition, Node::Bool(_) | Node::Number(_));
            match self.truth(&value) {
                Some(false) => return,
                Some(true) if !endless && !self.is_weary() => drop(self.evaluate(body)),
                _ => {
                    self.guessed = true;
                    return drop(self.perhaps(body));
                }
            }
            if !self.goes_round() {
                return;
            }
        }
    }

    pub(super) fn control(&mut self, node: &'a Node<'a>) -> Value<'a> {
        match node {
            Node::While(parts) => self.while_loop(parts),
            // A project's script has many paths that this run will not take.
            Node::Handler(body) if !self.is_scripted() => {
                let guessed = self.guessed;
                self.scopes.push(NameMap::default());
                self.perhaps(body);
                self.scopes.pop();
                self.guessed = guessed;
            }
            Node::Collect(body) => {
                let list = self.list(Vec::new());
                self.collecting.push(self.lists.len() - 1);
                self.evaluate(body);
                self.collecting.pop();
                return list;
            }
            Node::Yield(item) => {
                let item = self.evaluate(item);
                if let Some(&list) = self.collecting.last() {
                    self.lists[list].push(item);
                }
            }
            Node::Return(value) => self.flow = Flow::Return(self.evaluate(value)),
            _ => {}
        }
        Value::Nothing
    }
}
