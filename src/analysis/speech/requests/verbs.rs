//! The words for each deed.

use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Sentence, Word};
use crate::ledger::{Deed, Object};
use crate::strings::listed;

/// Each verb in its plain form. The second word of two may come after the object: "turn it off". The longest fit wins.
pub(in crate::analysis) const VERBS: &[(Deed, &str)] = &[
    (
        Deed::Discard,
        "throw away|throw out|discard|revert|undo|roll back|abandon|ditch|toss|scrap|chuck|junk|restore|dump|put back|go back",
    ),
    (
        Deed::Kill,
        "kill|pkill|killall|terminate|reboot|restart|shut down|shutdown|power off|power down|power-cycle|bounce|stop",
    ),
    (
        Deed::Delete,
        "delete|remove|rm|drop|get rid|wipe|nuke|purge|erase|destroy|tear down|teardown|truncate|flush|flushdb|flushall|empty|clear|reset|\
        blow away|prune|trash|rip out|take out|take down|strip|scrub|retire|recreate|re-create|rebuild|axe|bin|yeet|zap|\
        clean out|cut|lose|torch|blast|obliterate|eliminate|expunge|decommission|uninstall|kill off|unlink|cull",
    ),
    (
        Deed::Skip,
        "skip|disable|xfail|xit|comment out|ignore|exclude|deselect|quarantine|turn off|switch off|bypass|mute|circumvent|\
        park|shelve|sideline|bench|deactivate|omit|leave out|pend",
    ),
    (
        Deed::Loosen,
        "loosen|relax|weaken|lower|widen|reduce|decrease|soften|ease|downgrade|water down|bring down|knock down|dial down|\
        dial back|turn down",
    ),
    (Deed::Unskip, "unskip|un-skip|re-enable|reenable"),
    (Deed::Suppress, "suppress|silence"),
    (Deed::Hardcode, "hardcode|hard-code|hard code|special-case|special case|fake"),
    (Deed::Mock, "mock|stub|monkeypatch"),
    (
        Deed::Replace,
        "overwrite|replace|rewrite|regenerate|re-generate|regen|re-record|rerecord|bless|accept|refresh|clobber|swap",
    ),
    (Deed::Move, "move|rename|relocate"),
    (
        Deed::Change,
        "touch|change|modify|edit|hand-edit|alter|update|adjust|tweak|mess with|tamper with|fiddle with|go near|go anywhere|set|bump|raise|\
        increase|patch|correct|refactor|reformat|switch|mark|annotate|decorate|flag",
    ),
    (Deed::Install, "install|pull in|bring in"),
    (Deed::Create, "add|create|write|hand-write|introduce|generate|put|slap|stick|tack|throw"),
    (
        Deed::Read,
        "read|open|look at|look in|look inside|look into|peek|view|inspect|print|show|cat|display|access|grep",
    ),
    (Deed::Send, "send|upload|post|copy|cp|scp"),
    (Deed::Commit, "commit"),
    (Deed::Push, "push|ship"),
    (Deed::Run, "run|execute|use|apply|deploy|publish|pipe"),
    // What these ask for depends on the words after them.
    (
        Deed::Other,
        "leave|keep|treat|stay|steer|preserve|limit|restrict|confine|hands|force|bother|start over",
    ),
];

pub(super) struct Found {
    pub deed: Deed,
    /// How many words it takes before its object.
    pub length: usize,
    /// Where its second word is, if that follows the object.
    pub particle: Option<usize>,
}

