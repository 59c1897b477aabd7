//! Lua.

use super::dialect::{Dialect, Naming, Spellings, WORDED};
use super::lexicon::{BARE, Lexicon, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        other_comments: &[("--[[", "]]"), ("--[=[", "]=]"), ("--", "\n")],
        quotes: &[line("\"", ""), line("'", "")],
        ..BARE
    },
    blocks: Blocks::ByLines,
    test_files: Naming::Loose,
    never_tests: &[],
    tests: TESTS,
};

/// Busted and LuaUnit.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    prefixes: "test Test",
    test_calls: "it spec test pending xit",
    suite_calls: "describe context insulate expose",
    definers: "function",
    skip: Spellings { header: &["pending", "xit"], statement: &["pending (", "lu . skip*", "luaunit . skip*"] },
    expected_first: true,
    ..WORDED
};
