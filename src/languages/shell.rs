//! Shell scripts.

use super::dialect::{Dialect, Naming, PLAIN, Spellings};
use super::lexicon::{HASHES, Lexicon, block, raw};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[block("\"", "$("), raw("'")], heredoc: "<<", ..HASHES },
    blocks: Blocks::Braced,
    test_files: Naming::Loose,
    never_tests: &["zsh"],
    tests: TESTS,
};

/// Bats, shUnit2 and plain scripts.
const TESTS: Dialect = Dialect {
    prefixes: "test",
    test_calls: "test",
    suite_keywords: "",
    skip: Spellings { header: &[], statement: &["skip", "startSkipping"] },
    retry: Spellings { header: &[], statement: &["BATS_TEST_RETRIES"] },
    expected_first: true,
    ..PLAIN
};
