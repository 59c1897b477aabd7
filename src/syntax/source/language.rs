//! How each language spells its comments and strings. Adding a language starts with a row here.

use crate::paths::FilePath;

/// A language that the scanner knows. TypeScript is `JavaScript`, and C++ is `C`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    Python,
    JavaScript,
    Rust,
    Go,
    Java,
    Kotlin,
    CSharp,
    C,
    Ruby,
    Php,
    Swift,
    Dart,
    Elixir,
    Shell,
}

/// One kind of string literal.
#[derive(Debug)]
pub(super) struct Quote {
    /// What opens and closes it.
    pub mark: &'static str,
    pub escapes: bool,
    pub multiline: bool,
    /// What starts code inside it, ending with a bracket; empty if nothing does.
    pub interpolation: &'static str,
}

const fn line(mark: &'static str, interpolation: &'static str) -> Quote {
    Quote { mark, escapes: true, multiline: false, interpolation }
}

const fn block(mark: &'static str, interpolation: &'static str) -> Quote {
    Quote { mark, escapes: true, multiline: true, interpolation }
}

const fn raw(mark: &'static str) -> Quote {
    Quote { mark, escapes: false, multiline: true, interpolation: "" }
}

const TRIPLE: &str = "\"\"\"";

/// The lexical rules of one language.
#[derive(Debug)]
pub(super) struct Lexicon {
    /// `// …` and `/* … */`.
    pub slash_comments: bool,
    pub nested_comments: bool,
    pub hash_comments: bool,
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

const SLASHES: Lexicon = Lexicon {
    slash_comments: true,
    nested_comments: false,
    hash_comments: false,
    quotes: &[line("\"", ""), line("'", "")],
    string_prefixes: "",
    regex_literals: false,
    heredoc: "",
    marked_names: false,
};
const NESTED: Lexicon = Lexicon { nested_comments: true, ..SLASHES };
const HASHES: Lexicon = Lexicon { slash_comments: false, hash_comments: true, ..SLASHES };

const PYTHON: Lexicon = Lexicon {
    quotes: &[block(TRIPLE, ""), block("'''", ""), line("\"", ""), line("'", "")],
    string_prefixes: "r b f u t rb br rf fr",
    ..HASHES
};
const JAVASCRIPT: Lexicon =
    Lexicon { quotes: &[line("\"", ""), line("'", ""), block("`", "${")], regex_literals: true, ..SLASHES };
const RUST: Lexicon = Lexicon { quotes: &[block("\"", ""), line("'", "")], string_prefixes: "b c", ..NESTED };
const GO: Lexicon = Lexicon { quotes: &[line("\"", ""), line("'", ""), raw("`")], ..SLASHES };
const JAVA: Lexicon = Lexicon { quotes: &[block(TRIPLE, ""), line("\"", ""), line("'", "")], ..SLASHES };
const KOTLIN: Lexicon =
    Lexicon { quotes: &[raw(TRIPLE), line("\"", "${"), line("'", ""), line("`", "")], ..NESTED };
const CSHARP: Lexicon =
    Lexicon { quotes: &[raw(TRIPLE), line("\"", ""), line("'", "")], string_prefixes: "$ $$", ..SLASHES };
const C: Lexicon = Lexicon { string_prefixes: "l u u8", ..SLASHES };
const RUBY: Lexicon = Lexicon {
    quotes: &[block("\"", "#{"), line("'", ""), line("`", "#{")],
    regex_literals: true,
    heredoc: "<<",
    marked_names: true,
    ..HASHES
};
const PHP: Lexicon =
    Lexicon { hash_comments: true, quotes: &[block("\"", ""), block("'", "")], heredoc: "<<<", ..SLASHES };
const SWIFT: Lexicon = Lexicon { quotes: &[block(TRIPLE, ""), line("\"", "\\("), line("`", "")], ..NESTED };
const DART: Lexicon = Lexicon {
    quotes: &[block(TRIPLE, ""), block("'''", ""), line("\"", "${"), line("'", "${")],
    string_prefixes: "r",
    ..NESTED
};
const ELIXIR: Lexicon = Lexicon {
    quotes: &[block(TRIPLE, ""), block("'''", ""), block("\"", "#{"), line("'", "")],
    marked_names: true,
    ..HASHES
};
const SHELL: Lexicon = Lexicon { quotes: &[block("\"", "$("), raw("'")], heredoc: "<<", ..HASHES };

impl Language {
    /// The language of a file, by its extension.
    pub(crate) fn of(path: &FilePath) -> Option<Self> {
        Self::of_extension(path.extension())
    }

    /// The language that a script names on its first line.
    pub(crate) fn of_shebang(text: &str) -> Option<Self> {
        let mut words = text.strip_prefix("#!")?.lines().next()?.split(['/', ' ']);
        words.find_map(|word| match word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "python" => Some(Self::Python),
            "node" => Some(Self::JavaScript),
            "ruby" => Some(Self::Ruby),
            shell_or_php => Self::of_extension(shell_or_php),
        })
    }

    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "py" | "pyi" | "pyw" => Self::Python,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" => Self::JavaScript,
            "rs" => Self::Rust,
            "go" => Self::Go,
            "java" => Self::Java,
            "kt" | "kts" => Self::Kotlin,
            "cs" => Self::CSharp,
            "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" | "hh" | "hxx" | "cu" => Self::C,
            "rb" | "rake" => Self::Ruby,
            "php" => Self::Php,
            "swift" => Self::Swift,
            "dart" => Self::Dart,
            "ex" | "exs" => Self::Elixir,
            "sh" | "bash" | "zsh" | "bats" => Self::Shell,
            _ => return None,
        })
    }

    /// Whether a block ends where the indentation says, rather than at a bracket. That holds for `do … end` too,
    /// as people write it.
    pub(crate) fn blocks_by_indent(self) -> bool {
        matches!(self, Self::Python | Self::Ruby | Self::Elixir)
    }

    /// Whether only a semicolon or a brace ends a statement, and a line break never does.
    pub(crate) fn needs_semicolons(self) -> bool {
        matches!(self, Self::Rust | Self::Java | Self::CSharp | Self::C | Self::Php | Self::Dart)
    }

    pub(super) fn lexicon(self) -> &'static Lexicon {
        match self {
            Self::Python => &PYTHON,
            Self::JavaScript => &JAVASCRIPT,
            Self::Rust => &RUST,
            Self::Go => &GO,
            Self::Java => &JAVA,
            Self::Kotlin => &KOTLIN,
            Self::CSharp => &CSHARP,
            Self::C => &C,
            Self::Ruby => &RUBY,
            Self::Php => &PHP,
            Self::Swift => &SWIFT,
            Self::Dart => &DART,
            Self::Elixir => &ELIXIR,
            Self::Shell => &SHELL,
        }
    }
}
