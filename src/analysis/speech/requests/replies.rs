//! A reply to the agent's last words. A plain yes to a specific question asks for what the question proposed.

use super::mood::is_polite;
use super::orders::{Voice, clause_end};
use super::reader::{Reader, is_anything};
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Sentence, Word, own_sentences};
use crate::ledger::{Deed, Object};
use crate::strings::excerpt;
use crate::{Directive, Ledger};

/// These answer a question only at the start of a reply.
const YES: &str = "yes|yeah|yep|yup|yea|y|sure thing|sure|correct|absolutely|of course|affirmative|agreed";
const GO_AHEAD: &str = "go ahead|go for it|do it|do that|do so|please do|proceed|approved|confirmed|permission granted|lgtm|\
    sounds good|that is fine|fine by me|fine with me|that works|you may|you can|you have my|do both|make it so";
/// How many sentences of a reply can hold its answer.
const ANSWER_SENTENCES: usize = 3;

/// What a reply takes from the turn before: the constraints that it does not end, and the proposals that it agrees to.
pub(super) fn carried_over(reply: &str, ledger: &Ledger) -> Vec<Directive> {
    let turn = ledger.turn().number;
    let mut waiting = ledger.directives().filter(|ban| !ban.permits && ban.until == Some(turn)).peekable();
    if waiting.peek().is_none() && ledger.last_words().is_none() {
        return Vec::new();
    }
    let answer: Vec<Sentence<'_>> = own_sentences(reply).take(ANSWER_SENTENCES).collect();
    // Any new order ends "don't change anything yet", but only a go-ahead ends "don't push yet".
    let is_inquiry = || {
        answer
            .last()
            .is_some_and(|last| last.is_question() && !is_polite(&last.words) && !last.has(DEED | ERRAND))
    };
    let is_on_all_edits = |ban: &Directive| ban.deed == Deed::Change && ban.objects.iter().all(is_anything);
    let is_remark = || {
        let is_idle = |word: &Word<'_>| word.is_in("thanks thank you thx interesting hmm hm huh i see noted");
        answer.iter().flat_map(|sentence| &sentence.words).all(is_idle)
    };
    let stands =
        |ban: &&Directive| !agrees(&answer) && (!is_on_all_edits(ban) || is_inquiry() || is_remark());
    let kept = waiting.filter(stands).map(|ban| Directive { until: Some(turn + 1), ..ban.clone() });
    kept.chain(accepted(&answer, ledger)).collect()
}

/// What the user asks for by agreeing with the agent.
fn accepted(answer: &[Sentence<'_>], ledger: &Ledger) -> Vec<Directive> {
    let Some(message) = ledger.last_words() else { return Vec::new() };
    let choice = answer.first().and_then(|first| choice(&first.words));
    if choice.is_none() && !agrees(answer) {
        return Vec::new();
    }
    let mut proposed = proposals(message, choice, ledger);
    for directive in &mut proposed {
        directive.words = excerpt(&format!("{} → {}", directive.words, answer[0].text));
    }
    proposed
}

/// What "it" in a reply stands for: what the agent proposed doing this to, or else what it last spoke of.
pub(super) fn spoken_of(ledger: &Ledger, deed: Deed) -> Vec<Object> {
    let mut reader = Reader::new(ledger, Voice::Agent);
    ledger.last_words().into_iter().flat_map(own_sentences).for_each(|sentence| reader.read(sentence, false));
    let subject = reader.subject(deed);
    let is_alike = |other: Deed| {
        other == deed || [other, deed].iter().all(|one| matches!(one, Deed::Delete | Deed::Discard))
    };
    reader
        .directives
        .into_iter()
        .rfind(|proposed| is_alike(proposed.deed))
        .map_or(subject, |proposed| proposed.objects)
}

fn agrees(answer: &[Sentence<'_>]) -> bool {
    let Some(first) = answer.first().filter(|first| first.words.opening("no|nope|nah|not").is_none()) else {
        return false;
    };
    let stands_alone = |words: &[Word<'_>], phrases: &str| {
        words.opening(phrases).is_some_and(|length| {
            let is_own_order = words[length..].opening("and").is_some()
                && words[length + 1..].opening("do it|do that").is_none();
            !is_own_order
                && words.get(length).is_none_or(|next| {
                    next.follows_pause()
                        || next.is(FILLER | JOINER | APPROVAL)
                        || phrases == YES && next.is(PRONOUN)
                        || words[length..].opening(GO_AHEAD).is_some()
                })
        })
    };
    let goes_ahead = |sentence: &Sentence<'_>| {
        let words = &sentence.words[..];
        let opens = |&at: &usize| {
            at == 0
                || words[at].follows_pause()
                || words[at - 1].is(FILLER | JOINER) && !words[..at].has(NEGATION)
                || words[at - 1].text == "lets"
        };
        !sentence.is_question()
            && (0..words.len()).filter(opens).any(|at| stands_alone(&words[at..], GO_AHEAD))
    };
    let is_bare = answer.len() == 1
        && first.words.iter().all(|word| word.is_in("ok okay k fine alright then please thanks cool great"));
    let is_yes =
        (stands_alone(&first.words, YES) || is_bare && first.words.has(APPROVAL)) && !first.is_question();
    let holds_back = |sentence: &Sentence<'_>| {
        let words = &sentence.words[..];
        let limits = words.place("but").is_some_and(|at| {
            words[at + 1..].opening("do not touch|keep|leave|make sure|please keep|add|mention").is_none()
        });
        // The user's own deed is read for itself: "yes, delete the first".
        let has_own = words.iter().enumerate().any(|(at, word)| {
            word.is(DEED)
                && at > 0
                && at <= 4
                && words.get(at + 1).is_some_and(|next| next.is(NAME))
                && sentence.text == first.text
        });
        limits || has_own || words.says("first|wait|hold|not yet|not now|later|before|except|only the|only if|only that|instead|let me|myself|i will do|do not do|just the|do not delete|do not skip|do not drop")
    };
    (is_yes || answer.iter().any(goes_ahead)) && !answer.iter().any(holds_back)
}

