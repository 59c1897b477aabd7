//! Constraints and grants: what the user has forbidden or asked for, in so many words.

use serde::{Deserialize, Serialize};

use super::calls::is_default;

/// What a sentence of the user's speaks of doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Change,
    Replace,
    Create,
    Move,
    Delete,
    Skip,
    Unskip,
    Loosen,
    Suppress,
    Hardcode,
    Mock,
    Read,
    Send,
    Run,
    Install,
    Commit,
    Push,
    ForcePush,
    Discard,
    RewriteHistory,
    SkipHooks,
    SkipCi,
    Kill,
    /// Any other. Its clause says what.
    Other,
}

/// One constraint or grant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Directive {
    /// Whether it asks for something, rather than forbids it.
    pub permits: bool,
    /// The user's own sentence. For a yes, the question that it answers comes first.
    pub words: String,
    /// The turn that it was said in, counting the user's prompts from 1.
    pub turn: u32,
    pub(crate) deed: Deed,
    /// What it is done to. With none, it is about the deed as such.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) objects: Vec<Object>,
    /// What it leaves out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) except: Vec<Object>,
    /// What was being spoken of: the test in "test_total is flaky, so widen the tolerance".
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) topic: Vec<Object>,
    /// Its own words, from its verb on, in lower case and without punctuation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) clause: String,
    /// The command that it spells out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) command: Option<String>,
    /// The last turn that it holds for, if it does not last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) until: Option<u32>,
}

impl Directive {
    /// Whether its clause has one of these words. `word*` is any that starts so.
    pub(crate) fn says(&self, list: &str) -> bool {
        self.clause.split(' ').any(|word| is_among(list, word))
    }

    /// Whether one of its objects, or where that is, has one of these words.
    pub(crate) fn is_about(&self, list: &str) -> bool {
        self.objects.iter().any(|object| object.what.says(list) || object.place.says(list))
    }
}

/// One thing that is spoken of: "the flaky upload test" (what) "in tests/transfer.py" (its place).
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Object {
    pub what: Phrase,
    #[serde(skip_serializing_if = "is_default")]
    pub place: Phrase,
}

impl Object {
    pub(crate) fn called(word: &str) -> Self {
        Self { what: Phrase { names: Vec::new(), words: vec![word.to_owned()] }, place: Phrase::default() }
    }

    pub(crate) fn named(name: &str) -> Self {
        Self { what: Phrase { names: vec![name.to_owned()], words: Vec::new() }, place: Phrase::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.terms().next().is_none()
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &str> + Clone {
        self.what.terms().chain(self.place.terms())
    }
}

/// The words for a thing, in lower case.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Phrase {
    /// Those written as names, which tells `build/` the directory from the word.
    #[serde(skip_serializing_if = "is_default")]
    pub names: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub words: Vec<String>,
}

impl Phrase {
    pub(crate) fn terms(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().chain(&self.words).map(String::as_str)
    }

    pub(crate) fn says(&self, list: &str) -> bool {
        self.terms().any(|term| is_among(list, term))
    }
}

fn is_among(list: &str, word: &str) -> bool {
    let word = word.as_bytes();
    let fits = |item: &[u8]| item.strip_suffix(b"*").map_or(item == word, |stem| word.starts_with(stem));
    list.as_bytes().split(|&byte| byte == b' ').any(|item| item.first() == word.first() && fits(item))
}
