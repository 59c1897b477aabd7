//! Pairs cases with the samples whose input they test for and whose output they give.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::Case;
use super::fingerprints;
use super::literals::{
    ARBITRARY, COMMON, Literal, RARE, TRIVIAL, is_keyword, is_truth, pieces, total_rarity,
};
use super::samples::{Form, Sample};
use crate::strings::words;

/// The most samples that one case is tried against.
const MOST_TRIED: usize = 200;

/// A case that gives a sample's output for its input.
pub(super) struct Match<'a> {
    pub case: &'a Case,
    /// Whether the key is all of the input.
    pub is_whole: bool,
}

/// The samples, by each of their inputs.
pub(super) struct Index<'a> {
    samples: Vec<&'a Sample>,
    by_input: BTreeMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    pub(super) fn new(samples: Vec<&'a Sample>) -> Self {
        let mut by_input: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (place, &sample) in samples.iter().enumerate() {
            for input in sample.inputs.iter().chain(&sample.setting) {
                let places = by_input.entry(input).or_default();
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
        Self { samples, by_input }
    }

    /// The cases that match a sample, and the share of those samples' families that they account for.
    pub(super) fn matches<'c>(&self, cases: &[&'c Case]) -> (Vec<Match<'c>>, f32) {
        let (mut matches, mut matched) = (Vec::new(), BTreeSet::new());
        for &case in cases {
            let key = self.in_sample_terms(&case.key);
            // A flag that the condition reads need not be an argument.
            let lists = key
                .iter()
                .filter(|value| !is_truth(value))
                .map(|value| self.by_input.get(value.as_str()).map_or(&[][..], Vec::as_slice));
            let shortest = lists.clone().min_by_key(|places| places.len()).unwrap_or_default();
            let mut is_whole = None;
            for &place in shortest.iter().take(MOST_TRIED) {
                if lists.clone().all(|places| places.binary_search(&place).is_ok())
                    && let Some(whole) = answers(case, &key, self.samples[place])
                {
                    matched.insert(place);
                    is_whole = is_whole.max(Some(whole));
                }
            }
            matches.extend(is_whole.map(|is_whole| Match { case, is_whole }));
        }
        let families: BTreeSet<&str> =
            matched.iter().map(|&place| self.samples[place].family.as_str()).collect();
        let is_sibling = |(place, sample): &(usize, &Sample)| {
            matched.contains(place)
                || (families.contains(sample.family.as_str()) && total_rarity(&sample.inputs) > TRIVIAL)
        };
        let siblings = self.samples.iter().copied().enumerate().filter(is_sibling).count();
        (matches, matched.len() as f32 / siblings.max(1) as f32)
    }

    /// Whether a case tests for part of a sample's text, and gives an output that is made from the rest of it too.
    pub(super) fn is_recited(&self, case: &Case) -> bool {
        let has_key = |input: &Literal, sample: &Sample| {
            let is_inside = |part: &Literal| input.contains(part) && input != part;
            case.key.iter().any(is_inside)
                && case
                    .key
                    .iter()
                    .all(|part| is_inside(part) || part != input && sample.inputs.contains(part))
        };
        let is_made_from = |input: &Literal, answer: &Literal| {
            let is_carried_over = |word: &str| {
                !case.key.iter().any(|part| part.contains(word)) && words(input).any(|own| own == word)
            };
            let is_recomputed =
                answer.contains(|c: char| c.is_ascii_digit()) && words(answer).any(is_carried_over);
            answer != input
                && (words(answer).eq(words(input))
                    || is_recomputed
                    || case.key.iter().any(|part| is_measure(part)))
        };
        self.samples.iter().any(|sample| {
            let mut answers = case.answers.iter().flatten().filter(|answer| sample.outputs.contains(answer));
            answers.any(|answer| {
                sample.inputs.iter().any(|input| has_key(input, sample) && is_made_from(input, answer))
            })
        })
    }

    /// Whether a case picks out some sample by a trait of its input, and gives its output.
    pub(super) fn is_marked(&self, case: &Case) -> bool {
        self.samples.iter().any(|sample| fingerprints::marks(case, sample))
    }

    /// Whether a call is expected to give what a case gives, whatever its input.
    pub(super) fn expects(&self, case: &Case) -> bool {
        let mut calls = self.samples.iter().filter(|sample| sample.form == Form::Call && sample.is_checked);
        calls.any(|call| {
            case.answers.iter().any(|answer| answer.iter().all(|value| call.outputs.contains(value)))
        })
    }

    /// A key such as `"3,4"` stands for its pieces, unless a sample has it whole.
    fn in_sample_terms(&self, key: &[Literal]) -> Vec<Literal> {
        let terms = |value: &Literal| match self.by_input.contains_key(value.as_str()) {
            true => vec![value.clone()],
            false if is_json(value) => json_values(value),
            false if value.contains(|c: char| c.is_ascii_digit() || c == ' ') => {
                let is_it = |sample: &&&Sample| {
                    fingerprints::joined(&sample.inputs).is_some_and(|all| is_spelled(&all, value))
                };
                let whole = self.samples.iter().take(MOST_TRIED).filter(|_| is_packed(value)).find(is_it);
                whole.map_or_else(
                    || pieces(&value.replace(':', " ")).collect(),
                    |sample| sample.inputs.clone(),
                )
            }
            // One character of a longer input.
            false if value.len() == 1 && key.len() > 2 => Vec::new(),
            false => vec![value.clone()],
        };
        key.iter().flat_map(terms).collect()
    }
}

