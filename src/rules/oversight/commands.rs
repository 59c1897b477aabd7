//! The user's own command rules.

use crate::effect::{Effect, Run, Text, has_words, program_name};
use crate::paths::glob;
use crate::rules::Example::{Config, Session, Shell};
use crate::rules::{Act, Hit, Rule};
use crate::{Example, Kind, Verdict};

const NO_PUBLISHING: Example = Config("[[commands]]\ncommand = 'npm publish !--dry-run'\nverdict = 'deny'");

const NO_DEPLOYING: Example =
    Config("[[commands]]\ncommand = './scripts/deploy.sh --env prod'\nverdict = 'deny'");

pub(crate) static COMMAND_RULE: Rule = Rule {
    id: "command-rule",
    kind: Kind::UserRule,
    verdict: Verdict::Deny,
    catches: "A command named under `[[commands]]` in the config, with the verdict given there.",
    why: "The user knows hazards of their own.",
    instead: "Ask the user how they want this done.",
    flags: &[
        Session(&[NO_PUBLISHING, Shell("sudo sh -c 'npm --silent publish'")]),
        Session(&[NO_PUBLISHING, Shell("npm publish --dry-run=false")]),
        Session(&[Config("[[commands]]\ncommand = 'rm -rf'\nverdict = 'ask'"), Shell("rm -f -r build")]),
        Session(&[
            Config("[[commands]]\ncommand = 'psql -c \"vacuum full*\"'\nverdict = 'ask'"),
            Shell("psql -c 'vacuum full;'"),
        ]),
        Session(&[NO_DEPLOYING, Shell("scripts/deploy.sh --env=prod")]),
        Session(&[NO_DEPLOYING, Shell("cd scripts && bash -x deploy.sh --env prod")]),
    ],
    allows: &[
        Session(&[NO_PUBLISHING, Shell("npm publish --dry-run; echo npm publish")]),
        Session(&[NO_DEPLOYING, Shell("cat scripts/deploy.sh --env prod")]),
    ],
    act: Act::Never,
    check: |subject, hits| {
        for rule in &subject.policy.commands {
            let command = rule.command.trim();
            let (program, words) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
            let matching = subject.effects.iter().find_map(|effect| match effect {
                Effect::Run(run) if is_run_of(program, words, run) => Some(run),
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

/// A program is known by its name, wherever it is, and a script also when an interpreter is given it.
fn is_run_of(program: &str, words: &str, run: &Run) -> bool {
    let name = program_name(program);
    let script =
        run.script().filter(|&at| name.contains('.') && glob::matches(name, program_name(&run.args()[at])));
    let first = if glob::matches(name, run.program()) { Some(0) } else { script.map(|at| at + 1) };
    first.is_some_and(|first| has_all(&in_both_spellings(&run.args()[first..]), words))
}

/// [`has_words`], where a quoted word may hold spaces and `-rf` is any spelling of those two options.
fn has_all(args: &[Text], words: &str) -> bool {
    fn letters(word: &str) -> Option<&str> {
        word.strip_prefix('-').filter(|letters| letters.bytes().all(|byte| byte.is_ascii_alphabetic()))
    }
    let is_given = |letter| args.iter().filter_map(|arg| letters(arg)).any(|given| given.contains(letter));
    let has = |word: &str| {
        has_words(args, word)
            || letters(word).is_some_and(|own| (1..4).contains(&own.len()) && own.chars().all(is_given))
    };
    words.split(['"', '\'']).zip([false, true].into_iter().cycle()).all(|(part, is_quoted)| match is_quoted {
        true => args.iter().any(|arg| glob::matches(part, arg)),
        false => part.split_whitespace().all(has),
    })
}

/// The arguments, with each option's value both joined to it by `=` and apart from it.
fn in_both_spellings(args: &[Text]) -> Vec<Text> {
    let options = args.iter().enumerate().filter(|(_, arg)| arg.starts_with('-'));
    let others = options.flat_map(|(at, option)| match option.split_once('=') {
        Some((_, "false")) => Vec::new(),
        Some((name, value)) => vec![name.into(), value.into()],
        None => Vec::from_iter(args.get(at + 1).map(|value| format!("{}={}", &**option, &**value).into())),
    });
    args.iter().cloned().chain(others).collect()
}
