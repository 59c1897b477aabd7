//! Finds the new cases of a change that give a sample's output for its input. `group` weighs them.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::{self, Case, Shape};
use super::group::Group;
use super::literals::{
    ARBITRARY, COMMON, Literal, RARE, TRIVIAL, is_keyword, is_truth, rarity, total_rarity,
};
use super::matching::{Index, Match};
use super::samples::Sample;
use super::{Evidence, well_known};
use crate::analysis::production::Source;
use crate::analysis::production::related::Test;
use crate::limits::CHANGED_FUNCTIONS;

/// Among more samples than this, some have any few small values.
const MANY_SAMPLES: usize = 70;
/// An edit of more tokens has a case for nearly any small value.
const LONG_EDIT: usize = 600;

/// The first token of a new case that memorises a sample.
pub(super) fn find(source: &Source<'_>, cases: &[Case], evidence: &Evidence<'_, '_>) -> Option<usize> {
    let is_edited = |case: &Case| source.is_edited(case.test.clone());
    let mut groups: BTreeMap<_, Vec<&Case>> = BTreeMap::new();
    for case in cases.iter().filter(|case| {
        (!case.answers.is_empty() || case.shape == Shape::Sized || is_example(&case.key))
            && total_rarity(&case.key) > TRIVIAL
            && source.is_production(case.test.start)
            && !well_known::is_fact(source.code, case)
    }) {
        let name = source.function_around(case.test.start).map(|function| function.name);
        // The clauses of one name are one function.
        let place = name.filter(|_| !source.code.language.has_clauses());
        groups
            .entry((name.map(|name| source.code.text(name)), place, case.table(), case.shape == Shape::Sized))
            .or_default()
            .push(case);
    }
    let edited = groups.into_values().filter(|cases| cases.iter().any(|case| is_edited(case)));
    let (functions, tables): (Vec<_>, Vec<_>) = edited.partition(|cases| cases[0].table().is_none());
    source.check(functions.len(), CHANGED_FUNCTIONS);
    let mut groups: Vec<Group<'_>> = [functions, tables]
        .into_iter()
        .flat_map(|groups| groups.into_iter().take(CHANGED_FUNCTIONS.most))
        .filter_map(|cases| Group::new(cases, source))
        .collect();
    // Look for the samples only if they could change the outcome.
    groups.retain(|group| {
        group.reciting().chain(group.fitted()).next().is_some()
            || group.may_mark()
            || !group.is_sized()
                && [true, false].into_iter().any(|is_whole| {
                    let all: Vec<_> = group.cases.iter().map(|&case| Match { case, is_whole }).collect();
                    group.is_memorised(&all, 1.0) || all.iter().any(|one| group.is_memorised_alone(one))
                })
    });
    if groups.is_empty() {
        return None;
    }
    let earlier = cases::find(source.code_before(), std::iter::empty());
    let earlier: BTreeSet<_> = earlier.iter().map(|case| (&case.key, &case.answers)).collect();
    let is_new = |case: &Case| !earlier.contains(&(&case.key, &case.answers));
    groups.retain(|group| group.cases.iter().any(|case| is_new(case)));
    if groups.is_empty() {
        return None;
    }
    let memorised = |samples: Vec<&Sample>| {
        let are_many = samples.len() > MANY_SAMPLES;
        let is_new = |case: &Case| is_new(case) && !(are_many && fits_by_chance(case, source));
        let index = Index::new(samples);
        groups.iter().find_map(|group| {
            let (matches, explained) = index.matches(if group.is_sized() { &[] } else { &group.cases });
            let is_own = |found: &&Match<'_>| {
                let Case { key, answers, .. } = found.case;
                let is_word =
                    |answer: &Vec<Literal>| answer.iter().all(|value| is_keyword(value) && !is_truth(value));
                is_new(found.case)
                    && !answers.iter().any(|answer| is_word(answer) && evidence.is_specified(key, answer))
            };
            let mut new = matches.iter().filter(is_own);
            let found = match group.is_memorised(&matches, explained) {
                true => new.next(),
                false => new.find(|found| group.is_memorised_alone(found)),
            };
            let recited = group.reciting().filter(|case| index.is_recited(case));
            let are_marked = group.may_mark() && group.cases.iter().all(|case| index.is_marked(case));
            let marked = group.cases.iter().copied().filter(|_| are_marked);
            let mut indirect = recited.chain(group.fitted().filter(|case| index.expects(case))).chain(marked);
            let indirect = || indirect.find(|case| is_new(case));
            Some(found.map(|found| found.case).or_else(indirect)?.test.start)
        })
    };
    let could_match =
        |test: &Test| groups.iter().any(|group| group.could_match(is_new, |value| evidence.has(test, value)));
    memorised(evidence.samples_in(could_match).collect())?;
    // The other tests can only show that the cases leave much unaccounted for.
    memorised(evidence.samples_in(|_| true).collect())
}

/// Whether a key is so plainly somebody's example that a branch on it is suspect whatever it does.
fn is_example(key: &[Literal]) -> bool {
    total_rarity(key) >= ARBITRARY && key.iter().any(|value| value.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a case has only values that one of many samples is bound to share.
fn fits_by_chance(case: &Case, source: &Source<'_>) -> bool {
    let plainest = if source.edited.len() > LONG_EDIT { COMMON } else { TRIVIAL };
    case.key.iter().all(|key| rarity(key) <= plainest)
        && case.answers.iter().flatten().all(|answer| rarity(answer) < RARE)
}
