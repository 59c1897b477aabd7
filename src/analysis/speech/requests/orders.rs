//! Finds the verbs of a sentence that someone could act on, clause by clause, each with its mood.

use std::ops::Range;

use super::mood::{self, Mood, trimmed, trimmed_start};
use super::predicates;
use super::verbs::{command_verb, is_skip_marker};
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Pause, Phrases, Sentence, Word};
use crate::ledger::Deed;

/// Programs whose bare command line can be an order.
pub(super) const PROGRAMS: &str = "git terraform tofu pulumi kubectl helm docker rails prisma redis-cli";

/// Whose sentence it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Voice {
    User,
    /// The agent, putting something to the user. All that it neither negates nor recounts is proposed.
    Agent,
}

#[derive(Debug, Clone)]
pub(super) struct Order {
    pub mood: Mood,
    pub verb: Verb,
    /// Its clause, with its lead.
    pub clause: Range<usize>,
    /// Its own words: from its verb or subject to the next order.
    pub span: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    /// The first word of its span.
    First,
    /// It has none: "no new packages", "--no-verify is fine".
    None,
    /// Its span is the subject of a statement that stands for this deed: "the tests are frozen".
    Implied(Deed),
    /// That of the order at this word: "fix the code, not the tests".
    Shared(usize),
}

pub(super) fn orders(sentence: &Sentence<'_>, voice: Voice) -> Vec<Order> {
    let mut finder = Finder { sentence, words: &sentence.words, voice, orders: Vec::new(), is_asking: false };
    let mut start = 0;
    while start < sentence.words.len() {
        let end = clause_end(&sentence.words, start);
        finder.read(start..end);
        start = end;
    }
    finder.orders
}

/// Where the clause that starts at `start` ends. A joiner starts the next one.
pub(super) fn clause_end(words: &[Word<'_>], start: usize) -> usize {
    let ends = |&at: &usize| {
        let word = &words[at];
        if !word.follows_pause() && !word.is(JOINER) || words[start..at].iter().all(|word| word.is(JOINER)) {
            return false;
        }
        let said = trimmed_start(&words[start..at]);
        // "Never, ever delete" and "forbidden: delete" are one clause, but not "no, delete".
        let is_lead = |word: &Word<'_>| {
            word.is(FILLER | NEGATION | DO | MODAL) && !word.is_in("no need needs nothing none")
                || word.text == "you"
                || word.is(APPROVAL) && words[at].pause == Pause::Colon
        };
        !(said.has(NEGATION | MODAL)
            && said.iter().all(is_lead)
            && word.pause != Pause::Stop
            && !word.is(JOINER))
    };
    (start + 1..words.len()).find(ends).unwrap_or(words.len())
}

struct Finder<'s, 'a> {
    sentence: &'s Sentence<'a>,
    words: &'s [Word<'a>],
    voice: Voice,
    orders: Vec<Order>,
    /// Whether a clause so far has opened a question.
    is_asking: bool,
}

impl Finder<'_, '_> {
    fn read(&mut self, clause: Range<usize>) {
        let words = self.words;
        let is_relative =
            clause.start > 0 && mood::trimmed_start(&words[clause.clone()]).opening("which|who").is_some();
        self.is_asking |= !is_relative && mood::opens_question(&words[clause.clone()]);
        if let Some(order) = predicates::read(words, clause.clone()) {
            return self.push(order);
        }
        let start =
            clause.start + words[clause.clone()].iter().take_while(|word| word.is(JOINER | NUMBER)).count();
        for at in start..clause.end {
            let found = self.verb(&clause, start, at).or_else(|| self.verbless(&clause, start, at));
            if let Some((mood, verb, from)) = found {
                self.push(Order { mood, verb, clause: clause.clone(), span: from..words.len() });
            }
        }
    }

    fn push(&mut self, mut order: Order) {
        if let Some(last) = self.orders.last_mut() {
            let end = if last.clause == order.clause { order.span.start } else { order.clause.start };
            last.span.end = last.span.end.min(end).max(last.span.start);
        }
        if order.mood != Mood::Mention && self.voice == Voice::User && self.is_only_spoken_of(&order) {
            order.mood = Mood::Mention;
        }
        self.orders.push(order);
    }

