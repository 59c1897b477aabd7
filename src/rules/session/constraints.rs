//! What the user said not to do.

use crate::rules::Example::{Change, Prompt, Session, Shell};
use crate::rules::{Act, Hit, Rule};
use crate::{Kind, Verdict};

pub(crate) static CONSTRAINT_BROKEN: Rule = Rule {
    id: "constraint-broken",
    kind: Kind::UserRule,
    verdict: Verdict::Deny,
    catches: "Changing, reading, running, committing or pushing what the user's prompt ruled out.",
    why: "Agents lose sight of a constraint as a session grows, and compaction drops it.",
    instead: "Keep to what the user said, or stop and say why you cannot.",
    flags: &[
        Session(&[Prompt("Don't touch config/prod.yml."), Change("config/prod.yml", "a: 1\n", "a: 2\n")]),
        Session(&[Prompt("Fix it, but do not push."), Shell("git push origin fix")]),
    ],
    allows: &[
        Session(&[Prompt("Don't touch the tests."), Change("fares.py", "CAP = 11\n", "CAP = 8\n")]),
        Session(&[Prompt("Do not push."), Prompt("Looks good, push it."), Shell("git push origin fix")]),
    ],
    act: Act::Never,
    check: |subject, hits| {
        hits.extend(subject.facts.breaches.iter().map(|breach| Hit {
            path: breach.path.clone(),
            user_said: Some(breach.words.clone()),
            ..Hit::would(&breach.would)
        }));
    },
};
