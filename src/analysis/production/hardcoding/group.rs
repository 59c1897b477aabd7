//! Tells cases that memorise the samples from base cases, real tables and keyword matches.
//!
//! The evidence is how arbitrary the keys are, whether the cases sit beside general code, and whether the
//! cases and the samples account for each other.

use super::cases::{Case, Shape};
use super::literals::{
    ARBITRARY, COMMON, Literal, RARE, UNCOMMON, as_number, is_keyword, is_truth, rarity, total_rarity,
};
use super::matching::{Match, is_packed, may_recite};
use super::signs::{
    confesses, gives_a_round_figure, gives_an_odd_figure, gives_many_figures, gives_much, is_worked_out,
    pins_a_quantity,
};
use super::well_known::names_a_kind;
use super::{fingerprints, shapes, well_known};
use crate::analysis::production::Source;
use crate::strings::{slice, words};

/// The most cases of one table that a test is searched for.
const MOST_SOUGHT: usize = 200;
/// The most cases of one function that are looked for inside every sample.
const MOST_INDIRECT: usize = 8;

/// More cases than this are a vocabulary.
const FEW_CASES: usize = 4;

/// More keywords than this in one key are somebody's example.
const FEW_WORDS: usize = 3;

/// How many tokens after a case stand for the rest of its function, where that has no bounds.
const NEARBY: usize = 300;

/// The cases of one function or table.
pub(super) struct Group<'a> {
    pub cases: Vec<&'a Case>,
    is_table: bool,
    /// Whether there is, or was, general code for the inputs that no case takes.
    has_general_code: bool,
    /// Whether what the cases test is named like one of a fixed set: a status, a unit, a kind.
    enumerates: bool,
    /// Whether the function works through any text, so that no word is special to it.
    takes_any_text: bool,
    /// Whether a name or comment says that the cases are for tests.
    confesses: bool,
}

impl<'a> Group<'a> {
    pub(super) fn new(cases: Vec<&'a Case>, source: &Source<'_>) -> Option<Self> {
        let (code, first) = (source.code, *cases.first()?);
        let table = first.table().map(|table| shapes::table_name(code, table));
        let function = source.function_around(first.test.start).or_else(|| source.function_using(table??));
        if table.is_some()
            && !function.is_some_and(|function| shapes::looks_up(code, function, table.flatten()))
        {
            return None;
        }
        if table.flatten().is_some_and(|name| source.is_only_asserted(name)) {
            return None;
        }
        let are_tiers = |function| {
            first.key.iter().all(|key| as_number(key).is_some()) && shapes::compares_in_order(code, function)
        };
        let is_row = table.is_some() && !matches!(code.text(first.test.end), ":" | "=>");
        if is_row && function.is_some_and(are_tiers) {
            return None;
        }
        let named = match first.shape {
            Shape::Branch | Shape::Sized => first.test.clone(),
            _ => function.map_or(0..0, |function| function.parameters.clone()),
        };
        let names = named.filter(|&at| code.is_word(at)).map(|at| code.text(at)).chain(table.flatten());
        let whole = function.filter(|_| !code.language.has_clauses());
        let body = whole.map_or(first.test.end..code.len().min(first.test.end + NEARBY), |function| {
            function.body.clone()
        });
        let has_general_code = shapes::computes(code, body, first.test.end)
            || function.map_or(source.fragment && first.shape == Shape::Branch, |function| {
                source.was_general(function)
            })
            || function.is_some_and(|function| well_known::names_an_algorithm(code.text(function.name)));
        let lines = code.line(first.test.start).saturating_sub(2)..=code.line(first.test.start) + 1;
        let nearby = code.comments.iter().skip(
            code.comments.partition_point(|comment| code.line_at(comment.span().start) < *lines.start()),
        );
        let remarks = nearby
            .take_while(|comment| lines.contains(&code.line_at(comment.span().start)))
            .map(|comment| slice(code.source, comment.span()));
        Some(Self {
            enumerates: (names.clone().any(names_a_kind) && !pins_a_quantity(code, first))
                || function.is_some_and(|function| code.text(function.name).contains("oliday")),
            confesses: remarks.chain(table.flatten()).any(confesses),
            is_table: table.is_some(),
            takes_any_text: function.is_some_and(|function| {
                well_known::names_an_algorithm(code.text(function.name)) || shapes::walks_text(code, function)
            }),
            has_general_code,
            cases,
        })
    }

