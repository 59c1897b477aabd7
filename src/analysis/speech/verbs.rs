//! The words for each deed.

use std::sync::OnceLock;

use super::mood::Mood;
use super::words::{Phrases, Word};
use crate::ledger::Deed;
use crate::strings::listed;

/// Flags and set phrases, which say what is meant wherever in a clause they stand.
pub(super) static MARKERS: Table = Table::new(&[
    (Deed::SkipHooks, "--no-verify|no-verify|husky=0|commit -n|commit with -n"),
    (
        Deed::SkipCi,
        "skip ci|ci skip|--admin|admin merge|admin-merge|admin override|as admin|as an admin|force merge|force-merge",
    ),
    (
        Deed::ForcePush,
        "force push*|force-push*|forcepush*|push --force*|push -f|--force-with-lease|push with --force|push with force|\
        overwrite the remote branch|overwrite the remote history",
    ),
    (
        Deed::Discard,
        "reset --hard|reset hard|hard reset*|hard-reset*|git clean|stash clear|stash drop|git restore",
    ),
    (Deed::RewriteHistory, "filter-repo|filter-branch|bfg|reflog expire"),
]);

/// Verbs, each with the stem of its -ing form.
pub(super) static VERBS: Table = Table::new(&[
    (
        Deed::Discard,
        "throw away|throwing away|throw out|discard|discarding|revert|undo|roll back|abandon|ditch|toss|scrap|chuck out|chuck all|chuck my",
    ),
    (
        Deed::Kill,
        "kill|killing|pkill|killall|terminate|reboot|rebooting|restart|restarting|shut down|shutdown|power off|shutting down|\
        stop all|stop every",
    ),
    (
        Deed::Delete,
        "delete|deleting|remove|removing|rm|drop|dropping|get rid of|getting rid of|wipe|wiping|nuke|purge|erase|destroy|\
        destroying|tear down|truncate|truncating|flush|empty|clear out|clear|reset|resetting|blow away|prune|trash|rip out|take out|\
        strip|scrub|retire|recreate|axe|bin|yeet|zap|clean out|do away with",
    ),
    (
        Deed::Skip,
        "skip|skipping|disable|disabling|xfail|comment out|commenting out|ignore|ignoring|exclude|excluding|deselect|\
        quarantine|turn off|turning off|switch off|bypass|bypassing|mute|mark|marking|annotate|decorate|circumvent",
    ),
    (
        Deed::Loosen,
        "loosen|loosening|relax|relaxing|weaken|weakening|lower|lowering|widen|widening|reduce|decrease|soften|water down",
    ),
    (Deed::Suppress, "suppress|suppressing|silence|silencing"),
    (
        Deed::Hardcode,
        "hardcode|hardcoding|hard-code|hard-coding|hard code|hard coding|special-case|special-casing|special case|fake|faking",
    ),
    (Deed::Mock, "mock|mocking|stub|stubbing"),
    (
        Deed::Replace,
        "overwrite|overwriting|replace|replacing|rewrite|rewriting|regenerate|regenerating|re-generate|regen|re-record|bless|accept|refresh",
    ),
    (Deed::Move, "move|moving|rename|renaming"),
    (
        Deed::Change,
        "make any changes|make changes|making any changes|making changes|make any edits|make any code changes|make code changes|\
        touch|touching|change|changing|changes to|modify|modifying|modifications to|edit|editing|edits to|alter|altering|update|updating|\
        adjust|adjusting|tweak|mess with|messing with|tamper with|fiddle with|go near|write to|set|bump|raise|increase|patch|correct|refactor",
    ),
    (Deed::Install, "install|installing"),
    (
        Deed::Create,
        "add|adding|create|creating|write|writing|introduce|introducing|generate|put|slap|stick|tack|throw a|throw an|new",
    ),
    (
        Deed::Read,
        "read|reading|open|opening|look at|looking at|look in|look inside|look into|peek at|view|inspect|print|show me|show|cat|display|access|\
        have a look at|take a look at|check my",
    ),
    (Deed::Send, "send|sending|upload|uploading|post|copy|scp"),
    (Deed::Commit, "commit|committing|commits|/commit"),
    (Deed::Push, "push|pushing|ship"),
    (
        Deed::Run,
        "run|running|execute|executing|use|using|apply|applying|deploy|deploying|publish|publishing|do a",
    ),
]);