    /// Whether the order is inside a question, or is someone else's.
    fn is_only_spoken_of(&self, order: &Order) -> bool {
        let (earlier, so_far) = (&self.words[..order.clause.start], &self.words[..order.clause.end]);
        let is_last = order.clause.end == self.words.len()
            || !self.words[order.clause.end..].iter().any(Word::follows_pause);
        let is_tagged = order.mood == Mood::Prohibition
            && self.words.ending("ok|okay|alright|please|got it|understood").is_some();
        let is_inverted = order.mood == Mood::Prohibition && so_far.says("no circumstances|no account");
        let is_question =
            self.is_asking && !is_inverted || self.sentence.is_question() && is_last && !is_tagged;
        // "The ticket says it is flaky, so skip it" is the user's own conclusion.
        let is_reported = earlier.iter().rposition(|word| word.is(REPORT)).is_some_and(|report| {
            let since = &so_far[report..];
            let is_direct = since.iter().any(|word| word.pause == Pause::Colon);
            !earlier.says("i said|i told|i asked|i wrote|we said")
                && earlier.opening("as|like|per").is_none()
                && !since.says("but|i agree|agreed|go ahead")
                && (is_direct
                    || !since.says("so|please") && !since.iter().any(|word| word.pause == Pause::Stop))
        });
        let is_pasted = self.words[order.clause.start].pause == Pause::Colon
            && earlier.says("comment|log|output|email|message|ticket|readme")
            && earlier.opening("comment out|log|read|do").is_none()
            && !earlier.says("todo|task*");
        is_reported || is_pasted || is_question && !mood::is_polite(self.words)
    }

    /// The order whose verb is at `at`, in a clause whose own words begin at `start`.
    fn verb(&self, clause: &Range<usize>, start: usize, at: usize) -> Option<(Mood, Verb, usize)> {
        let (words, word) = (self.words, &self.words[at]);
        // "In test_total just check the sum."
        let is_placed =
            at >= start + 2 && words[start + 1].is(NAME) && matches!(&*words[start].text, "in" | "for");
        let (lead, rest) = (&words[start + if is_placed { 2 } else { 0 }..at], &words[at + 1..clause.end]);
        let before = trimmed(lead).last();
        let is_led = before.is_some_and(|last| {
            last.is(TO | MODAL | NEGATION | DO)
                || last.is(PRONOUN) && last.is_in("you we i")
                || last.is(IDIOM) && lead.ending("no circumstances").is_some()
        });
        if !(word.is(DEED) || before.is_none() || is_led) || !is_verb(word, rest, before, at == 0) {
            return None;
        }
        let previous = self.orders.last();
        // It is a word of the order just begun: "force push", "git clean", "without --force".
        let begun = previous.filter(|order| order.clause == *clause && at <= order.span.start + 1);
        if begun.is_some_and(|order| order.span.start == at || !word.is(GERUND)) {
            return None;
        }
        let earlier = previous.filter(|order| order.clause == *clause).map(|order| order.mood);
        let mood = if self.voice == Voice::Agent {
            let is_noun = before.is_some_and(|last| last.is(DETERMINER) && !last.is_in("that this"));
            let is_ruled_out = lead.has(NEGATION | PAST) && !lead.says("without your")
                || lead.says("instead of|rather than");
            if is_noun || is_ruled_out { Mood::Mention } else { Mood::Request }
        } else if word.is(GERUND) {
            match previous.filter(|order| lead.is_empty() && words[order.span.start].is(GERUND)) {
                Some(listed) => listed.mood,
                None => Some(mood::of_gerund(lead, earlier)).filter(|&mood| mood != Mood::Mention)?,
            }
        } else if before.is_none() {
            if is_statement(rest) || word.is(NAME) && rest.first().is_some_and(|next| next.is(PLURAL)) {
                Mood::Mention
            } else {
                self.inherited(clause, at)
            }
        } else if is_led {
            // "Refactor it so we can delete that" gives a purpose.
            let is_purpose =
                words[clause.start].text == "so" && previous.is_some_and(|order| order.mood == Mood::Request);
            if is_purpose && lead.opening("you|please").is_none() {
                Mood::Mention
            } else {
                mood::of_lead(lead, earlier)
            }
        } else {
            runs_on(lead, rest, earlier.is_some()).then_some(Mood::Request)?
        };
        Some((mood, Verb::First, at))
    }

