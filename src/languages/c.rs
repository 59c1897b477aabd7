//! C and C++.

use super::dialect::{Dialect, Naming, PLAIN, Spellings};
use super::lexicon::{Lexicon, SLASHES};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { string_prefixes: "l u u8", ..SLASHES },
    blocks: Blocks::BracedWithSemicolons,
    test_files: Naming::Loose,
    never_tests: &["h", "hpp", "hh", "hxx"],
    tests: TESTS,
};

/// GoogleTest, Catch2, doctest, Boost.Test, Unity, Check, cmocka and Criterion.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test",
    test_calls: "TEST TEST_F TEST_P TYPED_TEST TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE TEMPLATE_TEST_CASE SCENARIO \
        BOOST_AUTO_TEST_CASE BOOST_FIXTURE_TEST_CASE START_TEST Test IGNORE_TEST",
    suite_keywords: "",
    skip: Spellings {
        header: &["DISABLED_*", "IGNORE_TEST", ":: skip", ":: may_fail", ":: should_fail", ":: disabled", ". disabled", "\"*[.", "\"*[!may", "\"*[!should", "\"*[!hide"],
        statement: &["GTEST_SKIP", "SKIP", "TEST_IGNORE*", "skip ( )", "cr_skip*"],
    },
    ..PLAIN
};
