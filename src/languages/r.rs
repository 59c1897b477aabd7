//! R.

use super::dialect::{Dialect, Naming, Spellings, WORDED};
use super::lexicon::HASHES;
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: HASHES,
    blocks: Blocks::ByLines,
    test_files: Naming::Testthat,
    never_tests: &[],
    tests: TESTS,
};

/// testthat and tinytest.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "test_that it",
    suite_calls: "describe",
    definers: "function",
    assertions: "stopifnot",
    skip: Spellings { header: &[], statement: &["skip (", "skip_*", "testthat :: skip*", "exit_file ("] },
    ..WORDED
};
