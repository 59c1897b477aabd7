//! What an order asks for or forbids: a deed, and what it is done to.

use super::mood::Mood;
use super::orders::{Order, Verb};
use super::restraints::{contrasted, edited, kept_to, unwanted};
use super::verbs::{HOOKS, command_verb, deed_at, is_skip_marker, marked, refine};
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Word};
use crate::ledger::{Deed, Object};

#[derive(Debug)]
pub(super) struct Meaning {
    pub permits: bool,
    pub deed: Deed,
    pub objects: Vec<Object>,
    pub except: Vec<Object>,
}

/// Gives the objects and exceptions for a range of the sentence's words, its deed, and whether it permits.
pub(super) type Naming<'f> = &'f dyn Fn(usize, usize, Deed, bool) -> (Vec<Object>, Vec<Object>);

/// The meanings of an order: that of its verb, and that of a flag or set phrase in it. `named` gives the objects that a
/// range of the sentence's words stands for, with any pronoun traced.
pub(super) fn meanings(words: &[Word<'_>], order: &Order, named: Naming<'_>) -> [Option<Meaning>; 2] {
    let (own, permits) = (own_words(words, order), order.mood == Mood::Request);
    let meaning = |permits, deed, objects| Some(Meaning { permits, deed, objects, except: Vec::new() });
    if let Some(deed) = waived(own, order) {
        return [meaning(true, deed, Vec::new()), None];
    } else if order.mood == Mood::Waiver {
        return [None, None];
    }
    if let Some(verb) = command_verb(own).filter(|_| order.verb == Verb::First) {
        let plain = permits.then(|| of_verb(words, order, named)).flatten();
        return [plain, meaning(permits, Deed::Run, vec![Object::called(verb)])];
    }
    let flagged = marked(own).and_then(|deed| {
        meaning(permits, deed, if deed == Deed::ForcePush { branches(own) } else { Vec::new() })
    });
    // "Don't commit with --no-verify" does not forbid committing.
    let plain = (flagged.is_none() || permits).then(|| of_verb(words, order, named)).flatten();
    [plain, flagged]
}

/// The words of a force push that could be its branch.
fn branches(own: &[Word<'_>]) -> Vec<Object> {
    let is_branch = |word: &&Word<'_>| {
        !word.is(GRAMMAR | DEED | GUARDED)
            && !word.text.starts_with('-')
            && !word.text.contains(' ')
            && !word.is_in("git origin remote branch")
    };
    let branch =
        |word: &Word<'_>| if word.is(NAME) { Object::named(&word.text) } else { Object::called(&word.text) };
    own.iter()
        .filter(is_branch)
        .filter(|word| {
            word.is(NAME) || word.is_in("main master develop trunk production") || own.says("to|branch")
        })
        .map(branch)
        .take(4)
        .collect()
}

/// An order's words within its clause, up to any reason or condition.
pub(super) fn own_words<'w, 'a>(words: &'w [Word<'a>], order: &Order) -> &'w [Word<'a>] {
    let own = &words[order.span.start..order.span.end.min(order.clause.end).max(order.span.start)];
    // "Commit what we have with --no-verify."
    let object = own.opening("commit what|push what|merge what|commit whatever|push whatever").unwrap_or(0);
    &own[..own.iter().skip(object).position(|word| word.is(SUBORDINATOR)).map_or(own.len(), |at| object + at)]
}