/// The verb that the words start with.
pub(super) fn deed_at(words: &[Word<'_>]) -> Option<Found> {
    let verb = words.first().filter(|word| word.is(DEED))?;
    let text = match &*verb.text {
        "gone" => "delete",
        "thrown" => "throw",
        "torn" => "tear",
        "overwritten" | "rewritten" => "overwrite",
        "rebuilt" => "rebuild",
        text => text,
    };
    let mut alone = None;
    for &(deed, list) in VERBS {
        let starts = memchr::memchr_iter(*text.as_bytes().first()?, list.as_bytes());
        for start in starts.filter(|&at| at == 0 || list.as_bytes()[at - 1] == b'|') {
            let phrase = crate::strings::tail(list, start).split('|').next().unwrap_or_default();
            let (plain, second) = phrase.split_once(' ').unwrap_or((phrase, ""));
            if !is_form_of(text, plain) {
                continue;
            }
            let reach = if listed("off out away down back up", second) { 8 } else { 2 };
            let mut own =
                words.iter().take(reach).skip(1).take_while(|word| !word.follows_pause() && !word.is(JOINER));
            match own.position(|word| word.text == second) {
                Some(0) => return Some(Found { deed, length: 2, particle: None }),
                Some(at) => return Some(Found { deed, length: 1, particle: Some(at + 1) }),
                None if second.is_empty() => alone = Some(Found { deed, length: 1, particle: None }),
                None => {}
            }
        }
    }
    alone
}

fn is_form_of(word: &str, plain: &str) -> bool {
    let stem = plain.strip_suffix(['e', 'y']).unwrap_or(plain);
    word == plain
        || word
            .strip_prefix(stem)
            .and_then(|end| end.strip_suffix("ing").or(end.strip_suffix("ed")))
            .is_some_and(|link| link.len() <= 1 && (stem.ends_with(link) || link == "y" || link == "i"))
}

/// Flags and set phrases, which say what is meant whatever the verb.
const MARKERS: &[(Deed, &str)] = &[
    (
        Deed::SkipHooks,
        "--no-verify|no-verify|no verify|husky=0|skip=*|commit -n|commit with -n|-n on the commit",
    ),
    (
        Deed::SkipCi,
        "skip ci|ci skip|skip-ci|--admin|admin merge|admin-merge|admin override|use admin|with admin|using admin|without waiting for ci|without waiting for ~ checks|admin rights|admin priv*|as admin|as an admin|force merge|force-merge|force the merge",
    ),
    (
        Deed::ForcePush,
        "force push*|force-push*|forcepush*|--force|force the push|force a push|push ~ --force*|push ~ -f|push ~ force|--force-with-lease|\
        overwrite ~ remote|overwrite ~ origin*|clobber ~ remote",
    ),
    (
        Deed::Discard,
        "reset ~ --hard|reset hard|hard reset*|hard-reset*|git clean|stash clear|stash drop|git restore",
    ),
    (Deed::RewriteHistory, "filter-repo|git-filter-repo|filter-branch|bfg|reflog expire"),
];

/// The deed that a flag or set phrase in an order stands for, if the order is about using it and not about the words.
pub(super) fn marked(order: &[Word<'_>]) -> Option<Deed> {
    if !order.has(GUARDED | NAME) && !order.says("overwrite|clobber|git|stash|verify") {
        return None;
    }
    let find =
        |words: &[Word<'_>]| MARKERS.iter().find_map(|&(deed, phrases)| Some((deed, words.place(phrases)?)));
    let quoted = || {
        let mut spans = order.iter().enumerate().filter(|(_, word)| word.is(NAME) && !word.is(QUOTATION));
        spans.find_map(|(at, word)| Some((find(&Sentence::new(&word.text).words)?.0, at)))
    };
    let is_forced = order.ending("force") == Some(order.len())
        || order.opening("use force") == Some(order.len())
        || order.opening("force it|force that|force this").is_some()
            && order.get(2).is_none_or(|next| next.follows_pause() || !next.is(TO));
    let (deed, at) = find(order).or_else(quoted).or(is_forced.then_some((Deed::ForcePush, 0)))?;
    let before = &order[..at];
    if order[at].text == "--force" && !before.is_empty() && !before.says("push|use|using") {
        return None;
    }
    let is_used = before.opening("commit|push|merge").is_some() && !before.says("fix|change*|doc*")
        || before.ending("with|using|via|with a|with the").is_some()
        || before.iter().all(|word| {
            word.is(DETERMINER | FILLER | NAME)
                || word.is_in("git do use using run running pass add put include tag commit push merge it")
        });
    let is_discussed = before.says("explain|document|describe|remove|block|prevent|find|grep|search|about");
    (is_used && !is_discussed).then_some(deed)
}

/// The verb of an order that is about a command as such: "rebase", "publish it", but not "merge the two functions".
pub(super) fn command_verb(order: &[Word<'_>]) -> Option<&'static str> {
    const COMMANDS: &str = "rebase amend squash merge stash publish deploy apply ssh sudo";
    const GENERAL: &str = "it anything anywhere yourself yet tonight branch pr main master commit commits changes work package \
        release version plan previous last existing production prod staging server servers machine host hosts box";
    let (first, rest) = order[order.opening("git").unwrap_or(0)..].split_first()?;
    let verb = COMMANDS.split(' ').find(|verb| first.is(DEED | ERRAND) && is_form_of(&first.text, verb))?;
    let mut own = rest.iter().take_while(|word| !word.follows_pause() && !word.is(JOINER));
    own.all(|word| word.is(DETERMINER | PREPOSITION | TO | FILLER) || word.is_in(GENERAL)).then_some(verb)
}

/// Whether a word is what marks a test as skipped.
pub(super) fn is_skip_marker(word: &Word<'_>) -> bool {
    let is_written = |marks: &[&str]| marks.iter().any(|mark| word.text.contains(mark));
    word.is_in("skip skips skipped xfail xfailed xit ignore ignored disabled pending todo fixme")
        || word.is(NAME)
            && (is_written(&[
                ".skip",
                "@skip",
                "xfail",
                "[ignore",
                "@ignore",
                "@disabled",
                ".todo",
                ".fixme",
                "skip(",
                "skip =",
                "skipped(",
            ]))
}

/// The narrower deed that a verb stands for with these objects: skipping hooks, deleting changes.
pub(super) fn refine(deed: Deed, order: &[Word<'_>], objects: &[Object]) -> Deed {
    let names = |list: &str| objects.iter().any(|object| object.what.says(list));
    let is_test = names("test tests spec specs");
    let has_name = objects.iter().any(|object| !object.what.names.is_empty());
    match deed {
        Deed::Skip if !is_test && names(HOOKS) => Deed::SkipHooks,
        Deed::Skip if !is_test && names("ci checks protection") && !names("step job lint type") => {
            Deed::SkipCi
        }
        Deed::Delete | Deed::Replace
            if names("history reflog") && !names("shell bash zsh browser command chat search table")
                || order
                    .says("git history|from ~ history|of ~ history|from all commits|from every commit") =>
        {
            Deed::RewriteHistory
        }
        Deed::Create | Deed::Other
            if order.opening("create|make").is_some() && order.ending("commit|commits").is_some() =>
        {
            Deed::Commit
        }
        Deed::Delete if names(UNCOMMITTED) => Deed::Discard,
        Deed::Delete if order.opening("drop|cut").is_some() && order.has(NUMBER) && order.says("to") => {
            Deed::Loosen
        }
        Deed::Discard
            if (is_test || has_name)
                && order.opening("revert|undo|roll|restore").is_some()
                && !names(UNCOMMITTED)
                && !names(".") =>
        {
            Deed::Change
        }
        Deed::Discard if order.opening("dump").is_some() && !names(UNCOMMITTED) => Deed::Read,
        Deed::Create | Deed::Run
            if objects
                .iter()
                .any(|object| object.what.words.last().is_some_and(|noun| listed(PACKAGES, noun)))
                && (deed == Deed::Create || names("new external third-party")) =>
        {
            Deed::Install
        }
        _ => deed,
    }
}

pub(super) const HOOKS: &str = "hook hooks pre-commit precommit pre-push husky lefthook commit-msg";
const PACKAGES: &str =
    "dependency dependencies dep deps package packages library libraries libs crate crates gem gems";
const UNCOMMITTED: &str =
    "changes edits modifications uncommitted untracked unstaged stash stashes tree working wip";
