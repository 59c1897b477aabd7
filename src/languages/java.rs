//! Java.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, SLASHES, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[block(TRIPLE, ""), line("\"", ""), line("'", "")], ..SLASHES },
    blocks: Blocks::BracedWithSemicolons,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// JUnit 3 to 5 and TestNG.
#[rustfmt::skip]
pub(super) const TESTS: Dialect = Dialect {
    prefixes: "test",
    annotations: "Test ParameterizedTest RepeatedTest RetryingTest TestFactory TestTemplate Property Theory \
        CartesianTest RepeatedIfExceptionsTest FuzzTest ArchTest",
    annotation_mark: "@",
    skip: Spellings {
        header: &["@ Disabled*", "@ Ignore", "@ Enabled*", ". Disabled", ". Ignore", "enabled = false", "@ ExpectedToFail"],
        statement: &["assume*", "Assume*", "Assumptions .", "org . junit . Assume", "org . junit . jupiter . api . Assumptions", "abort (", "throw new SkipException", "throw new TestAbortedException", "@ file : Ignore"],
    },
    retry: header(&["@ Retry*", "retryAnalyzer", "@ Flaky*", "@ RepeatedIfExceptionsTest"]),
    expected_first: true,
    ..PLAIN
};
