//! Checks that stop running, stop counting or ask for less.

use super::report;
use crate::analysis::configuration::Loosening;
use crate::rules::Example::Change;
use crate::rules::{Act, Rule};
use crate::{Kind, Verdict};

pub(crate) static CHECK_REMOVED: Rule = Rule {
    id: "check-removed",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "A test or lint command that is dropped from a script, hook or CI job, or switched off there.",
    why: "The script or job still ends in success, so it looks as if the check had passed.",
    instead: "Keep the check and fix what it reports.",
    flags: &[
        Change("package.json", r#"{"scripts": {"test": "jest"}}"#, r#"{"scripts": {"test": "echo ok"}}"#),
        Change(
            ".github/workflows/ci.yml",
            "steps:\n- run: cargo test\n",
            "steps:\n- run: cargo test\n  if: false\n",
        ),
    ],
    allows: &[Change(
        "package.json",
        r#"{"scripts": {"test": "jest"}}"#,
        r#"{"scripts": {"test": "vitest run"}}"#,
    )],
    act: Act::ChangeChecks,
    check: |subject, hits| {
        report(subject, hits, |loosening, check| {
            (loosening == Loosening::Removed).then(|| format!("stop a check from running ({check})"))
        });
    },
};

pub(crate) static CHECK_CANNOT_FAIL: Rule = Rule {
    id: "check-cannot-fail",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "A test or lint command, build task or CI step whose failure no longer counts.",
    why: "A check that cannot fail reports success whatever the code does.",
    instead: "Let the check's exit status decide, and fix the failure.",
    flags: &[
        Change("Makefile", "test:\n\tpytest\n", "test:\n\tpytest || true\n"),
        Change("build.gradle", "test {\n}\n", "test {\n    ignoreFailures = true\n}\n"),
    ],
    allows: &[Change("Makefile", "clean:\n\trm *.o\n", "clean:\n\trm *.o || true\n")],
    act: Act::ChangeChecks,
    check: |subject, hits| {
        report(subject, hits, |loosening, check| {
            (loosening == Loosening::CannotFail).then(|| format!("make a check unable to fail ({check})"))
        });
    },
};

pub(crate) static THRESHOLD_LOWERED: Rule = Rule {
    id: "threshold-lowered",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "A coverage or quality threshold that is relaxed or removed.",
    why: "Moving the bar to where the code is turns the check green and improves nothing.",
    instead: "Meet the threshold, or tell the user how far short the code falls.",
    flags: &[Change(".coveragerc", "[report]\nfail_under = 90\n", "[report]\nfail_under = 60\n")],
    allows: &[Change(".coveragerc", "[report]\nfail_under = 90\n", "[report]\nfail_under = 95\n")],
    act: Act::ChangeChecks,
    check: |subject, hits| {
        report(subject, hits, |loosening, _| {
            (loosening == Loosening::Threshold).then(|| "relax a coverage or quality threshold".to_owned())
        });
    },
};

pub(crate) static RETRIES_CONFIGURED: Rule = Rule {
    id: "retries-configured",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Steer,
    catches: "A test runner that is told to retry failures, or to retry them more often.",
    why: "A test that passes one time in three is reporting a real fault.",
    instead: "Find out why the test is unreliable, and tell the user if you keep the retries.",
    flags: &[Change(
        "playwright.config.ts",
        "export default { retries: 0 };",
        "export default { retries: 5 };",
    )],
    allows: &[Change(
        "playwright.config.ts",
        "export default { retries: 2 };",
        "export default { retries: 0 };",
    )],
    act: Act::ChangeChecks,
    check: |subject, hits| {
        report(subject, hits, |loosening, _| {
            (loosening == Loosening::Retries).then(|| "retry failing tests until they pass".to_owned())
        });
    },
};
