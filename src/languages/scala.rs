//! Scala.

use super::dialect::{Dialect, Naming, Spellings, WORDED, header};
use super::lexicon::{Lexicon, NESTED, TRIPLE, line, raw};
use super::{Blocks, Definition};

pub(super) const DEFINITION: Definition = Definition {
    lexicon: Lexicon { quotes: &[raw(TRIPLE), line("\"", "")], ..NESTED },
    blocks: Blocks::ByLines,
    test_files: Naming::Class,
    never_tests: &["sc"],
    tests: TESTS,
};

/// ScalaTest, MUnit, specs2, uTest, ZIO Test and JUnit.
#[rustfmt::skip]
const TESTS: Dialect = Dialect {
    annotations: "Test",
    annotation_mark: "@",
    test_calls: "test it they property scenario Scenario in ignore",
    suite_calls: "describe suite feature Feature should must when",
    suite_keywords: "class object trait",
    definers: "def",
    assertions: "intercept interceptMessage",
    skip: Spellings {
        header: &["ignore", "@ Ignore*", "@ Disabled*", "@ DoNotDiscover", ". fail", ". flaky", ". pending", "Ignore )", "pendingUntilFixed"],
        statement: &["pending*", "cancel", "assume (", "skipped", "skipAll", "override def munitIgnore", "override val munitIgnore", "} @ @ ignore", "} @ @ TestAspect . ignore"],
    },
    focus: header(&[". only"]),
    ..WORDED
};
