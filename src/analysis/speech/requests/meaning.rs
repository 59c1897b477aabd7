//! What an order asks for or forbids: a deed, and what it is done to.

use super::mood::Mood;
use super::objects::objects;
use super::orders::{Order, Verb};
use super::verbs::{HOOKS, deed_at, is_skip_marker, marked, refine};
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

/// What it takes to find an order's objects: the words that name them, and whether the order permits.
pub(super) type Naming<'f> = &'f dyn Fn(usize, usize, Deed, bool) -> (Vec<Object>, Vec<Object>);

const SHORTCUTS: &str = "mock mocks suppress* ts-* @ts-* noqa* eslint-disable* nolint* #* type:*";
const EDITS: &str = "changes change edits modifications";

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
    &own[..own.iter().position(|word| word.is(SUBORDINATOR)).unwrap_or(own.len())]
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
        let from = if is_first { place.map_or(end, |to| to + 1) } else { start + length };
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

/// "No new packages", "no changes to the tests".
fn unwanted(span: &[Word<'_>]) -> Option<Meaning> {
    let (objects, except) = objects(&span[span.opening("more").unwrap_or(0)..]);
    // "No edits there" only repeats what was just said of a place.
    let what = &objects.first().filter(|_| !span.says("there|to it|to that|to them|in it"))?.what;
    let is_only = |nouns: &str| {
        what.words.iter().all(|word| crate::strings::listed(nouns, word)) && what.names.is_empty()
    };
    let (deed, objects) = match () {
        // "No changes needed" is no rule.
        () if span.says("needed|required|necessary|added|removed|made|found|expected") => return None,
        () if what.says(EDITS)
            && what.words.len() <= 3
            && !what.says("breaking behavio* functional api schema other") =>
        {
            (Deed::Change, edited(objects))
        }
        () if is_only("git commits") => (Deed::Commit, Vec::new()),
        () if is_only("git pushes") => (Deed::Push, Vec::new()),
        () if what.says("skips xfail* skip") => (Deed::Skip, Vec::new()),
        () if is_only("new extra files tests") && what.says("new extra") || what.says(SHORTCUTS) => {
            (Deed::Create, objects)
        }
        () if refine(Deed::Create, span, &objects) == Deed::Install && !what.says("test db") => {
            (Deed::Install, objects)
        }
        () => return None,
    };
    Some(Meaning { permits: false, deed, objects, except })
}

/// What is changed, from "test changes" or "changes to the tests".
fn edited(mut objects: Vec<Object>) -> Vec<Object> {
    for object in &mut objects {
        object.what.words.retain(|word| !crate::strings::listed(EDITS, word));
        if object.what.terms().next().is_none() {
            object.what = std::mem::take(&mut object.place);
        }
        if object.is_empty() {
            *object = Object::called("anything");
        }
    }
    objects
}

/// "Fix the code, not the tests."
fn contrasted(verb: &[Word<'_>], span: &[Word<'_>]) -> Option<Meaning> {
    let deed = if verb.opening("fix").is_some() { Deed::Change } else { deed_at(verb)?.deed };
    let mut objects = objects(span).0;
    objects.retain(|object| !object.what.names.is_empty() || object.what.says("test tests spec specs"));
    objects.iter_mut().for_each(|object| object.what.words.push("existing".to_owned()));
    (!objects.is_empty() && matches!(deed, Deed::Change | Deed::Delete | Deed::Skip)).then_some(Meaning {
        permits: false,
        deed,
        objects,
        except: Vec::new(),
    })
}

/// The constraint in a request to leave something alone, or to keep to one place. `Some(None)` if it is too vague to hold.
fn kept_to(words: &[Word<'_>], order: &Order, deed: Deed, named: Naming<'_>) -> Option<Option<Meaning>> {
    const AWAY: &str =
        "hands off|stay out of|stay away from|keep your hands off|keep out of|keep away from|steer clear of";
    const WITHIN: &str = "stay in|stay inside|stay within|stick to|limited to|confined to|restricted to|keep to|keep ~ changes|keep ~ edits|keep ~ work|keep ~ diff|\
        limit ~ changes|limit yourself|restrict ~ changes|restrict yourself|confine ~ changes|confine yourself";
    let (span, start, end) = (&words[order.span.clone()], order.span.start, order.span.end);
    let after_verb = span.get(1..)?;
    let ban = |deed, (objects, except): (Vec<Object>, _)| {
        Some((!objects.is_empty()).then_some(Meaning { permits: false, deed, objects, except }))
    };
    let is_edit = deed == Deed::Change || span.opening("work|make changes").is_some();
    let is_only = is_edit
        && (words[order.clause.start..start].says("only") || after_verb.opening("only|nothing").is_some());
    let within = span.opening(WITHIN).filter(|_| !span.says("minim*|small|out of|away"));
    if let Some(length) = within.or(is_only.then_some(
        usize::from(order.verb == Verb::First) + usize::from(after_verb.opening("nothing").is_some()),
    )) {
        let skipped = span[length..].opening("changes|but|except|outside of|outside|other than").unwrap_or(0);
        let mut except = named(start + length + skipped, end, Deed::Change, false).0;
        let is_blanket = except.is_empty() && span.says("nothing");
        let is_placed = !except.is_empty() && except.iter().all(is_place);
        except
            .iter_mut()
            .filter(|object| object.what.names.is_empty() && !object.place.names.is_empty())
            .for_each(|object| {
                object.what = std::mem::take(&mut object.place);
            });
        let objects = vec![Object::called("anything")];
        return Some((is_placed || is_blanket).then_some(Meaning {
            permits: false,
            deed: Deed::Change,
            objects,
            except,
        }));
    }
    if let Some(length) = span.opening(AWAY) {
        return ban(Deed::Change, named(start + length, end, Deed::Change, false));
    }
    span.opening("leave|keep|preserve|treat|consider").filter(|_| deed == Deed::Other)?;
    if let Some(state) = span.iter().find(|word| word.is_in("uncommitted unpushed")) {
        let deed = if state.text == "unpushed" { Deed::Push } else { Deed::Commit };
        return Some(Some(Meaning { permits: false, deed, objects: Vec::new(), except: Vec::new() }));
    }
    let how =
        span.iter().position(|word| word.is(CLOSED) && word.text != "limits" || word.text == "be").or_else(
            || span.place("as is|as they are|as it is|as written|the way they are|the way it is|the same"),
        );
    let (objects, except) = named(
        start + 1,
        how.map_or(end, |how| start + how).max(start + 1),
        if how.is_some() { Deed::Change } else { Deed::Delete },
        false,
    );
    let is_specific = objects.iter().all(|object| !object.what.names.is_empty());
    match how {
        Some(_) => ban(Deed::Change, (objects, except)),
        None if is_specific && span[0].text != "treat" => ban(Deed::Delete, (objects, except)),
        None => Some(None),
    }
}

/// Whether it is a file or directory, and not a part of one. Only those can be told from the rest of the project.
pub(super) fn is_place(object: &Object) -> bool {
    let is_path = |name: &String| {
        name.contains('/')
            || name.rsplit_once('.').is_some_and(|(_, extension)| extension.len() <= 5)
            || !name.contains(['_', ' ']) && object.what.says("dir* folder")
    };
    object.what.names.iter().chain(&object.place.names).any(is_path)
        || object.what.says("directory folder dir tests docs documentation") && object.what.words.len() <= 2
}
