//! The variables of a configuration file, so that a figure or an option means the same once it has a name.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::settings::number;
use crate::strings::{head, listed, tail};
use crate::syntax::outline::{Outline, unquote};

/// Longer values are not put in place, which keeps the result in proportion to the file.
const LONGEST_VALUE: usize = 200;

/// Each name's value; `None` if it is given more than one.
pub(super) struct Variables<'a>(BTreeMap<&'a str, Option<&'a str>>);

impl<'a> Variables<'a> {
    pub(super) fn of(outline: &'a Outline<'a>, text: &'a str, tool: &str) -> Self {
        let mut values = BTreeMap::new();
        let mut define = |name: &'a str, value: &'a str| {
            let value =
                Some(unquote(value)).filter(|value| value.len() <= LONGEST_VALUE && !value.contains('$'));
            values.entry(name).and_modify(|old| *old = value.filter(|_| *old == value)).or_insert(value);
        };
        for line in text.lines().filter(|_| tool == "shell") {
            let line = line.trim_start_matches("export ").trim_start_matches("readonly ");
            for (at, _) in line.match_indices('=') {
                let name = head(line, at).rsplit([' ', '\t', ';', '(', '=']).next().unwrap_or_default();
                // What is assigned in the middle of a line, or in a branch, depends on how the script runs.
                define(name, if name.len() == at { tail(line, at + 1) } else { "$" });
            }
        }
        for node in outline.nodes.iter().filter(|node| !node.value.is_empty()) {
            let parent = node.parent.map(|parent| &outline.nodes[parent]);
            match parent {
                Some(parent) if node.name.is_empty() && number(&node.value).is_some() => {
                    define(parent.name, &node.value);
                }
                Some(parent) if listed("env environment variables vars properties", &parent.key) => {
                    define(node.name, &node.value);
                }
                None if tool == "make" => define(node.name, &node.value),
                _ => {}
            }
        }
        Self(values)
    }

    /// The number that a bare name stands for.
    pub(super) fn figure(&self, name: &str) -> Option<&'a str> {
        self.0.get(name).copied()?.filter(|value| !name.is_empty() && number(value).is_some())
    }

    /// A value with each `$A`, `${A}`, `$(A)`, `{{A}}` and `${{ env.A }}` that is known put in place.
    pub(super) fn expand<'v>(&self, value: &'v str) -> Cow<'v, str> {
        if self.0.is_empty() || !value.contains(['$', '{']) {
            return value.into();
        }
        let (mut expanded, mut rest) = (String::new(), value);
        while let Some(start) = rest.find(['$', '{']) {
            expanded.push_str(head(rest, start));
            rest = tail(rest, start);
            let (text, length) = self.reference(rest).unwrap_or((head(rest, 1), 1));
            expanded.push_str(text);
            rest = tail(rest, length);
        }
        (expanded + rest).into()
    }

    /// The value of the reference that starts this text, and the reference's length.
    fn reference(&self, text: &str) -> Option<(&'a str, usize)> {
        let text = head(text, LONGEST_VALUE);
        let marks = [("${{", "}}"), ("{{", "}}"), ("${", "}"), ("$(", ")"), ("$", "")];
        let (rest, open, close) =
            marks.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, open, close)))?;
        let end = match close {
            "" => rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()),
            _ => rest.find(close)?,
        };
        let name = head(rest, end).trim().trim_start_matches("env.").trim_start_matches('.');
        Some((self.0.get(name).copied().filter(|_| !name.is_empty())??, open.len() + end + close.len()))
    }
}
