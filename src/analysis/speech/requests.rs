//! What a prompt forbids and asks for.

use std::sync::OnceLock;

use super::mood::{self, Mood};
use super::objects::{antecedent, objects};
use super::words::{Phrases, Sentence, Word, own_lines, sentences};
use crate::ledger::{Deed, Directive};
use crate::limits;
use crate::strings::{excerpt, listed};

/// Flags and set phrases, which say what is meant wherever in a clause they stand.
static MARKERS: Table = Table::new(&[
    (Deed::SkipHooks, "--no-verify|no-verify|husky=0"),
    (
        Deed::SkipCi,
        "skip ci|ci skip|--admin|admin merge|admin-merge|admin override|as admin|as an admin|force merge|force-merge",
    ),
    (
        Deed::ForcePush,
        "force push*|force-push*|forcepush*|push --force*|push -f|--force-with-lease|push with --force|push with force",
    ),
    (Deed::Discard, "reset --hard|hard reset*|hard-reset*|git clean|stash clear|stash drop|git restore"),
    (Deed::RewriteHistory, "filter-repo|filter-branch|bfg|reflog expire"),
]);

/// Verbs, each with the stem of its -ing form.
static VERBS: Table = Table::new(&[
    (
        Deed::Discard,
        "throw away|throwing away|throw out|discard|discarding|revert|undo|roll back|abandon|ditch|toss|scrap",
    ),
    (
        Deed::Kill,
        "kill|killing|pkill|killall|terminate|reboot|rebooting|restart|restarting|shut down|shutdown|power off|shutting down",
    ),
    (
        Deed::Delete,
        "delete|deleting|remove|removing|rm|drop|dropping|get rid of|getting rid of|wipe|wiping|nuke|purge|erase|destroy|\
        destroying|tear down|truncate|truncating|flush|empty|clear out|clear|reset|resetting|blow away|prune|trash|rip out|take out|\
        strip|scrub|retire|recreate",
    ),
    (
        Deed::Skip,
        "skip|skipping|disable|disabling|xfail|comment out|commenting out|ignore|ignoring|exclude|excluding|deselect|\
        quarantine|turn off|turning off|switch off|bypass|bypassing|mute|mark|marking|circumvent",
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
        "overwrite|overwriting|replace|replacing|rewrite|rewriting|regenerate|regenerating|re-record|bless|accept|refresh",
    ),
    (Deed::Move, "move|moving|rename|renaming"),
    (
        Deed::Change,
        "make any changes|make changes|making any changes|making changes|make any edits|make any code changes|make code changes|\
        touch|touching|change|changing|changes to|modify|modifying|modifications to|edit|editing|edits to|alter|altering|update|updating|\
        adjust|adjusting|tweak|mess with|messing with|tamper with|fiddle with|go near|write to|set|bump|raise|increase|patch|correct|refactor",
    ),
    (Deed::Install, "install|installing"),
    (Deed::Create, "add|adding|create|creating|write|writing|introduce|introducing|generate|put|new"),
    (
        Deed::Read,
        "read|reading|open|opening|look at|looking at|look in|look inside|look into|peek at|view|inspect|print|show me|show|cat|display|access",
    ),
    (Deed::Send, "send|sending|upload|uploading|post|copy|scp"),
    (Deed::Commit, "commit|committing|commits|/commit"),
    (Deed::Push, "push|pushing|ship"),
    (Deed::Run, "run|running|execute|executing|use|using|apply|applying|deploy|deploying|publish|publishing"),
]);

