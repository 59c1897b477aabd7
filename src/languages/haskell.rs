//! Haskell, and Elm and PureScript, which are written alike.

use super::dialect::{Dialect, Naming, Spellings, WORDED, header};
use super::lexicon::{BARE, Lexicon};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { other_comments: &[("{-", "-}"), ("--", "\n")], ..BARE },
    blocks: Blocks::ByLines,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// Hspec, HUnit, Tasty, QuickCheck and elm-test.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "prop_ unit_ case_",
    test_calls: "it specify prop xit xspecify xprop fit fprop testCase testProperty test fuzz",
    suite_calls: "describe context xdescribe xcontext fdescribe fcontext testGroup",
    skip: Spellings {
        header: &["xit", "xspecify", "xprop", "xdescribe", "xcontext", "ignoreTest*", "expectFail*", "skip <", "pending*"],
        statement: &["pending*"],
    },
    focus: header(&["fit", "fprop", "fdescribe", "fcontext", "focus $", "only <"]),
    ..WORDED
};
