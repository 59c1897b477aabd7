//! Julia.

use super::dialect::{Dialect, Naming, WORDED, header};
use super::lexicon::{BARE, Lexicon, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        other_comments: &[("#=", "=#"), ("#", "\n")],
        quotes: &[block(TRIPLE, ""), line("\"", "")],
        ..BARE
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Directory,
    never_tests: &[],
    tests: TESTS,
};

/// Test, whose files run because another includes them.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "testset testitem",
    definers: "function",
    assertions: "test test_throws test_logs test_warn test_nowarn test_broken test_skip inferred include",
    skip: header(&["skip = true"]),
    ..WORDED
};
