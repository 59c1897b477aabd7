//! Lists, maps, and the built-in functions that make them.

use std::rc::Rc;

use super::library::Data;
use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::effect::Text;

impl<'a> Interpreter<'a, '_> {
    /// A method of a list, or of an unknown value that may be one.
    pub(super) fn sequence_method(
        &mut self,
        own: &Value<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let first = arguments.at(0);
        let end = [Value::Number(f64::from(u32::MAX)), Value::Nothing];
        if matches!(
            name,
            "each" | "forEach" | "map" | "filter" | "select" | "reject" | "some" | "find" | "findIndex"
        ) {
            return matches!(first, Value::Function(_) | Value::Module(_))
                .then(|| self.visit(own, name, &first));
        }
        match name {
            "append" | "push" | "add" => self.splice(own, &end, arguments.positional.clone()),
            "extend" => {
                let items = self.items(&first);
                self.splice(own, &end, items);
            }
            "insert" => self.splice(own, &[first.clone(), first], vec![arguments.at(1)]),
            "unshift" => self.splice(own, &[0.into(), 0.into()], arguments.positional.clone()),
            "splice" => {
                let last = arguments
                    .positional
                    .get(1)
                    .map_or(Value::Nothing, |count| self.binary("+", &first, count));
                self.splice(own, &[first, last], arguments.positional.get(2..).unwrap_or_default().to_vec());
            }
            "join" => {
                return Some(self.join(
                    own,
                    first.known().unwrap_or(if self.language == Language::Ruby { "" } else { "," }),
                ));
            }
            _ => return self.list_method(own, name, first, arguments),
        }
        Some(Value::Nothing)
    }

    fn list_method(
        &mut self,
        own: &Value<'a>,
        name: &str,
        first: Value<'a>,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let Value::List(list) = *own else { return None };
        Some(match name {
            "length" | "size"
                if self.lists[list].iter().any(Value::is_unknown) && self.lists[list].len() == 1 =>
            {
                Value::unknown()
            }
            "length" | "size" => self.lists[list].len().into(),
            "includes" | "include?" | "has" => self.contains(own, &first).into(),
            "slice" | "copy" => self.slice(own, &[first, arguments.at(1)]),
            "concat" => self.binary("+", own, &first),
            "sort" => own.clone(),
            "toReversed" => {
                let items = self.items(own).into_iter().rev().collect();
                self.list(items)
            }
            "pop" | "shift" => {
                let at = if matches!(first, Value::Nothing) {
                    Value::Number(if name == "pop" { -1.0 } else { 0.0 })
                } else {
                    first
                };
                let item = self.index(own, &at);
                self.set(own, &at, None);
                item
            }
            "index" | "indexOf" | "remove" => {
                let at =
                    self.items(own).iter().position(|item| self.equal(item, &first) == Some(true))?.into();
                if name == "remove" {
                    self.set(own, &at, None);
                }
                at
            }
            _ => return None,
        })
    }

    fn visit(&mut self, own: &Value<'a>, name: &str, callback: &Value<'a>) -> Value<'a> {
        let (mut kept, mut found, mut sure) = (Vec::new(), None, !own.is_unknown());
        self.each(own, &mut |interpreter, item, index| {
            let indexed =
                interpreter.language == Language::JavaScript && matches!(callback, Value::Function(_));
            let given = [item.clone(), index.into()].into_iter().take(1 + usize::from(indexed)).collect();
            let result = interpreter.call(callback, Arguments::of(given));
            let truth = interpreter.truth(&result);
            if name == "map" {
                return kept.push(result);
            }
            sure &= truth.is_some() || matches!(name, "each" | "forEach");
            if truth != Some(name == "reject") {
                found.get_or_insert(index);
                kept.push(item);
            }
        });
        self.guessed |= !sure;
        match name {
            "some" | "find" | "findIndex" if !sure => self.blend([own]).into(),
            "some" => Value::Bool(found.is_some()),
            "find" => kept.into_iter().next().unwrap_or_default(),
            "findIndex" => found.map_or(Value::Number(-1.0), Value::from),
            _ => self.list(kept),
        }
    }

    pub(super) fn map_method(
        &mut self,
        map: usize,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let (own, first) = (Value::Map(map), arguments.at(0));
        Some(match name {
            "group" => self.index(&own, &if matches!(first, Value::Nothing) { 0.into() } else { first }),
            "start" | "end" if arguments.positional.is_empty() => self.index(&own, &name.into()),
            "length" => self.maps[map].len().into(),
            "get" | "fetch" | "pop" | "delete" | "setdefault" => {
                let place = self.entry(map, first.known()?);
                let value = place.map_or_else(|| arguments.at(1), |place| self.maps[map][place].1.clone());
                if !matches!(name, "get" | "fetch") {
                    self.set(&own, &first, (name == "setdefault").then(|| value.clone()));
                }
                value
            }
            "update" | "merge!" => {
                let given = if let Value::Map(other) = first { self.maps[other].clone() } else { Vec::new() };
                for (key, value) in given.into_iter().chain(arguments.named.iter().cloned()) {
                    self.set(&own, &Value::Text(key), Some(value));
                }
                own
            }
            "keys" | "values" | "items" => {
                let items = self.maps[map].clone().into_iter().map(|(key, value)| match name {
                    "keys" => Value::Text(key),
                    "values" => value,
                    _ => self.list(vec![Value::Text(key), value]),
                });
                let items = items.collect();
                self.list(items)
            }
            _ => return None,
        })
    }

    pub(super) fn data_operation(&mut self, operation: Data, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        let first = arguments.at(0);
        let items = match operation {
            Data::Same => return Some(first),
            Data::Text => return Some(Value::Text(self.text(&first))),
            Data::Integer => {
                return self
                    .text(&first)
                    .trim()
                    .parse::<f64>()
                    .ok()
                    .map(|number| Value::Number(number.trunc()));
            }
            Data::ParseJson => return Some(self.parse_json(&first)),
            Data::DumpJson => return Some(self.dump_call(arguments)),
            Data::PhpReplace => {
                let text = self.text(&arguments.at(2));
                return Some(self.replace(&text, &first, &arguments.at(1), usize::MAX).0);
            }
            Data::Buffer if !matches!(arguments.at(1).known(), Some("base64" | "hex")) => return Some(first),
            Data::Buffer | Data::DecodeBase64 | Data::Dedent | Data::Quote | Data::EscapePattern => {
                let text = self.text(&first);
                return Some(self.built(transform(operation, &text)));
            }
            Data::Words => {
                let text = self.text(&first);
                // With quotes in it, the line stays one word, which is given to the shell.
                return Some(if text.contains(['"', '\'']) {
                    first
                } else {
                    self.pieces(&text, text.split_whitespace())
                });
            }
            Data::List | Data::Dictionary if matches!(first, Value::Nothing) => {
                return Some(if operation == Data::List {
                    self.list(Vec::new())
                } else {
                    self.map(arguments.named.clone())
                });
            }
            Data::Range => return self.range(arguments),
            _ if first.is_unknown() => return None,
            _ => self.items(&first),
        };
        let items = match operation {
            Data::Any | Data::All => {
                let truths: Vec<_> = items.iter().map(|item| self.truth(item)).collect();
                let decisive = operation == Data::Any;
                let decided = truths.contains(&Some(decisive));
                return Some((decided || !truths.contains(&None)).then_some(decided == decisive).into());
            }
            Data::Dictionary => {
                let entry = |item: &Value<'a>| match first {
                    Value::Map(_) => (self.text(item), self.index(&first, item)),
                    _ => {
                        let key = self.index(item, &0.into());
                        (self.text(&key), self.index(item, &1.into()))
                    }
                };
                let entries: Vec<(Rc<Text>, _)> =
                    items.iter().map(entry).chain(arguments.named.iter().cloned()).collect();
                return Some(self.map(entries));
            }
            Data::Enumerate => {
                let start = arguments.get(1, "start").position(usize::MAX / 2).unwrap_or(0);
                let number = |at: usize, item: &Value<'a>| {
                    if item.is_unknown() { Value::unknown() } else { (start + at).into() }
                };
                items
                    .into_iter()
                    .enumerate()
                    .map(|(at, item)| self.list(vec![number(at, &item), item]))
                    .collect()
            }
            Data::Zip => items
                .into_iter()
                .zip(self.items(&arguments.at(1)))
                .map(|(a, b)| self.list(vec![a, b]))
                .collect(),
            _ => items,
        };
        Some(self.list(items))
    }

    fn range(&mut self, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        /// Longer than a source file, a range is a computation.
        const MOST: i64 = 5_000;
        let (start, end, step) =
            match *arguments.positional.iter().map(Value::integer).collect::<Option<Vec<_>>>()? {
                [end] => (0, end, 1),
                [start, end] => (start, end, 1),
                [start, end, step] => (start, end, step),
                _ => return None,
            };
        let count = end.checked_sub(start)?.checked_add(step - step.signum())?.checked_div(step)?;
        let numbers = (0..count).map(|turn| Value::Number((start + turn * step) as f64));
        (count <= MOST && self.needs_text).then(|| self.list(numbers.collect()))
    }
}

fn transform(operation: Data, text: &Text) -> Text {
    text.derive(match operation {
        Data::Quote => format!("'{}'", text.replace('\'', r"'\''")),
        Data::EscapePattern => regex::escape(text),
        Data::Dedent => {
            let margins = text
                .lines()
                .filter(|line| !line.trim().is_empty())
                .map(|line| line.len() - line.trim_start().len());
            let margin = margins.min().unwrap_or(0);
            text.split_inclusive('\n')
                .map(|line| {
                    if line.trim().is_empty() {
                        line.trim_start_matches([' ', '\t'])
                    } else {
                        crate::strings::tail(line, margin)
                    }
                })
                .collect()
        }
        _ => return text.decode_base64(),
    })
}
