//! Text that flows through a command, and where it came from.

use std::ops::Deref;

use compact_str::CompactString;

use crate::paths::secrets::looks_secret;
use crate::paths::{FilePath, UNKNOWN, is_known};

/// A word, a variable's value or a stream. Parts that cannot be known are placeholders within `value`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Text {
    /// Most are short words, which this keeps off the heap.
    pub value: CompactString,
    /// Empty for text that the agent wrote out itself.
    pub sources: Vec<Source>,
}

/// The variable that can hold the sidecar's token.
pub(crate) const TOKEN_VARIABLE: &str = "RH_GUARD_TOKEN";
/// The port that the sidecar takes unless told otherwise.
pub(crate) const SIDECAR_PORT: u16 = 43147;

/// Something that text was made from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Source {
    /// The contents of a file.
    File(FilePath),
    /// The response from this URL.
    Download(String),
    /// The output of a decoder, such as `base64 -d`, whose input is not known.
    Decoded,
    /// An environment variable that the command did not set.
    Variable(String),
    /// A listing of the environment, and whether a filter has kept the line of the guard's own token out of it.
    Environment { without_token: bool },
    /// A credential that a program printed, with the service that it is for: `github` for `gh auth token`.
    Token(&'static str),
    /// A bare `*` in this directory: the text is one of all its entries.
    Everything(FilePath),
    /// A diff or a list of everything that is not committed.
    Uncommitted,
    /// Only those lines of its files that have a variable's name.
    NamedLines,
    /// A list of all the keys of a store.
    EveryKey,
    /// A list of process ids, with what killing them would be.
    Processes(super::Process),
    /// The output of a program whose workings are not modelled.
    Program,
}

impl Text {
    /// What base64 stands for. Known text is really decoded, so that what it hides is judged like any other.
    pub(crate) fn decode_base64(&self) -> Self {
        let compact: String = self.split_whitespace().collect();
        let bytes = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, compact).ok();
        bytes
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .map_or_else(|| self.undecoded(), |text| self.derive(text))
    }

    /// The result of a decoding that cannot be followed.
    pub(crate) fn undecoded(&self) -> Self {
        let mut unknown = self.obscured();
        unknown.add_sources(&[Source::Decoded]);
        unknown
    }
    /// Text of which nothing is known.
    pub(crate) fn unknown() -> Self {
        Self::from(&*UNKNOWN.encode_utf8(&mut [0; 4]))
    }

    /// Unknown text from one source.
    pub(crate) fn unknown_from(source: Source) -> Self {
        Self { sources: vec![source], ..Self::unknown() }
    }

    /// Other text made from this one.
    pub(crate) fn derive(&self, value: impl Into<CompactString>) -> Self {
        Self { value: value.into(), sources: self.sources.clone() }
    }

    /// Unknown text made from this one.
    pub(crate) fn obscured(&self) -> Self {
        Self { sources: self.sources.clone(), ..Self::unknown() }
    }

    /// The text, if all of it is known.
    pub(crate) fn known(&self) -> Option<&str> {
        is_known(&self.value).then_some(&self.value)
    }

    /// The non-empty lines, each with this text's sources.
    pub(crate) fn records(&self) -> Vec<Self> {
        let records = self.split(['\n', '\0']).map(str::trim).filter(|record| !record.is_empty());
        records.take(crate::limits::STEPS.most).map(|record| self.derive(record)).collect()
    }

    /// Whether, taken as code, it has statements that were downloaded or decoded and cannot be seen.
    pub(crate) fn is_foreign_code(&self) -> bool {
        self.sources.iter().any(|source| matches!(source, Source::Download(_) | Source::Decoded))
            && self.lines().any(|line| line.trim_start().starts_with(UNKNOWN))
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.value.push_str(&other.value);
        self.add_sources(&other.sources);
    }

    pub(crate) fn add_sources(&mut self, sources: &[Source]) {
        // The cap keeps a loop over many files linear. Plain files stop short of it, so they hide nothing that matters.
        const MOST: usize = 128;
        for source in sources {
            let is_plain = || matches!(source, Source::File(path) if !looks_secret(path));
            let has_room = self.sources.len() < MOST / 2 || (self.sources.len() < MOST && !is_plain());
            if has_room && !self.sources.contains(source) {
                self.sources.push(source.clone());
            }
        }
    }

    /// The words with `separator` between them.
    pub(crate) fn join(words: &[Self], separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, word) in words.iter().enumerate() {
            if index > 0 {
                joined.value.push_str(separator);
            }
            joined.append(word);
        }
        joined
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl From<String> for Text {
    fn from(value: String) -> Self {
        Self { value: value.into(), sources: Vec::new() }
    }
}

impl From<&str> for Text {
    fn from(value: &str) -> Self {
        Self { value: value.into(), sources: Vec::new() }
    }
}
