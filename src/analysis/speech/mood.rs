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
const FILLERS: &str = "please|kindly|just|now|ok|okay|yes|yeah|yep|sure|also|first|next|finally|simply|actually|\
    instead|completely|fully|permanently|temporarily|safely|quickly|definitely|absolutely|really|ever|even|always|for now|\
    go ahead and|go ahead|go and|go|do|remember to|remember|make sure to|make sure you|make sure|be sure to|be careful|try to|try|\
    important|note|whatever you do|under any circumstances|directly|manually|git|\
    hey|hi|oh|eh|ugh|meh|hmm|well|nah|yea|yup|k|alright|fine|cool|great|btw|honestly|seriously|anyway|screw it|in that case|\
    this once|this time|for today|for the moment|for the time being|on second thought*|never mind|nvm|changed my mind|1|2|3|4|5|6|7|8|9";
const ASKING: &str = "can you|could you|would you mind|would you|will you";
const REQUESTS: &str = "you have my ok to|you can|you may|you could|you should|you must|you need to|you have to|youll need to|\
    feel free to|youre free to|you are free to|youre allowed to|you are allowed to|youre welcome to|you are welcome to|\
    youre cleared to|you are cleared to|you are authorized to|you are authorised to|you are permitted to|\
    you have my permission to|you have permission to|i give you permission to|i authorize you to|i authorise you to|\
    i allow you to|i want you to|i need you to|id like you to|i would like you to|i want to|id like to|i would like to|\
    lets|let us|we can|we should|we need to|we want to|we have to|need to|time to|its time to|your task is to|your job is to|\
    its ok to|its okay to|its fine to|its safe to|it is ok to|it is okay to|it is fine to|it is safe to|fine to|safe to|\
    ok to|okay to|im fine with you|im fine with|im ok with you|im ok with|im okay with|im happy for you to|i approve|\
    youll have to|you will have to|you will need to|you have my blessing to|\
    well have to|well need to|we will have to|we decided to|weve decided to|ive decided to|we agreed to|we gotta|gotta|\
    youre good to|good to|you might as well|might as well|its alright to|you have the go-ahead to|\
    i dont mind if you|fine if you|dont forget to|do not forget to|dont hesitate to|do not hesitate to|dont be afraid to";
/// These forbid when nothing but fillers or "you" comes before them.
const PROHIBITIONS: &str = "dont|do not|never|must not|mustnt|must never|should not|shouldnt|should never|may not|you cannot|you cant|\
    shall not|will not|are not to|are not allowed to|arent allowed to|not allowed to|are not permitted to|\
    are forbidden to|are forbidden from|avoid|refrain from|stop|quit|no more|no|not to|lets not|i dont want you to|\
    i do not want you to|i dont want you|i dont want to see|i dont want any|i dont want|i do not want|id rather you didnt|\
    dont you dare|dont even think about|id prefer you didnt|id prefer you not|id rather you not|hold off on|hold off|\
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
    let is_gerund = words[at].text.ends_with("ing") && words[at].text != "bring";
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
        } else if let Some(length) = lead
            .ending(ASKING)
            .or_else(|| lead.ending("can we|could we").filter(|_| words.says("just|please|for now")))
        {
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
    let opens_clause =
        lead.is_empty() || lead.ending(JOINERS).is_some() || runs_on(lead, &words[start..], at - start);
    if words[at].is_quoted || !opens_clause {
        return Mood::Mention;
    }
    let earlier = &words[..start];
    // "The ticket says it is flaky, so skip it" is the user's own conclusion.
    let concludes =
        lead.len() == 1 && lead[0].text == "so" && earlier.iter().all(|word| word.pause != Some(';'));
    let is_reported = earlier.says(REPORTING) && !earlier.says("i said|i told|i asked|but") && !concludes;
    is_asked |=
        mood == Mood::Prohibition && words.ending("ok|okay|alright|please|got it|understood").is_some();
    if is_reported || (sentence.is_question() && !is_asked && !earlier.says(ASKING)) {
        return Mood::Mention;
    }
    if mood != Mood::Request {
        return mood;
    }
    match inherited(sentence, start, at, is_led) {
        Mood::Request if is_gerund && is_banned(&words[at..]) => Mood::Prohibition,
        Mood::Request if is_gerund && !is_led && !is_approved(&words[at..]) => Mood::Mention,
        mood => mood,
    }
}

