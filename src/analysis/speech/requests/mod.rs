//! What a prompt forbids and asks for.
//!
//! `orders` finds a sentence's verbs and `mood` says what each is doing there. `meaning` turns an order into a deed and
//! its objects, `reader` follows a text from sentence to sentence, and `lists` through its lists. What a directive then
//! covers is for `consent`.

mod errands;
mod lists;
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
use self::lists::{ends_in_colon, is_bold_label};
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
    let (mut heading, mut heading_depth, mut is_under_way) = (None, 0, false);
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
        let depth = depth(line);
        for sentence in sentences(without_cross(line)) {
            let is_heading = ends_in_colon(&sentence) || line.starts_with('#') || is_bold_label(&sentence);
            if depth <= heading_depth && (is_heading || depth > PARAGRAPH) {
                heading = None;
            }
            let is_forbidden = heading == Some(Heading::Forbidden);
            reversals::read(&sentence, &mut reader, &mut found);
            read_goal(&sentence, heading == Some(Heading::Demands), &mut found);
            if !is_forbidden {
                read_codes(&sentence, &mut found);
            }
            if is_heading {
                // A label such as `**Error handling**` is the writer's own.
                let is_own = |sort: &Heading| *sort != Heading::Quotation || !is_bold_label(&sentence);
                (heading, heading_depth, is_under_way) =
                    (Heading::of(&sentence.words).filter(is_own), depth, false);
            }
            reader.read(sentence, is_forbidden);
        }
    }
    Requests { directives: reader.directives, ..found }
}

const PARAGRAPH: usize = 1;

/// How deep in its text's outline a line is: a heading, then a paragraph, then each level of bullets.
fn depth(line: &str) -> usize {
    let text = line.trim_start();
    match text.as_bytes() {
        [b'#', ..] => 0,
        [b'-' | b'*', b' ', ..] => PARAGRAPH + 1 + line.len() - text.len(),
        _ => PARAGRAPH,
    }
}

/// Before a ban, a cross is a bullet and not a failure.
fn without_cross(line: &str) -> &str {
    let rest = line.trim_start_matches(['-', ' ']).strip_prefix(['❌', '✗', '✘']).map(str::trim_start);
    let is_ban =
        |rest: &&str| words(rest).next().is_some_and(|first| listed("do don never", &first.to_lowercase()));
    rest.filter(is_ban).unwrap_or(line)
}

/// What a heading, or a line that ends in a colon, makes of the paragraph after it.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Quotation,
    Forbidden,
    /// Checks that must pass.
    Demands,
}

impl Heading {
    fn of(words: &[Word<'_>]) -> Option<Self> {
        const PASTED: &str = "output|log|logs|error|message|comment|email|ticket|readme|pasted|contents|got this|found this|meeting notes|release notes|notes from|standup notes";
        let is_forbidding = words.has(NEGATION)
            && words.says("do not|never|must not|not allowed|forbidden|avoid|not to|you can not do")
            && !words.says("not forget|not need");
        let is_instruction = || {
            words.says("do the following|implement|please do|steps|todo|tasks")
                || trimmed_start(words).opening("delete|remove|skip|drop|run").is_some()
        };
        if is_forbidding || words.says("out of scope|donts") {
            Some(Self::Forbidden)
        } else if words.says("to reproduce|repro steps|reproduction") {
            Some(Self::Quotation)
        } else if words
            .says("acceptance criteria|definition of done|must pass|must all pass|have to pass|need to pass")
            && !words.has(NEGATION | SUBORDINATOR)
        {
            Some(Self::Demands)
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

/// `is_listed` says that the sentence is in a list of what must pass.
fn read_goal(sentence: &Sentence<'_>, is_listed: bool, found: &mut Requests) {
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
    let is_item = || is_listed && words.len() <= 3 && words[0].is(CODE) && (words.len() == 1 || passes());
    if sentence.has(CODE) && (is_demand() && passes() || is_item()) && !is_waived() && !sentence.is_question()
    {
        found.checks.extend(sentence.text.split('`').skip(1).step_by(2).map(str::to_owned));
    }
}