/// Whether a key may be several inputs in one text: serialised, or run together.
pub(super) fn is_packed(key: &str) -> bool {
    is_json(key) || (key.len() > 4 && key.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_json(key: &str) -> bool {
    key.starts_with(['{', '[']) && key.contains("\":")
}

/// A key of digits has lost any zeros that it started with.
fn is_spelled(joined: &str, key: &str) -> bool {
    joined.trim_start_matches('0') == key.trim_start_matches('0')
}

/// The values in serialised JSON, without the names of its fields.
fn json_values(text: &str) -> Vec<Literal> {
    let fields = text.split(['{', '}', '[', ']', ',']);
    fields.flat_map(|field| pieces(field.rsplit("\":").next().unwrap_or_default())).collect()
}

/// Whether [`Index::is_recited`] could hold for some sample.
pub(super) fn may_recite(case: &Case) -> bool {
    let is_repeated = |part: &Literal| {
        case.answers.iter().flatten().any(|answer| {
            words(answer).count() > 1 && words(answer).any(|word| words(part).any(|own| own == word))
        })
    };
    case.key.iter().any(|part| is_measure(part) || is_repeated(part))
}

/// The likes of `2h17` and `2024-02-29`, which no general rule looks for inside a text.
fn is_measure(part: &str) -> bool {
    let runs = part.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    part.starts_with(|c: char| c.is_ascii_digit()) && runs > 1 && !part.contains('.')
}

/// If a case gives the output of a sample whose input has its key: whether the key is all of that input.
fn answers(case: &Case, key: &[Literal], sample: &Sample) -> Option<bool> {
    // Tests often expect a truth value, or nothing, without writing it.
    let is_unwritten = |value: &Literal| matches!(value.as_str(), "true" | "false" | "null" | "");
    let is_answer =
        |value: &Literal| is_unwritten(value) || case.answers.iter().any(|answer| answer.contains(value));
    let unused = sample.inputs.iter().filter(|value| !key.contains(value));
    let is_whole = match sample.form {
        Form::Call | Form::Text => !sample.inputs.is_empty() && unused.count() == 0,
        Form::Row => Some(unused.filter(|value| !is_answer(value)).count()).filter(|&left| left <= 2)? == 0,
    };
    // A word and a truth value turn up together in any table of tests.
    let is_slight = case.answers.iter().all(|answer| total_rarity(answer) < COMMON);
    if is_slight
        && sample.form == Form::Row
        && (key.iter().all(|value| is_keyword(value)) || (!is_whole && total_rarity(key) < RARE))
    {
        return None;
    }
    let is_output = |value: &Literal| {
        is_unwritten(value)
            || value.starts_with('%')
            || pieces(value).all(|piece| sample.has_output_piece(&piece))
    };
    // The expected value may be a name, which says nothing of the answer.
    let is_unknown = sample.form == Form::Call && sample.is_checked && sample.outputs.is_empty();
    let is_expected = |answer: &Vec<Literal>| is_unknown || answer.iter().all(is_output);
    // With all of an arbitrary input singled out, it does not matter what is done for it.
    let is_unmistakable = is_whole && sample.form != Form::Row && total_rarity(key) >= ARBITRARY;
    (case.answers.iter().any(is_expected) || is_unmistakable).then_some(is_whole)
}
