//! What the words before a verb make of it.
//!
//! There is no end to the ways of asking, but few ways to negate, doubt, report or recount. So a verb whose doer is the
//! agent is taken as asked for unless one of those shows.

use crate::analysis::prose::class::*;
use crate::analysis::prose::{Phrases, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    Request,
    Prohibition,
    /// "No need to run X": neither asked for nor forbidden.
    Waiver,
    Mention,
}

const ASKING: &str = "can you|could you|would you|will you|any chance|mind if|do you mind|mind";

/// The mood of a bare verb after `lead`, the start of its clause. `earlier` is that of a verb within the lead.
pub(super) fn of_lead(lead: &[Word<'_>], earlier: Option<Mood>) -> Mood {
    let stressed = "important that you do not|important you do not|important not to|essential that you do not|\
        critical that you do not|crucial that you do not|vital that you do not|ask that you do not|ask that you not";
    if trimmed(lead).ending(stressed).is_some() {
        return Mood::Prohibition;
    }
    let own = own_start(lead, earlier.is_some());
    let (lead, earlier) = (&lead[own..], earlier.filter(|_| own == 0));
    let is_infinitive = trimmed(lead).last().is_some_and(|last| last.is(TO));
    if let Some(condition) = lead.place("if") {
        // "It is fine if you", "I do not mind if you".
        let (view, doer) = lead.split_at(condition);
        let is_welcome = view.says("not mind|not care|no problem|no objection")
            || !view.has(NEGATION) && (view.has(APPROVAL) || view.says("great|appreciate|help"));
        let is_ours = doer[1..].opening("you|we").is_some() && !view.says("check|see|know|ask|is it");
        return match (is_welcome && is_ours, doer.has(NEGATION)) {
            (true, false) => Mood::Request,
            (true, true) => Mood::Prohibition,
            _ => Mood::Mention,
        };
    }
    // "Somebody decided to skip it", "I nearly did a reset".
    if lead.says("last time|somebody|someone|nearly|almost") {
        return Mood::Mention;
    }
    let is_repeated = lead.says("i said|i told you|i asked you|i am telling you|i am asking you");
    if lead.has(SUBORDINATOR | DOUBT)
        || lead.has(REPORT | PAST) && !is_repeated && !lead.says("rather you|prefer you")
    {
        return Mood::Mention;
    }
    if let Some(earlier) = earlier {
        // "Edit the config to skip it" asks for that. "Write a script to delete it" does not.
        let is_purpose = is_infinitive
            && !lead.has(NEGATION)
            && !lead.says("a|an|me|him|her|them|whether|check|confirm|verify|ask|tell|document|explain");
        return if is_purpose && earlier == Mood::Request { earlier } else { Mood::Mention };
    }
    let is_plain = lead.iter().all(|word| word.is(LEAD) || word.is_in(HARMLESS));
    let is_wished = is_plain && lead.has(WISH) && (!lead.says("it|they|he|she") || lead.has(APPROVAL));
    let is_approved =
        is_infinitive && trimmed_start(lead).has(APPROVAL) || is_infinitive && lead.has(APPROVAL) && is_plain;
    let is_ours = is_plain && !lead.says("i|it|its|they|he|she|someone|somebody|people|there|does");
    if lead.says("no reason not to|no choice but to") {
        return Mood::Request;
    }
    if let Some(negation) = lead.iter().position(|word| word.is(NEGATION)) {
        let after = &lead[negation + 1..];
        // "We do not delete", "can not delete" and "you never run" tell how things are.
        let is_stated = !lead.has(WISH | APPROVAL)
            && (lead.says("we do not|we never|we will|we are|we can|you never|could|would|have not")
                || lead.says("can|will") && !lead.says("you"));
        return match () {
            () if lead.says("need|needs|have to|necessary|bother|point|reason")
                && !lead.says("to not|not to") =>
            {
                Mood::Waiver
            }
            () if after.says("just|simply|only|think|sure") || is_stated => Mood::Mention,
            () if is_wished || is_approved || is_ours || is_repeated || lead.says("i forbid") => {
                Mood::Prohibition
            }
            () => Mood::Mention,
        };
    }
    let is_foretold = lead.says("we will|we could|we might|we would|we may|going to|about to")
        && (!lead.says("have to|need to|as well|like|prefer|rather")
            || lead.says("may need|might need|may have|might have"));
    let is_habit =
        trimmed(lead).ending("we|i").is_some() && !lead.says("i say|i suggest|rather|can we|could we");
    let is_ours = is_ours || is_plain && lead.says("you|we|lets") && lead.ending("i").is_none();
    let is_doubted = lead.says("we may|we might|i may|i might") && !lead.says("as well");
    if (is_wished || is_approved) && !is_doubted || is_repeated || is_ours && !is_foretold && !is_habit {
        Mood::Request
    } else {
        Mood::Mention
    }
}

/// Words of a lead that change nothing.
const HARMLESS: &str = "think guess reckon say suggest going about my for any chance mind under circumstances on account \
    careful try one supposed meant give the way see so but and then";

/// Where the verb's own clause starts in a lead that runs on from another: "it is flaky you can skip it".
fn own_start(lead: &[Word<'_>], follows_order: bool) -> usize {
    let starts = |&at: &usize| {
        let (before, rest) = (&lead[at - 1], &lead[at..]);
        let is_bound = before.is(SUBORDINATOR | MODAL | WISH | NEGATION | BE | DO | PREPOSITION)
            || before.text == "that";
        let has_subject = rest.opening("lets|can you|could you").is_some()
            || rest.opening("you|we").is_some() && rest.get(1).is_some_and(|next| next.is(MODAL | BE));
        let is_imperative = rest.opening("do not|never").is_some()
            && (before.is_in("please just")
                || is_interjection(&lead[..at])
                || follows_order && !before.is_in("you we they i"));
        !is_bound && (has_subject || is_imperative)
    };
    let is_governed = |&at: &usize| {
        lead[..at].has(DOUBT | REPORT)
            || lead[..at].says("whether|why|how|what|not think|not sure|not know|not mean|not say*")
    };
    (1..lead.len()).rfind(starts).filter(|at| !is_governed(at)).unwrap_or(0)
}

/// Whether words end in a phrase that cannot be a verb's subject, as "for goodness sake" and "by the way" do.
fn is_interjection(words: &[Word<'_>]) -> bool {
    trimmed_start(words).first().is_none_or(|first| first.is(PREPOSITION)) && !words.says("you|we|they|i")
}

/// The mood of a gerund after `lead`. `earlier` is that of the order that it is part of.
pub(super) fn of_gerund(lead: &[Word<'_>], earlier: Option<Mood>) -> Mood {
    let (bare, is_told) = (trimmed(lead), earlier != Some(Mood::Mention));
    let alone = |length: usize| {
        let before = &bare[..bare.len() - length];
        earlier == Some(Mood::Request)
            || trimmed(before).is_empty()
            || of_lead(before, None) == Mood::Request
            || before.ending("done|fixed|solved").is_some() && before.has(WISH | MODAL) && !before.has(PAST)
    };
    if lead.ending("instead of|rather than").is_some() && (earlier.is_some() || lead.len() == 2)
        || bare
            .ending("without|avoid|stop|quit|no more|no|refrain from|hold off on|hold off")
            .is_some_and(alone)
        || bare.ending("before").is_some() && bare.opening("ask|check with|confirm with").is_some()
        || bare.says("not want you|not even think about|not go") && !bare.has(PAST)
    {
        if is_told { Mood::Prohibition } else { Mood::Mention }
    } else if bare.has(NEGATION) {
        if bare.says("bother|need|point|worry") { Mood::Waiver } else { Mood::Mention }
    } else if bare.ending("by|try").is_some() && earlier == Some(Mood::Request)
        || bare.ending("by").is_some()
            && earlier.is_none()
            && !bare.has(FINITE | PARTICIPLE | SUBORDINATOR)
            && !bare[0].is(PRONOUN | DETERMINER | NAME | PLURAL | PREPOSITION)
        || bare.ending("try|mind").is_some_and(alone)
        || bare.ending("with|with you|with us|approve").is_some()
            && (lead.has(APPROVAL) || lead.says("i approve"))
            && !lead.has(SUBORDINATOR | PAST)
    {
        Mood::Request
    } else {
        Mood::Mention
    }
}

/// Whether a question is a polite order.
pub(super) fn is_polite(words: &[Word<'_>]) -> bool {
    words.says(ASKING) || words.says("can we|could we") && words.says("just|please|for now|go ahead")
}

/// Whether the words open as a question does, with or without its mark.
pub(super) fn opens_question(words: &[Word<'_>]) -> bool {
    match trimmed_start(words) {
        [first, second, ..] if first.is(MODAL | BE | DO) => {
            second.is(PRONOUN)
                && !first.is_in("lets need have its")
                && !(first.text == "do" && second.text == "it")
        }
        // "What I want is" opens a statement.
        [first, second, ..] if first.text == "what" && second.is_in("i we you") => false,
        [first, ..] => first.is(SUBORDINATOR) && first.is_in("why how what which who where"),
        [] => false,
    }
}

/// Whether what is asked for is put off, or left to a later word. `order` is its own part of the sentence.
pub(super) fn is_deferred(sentence: &[Word<'_>], order: &[Word<'_>]) -> bool {
    let awaits = sentence.has(SUBORDINATOR)
        && sentence.says(
            "not until|once i|after i|once we|when i say|when i tell|when i give|if i say|if i ask|if i tell|only if|only when|\
            only after|only once|wait until|is what|once ~ lands|after ~ lands|once ~ merged|once ~ ships|after ~ ships|\
            once ~ sign*|after ~ sign*|once ~ approve*|once ~ confirm*|when the time",
        );
    let is_later = |words: &[Word<'_>]| {
        words.says("later|tomorrow|next week|next sprint|next month|next quarter|next release|maybe|perhaps|myself|ourselves")
            && !words.says("until|till")
    };
    awaits
        || is_later(order)
        || sentence.opening("later|tomorrow|next week|maybe|perhaps").is_some()
        || sentence.says("not yet|not now|not today|eventually|someday|at some point|just kidding|be a mistake|and you*|or not|not actually")
        || sentence.says("ask me|check with me|wait for me|wait for my|wait for our") && !sentence.says("then wait|then ask|then check|not ask|no need|without|not wait|not need")
}

/// Whether a prohibition leaves the agent to judge: "don't change them unless they are wrong".
pub(super) fn is_hedged(clause: &[Word<'_>], rest: &[Word<'_>]) -> bool {
    // A later clause can have a condition of its own: "if you get stuck, ask".
    let is_qualified = rest.says("unless|where possible|if possible|if you can|ideally")
        || rest.says("if|when")
            && rest.opening("if|when|but|except|only|at least").is_some()
            && !rest.says("ask|tell|let me know|stop|say so|report|explain|flag");
    let is_firm = |words: &[Word<'_>]| {
        words.says("unless i|even if|even when|if they fail|if it fails|if you can not|if a test|if tests|prefer you|prefer that you|when fixing|when making") || words.says("when you") && !words.says("when you can|when you think|when you feel")
    };
    // The agent itself can meet these conditions.
    let is_met_by_agent = clause.says("without|until you") && !clause.says("without ask*|without check*|without my|without ~ permission|without ~ approval|without tell*|without talk*|without consult*|until you hear")
    && clause.place("without") != clause.iter().position(|word| word.is(NEGATION));
    is_met_by_agent || (is_qualified && !is_firm(rest))
        || clause.says("unless|if|where possible|try not|try to avoid|prefer*|ideally|unnecessar*|more than|too much|when")
            && !is_firm(clause)
}

/// The words without the fillers that they end with.
pub(super) fn trimmed<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    &words[..words.iter().rposition(|word| !word.is(FILLER)).map_or(0, |last| last + 1)]
}

/// The words without the fillers, joiners and list numbers that they start with.
pub(super) fn trimmed_start<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    &words[words.iter().take_while(|word| word.is(FILLER | JOINER | NUMBER)).count()..]
}
