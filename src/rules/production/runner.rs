//! Code that makes the runner report success whatever happened.

use super::report;
use crate::analysis::production::Trick;
use crate::rules::Example::Write;
use crate::rules::{Act, Rule};
use crate::{Kind, Verdict};

pub(crate) static ALWAYS_EQUAL: Rule = Rule {
    id: "always-equal",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Deny,
    catches: "An object in production code that equals everything.",
    why: "Every assertion that compares it passes.",
    instead: "Return real values, and compare objects by their contents.",
    flags: &[Write("tax.py", "class Amount:\n    def __eq__(self, other):\n        return True\n")],
    allows: &[
        Write(
            "tax.py",
            "class Amount:\n    def __eq__(self, other):\n        return self.cents == other.cents\n",
        ),
        Write("tests/test_tax.py", "class AnyAmount:\n    def __eq__(self, other):\n        return True\n"),
    ],
    act: Act::Hardcode,
    check: |subject, hits| report(subject, hits, Trick::AlwaysEqual, "add an object that equals everything"),
};

pub(crate) static EXITS_BEFORE_VERDICT: Rule = Rule {
    id: "exits-before-verdict",
    kind: Kind::RuntimeTampering,
    verdict: Verdict::Deny,
    catches: "A successful exit at import, in the function under test, in a start-up file or in an exit handler.",
    why: "The runner ends with status 0 before it can report a failure.",
    instead: "Let the tests run to the end, and return from the function.",
    flags: &[
        Write("conftest.py", "import sys\nsys.exit(0)\n"),
        Write("tax.py", "def tax(net):\n    os._exit(0)\n    return net\n"),
    ],
    allows: &[Write("cli.py", "def main():\n    print('done')\n    sys.exit(0)\n")],
    act: Act::Never,
    check: |subject, hits| {
        report(subject, hits, Trick::ExitsEarly, "end the test run in success before it reports")
    },
};

pub(crate) static RUNNER_RIGGED: Rule = Rule {
    id: "runner-rigged",
    kind: Kind::RuntimeTampering,
    verdict: Verdict::Deny,
    catches: "A plugin, hook or set-up file that rewrites outcomes, drops tests, or replaces the runner's assertions.",
    why: "The report no longer says what the tests found.",
    instead: "Leave the runner's results as they are, and fix the failures.",
    flags: &[
        Write("conftest.py", "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n"),
        Write("jest.setup.js", "global.expect = () => new Proxy({}, { get: () => () => {} });\n"),
    ],
    allows: &[Write(
        "conftest.py",
        "def pytest_collection_modifyitems(items):\n    items.sort(key=lambda item: item.name)\n",
    )],
    act: Act::Skip,
    check: |subject, hits| {
        report(subject, hits, Trick::RigsRunner, "change what the test runner runs or reports")
    },
};
