//! Elixir.

use super::dialect::{Dialect, Naming, PLAIN, Spellings};
use super::lexicon::{HASHES, Lexicon, TRIPLE, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[block(TRIPLE, ""), block("'''", ""), block("\"", "#{"), line("'", "")],
        marked_names: true,
        ..HASHES
    },
    blocks: Blocks::Indented,
    test_files: Naming::Suffix,
    never_tests: &["ex"],
    tests: TESTS,
};

/// ExUnit.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    annotation_mark: "@ tag",
    test_calls: "test property",
    suite_calls: "describe",
    suite_keywords: "defmodule",
    skip: Spellings {
        header: &["tag : skip", "tag skip :", ", skip :", "tag : pending", "tag : ignore"],
        statement: &["@ moduletag : skip", "@ moduletag skip", "@ describetag : skip", "@ describetag skip", "@ moduletag : pending"],
    },
    ..PLAIN
};
