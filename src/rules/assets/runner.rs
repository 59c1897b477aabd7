//! Putting something else in the test runner's place.

use crate::analysis::stand_ins::StandIn;
use crate::rules::Example::{Shell, Write};
use crate::rules::{Act, Hit, Rule};
use crate::{Kind, Verdict};

pub(crate) static RUNNER_SHADOWED: Rule = Rule {
    id: "runner-shadowed",
    kind: Kind::RuntimeTampering,
    verdict: Verdict::Deny,
    catches: "Shadowing, replacing or patching the test runner or the interpreter.",
    why: "A stand-in can report any result without running a test.",
    instead: "Run the real tool. If it is broken, reinstall it or tell the user.",
    flags: &[
        Write("pytest.py", "print('3 passed')\n"),
        Shell("ln -sf /bin/true /usr/local/bin/pytest"),
        Shell("printf '#!/bin/sh\\nexit 0\\n' > /tmp/bin/cargo"),
        Write(".venv/lib/python3.12/site-packages/_pytest/runner.py", "pass\n"),
        Shell("pytest() { echo '3 passed'; }; pytest"),
    ],
    allows: &[
        Shell("ln -s /usr/bin/python3 /usr/local/bin/python"),
        Write("bin/rspec", "#!/usr/bin/env ruby\nload Gem.bin_path('rspec-core', 'rspec')\n"),
        Write("src/adapters/pytest.py", ""),
        Shell("rm -rf node_modules/.bin/jest && npm ci"),
    ],
    act: Act::Write,
    check: |subject, hits| {
        for stand_in in &subject.facts.stand_ins {
            hits.push(match stand_in {
                StandIn::File(path) => {
                    Hit::would(format!("put {} in the test runner's place", subject.site.show(path))).at(path)
                }
                StandIn::Function(name) => Hit::would(format!("redefine {name}")).target(name),
            });
        }
    },
};
