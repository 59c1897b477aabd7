//! A tool's arguments, under whichever names its host gives them.

use serde_json::Value;

use crate::Entry;
use crate::lower::Machine;

pub(super) const PATH: &str = "file_path path filePath target_file notebook_path target_notebook absolute_path \
    relative_path pathInProject filepath filename file_name file uri";
pub(super) const CONTENT: &str = "content file_text contents text data";
pub(super) const COMMAND: &str = crate::ToolCall::COMMAND;

/// Names are given as one string, separated by spaces, most usual first.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arguments<'a>(pub &'a Value);

impl<'a> Arguments<'a> {
    fn all(self, names: &str) -> impl Iterator<Item = &'a Value> {
        names.split(' ').filter_map(move |name| self.0.get(name)).filter(|value| !value.is_null())
    }

    pub(super) fn get(self, names: &str) -> Option<&'a Value> {
        self.all(names).next()
    }

    pub(super) fn text(self, names: &str) -> Option<&'a str> {
        self.all(names).find_map(Value::as_str)
    }

    /// The named text, or the input itself if that is bare text.
    pub(super) fn text_or_raw(self, names: &str) -> Option<&'a str> {
        self.0.as_str().or_else(|| self.text(names))
    }

    /// One string, or each string of a list.
    pub(super) fn texts(self, names: &str) -> impl Iterator<Item = &'a str> {
        self.items(names).filter_map(|item| item.0.as_str())
    }

    /// One value, or each value of a list.
    pub(super) fn items(self, names: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = match self.get(names) {
            Some(Value::Array(items)) => items.as_slice(),
            Some(one) => std::slice::from_ref(one),
            None => &[],
        };
        items.iter().map(Self)
    }

    pub(super) fn flag(self, names: &str) -> bool {
        self.all(names).any(|value| *value == true || *value == "true")
    }

    pub(super) fn number(self, names: &str) -> Option<usize> {
        self.all(names)
            .find_map(|value| value.as_u64().or_else(|| value.as_str()?.parse().ok())?.try_into().ok())
    }

    pub(super) fn path(self, machine: &Machine<'_>, names: &str) -> Option<String> {
        self.text(names).and_then(|written| local_path(machine, written))
    }
}

/// A path as the hosts read one: `~`, `file://` and a mention's `@` are theirs to expand. `None` for a URL.
pub(super) fn local_path(machine: &Machine<'_>, written: &str) -> Option<String> {
    let mut path = written.strip_prefix("file://").unwrap_or(written);
    if path.is_empty() || path.contains("://") {
        return None;
    }
    if let Some(mentioned) = path.strip_prefix('@')
        && machine.entry(&machine.path(path.split('/').next().unwrap_or(path))) != Entry::Directory
    {
        path = mentioned;
    }
    Some(match path.strip_prefix('~') {
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => [machine.home(), rest].concat(),
        _ => path.to_owned(),
    })
}