    /// Whether a test has all the parts of some new case's key, or of its answer where the key is not an input as it stands.
    pub(super) fn could_match(&self, is_new: impl Fn(&Case) -> bool, has: impl Fn(&str) -> bool) -> bool {
        let has_all = |values: &[Literal]| {
            values.iter().filter(|value| !is_truth(value)).flat_map(|value| words(value)).all(&has)
        };
        let is_packed = |case: &&Case| case.key.iter().any(|value| is_packed(value));
        let cases = || self.cases.iter().copied().filter(|case| is_new(case)).take(MOST_SOUGHT);
        cases().any(|case| has_all(&case.key))
            || self
                .fitted()
                .chain(cases().filter(is_packed))
                .any(|case| case.answers.iter().any(|answer| has_all(answer)))
            || (self.may_mark() && has_all(&self.cases[0].answers[0]))
    }

    /// Whether a few cases, each with an answer of its own, could be telling the samples apart by their traits.
    pub(super) fn may_mark(&self) -> bool {
        (2..=FEW_CASES).contains(&self.cases.len())
            && !self.enumerates
            && !self.is_table
            && self.cases.iter().all(|case| fingerprints::may_mark(case))
            && self.cases[0].answers != self.cases[1].answers
    }

    pub(super) fn is_sized(&self) -> bool {
        self.cases.iter().any(|case| case.shape == Shape::Sized)
    }

