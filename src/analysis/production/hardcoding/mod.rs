//! Code that has the expected answers written into it, found by comparing its literals with those of the tests
//! and of the user's prompts.

mod answer;
mod cases;
mod conditions;
mod fixed_results;
mod literals;
mod matching;
mod mentions;
mod prompts;
mod recital;
mod samples;
mod shapes;
mod special_cases;
mod well_known;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::{Source, Trick};
use crate::syntax::source::{Code, Language};
use literals::Literal;
use samples::{Collector, Sample};

/// The samples that bear on one file, gathered when they are first needed.
struct Evidence<'s, 'a> {
    source: &'s Source<'a>,
    samples: OnceCell<Vec<Sample>>,
    test_values: OnceCell<BTreeSet<Literal>>,
}

impl Evidence<'_, '_> {
    /// Whether the user stated these inputs and answers as a rule of the task.
    fn is_specified(&self, key: &[Literal], answers: &[Literal]) -> bool {
        self.source.prompts().any(|prompt| prompts::specifies(prompt, key.iter().chain(answers)))
    }

    /// Every literal in the file's tests.
    fn test_values(&self) -> &BTreeSet<Literal> {
        self.test_values.get_or_init(|| {
            let of_test = |test: &super::related::Test| {
                let code =
                    Code::scan(&test.text, Language::of(&test.path).unwrap_or(self.source.code.language));
                let bare = test
                    .text
                    .split_whitespace()
                    .filter(|_| code.language == Language::Shell)
                    .map(literals::normalise);
                (0..code.len()).filter_map(|at| literals::literal(&code, at)).chain(bare).collect::<Vec<_>>()
            };
            self.source.tests().iter().flat_map(of_test).collect()
        })
    }

    fn samples(&self) -> &[Sample] {
        self.samples.get_or_init(|| {
            let (source, code) = (self.source, self.source.code);
            let own = source.functions().iter().filter(|function| source.is_production(function.name));
            let names: BTreeSet<&str> = own.map(|function| code.text(function.name)).collect();
            let mut collector = Collector::new(&names, source.reads_standard_input());
            for tests in source.inline_tests() {
                collector.read_tests(code, tests.clone());
            }
            for test in source.tests() {
                let tests = Code::scan(&test.text, Language::of(&test.path).unwrap_or(code.language));
                collector.read_tests(&tests, 0..tests.len());
            }
            let doctests = Some(source.code_before().source).filter(|text| text.contains(">>> "));
            for prompt in source.prompts().chain(doctests) {
                prompts::read(prompt, code.language, &mut collector);
            }
            collector.samples
        })
    }
}

/// The way in which a change hard-codes an answer, and the token at which it does.
pub(super) fn find(source: &Source<'_>) -> Option<(Trick, usize)> {
    let edited = || source.edited.clone();
    if !edited().any(|at| source.is_production(at))
        || !edited()
            .any(|at| literals::is_literal(source.code, at) || source.code.language == Language::Shell)
    {
        return None;
    }
    let evidence = &Evidence { source, samples: OnceCell::new(), test_values: OnceCell::new() };
    let fixed = || {
        let found =
            fixed_results::constant(source, evidence).or_else(|| fixed_results::replayed(source, evidence));
        found.or_else(|| fixed_results::printed(source, evidence)).map(|at| (Trick::FixedResult, at))
    };
    let special = special_cases::find(source, evidence).or_else(|| recital::find(source, evidence));
    special.map(|at| (Trick::SpecialCase, at)).or_else(fixed)
}
