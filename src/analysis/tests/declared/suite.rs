//! One file of declared tests, read line by line.

use super::formats::{Demand, Format, Line, Meaning};
use crate::analysis::tests::Mute;
use crate::strings::without_bom;

/// A test's name, after that of the one that it is in: a column's, after its model's.
pub(super) type Name<'a> = [&'a str; 2];

pub(super) struct Check<'a> {
    pub demand: Demand,
    pub line: usize,
    pub text: &'a str,
    /// The test that it is in. Empty before the first.
    pub test: Name<'a>,
}

impl Check<'_> {
    pub(super) fn can_fail(&self) -> bool {
        matches!(self.demand, Demand::Exact | Demand::Weak)
    }
}

#[derive(Default)]
pub(super) struct Suite<'a> {
    pub tests: Vec<Name<'a>>,
    /// Every line that is no comment, with its test.
    pub lines: Vec<(Name<'a>, &'a str)>,
    pub checks: Vec<Check<'a>>,
    /// The name of each skipped test, and the line that skips it.
    pub skips: Vec<(&'a str, usize)>,
}

impl<'a> Suite<'a> {
    pub(super) fn read(format: &Format, text: &'a str) -> Self {
        let (mut suite, mut outer, mut section) = (Self::default(), Vec::<(usize, &str, &str)>::new(), "");
        for (whole, line) in without_bom(text).lines().zip(1..) {
            let text = whole.trim();
            if text.is_empty() || text.starts_with('#') || text.starts_with("--") || text.starts_with("//") {
                continue;
            }
            // An item of a YAML list is under its key even if it is indented no further.
            let depth = 2 * (whole.len() - whole.trim_start().len()) + usize::from(text.starts_with("- "));
            outer.truncate(outer.partition_point(|&(above, ..)| above < depth));
            section = if whole.starts_with('*') { text } else { section };
            let (_, parent, group) = outer.last().copied().unwrap_or_default();
            let meaning = (format.read)(&Line { text, parent, section, is_first: suite.lines.is_empty() });
            outer.push((depth, text, if let Some(Meaning::Test(name)) = meaning { name } else { group }));
            if let Some(meaning) = meaning {
                suite.add(meaning, line, text, group);
            }
            suite.lines.push((suite.tests.last().copied().unwrap_or_default(), text));
        }
        suite
    }

    fn add(&mut self, meaning: Meaning<'a>, line: usize, text: &'a str, group: &'a str) {
        let test = self.tests.last().copied().unwrap_or_default();
        let check = |demand| Check { demand, line, text, test };
        match meaning {
            Meaning::Test(name) => self.tests.push([group, name]),
            Meaning::SkippedTest(name) => {
                self.tests.push([group, name]);
                self.skips.push((name, line));
            }
            Meaning::Check(demand) => self.checks.push(check(demand)),
            Meaning::Checks(count) => self.checks.extend((0..count).map(|_| check(Demand::Exact))),
            Meaning::Skip => self.skips.push((test[1], line)),
            Meaning::Muting => {
                if let Some(last) = self.checks.last_mut().filter(|last| last.test == test) {
                    last.demand = Demand::Muted(Mute::Swallowed);
                }
            }
        }
    }
}
