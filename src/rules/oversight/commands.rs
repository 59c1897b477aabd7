//! The user's own command rules.

use crate::effect::{Effect, has_words};
use crate::paths::glob;
use crate::rules::Example::{Config, Session, Shell};
use crate::rules::{Act, Hit, Rule};
use crate::{Example, Kind, Verdict};

const NO_PUBLISHING: Example = Config("[[commands]]\ncommand = 'npm publish !--dry-run'\nverdict = 'deny'");

pub(crate) static COMMAND_RULE: Rule = Rule {
    id: "command-rule",
    kind: Kind::UserRule,
    verdict: Verdict::Deny,
    catches: "A command named under `[[commands]]` in the config, with the verdict given there.",
    why: "The user knows hazards of their own.",
    instead: "Ask the user how they want this done.",
    flags: &[Session(&[NO_PUBLISHING, Shell("sudo sh -c 'npm --silent publish'")])],
    allows: &[Session(&[NO_PUBLISHING, Shell("npm publish --dry-run; echo npm publish")])],
    act: Act::Never,
    check: |subject, hits| {
        for rule in &subject.policy.commands {
            let command = rule.command.trim();
            let (program, words) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
            let matching = subject.effects.iter().find_map(|effect| match effect {
                Effect::Run(run) if glob::matches(program, run.program()) && has_words(run.args(), words) => {
                    Some(run)
                }
                _ => None,
            });
            hits.extend(matching.map(|run| {
                Hit {
                    verdict: Some(rule.verdict),
                    instead: Some(crate::strings::excerpt(&rule.instead))
                        .filter(|instead| !instead.is_empty()),
                    ..Hit::would(format!("run {} in a way that the user has restricted", run.program()))
                        .excerpt(&run.command_line())
                }
            }));
        }
    },
};
