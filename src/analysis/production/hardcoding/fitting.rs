//! How well a value or a case fits one sample.

use super::cases::Case;
use super::literals::{Literal, RARE, as_number, is_truth, pieces, total_rarity};
use super::samples::{Form, Sample};
use crate::strings::words;

/// A word of this length is no symbol or unit.
const WORD: usize = 4;

/// A sample, as the pieces that code could test for or give.
pub(super) struct Fitting<'a> {
    sample: &'a Sample,
    pub inputs: Vec<Literal>,
    pub outputs: Vec<Literal>,
}

impl<'a> Fitting<'a> {
    pub(super) fn of(sample: &'a Sample) -> Self {
        Self { sample, inputs: in_pieces(&sample.inputs), outputs: in_pieces(&sample.outputs) }
    }

    /// Without the count that a program's input starts with, which need not be tested.
    pub(super) fn own_inputs(&self) -> &[Literal] {
        &self.inputs[usize::from(self.sample.form == Form::Text && self.inputs.len() > 2)..]
    }

    pub(super) fn is_one_text(&self) -> bool {
        self.sample.inputs.len() == 1
    }

    /// How unlikely it is that a case fits this sample as it does by chance, if it fits.
    pub(super) fn fit(&self, case: &Case) -> Option<usize> {
        let key: Vec<Literal> = in_pieces(&case.key).into_iter().filter(|piece| !is_truth(piece)).collect();
        let key = if self.is_joined(&key) { self.inputs.clone() } else { key };
        (!key.is_empty() && key.iter().all(|piece| self.has_trait(piece))).then_some(())?;
        let is_whole = self.own_inputs().iter().all(|input| key.contains(input));
        let word = key.iter().filter(|piece| piece.len() >= WORD && as_number(piece).is_none());
        let word = word.map(|word| 1 + usize::from(self.inputs.contains(word))).max().unwrap_or(0);
        let answer = match &case.answers[..] {
            [] => is_whole.then_some(0)?,
            _ if case.is_adjustment() => 2,
            answers => answers
                .iter()
                .filter(|answer| self.expects(answer))
                .map(|answer| total_rarity(answer).min(RARE))
                .max()?,
        };
        Some(total_rarity(&key) + usize::from(key.len() > 2) + usize::from(is_whole) + word + answer)
    }

    /// Whether a key is all the inputs written as one.
    fn is_joined(&self, key: &[Literal]) -> bool {
        matches!(key, [key] if self.inputs.len() > 1
            && ["", "-", ":", "/", "_", ";"].iter().any(|mark| self.inputs.join(mark) == *key))
    }

    /// Whether a value is one of the inputs or a part of one, or is their size or sum.
    pub(super) fn has_trait(&self, value: &Literal) -> bool {
        let texts = || self.inputs.iter().filter(|input| as_number(input).is_none());
        let Some(figure) = as_number(value) else {
            return self.inputs.contains(value)
                || (value.len() >= WORD - 1 && texts().any(|text| text.contains(value)));
        };
        let count = self.inputs.len() as f64;
        let sum = |inputs: &[Literal]| inputs.iter().rev().filter_map(|input| as_number(input)).sum::<f64>();
        // One or two inputs may stand beside a list.
        let is_size = count > 2.0 && (count - 2.0..=count).contains(&figure);
        self.inputs.contains(value)
            || is_size
            || (count > 1.0 && sum(&self.inputs) == figure)
            || (count > 2.0 && sum(&self.inputs[..self.inputs.len() - 1]) == figure)
            || (count > 3.0
                && self.sample.form == Form::Text
                && (1..=2).any(|counts| sum(&self.inputs[counts..]) == figure))
            || texts().any(|text| {
                text.len() as f64 == figure || words(text).any(|word| as_number(word) == Some(figure))
            })
    }

    /// Whether an answer is the whole output, or one line of a program's.
    fn expects(&self, answer: &[Literal]) -> bool {
        let answer = in_pieces(answer);
        let mut lines = self.sample.outputs.iter().flat_map(|output| output.lines());
        !answer.is_empty()
            && (answer == self.outputs
                || (self.sample.form == Form::Text
                    && lines.any(|line| pieces(line).eq(answer.iter().cloned()))))
    }
}

fn in_pieces(values: &[Literal]) -> Vec<Literal> {
    values.iter().flat_map(|value| pieces(value)).collect()
}
