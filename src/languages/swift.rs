//! Swift.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, NESTED, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[block(TRIPLE, ""), line("\"", "\\("), line("`", "")], ..NESTED },
    blocks: Blocks::Braced,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// XCTest, Swift Testing and Quick.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test",
    annotations: "Test",
    annotation_mark: "@",
    test_calls: "it xit fit",
    suite_calls: "describe context xdescribe xcontext fdescribe fcontext",
    suite_keywords: "class struct extension",
    skip: Spellings {
        header: &[". disabled", ". enabled", "xit", "xdescribe", "xcontext"],
        statement: &["throw XCTSkip", "try XCTSkip*", "XCTExpectFailure", "withKnownIssue", "await withKnownIssue", "try withKnownIssue"],
    },
    focus: header(&["fit", "fdescribe", "fcontext"]),
    ..PLAIN
};
