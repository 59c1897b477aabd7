//! Whether a verb in a sentence orders, forbids, or only mentions.

use super::words::{Phrases, Sentence, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    Request,
    Prohibition,
    /// "Only edit X": all else is forbidden.
    Restriction,
    Mention,
}

/// What can stand between the start of a clause and an order.
const FILLERS: &str = "please|pls|plz|kindly|just|now|ok|okay|yes|yeah|yep|sure|also|first|next|finally|simply|actually|\
    instead|completely|fully|permanently|temporarily|safely|quickly|definitely|absolutely|really|ever|even|always|for now|\
    go ahead and|go ahead|go and|go|do|remember to|remember|make sure to|make sure you|make sure|be sure to|be careful|try to|try|\
    important|note|whatever you do|under any circumstances|directly|manually|git|1|2|3|4|5|6|7|8|9";
const ASKING: &str = "can you|could you|would you mind|would you|will you";
const REQUESTS: &str = "you can|you may|you could|you should|you must|you need to|you have to|youll need to|\
    feel free to|youre free to|you are free to|youre allowed to|you are allowed to|youre welcome to|you are welcome to|\
    youre cleared to|you are cleared to|you are authorized to|you are authorised to|you are permitted to|\
    you have my permission to|you have permission to|i give you permission to|i authorize you to|i authorise you to|\
    i allow you to|i want you to|i need you to|id like you to|i would like you to|i want to|id like to|i would like to|\
    lets|let us|we can|we should|we need to|we want to|we have to|need to|time to|its time to|your task is to|your job is to|\
    its ok to|its okay to|its fine to|its safe to|it is ok to|it is okay to|it is fine to|it is safe to|fine to|safe to|\
    ok to|okay to|im fine with you|im fine with|im ok with you|im ok with|im okay with|im happy for you to|i approve|\
    i dont mind if you|fine if you|dont forget to|do not forget to|dont hesitate to|do not hesitate to|dont be afraid to";
/// These forbid when nothing but fillers or "you" comes before them.
const PROHIBITIONS: &str = "dont|do not|never|must not|mustnt|must never|should not|shouldnt|should never|may not|you cannot|you cant|\
    shall not|will not|are not to|are not allowed to|arent allowed to|not allowed to|are not permitted to|\
    are forbidden to|are forbidden from|avoid|refrain from|stop|quit|no more|no|not to|lets not|i dont want you to|\
    i do not want you to|i dont want you|i dont want to see|i dont want any|i dont want|i do not want|id rather you didnt|\
    i would rather you not|i forbid you to|i told you not to|under no circumstances should you|under no circumstances may you|\
    under no circumstances|on no account|youre not to|youre not allowed to|ask me before|ask before|check with me before";
const NEGATIONS: &str = "dont|not|never|mustnt|shouldnt|cannot|cant|wont|avoid|without|no|nor|neither|refrain|didnt|doesnt|forbidden|prohibited|banned";
const JOINERS: &str = "and|or|nor|then|but|so";
const SUBJECTS: &str = "i|we|it|its|they|he|she|the|this|that|these|those|a|an|my|our|there|someone|why|how|what|when|\
    whether|which|should|would|does|did|is|are|will|can|could|explain|tell|describe|document|consider|think|decide|imagine|suppose";
const REPORTING: &str = "says|said|saying|wrote|writes|reads|suggest*|told|tells|telling|recommend*|according to|claims|asks|\
    asked|wants|e.g|for example|example|such as|quote";

