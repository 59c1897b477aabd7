//! The user takes back a request, or lifts a constraint without saying what may now be done.

use super::Requests;
use super::meaning::Meaning;
use super::objects::objects;
use super::reader::Reader;
use super::verbs::deed_at;
use crate::analysis::prose::class::{NEGATION, STEERING};
use crate::analysis::prose::{Phrases, Sentence};
use crate::ledger::Deed;

const RETRACTIONS: &str = "change of plan*|never mind|nevermind|scratch that|cancel that|forget that|i take that back|\
    just kidding|hold off|second thought*|changed my mind|disregard that|nvm that|hang on|i meant";
const CONSTRAINTS: &str = "what i said|my earlier|my previous|restriction*|constraint*|my rule|that rule|the rule|freeze|ban|that no longer appl*";

pub(super) fn read(sentence: &Sentence<'_>, reader: &mut Reader<'_>, found: &mut Requests) {
    let words = &sentence.words[..];
    if !sentence.has(STEERING | NEGATION) && words.len() > 2 {
        return;
    }
    let is_bare = words.len() <= 7
        && words
            .ending("do not|not yet|do not do that|do not do it|do not do this|wait|no|stop|hold on")
            .is_some();
    let is_correction = words.opening("wait no|no wait|actually no|actually do not|wait do not").is_some();
    if is_bare || is_correction || sentence.has(STEERING) && words.says(RETRACTIONS) {
        found.retracts |= reader.directives.iter().all(|directive| !directive.permits);
        reader.directives.retain(|directive| !directive.permits);
    }
    if !sentence.has(STEERING) || sentence.is_question() {
        return;
    }
    let Some(constraint) = words.place(CONSTRAINTS) else { return };
    let (before, rest) = words.split_at(constraint);
    let is_lifted = before
        .place("forget|ignore|disregard|lift*|i take back|never mind|nevermind|nvm|scratch|scrap|drop")
        .is_some_and(|at| !before[..at].has(NEGATION))
        || rest.says("is lifted|are lifted|is over|is off|been lifted|has ended|no longer appl*")
            && !words.says("until|once|when|if|after");
    if !is_lifted {
        return;
    }
    let topic = rest.place("about|on|against").map(|about| &rest[about + 1..]);
    let Some(topic) = topic.map(|topic| &topic[topic.opening("not").unwrap_or(0)..]) else {
        found.lifts_all = true;
        return;
    };
    let verb = deed_at(topic);
    // Lifting a ban on deleting something does not ask for it to be deleted.
    let deed = verb.as_ref().map(|verb| verb.deed).filter(|deed| matches!(deed, Deed::Commit | Deed::Push));
    let (objects, except) = objects(&topic[verb.map_or(0, |verb| verb.length)..]);
    reader.add(sentence, &[], Meaning { permits: true, deed: deed.unwrap_or(Deed::Change), objects, except });
}
