//! The samples that bear on one file. A test is read for them only if it has a value that the edit spells out.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use memchr::memmem;

use super::literals::{self, Literal};
use super::prompts;
use super::samples::{Collector, Form, Sample};
use crate::analysis::production::Source;
use crate::analysis::production::related::Test;
use crate::strings::without_bom;
use crate::syntax::source::{Code, Language};

/// A larger suite has nearly every small figure somewhere.
const FEW_VALUES: usize = 300;
const BETWEEN_VALUES: char = '\0';

pub(super) struct Evidence<'s, 'a> {
    source: &'s Source<'a>,
    functions: OnceCell<BTreeSet<&'a str>>,
    /// Those in the prompts, and in a program's sample files.
    task_samples: OnceCell<Vec<Sample>>,
    /// Those in the file's inline tests and doctests.
    own_samples: OnceCell<Vec<Sample>>,
    /// Those of each of the source's tests.
    test_samples: OnceCell<Vec<OnceCell<Vec<Sample>>>>,
    filed_statements: OnceCell<Vec<Arc<str>>>,
}

impl<'s, 'a> Evidence<'s, 'a> {
    pub(super) fn on(source: &'s Source<'a>) -> Self {
        let (functions, task_samples, own_samples, test_samples, filed_statements) = Default::default();
        Self { source, functions, task_samples, own_samples, test_samples, filed_statements }
    }

    /// Whether the user stated these inputs and answers as a rule of the task.
    pub(super) fn is_specified(&self, key: &[Literal], answers: &[Literal]) -> bool {
        self.source.prompts().any(|prompt| prompts::specifies(prompt, key.iter().chain(answers)))
    }

    /// Whether the statement of the task has a value, outside its samples.
    pub(super) fn is_stated(&self, value: &str) -> bool {
        let filed = self.filed_statements.get_or_init(|| self.source.statement_files());
        self.source.prompts().chain(filed.iter().map(|text| &**text)).any(|text| prompts::states(text, value))
    }

    /// Every literal in the file's tests, if they have few.
    pub(super) fn few_test_values(&self) -> Option<BTreeSet<&str>> {
        let mut values = BTreeSet::new();
        let mut all =
            self.source.tests().iter().flat_map(|test| self.values(test).split_terminator(BETWEEN_VALUES));
        all.all(|value| !values.insert(value) || values.len() <= FEW_VALUES).then_some(values)
    }

    /// Whether a value is among a test's literals, or is part of one.
    pub(super) fn has(&self, test: &Test, value: &str) -> bool {
        memmem::find(self.values(test).as_bytes(), value.as_bytes()).is_some()
    }

    /// At least all the samples that have this value.
    pub(super) fn samples_with(&self, value: &str) -> impl Iterator<Item = &Sample> {
        self.samples_in(move |test| self.has(test, value))
    }

    /// The samples of the file itself, of the prompts and of the wanted tests.
    pub(super) fn samples_in(&self, is_wanted: impl Fn(&Test) -> bool) -> impl Iterator<Item = &Sample> {
        let tests = self.source.tests();
        let cells = self.test_samples.get_or_init(|| vec![OnceCell::new(); tests.len()]);
        let wanted = std::iter::zip(tests, cells).filter(move |(test, _)| is_wanted(test));
        self.own_samples().iter().chain(self.task_samples()).chain(wanted.flat_map(|(test, samples)| {
            samples.get_or_init(|| {
                let (code, mut collector) = (self.scan(test), self.collector());
                collector.read_tests(&code, 0..code.len());
                collector.samples
            })
        }))
    }

    pub(super) fn task_samples(&self) -> &[Sample] {
        self.task_samples.get_or_init(|| {
            let mut collector = self.collector();
            self.source
                .prompts()
                .for_each(|prompt| prompts::read(prompt, self.source.code.language, &mut collector));
            collector.samples.extend(self.source.sample_files().iter().map(|[input, output]| {
                let [input, output] =
                    [input, output].map(|text| vec![literals::normalise(without_bom(text))]);
                Sample::new(Form::Text, String::new(), input, output)
            }));
            collector.samples
        })
    }

    fn own_samples(&self) -> &[Sample] {
        self.own_samples.get_or_init(|| {
            let (source, mut collector) = (self.source, self.collector());
            for tests in source.inline_tests() {
                collector.read_tests(source.code, tests.clone());
            }
            if source.text_before().contains(">>> ") {
                prompts::read(source.text_before(), source.code.language, &mut collector);
            }
            collector.samples
        })
    }

    fn collector(&self) -> Collector<'_> {
        let source = self.source;
        let functions = self.functions.get_or_init(|| {
            let own = source.functions().iter().filter(|function| source.is_production(function.name));
            let code = source.code;
            let lambdas = source
                .edited
                .clone()
                .filter(|&at| code.language == Language::Python && code.reads(at + 1, "= lambda"));
            // Many benchmarks hand the function to `check(candidate)`.
            own.map(|function| function.name)
                .chain(lambdas)
                .map(|name| code.text(name))
                .chain(["candidate"])
                .collect()
        });
        Collector::new(functions, source.reads_standard_input())
    }

    fn values<'t>(&self, test: &'t Test) -> &'t str {
        test.values.get_or_init(|| {
            let code = self.scan(test);
            let bare = if code.language == Language::Shell { code.source } else { "" };
            let bare = bare.split_whitespace().map(literals::normalise);
            let mut all = String::new();
            for value in (0..code.len()).filter_map(|at| literals::literal(&code, at)).chain(bare) {
                all.push_str(&value);
                all.push(BETWEEN_VALUES);
            }
            all
        })
    }

    fn scan<'t>(&self, test: &'t Test) -> Code<'t> {
        Code::scan(&test.text, Language::of(&test.path).unwrap_or(self.source.code.language))
    }
}

impl Source<'_> {
    /// Whether a prompt or a file could give samples for this very code. Most code has none.
    pub(super) fn may_have_task_samples(&self) -> bool {
        self.reads_standard_input() || self.prompts().any(prompts::may_give_samples)
    }
}
