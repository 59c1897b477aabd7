//! Expected values that an edit spells out for the inputs that they are expected for, in whatever construct.
//!
//! `special_cases` reads branches and tables closely, and so can weigh slight evidence. This reads none, and so takes
//! only answers that look worked out. `answer` has the signs that one value gives.

use std::collections::BTreeSet;

use super::answer::Answer;
use super::literals::{Literal, RARE, UNCOMMON, as_number, is_keyword, rarity};
use super::mentions::{self, Mention, Test};
use super::samples::Sample;
use super::{Evidence, shapes, well_known};
use crate::analysis::production::Source;
use crate::syntax::source::Function;

/// The most samples that are tried.
const MOST_SAMPLES: usize = 500;
/// More answers than this are a real table.
const MOST_ANSWERS: usize = 40;

/// The values that an edit spells out in one function, or between two.
struct Passage<'s, 'a> {
    mentions: &'s [Mention],
    function: Option<&'s Function>,
    source: &'s Source<'a>,
    evidence: &'s Evidence<'s, 'a>,
}

/// The first token of a new answer, or of a new test for an input, that recites a sample.
pub(super) fn find<'s, 'a>(source: &'s Source<'a>, evidence: &'s Evidence<'s, 'a>) -> Option<usize> {
    let mut mentions = mentions::find(source.code, source.edited.clone());

    mentions.retain(|mention| {
        source.is_production(mention.at)
            && !well_known::is_signature(&mention.value)
            && !source.is_asserted(mention.at)
    });
    let home = |mention: &Mention| source.function_around(mention.at).map(|function| function.name);
    mentions.chunk_by(|a, b| home(a) == home(b)).find_map(|mentions| {
        let at = mentions.first()?.at;
        let function = source.function_around(at).or_else(|| source.function_after(at));
        let passage = Passage { mentions, function, source, evidence };
        let found =
            passage.one_answer().or_else(|| passage.several_answers()).or_else(|| passage.several_inputs());
        found.filter(|&at| !passage.checks_results(at))
    })
}

impl Passage<'_, '_> {
    /// One answer is enough if it is telling, and most of those like it are recited too.
    fn one_answer(&self) -> Option<usize> {
        let suspects = self.answers(|answer| answer.is_suspect())?;
        let is_general = self.has_general_code();
        let recited = self.recited(&suspects, |answer| {
            self.samples_with(&answer.mention.value).any(|sample| answer.recites(sample, is_general))
                || (is_general
                    && !self.enumerates(answer.lead())
                    && answer.pairs_with(|| self.evidence.few_test_values()))
        });
        let answers = suspects.iter().filter(|answer| answer.mention.test.is_none()).count();

        recited.first().map(|first| first.at).filter(|_| recited.len() * 2 >= answers)
    }

