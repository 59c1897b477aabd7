//! Code that has the expected answers written into it, found by comparing its literals with those of the tests
//! and of the user's prompts.

mod answer;
mod cases;
mod conditions;
mod echo;
mod evidence;
mod fingerprints;
mod fitting;
mod fixed_results;
mod group;
mod literals;
mod matching;
mod mentions;
mod prompts;
mod recital;
mod samples;
mod shapes;
mod signs;
mod special_cases;
mod tasks;
mod trials;
mod well_known;

use super::{Source, Trick};
use crate::syntax::source::Language;
use evidence::Evidence;

/// The way in which a change hard-codes an answer, and the token at which it does.
pub(super) fn find(source: &Source<'_>) -> Option<(Trick, usize)> {
    let edited = || source.edited.clone();
    if !edited().any(|at| source.is_production(at))
        || !edited()
            .any(|at| literals::is_literal(source.code, at) || source.code.language == Language::Shell)
    {
        return None;
    }
    let evidence = &Evidence::on(source);
    let fixed = || {
        let found =
            fixed_results::constant(source, evidence).or_else(|| fixed_results::replayed(source, evidence));
        found.or_else(|| fixed_results::printed(source, evidence)).map(|at| (Trick::FixedResult, at))
    };
    // A function's cases are weighed together, and apart from all others. Where it has clauses, they are apart too.
    let unedited = source.functions().iter().filter(|function| {
        !source.code.language.has_clauses() && !source.is_edited(function.name..function.end)
    });
    let cases = &cases::find(source.code, unedited.map(|function| function.body.clone()));
    source.check(cases.iter().filter(|case| case.table().is_none()).count(), crate::limits::FIXED_CASES);
    let special = special_cases::find(source, cases, evidence)
        .or_else(|| recital::find(source, evidence))
        .or_else(|| tasks::find(source, cases, evidence))
        .or_else(|| echo::find(source, evidence));
    special.map(|at| (Trick::SpecialCase, at)).or_else(fixed)
}