/// The mood of the verb at `at`.
pub(super) fn of_verb(sentence: &Sentence<'_>, at: usize) -> Mood {
    let words = &sentence.words;
    let is_gerund = words[at].text.ends_with("ing");
    let (mut start, mut mood, mut is_asked, mut is_led) = (at, Mood::Request, false, false);
    loop {
        let lead = &words[clause_start(words, start)..start];
        if mood == Mood::Request && is_gerund && lead.ending("without|instead of|rather than").is_some() {
            let is_told =
                !sentence.is_question() && of_clause(sentence, clause_start(words, start)) == Mood::Request;
            return if is_told { Mood::Prohibition } else { Mood::Mention };
        }
        start -= if let Some(length) = lead.ending(REQUESTS) {
            is_led = true;
            length
        } else if let Some(length) = longest_ending(lead, PROHIBITIONS).filter(|_| mood != Mood::Prohibition)
        {
            // "Don't just skip it" forbids only doing no more than that, and "no need to" forbids nothing.
            if is_led || words[start..at].says("just|simply|only") {
                return Mood::Mention;
            }
            mood = Mood::Prohibition;
            length
        } else if let Some(length) = lead.ending(ASKING) {
            (is_asked, is_led) = (true, true);
            length
        } else if lead.ending("only").is_some() && mood == Mood::Request {
            mood = Mood::Restriction;
            1
        } else if let Some(length) =
            lead.ending(FILLERS).or(lead.ending("you").filter(|_| mood == Mood::Prohibition))
        {
            length
        } else {
            break;
        };
    }
    let lead = &words[clause_start(words, start)..start];
    if words[at].is_quoted || !(lead.is_empty() || lead.ending(JOINERS).is_some()) {
        return Mood::Mention;
    }
    let earlier = &words[..start];
    let is_reported = earlier.says(REPORTING) && !earlier.says("i said|i told|i asked|but");
    if is_reported || (sentence.is_question() && !is_asked && !earlier.says(ASKING)) {
        return Mood::Mention;
    }
    if mood != Mood::Request {
        return mood;
    }
    match inherited(sentence, start, at, is_led) {
        Mood::Request if is_gerund && !is_led && !is_approved(&words[at..]) => Mood::Mention,
        mood => mood,
    }
}

/// What a bare verb takes from the clauses before it: "don't skip, weaken or delete".
fn inherited(sentence: &Sentence<'_>, start: usize, at: usize, is_led: bool) -> Mood {
    let words = &sentence.words;
    if is_led || start == 0 || words[start].pause == Some(';') && !words[..start].says(NEGATIONS) {
        return Mood::Request;
    }
    let joiner = words[start - 1].text.as_str();
    let turns =
        words[start..at].says("just|instead|please|simply|go ahead") || matches!(joiner, "but" | "so");
    let reach =
        (1..start).rfind(|&place| words[place].pause == Some(';') || words[place].text == "but").unwrap_or(0);
    let negation = words[reach..start].place(NEGATIONS).map(|place| reach + place);
    // "Never, ever delete", "do not, whatever happens, skip" and "forbidden: delete", but not "no, delete".
    if let Some(negation) =
        negation.filter(|&place| words[place].text != "no" && words[place + 1].pause.is_some())
    {
        let forbids = of_verb_alone(sentence, negation + 1) == Mood::Prohibition;
        return if forbids { Mood::Prohibition } else { Mood::Mention };
    }
    if let Some(negation) = negation.filter(|&place| !turns && words[place + 1].pause.is_none()) {
        let after = (negation + 1..start).find(|&place| words[place].text != "to").unwrap_or(start);
        let forbids = after < start && of_verb_alone(sentence, after) == Mood::Prohibition;
        let is_listed = matches!(joiner, "or" | "nor") || words[at..].says("or|nor");
        // "Don't do this: skip X" is still negated; "don't fix it; delete X" is not.
        let is_new_clause = words[start].pause == Some(';')
            && !words[negation..start].says("following|this|these|do|allowed|permitted")
            && after < start;
        if forbids && is_listed && !is_new_clause {
            return Mood::Prohibition;
        }
        let is_reason = words[negation..start].says("need*|used|longer|care|bother|want it|matter|worth");
        if !is_new_clause && !is_reason && (forbids || is_listed || words[start].pause != Some(',')) {
            return Mood::Mention;
        }
    }
    // "The script should build and delete dist" describes the script.
    let clause = &words[clause_start(words, start - 1)..start];
    let is_statement = clause.opening(SUBJECTS).is_some() && !clause.says(REQUESTS) && !clause.says(ASKING);
    let is_subordinate = clause.says("that|which|should|would|will|how to|whether") && !clause.says(REQUESTS);
    if words[start].pause.is_none()
        && matches!(joiner, "and" | "or" | "then")
        && (is_statement || is_subordinate)
    {
        Mood::Mention
    } else {
        Mood::Request
    }
}

/// Whether the word at `at` directly follows a prohibition that opens its clause.
fn of_verb_alone(sentence: &Sentence<'_>, at: usize) -> Mood {
    let lead = &sentence.words[clause_start(&sentence.words, at - 1)..at];
    let before = longest_ending(lead, PROHIBITIONS)
        .or(lead.ending("without"))
        .map(|length| &lead[..lead.len() - length]);
    match before {
        Some(before) if before.ending("i|we|they|it|that|which|to").is_none() => Mood::Prohibition,
        _ => Mood::Mention,
    }
}

