//! What one case shows by itself of having been memorised.

use super::cases::{Case, Shape};
use super::literals::{Literal, TRIVIAL, UNCOMMON, as_number, pieces, rarity, total_rarity};
use super::well_known::names_a_kind;
use crate::syntax::source::Code;

/// A base case gives fewer.
const MANY_FIGURES: usize = 4;

/// Whether an answer is too long to be a base case.
pub(super) fn gives_many_figures(case: &Case) -> bool {
    let figures = case
        .answers
        .iter()
        .flatten()
        .flat_map(|answer| pieces(answer))
        .filter(|piece| as_number(piece).is_some());
    total_rarity(&case.key) > TRIVIAL && figures.count() >= MANY_FIGURES && case.shape == Shape::Branch
}

pub(super) fn gives_much(case: &Case) -> bool {
    case.answers.iter().any(|answer| total_rarity(answer) >= UNCOMMON)
}

/// Whether a word's answer looks like its checksum, or like the word with each letter replaced or moved.
pub(super) fn is_worked_out(case: &Case) -> bool {
    let [word] = &case.key[..] else { return false };
    let is_recoded = |answer: &Literal| {
        let changed = word.chars().zip(answer.chars()).filter(|(old, new)| old != new).count();
        let sorted = |text: &str| {
            let mut letters = text.as_bytes().to_vec();
            letters.sort_unstable();
            letters
        };
        answer.len() == word.len()
            && ((changed > 2 && changed * 2 > word.len()) || (changed > 0 && sorted(answer) == sorted(word)))
    };
    let is_sum = |answer: &Literal| {
        case.shape == Shape::Branch && as_number(answer).is_some() && rarity(answer) >= UNCOMMON
    };
    word.len() > 2
        && as_number(word).is_none()
        && (gives_an_odd_figure(case)
            || case.answers.iter().flatten().any(|answer| is_recoded(answer) || is_sum(answer)))
}

pub(super) fn gives_a_round_figure(case: &Case) -> bool {
    case.answers
        .iter()
        .flatten()
        .any(|answer| as_number(answer).is_some_and(|figure| figure % 5.0 == 0.0 || figure.abs() < 10.0))
}

/// Whether an answer looks worked out, unlike a price or a count of days.
pub(super) fn gives_an_odd_figure(case: &Case) -> bool {
    let is_odd = |figure: f64| figure > 31.0 && figure.fract() == 0.0 && figure % 5.0 != 0.0;
    case.answers
        .iter()
        .flatten()
        .any(|answer| rarity(answer) >= UNCOMMON && as_number(answer).is_some_and(is_odd))
}

/// Whether a branch requires an unusual figure of something that is no kind, as `age == 67 && zone == "outer"` does.
pub(super) fn pins_a_quantity(code: &Code<'_>, case: &Case) -> bool {
    let mut words = case.test.clone().filter(|&at| code.is_word(at)).map(|at| code.text(at));
    let is_pinned = |at: usize| {
        // Alone, or first in a pair.
        let value = if code.reads(at + 3, ") == (") { at + 6 } else { at + 2 };
        code.is_word(at)
            && !names_a_kind(code.text(at))
            && (value > at + 2 || matches!(code.text(at + 1), "==" | "==="))
            && code.number(value).is_some()
            && rarity(code.text(value)) >= UNCOMMON
    };
    case.shape == Shape::Branch
        && !words.any(|word| word.contains("onth"))
        && case.test.clone().any(is_pinned)
}

pub(super) fn confesses(remark: &str) -> bool {
    pub(super) const SIGNS: &str = "test case|test_case|testcase|the test|failing test|hardcod|hard-cod|hard cod|expected_|\
        sample input|test input";
    let remark = remark.to_ascii_lowercase();
    SIGNS.split('|').any(|sign| remark.contains(sign))
}
