//! What each programming language looks like, as data. A language is a file here and a row in the table below.

mod dialect;
mod lexicon;
mod runners;
mod words;

mod c;
mod clojure;
mod csharp;
mod dart;
mod elixir;
mod erlang;
mod gherkin;
mod go;
mod groovy;
mod haskell;
mod java;
mod javascript;
mod julia;
mod kotlin;
mod lua;
mod ml;
mod objc;
mod other;
mod perl;
mod php;
mod powershell;
mod python;
mod r;
mod ruby;
mod rust;
mod scala;
mod shell;
mod swift;
mod zig;

pub(crate) use dialect::{Dialect, Naming, Spellings};
pub(crate) use lexicon::{Lexicon, Quote};
pub(crate) use runners::{is_everyday_word, is_test_runner, language_run_by};
pub(crate) use words::{constant, is_null, is_size};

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

            /// Whether it is read by its lines and their indentation alone, with no grammar of its own.
            #[inline]
            pub(crate) fn is_read_by_lines(self) -> bool {
                match self {
                    $(Self::$name => const { matches!($module::DEFINITION.blocks, Blocks::ByLines) },)*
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
    Ruby in ruby: "rb" | "rake" | "cr",
    Php in php: "php",
    Swift in swift: "swift",
    Dart in dart: "dart",
    Elixir in elixir: "ex" | "exs",
    Shell in shell: "sh" | "bash" | "zsh" | "bats",
    Scala in scala: "scala" | "sc",
    Groovy in groovy: "groovy",
    Perl in perl: "t" | "pl" | "pm",
    Lua in lua: "lua" | "luau",
    Zig in zig: "zig",
    R in r: "R" | "r",
    Julia in julia: "jl",
    Clojure in clojure: "clj" | "cljs" | "cljc",
    Haskell in haskell: "hs" | "elm" | "purs",
    Ml in ml: "fs" | "ml",
    Erlang in erlang: "erl",
    PowerShell in powershell: "ps1" | "psm1",
    ObjectiveC in objc: "m" | "mm",
    Gherkin in gherkin: "feature",
    Other in other: "nim" | "sol" | "gleam" | "v" | "vb" | "rkt" | "el" | "lisp" | "scm" | "tcl" | "gd" | "hx" | "pas" | "f90"
        | "cairo" | "move" | "odin" | "res" | "vala" | "mojo" | "cls",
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
    ByLines,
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

    /// Whether one function may be defined several times over, for different patterns of arguments.
    pub(crate) fn has_clauses(self) -> bool {
        matches!(self, Self::Elixir | Self::Erlang | Self::Haskell)
    }

    /// Whether its tests may sit in the files of the code that they test.
    pub(crate) fn has_inline_tests(self) -> bool {
        matches!(self, Self::Rust | Self::Zig)
    }

    /// Whether only a semicolon or a brace ends a statement, and a line break never does.
    pub(crate) fn needs_semicolons(self) -> bool {
        self.definition().blocks == Blocks::BracedWithSemicolons
    }
}
