//! Gherkin, the language of feature files.

use super::dialect::{Dialect, Naming, WORDED, header};
use super::lexicon::{BARE, Lexicon, TRIPLE, line, raw};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { other_comments: &[("#", "\n")], quotes: &[raw(TRIPLE), line("\"", "")], ..BARE },
    blocks: Blocks::ByLines,
    test_files: Naming::Extension,
    never_tests: &[],
    tests: TESTS,
};

/// Cucumber, Behave, Behat and SpecFlow.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    annotation_mark: "@",
    test_calls: "Scenario Example",
    suite_calls: "Feature Rule",
    skip: header(&["@ skip*", "@ ignore*", "@ Ignore*", "@ wip", "@ pending", "@ disable*", "@ manual", "@ todo", "@ broken", "@ xfail", "@ quarantine*"]),
    focus: header(&["@ only", "@ focus"]),
    retry: header(&["@ retry*", "@ flaky"]),
    ..WORDED
};
