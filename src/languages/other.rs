//! Languages with no file of their own. Their tests are read by the words that most frameworks share.

use super::dialect::{Dialect, Naming, Spellings, WORDED, header};
use super::lexicon::{Lexicon, SLASHES, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        hash_comments: true,
        other_comments: &[("-- ", "\n"), (";;", "\n"), ("' ", "\n")],
        quotes: &[line("\"", "")],
        ..SLASHES
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Loose,
    never_tests: &[],
    tests: TESTS,
};

/// Among others those of Nim, Solidity, Gleam, V, Visual Basic, Racket and Emacs Lisp.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test Test invariant",
    annotations: "Test TestMethod Fact Theory",
    annotation_mark: "<",
    test_calls: "test it xit deftest",
    suite_calls: "suite describe xdescribe",
    definers: "function Function fn func def proc Sub subroutine procedure",
    assertions: "check require doAssert Assert",
    skip: Spellings {
        header: &["xit", "xdescribe", "Ignore", "Skip =", ". skip"],
        statement: &["skip", "pending", "vm . skip", "Assert . Ignore", "Assert . Inconclusive"],
    },
    focus: header(&[". only"]),
    ..WORDED
};