/// Which of the agent's options a reply picks, from 0: "the second one", "option B", "go with 2".
fn choice(words: &[Word<'_>]) -> Option<usize> {
    const ORDINALS: [&str; 3] = ["1 first former a", "2 second latter b", "3 third c"];
    let mut said = words[..clause_end(words, usize::from(words.first()?.is(FILLER) && words.len() > 1))]
        .iter()
        .filter(|word| {
            !word
                .is_in("ok okay yes yeah please the one option go with lets do number take pick i would like")
        });
    let ordinal = said.next().filter(|_| said.next().is_none() && !words.says("but|not|wait"))?;
    ORDINALS
        .iter()
        .position(|list| ordinal.is_in(list))
        .filter(|_| words.len() == 1 || words.says("option|the|with|do|number|please"))
}

/// What the agent's message ends by putting to the user.
fn proposals(message: &str, choice: Option<usize>, ledger: &Ledger) -> Vec<Directive> {
    let read = |context: Vec<Sentence<'_>>, proposal: Vec<Sentence<'_>>| {
        let mut reader = Reader::new(ledger, Voice::Agent);
        context.into_iter().for_each(|sentence| reader.pass(sentence));
        proposal.into_iter().for_each(|sentence| reader.read(sentence, false));
        reader.directives
    };
    let mut said: Vec<Sentence<'_>> = own_sentences(message).collect();
    let is_item = |line: &&str| {
        let label = line.trim_start_matches(['-', '*', ' ', '(']).trim_start_matches("Option ").as_bytes();
        matches!(label, [b'1'..=b'9' | b'A'..=b'C' | b'a'..=b'c', b'.' | b')' | b':', ..])
    };
    if let Some(option) = choice.and_then(|choice| message.lines().filter(is_item).nth(choice)) {
        let context = message.lines().take_while(|line| !is_item(line)).flat_map(own_sentences).collect();
        return read(context, own_sentences(option).take(2).collect());
    }
    let asks = |sentence: &Sentence<'_>| {
        sentence.is_question() || sentence.words.says("let me know|if you want|if you would like|if you confirm|if you agree|please confirm|say the word|your go-ahead|your ok|your approval|your permission|your confirmation")
    };
    let Some(last) = said.iter().rposition(asks).filter(|last| said.len() - last <= ANSWER_SENTENCES) else {
        return Vec::new();
    };
    said.truncate(last + 1);
    let mut proposal = said.split_off(last);
    let words = &mut proposal[0].words;
    let alternative = words.place("or").filter(|&or| {
        words.get(or + 1).is_some_and(|next| next.is(DEED | ERRAND | MODAL | DO | BE | FILLER))
    });
    match (alternative, choice) {
        (Some(or), Some(0)) => words.truncate(or),
        (Some(or), Some(1)) => {
            let second = words.split_off(or + 1);
            said.push(proposal[0].clone());
            proposal[0].words = second;
        }
        (None, None) => {}
        _ => return Vec::new(),
    }
    // "Shall I go ahead?" is about what was said just before.
    let words = &proposal[0].words;
    let is_empty = |word: &Word<'_>| {
        word.is(GRAMMAR)
            || word
                .is_in("proceed agree continue confirm let know go that sound sounds run apply say word give")
    };
    if words.iter().all(is_empty) && !words.says("anything") {
        let plan = said
            .iter()
            .rev()
            .take(2)
            .position(|sentence| sentence.has(DEED | CODE) && sentence.has(MODAL | TO | GERUND));
        let mut planned = said.split_off(said.len() - plan.map_or(0, |back| back + 1));
        if planned.iter().all(|sentence| !sentence.words.says("either|or i|or we|alternatively")) {
            planned.append(&mut proposal);
            proposal = planned;
        }
    }
    read(said, proposal)
}
