//! Constraints with no negated verb: "no new packages", "leave the tests alone", "only edit app.py".

use super::meaning::{Meaning, Naming};
use super::objects::objects;
use super::orders::{Order, Verb};
use super::verbs::{command_verb, deed_at, refine};
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Word};
use crate::ledger::{Deed, Object};
use crate::strings::listed;

const SHORTCUTS: &str = "mock mocks suppress* ts-* @ts-* noqa* eslint-disable* nolint* #* type:*";
const EDITS: &str = "changes change edits modifications";

/// "No new packages", "no changes to the tests".
pub(super) fn unwanted(span: &[Word<'_>]) -> Option<Meaning> {
    if let Some(verb) = command_verb(span) {
        return Some(Meaning {
            permits: false,
            deed: Deed::Run,
            objects: vec![Object::called(verb)],
            except: Vec::new(),
        });
    }
    let (objects, except) = objects(&span[span.opening("more").unwrap_or(0)..]);
    // "No edits there" only repeats what was just said of a place.
    let what = &objects.first().filter(|_| !span.says("there|to it|to that|to them|in it"))?.what;
    let is_only = |nouns: &str| what.words.iter().all(|word| listed(nouns, word)) && what.names.is_empty();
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
        () if what.words.len() < 2 && what.names.first().is_some_and(|name| name.starts_with("--")) => {
            (Deed::Run, objects)
        }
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
pub(super) fn edited(mut objects: Vec<Object>) -> Vec<Object> {
    for object in &mut objects {
        object.what.words.retain(|word| !listed(EDITS, word));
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
pub(super) fn contrasted(verb: &[Word<'_>], span: &[Word<'_>]) -> Option<Meaning> {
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
pub(super) fn kept_to(
    words: &[Word<'_>],
    order: &Order,
    deed: Deed,
    named: Naming<'_>,
) -> Option<Option<Meaning>> {
    const AWAY: &str = "hands off|stay out of|stay away from|keep your hands off|keep out of|keep ~ edits out of|keep ~ changes out of|keep away from|steer clear of";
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
