//! Clojure.

use super::dialect::{Dialect, Naming, WORDED, header};
use super::lexicon::{BARE, Lexicon, block};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        other_comments: &[(";", "\n")],
        quotes: &[block("\"", "")],
        marked_names: true,
        ..BARE
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Suffix,
    never_tests: &[],
    tests: TESTS,
};

/// clojure.test and Kaocha.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "deftest defspec it",
    suite_calls: "describe comment",
    definers: "defn defmacro",
    assertions: "is are",
    skip: header(&["# _", "( comment", "/ skip", "/ pending", ": skip", ": pending", ": ignore"]),
    focus: header(&[": focus", "/ focus"]),
    expected_first: true,
    ..WORDED
};