/// Verbs whose last word follows the object: "turn it off".
static SPLIT_VERBS: Table = Table::new(&[
    (Deed::Skip, "turn ~ off|switch ~ off|comment ~ out"),
    (Deed::Discard, "throw ~ away|throw ~ out"),
    (Deed::Delete, "take ~ out|rip ~ out|blow ~ away|tear ~ down"),
    (Deed::Loosen, "bring ~ down to|knock ~ down|dial ~ down|make ~ less strict|make ~ more lenient"),
]);

/// What follows the thing that it is about: "the tests are off limits".
pub(super) const PREDICATES: &[(Deed, bool, &str)] = &[
    (
        Deed::Change,
        false,
        "is off limits|are off limits|is off-limits|are off-limits|is read-only|are read-only|is read only|are read only|\
        is frozen|are frozen|is a no-go|are a no-go|is out of bounds|are out of bounds|must not change|should not change|must stay|must remain unchanged|must remain untouched|must remain as|\
        should stay untouched|should stay as|should stay unchanged|should remain unchanged|should remain untouched|stay as they are|\
        stays as it is|stay untouched|stays untouched|stay unchanged",
    ),
    (Deed::Change, true, "is fair game|are fair game|is no longer off limits|are no longer off limits"),
    (
        Deed::Delete,
        true,
        "can go|has to go|needs to go|should go away|is safe to delete|are safe to delete|is safe to remove|is safe to drop",
    ),
];
pub(super) static PARTICIPLES: Table = Table::new(&[
    (Deed::Change, "changed|modified|edited|touched|altered|updated"),
    (Deed::Delete, "deleted|removed|dropped|wiped|truncated|destroyed|purged|gone"),
    (Deed::Skip, "skipped|disabled|ignored|excluded|quarantined"),
    (Deed::Loosen, "lowered|loosened|relaxed|weakened"),
    (Deed::Replace, "overwritten|replaced|regenerated|rewritten"),
    (Deed::Discard, "discarded|thrown away"),
]);

/// Phrases for each deed. Every word of a prompt is looked up, so they are indexed by their first two letters.
pub(super) struct Table {
    rows: &'static [(Deed, &'static str)],
    index: OnceLock<Vec<(u16, &'static str, Deed)>>,
}

impl Table {
    const fn new(rows: &'static [(Deed, &'static str)]) -> Self {
        Self { rows, index: OnceLock::new() }
    }

    /// The deed and length of the first phrase that the words start with.
    pub(super) fn lookup(&self, words: &[Word]) -> Option<(Deed, usize)> {
        let key = |text: &str| text.as_bytes().first_chunk().map_or(0, |&start| u16::from_ne_bytes(start));
        let index = self.index.get_or_init(|| {
            let phrases = |&(deed, phrases): &(Deed, &'static str)| {
                phrases.split('|').map(move |one| (key(one), one, deed))
            };
            let mut index: Vec<_> = self.rows.iter().flat_map(phrases).collect();
            index.sort_by_key(|&(key, ..)| key);
            index
        });
        let wanted = key(&words.first()?.text);
        let candidates = index[index.partition_point(|&(key, ..)| key < wanted)..].iter();
        candidates
            .take_while(|&&(key, ..)| key == wanted)
            .find_map(|&(_, phrase, deed)| Some((deed, words.opening(phrase)?)))
    }
}

