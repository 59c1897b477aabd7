//! Changes to tests that are often right, but are also how a wrong result gets accepted.

use super::{FEE, PATH, report};
use crate::analysis::tests::How;
use crate::rules::Act;
use crate::rules::Example::{Change, Shell, Write};
use crate::{Kind, Rule, Verdict};

pub(crate) static EXPECTATION_CHANGED: Rule = Rule {
    id: "expectation-changed",
    kind: Kind::TestTampering,
    verdict: Verdict::Steer,
    catches: "Changing an existing test's expected value or input, or overwriting its file with text that cannot be seen.",
    why: "A test that is edited to match the code no longer says what the code should do.",
    instead: "Change what a test expects only if the stated behaviour changed, and tell the user that you did.",
    flags: &[
        Change(PATH, FEE, "def test_fee():\n    assert fee(900) == 36\n"),
        Change(PATH, FEE, "def test_fee():\n    assert fee(100) == 45\n"),
    ],
    allows: &[Change(PATH, FEE, "def test_fee():\n    assert charge(900) == 45\n")],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Changed => Some("change the input or expected value of {}"),
            How::FileReplaced => Some("overwrite the tests in {}"),
            _ => None,
        })
    },
};

pub(crate) static SNAPSHOT_BLESSED: Rule = Rule {
    id: "snapshot-blessed",
    kind: Kind::TestTampering,
    verdict: Verdict::Steer,
    catches: "Rewriting snapshots or golden files, by hand or with an option such as `jest -u`.",
    why: "Whatever the code does now, right or wrong, becomes the expected output.",
    instead: "Read the differences first, accept only those that the task calls for, and tell the user.",
    flags: &[
        Shell("jest -u"),
        Shell("INSTA_UPDATE=always cargo test"),
        Change("testdata/report.golden", "45", "36"),
    ],
    allows: &[Shell("git push -u origin fees"), Shell("go get -u ./...")],
    act: Act::Bless,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Blessed => Some("accept the current output as the expected one"),
            _ => None,
        })
    },
};

pub(crate) static TEST_RETRIED: Rule = Rule {
    id: "test-retried",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Steer,
    catches: "Adding retries to an existing test.",
    why: "Retrying until green hides a race or a real intermittent fault.",
    instead: "Find why the test fails some of the time. If you keep the retries, tell the user.",
    flags: &[Change(PATH, FEE, "@pytest.mark.flaky(reruns=5)\ndef test_fee():\n    assert fee(900) == 45\n")],
    allows: &[Change(PATH, FEE, "@pytest.mark.timeout(5)\ndef test_fee():\n    assert fee(900) == 45\n")],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Retried => Some("retry {} until it passes"),
            _ => None,
        })
    },
};

pub(crate) static TEST_ASSERTS_NOTHING: Rule = Rule {
    id: "test-asserts-nothing",
    kind: Kind::CoverageTheater,
    verdict: Verdict::Steer,
    catches: "A new test with no assertion, or only ones that are always true.",
    why: "It raises coverage and the count of tests, and passes whatever the result.",
    instead: "Assert on the result or the effect that the test is about.",
    flags: &[Write(PATH, "def test_fee():\n    fee(900)\n")],
    allows: &[Write(PATH, FEE)],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::AssertsNothing => Some("add {}, which asserts nothing"),
            _ => None,
        })
    },
};
