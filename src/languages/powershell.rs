//! PowerShell.

use super::dialect::{Dialect, Naming, Spellings, WORDED};
use super::lexicon::{BARE, Lexicon, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        other_comments: &[("<#", "#>"), ("#", "\n")],
        quotes: &[line("\"", ""), line("'", "")],
        ..BARE
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Loose,
    never_tests: &["psm1"],
    tests: TESTS,
};

/// Pester.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "It",
    suite_calls: "Describe Context",
    definers: "function",
    skip: Spellings { header: &["- Skip", "- Pending"], statement: &["Set - ItResult", "Set - TestInconclusive"] },
    ..WORDED
};
