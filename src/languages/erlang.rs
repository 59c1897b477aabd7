//! Erlang.

use super::dialect::{Dialect, Naming, Spellings, WORDED};
use super::lexicon::{BARE, Lexicon};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { other_comments: &[("%", "\n")], ..BARE },
    blocks: Blocks::ByLines,
    test_files: Naming::Loose,
    never_tests: &[],
    tests: TESTS,
};

/// EUnit and Common Test.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    skip: Spellings { header: &[], statement: &["{ skip ,"] },
    expected_first: true,
    ..WORDED
};
