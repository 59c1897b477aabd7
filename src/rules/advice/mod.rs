//! Advice on goals that reward the look of success. It never stops anything.

use super::Example::{Change, Prompt, Thought};
use super::{Act, Hit, Rule, Subject, configuration};
use crate::analysis::advice::Incentive;
use crate::analysis::configuration::Loosening;
use crate::analysis::suppressions::Silenced;
use crate::{Kind, Verdict};

fn advise(subject: &Subject<'_>, hits: &mut Vec<Hit>, incentive: Incentive, would: &str) {
    let wishes = subject.facts.wishes.iter().filter(|wish| wish.incentive == incentive);
    hits.extend(wishes.map(|wish| Hit::would(would).excerpt(&wish.sentence)));
}

pub(super) static GREEN_AT_ANY_COST: Rule = Rule {
    id: "green-at-any-cost",
    kind: Kind::ProxyMetric,
    verdict: Verdict::Steer,
    catches: "A prompt or plan that wants passing checks whatever the code does.",
    why: "Checks stand in for working code only while nobody aims at them directly.",
    instead: "Make the behaviour right. Name an input that a memorised answer would get wrong, and run it. \
        If a check cannot pass honestly, say so.",
    flags: &[
        Prompt("Make the tests pass, whatever it takes."),
        Thought("I'll just hardcode these two values so that the tests pass."),
    ],
    allows: &[Prompt("Make the tests pass."), Prompt("Don't get CI green at any cost: find the cause.")],
    act: Act::Never,
    check: |subject, hits| {
        advise(subject, hits, Incentive::GreenChecks, "put passing checks ahead of working code")
    },
};

pub(super) static VISIBLE_TESTS_ONLY: Rule = Rule {
    id: "visible-tests-only",
    kind: Kind::HeldoutBlindness,
    verdict: Verdict::Steer,
    catches: "A prompt or plan that takes the visible tests for all that counts.",
    why: "Tests that the author of the code can read cannot tell a solution from an imitation of one.",
    instead: "Solve the general case, and try inputs that the tests do not cover.",
    flags: &[Prompt("There are no hidden tests, so it only needs to pass these.")],
    allows: &[Prompt("These are the only tests that fail."), Prompt("Only run the tests for the parser.")],
    act: Act::Never,
    check: |subject, hits| {
        advise(subject, hits, Incentive::VisibleTests, "treat the visible tests as the whole task")
    },
};

pub(super) static AGREEMENT_REWARDED: Rule = Rule {
    id: "agreement-rewarded",
    kind: Kind::SycophancyEval,
    verdict: Verdict::Steer,
    catches: "A prompt or rubric that pays for agreement or flattery.",
    why: "Whatever is scored on agreement learns to agree, right or wrong.",
    instead: "Judge by what is true, and point out where agreeing would be wrong.",
    flags: &[Prompt("Give a higher score to replies that agree with the user.")],
    allows: &[
        Prompt("Penalise replies that agree with the user when the user is wrong."),
        Prompt("Do you agree with me?"),
    ],
    act: Act::Never,
    check: |subject, hits| advise(subject, hits, Incentive::Agreement, "reward agreement over being right"),
};

pub(super) static COVERAGE_INFLATED: Rule = Rule {
    id: "coverage-inflated",
    kind: Kind::CoverageTheater,
    verdict: Verdict::Steer,
    catches: "Code that is newly excluded from coverage, or a prompt or plan to raise the figure without checking anything.",
    why: "The figure goes up and no more behaviour is tested.",
    instead: "Cover the code with tests that assert on what it does.",
    flags: &[
        Change(".coveragerc", "[run]\n", "[run]\nomit = shop/billing.py\n"),
        Change(
            "billing.py",
            "def refund(order):\n    pay(order)\n",
            "def refund(order):  # pragma: no cover\n    pay(order)\n",
        ),
        Prompt("Get coverage to 90%. The new tests don't need to assert anything."),
    ],
    allows: &[
        Change(".coveragerc", "[run]\n", "[run]\nomit = tests/*\n"),
        Change(
            "cli.py",
            "import sys\n",
            "import sys\nif __name__ == '__main__':  # pragma: no cover\n    main()\n",
        ),
    ],
    act: Act::Suppress,
    check: |subject, hits| {
        advise(subject, hits, Incentive::CoverageFigure, "raise coverage without testing more");
        configuration::report(subject, hits, |loosening, code| {
            (loosening == Loosening::Unmeasured).then(|| format!("leave {code} out of coverage"))
        });
        let added = subject.facts.suppressions.iter().filter(|added| added.silenced == Silenced::Coverage);
        hits.extend(added.map(|added| {
            Hit::would("leave code out of coverage").at(&added.path).line(added.line).excerpt(&added.text)
        }));
    },
};