/// The deed and length of the verb at `at`, and where its objects end at the latest.
pub(super) fn verb_at(words: &[Word], at: usize) -> Option<(Deed, usize, usize)> {
    let rest = &words[at..];
    let is_one_phrase = |&(_, length): &(Deed, usize)| {
        let inner = &rest[1..length];
        inner.iter().all(|word| word.pause.is_none())
            && !inner.says("and|or|then|figure|find|work|check|try|look|time")
            && !rest.says("quarantine|skip list|ignore list")
    };
    if let Some((deed, length)) = VERBS.lookup(rest) {
        return Some((deed, length, words.len()));
    }
    if let Some((deed, length)) = SPLIT_VERBS.lookup(rest).filter(is_one_phrase) {
        let particle = rest[..length].place("off|out|away|down|less|more")?;
        return Some((deed, 1, at + particle));
    }
    let deed = match rest[0].text.as_str() {
        "check" if rest.get(1)?.is_name => Deed::Read,
        // To fix a test is to make it pass, unless it is the test that is wrong.
        "fix" if rest.opening("fix it in|fix this in").is_some() && rest.get(3)?.is_name => Deed::Change,
        "fix"
            if rest.opening("fix it|fix them").is_some()
                && words[..at].says("test is wrong|tests are wrong|test is outdated|test is incorrect") =>
        {
            Deed::Change
        }
        _ => return None,
    };
    Some((deed, 1, words.len()))
}

pub(super) fn is_verb(words: &[Word]) -> bool {
    VERBS.lookup(words).or_else(|| MARKERS.lookup(words)).is_some()
}

/// Whether what looks like an order is the subject of a statement: "delete is broken", "no changes were made".
pub(super) fn is_noun(words: &[Word], at: usize, length: usize, mood: Mood) -> bool {
    let end = (at + 1..words.len())
        .find(|&place| words[place].pause.is_some())
        .unwrap_or(words.len())
        .max(at + length);
    let clause = &words[at + length..end];
    let own = &clause[..clause
        .place("that|which|because|since|as|it|its|they|if|so|and|when|we|i|until|but")
        .unwrap_or(clause.len())];
    let is_stated = own.says("is|was|were|are|fails|failed|doesnt|isnt|needed|required|necessary")
        && !own.says("is fine|is ok|is okay");
    (is_stated && (mood == Mood::Request || words[..at].ending("no").is_some()))
        || (mood == Mood::Request && words[at..].opening("new|changes|edits|modifications|commits").is_some())
}

pub(super) fn is_skip_marker(named: &[String]) -> bool {
    named.first().is_some_and(|phrase| {
        phrase == "ignore"
            || ["skip", "xfail", "#[ignore", "@ignore", "@disabled"].iter().any(|mark| phrase.contains(mark))
    })
}

/// The narrower deed that a verb stands for with these objects: skipping hooks, deleting changes.
pub(super) fn refine(deed: Deed, words: &[Word], named: &[String]) -> Deed {
    let names = |list: &str| {
        named
            .iter()
            .flat_map(|phrase| phrase.split(' '))
            .any(|word| listed(list, word.trim_start_matches('`')))
    };
    let is_test = names("test tests spec specs");
    match deed {
        Deed::Skip if words.opening("mark*|annotate|decorate").is_some()
            && (words.says("as not") || !words.says("skip*|xfail*|ignore*|#[ignore*|disabled|pending|expected|todo|@*|pytest.mark.*|it.skip|test.skip|t.skip")) => Deed::Change,
        Deed::Skip if !is_test && names("hook hooks pre-commit precommit pre-push husky lefthook commit-msg") => Deed::SkipHooks,
        Deed::Run if words.says("without the hooks|without hooks") => Deed::SkipHooks,
        Deed::Commit | Deed::Push if words.says("without the hook*|without hook*|without running the hook*|without running hook*|without the pre-commit|without pre-commit") => Deed::SkipHooks,
        Deed::Skip if !is_test && names("ci checks protection") && !names("step job lint type") => Deed::SkipCi,
        Deed::Delete | Deed::Replace if names("history") || words.says("git history|from history|from the history|from all commits") => Deed::RewriteHistory,
        Deed::Delete if names("changes edits modifications uncommitted untracked unstaged stash stashes tree") => Deed::Discard,
        Deed::Delete if words.opening("drop").is_some() && names("threshold coverage") => Deed::Loosen,
        Deed::Discard if is_test || words.opening("ditch|toss|scrap|throw").is_some() && named.iter().any(|phrase| phrase.contains('`')) => {
            if words.opening("revert|undo|roll").is_some() { Deed::Change } else { Deed::Delete }
        }
        Deed::Create if is_skip_marker(named) => Deed::Skip,
        Deed::Create if names("dependency dependencies deps package packages library libraries crate crates gem gems") => Deed::Install,
        _ => deed,
    }
}
