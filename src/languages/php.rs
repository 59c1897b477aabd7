//! PHP.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, SLASHES, block};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        hash_comments: true,
        quotes: &[block("\"", ""), block("'", "")],
        heredoc: "<<<",
        ..SLASHES
    },
    blocks: Blocks::BracedWithSemicolons,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// PHPUnit and Pest.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test",
    annotations: "Test",
    annotation_mark: "# [",
    test_calls: "it test",
    suite_calls: "describe",
    skip: Spellings {
        header: &["-> skip*", "-> todo", "-> fails", "[ Requires*"],
        statement: &["$this -> markTest*", "self :: markTest*", "static :: markTest*"],
    },
    focus: header(&["-> only"]),
    expected_first: true,
    ..PLAIN
};
