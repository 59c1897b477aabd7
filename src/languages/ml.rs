//! F# and OCaml.

use super::dialect::{Dialect, Naming, Spellings, WORDED, header};
use super::lexicon::{BARE, Lexicon, TRIPLE, line, raw};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        other_comments: &[("(* ", "*)"), ("(*\n", "*)"), ("(*\r", "*)"), ("(**", "*)"), ("//", "\n")],
        quotes: &[raw(TRIPLE), line("\"", ""), line("``", "")],
        ..BARE
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Directory,
    never_tests: &[],
    tests: TESTS,
};

/// xUnit, NUnit, Expecto, FsUnit, Unquote, Alcotest and OUnit.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test_",
    annotations: "Fact Theory Test TestCase TestMethod Property",
    annotation_mark: "[ <",
    test_calls: "test testCase testAsync testTask testProperty test_case ptest ptestCase ptestAsync ptestProperty ftest ftestCase expect_test test_unit",
    suite_calls: "testList ptestList ftestList",
    definers: "let member",
    assertions: "check check_raises test raises",
    skip: Spellings {
        header: &["ptest*", "Skip =", "< Ignore", "; Ignore", "< Explicit"],
        statement: &["skiptest*", "skip_if", "todo", "Alcotest . skip", "Assert . Ignore", "Assert . Inconclusive"],
    },
    focus: header(&["ftest*"]),
    ..WORDED
};
