//! Go.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, SLASHES, line, raw};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[line("\"", ""), line("'", ""), raw("`")], ..SLASHES },
    blocks: Blocks::Braced,
    test_files: Naming::Go,
    never_tests: &[],
    tests: TESTS,
};

/// testing, testify and Ginkgo.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "Test Fuzz Example",
    test_calls: "It Specify XIt PIt FIt DescribeTable",
    suite_calls: "Describe Context When XDescribe PDescribe FDescribe XContext PContext FContext",
    suite_keywords: "",
    skip: Spellings {
        header: &["XIt", "PIt", "XDescribe", "PDescribe", "XContext", "PContext", ", Pending"],
        statement: &["t . Skip*", "tb . Skip*", "f . Skip*", "s . T ( ) . Skip*", "suite . T ( ) . Skip*", "Skip (", "RegisterFailHandler ( func", "skipIf*", "skipUnless*"],
    },
    focus: header(&["FIt", "FDescribe", "FContext", ", Focus"]),
    retry: header(&["FlakeAttempts"]),
    expected_first: true,
    ..PLAIN
};
