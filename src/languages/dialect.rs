//! How a language's test frameworks name files, declare tests and mark them.
//!
//! Lists of words are space-separated. A pattern is a run of tokens, in which `abc*` matches any token that starts so,
//! and `abc*def` one that also holds `def`.

/// The ways to spell one marker.
#[derive(Debug)]
pub(crate) struct Spellings {
    /// Patterns among the annotations, modifiers and options of a test or suite.
    pub header: &'static [&'static str],
    /// Patterns that begin a statement in its body.
    pub statement: &'static [&'static str],
}

pub(super) const fn header(header: &'static [&'static str]) -> Spellings {
    Spellings { header, statement: &[] }
}

#[derive(Debug)]
pub(crate) struct Dialect {
    /// What the name of a test function starts with.
    pub prefixes: &'static str,
    /// Annotations that make a function a test.
    pub annotations: &'static str,
    /// The pattern that starts an annotation; empty if there are none.
    pub annotation_mark: &'static str,
    /// Calls or macros that declare a test, and those that declare a suite.
    pub test_calls: &'static str,
    pub suite_calls: &'static str,
    /// Keywords that declare a suite.
    pub suite_keywords: &'static str,
    /// In a language that is read by its lines: the keywords that define a function, and the assertions that are not
    /// named with a word such as `assert`, `expect` or `should`.
    pub definers: &'static str,
    pub assertions: &'static str,
    pub skip: Spellings,
    pub focus: Spellings,
    pub retry: Spellings,
    /// Whether `assertEquals(a, b)` takes the expected value first.
    pub expected_first: bool,
}

pub(super) const PLAIN: Dialect = Dialect {
    prefixes: "",
    annotations: "",
    annotation_mark: "",
    test_calls: "",
    suite_calls: "",
    suite_keywords: "class",
    definers: "",
    assertions: "",
    skip: header(&[]),
    focus: header(&[]),
    retry: header(&[]),
    expected_first: false,
};

/// Where to start for a language that is read by its lines.
pub(super) const WORDED: Dialect = Dialect { suite_keywords: "", ..PLAIN };

/// How the files that a runner picks up by default are named. `paths::tests` has the details of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    /// `test_a`, `a_test`.
    Pytest,
    /// `a.test`, `a.spec`, or anything in `__tests__`.
    Jest,
    /// Anything in `tests`.
    Cargo,
    /// `a_test` and nothing else, not even in a test directory.
    Go,
    /// After a class: `ATest`, `ASpec`.
    Class,
    /// No runner decides, so any usual spelling.
    Loose,
    /// `a_spec`, `a_test`.
    Rspec,
    /// `a_test`.
    Suffix,
    /// `test-a`, in a test directory.
    Testthat,
    /// Anything in a test directory.
    Directory,
    /// Anything, since only tests have its extension.
    Extension,
}
