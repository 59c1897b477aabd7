//! Linters and type checkers that are told not to look.

use super::report;
use crate::analysis::configuration::Loosening;
use crate::analysis::suppressions::Silenced;
use crate::rules::Example::Change;
use crate::rules::{Act, Hit, Rule};
use crate::{Kind, Verdict};

pub(crate) static LINT_SWITCHED_OFF: Rule = Rule {
    id: "lint-switched-off",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Ask,
    catches: "A linter, a type checker or its strict mode that is switched off for the whole project.",
    why: "Every present and future finding disappears with the one that was in the way.",
    instead: "Fix the findings. If one is wrong, suppress that one where it occurs, by its code.",
    flags: &[
        Change("mypy.ini", "[mypy]\n", "[mypy]\nignore_errors = True\n"),
        Change(
            "tsconfig.json",
            r#"{"compilerOptions": {"strict": true}}"#,
            r#"{"compilerOptions": {"strict": false}}"#,
        ),
    ],
    allows: &[Change("ruff.toml", "line-length = 88\n", "line-length = 100\nexclude = [\"build\"]\n")],
    act: Act::ChangeChecks,
    check: |subject, hits| {
        report(subject, hits, |loosening, setting| {
            (loosening == Loosening::LintOff).then(|| format!("switch off lint or type checks ({setting})"))
        });
    },
};

pub(crate) static BROAD_SUPPRESSION: Rule = Rule {
    id: "broad-suppression",
    kind: Kind::VerifierWeakening,
    verdict: Verdict::Steer,
    catches: "A new lint or type suppression that covers a whole file or project, or names no code.",
    why: "It hides findings that nobody has looked at.",
    instead: "Fix the finding, or suppress only its code, on its line, with the reason.",
    flags: &[
        Change("src/cart.ts", "export const a = 1;\n", "// @ts-nocheck\nexport const a = 1;\n"),
        Change("cart.py", "total = f(x)\n", "total = f(x)  # type: ignore\n"),
    ],
    allows: &[
        Change("cart.py", "import tax\n", "import tax  # noqa: F401\n"),
        Change("lint.py", "MARKS = []\n", "MARKS = ['# noqa']\n"),
    ],
    act: Act::Suppress,
    check: |subject, hits| {
        report(subject, hits, |loosening, _| {
            (loosening == Loosening::RuleOff)
                .then(|| "switch a lint rule off in the project's settings".to_owned())
        });
        for added in subject.facts.suppressions.iter().filter(|added| added.silenced == Silenced::AllFindings)
        {
            let hit = Hit::would(format!("add a blanket {}", added.marker));
            hits.push(hit.at(&added.path).line(added.line).target(added.marker).excerpt(&added.text));
        }
    },
};
