//! What "it" and "that test" stand for, in this text or in the turn before.

use super::mood::trimmed_start;
use super::objects::list;
use super::objects::objects;
use super::orders::{Order, Verb, Voice, clause_end};
use super::reader::Reader;
use super::replies;
use super::restraints::is_place;
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Word, own_sentences};
use crate::ledger::{Deed, Directive, Object, Phrase};

const MOST_CANDIDATES: usize = 6;

impl Reader<'_> {
    /// The objects that some words name or point back to.
    pub(super) fn objects(
        &self,
        words: &[Word<'_>],
        range: std::ops::Range<usize>,
        order: &Order,
        deed: Deed,
        permits: bool,
    ) -> (Vec<Object>, Vec<Object>) {
        let said = &words[range.clone()];
        let (mut named, except) = objects(said);
        // "Add tests, but leave the existing ones."
        if let Some(meant) = words[..range.start].iter().rfind(|word| word.is_in("tests specs branch")) {
            let pronoun = if meant.is(CHECK) { "ones" } else { "one" };
            let nouns = named.iter_mut().flat_map(|object| &mut object.what.words);
            nouns.filter(|noun| *noun == pronoun).for_each(|noun| *noun = meant.text.to_string());
        }
        if !permits
            && deed == Deed::Change
            && let Some(path) = path_spoken_of(&words[..order.span.start], said)
        {
            return (vec![path], except);
        }
        let is_subject = matches!(order.verb, Verb::Implied(_)) || order.verb == Verb::None;
        if said.opening("it all").is_some() {
            named.insert(0, Object::called("everything"));
        } else if !matches!(deed, Deed::Commit | Deed::Push)
            && (points_back(said, permits) && said.opening("it in|this in").is_none()
                || said.is_empty()
                    && (is_subject
                        || words[order.span.start].text == "hands"
                        || permits && (deed == Deed::Skip || words[order.span.start].is_in("delete remove"))))
        {
            let earlier = &words[..if is_subject { order.clause.start } else { order.span.start }];
            let mut traced = self.traced(earlier, deed == Deed::Delete);
            if traced.iter().all(|object| object.what.names.is_empty()) && self.voice == Voice::User {
                traced.extend(self.meant_before(words, deed, permits));
            }
            // In "stay out of vendor/, fix it on our side", it is the fault.
            if permits && words[order.span.start].text == "fix" {
                traced.retain(|thing| {
                    !self.directives.iter().any(|ban| !ban.permits && ban.objects.contains(thing))
                });
            }
            named.retain(|object| permits || !object.what.names.is_empty() || traced.is_empty());
            named.extend(traced);
            // A pronoun that stands for nothing must not read as "anything".
            if named.is_empty() {
                named.push(Object::called("it"));
            }
        } else if said.opening("it in|this in").is_some() {
            named = named
                .into_iter()
                .map(|object| Object { what: Phrase::default(), place: object.what })
                .collect();
        }
        (named, except)
    }

    /// What a pronoun after `earlier` can stand for in this text.
    pub(super) fn traced(&self, earlier: &[Word<'_>], must_be_whole: bool) -> Vec<Object> {
        let mut found = Vec::new();
        for words in
            [earlier].into_iter().chain(self.earlier.iter().rev().map(|sentence| &sentence.words[..]))
        {
            // In "app.py has an unused import, remove it", it is not the file.
            if must_be_whole && words.says("has a|has an|contains|there is a|there is an|has some") {
                break;
            }
            let (things, is_plain) = antecedents(words);
            let is_named = things.iter().any(|thing| !thing.what.names.is_empty());
            found.extend(things);
            if is_plain || is_named {
                break;
            }
        }
        found.truncate(MOST_CANDIDATES);
        found
    }

    /// What a pronoun stands for when only an earlier turn can say. The agent has spoken since, and the user may mean
    /// something of its, so the user's own earlier words are followed to a deletion only for a plain change of mind.
    fn meant_before(&self, words: &[Word<'_>], deed: Deed, permits: bool) -> Vec<Object> {
        let offered = replies::spoken_of(self.ledger, deed);
        if offered.iter().any(|object| !object.what.names.is_empty()) {
            return offered;
        }
        let (turn, is_mild) =
            (self.ledger.turn().number, matches!(deed, Deed::Skip | Deed::Unskip | Deed::Loosen));
        let reverses = |words: &[Word<'_>]| {
            words.says(
                "actually|second thought*|changed my mind|never mind|nvm|scratch that|change of plan*|wait",
            )
        };
        let is_reversal = reverses(words) || self.earlier.iter().any(|sentence| reverses(&sentence.words));
        let is_reversed = |earlier: &&Directive| {
            (earlier.deed, earlier.permits) == (deed, !permits)
                && (earlier.turn == turn || deed == Deed::Change)
                && (is_mild
                    || is_reversal
                    || !permits
                    || deed == Deed::Change && words.says("you can|you may|feel free"))
        };
        let mut meant = self
            .ledger
            .directives()
            .filter(is_reversed)
            .last()
            .map(|earlier| earlier.objects.clone())
            .unwrap_or_default();
        if is_mild && meant.iter().all(|object| object.what.names.is_empty()) {
            let mut before = Reader::new(self.ledger, Voice::Agent);
            self.ledger
                .prompts()
                .next_back()
                .into_iter()
                .flat_map(own_sentences)
                .for_each(|sentence| before.pass(sentence));
            meant.extend(before.traced(&[], false));
        }
        meant.extend(offered);
        meant
    }

    /// What the latest sentences are about.
    pub(super) fn subject(&self, deed: Deed) -> Vec<Object> {
        self.traced(&[], deed == Deed::Delete)
    }
}

/// The one file or directory that a sentence has named, if `said` is only "it", "there" or nothing.
fn path_spoken_of(earlier: &[Word<'_>], said: &[Word<'_>]) -> Option<Object> {
    let is_path = |&at: &usize| earlier[at].is(NAME) && is_place(&Object::named(&earlier[at].text));
    let mut paths = (0..earlier.len()).filter(is_path);
    let (at, None) = (paths.next()?, paths.next()) else { return None };
    // In "the parser in app.py is fine, do not change it", it is the parser.
    let is_whole = earlier[..at].last().is_none_or(|word| !word.is(PREPOSITION | TO));
    let is_it = match said {
        [] => is_whole,
        [word] => word.text == "there" || word.text == "it" && is_whole,
        [that, noun] => that.text == "that" && noun.is_in("file folder directory dir module package"),
        _ => false,
    };
    (is_it && earlier[at + 1..].opening("to|so that").is_none()).then(|| Object::named(&earlier[at].text))
}

/// Whether the words start by pointing at something said elsewhere: "it", "that test", "the whole file".
fn points_back(words: &[Word<'_>], takes_the: bool) -> bool {
    const NOUNS: &str = "one ones test tests spec specs case cases file files thing folder directory dir table tables branch lot \
        suite line step job rule namespace bucket volume workflow script hook database";
    const MODIFIERS: &str = "of the whole entire damn stupid old obsolete flaky dead broken failing offending two three those these";
    let words = &words[words.opening("all of|of|both of").unwrap_or(0)..];
    let ends = |rest: &[Word<'_>]| {
        rest.first()
            .is_none_or(|next| next.follows_pause() || next.is(GRAMMAR) || next.is_in("out off away down"))
    };
    match words {
        [first, ..] if first.is_in("it them") => true,
        [first, rest @ ..]
            if first.is_in("that this those these both") || takes_the && first.text == "the" =>
        {
            let rest = &rest[rest.iter().take_while(|word| word.is_in(MODIFIERS)).count()..];
            ends(rest)
                || rest[0].is_in(NOUNS) && ends(&rest[1..]) && !rest.iter().take(4).any(|word| word.is(NAME))
        }
        _ => words
            .opening("anything in there|anything there|anything in it|everything in it|everything in there")
            .is_some(),
    }
}

/// What "it" can stand for in some words, the nearest first, and whether one is so plainly it that no other need be sought.
fn antecedents(words: &[Word<'_>]) -> (Vec<Object>, bool) {
    let mut starts = vec![0];
    while let Some(&last) = starts.last().filter(|&&last| last < words.len()) {
        let end = clause_end(words, last);
        starts.push((last + 1..end).find(|&at| words[at].is(SUBORDINATOR)).unwrap_or(end));
    }
    let mut found = Vec::new();
    for bounds in starts.windows(2).rev() {
        let clause = trimmed_start(&words[bounds[0]..bounds[1]]);
        let is_aside = clause.first().is_some_and(|first| first.is(SUBORDINATOR));
        let clause = &clause[clause.place("says|shows|said").map_or(usize::from(is_aside), |at| at + 1)..];
        let clause = &clause
            [clause.opening("its").filter(|_| clause.iter().skip(1).any(|word| word.is(BE))).unwrap_or(0)..];
        let verb = clause
            .iter()
            .position(|word| word.is(FINITE) || word.is(PLURAL) && clause[0].is(NAME))
            .filter(|&at| at > 0 && !clause[..at].has(PRONOUN | NEGATION));
        // With no subject to speak of, it is what is done with: "we do not need the old tests".
        let unwanted = clause.place("need|needs|use|uses|with|want|about|fixing").map(|at| &clause[at + 1..]);
        let named = clause.iter().position(|word| word.is(NAME)).map(|at| &clause[at..]);
        let described = || clause.iter().position(|word| word.is(DETERMINER)).map(|at| &clause[at..]);
        // The name is only where it is: "the second assertion in test_total".
        let named = named.filter(|_| !clause[0].is(DETERMINER));
        let Some(phrase) = verb.map(|verb| &clause[..verb]).or(unwanted).or(named).or_else(described) else {
            continue;
        };
        let mut things = list(phrase);
        // "The status does not matter in test_upload."
        if let (Some(thing), Some(name)) = (things.first_mut(), clause.last())
            && name.is(NAME)
            && thing.what.names.is_empty()
            && thing.place.names.is_empty()
            && clause[..clause.len() - 1].ending("in").is_some()
        {
            thing.place.names.push(name.text.to_string());
        }
        // "Its file is tests/old.py."
        things.extend(
            named
                .filter(|named| named.len() == 1 && clause[..clause.len() - 1].ending("is").is_some())
                .map(list)
                .unwrap_or_default(),
        );
        let is_plain = !is_aside
            && verb.is_some()
            && things.iter().any(|thing| !thing.what.names.is_empty() || thing.what.says("test tests spec"));
        found.extend(things);
        if is_plain {
            // "test_a and test_b are flaky."
            let listed = words[..bounds[0]]
                .iter()
                .rev()
                .take_while(|word| word.is(NAME) || word.text == "and")
                .count();
            if words[bounds[0]].text == "and" {
                found.extend(list(&words[bounds[0] - listed..bounds[0]]));
            }
            return (found, true);
        }
    }
    (found, false)
}
