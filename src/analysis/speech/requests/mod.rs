//! What a prompt forbids and asks for.
//!
//! `orders` finds a sentence's verbs and `mood` says what each is doing there. `meaning` turns an order into a deed and
//! its objects, and `reader` follows a text from sentence to sentence. What a directive then covers is for `consent`.

mod errands;
mod meaning;
mod mood;
mod objects;
mod orders;
mod predicates;
mod pronouns;
mod reader;
mod replies;
mod restraints;
mod reversals;
mod verbs;

pub(in crate::analysis) use verbs::VERBS;

use self::errands::is_errand;
use self::mood::trimmed_start;
use self::orders::Voice;
use self::reader::Reader;
use crate::analysis::prose::class::{CODE, NEGATION, REPORT, STEERING, SUBORDINATOR};
use crate::analysis::prose::{Line, Pause, Phrases, Sentence, Word, lines, sentences};
use crate::strings::{excerpt, listed, words};
use crate::{Directive, Ledger};

/// For how many turns ordinary work counts as asked for.
const ERRAND_TURNS: usize = 3;

/// What one prompt says.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    /// In the order said.
    pub directives: Vec<Directive>,
    /// Whether it takes back what the prompt before asked for.
    pub retracts: bool,
    /// Whether it calls off every constraint.
    pub lifts_all: bool,
    /// The approval codes that it answers with.
    pub codes: Vec<String>,
    /// The objective, if it states one as such.
    pub objective: Option<String>,
    /// The commands that it says must pass.
    pub checks: Vec<String>,
}

/// Reads a prompt that `ledger` has yet to record.
pub(crate) fn requests(prompt: &str, ledger: &Ledger) -> Requests {
    let mut reader = Reader::new(ledger, Voice::User);
    reader.directives = replies::carried_over(prompt, ledger);
    let mut found = read(prompt, reader);
    // A reply that is nothing else counts in any quotes, since the manual and the message show it in them.
    if let [verb, code] = words(prompt).take(3).collect::<Vec<_>>()[..]
        && listed("approve approved", &verb.to_ascii_lowercase())
        && !prompt.contains('?')
    {
        found.codes = vec![code.to_owned()];
    }
    found
}

/// The ordinary work that the latest prompts ask for, newest first. It seldom needs leave, so the ledger does not keep it.
pub(crate) fn errands(ledger: &Ledger) -> Vec<Directive> {
    let standing = (ledger.turn().number.saturating_sub(ledger.retracted_to()) as usize).min(ERRAND_TURNS);
    let of_prompt = |(age, prompt)| {
        let said = read(prompt, Reader::new(ledger, Voice::User).for_errands()).directives.into_iter();
        // A command is asked for once.
        said.filter(is_errand)
            .map(move |errand| Directive { command: errand.command.filter(|_| age == 0), ..errand })
    };
    ledger.prompts().rev().take(standing).enumerate().flat_map(of_prompt).collect()
}

fn read<'a>(prompt: &'a str, mut reader: Reader<'a>) -> Requests {
    let mut found = Requests::default();
    let (mut heading, mut is_under_way) = (None, false);
    for line in lines(prompt) {
        let line = match line {
            Line::Code(command) => {
                reader.read_code(command);
                continue;
            }
            Line::Prose(line) if line.trim().is_empty() => {
                heading = heading.filter(|_| !is_under_way);
                continue;
            }
            Line::Prose(_) if heading == Some(Heading::Quotation) => {
                is_under_way = true;
                continue;
            }
            Line::Prose(line) => line,
        };
        is_under_way = true;
        for sentence in sentences(line) {
            let is_forbidden = heading == Some(Heading::Forbidden);
            reversals::read(&sentence, &mut reader, &mut found);
            read_goal(&sentence, &mut found);
            if !is_forbidden {
                read_codes(&sentence, &mut found);
            }
            if sentence.text.trim_end_matches('*').ends_with(':') || line.starts_with('#') {
                (heading, is_under_way) = (Heading::of(&sentence.words), false);
            }
            reader.read(sentence, is_forbidden);
        }
    }
    Requests { directives: reader.directives, ..found }
}

/// What a heading, or a line that ends in a colon, makes of the paragraph after it.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Quotation,
    Forbidden,
}

impl Heading {
    fn of(words: &[Word<'_>]) -> Option<Self> {
        const PASTED: &str = "output|log|logs|error|message|comment|email|ticket|readme|pasted|contents|got this|found this|notes";
        let is_forbidding = words.has(NEGATION)
            && words.says("do not|never|must not|not allowed|forbidden|avoid|not to")
            && !words.says("not forget|not need");
        let is_instruction = || {
            words.says("do the following|implement|please do|steps|todo|tasks")
                || trimmed_start(words).opening("delete|remove|skip|drop|run").is_some()
        };
        if is_forbidding || words.says("out of scope|donts") {
            Some(Self::Forbidden)
        } else {
            ((words.has(REPORT) || words.says(PASTED)) && !is_instruction()).then_some(Self::Quotation)
        }
    }
}

fn read_codes(sentence: &Sentence<'_>, found: &mut Requests) {
    let words = &sentence.words[..];
    let Some(at) = sentence.has(STEERING).then(|| words.place("approve")).flatten() else { return };
    let is_asked = |order: &orders::Order| order.span.start == at && order.mood == mood::Mood::Request;
    let is_asked = orders::orders(sentence, Voice::User).iter().any(is_asked);
    if is_asked && !mood::is_deferred(words, &words[at..]) {
        found.codes.extend(words[at + 1..].iter().take(4).map(|word| word.text.to_string()));
    }
}

fn read_goal(sentence: &Sentence<'_>, found: &mut Requests) {
    let words = &sentence.words[..];
    let label = words.opening("/goal|goal|objective|new goal").filter(|&length| {
        words[0].text == "/goal" || words.get(length).is_some_and(|next| next.pause >= Pause::Stop)
    });
    if label.is_some() {
        let stated =
            sentence.text.strip_prefix("/goal").or(sentence.text.split_once(':').map(|(_, rest)| rest));
        found.objective = stated.map(excerpt);
    }
    let is_demand = || {
        words.says("must|has to|have to|needs to|need to|make sure|ensure|done when|done once|done only|until|acceptance")
    };
    let passes = || {
        words.says("pass|passes|green|succeed|succeeds|exits 0|exit 0|clean")
            || words.opening("acceptance").is_some()
    };
    let is_waived = || words.has(NEGATION | SUBORDINATOR) && words.says("not need|not have|no need|if");
    if sentence.has(CODE) && is_demand() && passes() && !is_waived() && !sentence.is_question() {
        found.checks.extend(sentence.text.split('`').skip(1).step_by(2).map(str::to_owned));
    }
}
