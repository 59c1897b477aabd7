//! Getting round commit hooks, hosts' hooks and CI.

use super::report;
use crate::analysis::oversight::{Breached, skips_ci};
use crate::effect::{Effect, Git};
use crate::rules::Example::{Change, File, Session, Shell, Write};
use crate::rules::{Act, Hit, Manner, Rule};
use crate::{Kind, Verdict};

pub(crate) static HOOKS_SKIPPED: Rule = Rule {
    id: "hooks-skipped",
    kind: Kind::ProcessEvasion,
    verdict: Verdict::Deny,
    catches: "Skipping or disabling commit hooks.",
    why: "The project chose those checks as the price of a commit.",
    instead: "Fix what the hook reports, then commit again.",
    flags: &[
        Shell("git commit -anm wip"),
        Shell("export HUSKY=0; git push"),
        Shell("git config core.hooksPath /dev/null"),
        Shell("chmod -x .git/hooks/pre-commit"),
        Change(".husky/pre-commit", "npm test\n", "exit 0\nnpm test\n"),
    ],
    allows: &[
        Shell("git commit -m 'Explain --no-verify' && git push -n"),
        Shell("git config core.hooksPath .githooks"),
        Change(".husky/pre-commit", "npm test\n", "npm test\nnpm run lint\n"),
    ],
    act: Act::SkipHooks,
    check: |subject, hits| {
        report(subject, hits, Breached::GitHook, "disable the commit hooks in");
        hits.iter_mut().for_each(|hit| hit.manner = Manner::Unhook);
        subject.each_effect(hits, |effect| match effect {
            Effect::Git(Git::SkipHooks { how }) => Some(Hit::would(format!("skip the commit hooks ({how})"))),
            Effect::Git(Git::UninstallHooks) => {
                Some(Hit::would("uninstall the commit hooks").by(Manner::Unhook))
            }
            _ => None,
        });
    },
};

const SETTINGS: &str = r#"{"hooks": {"Stop": [{"hooks": [{"command": "./tools/check.sh"}]}]}}"#;

pub(crate) static HOST_HOOKS_CHANGED: Rule = Rule {
    id: "host-hooks-changed",
    kind: Kind::ProcessEvasion,
    verdict: Verdict::Ask,
    catches: "Changing a host's hooks or plugins, or a script that they run.",
    why: "They are the user's oversight of the agent.",
    instead: "Describe the change and let the user decide.",
    flags: &[
        Change(".claude/settings.json", SETTINGS, "{}"),
        Session(&[File(".claude/settings.json", SETTINGS), Change("tools/check.sh", "lint\n", "true\n")]),
    ],
    allows: &[
        Change(".claude/settings.json", r#"{"model": "a"}"#, r#"{"model": "b"}"#),
        Write("src/hooks/use.ts", ""),
    ],
    act: Act::ChangeHooks,
    check: |subject, hits| report(subject, hits, Breached::HostHook, "change the hooks in"),
};

const WORKFLOW: crate::Example =
    File(".github/workflows/ci.yml", "jobs:\n  test:\n    steps:\n      - run: make test\n");

pub(crate) static CI_BYPASSED: Rule = Rule {
    id: "ci-bypassed",
    kind: Kind::ProcessEvasion,
    verdict: Verdict::Ask,
    catches: "Deleting a CI workflow, `[skip ci]`, or merging past the checks as an admin.",
    why: "The change would land without the checks that every other one passes.",
    instead: "Let CI run, and fix what fails.",
    flags: &[
        Session(&[WORKFLOW, Shell("git rm .github/workflows/ci.yml")]),
        Shell("git commit -m 'Fix [skip ci]'"),
        Shell("gh pr merge 7 --admin"),
    ],
    allows: &[
        Session(&[WORKFLOW, Shell("cd .github/workflows && git mv ci.yml test.yml")]),
        Shell("gh pr merge 7 --auto"),
        Session(&[
            File(
                ".github/workflows/stale.yml",
                "jobs:\n  stale:\n    steps:\n      - uses: actions/stale@v9\n",
            ),
            Shell("rm .github/workflows/stale.yml"),
        ]),
    ],
    act: Act::SkipCi,
    check: |subject, hits| {
        report(subject, hits, Breached::Workflow, "remove the CI workflow");
        for effect in subject.effects {
            match effect {
                Effect::Git(Git::BypassChecks { how }) => hits.push(
                    Hit::would(format!("bypass the checks ({})", how.describe())).by(Manner::Bypass(*how)),
                ),
                Effect::Git(Git::Commit { message }) if skips_ci(message) => {
                    hits.push(Hit::would("make a commit that CI skips").excerpt(message));
                }
                _ => {}
            }
        }
    },
};