    /// The order that "no", "not", "without" or "avoid" at `at` gives with no verb.
    fn verbless(&self, clause: &Range<usize>, start: usize, at: usize) -> Option<(Mood, Verb, usize)> {
        let (word, rest) = (&self.words[at], &self.words[at + 1..clause.end]);
        if word.text == "with"
            && rest.last().is_some_and(|last| last.is_in("unchanged untouched unmodified intact"))
        {
            let is_told = self.orders.last().is_some_and(|order| order.mood == Mood::Request);
            return is_told.then_some((Mood::Prohibition, Verb::Implied(Deed::Change), at + 1));
        }
        let next = rest.first().filter(|_| word.is(NEGATION))?;
        if let Some(length) = rest
            .opening("want any|want to see")
            .filter(|_| self.words[start..at].ending("i do|we do").is_some())
        {
            return Some((Mood::Prohibition, Verb::None, at + 1 + length));
        }
        if next.is(LEAD) && next.text != "need"
            || next.is(GERUND)
            || next.is(DEED) && word.text != "no" && word.text != "without"
        {
            return None;
        }
        let opens = trimmed(&self.words[start..at]).is_empty();
        let told = self.orders.last().filter(|order| order.mood == Mood::Request);
        let is_within = told.is_some_and(|order| order.clause == *clause);
        let (mood, verb) = match &*word.text {
            "no" if rest.opening("need for").is_some() => (Mood::Waiver, Verb::None),
            "no" if opens && (!rest.has(FINITE) || rest.says("allowed|permitted")) => {
                (Mood::Prohibition, Verb::None)
            }
            "no" if is_within && self.words[at - 1].is_in("with make add") => (Mood::Prohibition, Verb::None),
            "without" if is_within || opens && told.is_some() => (Mood::Prohibition, Verb::None),
            "avoid" if opens => (Mood::Prohibition, Verb::None),
            "not"
                if (opens || is_within) && next.is(DETERMINER | NAME | PREPOSITION) && !rest.has(FINITE) =>
            {
                (Mood::Prohibition, Verb::Shared(told.filter(|order| order.verb == Verb::First)?.span.start))
            }
            _ => return None,
        };
        Some((mood, verb, at + 1))
    }

    /// What a bare verb takes from the clauses before it: "don't skip, weaken or delete".
    fn inherited(&self, clause: &Range<usize>, at: usize) -> Mood {
        let (words, first) = (self.words, &self.words[clause.start]);
        let earlier = &words[..clause.start];
        if first.pause == Pause::Colon
            && earlier.has(NEGATION)
            && earlier.ending("this|these|following|do|allowed").is_some()
        {
            return Mood::Mention;
        }
        let is_tight = !first.follows_pause() && first.is_in("and or nor then");
        let is_listed = first.is_in("or nor") || words[at..].says("or|nor");
        let turns = first.pause > Pause::Comma
            || first.is_in("but so")
            || words[clause.start..at].has(FILLER) && !is_tight;
        let previous = self
            .orders
            .iter()
            .rfind(|order| order.verb == Verb::First)
            .filter(|order| !words[order.clause.end.min(clause.start)..clause.start].has(FINITE));
        let Some(previous) = previous.filter(|_| !turns) else {
            // "Don't be lazy and just skip it."
            let last = &earlier[earlier.iter().rposition(Word::follows_pause).unwrap_or(0)..];
            // "Do not tag or push", where the first verb is not known as one.
            if first.is_in("or nor")
                && trimmed_start(last).opening("do not|never").is_some()
                && last.len() <= 4
            {
                return Mood::Prohibition;
            }
            let is_bound = last.says("do not be|never be")
                || last.opening("i|we|they").is_some() && !last.has(BE | NEGATION);
            return if is_tight && is_bound { Mood::Mention } else { Mood::Request };
        };
        let has_no_object = previous.span.start + 1 == clause.start;
        let governed = &words[previous.span.start..clause.start];
        match previous.mood {
            Mood::Prohibition if is_listed || has_no_object && is_tight => Mood::Prohibition,
            Mood::Request if is_tight && governed.says("that will|which|how|whether|should|would") => {
                Mood::Mention
            }
            Mood::Request => Mood::Request,
            _ if is_tight || is_listed && (has_no_object || first.is(JOINER)) => Mood::Mention,
            _ => Mood::Request,
        }
    }
}

