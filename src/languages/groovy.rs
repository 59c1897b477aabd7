//! Groovy.

use super::dialect::{Dialect, Naming, Spellings, WORDED, header};
use super::lexicon::{Lexicon, SLASHES, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[block(TRIPLE, ""), block("'''", ""), line("\"", "${"), line("'", "")],
        ..SLASHES
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// Spock and JUnit.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    annotations: "Test ParameterizedTest",
    annotation_mark: "@",
    suite_keywords: "class",
    definers: "def void",
    assertions: "thrown notThrown noExceptionThrown shouldFail",
    skip: Spellings {
        header: &["@ Ignore", "@ IgnoreIf", "@ Disabled*", "@ PendingFeature*", "@ Requires", "@ FailsWith", "@ NotYetImplemented"],
        statement: &["assume*", "Assume*"],
    },
    focus: header(&["@ IgnoreRest"]),
    retry: header(&["@ Retry"]),
    expected_first: true,
    ..WORDED
};
