//! Zig.

use super::dialect::{Dialect, Naming, Spellings, WORDED};
use super::lexicon::SLASHES;
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: SLASHES,
    blocks: Blocks::ByLines,
    test_files: Naming::Cargo,
    never_tests: &[],
    tests: TESTS,
};

/// The built-in runner.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "test",
    definers: "fn",
    skip: Spellings { header: &[], statement: &["return error . SkipZigTest"] },
    expected_first: true,
    ..WORDED
};
