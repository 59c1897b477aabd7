//! What each programming language looks like, as data. A language is a file here and a row in the table below.

mod dialect;
mod lexicon;

mod c;
mod csharp;
mod dart;
mod elixir;
mod go;
mod java;
mod javascript;
mod kotlin;
mod php;
mod python;
mod ruby;
mod rust;
mod shell;
mod swift;

pub(crate) use dialect::{Dialect, Naming, Spellings};
pub(crate) use lexicon::{Lexicon, Quote};

macro_rules! languages {
    ($($name:ident in $module:ident: $extensions:pat,)*) => {
        /// A language that the scanner knows. TypeScript is `JavaScript`, and C++ is `C`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Language {
            $($name,)*
        }

        impl Language {
            pub(crate) fn of_extension(extension: &str) -> Option<Self> {
                match extension {
                    $($extensions => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub(crate) fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$name => &$module::DEFINITION,)*
                }
            }
        }
    };
}

languages! {
    Python in python: "py" | "pyi" | "pyw",
    JavaScript in javascript: "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts",
    Rust in rust: "rs",
    Go in go: "go",
    Java in java: "java",
    Kotlin in kotlin: "kt" | "kts",
    CSharp in csharp: "cs",
    C in c: "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" | "hh" | "hxx" | "cu",
    Ruby in ruby: "rb" | "rake",
    Php in php: "php",
    Swift in swift: "swift",
    Dart in dart: "dart",
    Elixir in elixir: "ex" | "exs",
    Shell in shell: "sh" | "bash" | "zsh" | "bats",
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub lexicon: Lexicon,
    blocks: Blocks,
    pub test_files: Naming,
    /// Its extensions that no runner takes for tests, such as a header's.
    pub never_tests: &'static [&'static str],
    pub tests: Dialect,
}

#[derive(Debug, PartialEq, Eq)]
enum Blocks {
    Indented,
    Braced,
    BracedWithSemicolons,
}

impl Language {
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

    /// Whether a block ends where the indentation says, rather than at a bracket. That holds for `do … end` too,
    /// as people write it.
    pub(crate) fn blocks_by_indent(self) -> bool {
        self.definition().blocks == Blocks::Indented
    }

    /// Whether only a semicolon or a brace ends a statement, and a line break never does.
    pub(crate) fn needs_semicolons(self) -> bool {
        self.definition().blocks == Blocks::BracedWithSemicolons
    }
}