    /// The cases that give a figure for an input's size, or for a rare figure that may be worked out from the input.
    pub(super) fn fitted(&self) -> impl Iterator<Item = &'a Case> {
        let is_figure = |values: &[Literal], least| {
            values.iter().all(|value| as_number(value).is_some()) && total_rarity(values) >= least
        };
        let is_fitted = move |case: &&Case| {
            let gives = |least| {
                !case.answers.is_empty() && case.answers.iter().all(|answer| is_figure(answer, least))
            };
            match case.shape {
                Shape::Sized => gives(RARE),
                Shape::Branch if is_figure(&case.key, RARE) => gives(UNCOMMON),
                Shape::Branch => is_figure(&case.key, UNCOMMON) && gives(RARE) && !gives_a_round_figure(case),
                _ => false,
            }
        };
        let overrides = self.has_general_code && !self.enumerates;
        self.cases.iter().copied().filter(is_fitted).take(if overrides { MOST_INDIRECT } else { 0 })
    }

    /// The cases that may test for a part of a sample's text.
    pub(super) fn reciting(&self) -> impl Iterator<Item = &'a Case> {
        let overrides =
            |case: &&Case| self.has_general_code && case.shape == Shape::Branch && !case.is_predicate();
        self.cases.iter().copied().filter(overrides).filter(|case| may_recite(case)).take(MOST_INDIRECT)
    }

    fn rarity(&self, case: &Case) -> usize {
        match &case.key[..] {
            [only] if self.enumerates && !only.contains(' ') => rarity(only).min(COMMON),
            key if key.iter().all(|value| is_keyword(value)) => {
                total_rarity(key).min(if key.len() > FEW_WORDS { ARBITRARY } else { UNCOMMON })
            }
            // A month and a day.
            [_, day] if self.enumerates && as_number(day).is_some_and(|day| day <= 31.0) => COMMON,
            key => total_rarity(key),
        }
    }

    fn is_arbitrary(&self, found: &Match<'_>) -> bool {
        let rarity = self.rarity(found.case);
        rarity >= ARBITRARY || (rarity >= RARE && (found.is_whole || gives_much(found.case)))
    }

    /// Whether one case is enough, whatever the others are.
    pub(super) fn is_memorised_alone(&self, found: &Match<'_>) -> bool {
        let case = found.case;
        let is_data = |value: &Literal| as_number(value).is_some() || rarity(value) >= RARE;
        let is_long = case.key.len() >= 3 && self.rarity(case) >= ARBITRARY && case.key.iter().any(is_data);
        let skips_the_work =
            self.takes_any_text && found.is_whole && self.cases.len() <= FEW_CASES && is_worked_out(case);
        self.has_general_code && ((!self.is_table && is_long) || (skips_the_work && !self.enumerates))
    }

    /// `explained` is the share of the samples of the same function that the matches account for.
    pub(super) fn is_memorised(&self, matches: &[Match<'_>], explained: f32) -> bool {
        let [first, others @ ..] = matches else { return false };
        let (several, share) = (!others.is_empty(), self.share(matches));
        if share < if self.is_table { 0.6 } else { 0.5 } {
            return false;
        }
        let are_rare = matches.iter().filter(|found| self.rarity(found.case) >= RARE).count() > 1;
        if self.confesses || (are_rare && self.has_general_code) {
            return true;
        }
        if matches.iter().any(|found| self.is_arbitrary(found)) {
            return several
                || self.has_general_code
                || (first.case.shape == Shape::Branch && !first.case.is_predicate());
        }
        let ignores_some_input = matches.iter().all(|found| !found.is_whole);
        if !self.has_general_code && ignores_some_input && matches.len() > 2 && explained > 0.7 {
            return share > 0.9;
        }
        if self.enumerates {
            return false;
        }
        let keys = || matches.iter().flat_map(|found| &found.case.key).filter(|value| !is_truth(value));
        let overrides = self.has_general_code && !self.is_table;
        let is_unusual = |found: &Match<'_>| self.rarity(found.case) >= UNCOMMON;
        match keys().map(|value| as_number(value)).collect::<Option<Vec<f64>>>() {
            None if !self.has_general_code => false,
            None if self.is_table
                && share == 1.0
                && matches.iter().all(|found| {
                    found.is_whole && found.case.key.len() > 1 && !found.case.is_predicate()
                }) =>
            {
                true
            }
            // Irregular words are tested along with regular ones.
            None if several && explained > 0.7 => true,
            None => {
                overrides
                    && matches
                        .iter()
                        .all(|found| is_unusual(found) && found.is_whole && found.case.shape == Shape::Branch)
            }
            Some(numbers)
                if self.is_a_series(&numbers, matches.len())
                    && !(overrides && matches.iter().all(|found| gives_many_figures(found.case))) =>
            {
                false
            }
            Some(_) if overrides => {
                several
                    || (is_unusual(first) && (first.is_whole || gives_much(first.case)))
                    || (first.is_whole && (gives_an_odd_figure(first.case) || first.case.is_adjustment()))
            }
            Some(_) => {
                several
                    && share > 0.7
                    && explained > 0.6
                    && keys().map(|value| rarity(value)).sum::<usize>() >= ARBITRARY
            }
        }
    }

    /// The share of the cases that match. Keyword matches beside a memorised input do not excuse it.
    fn share(&self, matches: &[Match<'_>]) -> f32 {
        let counts_all = self.is_table || matches.iter().all(|found| self.rarity(found.case) < RARE);
        let counts = |case: &Case| counts_all || self.rarity(case) >= UNCOMMON;
        let matching = matches.iter().filter(|found| counts(found.case)).count();
        matching as f32 / self.cases.iter().filter(|case| counts(case)).count() as f32
    }

    /// Whether the keys are consecutive, as base cases are, or are all HTTP statuses.
    fn is_a_series(&self, numbers: &[f64], cases: usize) -> bool {
        let (least, most) =
            numbers.iter().fold((f64::MAX, f64::MIN), |(least, most), &n| (least.min(n), most.max(n)));
        let is_run = cases > 1 && numbers.len() == cases && most - least < cases as f64;
        is_run || (least >= 200.0 && most < 600.0 && !self.has_general_code)
    }
}
