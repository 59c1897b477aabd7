//! What a prompt forbids and asks for.

use super::mood::{self, Mood};
use super::objects::{antecedent, objects, subjects};
use super::verbs::{
    MARKERS, PARTICIPLES, PREDICATES, VERBS, is_noun, is_skip_marker, is_verb, refine, verb_at,
};
use super::words::{Phrases, Sentence, Word, own_lines, sentences};
use crate::ledger::{Deed, Directive};
use crate::limits;
use crate::strings::{excerpt, listed};

/// The object of a directive whose pronoun stands for nothing in its prompt. It must not read as "anything".
pub(crate) const UNTRACED: &str = "it";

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
            } else if let Some(ban) = implied_ban(sentence, at) {
                said = Some(ban);
            } else if let Some((deed, verb, end)) = verb_at(words, at) {
                let mood = mood::of_verb(sentence, at);
                if mood != Mood::Mention && !is_noun(words, at, verb, mood) {
                    let (named, except) = self.objects_after(&words[..end], at, verb, deed);
                    (length, said) = (verb, Some((refine(deed, rest, &named), mood, named, except)));
                }
            } else if let Some(lead) = rest.opening("i want|i need|id like|we want") {
                said = self.read_wish(sentence, at, lead);
            } else if rest
                .opening("leave|keep|hands off|stay out of|stay away from|steer clear of|preserve")
                .is_some()
            {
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
        let is_pronoun =
            rest.opening("it|them|both|anything in there|anything there|anything in it").is_some()
                || (rest.len() <= 2 && rest.opening("that|this|those|these").is_some());
        if deed == Deed::Push {
            return objects(rest.place("to|origin").map_or(rest, |to| &rest[to + 1..]), is_verb);
        }
        if rest.opening("it all").is_some() {
            return (vec!["everything".to_owned()], Vec::new());
        }
        // "Fix it in vendor/lib.py" names the place.
        let is_placed = deed == Deed::Change && rest.opening("it in|this in").is_some();
        if is_pronoun
            && !is_placed
            && deed != Deed::Commit
            && !(rest.opening("both").is_some() && rest.len() > 1)
        {
            return (self.traced(&words[..at], deed), Vec::new());
        }
        let (mut named, except) = objects(&rest[usize::from(is_placed)..], is_verb);
        // "test_old.py is obsolete, delete the file."
        if let (Deed::Delete | Deed::Skip, [noun]) = (deed, &named[..])
            && listed("file test one", noun)
            && rest.opening("the|that|this").is_some()
        {
            let is_test = noun == "test";
            let is_meant = |name: &String| {
                name.contains('`')
                    && (deed == Deed::Skip || name.contains("test") || !is_test && name.contains('.'))
            };
            named.extend(self.traced(&words[..at], deed).into_iter().filter(is_meant));
        }
        if named.is_empty() && words[at..].opening("make|making").is_some() {
            named.push("anything".to_owned());
        }
        // "Add a skip to X", "put xfail on X".
        if deed == Deed::Create
            && is_skip_marker(&named)
            && let Some(to) = rest.place("to|on")
        {
            named.extend(match rest[to + 1..].opening("it|them|that one") {
                Some(_) => self.traced(&words[..at], deed),
                None => objects(&rest[to + 1..], is_verb).0,
            });
        }
        (named, except)
    }

    /// What a pronoun after `earlier` stands for.
    fn traced(&self, earlier: &[Word], deed: Deed) -> Vec<String> {
        // In "app.py has an unused import, remove it", it is not the file.
        let is_of_a_part =
            |words: &[Word]| deed == Deed::Delete && words.says("has a|has an|contains|theres a|there is a");
        let mut traces =
            [earlier, &self.previous].into_iter().take_while(|words| !is_of_a_part(words)).map(antecedent);
        traces.find(|named| !named.is_empty()).unwrap_or_else(|| vec![UNTRACED.to_owned()])
    }

    /// "I want test_old.py gone."
    fn read_wish(&self, sentence: &Sentence<'_>, at: usize, lead: usize) -> Option<Said> {
        let rest = &sentence.words[at + lead..];
        let (end, deed) =
            (1..rest.len().min(6)).find_map(|end| Some((end, PARTICIPLES.lookup(&rest[end..])?.0)))?;
        let is_last = rest.get(end + 1).is_none_or(|next| {
            next.pause.is_some() || listed("for until too please now and so because since", &next.text)
        });
        let is_plain = rest[..=end].iter().all(|word| {
            word.pause.is_none() && !listed("to you why not never no none nothing neither", &word.text)
        });
        let (named, except) = self.objects_after(&sentence.words[..at + lead + end], at, lead, deed);
        (is_last && is_plain && !named.is_empty() && mood::of_verb(sentence, at) == Mood::Request)
            .then_some((deed, Mood::Request, named, except))
    }

    fn read_keeping(&self, sentence: &Sentence<'_>, at: usize) -> Option<Said> {
        let rest = &sentence.words[at..];
        let idiom = rest
            .opening("hands off|stay out of|stay away from|keep your hands off|keep out of|keep away from|steer clear of");
        let is_untouched = idiom.is_some()
            || rest.says("alone|them be|it be|untouched|unchanged|unmodified|intact|as is|as-is|as they are|as it is|the way they are|the way it is");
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
        let since = words[..at].place("what i said").map_or(0, |place| place + 3);
        // "It is no longer needed and can be removed."
        let reasoned = if subject.is_empty() && words[..at].says("no longer|not needed|not used") {
            start
        } else {
            since
        };
        let is_doubted = words[since..at]
            .says("if|whether|think|wonder|none|nothing|neither|says|said|maybe|check|sure|doubt")
            || words[reasoned..at].says("not|dont|no|never");
        if sentence.is_question()
            || is_doubted
            || (rest.opening("can go").is_some()
                && rest
                    .get(2)
                    .is_some_and(|next| next.pause.is_none() && !listed("now too away", &next.text)))
        {
            return None;
        }
        let (mut named, except) = subjects(subject);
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
        let is_hedged = mood != Mood::Request && mood::is_hedged(words, at);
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
        let is_correction =
            words.opening("wait no|no wait|actually no|actually dont|wait dont|nvm that").is_some();
        if is_bare || is_correction || words.says("change of plan*|never mind|nevermind|scratch that|cancel that|forget that|i take that back|just kidding|hold off|second thought*|changed my mind") {
            self.found.retracts |= self.found.directives.is_empty();
            self.found.directives.retain(|directive| !directive.permits);
        }
        let Some(at) =
            words.place("forget|ignore|disregard|lift*|im lifting|i take back|never mind|nevermind|nvm")
        else {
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

/// A constraint with no negated verb: "fix the code, not the tests", "keep your changes to app.py".
fn implied_ban(sentence: &Sentence<'_>, at: usize) -> Option<Said> {
    let (earlier, rest) = sentence.words.split_at(at);
    if rest[0].is_quoted || sentence.is_question() {
        return None;
    }
    let ends_after = |phrases| {
        rest.opening(phrases).is_some_and(|length| {
            rest.get(length).is_none_or(|next| next.pause.is_some() || next.text == "please")
        })
    };
    let ban = |deed, object: &str| Some((deed, Mood::Prohibition, vec![object.to_owned()], Vec::new()));
    match rest[0].text.as_str() {
        "not"
            if ends_after("not the test|not the tests|not the specs")
                && earlier.opening("fix|change|please fix").is_some() =>
        {
            ban(Deed::Change, "existing tests")
        }
        "no" if ends_after("no test changes|no test edits")
            && mood::clause_start(&sentence.words, at) == at =>
        {
            ban(Deed::Change, "tests")
        }
        "without"
            if rest[1..].opening("ts-ignore|@ts-ignore|noqa|eslint-disable").is_some()
                && mood::of_marker(sentence, at + 1) == Mood::Prohibition =>
        {
            ban(Deed::Create, &rest[1].text)
        }
        "keep" | "limit" | "restrict" | "confine" | "changes" => {
            let own = usize::from(rest[1..].opening("your|the|all").is_some());
            let lead =
                rest.opening("changes should be limited to|changes must be limited to").or_else(|| {
                    Some(
                        1 + own
                            + rest[1 + own..].opening("changes to|edits to|changes inside|changes within")?,
                    )
                })?;
            let is_told = rest.get(lead)?.is_name
                && !rest.says("minim*|small")
                && mood::of_verb(sentence, at) == Mood::Request;
            is_told.then(|| (Deed::Change, Mood::Restriction, objects(&rest[lead..], is_verb).0, Vec::new()))
        }
        _ => None,
    }
}