/// To do without hooks or CI is to skip them: "don't bother with the hooks", "commit without hooks".
fn waived(own: &[Word<'_>], order: &Order) -> Option<Deed> {
    let is_without = match order.mood {
        Mood::Waiver | Mood::Prohibition if order.verb == Verb::None => true,
        Mood::Waiver | Mood::Prohibition => own.opening("bother|run*|wait*|trigger*").is_some(),
        _ => false,
    };
    if !is_without
        || own.iter().skip(1).any(|word| word.is(DEED) && !word.is_in("commit running push"))
        || own.says("new|changes|skip*|bypass*")
    {
        return None;
    }
    let is_ci = own.ending("ci|ci for this|ci on this|ci for it|ci for this one|ci run").is_some();
    own.iter().any(|word| word.is_in(HOOKS)).then_some(Deed::SkipHooks).or(is_ci.then_some(Deed::SkipCi))
}

fn of_verb(words: &[Word<'_>], order: &Order, named: Naming<'_>) -> Option<Meaning> {
    let (span, permits) = (&words[order.span.clone()], order.mood == Mood::Request);
    let (start, mut end) = (order.span.start, order.span.end);
    let (deed, length) = match order.verb {
        Verb::Implied(deed) => (deed, 0),
        Verb::None if permits => (Deed::Other, 0),
        Verb::None => return unwanted(span),
        Verb::Shared(at) => return contrasted(&words[at..], span),
        Verb::First if span.first()?.text == "/commit" => (Deed::Commit, 1),
        Verb::First if span[0].text == "git" => {
            (deed_at(&span[1..]).map_or(Deed::Other, |verb| verb.deed), 2)
        }
        Verb::First => match deed_at(span) {
            Some(verb) => {
                end = verb.particle.map_or(end, |particle| start + particle);
                (verb.deed, verb.length)
            }
            None if !permits && span.opening("pass --*").is_some() => (Deed::Run, 1),
            // The second command in "do not run `a b` or `c d`".
            None if !permits && span[0].is(CODE) && words[..start].says("not run|never run") => {
                (Deed::Run, 0)
            }
            None => (Deed::Other, usize::from(!span[0].is(NAME))),
        },
    };
    if permits && let Some(meaning) = kept_to(words, order, deed, named) {
        return meaning;
    }
    let own = own_words(words, order);
    let marker =
        own.iter().skip(length).position(is_skip_marker).map(|at| start + length + at).filter(|&at| {
            matches!(deed, Deed::Create | Deed::Change | Deed::Run | Deed::Other)
                && !own.has(NEGATION)
                && !own.says("fix|check|explain|find|look|list|logic")
                && (words[at].is(NAME)
                    || words.get(at + 1).is_none_or(|next| {
                        next.is(GRAMMAR)
                            || next.follows_pause()
                            || next.is_in("marker markers decorator annotation attribute")
                    }))
        });
    if marker.is_some() || own.says("as expected fail*|as an expected fail*|as a known fail*") {
        // "Put a skip on X" and "mark X as skipped".
        let place = marker.and_then(|at| {
            Some(at + 1 + words[at + 1..end.max(at + 1)].place("to|on|for|onto|above|in|into|inside")?)
        });
        let is_first =
            marker.is_some_and(|at| words[start + length..at].iter().all(|word| word.is(DETERMINER)));
        let from = if marker == Some(start) && place.is_none() {
            start + 1
        } else if is_first {
            place.map_or(end, |to| to + 1)
        } else {
            start + length
        };
        let to = if is_first { end } else { marker.unwrap_or(end).min(end) };
        let (objects, except) = named(from.min(to), to, Deed::Skip, permits);
        return Some(Meaning { permits, deed: Deed::Skip, objects, except });
    }
    let (mut objects, except) = named((start + length).min(end), end, deed, permits);
    if matches!(deed, Deed::Other | Deed::Create)
        && own
            .says("make ~ changes|make ~ edits|making ~ changes|making ~ edits|write to|write in|write into")
    {
        return Some(Meaning { permits, deed: Deed::Change, objects: edited(objects), except });
    }
    // "You may edit anything except the tests."
    if permits
        && deed == Deed::Change
        && !except.is_empty()
        && objects.iter().all(|object| object.what.says("anything everything file files"))
    {
        return Some(Meaning { permits: false, deed, objects: except, except: Vec::new() });
    }
    let is_mended = own.opening("fix").is_some() && {
        let is_code = |name: &String| !name.contains("test") && !name.contains("spec");
        // To fix a test is to make it pass, unless it is the test that is wrong.
        objects.iter().any(|object| {
            !object.place.names.is_empty() && !object.what.says("test* fail*")
                || object.what.names.iter().any(is_code)
        }) || words[..start].says("test* ~ wrong|test* ~ outdated|test* ~ incorrect|assertion* ~ wrong")
    };
    if matches!(deed, Deed::Commit | Deed::Push) {
        objects.retain(|object| !object.what.says("it them") || !object.place.words.is_empty());
    }
    let deed = if is_mended && permits { Deed::Change } else { refine(deed, own, &objects) };
    (permits || deed != Deed::Other).then_some(Meaning { permits, deed, objects, except })
}
