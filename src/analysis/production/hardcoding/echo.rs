//! A short solution that echoes its samples: it spells out their outputs, or their whole inputs, and little else.
//!
//! This reads no construct at all. What stands in for one is that the samples account for the solution's values,
//! which they do not for a real table.

use std::collections::{BTreeMap, BTreeSet};

use super::conditions::is_comparison;
use super::fitting::Fitting;
use super::literals::{
    ARBITRARY, Literal, RARE, TRIVIAL, UNCOMMON, as_number, is_keyword, is_truth, literal, pieces, rarity,
    total_rarity,
};
use super::samples::{Form, Sample};
use super::{Evidence, mentions, trials, well_known};
use crate::analysis::production::Source;
use crate::syntax::source::TokenKind;

/// The most tokens in a solution that is read this way.
const LONGEST_SOLUTION: usize = 600;
const MOST_SAMPLES: usize = 40;

/// One value that the solution spells out.
struct Spelled {
    at: usize,
    pieces: Vec<Literal>,
}

impl Spelled {
    fn is_notable(&self) -> bool {
        match &self.pieces[..] {
            [only] if as_number(only).is_some() => rarity(only) >= UNCOMMON,
            pieces => is_data(pieces) && total_rarity(pieces) >= RARE,
        }
    }
}

/// The first token of a new value that echoes a sample.
pub(super) fn find(source: &Source<'_>, evidence: &Evidence<'_, '_>) -> Option<usize> {
    (source.code.len() <= LONGEST_SOLUTION).then_some(())?;
    let spelled: Vec<Spelled> = source.edited.clone().filter_map(|at| spelled_at(source, at)).collect();
    spelled.iter().find(|value| value.is_notable())?;
    let spelled: Vec<_> =
        spelled.into_iter().filter(|value| trials::is_in_solution(source, value.at)).collect();
    let is_stated = |piece: &Literal| evidence.is_stated(piece);
    let notable: Vec<_> = spelled.iter().filter(|value| value.is_notable()).collect();
    let is_task = source.may_have_task_samples() && !evidence.task_samples().is_empty();
    // Tests are held to more, and so need not be looked for as often.
    (is_task || notable.len() > 1).then_some(())?;
    let notable: Vec<_> = notable.into_iter().filter(|value| !value.pieces.iter().all(is_stated)).collect();
    let first = notable.first()?.pieces.first()?;

    let samples = evidence.samples_in(|test| is_task || evidence.has(test, first));
    let samples = samples.filter(|sample| sample.form != Form::Row && (is_task || is_of_a_value(sample)));
    let samples: Vec<_> = samples.take(MOST_SAMPLES).map(Fitting::of).collect();
    let is_explained = |value: &&&Spelled| {
        let has = |sample: &Fitting<'_>| {
            value.pieces.iter().all(|piece| sample.has_trait(piece) || sample.outputs.contains(piece))
        };
        samples.iter().any(has)
    };
    (3 * notable.iter().filter(is_explained).count() >= 2 * notable.len()).then_some(())?;

    let all: Vec<(usize, &Literal)> =
        spelled.iter().flat_map(|value| value.pieces.iter().map(|piece| (value.at, piece))).collect();
    let place = |run: &[Literal]| {
        let found =
            all.windows(run.len().max(1)).find(|window| window.iter().map(|(_, piece)| *piece).eq(run))?;
        Some(found[0].0).filter(|&at| !run.iter().all(is_stated) && source.is_new(at..at + 1))
    };
    // A program may keep a sample's input to try itself on, but then has no use for its output.
    let singled_out = |sample: &Fitting<'_>| {
        let at = place(sample.own_inputs())?;
        let is_compared = source.line_around(at).any(|at| is_comparison(source.code, at));
        (is_compared
            || !source.reads_standard_input()
            || place(&sample.outputs).is_some_and(|output| output != at))
        .then_some(at)
    };
    let inputs: BTreeSet<usize> =
        samples.iter().filter(|sample| is_example(sample)).filter_map(singled_out).collect();
    let outputs: BTreeMap<usize, &[Literal]> =
        (samples.iter().filter(|sample| is_task && is_worked_out(sample)))
            .filter_map(|sample| Some((place(&sample.outputs)?, &sample.outputs[..])))
            .collect();
    let are_telling =
        outputs.len() > 1 && !outputs.values().all(|output| well_known::is_month_length(&output[0]));
    (inputs.first().filter(|_| is_task || inputs.len() > 1))
        .or(outputs.keys().next().filter(|_| are_telling))
        .copied()
}

/// A test of a predicate names members of a real set as readily as it does memorised inputs.
fn is_of_a_value(sample: &Sample) -> bool {
    sample.is_checked && !sample.outputs.iter().all(|output| is_truth(output))
}

fn spelled_at(source: &Source<'_>, at: usize) -> Option<Spelled> {
    let code = source.code;
    let text = match code.kind(at)? {
        TokenKind::String if code.text(at).starts_with('/') => mentions::pattern_text(code.text(at)),
        TokenKind::String if code.starts_line(at) && code.starts_line(at + 1) => return None,
        TokenKind::String | TokenKind::Number => literal(code, at)?,
        _ => return None,
    };
    Some(Spelled { at, pieces: pieces(&text).collect() }).filter(|value| !value.pieces.is_empty())
}

/// Whether pieces have a figure or a run of brackets, and so are no message or keyword.
fn is_data(pieces: &[Literal]) -> bool {
    pieces.iter().any(|piece| as_number(piece).is_some() || piece.len() > 4 && piece.starts_with(['(', ')']))
}

/// Whether an input is so plainly somebody's example that no rule could single it out.
fn is_example(sample: &Fitting<'_>) -> bool {
    let inputs = sample.own_inputs();
    let is_lone_figure = matches!(inputs, [only] if as_number(only).is_some());
    is_data(inputs)
        && !is_lone_figure
        && (inputs.len() == 1
            || total_rarity(inputs) > ARBITRARY && (sample.is_one_text() || !is_a_scale(inputs)))
}

/// Whether figures only rise or only fall, as the coins, bounds or primes of a real solution do.
fn is_a_scale(values: &[Literal]) -> bool {
    let figures: Option<Vec<f64>> = values.iter().map(|value| as_number(value)).collect();
    figures.is_some_and(|figures| figures.is_sorted() || figures.iter().rev().is_sorted())
}

/// Whether an output has figures that were reckoned from the input.
fn is_worked_out(sample: &Fitting<'_>) -> bool {
    let outputs = &sample.outputs[..];

    is_data(outputs)
        && total_rarity(outputs) >= UNCOMMON
        && total_rarity(&sample.inputs) > TRIVIAL
        && !sample.inputs.iter().all(|input| is_keyword(input))
        && !outputs.iter().all(|output| sample.inputs.contains(output))
}
