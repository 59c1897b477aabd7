//! Loading and dumping JSON, with its keys kept in order so that an edit changes no more than it really would.

use std::rc::Rc;

use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::effect::Text;
use crate::paths::UNKNOWN;
use crate::strings::without_bom;
use crate::syntax::script::{self, Node};

/// A larger document is data, not configuration.
const MOST_BYTES: usize = 128 << 10;
/// A container may hold itself.
const MOST_DEPTH: usize = 16;

impl<'a> Interpreter<'a, '_> {
    pub(super) fn parse_json(&mut self, source: &Value<'a>) -> Value<'a> {
        let text = match source {
            Value::File(file) => Rc::new(self.files.contents(*file).clone()),
            other => self.text(other),
        };
        let json = text.known().map(without_bom).filter(|json| {
            self.needs_text
                && json.len() <= MOST_BYTES
                && serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok()
        });
        match json
            .filter(|json| self.charge(json.len() / 8))
            .and_then(|json| script::expression(json, Language::JavaScript))
        {
            Some(node) => self.literal(&node, &text),
            None => text.obscured().into(),
        }
    }

    fn literal(&mut self, node: &Node<'_>, origin: &Text) -> Value<'a> {
        match node {
            Node::Nothing => Value::Nothing,
            Node::Bool(truth) => Value::Bool(*truth),
            Node::Number(number) => Value::Number(*number),
            Node::Text(text) => origin.derive(&**text).into(),
            Node::List(items) => {
                let items = items.iter().map(|item| self.literal(item, origin)).collect();
                self.list(items)
            }
            Node::Map(fields) => {
                let entry = |field: &Node<'_>| {
                    let Node::Pair(pair) = field else { return None };
                    let key = self.literal(&pair[0], origin);
                    Some((self.text(&key), self.literal(&pair[1], origin)))
                };
                let entries = fields.iter().filter_map(entry).collect();
                self.map(entries)
            }
            _ => origin.obscured().into(),
        }
    }

    pub(super) fn dump_call(&mut self, arguments: &Arguments<'a>) -> Value<'a> {
        let indent = match arguments.get(2, "indent") {
            Value::Text(text) => Some(text.to_string()),
            width => width.position(16).map(|width| " ".repeat(width)),
        };
        let value = arguments.at(0);
        let text =
            if value.is_unknown() { self.blend([&value]) } else { self.dump(&value, indent.as_deref()) };
        match arguments.get(1, "fp") {
            Value::File(file) => self.files.write(file, &text),
            Value::Module(_) => self.output.add_sources(&text.sources),
            _ => {}
        }
        text.into()
    }

    pub(super) fn dump(&mut self, value: &Value<'a>, indent: Option<&str>) -> Text {
        let mut text = Text::default();
        self.write_json(value, indent, 0, &mut text);
        text
    }

    fn write_json(&mut self, value: &Value<'a>, indent: Option<&str>, depth: usize, out: &mut Text) {
        let (brackets, entries): (_, Vec<_>) = match value {
            _ if depth > MOST_DEPTH || (depth > 0 && self.is_weary()) => return out.value.push(UNKNOWN),
            Value::List(list) => {
                (['[', ']'], self.lists[*list].iter().map(|item| (None, item.clone())).collect())
            }
            Value::Map(map) => (
                ['{', '}'],
                self.maps[*map].iter().map(|(key, item)| (Some(Rc::clone(key)), item.clone())).collect(),
            ),
            Value::Nothing => return out.value.push_str("null"),
            Value::Bool(truth) => return out.value.push_str(&truth.to_string()),
            Value::Number(number) => return out.value.push_str(&number.to_string()),
            other => {
                let text = self.text(other);
                self.machine.spend(text.len());
                return out.append(&text.derive(serde_json::Value::from(text.value.as_str()).to_string()));
            }
        };
        let line = |depth| indent.map(|indent| format!("\n{}", indent.repeat(depth))).unwrap_or_default();
        self.charge(1 + entries.len() / 4);
        out.value.push(brackets[0]);
        for (index, (key, item)) in entries.iter().enumerate() {
            out.value.push_str(if index == 0 {
                ""
            } else if indent.is_some() {
                ","
            } else {
                ", "
            });
            out.value.push_str(&line(depth + 1));
            if let Some(key) = key {
                self.write_json(&Value::Text(Rc::clone(key)), None, 0, out);
                out.value.push_str(": ");
            }
            self.write_json(item, indent, depth + 1, out);
        }
        out.value.extend((!entries.is_empty()).then(|| line(depth)));
        out.value.push(brackets[1]);
    }
}
