//! Regular expressions, and replacing text.

use std::rc::Rc;

use super::value::{Arguments, Value};
use super::{Interpreter, Language};
use crate::effect::Text;
use crate::strings::{slice, tail};
use crate::syntax::pattern::{Dialect, Groups, Pattern, Template, TemplateStyle};

/// What compiling a pattern counts as, in steps.
const COMPILING: usize = 1000;

/// Python's flags, as numbers that can be combined.
pub(super) fn flag(name: &str) -> Option<usize> {
    Some(match name {
        "I" | "IGNORECASE" => 2,
        "M" | "MULTILINE" => 8,
        "S" | "DOTALL" => 16,
        "X" | "VERBOSE" => 64,
        _ => return None,
    })
}

impl<'a> Interpreter<'a, '_> {
    fn pattern(&mut self, source: &str, flags: &str) -> Rc<Pattern> {
        let key = format!("{flags}/{source}");
        if !self.patterns.contains_key(&key) {
            self.charge(COMPILING);
        }
        Rc::clone(
            self.patterns.entry(key).or_insert_with(|| Rc::new(Pattern::new(source, Dialect::Perl, flags))),
        )
    }

    pub(super) fn regex_literal(&mut self, source: &str, flags: &str) -> Value<'a> {
        let ruby = self.language == Language::Ruby;
        Value::Regex(
            self.pattern(source, &if ruby { flags.replace('m', "s") + "m" } else { flags.to_owned() }),
            flags.contains('g'),
        )
    }

    /// A function of Python's `re`, or a constructor.
    pub(super) fn regex_function(&mut self, method: &str, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        let position = match method {
            "compile" => 1,
            "sub" | "subn" => 4,
            _ => 2,
        };
        let flags = match arguments.get(position, "flags") {
            Value::Nothing => String::new(),
            Value::Number(bits) => ["I", "M", "S", "X"]
                .into_iter()
                .filter(|name| flag(name).unwrap_or(0) & bits as usize != 0)
                .collect(),
            other => other.known()?.to_owned(),
        };
        let regex = match arguments.get(0, "pattern") {
            regex @ Value::Regex(..) => regex,
            source => {
                let source = self.text(&source);
                self.regex_literal(&source, &flags.to_lowercase())
            }
        };
        if method == "compile" {
            return Some(regex);
        }
        let rest =
            Arguments { positional: arguments.positional.get(1..)?.to_vec(), named: arguments.named.clone() };
        self.regex_method(&regex, method, &rest)
    }

    pub(super) fn regex_method(
        &mut self,
        regex: &Value<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let Value::Regex(pattern, _) = regex else { return None };
        if matches!(name, "sub" | "subn") {
            let most = arguments
                .get(2, "count")
                .integer()
                .and_then(|most| usize::try_from(most).ok())
                .filter(|&most| most > 0);
            let text = self.text(&arguments.get(1, "string"));
            let (new, count) =
                self.replace(&text, regex, &arguments.get(0, "repl"), most.unwrap_or(usize::MAX));
            return Some(if name == "sub" { new } else { self.list(vec![new, count]) });
        }
        let text = self.text(&arguments.get(0, "string"));
        let known = text.known().filter(|known| self.needs_text && self.machine.spend(known.len()))?;
        if name == "finditer" {
            let found = pattern.find(known, crate::limits::GENERATED_WORDS)?;
            let matches = found.iter().map(|groups| self.found(&text, groups)).collect();
            return Some(self.list(matches));
        }
        let first = pattern.find(known, 1)?.pop();
        let first = first.filter(|groups| {
            name != "match" || matches!(groups.first(), Some(Some(whole)) if whole.start == 0)
        });
        match name {
            "test" | "match?" => Some(Value::Bool(first.is_some())),
            "search" | "match" | "exec" => {
                Some(first.map_or(Value::Nothing, |groups| self.found(&text, &groups)))
            }
            _ => None,
        }
    }

    /// A match: its groups by number, and where it starts and ends.
    fn found(&mut self, text: &Text, groups: &Groups) -> Value<'a> {
        let whole = groups.first().cloned().flatten().unwrap_or_default();
        self.machine.spend(whole.len() * groups.len());
        let texts = groups.iter().map(|group| {
            group.clone().map_or(Value::Nothing, |range| text.derive(slice(text, range)).into())
        });
        let numbered = texts.enumerate().map(|(number, group)| (number.to_string(), group));
        let ends = [("start", whole.start), ("index", whole.start), ("end", whole.end)]
            .map(|(name, at)| (name.to_owned(), at.into()));
        self.map(numbered.chain(ends).map(|(key, value)| (Rc::new(key.into()), value)).collect())
    }

    /// Replaces at most `most` matches of text or a pattern. Gives the new text and how many there were.
    pub(super) fn replace(
        &mut self,
        text: &Text,
        old: &Value<'a>,
        new: &Value<'a>,
        most: usize,
    ) -> (Value<'a>, Value<'a>) {
        let (pattern, most, style) = match old {
            Value::Regex(pattern, all) => {
                let style = if self.language == Language::JavaScript {
                    TemplateStyle::Dollar
                } else {
                    TemplateStyle::Backslash
                };
                (Rc::clone(pattern), if *all { usize::MAX } else { most }, style)
            }
            plain => {
                (Rc::new(Pattern::new(&self.text(plain), Dialect::Fixed, "")), most, TemplateStyle::Literal)
            }
        };
        let replacement = self.text(new);
        let template = Template::new(&replacement, style);
        let known = text.known().filter(|known| !self.machine.is_weary() && self.machine.spend(known.len()));
        let Some(found) = known.and_then(|known| pattern.find(known, most)) else {
            self.files.note(text, pattern.sketch(), &pattern.sketch_replaced(&template));
            // Known parts between placeholders still change.
            let partly = (style == TemplateStyle::Literal && !self.machine.is_weary())
                .then(|| pattern.replace(text, &template, 0..most))
                .flatten();
            let result = partly.map_or_else(|| text.obscured(), |(new, _)| text.derive(new));
            return (self.built(result), Value::unknown());
        };
        let (mut result, mut at) = (text.derive(""), 0);
        result.add_sources(&replacement.sources);
        for groups in &found {
            let whole = groups.first().cloned().flatten().unwrap_or_default();
            let part = match new {
                Value::Function(function) => {
                    let found = self.found(text, groups);
                    let given = match self.language {
                        Language::Python => vec![found],
                        _ => (0..groups.len()).map(|number| self.index(&found, &number.into())).collect(),
                    };
                    let value = self.invoke(function, Arguments::of(given), None);
                    self.text(&value).to_string()
                }
                _ => template.expand(&pattern, text, groups),
            };
            if !self.machine.spend(part.len() + 16) {
                break;
            }
            result.value.extend([slice(text, at..whole.start), &part]);
            at = whole.end;
        }
        result.value.push_str(tail(text, at));
        (result.into(), found.len().into())
    }
}
