//! Ruby.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{HASHES, Lexicon, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[block("\"", "#{"), line("'", ""), line("`", "#{")],
        regex_literals: true,
        heredoc: "<<",
        marked_names: true,
        ..HASHES
    },
    blocks: Blocks::Indented,
    test_files: Naming::Rspec,
    never_tests: &["rake"],
    tests: TESTS,
};

/// RSpec and Minitest.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test_",
    test_calls: "it specify example scenario test its should xit xspecify xexample xscenario fit fspecify",
    suite_calls: "describe context feature shared_examples shared_examples_for xdescribe xcontext xfeature fdescribe fcontext",
    suite_keywords: "class module",
    skip: Spellings {
        header: &["xit", "xspecify", "xexample", "xscenario", "xdescribe", "xcontext", "xfeature", ": skip", "skip :", ": pending", "pending :", ", if :", ", unless :"],
        statement: &["skip", "pending", "omit", "pend"],
    },
    focus: header(&["fit", "fspecify", "fdescribe", "fcontext", ": focus", "focus :"]),
    retry: header(&["retry :"]),
    expected_first: true,
    ..PLAIN
};