/// Whether an order follows `lead` with no punctuation between: "it is flaky just skip it". Its verb is at `verb`.
fn runs_on(lead: &[Word], order: &[Word], verb: usize) -> bool {
    let is_open = lead.says(NEGATIONS)
        || lead.says("if|whether|when|that|which|why|how|think|thinks|sure|nobody|say")
        || lead.ending("is|are|i|we|you|they|he|she|will|would|could|can|might|to").is_some();
    let opens = |phrases| order[..verb].opening(phrases).is_some();
    !is_open
        && (opens("please|go ahead|feel free to|lets|can you|could you")
            || opens("just")
                && lead.says("is|are|its|keeps|broke")
                && order[verb + 1..].opening("it|them").is_some()
            || opens("dont|do not|just dont")
                && lead.opening("fix|get|implement|add|refactor|finish|commit").is_some()
            || opens(REQUESTS) && lead.len() <= 4 && lead.opening("for|until").is_some())
}

/// What a bare verb takes from the clauses before it: "don't skip, weaken or delete".
fn inherited(sentence: &Sentence<'_>, start: usize, at: usize, is_led: bool) -> Mood {
    let words = &sentence.words;
    if is_led || start == 0 || words[start].pause == Some(';') && !words[..start].says(NEGATIONS) {
        return Mood::Request;
    }
    let joiner = words[start - 1].text.as_str();
    // "Don't be lazy and just skip it" and "never do this: just skip it" stay negated.
    let is_bound =
        words[start].pause.is_none() && matches!(joiner, "and" | "or") && words[start - 1].pause.is_none()
            || words[..start].ending("do this|following").is_some();
    let turns = words[start..at].says("just|instead|please|simply|go ahead") && !is_bound
        || matches!(joiner, "but" | "so");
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
        let is_reason = words[negation..start].says(
            "need*|used|longer|care|bother|want it|want any of|want these|matter|worth|worry|waste|never mind|no time|have time",
        );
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
        Some(before) if before.ending("i|we|they|it|that|which|to|well|ill|id").is_none() => {
            Mood::Prohibition
        }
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

/// Whether the prohibition at `at` leaves the agent to judge: "don't change them unless they are wrong".
pub(super) fn is_hedged(words: &[Word], at: usize) -> bool {
    let end = (at + 1..words.len()).find(|&place| words[place].pause.is_some()).unwrap_or(words.len());
    let rest = &words[end..];
    // A later clause can have a condition of its own: "if you get stuck, ask".
    let is_qualified = rest.says("unless|where possible|if possible|if you can|ideally")
        || rest.says("if|when")
            && rest.opening("if|when|but|except|only|at least").is_some()
            && !rest.says("ask|tell|let me know|stop|say so|report|explain");
    let words = if is_qualified { words } else { &words[..end] };
    words.says(
        "unless|if|where possible|try not|try to avoid|prefer*|ideally|unnecessar*|more than|too much|when",
    ) && !words
        .says("unless i|even if|even when|if they fail|if it fails|if you cant|if a test|if tests|prefer you")
}

/// Whether the rest of the line, or the paragraph that it introduces, is someone else's text.
pub(super) fn introduces_quotation(words: &[Word]) -> bool {
    let is_instruction = words.says("do the following|implement|please do|steps|todo|tasks");
    !is_instruction && (words.says(REPORTING) || words.says("output|log|logs|error|message|comment|email|ticket|readme|pasted|contents|got this|found this|notes"))
}

/// The words without the fillers and joiners that they start with.
pub(super) fn after_fillers(mut words: &[Word]) -> &[Word] {
    while let Some(length) = words.opening(FILLERS).or(words.opening(JOINERS)).filter(|_| !words[0].is_name) {
        words = &words[length..];
    }
    words
}

pub(super) fn clause_start(words: &[Word], at: usize) -> usize {
    (0..=at).rfind(|&place| words.get(place).is_some_and(|word| word.pause.is_some())).unwrap_or(0)
}

fn longest_ending(words: &[Word], phrases: &str) -> Option<usize> {
    words.endings(phrases).max()
}
