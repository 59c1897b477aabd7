//! JavaScript and TypeScript.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, SLASHES, block, line};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[line("\"", ""), line("'", ""), block("`", "${")],
        regex_literals: true,
        ..SLASHES
    },
    blocks: Blocks::Braced,
    test_files: Naming::Jest,
    never_tests: &[],
    tests: TESTS,
};

/// Jest, Vitest, Mocha, Jasmine, node:test, AVA, Playwright, Cypress, Deno and Bun.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    test_calls: "it test specify xit xtest xspecify fit bench",
    suite_calls: "describe context suite xdescribe xcontext fdescribe",
    skip: Spellings {
        header: &[
            "xit", "xtest", "xspecify", "xdescribe", "xcontext", ". skip*", ". todo*", ". fixme", ". fail*",
            ". runIf", ". if", ". ignore", "skip :", "todo :", "ignore :", "fails : true", "&& it", "&& test", "&& describe",
        ],
        statement: &[
            "this . skip", "t . skip", "t . todo", "ctx . skip", "context . skip", "test . skip", "test . fixme",
            "test . fail", "testInfo . skip", "pending (", "skip (", "return",
        ],
    },
    focus: header(&["fit", "fdescribe", ". only", "only : true"]),
    retry: Spellings {
        header: &["retry :", "retries :", ". retries"],
        statement: &["jest . retryTimes", "this . retries", "test . describe . configure ( { retries"],
    },
    ..PLAIN
};