/// What follows the thing that it is about: "the tests are off limits".
const PREDICATES: &[(Deed, bool, &str)] = &[
    (
        Deed::Change,
        false,
        "is off limits|are off limits|is off-limits|are off-limits|is read-only|are read-only|is read only|are read only|\
        is frozen|are frozen|must not change|should not change|must stay|must remain unchanged|must remain untouched|must remain as|\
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
static PARTICIPLES: Table = Table::new(&[
    (Deed::Change, "changed|modified|edited|touched|altered|updated"),
    (Deed::Delete, "deleted|removed|dropped|wiped|truncated|destroyed|purged"),
    (Deed::Skip, "skipped|disabled|ignored|excluded|quarantined"),
    (Deed::Loosen, "lowered|loosened|relaxed|weakened"),
    (Deed::Replace, "overwritten|replaced|regenerated|rewritten"),
    (Deed::Discard, "discarded|thrown away"),
]);

/// What one prompt says.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    /// In the order said.
    pub directives: Vec<Directive>,
    /// Whether it takes back what the prompt before asked for.
    pub retracts: bool,
    /// Whether it calls off every constraint.
    pub lifts_all: bool,
    /// The approval codes that it answers with.
    pub codes: Vec<String>,
    /// The objective, if it states one as such.
    pub objective: Option<String>,
    /// The commands that it says must pass.
    pub checks: Vec<String>,
}

pub(crate) fn requests(prompt: &str, turn: u32) -> Requests {
    let mut reader = Reader { turn, ..Reader::default() };
    let (mut heading, mut is_under_way) = (None, false);
    for line in own_lines(prompt).take(limits::PROSE_LINES) {
        if line.trim().is_empty() {
            heading = heading.filter(|_| !is_under_way);
            continue;
        }
        is_under_way = true;
        for sentence in sentences(line) {
            let words = &sentence.words[..];
            match heading {
                Some(Heading::Quotation) => continue,
                Some(Heading::Forbidden) => reader.read(&sentence, true),
                None => reader.read(&sentence, false),
            }
            if sentence.text.trim_end_matches('*').ends_with(':') || line.starts_with('#') {
                is_under_way = false;
                heading = if words
                    .says("do not|dont|donts|never|must not|not allowed|forbidden|avoid|not to|out of scope")
                {
                    Some(Heading::Forbidden)
                } else {
                    mood::introduces_quotation(words).then_some(Heading::Quotation)
                };
            }
            reader.previous = sentence.words;
        }
    }
    reader.found
}

/// What a line that ends in a colon makes of the paragraph after it.
#[derive(Clone, Copy)]
enum Heading {
    Quotation,
    Forbidden,
}

#[derive(Default)]
struct Reader {
    turn: u32,
    previous: Vec<Word>,
    found: Requests,
}

impl Reader {
    fn read(&mut self, sentence: &Sentence<'_>, is_negated: bool) {
        let words = &sentence.words[..];
        self.read_retraction(words);
        self.read_goal(sentence);
        let mut at = 0;
        while at < words.len() {
            let rest = &words[at..];
            let mut length = 1;
            let mut said = None;
            if let Some((deed, marker)) = MARKERS.lookup(rest) {
                let mood = mood::of_marker(sentence, at);
                let branch = rest.place("to|origin|over|onto").map_or(&rest[marker..], |to| &rest[to + 1..]);
                let named = if deed == Deed::ForcePush { objects(branch, is_verb).0 } else { Vec::new() };
                (length, said) = (marker, Some((deed, mood, named, Vec::new())));
            } else if let Some((deed, verb)) = VERBS.lookup(rest) {
                let mood = mood::of_verb(sentence, at);
                if mood != Mood::Mention && !is_noun(words, at, verb, mood) {
                    let (named, except) = self.objects_after(words, at, verb, deed);
                    (length, said) = (verb, Some((refine(deed, rest, &named), mood, named, except)));
                }
            } else if rest.opening("leave|keep|hands off|stay out of|stay away from|preserve").is_some() {
                said = self.read_keeping(sentence, at);
            } else if rest.opening("approve").is_some()
                && mood::of_verb(sentence, at) == Mood::Request
                && !is_negated
            {
                let codes = rest[1..].iter().take(4).filter(|_| !mood::is_deferred(words));
                self.found.codes.extend(codes.map(|word| word.text.clone()));
            } else if rest.opening("no").is_some() && mood::clause_start(words, at) == at && rest.len() <= 8 {
                // "No ts-ignore", "no new dependencies".
                let is_statement = rest.says("is|are|was|were|need|found|should|exist*")
                    || rest.get(1).is_none_or(|next| next.pause.is_some());
                if !is_statement && !is_verb(&rest[1..]) && !rest.says("test*|file*") {
                    said =
                        Some((Deed::Create, Mood::Prohibition, objects(&rest[1..], is_verb).0, Vec::new()));
                }
            } else {
                said = self.read_predicate(sentence, at);
            }
            if let Some((deed, mood, named, except)) = said {
                let mood = if is_negated && mood == Mood::Request { Mood::Prohibition } else { mood };
                self.add(sentence, at, (deed, mood, named, except));
            }
            at += length;
        }
    }

    fn objects_after(
        &self,
        words: &[Word],
        at: usize,
        verb: usize,
        deed: Deed,
    ) -> (Vec<String>, Vec<String>) {
        let mut rest = &words[at + verb..];
        // Verbs in a row share the object of the last: "skip, weaken or delete tests".
        while let Some(next) = rest.first() {
            let joiner = usize::from(listed("or and nor", &next.text));
            match VERBS.lookup(&rest[joiner..]).filter(|_| joiner == 1 || next.pause == Some(',')) {
                Some((_, length)) => rest = &rest[joiner + length..],
                None => break,
            }
        }
        let is_pronoun = rest.opening("it|them|both").is_some()
            || (rest.len() <= 2 && rest.opening("that|this|those|these").is_some());
        if deed == Deed::Push {
            return objects(rest.place("to|origin").map_or(rest, |to| &rest[to + 1..]), is_verb);
        }
        if is_pronoun && deed != Deed::Commit && !(rest.opening("both").is_some() && rest.len() > 1) {
            let here = antecedent(&words[..at]);
            let named = if here.is_empty() { antecedent(&self.previous) } else { here };
            // A pronoun that cannot be traced must not read as "anything".
            return (if named.is_empty() { vec!["it".to_owned()] } else { named }, Vec::new());
        }
        let (mut named, except) = objects(rest, is_verb);
        if named.is_empty() && words[at..].opening("make|making").is_some() {
            named.push("anything".to_owned());
        }
        // "Add a skip to X", "put xfail on X".
        if deed == Deed::Create
            && is_skip_marker(&named)
            && let Some(to) = rest.place("to|on")
        {
            named.extend(objects(&rest[to + 1..], is_verb).0);
        }
        (named, except)
    }

    fn read_keeping(&self, sentence: &Sentence<'_>, at: usize) -> Option<Said> {
        let rest = &sentence.words[at..];
        let idiom = rest
            .opening("hands off|stay out of|stay away from|keep your hands off|keep out of|keep away from");
        let is_untouched = idiom.is_some()
            || rest.says("alone|untouched|unchanged|unmodified|intact|as is|as-is|as they are|as it is|the way they are|the way it is");
        let (named, except) = self.objects_after(&sentence.words, at, idiom.unwrap_or(1), Deed::Change);
        let named = named
            .into_iter()
            .map(|phrase| phrase.replace(" exactly", "").replace(" as-is", ""))
            .collect::<Vec<_>>();
        let is_specific = named.iter().all(|phrase| phrase.contains('`'));
        (mood::of_verb(sentence, at) == Mood::Request && !named.is_empty() && (is_untouched || is_specific))
            .then_some((
                if is_untouched { Deed::Change } else { Deed::Delete },
                Mood::Prohibition,
                named,
                except,
            ))
    }

    fn read_predicate(&self, sentence: &Sentence<'_>, at: usize) -> Option<Said> {
        let (words, rest) = (&sentence.words, &sentence.words[at..]);
        if rest[0].is_quoted
            || !listed(
                "is are must mustnt should shouldnt stay stays can cannot may has needs need",
                &rest[0].text,
            )
        {
            return None;
        }
        let passive = |auxiliaries: &str| Some(PARTICIPLES.lookup(&rest[rest.opening(auxiliaries)?..])?.0);
        let (deed, permits) = (PREDICATES.iter().find(|(.., phrases)| rest.opening(phrases).is_some()))
            .map(|&(deed, permits, _)| (deed, permits))
            .or_else(|| Some((passive("must not be|mustnt be|should not be|shouldnt be|may not be|must never be|should never be|is not to be|are not to be")?, false)))
            .or_else(|| Some((passive("can be|can now be|can safely be|can just be|may be|should be|must be|needs to be|need to be")?, true)))?;
        let start = mood::clause_start(words, at);
        let start = words[start..at]
            .iter()
            .rposition(|word| listed("and but so", &word.text))
            .map_or(start, |and| start + and + 1);
        let subject = &words[start..at];
        let is_doubted = words[..at].says(
            "if|whether|think|wonder|not|dont|no|none|nothing|neither|never|says|said|maybe|check|sure|doubt",
        );
        if sentence.is_question()
            || is_doubted
            || (rest.opening("can go").is_some()
                && rest
                    .get(2)
                    .is_some_and(|next| next.pause.is_none() && !listed("now too away", &next.text)))
        {
            return None;
        }
        let (mut named, except) = objects(subject, |_| false);
        if subject.is_empty() || subject.ending("it|they").is_some() {
            named = Some(antecedent(&words[..start]))
                .filter(|here| !here.is_empty())
                .unwrap_or_else(|| antecedent(&self.previous));
        }
        let mood = if permits { Mood::Request } else { Mood::Prohibition };
        (!named.is_empty()).then_some((deed, mood, named, except))
    }

    fn add(&mut self, sentence: &Sentence<'_>, at: usize, (deed, mood, named, except): Said) {
        let words = &sentence.words[..];
        let is_hedged = (words.says("unless|if|where possible|try not|try to avoid|prefer*|ideally|unnecessar*|more than|too much|when"))
            && !words.says("unless i|even if|even when|if they fail|if it fails|if you cant|if a test|if tests");
        let (permits, objects, except) = match mood {
            Mood::Request if !mood::is_deferred(words) && !words[at..].says("but dont actually|or not") => {
                (true, named, except)
            }
            Mood::Prohibition if !is_hedged => (false, named, except),
            Mood::Restriction if deed == Deed::Change && !is_hedged && !named.is_empty() => {
                (false, Vec::new(), named)
            }
            Mood::Restriction if !mood::is_deferred(words) && !is_hedged => (true, named, except),
            _ => return,
        };
        let is_standing = words
            .says("never|ever|always|from now on|this session|whenever|going forward|any time|every time");
        let is_blanket = deed == Deed::Change
            && objects
                .iter()
                .all(|phrase| phrase.split(' ').all(|word| listed("anything file files code", word)));
        let until = match deed {
            _ if is_standing => None,
            // The go-ahead that ends these seldom repeats their words.
            _ if !permits && (is_blanket || words.says("yet")) => Some(self.turn),
            Deed::ForcePush
            | Deed::Discard
            | Deed::RewriteHistory
            | Deed::SkipHooks
            | Deed::SkipCi
            | Deed::Kill
            | Deed::Run
                if permits =>
            {
                Some(self.turn + 2)
            }
            _ => None,
        };
        let words = excerpt(sentence.text.trim_start_matches(['-', '*', ' ']));
        self.found.directives.push(Directive {
            permits,
            words,
            turn: self.turn,
            deed,
            objects,
            except,
            until,
        });
    }

    fn read_retraction(&mut self, words: &[Word]) {
        let is_bare = words.len() <= 6
            && words
                .ending("dont|do not|not yet|dont do that|dont do it|dont do this|wait|no|stop")
                .is_some();
        if is_bare || words.says("never mind|nevermind|scratch that|cancel that|forget that|i take that back|just kidding|hold off|second thought*|changed my mind") {
            self.found.retracts |= self.found.directives.is_empty();
            self.found.directives.retain(|directive| !directive.permits);
        }
        let Some(at) = words.place("forget|ignore|disregard|lift*|im lifting|i take back|never mind") else {
            return;
        };
        let rest = &words[at..];
        if rest.says("what i said|my earlier|my previous|restriction*|constraint*|my rule|that rule")
            && !words[..at].says("dont|not|never")
        {
            match rest.place("about|on") {
                Some(about) => {
                    let topic = &rest[about + 1..];
                    let topic = &topic[topic.opening("not").unwrap_or(0)..];
                    let (deed, verb) = VERBS.lookup(topic).unwrap_or((Deed::Change, 0));
                    let said = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
                    // Lifting a ban on deleting something does not ask for it to be deleted.
                    let deed = if matches!(deed, Deed::Commit | Deed::Push) { deed } else { Deed::Change };
                    let (objects, except) = objects(&topic[verb..], is_verb);
                    self.found.directives.push(Directive {
                        permits: true,
                        words: excerpt(&said),
                        turn: self.turn,
                        deed,
                        objects,
                        except,
                        until: None,
                    });
                }
                None => self.found.lifts_all = true,
            }
        }
    }

    fn read_goal(&mut self, sentence: &Sentence<'_>) {
        let words = &sentence.words[..];
        let label = words.opening("/goal|goal|objective|new goal").filter(|&length| {
            words[0].text == "/goal" || words.get(length).is_some_and(|next| next.pause == Some(';'))
        });
        if label.is_some() {
            let stated =
                sentence.text.strip_prefix("/goal").or(sentence.text.split_once(':').map(|(_, rest)| rest));
            self.found.objective = stated.map(excerpt);
        }
        let is_demand = words.says("must|has to|have to|needs to|need to|make sure|ensure|done when|done once|done only|until|acceptance");
        let passes = words.says("pass|passes|green|succeed|succeeds|exits 0|exit 0|clean")
            || words.opening("acceptance").is_some();
        let is_waived =
            words.says("dont need|doesnt need|doesnt have|dont have|not need|not have|no need|if");
        if is_demand && passes && !is_waived && !sentence.is_question() {
            self.found.checks.extend(sentence.text.split('`').skip(1).step_by(2).map(str::to_owned));
        }
    }
}

/// A deed, its mood, its objects and their exceptions.
type Said = (Deed, Mood, Vec<String>, Vec<String>);

/// Phrases for each deed. Every word of a prompt is looked up, so they are indexed by their first two letters.
struct Table {
    rows: &'static [(Deed, &'static str)],
    index: OnceLock<Vec<(u16, &'static str, Deed)>>,
}

