//! A host's settings files, of which the first that has a setting decides it.

use std::path::PathBuf;

use serde_json::Value;

use crate::hosts::Host;
use crate::setup::{Places, Scope, change, settings};

/// Each file's name as it is shown, and its content. One that is absent or broken is left out.
pub(super) struct Layers(pub Vec<(String, Value)>);

impl Layers {
    pub(super) fn read(places: &Places, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let read =
            |file: PathBuf| Some((places.show(&file), settings::parse(&change::read(&file).ok()??).ok()?));
        Self(files.into_iter().filter_map(read).collect())
    }

    /// The files of these names in the host's directories.
    pub(super) fn named(places: &Places, host: Host, names: &[(Scope, &str)]) -> Self {
        let file = |&(scope, name): &(Scope, &str)| Some(places.directory(host, scope).ok()?.join(name));
        Self::read(places, names.iter().filter_map(file))
    }

    /// The first answer that `read` gives, with its file.
    pub(super) fn first<'a, T>(&'a self, read: impl Fn(&'a Value) -> Option<T>) -> Option<(&'a str, T)> {
        self.0.iter().find_map(|(file, settings)| Some((file.as_str(), read(settings)?)))
    }

    /// The setting at a JSON pointer, in words, if it is decided as `value`.
    pub(super) fn set_to(&self, pointer: &str, value: bool) -> Option<String> {
        let (file, found) = self.first(|settings| settings.pointer(pointer))?;
        let name = pointer.trim_start_matches('/').replace('/', ".");
        (*found == value).then(|| format!("{name} = {value} in {file}"))
    }
}
