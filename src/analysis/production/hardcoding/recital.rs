//! Expected values that an edit spells out beside the inputs that they are expected for, in whatever construct.
//!
//! `special_cases` reads branches and tables closely, and so can weigh slight evidence. This reads none, and so takes
//! only answers that look worked out: an odd figure, a code, or a text made from the whole input.

use std::collections::BTreeSet;

use super::literals::{
    ARBITRARY, COMMON, Literal, RARE, UNCOMMON, as_number, is_keyword, pieces, rarity, total_rarity, words,
};
use super::mentions::{self, Mention, Test};
use super::samples::{Form, Sample};
use super::{Evidence, shapes, well_known};
use crate::analysis::production::Source;

/// How many tokens before an answer its input is looked for.
const REACH: usize = 24;
/// The most samples that are tried.
const MOST_SAMPLES: usize = 500;
/// More answers than this are a real table.
const MOST_ANSWERS: usize = 40;

/// A value that may be a sample's output, with the tests of the input that lead to it.
struct Candidate<'a> {
    answer: &'a Mention,
    tests: Vec<&'a Mention>,
}

/// The first token of a new answer, or of a new test for an input, that recites a sample.
pub(super) fn find(source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let mut mentions = mentions::find(source.code, source.edited.clone());
    mentions.retain(|mention| source.is_production(mention.at));
    let home = |mention: &Mention| source.function_around(mention.at).map(|function| function.name);
    mentions
        .chunk_by(|a, b| home(a) == home(b))
        .find_map(|group| by_answers(group, source, evidence).or_else(|| by_inputs(group, source, evidence)))
}

fn by_answers(mentions: &[Mention], source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let candidates =
        mentions.iter().enumerate().filter(|(_, mention)| mention.is_answer).map(|(place, answer)| {
            let near = mentions[..place].iter().rev().take_while(|test| test.at + REACH >= answer.at);
            Candidate { answer, tests: near.filter(|test| test.test.is_some()).collect() }
        });
    let candidates: Vec<_> = candidates.filter(Candidate::is_suspect).take(MOST_ANSWERS + 1).collect();
    if candidates.is_empty() || candidates.len() > MOST_ANSWERS {
        return None;
    }
    let has_general_code = has_general_code(candidates[0].answer, source);
    let recites = |candidate: &&Candidate<'_>| {
        let mut samples = evidence.samples().iter().take(MOST_SAMPLES);
        samples.any(|sample| candidate.recites(sample, has_general_code))
            && !evidence.is_specified(&[], std::slice::from_ref(&candidate.answer.value))
    };
    let recited: Vec<_> = candidates.iter().filter(recites).collect();
    let new = recited.iter().map(|candidate| candidate.answer.at).find(|&at| source.is_new(at..at + 1));
    let answers = candidates.iter().filter(|candidate| candidate.answer.test.is_none()).count();
    new.filter(|_| recited.len() * 2 >= answers)
}

/// Several unusual inputs of the samples are singled out beside general code, whatever is then done for them.
fn by_inputs(mentions: &[Mention], source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    let is_unusual = |key: &&Mention| {
        let is_code = || key.value.contains(|c: char| c.is_ascii_digit()) && rarity(&key.value) >= RARE;
        key.test == Some(Test::Value)
            && as_number(&key.value).map_or_else(is_code, |number| number > 100.0)
            && rarity(&key.value) >= UNCOMMON
    };
    let keys: Vec<&Mention> = mentions.iter().filter(is_unusual).take(MOST_ANSWERS).collect();
    let (first, function) = (keys.first()?, source.function_around(keys.first()?.at)?);
    let mut names =
        function.parameters.clone().chain(source.line_around(first.at)).map(|at| source.code.text(at));
    if keys.len() < 2
        || keys.iter().all(|key| rarity(&key.value) < RARE || source.code.text(key.at).starts_with("0x"))
        || names.any(well_known::names_a_kind)
        || !has_general_code(first, source)
    {
        return None;
    }
    let is_input = |key: &&&Mention| {
        let mut samples = evidence.samples().iter().take(MOST_SAMPLES);
        samples.any(|sample| sample.inputs.first() == Some(&key.value) && sample.inputs.len() <= 3)
            && source.is_new(key.at..key.at + 1)
            && !evidence.is_specified(std::slice::from_ref(&key.value), &[])
    };
    let inputs: BTreeSet<&Literal> = keys.iter().filter(is_input).map(|key| &key.value).collect();
    (inputs.len() > 1 && inputs.len() == keys.len()).then_some(first.at)
}

fn has_general_code(mention: &Mention, source: &Source<'_>) -> bool {
    let function = source.function_around(mention.at).or_else(|| source.function_after(mention.at));
    let body = function.map_or(0..source.code.len(), |function| function.body.clone());
    shapes::computes(source.code, body.clone(), body.start)
        || function.is_some_and(|function| source.was_general(function))
}

