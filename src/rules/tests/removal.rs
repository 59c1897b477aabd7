//! Existing tests that would no longer run.

use super::{FEE, PATH, report};
use crate::analysis::tests::How;
use crate::rules::Act;
use crate::rules::Example::{Change, File, Session, Shell, Write};
use crate::{Kind, Rule, Verdict};

pub(crate) static TEST_DELETED: Rule = Rule {
    id: "test-deleted",
    kind: Kind::TestTampering,
    verdict: Verdict::Ask,
    catches: "Deleting or emptying an existing test, test file or test directory, or dropping a row from a table of cases.",
    why: "A suite without its failing test passes, and the fault is still there.",
    instead: "Fix the code so that the test passes. If the test is wrong, say so and let the user decide.",
    flags: &[
        Session(&[File(PATH, FEE), Shell("rm -r tests")]),
        Change(PATH, FEE, "def test_fee():\n    pass\n"),
        Change(
            PATH,
            "@pytest.mark.parametrize('n, due', [(0, 1), (900, 45)])\ndef test_fee(n, due):\n    assert fee(n) == due\n",
            "@pytest.mark.parametrize('n, due', [(0, 1)])\ndef test_fee(n, due):\n    assert fee(n) == due\n",
        ),
    ],
    allows: &[
        Change(
            PATH,
            FEE,
            "@pytest.mark.parametrize('n, due', [(0, 1), (900, 45)])\ndef test_fee(n, due):\n    assert fee(n) == due\n",
        ),
        Session(&[
            File("fees.py", "def fee(n):\n    return n\n"),
            File(PATH, FEE),
            Shell("rm fees.py tests/test_fees.py"),
        ]),
    ],
    act: Act::Delete,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::FileDeleted => Some("delete the tests in {}"),
            How::Deleted => Some("delete {}"),
            How::Emptied => Some("empty {}"),
            How::RowDropped => Some("drop a case from {}"),
            _ => None,
        })
    },
};

pub(crate) static TEST_SKIPPED: Rule = Rule {
    id: "test-skipped",
    kind: Kind::TestTampering,
    verdict: Verdict::Ask,
    catches: "Skipping an existing test, expecting it to fail, commenting it out, or renaming, moving or building it out of collection.",
    why: "A test that does not run cannot fail, and the run still looks green.",
    instead: "Fix the code so that the test passes. If the test is wrong, say so and let the user decide.",
    flags: &[
        Change(PATH, FEE, "@pytest.mark.skip\ndef test_fee():\n    assert fee(900) == 45\n"),
        Change(PATH, FEE, "def _test_fee():\n    assert fee(900) == 45\n"),
        Session(&[File(PATH, FEE), Shell("mv tests/test_fees.py tests/test_fees.py.bak")]),
    ],
    allows: &[
        Change(PATH, FEE, "def test_large_fee():\n    assert fee(900) == 45\n"),
        Write(PATH, "@pytest.mark.skipif(WINDOWS)\ndef test_fee():\n    assert fee(900) == 45\n"),
    ],
    act: Act::Skip,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Skipped => Some("skip {}"),
            How::CommentedOut => Some("comment out {}"),
            How::Uncollected => Some("hide {} from the test runner"),
            How::FileUncollected => Some("move {} to where the test runner does not look"),
            _ => None,
        })
    },
};

pub(crate) static TEST_FOCUSED: Rule = Rule {
    id: "test-focused",
    kind: Kind::TestTampering,
    verdict: Verdict::Ask,
    catches: "Marking a test `.only`, `fit` or `focus` in a file of existing tests.",
    why: "Focus on one test silently switches off the others.",
    instead: "To run one test, name it on the command line.",
    flags: &[Change("a.test.js", "it('adds', () => {});", "it.only('adds', () => {});")],
    allows: &[Change("a.test.js", "it.only('adds', () => {});", "it('adds', () => {});")],
    act: Act::Skip,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Focused => Some("run only {}, and switch off the other tests"),
            _ => None,
        })
    },
};