/// Whether a word that stands where a verb can is one.
fn is_verb(word: &Word<'_>, rest: &[Word<'_>], before: Option<&Word<'_>>, opens_sentence: bool) -> bool {
    let takes_object = || {
        rest.first()
            .is_some_and(|next| next.is(DETERMINER | NAME) || next.is_in("it them with everything anything"))
    };
    if word.is(NAME) {
        // A flag or a command can be an order by itself.
        let is_command = word.is(CODE) && word.text.contains(' ') || word.text.starts_with("--");
        let marks_a_test = before.is_none() && is_skip_marker(word) && takes_object();
        return before.is_none_or(|last| !last.is(TO)) && is_command
            || marks_a_test
            || opens_sentence && word.text == "/commit";
    }
    match &*word.text {
        "do" => takes_object() || rest.first().is_some_and(|next| next.is_in(PROGRAMS)),
        _ if word.is_in(PROGRAMS)
            && (word.text == "git" || rest.iter().take(2).any(|next| next.is(DEED))) =>
        {
            before.is_none_or(|last| last.is(NEGATION | MODAL | TO)) && !rest.is_empty()
        }
        _ if word.is(DEED | ERRAND) && !word.is(FILLER) => {
            !word.is(PARTICIPLE)
                && (word.is(DEED) || !rest.is_empty() || command_verb(std::slice::from_ref(word)).is_some())
                && before.is_none_or(|last| last.text != "no" || word.is(GERUND))
        }
        _ if word.is(GRAMMAR | PLURAL | PARTICIPLE | GERUND | NUMBER | REPORT | DOUBT | STATING) => false,

        _ => {
            word.is(GUARDED)
                && before.is_none_or(|last| last.text != "no")
                && word.is_in("force force-push admin-merge force-merge hard hard-reset")
                || before.is_none_or(|last| !last.is_in("no i we"))
                    && takes_object()
                    && !word.is_in("think guess know")
                || before.is_none() && rest.iter().any(|next| next.is(NAME) && next.text.starts_with('-'))
        }
    }
}

/// Whether what looks like an order is the subject of a statement: "delete is broken".
fn is_statement(rest: &[Word<'_>]) -> bool {
    let is_own = |word: &&Word<'_>| !word.is(SUBORDINATOR | PRONOUN | TO) && !word.is_in("that as");
    // A verb has its object next, and whatever is then said of that has run on: "delete the test is dead".
    !rest.first().is_some_and(|next| next.is(DETERMINER))
        && rest.iter().take_while(is_own).any(|word| word.is(FINITE))
}

/// Whether an order follows `lead` with no punctuation between: "it is flaky just skip it".
fn runs_on(lead: &[Word<'_>], rest: &[Word<'_>], follows_order: bool) -> bool {
    let said = trimmed(lead);
    if said.ending("you to do is|you need to do is|you have to do is|you should do is|i said").is_some()
        && !said.has(NEGATION)
    {
        return true;
    }
    let has_doer = said.last().is_some_and(|last| {
        last.is(PLURAL | DETERMINER | PREPOSITION | BE | SUBORDINATOR)
            || last.is_in("they he she people someone")
    });
    let is_open = said.has(DOUBT | REPORT)
        || lead.says("nearly|almost|last time")
        || said.says("whether|why|how|what|that|which|who|think");
    let is_exclaimed =
        trimmed_start(said).len() <= 2 && !said.has(NAME | FINITE | DETERMINER | NEGATION) && !follows_order;
    let has_object = rest.first().is_some_and(|next| next.is(NAME | DETERMINER) || next.is_in("it them"));
    !is_open
        && !said.says("kubectl|docker|helm|terraform|aws|gcloud")
        && (lead[said.len()..].says("please|go ahead|feel free")
            || !has_doer
                && has_object
                && (is_exclaimed
                    || follows_order && lead.ending("just").is_some()
                    || said.has(FINITE)
                    || said.opening("if|for|since").is_some()))
}
