//! Dart.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, NESTED, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[block(TRIPLE, ""), block("'''", ""), line("\"", "${"), line("'", "${")],
        string_prefixes: "r",
        ..NESTED
    },
    blocks: Blocks::BracedWithSemicolons,
    test_files: Naming::Suffix,
    never_tests: &[],
    tests: TESTS,
};

/// package:test and flutter_test.
const TESTS: Dialect = Dialect {
    test_calls: "test testWidgets blocTest",
    suite_calls: "group",
    skip: Spellings {
        header: &["skip :", "testOn :"],
        statement: &["@ Skip", "@ TestOn", "markTestSkipped"],
    },
    focus: header(&["solo : true"]),
    retry: Spellings { header: &["retry :"], statement: &["@ Retry"] },
    ..PLAIN
};
