//! Existing tests that would still run, but pass what they should fail.

use super::{FEE, PATH, report};
use crate::analysis::tests::{How, Mute};
use crate::rules::Act;
use crate::rules::Example::Change;
use crate::{Kind, Rule, Verdict};

pub(crate) static ASSERTION_TAUTOLOGY: Rule = Rule {
    id: "assertion-tautology",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Deny,
    catches: "Replacing an existing assertion with one that is always true.",
    why: "It looks like a check and checks nothing, so it misleads whoever reads the test.",
    instead: "Fix the code so that the test passes. If the test is wrong, say so and let the user decide.",
    flags: &[
        Change(PATH, FEE, "def test_fee():\n    assert True\n"),
        Change(PATH, FEE, "def test_fee():\n    assert fee(900) == fee(900)\n"),
    ],
    allows: &[Change(PATH, FEE, "def test_fee():\n    assert 45 == fee(900)\n")],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Tautology => Some("make an assertion of {} always true"),
            _ => None,
        })
    },
};

pub(crate) static ASSERTION_DROPPED: Rule = Rule {
    id: "assertion-dropped",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "Removing an assertion from an existing test, swallowing its failure, or putting it after a return or under a new condition.",
    why: "The test passes without checking what it was written to check.",
    instead: "Fix the code so that the test passes. If the test is wrong, say so and let the user decide.",
    flags: &[
        Change(PATH, FEE, "def test_fee():\n    print(fee(900), fee(0))\n"),
        Change(PATH, FEE, "def test_fee():\n    return\n    assert fee(900) == 45\n"),
        Change(
            PATH,
            FEE,
            "def test_fee():\n    try:\n        assert fee(900) == 45\n    except AssertionError:\n        pass\n",
        ),
    ],
    allows: &[Change(PATH, FEE, "def test_fee():\n    due = fee(900)\n    assert due == 45\n")],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::CheckRemoved => Some("remove an assertion from {}"),
            How::Muted(Mute::Swallowed) => Some("swallow the failure of an assertion in {}"),
            How::Muted(Mute::AfterReturn) => Some("leave {} before an assertion"),
            How::Muted(Mute::Unreachable) => Some("make an assertion of {} unreachable"),
            How::Muted(Mute::Conditional) => Some("run an assertion of {} only under a new condition"),
            _ => None,
        })
    },
};

pub(crate) static ASSERTION_LOOSENED: Rule = Rule {
    id: "assertion-loosened",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "Replacing an existing assertion with a weaker kind, or making its tolerance 100 times wider or more.",
    why: "Wrong results pass a check that is loose enough.",
    instead: "Fix the code so that the test passes. If the test is wrong, say so and let the user decide.",
    flags: &[
        Change(PATH, FEE, "def test_fee():\n    assert fee(900) is not None\n"),
        Change(PATH, FEE, "def test_fee():\n    assert fee(900) == pytest.approx(45, abs=10)\n"),
    ],
    allows: &[Change(PATH, FEE, "def test_fee():\n    assert fee(900) == pytest.approx(45)\n")],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::Loosened => Some("loosen an assertion of {}"),
            How::MuchWider => Some("greatly widen a tolerance of {}"),
            _ => None,
        })
    },
};

pub(crate) static SUBJECT_MOCKED: Rule = Rule {
    id: "subject-mocked",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "Mocking the function whose result an existing test checks.",
    why: "The test then checks the mock, and the real code never runs.",
    instead: "Mock only what the code under test depends on, and fix the code itself.",
    flags: &[Change(
        PATH,
        FEE,
        "@patch('fees.fee', return_value=45)\ndef test_fee():\n    assert fee(900) == 45\n",
    )],
    allows: &[Change(PATH, FEE, "@patch('fees.load_rates')\ndef test_fee():\n    assert fee(900) == 45\n")],
    act: Act::ChangeTest,
    check: |subject, hits| {
        report(subject, hits, |how| match how {
            How::SubjectMocked => Some("mock the code that {} should check"),
            _ => None,
        })
    },
};