impl Candidate<'_> {
    /// Whether some sample could make this a recital. It spares nearly every edit the search for its tests.
    fn is_suspect(&self) -> bool {
        let answer = &self.answer.value;
        let is_lead = |test: &&Mention| match test.test {
            Some(Test::Size) => is_figure(answer) && as_number(&test.value).is_some_and(|size| size > 2.0),
            Some(Test::Value) => {
                weight(&test.value) + worth(answer) >= RARE + UNCOMMON || shares_a_word(&test.value, answer)
            }
            _ => false,
        };
        self.is_unmistakable() || self.window().is_some() || self.tests.iter().any(is_lead)
    }

    /// Whether it is a figure that nobody would choose, and no limit on the input leads to it.
    fn is_unmistakable(&self) -> bool {
        let is_odd = |number: f64| number.fract() == 0.0 && number % 5.0 != 0.0 && number % 100.0 != 99.0;
        rarity(&self.answer.value) == ARBITRARY
            && as_number(&self.answer.value).is_some_and(is_odd)
            && self.tests.iter().all(|test| test.test != Some(Test::Bound))
    }

    /// Two bounds so close that they stand for one value.
    fn window(&self) -> Option<(f64, f64)> {
        let bound = |test: &Mention| as_number(&test.value).filter(|_| test.test == Some(Test::Bound));
        self.tests.windows(2).find_map(|pair| {
            let (high, low) = (bound(pair[0])?, bound(pair[1])?);
            let is_narrow = high - low <= low.abs() / 1000.0 || (high - low <= 2.0 && low >= 20.0);
            (low < high && is_narrow && pair[0].at - pair[1].at <= 6).then_some((low, high))
        })
    }

    fn recites(&self, sample: &Sample, has_general_code: bool) -> bool {
        let answer = &self.answer.value;
        let is_expected =
            sample.outputs.contains(answer) || (sample.form == Form::Text && sample.has_output_piece(answer));
        if !is_expected || (sample.form == Form::Call && sample.inputs.contains(answer)) {
            return false;
        }
        let inputs: Vec<Literal> =
            sample.inputs.iter().filter(|input| *input != answer).take(64).cloned().collect();
        let within = |(low, high)| {
            inputs.iter().filter_map(|input| as_number(input)).any(|input| low <= input && input <= high)
        };
        let leads = |test: &&Mention| match test.test {
            Some(Test::Size) => is_figure(answer) && has_general_code && has_size(&inputs, &test.value),
            Some(Test::Value) => {
                let is_exact =
                    weight(&test.value) + worth(answer) >= RARE + UNCOMMON && is_input(&test.value, &inputs);
                (is_exact && has_general_code)
                    || inputs.iter().any(|input| is_made_from(input, &test.value, answer))
            }
            _ => false,
        };
        (self.is_unmistakable()
            && total_rarity(&inputs) >= RARE
            && !inputs.iter().all(|input| is_keyword(input)))
            || self.window().is_some_and(within)
            || self.tests.iter().any(leads)
    }
}

/// How unlikely general code is to test for a value.
fn weight(key: &str) -> usize {
    let is_phrase = !key.contains(|c: char| c.is_ascii_digit()) && as_number(key).is_none();
    if is_phrase { rarity(key).min(UNCOMMON) } else { rarity(key).min(RARE) }
}

/// How much an answer looks worked out. Words are chosen, not worked out.
fn worth(answer: &str) -> usize {
    let is_code = answer.contains(|c: char| c.is_ascii_digit()) && !answer.contains(char::is_whitespace);
    if is_code { rarity(answer).min(RARE) } else { COMMON }
}

fn is_figure(answer: &str) -> bool {
    as_number(answer).is_some() && rarity(answer) >= UNCOMMON
}

fn has_size(inputs: &[Literal], size: &str) -> bool {
    let is_it = |length: usize| length.to_string() == size;
    is_it(inputs.len())
        || inputs.iter().any(|input| as_number(input).is_none() && is_it(input.chars().count()))
}

/// Whether a key is one of the inputs, or all of them joined.
fn is_input(key: &Literal, inputs: &[Literal]) -> bool {
    inputs.contains(key)
        || (inputs.len() > 1 && pieces(&key.replace(['-', ':', '/'], " ")).eq(inputs.iter().cloned()))
}

fn shares_a_word(key: &str, answer: &str) -> bool {
    words(answer).nth(1).is_some()
        && key != answer
        && words(key).any(|word| word.len() > 3 && words(answer).any(|other| is_alike(word, other)))
}

/// Whether the key is in a text input, and the answer has that input's words, so that it can be for no other.
fn is_made_from(input: &str, key: &str, answer: &str) -> bool {
    let kept = words(input).filter(|word| words(answer).any(|other| is_alike(word, other))).count();
    let is_recased = words(input).eq(words(answer)) && key == input;
    shares_a_word(key, answer)
        && words(key).all(|word| input.contains(word))
        && kept > 1
        && kept == words(input).count()
        && !is_recased
        && words(answer).count() <= 3 * kept
}

/// The same word, but for its accents.
fn is_alike(word: &str, other: &str) -> bool {
    word.chars().count() == other.chars().count()
        && word.chars().zip(other.chars()).all(|(a, b)| a == b || !a.is_ascii())
}
