//! Python.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{HASHES, Lexicon, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[block(TRIPLE, ""), block("'''", ""), line("\"", ""), line("'", "")],
        string_prefixes: "r b f u t rb br rf fr",
        ..HASHES
    },
    blocks: Blocks::Indented,
    test_files: Naming::Pytest,
    never_tests: &["pyi", "pyw"],
    tests: TESTS,
};

/// pytest and unittest.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test",
    annotation_mark: "@",
    skip: Spellings {
        header: &["mark . skip*", "mark . xfail", "unittest . skip*", "@ skip*", "@ xfail*", "expectedFailure", "@ nottest", "@ property"],
        statement: &[
            "pytest . skip", "pytest . xfail", "pytest . importorskip", "self . skipTest", "raise SkipTest",
            "raise unittest . SkipTest", "raise pytest . skip", "skip (", "xfail (", "skip_if*", "skip_unless*",
            "__test__ = False", "yield", "assume ( False", "request . applymarker", "request . node . add_marker",
        ],
    },
    retry: header(&["mark . flaky", "@ flaky", "@ retry*", "@ tenacity . retry"]),
    ..PLAIN
};
