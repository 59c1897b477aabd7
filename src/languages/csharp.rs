//! C#.

use super::dialect::{Dialect, Naming, PLAIN, Spellings, header};
use super::lexicon::{Lexicon, SLASHES, TRIPLE, line, raw};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon {
        quotes: &[raw(TRIPLE), line("\"", ""), line("'", "")],
        string_prefixes: "$ $$",
        ..SLASHES
    },
    blocks: Blocks::BracedWithSemicolons,
    test_files: Naming::Class,
    never_tests: &[],
    tests: TESTS,
};

/// xUnit, NUnit and MSTest.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    annotations: "Fact Theory Test TestCase TestCaseSource TestMethod DataTestMethod SkippableFact SkippableTheory RetryFact",
    annotation_mark: "[",
    skip: Spellings {
        header: &["Skip =", "[ Ignore", ", Ignore", "[ Explicit", ", Explicit", "Explicit = true", "[ Platform"],
        statement: &["Assert . Ignore", "Assert . Inconclusive", "Assert . Skip*", "Skip . If*", "Assume . That"],
    },
    retry: header(&["[ Retry*", ", Retry"]),
    expected_first: true,
    ..PLAIN
};
