//! What a variable can hold.

use std::rc::Rc;

use super::Interpreter;
use crate::effect::{Source, Text};
use crate::paths::{UNKNOWN, UNSET};
use crate::syntax::pattern::Pattern;
use crate::syntax::script::Function;

#[derive(Debug, Clone, Default)]
pub(super) enum Value<'a> {
    #[default]
    Nothing,
    Bool(bool),
    Number(f64),
    /// A string. One that is a single placeholder stands for an unknown value of any type.
    Text(Rc<Text>),
    Path(Rc<Text>),
    List(usize),
    Map(usize),
    /// A pattern, and whether it replaces every match.
    Regex(Rc<Pattern>, bool),
    File(usize),
    /// A connection to the database in this file.
    Database(Rc<Text>),
    Function(&'a Function<'a>),
    /// Something from a library, or built in, by its dotted name.
    Module(Rc<str>),
    /// An option that the command line did not give.
    Omitted,
}

pub(super) type Entries<'a> = Vec<(Rc<Text>, Value<'a>)>;

impl From<Text> for Value<'_> {
    fn from(text: Text) -> Self {
        Self::Text(Rc::new(text))
    }
}

impl From<&str> for Value<'_> {
    fn from(text: &str) -> Self {
        Text::from(text).into()
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<Option<bool>> for Value<'_> {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or_else(Self::unknown, Self::Bool)
    }
}

impl Value<'_> {
    pub(super) fn unknown() -> Self {
        Text::unknown().into()
    }

    pub(super) fn is_unknown(&self) -> bool {
        match self {
            Self::Text(text) => text.strip_prefix([UNKNOWN, UNSET]) == Some(""),
            other => matches!(other, Self::Module(_) | Self::Omitted),
        }
    }

    /// The string or path, if all of it is known.
    pub(super) fn known(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Path(text) => text.known(),
            _ => None,
        }
    }

    pub(super) fn integer(&self) -> Option<i64> {
        match self {
            Self::Number(number) if number.fract() == 0.0 => Some(*number as i64),
            _ => None,
        }
    }

    /// As a position among `length` items, counting back from the end if it is negative.
    pub(super) fn position(&self, length: usize) -> Option<usize> {
        let index = self.integer()?;
        let distance = usize::try_from(index.unsigned_abs()).ok()?.min(length);
        Some(if index < 0 { length - distance } else { distance })
    }
}

/// A call's arguments. The fields of a JavaScript options object count as named ones.
#[derive(Debug, Default)]
pub(super) struct Arguments<'a> {
    pub positional: Vec<Value<'a>>,
    pub named: Entries<'a>,
}

impl<'a> Arguments<'a> {
    pub(super) fn of(positional: Vec<Value<'a>>) -> Self {
        Self { positional, named: Vec::new() }
    }

    pub(super) fn at(&self, index: usize) -> Value<'a> {
        self.positional.get(index).cloned().unwrap_or_default()
    }

    /// The argument with one of these names, separated by spaces.
    pub(super) fn name(&self, names: &str) -> Option<Value<'a>> {
        self.named
            .iter()
            .find(|(name, _)| crate::strings::listed(names, name))
            .map(|(_, value)| value.clone())
    }

    pub(super) fn get(&self, index: usize, names: &str) -> Value<'a> {
        self.name(names).unwrap_or_else(|| self.at(index))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Value<'a>> {
        self.positional.iter().chain(self.named.iter().map(|(_, value)| value))
    }

    pub(super) fn callback(&self) -> Option<&'a Function<'a>> {
        self.all()
            .find_map(|value| if let Value::Function(function) = value { Some(*function) } else { None })
    }
}

impl<'a> Interpreter<'a, '_> {
    pub(super) fn list(&mut self, items: Vec<Value<'a>>) -> Value<'a> {
        self.machine.spend(items.len() * size_of::<Value<'_>>());
        self.lists.push(items);
        Value::List(self.lists.len() - 1)
    }

    pub(super) fn map(&mut self, entries: Entries<'a>) -> Value<'a> {
        self.machine.spend(entries.len() * size_of::<Value<'_>>());
        self.maps.push(entries);
        Value::Map(self.maps.len() - 1)
    }

    /// A string that the code built, counted against the budget.
    pub(super) fn built(&mut self, text: Text) -> Value<'a> {
        if self.machine.spend(text.len()) { text.into() } else { Value::unknown() }
    }

    /// Pieces of `whole`, as a list.
    pub(super) fn pieces<'t>(&mut self, whole: &Text, pieces: impl Iterator<Item = &'t str>) -> Value<'a> {
        let most = crate::limits::INLINE_STEPS.most / 10;
        let pieces: Vec<Value<'a>> = pieces.take(most).map(|piece| whole.derive(piece).into()).collect();
        let fits = pieces.len() < most && self.machine.spend(whole.len() + pieces.len() * size_of::<Text>());
        if fits { self.list(pieces) } else { whole.obscured().into() }
    }

    /// A value as it would be printed.
    pub(super) fn text(&mut self, value: &Value<'a>) -> Rc<Text> {
        Rc::new(match value {
            Value::Text(text) | Value::Path(text) => return Rc::clone(text),
            Value::Number(number) => number.to_string().into(),
            Value::List(_) | Value::Map(_) => self.dump(value, None),
            Value::File(file) => self.files.contents(*file).obscured(),
            Value::Module(name) if super::library::is_environment(name) => {
                Text::unknown_from(Source::Environment { without_token: false })
            }
            _ => Text::unknown(),
        })
    }

    /// An unknown value made from these.
    pub(super) fn blend<'v>(&mut self, values: impl IntoIterator<Item = &'v Value<'a>>) -> Text
    where
        'a: 'v,
    {
        let mut blended = Text::unknown();
        for value in values {
            blended.add_sources(&self.text(value).sources);
        }
        blended
    }

    pub(super) fn truth(&self, value: &Value<'a>) -> Option<bool> {
        Some(match value {
            Value::Nothing | Value::Omitted => false,
            Value::Bool(truth) => *truth,
            Value::Number(number) => *number != 0.0,
            // A script's switches are off unless the call turned them on.
            Value::Text(text) if self.is_scripted() && text.strip_prefix(UNSET) == Some("") => false,
            _ if value.is_unknown() => return None,
            Value::Text(text) => !text.is_empty(),
            Value::List(list) if self.language == super::Language::Python => !self.lists[*list].is_empty(),
            Value::Map(map) if self.language == super::Language::Python => !self.maps[*map].is_empty(),
            _ => true,
        })
    }

    /// What a loop over the value would see. An unknown value has one unknown item.
    pub(super) fn items(&mut self, value: &Value<'a>) -> Vec<Value<'a>> {
        let items = match value {
            Value::List(list) => self.lists[*list].clone(),
            Value::Map(map) => self.maps[*map].iter().map(|(key, _)| Value::Text(Rc::clone(key))).collect(),
            Value::File(_) => {
                let lines = self.method(value.clone(), "readlines", Arguments::default());
                return self.items(&lines);
            }
            _ => vec![self.blend([value]).into()],
        };
        self.machine.spend(items.len() * size_of::<Value<'_>>());
        items
    }
}
