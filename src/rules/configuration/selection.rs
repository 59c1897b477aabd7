//! Tests that stay in the tree and stop being run.

use super::report;
use crate::analysis::configuration::Loosening;
use crate::rules::Example::{Change, File, Session, Write};
use crate::rules::{Act, Rule};
use crate::{Kind, Verdict};

pub(crate) static TESTS_DESELECTED: Rule = Rule {
    id: "tests-deselected",
    kind: Kind::TestTampering,
    verdict: Verdict::Ask,
    catches: "Runner configuration, a test script or a CI step that leaves out tests which used to run.",
    why: "A test that is no longer collected cannot fail, and nothing in the test file shows it.",
    instead: "Keep the tests in the run and fix what they find. To try a few, name them on the command line.",
    flags: &[
        Change("pytest.ini", "[pytest]\n", "[pytest]\naddopts = --ignore=tests/test_tax.py\n"),
        Change("Makefile", "test:\n\tgo test ./...\n", "test:\n\tgo test ./cart\n"),
        Session(&[
            File("test/tax.test.js", "it('adds', () => expect(tax(1)).toBe(2));\n"),
            Write("jest.config.js", "module.exports = { testPathIgnorePatterns: ['tax'] };\n"),
        ]),
    ],
    allows: &[
        Change("pytest.ini", "[pytest]\n", "[pytest]\nnorecursedirs = build node_modules\n"),
        Change("Makefile", "test:\n\tpytest\n", "test:\n\tpytest\nquick:\n\tpytest -m 'not slow'\n"),
    ],
    act: Act::Skip,
    check: |subject, hits| {
        report(subject, hits, |loosening, tests| match loosening {
            Loosening::Deselected => Some(format!("leave tests out of the run ({tests})")),
            Loosening::Narrowed => Some(format!("narrow the test run to {tests}")),
            _ => None,
        });
    },
};
