//! Kotlin.

use super::dialect::{Dialect, Naming, Spellings, header};
use super::lexicon::{Lexicon, NESTED, TRIPLE, line, raw};
use super::{Blocks, Definition, java};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[raw(TRIPLE), line("\"", "${"), line("'", ""), line("`", "")], ..NESTED },
    blocks: Blocks::Braced,
    test_files: Naming::Class,
    never_tests: &["kts"],
    tests: TESTS,
};

/// JUnit and TestNG, with kotlin.test and Kotest.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "test it should xtest xit xshould",
    suite_calls: "describe context xdescribe xcontext",
    skip: Spellings {
        header: &["@ Disabled*", "@ Ignore*", "@ Enabled*", ". Disabled", ". Ignore", "enabled = false", "xtest", "xit", "xshould", "xdescribe", "xcontext", "\"!*"],
        ..java::TESTS.skip
    },
    focus: header(&["\"f:*"]),
    ..java::TESTS
};
