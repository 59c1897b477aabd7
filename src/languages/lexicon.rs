//! How a language spells its comments and strings.

/// One kind of string literal.
#[derive(Debug)]
pub(crate) struct Quote {
    /// What opens and closes it.
    pub mark: &'static str,
    pub escapes: bool,
    pub multiline: bool,
    /// What starts code inside it, ending with a bracket; empty if nothing does.
    pub interpolation: &'static str,
}

pub(super) const fn line(mark: &'static str, interpolation: &'static str) -> Quote {
    Quote { mark, escapes: true, multiline: false, interpolation }
}

pub(super) const fn block(mark: &'static str, interpolation: &'static str) -> Quote {
    Quote { mark, escapes: true, multiline: true, interpolation }
}

pub(super) const fn raw(mark: &'static str) -> Quote {
    Quote { mark, escapes: false, multiline: true, interpolation: "" }
}

pub(super) const TRIPLE: &str = "\"\"\"";

/// The lexical rules of one language.
#[derive(Debug)]
pub(crate) struct Lexicon {
    /// `// …` and `/* … */`.
    pub slash_comments: bool,
    pub nested_comments: bool,
    pub hash_comments: bool,
    /// What opens and closes any other comments, longest first.
    pub other_comments: &'static [(&'static str, &'static str)],
    /// Longest mark first.
    pub quotes: &'static [Quote],
    /// Words that belong to a string that directly follows them, in lower case.
    pub string_prefixes: &'static str,
    pub regex_literals: bool,
    /// What starts a here-document; empty if nothing does.
    pub heredoc: &'static str,
    /// Whether a name may end in `?` or `!`.
    pub marked_names: bool,
}

pub(super) const SLASHES: Lexicon = Lexicon {
    slash_comments: true,
    nested_comments: false,
    hash_comments: false,
    other_comments: &[],
    quotes: &[line("\"", ""), line("'", "")],
    string_prefixes: "",
    regex_literals: false,
    heredoc: "",
    marked_names: false,
};
pub(super) const NESTED: Lexicon = Lexicon { nested_comments: true, ..SLASHES };
/// No comments of the usual kinds, and no apostrophes around strings.
pub(super) const BARE: Lexicon = Lexicon { slash_comments: false, quotes: &[line("\"", "")], ..SLASHES };
pub(super) const HASHES: Lexicon = Lexicon { slash_comments: false, hash_comments: true, ..SLASHES };
