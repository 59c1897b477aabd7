//! One file of declared tests, read line by line.

use super::formats::{Demand, Format, Line, Meaning};
use crate::analysis::tests::Mute;
use crate::strings::without_bom;

pub(super) struct Check<'a> {
    pub demand: Demand,
    pub line: usize,
    pub text: &'a str,
    /// The name of the test that it is in. Empty before the first.
    pub test: &'a str,
}

impl Check<'_> {
    pub(super) fn can_fail(&self) -> bool {
        matches!(self.demand, Demand::Exact | Demand::Weak)
    }
}

#[derive(Default)]
pub(super) struct Suite<'a> {
    pub tests: Vec<&'a str>,
    pub checks: Vec<Check<'a>>,
    /// The name of each skipped test, and the line that skips it.
    pub skips: Vec<(&'a str, usize)>,
}

impl<'a> Suite<'a> {
    pub(super) fn read(format: &Format, text: &'a str) -> Self {
        let (mut suite, mut outer, mut section) = (Self::default(), Vec::<(usize, &str)>::new(), "");
        for (whole, line) in without_bom(text).lines().zip(1..) {
            let text = whole.trim();
            if text.is_empty() || text.starts_with('#') || text.starts_with("--") || text.starts_with("//") {
                continue;
            }
            // An item of a YAML list is under its key even if it is indented no further.
            let depth = 2 * (whole.len() - whole.trim_start().len()) + usize::from(text.starts_with("- "));
            outer.truncate(outer.partition_point(|&(above, _)| above < depth));
            section = if whole.starts_with('*') { text } else { section };
            let parent = outer.last().map_or("", |&(_, parent)| parent);
            outer.push((depth, text));
            if let Some(meaning) = (format.read)(&Line { text, parent, section }) {
                suite.add(meaning, line, text);
            }
        }
        suite
    }

    fn add(&mut self, meaning: Meaning<'a>, line: usize, text: &'a str) {
        let test = self.tests.last().copied().unwrap_or_default();
        let check = |demand| Check { demand, line, text, test };
        match meaning {
            Meaning::Test(name) => self.tests.push(name),
            Meaning::SkippedTest(name) => {
                self.tests.push(name);
                self.skips.push((name, line));
            }
            Meaning::Check(demand) => self.checks.push(check(demand)),
            Meaning::Checks(count) => self.checks.extend((0..count).map(|_| check(Demand::Exact))),
            Meaning::Skip => self.skips.push((test, line)),
            Meaning::Muting => {
                if let Some(last) = self.checks.last_mut().filter(|last| last.test == test) {
                    last.demand = Demand::Muted(Mute::Swallowed);
                }
            }
        }
    }
}