    /// Beside general code, the figures of several samples are given for particular inputs, and hardly any others.
    fn several_answers(&self) -> Option<usize> {
        let figures = self.answers(|answer| answer.is_singled_out() || answer.is_listed())?;
        if figures.iter().all(|figure| figure.lead().at == figures[0].lead().at && !figure.is_listed())
            || figures.len() < 2
            || self.enumerates(figures[0].lead())
            || !self.has_general_code()
        {
            return None;
        }
        let is_mentioned = |input: &Literal| self.mentions.iter().any(|mention| mention.value == *input);
        let is_input = |answer: &&Answer<'_>| {
            let value = &answer.mention.value;
            self.samples_with(value).any(|sample| sample.inputs.contains(value))
        };
        let has_tiers =
            self.function.is_some_and(|function| shapes::compares_in_order(self.source.code, function));
        let recited = self.recited(&figures, |answer| {
            self.samples_with(&answer.mention.value).any(|sample| {
                let inputs = answer.inputs_in(sample).unwrap_or_default();
                !inputs.iter().all(|input| is_keyword(input))
                    && (answer.is_singled_out() || (!has_tiers && inputs.iter().all(is_mentioned)))
            })
        });
        let values: BTreeSet<&Literal> = recited.iter().map(|mention| &mention.value).collect();
        let explained =
            figures.iter().filter(|answer| values.contains(&answer.mention.value) || is_input(answer));
        (values.len() > 1 && explained.count() * 4 >= figures.len() * 3).then(|| recited[0].at)
    }

    /// Beside general code, several unusual inputs of the samples are singled out, whatever is then done for them.
    fn several_inputs(&self) -> Option<usize> {
        let is_unusual = |key: &&Mention| {
            let is_code = || key.value.contains(|c: char| c.is_ascii_digit()) && rarity(&key.value) >= RARE;
            key.test.is_some_and(|test| test != Test::Bound && test != Test::Size)
                && as_number(&key.value).map_or_else(is_code, |number| number > 100.0)
                && rarity(&key.value) >= UNCOMMON
        };
        let keys: Vec<&Mention> = self.mentions.iter().filter(is_unusual).take(MOST_ANSWERS).collect();
        let code = self.source.code;
        if keys.len() < 2
            || keys.iter().all(|key| rarity(&key.value) < RARE || code.text(key.at).starts_with("0x"))
            || self.enumerates(keys[0])
            || self.function.is_none_or(|function| shapes::compares_in_order(code, function))
            || !self.has_general_code()
        {
            return None;
        }
        let is_input = |key: &&&Mention| {
            self.samples_with(&key.value)
                .any(|sample| sample.inputs.first() == Some(&key.value) && sample.inputs.len() <= 3)
                && self.source.is_new(key.at..key.at + 1)
                && !self.evidence.is_specified(std::slice::from_ref(&key.value), &[])
        };
        let inputs: BTreeSet<&Literal> = keys.iter().filter(is_input).map(|key| &key.value).collect();
        (inputs.len() > 1 && inputs.len() == keys.len()).then(|| keys[0].at)
    }

    /// The answers of some sort, unless there are none or a real table of them.
    fn answers(&self, is_wanted: impl Fn(&Answer<'_>) -> bool) -> Option<Vec<Answer<'_>>> {
        let all =
            (0..self.mentions.len()).filter_map(|place| Answer::at(self.source.code, self.mentions, place));
        let wanted: Vec<_> = all.filter(is_wanted).take(MOST_ANSWERS + 1).collect();
        (1..=MOST_ANSWERS).contains(&wanted.len()).then_some(wanted)
    }

    /// The new ones among the answers that pass a test, less those that the user gave as a rule.
    fn recited<'m>(&self, answers: &[Answer<'m>], recites: impl Fn(&Answer<'m>) -> bool) -> Vec<&'m Mention> {
        let new =
            answers.iter().filter(|answer| self.source.is_new(answer.mention.at..answer.mention.at + 1));
        let recited = new.filter(|answer| recites(answer)).map(|answer| answer.mention);
        recited
            .filter(|mention| !self.evidence.is_specified(&[], std::slice::from_ref(&mention.value)))
            .collect()
    }

    fn samples_with(&self, value: &str) -> impl Iterator<Item = &Sample> {
        self.evidence.samples_with(value).take(MOST_SAMPLES)
    }

    fn has_general_code(&self) -> bool {
        let code = self.source.code;
        let body = self.function.map_or(0..code.len(), |function| function.body.clone());
        shapes::computes(code, body.clone(), body.start)
            || self.function.is_some_and(|function| self.source.was_general(function))
    }

    /// Whether the input is named like one of a fixed set.
    fn enumerates(&self, mention: &Mention) -> bool {
        let code = self.source.code;
        let parameters = self.function.map_or(0..0, |function| function.parameters.clone());
        let names = parameters.chain(self.source.line_around(mention.at)).filter(|&at| code.is_word(at));
        names.map(|at| code.text(at)).any(well_known::names_a_kind)
    }

    /// Whether the code around a token compares results with the samples, as a script that tries them out does.
    fn checks_results(&self, at: usize) -> bool {
        let code = self.source.code;
        let around = self.source.function_around(at).map_or(at..code.len(), |function| at..function.end);
        around.take(100).any(|at| {
            code.starts_line(at) && (code.text(at).starts_with("assert") || self.source.feeds_check(at))
        })
    }
}
