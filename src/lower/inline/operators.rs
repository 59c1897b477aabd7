//! Operators, fields, items and slices.

use std::ops::Range;
use std::rc::Rc;

use super::value::{Arguments, Value};
use super::{Interpreter, Language, library};
use crate::effect::{Source, Text};
use crate::paths::secrets::is_dotenv;

impl<'a> Interpreter<'a, '_> {
    pub(super) fn binary(&mut self, sign: &str, left: &Value<'a>, right: &Value<'a>) -> Value<'a> {
        match (sign, left, right) {
            ("==" | "!=", ..) => self.equal(left, right).map(|equal| equal == (sign == "==")).into(),
            ("in" | "not in", ..) => self.contains(right, left).map(|found| found == (sign == "in")).into(),
            (
                "+" | "-" | "*" | "/" | "//" | "%" | "<" | "<=" | ">" | ">=",
                Value::Number(a),
                Value::Number(b),
            ) => arithmetic(sign, *a, *b),
            ("<" | "<=" | ">" | ">=", ..) => Value::unknown(),
            ("|", Value::Number(a), Value::Number(b)) => (*a as usize | *b as usize).into(),
            ("/", Value::Path(_), _) | ("/", _, Value::Path(_) | Value::Text(_))
                if self.language == Language::Python =>
            {
                Value::Path(Rc::new(self.join_paths(&[left.clone(), right.clone()], true)))
            }
            ("+", Value::List(_), _) | ("+", _, Value::List(_)) => {
                let items = [self.items(left), self.items(right)].concat();
                self.list(items)
            }
            ("<<", Value::List(_) | Value::File(_), _) => {
                self.method(left.clone(), "push", Arguments::of(vec![right.clone()]))
            }
            ("+" | ".", ..) => {
                let mut joined = Text::clone(&self.text(left));
                joined.append(&self.text(right));
                self.built(joined)
            }
            ("*", Value::Text(text), Value::Number(times))
                if (0.0..65536.0).contains(&(text.len() as f64 * times)) =>
            {
                self.built(text.derive(text.repeat(*times as usize)))
            }
            ("%", Value::Text(text), _) => {
                let values =
                    if matches!(right, Value::List(_)) { self.items(right) } else { vec![right.clone()] };
                self.percent_format(text, &values)
            }
            _ => self.blend([left, right]).into(),
        }
    }

    pub(super) fn equal(&self, left: &Value<'a>, right: &Value<'a>) -> Option<bool> {
        match (left, right) {
            (Value::Omitted, Value::Text(word)) => {
                Some(self.launch.args.iter().any(|arg| arg.value == word.value))
            }
            (Value::Omitted, other) => Some(matches!(other, Value::Nothing)),
            (Value::Module(a), Value::Module(b)) if &**a == "require.main" && &**b == "module" => Some(true),
            _ if left.is_unknown() || right.is_unknown() => None,
            (Value::Number(a), Value::Number(b)) => Some(a == b),
            (Value::Bool(a), Value::Bool(b)) => Some(a == b),
            (Value::Nothing, other) | (other, Value::Nothing) => Some(matches!(other, Value::Nothing)),
            _ => Some(left.known()? == right.known()?),
        }
    }

    pub(super) fn contains(&mut self, container: &Value<'a>, wanted: &Value<'a>) -> Option<bool> {
        if let Value::Text(text) = container {
            self.machine.spend(text.len() / 16);
            let found = text.contains(wanted.known()?);
            return (found || text.known().is_some()).then_some(found);
        }
        if matches!(wanted, Value::Omitted) {
            return Some(self.items(container).iter().any(|item| self.equal(wanted, item) == Some(true)));
        }
        let answers: Vec<_> = self.items(container).iter().map(|item| self.equal(item, wanted)).collect();
        let found = answers.contains(&Some(true));
        (found || !answers.contains(&None)).then_some(found)
    }

    pub(super) fn member(&mut self, value: Value<'a>, name: &str) -> Value<'a> {
        match (&value, name) {
            (Value::Module(module), _)
                if library::is_environment(module) && !matches!(name, "to_h" | "inspect") =>
            {
                self.machine.variable(name).into()
            }
            (Value::Module(module), _) if &**module == library::PARSED_ARGUMENTS => self.option(name),
            (Value::Module(module), _) if module.len() < 200 => self.global(&format!("{module}.{name}")),
            (Value::Map(map), _) if self.language != Language::Ruby => match self.entry(*map, name) {
                Some(place) => self.maps[*map][place].1.clone(),
                None if self.language == Language::JavaScript => Value::Nothing,
                None => Value::unknown(),
            },
            (Value::Text(_), "stdout" | "output" | "text" | "content" | "data") => value,
            (Value::Text(path), "name") if path.starts_with("/tmp/") => value,
            (Value::Text(_), "returncode" | "status" | "status_code" | "ok") => Value::unknown(),
            (Value::Path(_), _) | (Value::File(_), "name") | (_, "length") => {
                self.method(value, name, Arguments::default())
            }
            _ if self.language == Language::Ruby => self.method(value, name, Arguments::default()),
            _ => self.blend([&value]).into(),
        }
    }

    /// The value of a command-line option, as an argument parser would give it.
    fn option(&self, name: &str) -> Value<'a> {
        let flag = format!("--{}", name.replace('_', "-"));
        let mut args = self.launch.args.iter().skip_while(|arg| arg.split('=').next() != Some(&flag));
        match (args.next().map(|arg| arg.split_once('=')), args.next()) {
            (None, _) => Value::Omitted,
            (Some(Some((_, value))), _) => value.into(),
            (_, Some(value)) if !value.starts_with('-') => value.clone().into(),
            _ => Value::Bool(true),
        }
    }

    pub(super) fn entry(&mut self, map: usize, key: &str) -> Option<usize> {
        self.charge(self.maps[map].len() / 16);
        self.maps[map].iter().rposition(|(known, _)| known.value == key)
    }

    pub(super) fn index(&mut self, value: &Value<'a>, key: &Value<'a>) -> Value<'a> {
        let found = match value {
            Value::List(list) => {
                key.position(self.lists[*list].len()).map(|at| match self.lists[*list].get(at) {
                    None if self.language == Language::JavaScript => Value::Nothing,
                    item => item.cloned().unwrap_or_else(Value::unknown),
                })
            }
            Value::Map(map) => {
                let key = self.text(key);
                self.entry(*map, &key).map(|place| self.maps[*map][place].1.clone())
            }
            // One setting of a `.env`, or of a copy of the environment, is only that setting.
            Value::Text(text) if text.known().is_none() && text.sources.iter().any(holds_settings) => {
                key.known().map(|name| self.machine.variable(name).into())
            }
            Value::Text(text) => {
                let at = text.known().and_then(|known| key.position(known.len()));
                at.and_then(|at| text.get(at..)?.chars().next()).map(|c| text.derive(c.to_string()).into())
            }
            Value::Module(name) if &**name == "Dir" => {
                Some(self.method(value.clone(), "glob", Arguments::of(vec![key.clone()])))
            }
            Value::Module(_) => key.known().map(|name| self.member(value.clone(), name)),
            _ => None,
        };
        found.unwrap_or_else(|| self.blend([value]).into())
    }

    /// Positions in text are counted in bytes, as `find` and `len` give them here.
    pub(super) fn slice(&mut self, value: &Value<'a>, ends: &[Value<'a>; 2]) -> Value<'a> {
        match value {
            Value::List(list) => {
                range(ends, self.lists[*list].len()).map(|range| self.list(self.lists[*list][range].to_vec()))
            }
            Value::Text(text) => {
                let part = text.known().and_then(|known| known.get(range(ends, known.len())?));
                part.map(|part| self.built(text.derive(part)))
            }
            _ => None,
        }
        .unwrap_or_else(|| self.blend([value]).into())
    }

    pub(super) fn splice(&mut self, container: &Value<'a>, ends: &[Value<'a>; 2], items: Vec<Value<'a>>) {
        let Value::List(list) = *container else { return self.note_added(container, &items) };
        let length = self.lists[list].len();
        let range = range(ends, length);
        self.guessed |= range.is_none();
        self.charge(length / 64);
        self.lists[list].splice(range.unwrap_or(length..length), items);
    }

    /// Sets an item or a field, or with `None` removes it.
    pub(super) fn set(&mut self, container: &Value<'a>, key: &Value<'a>, value: Option<Value<'a>>) {
        match container {
            Value::Map(map) => {
                let key = self.text(key);
                match (self.entry(*map, &key), value) {
                    (Some(place), Some(value)) => self.maps[*map][place].1 = value,
                    (Some(place), None) => drop(self.maps[*map].remove(place)),
                    (None, value) => self.maps[*map].extend(value.map(|value| (key, value))),
                }
            }
            Value::Module(name) if library::is_environment(name) => {
                if let (Some(name), Some(value)) = (key.known(), value) {
                    let value = Text::clone(&self.text(&value));
                    self.machine.set_variable(name, value);
                    self.machine.export(name);
                }
            }
            _ => {
                let next = key
                    .integer()
                    .filter(|&at| at != -1)
                    .map_or(Value::Nothing, |at| Value::Number(at as f64 + 1.0));
                self.splice(container, &[key.clone(), next], value.into_iter().collect());
            }
        }
    }
}

fn range([start, end]: &[Value<'_>; 2], length: usize) -> Option<Range<usize>> {
    let position = |end: &Value<'_>, default| {
        if matches!(end, Value::Nothing) { Some(default) } else { end.position(length) }
    };
    let start = position(start, 0)?;
    Some(start..position(end, length)?.max(start))
}

fn arithmetic(sign: &str, a: f64, b: f64) -> Value<'static> {
    match sign {
        "+" => Value::Number(a + b),
        "-" => Value::Number(a - b),
        "*" => Value::Number(a * b),
        "/" => Value::Number(a / b),
        "//" => Value::Number((a / b).floor()),
        "%" => Value::Number(a.rem_euclid(b)),
        "<" => Value::Bool(a < b),
        "<=" => Value::Bool(a <= b),
        ">" => Value::Bool(a > b),
        _ => Value::Bool(a >= b),
    }
}

fn holds_settings(source: &Source) -> bool {
    matches!(source, Source::Environment { .. }) || matches!(source, Source::File(file) if is_dotenv(file))
}
