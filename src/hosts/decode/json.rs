//! A JSON object whose values stay unparsed until they are asked for, so that no payload is built as a whole.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::strings::without_bom;
use crate::syntax::json::{check_shape, mend_surrogates};
use crate::{Error, limits};

/// One well-formed JSON value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Json<'a>(&'a str);

/// An object's members. One that is `null` counts as absent.
#[derive(Debug, Default)]
pub(super) struct Object<'a>(Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Json<'a> {
    pub(super) fn source(self) -> &'a str {
        self.0
    }

    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') { self.parse().ok().map(Cow::Owned) } else { Some(Cow::Borrowed(inside)) }
    }

    pub(super) fn integer(self) -> Option<i32> {
        // Windows reports exit codes up to 2^32 - 1.
        self.0.trim_matches('"').parse::<i64>().ok().map(|code| i32::try_from(code).unwrap_or(i32::MAX))
    }

    pub(super) fn object(self) -> Option<Object<'a>> {
        self.0.starts_with('{').then(|| serde_json::from_str(self.0).ok())?
    }

    pub(super) fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = self.0.starts_with('[').then(|| serde_json::from_str(self.0).ok())??;
        Some(items.into_iter().map(|item| Self(item.get())).collect())
    }

    pub(super) fn parse<T: DeserializeOwned>(self) -> Result<T, Error> {
        parse(self.0)
    }
}

impl<'a> Object<'a> {
    /// Reads a whole payload, within the limits.
    pub(super) fn read(payload: &'a [u8]) -> Result<Self, Error> {
        limits::PAYLOAD_BYTES.check(payload.len())?;
        let text = str::from_utf8(payload).map_err(|error| Error::Payload(format!("not UTF-8: {error}")))?;
        let text = without_bom(text);
        if text.trim_start().is_empty() {
            return Err(Error::Payload("it is empty".into()));
        }
        check_shape(text)?;
        serde_json::from_str(text).map_err(invalid)
    }

    /// The value of the first of `names` that is present. Of two members with one name the last counts, as in hosts.
    pub(super) fn get(&self, names: &[&str]) -> Option<Json<'a>> {
        names
            .iter()
            .find_map(|name| self.0.iter().rev().find(|(key, _)| key == name).map(|(_, value)| *value))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(&[name]).is_some()
    }

    /// The first of `names` that holds a string with something in it.
    pub(super) fn text(&self, names: &[&str]) -> Option<Cow<'a, str>> {
        names.iter().find_map(|name| self.get(&[name])?.text().filter(|text| !text.is_empty()))
    }

    pub(super) fn string(&self, names: &[&str]) -> Option<String> {
        self.text(names).map(Cow::into_owned)
    }

    /// Whether any of `names` is `true`.
    pub(super) fn flag(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.get(&[name]).is_some_and(|value| value.0 == "true"))
    }

    pub(super) fn object(&self, name: &str) -> Option<Self> {
        self.get(&[name])?.object()
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Json<'a>> {
        let value = self.get(&[name]);
        self.0.retain(|(key, _)| key != name);
        value
    }

    /// Adds `other`'s members, under this object's own.
    pub(super) fn absorb(&mut self, other: Self) {
        self.0.splice(..0, other.0);
    }

    /// Adds a member, unless there is one of that name.
    pub(super) fn default_to(&mut self, name: &'static str, value: Option<Json<'a>>) {
        self.0.splice(..0, value.map(|value| (Cow::Borrowed(name), value)));
    }
}

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members)
    }
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Object<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Object<'a>, M::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut members = Vec::with_capacity(16);
        while let Some((Key(key), value)) = map.next_entry::<Key<'a>, Option<&RawValue>>()? {
            members.extend(value.map(|value| (key, Json(value.get()))));
        }
        Ok(Object(members))
    }
}

/// Parses JSON text that came inside a payload's string, within the limits.
pub(super) fn parse_embedded<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    check_shape(text)?;
    parse(text)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&mend_surrogates(text))).map_err(invalid)
}

fn invalid(error: serde_json::Error) -> Error {
    Error::Payload(format!("not a JSON object: {error}"))
}
