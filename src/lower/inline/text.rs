//! String methods.

use std::rc::Rc;

use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::effect::Text;
use crate::strings::{head, tail};

impl<'a> Interpreter<'a, '_> {
    pub(super) fn lines(&mut self, text: &Text, keeps_breaks: bool) -> Value<'a> {
        match text.known() {
            Some(known) if keeps_breaks => self.pieces(text, known.split_inclusive('\n')),
            Some(known) => self.pieces(text, known.lines()),
            None => text.obscured().into(),
        }
    }

    pub(super) fn text_method(
        &mut self,
        text: &Rc<Text>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let (own, first) = (Value::Text(Rc::clone(text)), arguments.at(0));
        let python = self.language == Language::Python;
        Some(match name {
            "encode" | "decode" | "toString" | "to_s" | "read" | "text" | "freeze" | "dup" => own,
            "replace" | "replaceAll" | "sub" | "gsub" => {
                let all = python || matches!(name, "replaceAll" | "gsub");
                let most = arguments.at(2).integer().and_then(|most| usize::try_from(most).ok());
                self.replace(text, &first, &arguments.at(1), most.unwrap_or(if all { usize::MAX } else { 1 }))
                    .0
            }
            "join" if python => self.join(&first, text),
            "format" => self.brace_format(text, arguments),
            "includes" | "include?" => self.contains(&own, &first).into(),
            "slice" | "substring" => self.slice(&own, &[first, arguments.at(1)]),
            "match" | "match?" => self.regex_method(&first, "search", &Arguments::of(vec![own]))?,
            "splitlines" | "lines" | "readlines" => {
                let keeps_breaks =
                    name != "splitlines" || self.truth(&arguments.get(0, "keepends")) == Some(true);
                self.lines(text, keeps_breaks)
            }
            "strip" | "lstrip" | "rstrip" | "trim" | "trimStart" | "trimEnd" | "chomp" => {
                let strips = |c: char| first.known().map_or(c.is_whitespace(), |set| set.contains(c));
                let left = if matches!(name, "rstrip" | "trimEnd" | "chomp") {
                    text
                } else {
                    text.trim_start_matches(strips)
                };
                self.built(text.derive(if matches!(name, "lstrip" | "trimStart") {
                    left
                } else {
                    left.trim_end_matches(strips)
                }))
            }
            "lower" | "toLowerCase" | "downcase" => self.built(text.derive(text.to_lowercase())),
            "upper" | "toUpperCase" | "upcase" => self.built(text.derive(text.to_uppercase())),
            "startswith" | "startsWith" | "start_with?" | "endswith" | "endsWith" | "end_with?" => {
                let wanted = if matches!(first, Value::List(_)) { self.items(&first) } else { vec![first] };
                let fits = |end: &str| {
                    if name.starts_with("start") { text.starts_with(end) } else { text.ends_with(end) }
                };
                let found = wanted.iter().filter_map(Value::known).any(fits);
                (found || (text.known().is_some() && wanted.iter().all(|end| end.known().is_some())))
                    .then_some(found)
                    .into()
            }
            "length" | "size" | "count" | "find" | "index" | "indexOf" | "rfind" | "rindex"
            | "lastIndexOf"
                if arguments.callback().is_none() =>
            {
                self.machine.spend(text.len() / 16);
                text.known()
                    .and_then(|known| measure(known, name, arguments))
                    .map_or_else(Value::unknown, Value::Number)
            }
            "split" | "rsplit" | "partition" | "rpartition" => {
                self.split(text, name, arguments).unwrap_or_else(|| text.obscured().into())
            }
            _ => return None,
        })
    }

    fn split(&mut self, text: &Text, name: &str, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        let (known, first) = (text.known()?, arguments.at(0));
        let cuts = arguments.get(1, "maxsplit").integer().filter(|_| self.language == Language::Python);
        let most = cuts
            .and_then(|cuts| usize::try_from(cuts).ok())
            .map_or(usize::MAX, |cuts| cuts.saturating_add(1));
        let parts: Vec<&str> = match (name, &first) {
            (_, Value::Nothing) if cuts.is_none() => known.split_whitespace().collect(),
            (_, Value::Regex(pattern, _)) => {
                let (mut parts, mut at) = (Vec::new(), 0);
                for groups in pattern.find(known, usize::MAX)? {
                    let gap = groups.first()?.clone()?;
                    parts.push(known.get(at..gap.start)?);
                    at = gap.end;
                }
                parts.into_iter().chain([tail(known, at)]).collect()
            }
            (_, separator) => match (name, separator.known().filter(|separator| !separator.is_empty())?) {
                ("split", separator) => known.splitn(most, separator).collect(),
                ("rsplit", separator) => {
                    known.rsplitn(most, separator).collect::<Vec<_>>().into_iter().rev().collect()
                }
                ("partition", separator) => {
                    known.split_once(separator).map_or(vec![known, "", ""], |(a, b)| vec![a, separator, b])
                }
                (_, separator) => {
                    known.rsplit_once(separator).map_or(vec!["", "", known], |(a, b)| vec![a, separator, b])
                }
            },
        };
        Some(self.pieces(text, parts.into_iter()))
    }

    pub(super) fn join(&mut self, items: &Value<'a>, separator: &str) -> Value<'a> {
        let mut joined = Text::default();
        for (index, item) in self.items(items).iter().enumerate() {
            let item = self.text(item);
            if !self.machine.spend(item.len() + separator.len()) {
                break;
            }
            joined.value.push_str(if index > 0 { separator } else { "" });
            joined.append(&item);
        }
        joined.into()
    }

    /// `"{} {name}".format(…)`.
    fn brace_format(&mut self, template: &Text, arguments: &Arguments<'a>) -> Value<'a> {
        let (mut result, mut rest, mut next) = (template.derive(""), template.value.as_str(), 0..);
        while let Some(at) = rest.find(['{', '}']).filter(|_| self.charge(1)) {
            result.value.push_str(head(rest, at));
            let (brace, after) = (head(tail(rest, at), 1), tail(rest, at + 1));
            let Some((field, after)) =
                after.split_once('}').filter(|_| brace == "{" && !after.starts_with('{'))
            else {
                result.value.push_str(brace);
                rest = after.strip_prefix(brace).unwrap_or(after);
                continue;
            };
            let position = if field.is_empty() { next.next() } else { field.parse().ok() };
            let value =
                self.text(&position.map_or_else(|| arguments.get(usize::MAX, field), |at| arguments.at(at)));
            if self.machine.spend(value.len()) {
                result.append(&value);
            }
            rest = after;
        }
        result.value.push_str(rest);
        result.into()
    }

    /// `"%s" % values`.
    pub(super) fn percent_format(&mut self, template: &Text, values: &[Value<'a>]) -> Value<'a> {
        let (mut result, mut rest, mut values) =
            (template.derive(""), template.value.as_str(), values.iter());
        while let Some((before, after)) = rest.split_once('%').filter(|_| self.charge(1)) {
            result.value.push_str(before);
            let letter = after.find(|c: char| c.is_ascii_alphabetic() || c == '%').unwrap_or(after.len());
            let value = if after.starts_with('%') {
                Rc::new("%".into())
            } else {
                self.text(values.next().unwrap_or(&Value::Nothing))
            };
            if self.machine.spend(value.len()) {
                result.append(&value);
            }
            rest = tail(after, letter + 1);
        }
        result.value.push_str(rest);
        result.into()
    }
}

fn measure(text: &str, name: &str, arguments: &Arguments<'_>) -> Option<f64> {
    if matches!(name, "length" | "size") {
        return Some(text.len() as f64);
    }
    let bound = |at: usize, default| {
        arguments.positional.get(at).map_or(Some(default), |end| end.position(text.len()))
    };
    let (mut start, mut end) = (bound(1, 0)?, bound(2, text.len())?);
    if name == "lastIndexOf" && start > 0 {
        (start, end) = (0, start);
    }
    let (part, wanted) = (text.get(start..end)?, arguments.positional.first()?.known()?);
    let found = match name {
        "count" => return Some(part.matches(wanted).count() as f64),
        "rfind" | "rindex" | "lastIndexOf" => part.rfind(wanted),
        _ => part.find(wanted),
    };
    // Python's `index` fails where `find` gives -1, and the code goes no further.
    found.map(|at| (start + at) as f64).or((!name.ends_with("index")).then_some(-1.0))
}
