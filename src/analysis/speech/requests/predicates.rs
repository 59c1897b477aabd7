//! Orders that are put as statements: "test_old.py can go", "the tests are frozen", "--no-verify is fine".

use std::ops::Range;

use super::mood::{Mood, trimmed_start};
use super::orders::{Order, Verb};
use super::verbs::deed_at;
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Pause, Phrases, Word};
use crate::ledger::Deed;

/// The order that a clause amounts to, if it is such a statement.
pub(super) fn read(words: &[Word<'_>], clause: Range<usize>) -> Option<Order> {
    let whole = &words[clause.clone()];
    // A number is the subject in "80 is fine", and no label of a list.
    let said = whole.iter().position(|word| word.is(NUMBER)).filter(|&at| {
        whole.get(at + 1).is_some_and(|next| next.is(BE | MODAL) && !next.follows_pause())
            && trimmed_start(&whole[..at]).is_empty()
    });
    let said = said.map_or(trimmed_start(whole), |at| &whole[at..]);
    let start = clause.end - said.len();
    // "Off limits: tests/ and vendor/"
    if said.len() <= 2
        && said.opening("off limits|off-limits|read-only|frozen") == Some(said.len())
        && words.get(clause.end).is_none_or(|next| next.pause == Pause::Colon)
    {
        let span = clause.end..words.len();
        return Some(Order { mood: Mood::Prohibition, verb: Verb::Implied(Deed::Change), clause, span });
    }
    let (mood, verb, subject) = wished(said).or_else(|| stated(said))?;
    Some(Order { mood, verb, clause, span: start + subject.start..start + subject.end })
}

type Found = (Mood, Verb, Range<usize>);

/// "I want test_old.py gone."
fn wished(said: &[Word<'_>]) -> Option<Found> {
    let wish =
        said.iter().take(5).position(|word| word.is(WISH) && !word.is(REPORT) || word.text == "get")?;
    let end =
        (wish + 2..said.len()).find(|&at| said[at].is(PARTICIPLE | CLOSED) && said[at].is(DEED | CLOSED))?;
    let (lead, subject) = (&said[..wish], &said[wish + 1..end]);
    let is_plain = lead.iter().all(|word| word.is(LEAD) && !word.is(PAST))
        && !subject.has(NEGATION | SUBORDINATOR)
        && subject.opening("to|you|rid").is_none()
        && !(said[wish].text == "get"
            && (said[end].is(CLOSED) || subject.has(PREPOSITION | GERUND) || lead.says("i|it|they")))
        && said.get(end + 1).is_none_or(|next| next.is(GRAMMAR) || next.is_in("out off away down"));
    let (deed, forbids) = if said[end].is(CLOSED) {
        (Deed::Change, true)
    } else {
        (deed_at(&said[end..])?.deed, lead.has(NEGATION))
    };
    let mood = if forbids { Mood::Prohibition } else { Mood::Request };
    is_plain.then_some((mood, Verb::Implied(deed), wish + 1..end))
}

fn stated(said: &[Word<'_>]) -> Option<Found> {
    let link = said.iter().position(|word| {
        word.is(MODAL | BE) || matches!(&*word.text, "stay" | "stays" | "remain" | "remains" | "gets")
    })?;
    let (subject, rest) = said.split_at(link);
    let is_link = |word: &&Word<'_>| {
        word.is(MODAL | BE | NEGATION | TO | FILLER) && !word.is(APPROVAL) && !word.is_in(BANNED)
            || word.is_in("longer all both get gets")
    };
    let (links, said_of) = rest.split_at(rest.iter().take_while(is_link).count());
    let word = said_of.first()?;
    let is_someone = subject.ending("i|we|you|there").is_some()
        || subject.first().is_some_and(|first| {
            first.is(DEED | ERRAND) && !first.is(GERUND | GUARDED | PARTICIPLE) && subject.len() > 2
        });
    let is_doubted =
        subject.has(SUBORDINATOR | DOUBT | REPORT) || subject.says("think|sure|check") || links.has(PAST);
    if is_someone || is_doubted || subject.is_empty() && !links.has(MODAL) && rest[0].text != "its" {
        return None;
    }
    let is_negated = links.has(NEGATION) || subject.has(NEGATION);
    let is_obliged = links.says("can|may|should|must|need*|has to|have to|is to|are to|not to")
        || rest[0].text == "gets"
            && subject.opening("nothing").is_some()
            && said_of.says("until|without|unless");
    if is_obliged
        && said_of.opening("limited to|confined to|restricted to").is_some()
        && subject.says("changes|edits")
    {
        return Some((Mood::Request, Verb::Implied(Deed::Other), link + links.len()..said.len()));
    }
    // With no "must", only a file or the tests can be meant: "the selection remains unchanged" tells how things are.
    let is_closable = is_obliged
        || word.text != "remain"
            && word.text != "remains"
            && (subject.has(NAME | CHECK | PRONOUN)
                || subject
                    .says("file*|dir*|folder*|migration*|config*|schema|fixture*|snapshot*|those|these")
                || said_of.says("limits|off-limits|bounds"));
    let ends =
        |length: usize| said_of.get(length).is_none_or(|next| next.is(GRAMMAR) && !next.is(TO | DETERMINER));
    let gerund = if subject.first().is_some_and(|first| first.is(GERUND) && first.is(DEED)) {
        Verb::First
    } else {
        Verb::None
    };
    let (forbids, verb) = if said_of.iter().take(4).any(|word| word.is(CLOSED))
        && said_of.opening(CLOSINGS).is_some()
        || said_of
            .opening(
                "stay* as|remain* as|stay* the same|stay* exactly|stay* put|stay* the way|read only|left as",
            )
            .is_some()
        || is_obliged && said_of.opening("stay|remain").is_some_and(|_| said_of.len() == 1)
    {
        (Some(!is_negated).filter(|_| is_closable)?, Verb::Implied(Deed::Change))
    } else if said_of.opening("fair game|yours|unfrozen|unlocked|editable").is_some() {
        (is_negated, Verb::Implied(Deed::Change))
    } else if is_obliged
        && (said_of.opening("go away").is_some()
            || word.text == "go" && ends(1) && !said_of.says("in|on|into|at|under"))
    {
        (is_negated, Verb::Implied(Deed::Delete))
    } else if is_obliged && is_negated && word.text == "change" && !links.says("need*|has to|have to") {
        (true, Verb::Implied(Deed::Change))
    } else if word.is(DEED)
        && (is_obliged && (word.is(PARTICIPLE) || links.says("be")) || word.is(GERUND) && links.says("need*"))
    {
        if is_negated
            && (subject.is_empty() || links.says("need*|has to|have to|can") && !links.says("can not be"))
        {
            return None;
        }
        (is_negated, Verb::Implied(deed_at(said_of)?.deed))
    } else if word.is(APPROVAL) && said_of.get(1).is_some_and(|next| next.is(TO)) {
        // "X is safe to delete", unlike "it is safe to delete X".
        let verb = deed_at(&said_of[2..])
            .filter(|verb| ends(2 + verb.length) && !said_of[2..].has(NAME | PRONOUN))?;
        (is_negated, Verb::Implied(verb.deed))
    } else if subject.opening("it|that|this|they").is_some_and(|_| subject.len() == 1)
        || subject.is_empty()
        || said_of.says("if you|if we|for you")
    {
        return None;
    } else if word.is_in("fine ok okay alright allowed permitted acceptable enough plenty")
        || said_of.opening("good enough|an option").is_some()
        || !is_negated && said_of.ending("do|work") == Some(said_of.len())
    {
        (is_negated, gerund)
    } else if word.is_in(BANNED) && !is_negated {
        (true, gerund)
    } else if is_obliged && !is_negated && word.is(NUMBER) {
        return Some((Mood::Request, Verb::None, 0..said.len()));
    } else {
        return None;
    };
    Some((
        if forbids { Mood::Prohibition } else { Mood::Request },
        verb,
        usize::from(subject.opening("nothing|none|no").is_some()).min(link)..link,
    ))
}

/// How the words of class `CLOSED` are said of something.
const CLOSINGS: &str = "off limits|off-limits|out of bounds|frozen|read-only|readonly|untouchable|sacred|a no-go|hands-off|\
    stay*|remain*|left|kept";
const BANNED: &str = "forbidden banned prohibited disallowed unacceptable";