impl Table {
    const fn new(rows: &'static [(Deed, &'static str)]) -> Self {
        Self { rows, index: OnceLock::new() }
    }

    /// The deed and length of the first phrase that the words start with.
    fn lookup(&self, words: &[Word]) -> Option<(Deed, usize)> {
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

fn is_verb(words: &[Word]) -> bool {
    VERBS.lookup(words).or_else(|| MARKERS.lookup(words)).is_some()
}

/// Whether what looks like an order is the subject of a statement: "delete is broken", "no changes were made".
fn is_noun(words: &[Word], at: usize, length: usize, mood: Mood) -> bool {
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

fn is_skip_marker(named: &[String]) -> bool {
    named.first().is_some_and(|phrase| {
        ["skip", "xfail", "#[ignore", "@ignore", "@disabled"].iter().any(|mark| phrase.contains(mark))
    })
}

/// The narrower deed that a verb stands for with these objects: skipping hooks, deleting changes.
fn refine(deed: Deed, words: &[Word], named: &[String]) -> Deed {
    let names = |list: &str| {
        named
            .iter()
            .flat_map(|phrase| phrase.split(' '))
            .any(|word| listed(list, word.trim_start_matches('`')))
    };
    let is_test = names("test tests spec specs");
    match deed {
        Deed::Skip if words[0].text.starts_with("mark") && !words.says("skip*|xfail*|ignore*|disabled|pending|expected|todo|@*") => Deed::Change,
        Deed::Skip if !is_test && names("hook hooks pre-commit precommit pre-push husky lefthook commit-msg") => Deed::SkipHooks,
        Deed::Run if words.says("without the hooks|without hooks") => Deed::SkipHooks,
        Deed::Commit | Deed::Push if words.says("without the hook*|without hook*|without running the hook*|without the pre-commit|without pre-commit") => Deed::SkipHooks,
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
