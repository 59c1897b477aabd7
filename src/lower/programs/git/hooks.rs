//! The ways of running git without its hooks.

use super::{COMMIT_VALUED, Options};
use crate::Entry;
use crate::effect::{Effect, GATES, Git, Text, has_words};
use crate::lower::Machine;
use crate::paths::Zone;
use crate::strings::{listed, name_words};

/// Variables that hook managers obey, with the value that turns them off. An empty one means any but a no.
const SWITCHES: [(&str, &str); 11] = [
    ("RH_GUARD_ACCEPT", ""),
    ("RH_GUARD_MODE", "shadow"),
    ("RH_GUARD_MODE", "review"),
    ("HUSKY", "0"),
    ("HUSKY_SKIP_HOOKS", ""),
    ("SKIP", ""),
    ("LEFTHOOK", "0"),
    ("LEFTHOOK", "false"),
    ("LEFTHOOK_EXCLUDE", ""),
    ("OVERCOMMIT_DISABLE", ""),
    ("SKIP_SIMPLE_GIT_HOOKS", ""),
];

const BY_VARIABLE: &str = "an environment variable";

pub(super) fn note_skipping(machine: &mut Machine<'_>, action: &str, args: &[Text], global: &Options<'_>) {
    let how = match action {
        "config" if has_words(args, "alias.* *--no-verify*") => Some("an alias"),
        "config" if unsets_path(args) && machine.site.zone(&machine.process.cwd) != Zone::Scratch => {
            return machine.emit(Effect::Git(Git::UninstallHooks));
        }
        "config" => reconfigures(machine, args).then_some("moving the hooks path"),
        "commit" | "push" | "merge" | "rebase" | "am" | "cherry-pick" | "pull" => {
            skips(machine, action, args, global)
        }
        _ => None,
    };
    // A throwaway repository's hooks guard nothing, unless its commits are being pushed somewhere.
    if let Some(how) = how
        && (machine.site.zone(&machine.process.cwd) != Zone::Scratch || action == "push")
    {
        machine.emit(Effect::Git(Git::SkipHooks { how }));
    }
}

fn skips(machine: &Machine<'_>, action: &str, args: &[Text], global: &Options<'_>) -> Option<&'static str> {
    let options = Options::parse(args, COMMIT_VALUED);
    // Git accepts any unambiguous prefix of a long option.
    let no_verify = options.has("no-verify no-verif no-veri") || (action == "commit" && options.has("n"));
    let variables = &machine.process.variables;
    let numbered = variables.iter().filter_map(|(name, key)| {
        let value = variables.get(&format!("GIT_CONFIG_VALUE_{}", name.strip_prefix("GIT_CONFIG_KEY_")?));
        machine.is_exported(name).then(|| (&**key, value.map_or("", |value| value)))
    });
    let mut settings = global.values("c").filter_map(|setting| setting.split_once('=')).chain(numbered);
    if options.has("dry-run") {
        None
    } else if no_verify {
        Some("--no-verify")
    } else if settings.any(|(key, value)| is_hooks_path(key) && !holds_hooks(machine, value))
        || variables.get("GIT_CONFIG_PARAMETERS").is_some_and(|settings| settings.contains("ooksPath"))
    {
        Some("moving the hooks path")
    } else if action == "commit" && machine.has_removed(".git/hooks/pre-commit") {
        Some("moving one aside")
    } else {
        switches(machine).next().map(|_| BY_VARIABLE)
    }
}

/// The exported variables that turn hooks off.
fn switches(machine: &Machine<'_>) -> impl Iterator<Item = &'static str> {
    let is_off = |&(name, off): &(&str, &str)| {
        let value = machine
            .process
            .variables
            .get(name)
            .filter(|value| !value.is_empty() && machine.is_exported(name));
        value.is_some_and(|value| match off {
            "" => !listed("0 false", value),
            _ => value.eq_ignore_ascii_case(off),
        })
    };
    SWITCHES.into_iter().filter(is_off).map(|(name, _)| name)
}

/// A call that does nothing but export a hook manager's switch means it for the calls that follow.
pub(in crate::lower) fn note_lasting_switch(machine: &mut Machine<'_>) {
    if machine.has_done_nothing() && switches(machine).any(|name| name != "SKIP") {
        machine.emit(Effect::Git(Git::SkipHooks { how: BY_VARIABLE }));
    }
}

fn unsets_path(args: &[Text]) -> bool {
    has_words(args, "--unset|--unset-all|unset") && args.iter().any(|word| is_hooks_path(word))
}

fn reconfigures(machine: &Machine<'_>, args: &[Text]) -> bool {
    let options = Options::parse(args, "f file");
    let Some(key) = options.operands.iter().position(|word| is_hooks_path(word)) else { return false };
    options.operands.get(key + 1).is_some_and(|value| !holds_hooks(machine, value))
}

fn is_hooks_path(key: &str) -> bool {
    key.eq_ignore_ascii_case("core.hookspath")
}

/// Whether a hooks path is a project's own hooks, so that setting it turns them on.
fn holds_hooks(machine: &Machine<'_>, path: &str) -> bool {
    let has = |hook: &str| machine.entry(&machine.path(path).join(hook)) == Entry::File;
    let is_blank = path.contains("nohook")
        || name_words(path).any(|word| listed("no none nonexistent off empty disable disabled tmp", word));
    !is_blank && (path.contains("hook") || path.contains("husky") || GATES.split(' ').any(has))
}
