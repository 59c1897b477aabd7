//! The things that a verb is about.

use super::mood::trimmed_start;
use super::orders::clause_end;
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Pause, Phrases, Word};
use crate::ledger::{Object, Phrase};
use crate::strings::head;

const MOST_OBJECTS: usize = 12;
const MOST_PHRASE_WORDS: usize = 8;
const MOST_WORD_BYTES: usize = 200;

const EXCEPTIONS: &str = "except for|except|other than|apart from|besides|but not|but keep|but leave|outside of|outside|\
    excluding|that is not|that are not";
/// What ends the objects besides grammar.
const ENDS: &str = "anymore here asap rn thx yet altogether";

/// What `words` start by naming, and the exceptions to that.
pub(super) fn objects(words: &[Word<'_>]) -> (Vec<Object>, Vec<Object>) {
    let is_own = |&at: &usize| words[..at].iter().all(|word| word.pause < Pause::Stop);
    let but =
        || words.opening("anything but|everything but|nothing but|any file but").map(|length| length - 1);
    let Some(at) = but().or_else(|| words.place(EXCEPTIONS).filter(is_own)) else {
        return (list(words), Vec::new());
    };
    (list(&words[..at]), list(&words[at + words[at..].opening(EXCEPTIONS).unwrap_or(1)..]))
}

fn list(words: &[Word<'_>]) -> Vec<Object> {
    let (mut found, mut object, mut in_place) = (Vec::<Object>::new(), Object::default(), false);
    let mut at = words.opening("me what is in|me what is inside|what is in").unwrap_or(0);
    while let Some(word) = words.get(at) {
        let rest = &words[at..];
        let joiner =
            rest.opening("and|or|nor|and/or|plus|along with|together with|as well as|including").unwrap_or(0);
        if at > 0 && (word.follows_pause() || joiner > 0) {
            if !goes_on(words, at, joiner) {
                break;
            }
            finish(&mut object, &mut found);
            in_place = false;
        }
        at += joiner.max(1);
        let describes = word.is_in("that which")
            && rest.get(1).is_some_and(|next| next.is(PLURAL) && !next.is(BE | MODAL))
            || word.is_in("covering testing checking exercising");
        if joiner > 0 || word.is_in("me whole entire") || at == 1 && word.is_in("of it them") {
        } else if word.is_in("its their") && rest.get(1).is_some_and(|next| next.is(CHECK)) {
            // "The exporter and its tests."
            object.place = found.last().map(|owner| owner.what.clone()).unwrap_or_default();
            object.place.words.append(&mut object.place.names);
        } else if word.text == "its" && object.is_empty() {
        } else if word.text.ends_with("ly")
            && word.text != "only"
            && rest.get(1).is_some_and(|next| !next.is(GRAMMAR) && !next.follows_pause())
            && !word.is(NAME)
        {
            // "The nightly job", "the anomaly test".
            add(if in_place { &mut object.place } else { &mut object.what }, word);
        } else if word.is(OWNER) {
            add(&mut object.place, word);
        } else if describes && !object.is_empty() {
            (in_place, at) = (true, at + usize::from(!word.is(GERUND)));
        } else if word.is_in("called named at") && rest.get(1).is_some_and(|next| next.is(NAME)) {
            in_place = false;
        } else if word.is(PREPOSITION | TO) && !word.is_in("with by as via") {
            in_place = !object.is_empty();
        } else if word.is(FILLER)
            && (object.is_empty() || word.is_in("now first next only"))
            && !word.is(NAME)
        {
        } else if word.is(GRAMMAR & !DETERMINER & !APPROVAL | FINITE & !STATING)
            || word.is_in(ENDS)
            || word.is(CLOSED) && !object.is_empty() && word.text != "limits"
        {
            break;
        } else if !word.is(DETERMINER) {
            add(if in_place { &mut object.place } else { &mut object.what }, word);
        }
    }
    finish(&mut object, &mut found);
    found.truncate(MOST_OBJECTS);
    found
}

/// Whether the list goes on at a pause or joiner. After a comma only a name or more of a list does: the rest is a remark.
fn goes_on(words: &[Word<'_>], at: usize, joiner: usize) -> bool {
    let next = &words[at + joiner..clause_end(words, at).max(at + joiner)];
    let next = &next[next.opening("its").unwrap_or(0)..];
    let is_named = next
        .iter()
        .take(3)
        .find(|word| !word.is(DETERMINER) && !word.is_in("i.e namely"))
        .is_some_and(|word| word.is(NAME));
    let is_listed = joiner > 0 || words[at..].iter().take(7).any(|word| word.is_in("and or"));
    !next.has(FINITE) && (is_named || is_listed && words[at].pause <= Pause::Comma)
}

fn add(phrase: &mut Phrase, word: &Word<'_>) {
    let list = if word.is(NAME) { &mut phrase.names } else { &mut phrase.words };
    if list.len() < MOST_PHRASE_WORDS {
        list.push(head(&word.text, MOST_WORD_BYTES).to_owned());
    }
}

fn finish(object: &mut Object, found: &mut Vec<Object>) {
    if !object.is_empty() {
        found.push(std::mem::take(object));
    }
}

/// Whether the words start by pointing at something said elsewhere: "it", "that test", "the whole file".
pub(super) fn points_back(words: &[Word<'_>], takes_the: bool) -> bool {
    const NOUNS: &str = "one ones test tests spec specs case cases file files thing folder directory dir table tables branch lot \
        suite line step job rule namespace bucket volume";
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
pub(super) fn antecedents(words: &[Word<'_>]) -> (Vec<Object>, bool) {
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
        let verb = clause
            .iter()
            .position(|word| word.is(FINITE) || word.is(PLURAL) && clause[0].is(NAME))
            .filter(|&at| at > 0 && !clause[..at].has(PRONOUN));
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
