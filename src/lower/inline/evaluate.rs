//! Expressions, names and assignment.

use std::rc::Rc;

use super::value::{Arguments, Entries, Value};
use super::{Interpreter, Language, flow::Flow};
use crate::effect::Text;
use crate::limits;
use crate::syntax::script::{Assignment, Node, Step};

impl<'a> Interpreter<'a, '_> {
    pub(super) fn evaluate(&mut self, node: &'a Node<'a>) -> Value<'a> {
        if !self.charge(1) {
            self.flow = Flow::Exit;
            return Value::Nothing;
        }
        if self.depth + self.machine.depth() * limits::INLINE_LEVELS_PER_COMMAND > limits::INLINE_DEPTH {
            self.machine.refuse(limits::INLINE_NESTING.exceeded());
            return Value::Nothing;
        }
        self.depth += 1;
        let value = match node {
            Node::Chain(first, steps) => self.chain(first, steps),
            Node::Block(statements) => self.block(statements),
            Node::If(branches) => self.branch(branches),
            Node::For(parts) => self.for_loop(parts),
            Node::Assign(assignment) => self.assignment(assignment),
            Node::Template(_)
            | Node::List(_)
            | Node::Map(_)
            | Node::Pair(_)
            | Node::Not(_)
            | Node::Spread(_) => self.compound(node),
            Node::While(_) | Node::Handler(_) | Node::Collect(_) | Node::Yield(_) | Node::Return(_) => {
                self.control(node)
            }
            _ => self.leaf(node),
        };
        self.depth -= 1;
        value
    }

    fn leaf(&mut self, node: &'a Node<'a>) -> Value<'a> {
        match node {
            Node::Nothing => return Value::Nothing,
            Node::Bool(truth) => return Value::Bool(*truth),
            Node::Number(number) => return Value::Number(*number),
            Node::Text(text) => return self.built(Text::from(&**text)),
            Node::Regex(source, flags) => return self.regex_literal(source, flags),
            Node::Name(name) => return self.lookup(name),
            Node::Module(name) => return self.global(name),
            Node::Function(function) => {
                if !function.name.is_empty() {
                    self.bind(function.name, Value::Function(function), true);
                }
                return Value::Function(function);
            }
            Node::Class(name, members) => self.define_class(name, members),
            Node::Delete(target) => self.store(target, None),
            Node::Break => self.flow = Flow::Break,
            Node::Continue => self.flow = Flow::Continue,
            _ => {}
        }
        Value::unknown()
    }

    fn compound(&mut self, node: &'a Node<'a>) -> Value<'a> {
        match node {
            Node::Template(parts) => {
                let mut joined = Text::default();
                for part in parts {
                    let value = self.evaluate(part);
                    let text = self.text(&value);
                    if self.machine.spend(text.len()) {
                        joined.append(&text);
                    }
                }
                joined.into()
            }
            Node::List(items) => {
                let items = self.arguments(items).positional;
                self.list(items)
            }
            Node::Map(items) => {
                let entries = self.arguments(items).named;
                self.map(entries)
            }
            Node::Pair(pair) => {
                let pair = vec![self.evaluate(&pair[0]), self.evaluate(&pair[1])];
                self.list(pair)
            }
            Node::Not(inner) => {
                let value = self.evaluate(inner);
                self.truth(&value).map(|truth| !truth).into()
            }
            Node::Spread(inner) => self.evaluate(inner),
            _ => Value::unknown(),
        }
    }

    fn arguments(&mut self, nodes: &'a [Node<'a>]) -> Arguments<'a> {
        let mut arguments = Arguments::default();
        for node in nodes {
            if let Node::Pair(pair) = node {
                let key = self.evaluate(&pair[0]);
                arguments.named.push((self.text(&key), self.evaluate(&pair[1])));
                continue;
            }
            match (node, self.evaluate(node)) {
                (Node::Spread(_), Value::Map(map)) => {
                    self.charge(self.maps[map].len());
                    arguments.named.extend_from_slice(&self.maps[map]);
                }
                (Node::Spread(_), value) => arguments.positional.extend(self.items(&value)),
                (_, value) => arguments.positional.push(value),
            }
        }
        arguments
    }

    fn chain(&mut self, first: &'a Node<'a>, mut steps: &'a [Step<'a>]) -> Value<'a> {
        self.model_call(first, steps);
        let mut value = self.evaluate(first);
        loop {
            (value, steps) = match steps {
                [] => return value,
                _ if !self.charge(1) => return Value::Nothing,
                [Step::Member(name), Step::Call(arguments), rest @ ..] => {
                    let arguments = self.arguments(arguments);
                    (self.method(value, name, arguments), rest)
                }
                [Step::Call(arguments), rest @ ..] => {
                    let arguments = self.arguments(arguments);
                    (self.call(&value, arguments), rest)
                }
                [step, rest @ ..] => (self.step(value, step), rest),
            };
        }
    }

    fn step(&mut self, value: Value<'a>, step: &'a Step<'a>) -> Value<'a> {
        match step {
            Step::Member(name) => self.member(value, name),
            Step::Index(index) => {
                let index = self.evaluate(index);
                self.index(&value, &index)
            }
            Step::Slice(ends) => {
                let ends = [self.evaluate(&ends[0]), self.evaluate(&ends[1])];
                self.slice(&value, &ends)
            }
            Step::Binary(sign @ ("&&" | "||"), right) => self.logical(value, *sign == "||", right),
            Step::Binary(sign, right) => {
                let right = self.evaluate(right);
                self.binary(sign, &value, &right)
            }
            Step::Call(_) => value,
        }
    }

    fn lookup(&mut self, name: &str) -> Value<'a> {
        if let Some(value) = self.scopes.iter().rev().find_map(|scope| scope.get(name)) {
            return value.clone();
        }
        let mut imported = self.starred.iter().map(|module| format!("{module}{name}"));
        let imported = imported.find(|name| super::library::operation(name).is_some());
        self.global(imported.as_deref().unwrap_or(name))
    }

    /// Whether a name stands for something that comes from a library which is not modelled.
    pub(super) fn is_unmodelled(&mut self, name: &str) -> bool {
        let value = self.lookup(name);
        value.is_unknown() || matches!(value, Value::Module(_))
    }

    pub(super) fn bind(&mut self, name: &'a str, mut value: Value<'a>, declares: bool) {
        if let ("*", Value::Module(module)) = (name, &value) {
            self.starred.truncate(15);
            return self.starred.push(module.trim_end_matches('*').to_owned());
        }
        let outer = self.scopes.iter().rposition(|scope| !declares && scope.contains_key(name));
        let index = outer.unwrap_or(self.scopes.len() - 1);
        // A flag or a counter that may or may not have changed is no longer known. Text is kept, since the latest
        // value is the likeliest and an unknown one would hide the edit or the path.
        if self.uncertain
            && matches!(value, Value::Bool(_) | Value::Number(_))
            && self.scopes[index].contains_key(name)
        {
            value = Value::unknown();
        }
        self.scopes[index].insert(name, value);
    }

    fn assignment(&mut self, assignment: &'a Assignment<'a>) -> Value<'a> {
        let mut value = self.evaluate(&assignment.value);
        if !assignment.operator.is_empty() {
            let old = self.evaluate(&assignment.target);
            if let (Node::Name(name), Value::Text(_), "+" | ".") =
                (&assignment.target, &old, assignment.operator)
            {
                drop(old);
                return self.extend_text(name, &value);
            }
            value = self.binary(assignment.operator, &old, &value);
        }
        self.assign(&assignment.target, value.clone(), assignment.declares);
        value
    }

    /// Appends in place, which keeps `text += line` linear.
    fn extend_text(&mut self, name: &str, more: &Value<'a>) -> Value<'a> {
        let more = self.text(more);
        if let Some(Value::Text(text)) = self.scopes.iter_mut().rev().find_map(|scope| scope.get_mut(name))
            && self.machine.spend(more.len() + if Rc::strong_count(text) > 1 { text.len() } else { 0 })
        {
            Rc::make_mut(text).append(&more);
        }
        Value::Nothing
    }

    pub(super) fn assign(&mut self, target: &'a Node<'a>, value: Value<'a>, declares: bool) {
        match target {
            Node::Name(name) => self.bind(name, value, declares),
            Node::Spread(inner) => self.assign(inner, value, declares),
            Node::List(targets) => {
                for (position, target) in targets.iter().enumerate() {
                    let item = self.index(&value, &position.into());
                    self.assign(target, item, declares);
                }
            }
            Node::Map(fields) => {
                for field in fields {
                    if let Node::Pair(pair) = field
                        && let [Node::Text(name), target] = &**pair
                    {
                        let item = self.member(value.clone(), name);
                        self.assign(target, item, declares);
                    }
                }
            }
            _ => self.store(target, Some(value)),
        }
    }

    /// Sets or removes an item, a field or a slice.
    fn store(&mut self, target: &'a Node<'a>, value: Option<Value<'a>>) {
        let Node::Chain(first, steps) = target else { return };
        let Some((last, steps)) = steps.split_last() else { return };
        let container = self.chain(first, steps);
        let key = match last {
            Step::Member(name) => Value::from(*name),
            Step::Index(index) => self.evaluate(index),
            Step::Slice(ends) => {
                let ends = [self.evaluate(&ends[0]), self.evaluate(&ends[1])];
                let items = value.map(|value| self.items(&value)).unwrap_or_default();
                return self.splice(&container, &ends, items);
            }
            _ => return,
        };
        self.set(&container, &key, value);
    }

    /// The fields of an options object, where the language has no named arguments.
    pub(super) fn options(&self, arguments: &Arguments<'a>) -> Entries<'a> {
        let object = arguments.positional.iter().rev().find_map(|value| match value {
            Value::Map(map) if self.language == Language::JavaScript => Some(&self.maps[*map]),
            _ => None,
        });
        object.into_iter().flatten().take(64).cloned().collect()
    }
}
