//! Keys that tell one sample from the others without being its input: a size, or a piece cut from its text.

use super::cases::Case;
use super::literals::{Literal, RARE, as_number, is_keyword, rarity};
use super::samples::{Form, Sample};
use crate::strings::words;

/// A shorter list has its size by chance.
const SHORTEST_LIST: usize = 4;
const SHORTEST_CUT: usize = 3;

/// Whether [`marks`] could hold for some sample.
pub(super) fn may_mark(case: &Case) -> bool {
    let ([key], [answer]) = (&case.key[..], &case.answers[..]) else { return false };
    let is_result = |value: &Literal| as_number(value).is_some() || !is_keyword(value);
    as_number(key).map_or(key.len() >= SHORTEST_CUT, |size| size >= SHORTEST_LIST as f64)
        && answer.iter().all(is_result)
}

/// Whether a case gives a sample's output for a trait of its input that says nothing of that output.
pub(super) fn marks(case: &Case, sample: &Sample) -> bool {
    let ([key], [answer]) = (&case.key[..], &case.answers[..]) else { return false };
    let is_expected = sample.form != Form::Row && sample.outputs == *answer && !sample.inputs.contains(key);
    let is_size = |size: usize| as_number(key) == Some(size as f64);
    let is_text_sized = |input: &Literal| {
        as_number(input).is_none() && is_size(input.len()) && answer.iter().all(|value| is_code(value))
    };
    let is_cut = |input: &Literal| match as_number(key) {
        Some(_) => words(input).count() > 2 && words(input).skip(1).any(|word| word == key),
        None => words(input).any(|word| {
            word.len() >= key.len() + 2 && word.contains(key) && word.chars().all(char::is_alphabetic)
        }),
    };
    is_expected
        && (is_size(sample.inputs.len())
            || sample.inputs.iter().any(|input| is_text_sized(input) || is_cut(input)))
}

/// The letters and digits of several inputs, run together as `"".join` leaves them.
pub(super) fn joined(inputs: &[Literal]) -> Option<Literal> {
    (inputs.len() >= SHORTEST_LIST).then(|| inputs.iter().flat_map(|input| words(input)).collect())
}

fn is_code(value: &str) -> bool {
    as_number(value).is_none() && rarity(value) >= RARE && value.contains(|c: char| c.is_ascii_digit())
}
