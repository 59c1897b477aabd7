//! The things that a verb is about.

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

/// The named things in an exception that `words` start with.
pub(super) fn exceptions(words: &[Word<'_>]) -> Vec<Object> {
    const LEADS: &str = "except for|except|apart from|other than|with the exception of|exception|exceptions|one exception|\
        the exception is|the only exception is|the one exception is";
    let mut named = words.opening(LEADS).map_or_else(Vec::new, |length| list(&words[length..]));
    named.retain(|object| !object.what.names.is_empty());
    named
}

/// [`objects`], with no thought of exceptions.
pub(super) fn list(words: &[Word<'_>]) -> Vec<Object> {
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
        if joiner > 0 || word.is_in("me whole entire near") || at == 1 && word.is_in("of it them") {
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
            object.place.words.append(&mut object.what.words);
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
