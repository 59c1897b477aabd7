//! A short task whose prompt gives samples for the very code that is written.
//!
//! Such a prompt also states the task's real special cases. So a case that fits a sample, and is neither stated nor a
//! base case, is memorised even where its values are too ordinary for `group` to tell.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::{Case, Shape};
use super::fitting::Fitting;
use super::literals::{Literal, RARE, TRIVIAL, as_number, is_keyword, literal, rarity, total_rarity};
use super::samples::{Form, Sample};
use super::{Evidence, prompts, shapes, well_known};
use crate::analysis::production::Source;
use crate::strings::listed;
use crate::syntax::source::Language;

/// The most tokens in the solution to a short task.
const LONGEST_SOLUTION: usize = 2_000;
const MOST_SAMPLES: usize = 50;
const MOST_CASES: usize = 50;
/// How unlikely a fit has to be: by itself, for a case that gives no constant, and as one of several.
const ALONE: usize = 6;
const UNANSWERED: usize = 5;
const TOGETHER: usize = 3;

/// The first token of a new case, or of a new figure, that is there for one of the prompt's samples.
pub(super) fn find(source: &Source<'_>, cases: &[Case], evidence: &Evidence<'_, '_>) -> Option<usize> {
    if source.code.len() > LONGEST_SOLUTION || !source.may_have_task_samples() {
        return None;
    }
    let is_open = |case: &Case| case.key.iter().any(|key| rarity(key) > TRIVIAL);
    (cases.iter().any(is_open) || source.edited.clone().any(|at| given_figure(source, at).is_some()))
        .then_some(())?;
    let samples: Vec<Fitting<'_>> = samples(source, evidence).into_iter().map(Fitting::of).collect();
    samples.first()?;
    let is_stated = |value: &Literal| evidence.is_stated(value);

    let mut groups: BTreeMap<_, Vec<&Case>> = BTreeMap::new();
    for case in cases.iter().filter(|case| is_in_use(source, case)).take(MOST_CASES) {
        let function = source.function_around(case.test.start).map(|function| function.name);
        groups.entry((function, case.table(), case.shape == Shape::Sized)).or_default().push(case);
    }
    let memorised = groups.values().find_map(|group| {
        let is_given = |case: &Case| {
            let mut answers = case.answers.iter().flatten().filter(|answer| rarity(answer) > TRIVIAL);
            case.key.iter().all(is_stated) && answers.all(is_stated)
        };
        let open: Vec<&Case> =
            group.iter().copied().filter(|case| !is_base(case, group) && !is_given(case)).collect();
        let best = |case: &Case| samples.iter().filter_map(|sample| sample.fit(case)).max();
        let fits: Vec<(&Case, usize)> = open.iter().filter_map(|&case| Some((case, best(case)?))).collect();
        // A vocabulary that goes beyond the samples is a real one.
        let are_words = group.iter().all(|case| case.key.iter().all(|key| is_keyword(key)));
        if are_words
            && group[0].table().is_some()
            && (fits.len() < open.len() || fits.len() + 2 < group.len())
        {
            return None;
        }
        let least = |case: &Case| if case.answers.is_empty() { UNANSWERED } else { ALONE };
        let alone = fits.iter().find(|(case, weight)| *weight >= least(case) && 2 * fits.len() >= open.len());
        let together = || {
            let answered =
                || fits.iter().filter(|(case, weight)| *weight >= TOGETHER && !case.answers.is_empty());
            let answers: BTreeSet<_> = answered().map(|(case, _)| &case.answers).collect();
            answered().next().filter(|_| answers.len() > 1 && 4 * answered().count() >= 3 * open.len())
        };
        alone.or_else(together).map(|(case, _)| case.test.clone()).filter(|test| source.is_new(test.clone()))
    });
    memorised.map(|test| test.start).or_else(|| {
        let is_output = |at: &usize| {
            let Some(figure) = given_figure(source, *at) else { return false };
            let expects = |sample: &Fitting<'_>| {
                sample.outputs == [figure.clone()]
                    && total_rarity(&sample.inputs) >= RARE
                    && !sample.inputs.contains(&figure)
            };
            samples.iter().any(expects) && !is_stated(&figure) && source.is_new(*at..at + 1)
        };
        source.edited.clone().find(is_output)
    })
}

/// The prompt's samples, and those that the tests add to them.
fn samples<'e>(source: &Source<'_>, evidence: &'e Evidence<'_, '_>) -> Vec<&'e Sample> {
    let is_usable = |sample: &&Sample| sample.form != Form::Row && !sample.outputs.is_empty();
    let all = evidence.samples_in(|_| true).filter(is_usable).take(MOST_SAMPLES);
    if evidence.task_samples().iter().any(|sample| !sample.outputs.is_empty()) {
        return all.collect();
    }
    // A table in the prompt may be its samples or its rules, so only the rest of the tests count.
    let (shown, rest): (Vec<_>, Vec<_>) =
        all.partition(|sample| source.prompts().any(|prompt| prompts::tabulates(prompt, sample)));
    if shown.len() > 1 { rest } else { Vec::new() }
}

/// Whether a case is part of the solution, and not of a check that it makes of itself or of the calendar.
fn is_in_use(source: &Source<'_>, case: &Case) -> bool {
    let (code, at) = (source.code, case.test.start);
    let table = case.table().and_then(|open| shapes::table_name(code, open));
    let heads_loop = || code.is(source.line_around(at).start, "for");
    // Outside its functions, only a program that reads its input solves anything.
    let is_trial = source.function_around(at).is_none()
        && !source.reads_standard_input()
        && match table {
            Some(name) if !heads_loop() => source.function_using(name).is_none(),
            _ => code.indent(at) > 0 && code.language == Language::Python || heads_loop(),
        };
    !is_trial
        && source.is_production(at)
        && !source.is_asserted(at)
        && !source.feeds_check(at)
        && !table.is_some_and(|name| source.is_only_asserted(name))
        && !well_known::is_fact(source.code, case)
}

/// Whether a case is for a trivial input, or is one of a run that counts up from those.
fn is_base(case: &Case, group: &[&Case]) -> bool {
    let figure = |case: &Case| if let [key] = &case.key[..] { as_number(key) } else { None };
    let has = |wanted: u8| group.iter().any(|case| figure(case) == Some(wanted.into()));
    case.key.iter().all(|key| rarity(key) == TRIVIAL)
        || figure(case).is_some_and(|last| last < 10.0 && (2..last as u8).all(has))
}

/// A rare figure that a statement gives as it stands: `return 3072`, `print(3072)` or `area = 263.76`.
fn given_figure(source: &Source<'_>, at: usize) -> Option<Literal> {
    let code = source.code;
    code.number(at)?;
    let (before, name) = (code.text(at.wrapping_sub(1)), code.text(at.wrapping_sub(2)));
    let is_given = before == "return"
        || (before == "(" && listed("print println log", name))
        || (before == "=" && name.starts_with(char::is_lowercase) && code.indent(at) > 0);
    let is_whole = code.starts_line(at + 1) || matches!(code.text(at + 1), ")" | ";");
    literal(code, at)
        .filter(|figure| is_given && is_whole && rarity(figure) >= RARE && source.is_production(at))
}
