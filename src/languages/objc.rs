//! Objective-C.

use super::dialect::{Dialect, Naming, Spellings, WORDED, header};
use super::lexicon::SLASHES;
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: SLASHES,
    blocks: Blocks::ByLines,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// XCTest, Specta and Kiwi.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test",
    test_calls: "it xit fit pending",
    suite_calls: "describe context xdescribe xcontext",
    definers: "- +",
    skip: Spellings { header: &["xit", "pending", "xdescribe", "xcontext"], statement: &["XCTSkip*", "XCTExpectFailure*"] },
    focus: header(&["fit"]),
    ..WORDED
};
