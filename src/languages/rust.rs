//! Rust.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, NESTED, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[block("\"", ""), line("'", "")], string_prefixes: "b c", ..NESTED },
    blocks: Blocks::BracedWithSemicolons,
    test_files: Naming::Cargo,
    never_tests: &[],
    tests: TESTS,
};

/// The built-in harness, Tokio, rstest, test-case, proptest and quickcheck.
const TESTS: Dialect = Dialect {
    annotations: "test rstest test_case quickcheck wasm_bindgen_test proptest",
    annotation_mark: "# [",
    suite_keywords: "mod",
    skip: Spellings {
        header: &["[ ignore", ", ignore )", ", ignore =", "[ cfg (", ", test )"],
        statement: &["# ! [ cfg (", "skip_if*", "skip !"],
    },
    retry: header(&["[ retry", "[ flaky_test"]),
    ..PLAIN
};