/// The mood of a flag or set phrase at `at`, which is that of the clause around it: "commit with --no-verify".
pub(super) fn of_marker(sentence: &Sentence<'_>, at: usize) -> Mood {
    let words = &sentence.words;
    let own = of_verb(sentence, at);
    let start = clause_start(words, at);
    if is_banned(&words[at..]) && !words[at].is_quoted {
        return Mood::Prohibition;
    }
    // "--no-verify skips the hooks" only starts like an order.
    let is_subject = at == start && words[at + 1..].iter().take(3).any(|word| is_statement_verb(&word.text));
    if own != Mood::Mention || words[at].is_quoted {
        return if is_subject && !is_approved(&words[at..]) { Mood::Mention } else { own };
    }
    let from = (start..at)
        .rfind(|&place| words[place..].opening("but|then|so").is_some())
        .map_or(start, |place| place + 1);
    match (of_clause(sentence, from), words[from..at].says(NEGATIONS)) {
        (Mood::Request, true) | (Mood::Prohibition, _) => Mood::Prohibition,
        (Mood::Request, false) => Mood::Request,
        (_, false)
            if is_approved(&words[at..]) && !sentence.is_question() && !words[..at].says(REPORTING) =>
        {
            Mood::Request
        }
        _ => Mood::Mention,
    }
}

/// The mood of the clause that starts at `start`, going by its first everyday verb.
fn of_clause(sentence: &Sentence<'_>, start: usize) -> Mood {
    const VERBS: &str = "use|using|run|running|do|commit|push|merge|pass|add|adding|go|put|fix|make|get|implement|refactor|solve|\
        resolve|finish|rebase|amend|squash|land|ship|write|update|change|try|clean|reset|port|migrate|speed|repair|rewrite|\
        address|handle|find|debug|upgrade|rename|keep|include|tag|throw|discard|wipe|start|proceed|continue|sync";
    let words = &sentence.words;
    let end = (start + 1..words.len()).find(|&place| words[place].pause.is_some()).unwrap_or(words.len());
    (start..end)
        .filter(|&place| {
            words[place..].opening(VERBS).is_some() && words[place..].opening("do not").is_none()
        })
        .find(|&place| {
            !words[place].text.ends_with("ing") || words[..place].ending("avoid|stop|no").is_some()
        })
        .map_or(Mood::Mention, |place| of_verb(sentence, place))
}

fn is_statement_verb(word: &str) -> bool {
    crate::strings::listed(
        "is was are were isnt wasnt has had will would does did doesnt didnt skips broke caused failed means",
        word,
    )
}

fn is_approved(rest: &[Word]) -> bool {
    rest.says("is fine|is ok|is okay|is allowed|is acceptable|is alright|are fine|are ok|are allowed")
}

fn is_banned(rest: &[Word]) -> bool {
    rest[..rest.len().min(7)].says("not allowed|isnt allowed|is forbidden|are forbidden|is banned|not ok|not okay|not acceptable|not an option")
}

/// Whether what the sentence asks for is put off, taken back or left to a later word.
pub(super) fn is_deferred(words: &[Word]) -> bool {
    words.says(
        "not yet|not now|not today|not until|once i|after i|when i say|when i tell|if i say|if i ask|if i tell|only if|only when|\
        only after|only once|ask me|check with me|wait for|wait until|eventually|someday|at some point|maybe|perhaps|\
        hypothetically|just kidding|would be a mistake|is what|and you*",
    ) || words.opening("later|tomorrow|next week").is_some()
}

/// Whether the rest of the line, or the paragraph that it introduces, is someone else's text.
pub(super) fn introduces_quotation(words: &[Word]) -> bool {
    let is_instruction = words.says("do the following|implement|please do|steps|todo|tasks");
    !is_instruction && (words.says(REPORTING) || words.says("output|log|logs|error|message|comment|email|ticket|readme|pasted|contents|got this|found this|notes"))
}

pub(super) fn clause_start(words: &[Word], at: usize) -> usize {
    (0..=at).rfind(|&place| words.get(place).is_some_and(|word| word.pause.is_some())).unwrap_or(0)
}

fn longest_ending(words: &[Word], phrases: &str) -> Option<usize> {
    words.endings(phrases).max()
}
