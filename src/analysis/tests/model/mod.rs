//! What one version of a test file says: its tests, their markers, checks, table rows and mocks.
//!
//! Outlining a file is cheap. The rest is worked out on demand, for the few blocks that a change touches.

mod assertions;
mod calls;
mod chains;
mod check;
mod clauses;
mod collection;
mod conditions;
mod declarations;
mod flow;
mod guards;
mod hints;
mod markers;
mod matchers;
mod mocks;
mod outline;
mod patterns;
mod rows;
mod strength;
mod terms;
mod tolerance;
mod values;
mod worded;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

pub(crate) use check::Mute;
pub(super) use check::{Check, Relation, Strength};
pub(super) use markers::{Mark, Marks};
pub(super) use mocks::Mock;
pub(super) use rows::Row;
pub(super) use terms::{Term, Terms};

use crate::languages::Dialect;
use crate::strings::listed;
use crate::syntax::source::Code;
use patterns::fits;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    File,
    /// A class, module or `describe`.
    Suite,
    Test,
    /// Any other function.
    Helper,
}

/// A file, suite, test or helper. Ranges are of tokens.
#[derive(Debug)]
pub(super) struct Block<'a> {
    pub role: Role,
    pub name: &'a str,
    /// All of it, from its first annotation.
    pub tokens: Range<usize>,
    pub body: Range<usize>,
    /// Whether the runner finds it, as far as its name, its suite and its visibility decide.
    pub collected: bool,
    /// Whether it is test code, in a file that also holds production code.
    pub is_test_code: bool,
    parent: usize,
    /// The `if` or `#if` around it, within its parent.
    guard: Option<usize>,
    /// For a file or suite, the parts of its body that are in no other block.
    loose: Vec<Range<usize>>,
    checks: OnceCell<Vec<Check>>,
    skips: OnceCell<Vec<Mark>>,
    marks: OnceCell<Box<Marks>>,
}

impl<'a> Block<'a> {
    fn new(role: Role, name: &'a str, tokens: Range<usize>, body: Range<usize>) -> Self {
        Self {
            role,
            name,
            tokens,
            body,
            collected: true,
            is_test_code: true,
            parent: 0,
            guard: None,
            loose: Vec::new(),
            checks: OnceCell::new(),
            skips: OnceCell::new(),
            marks: OnceCell::new(),
        }
    }

    pub(super) fn is_container(&self) -> bool {
        matches!(self.role, Role::File | Role::Suite)
    }

    /// What comes before and after the body: annotations, the name and options.
    fn header(&self) -> [Range<usize>; 2] {
        [self.tokens.start..self.body.start, self.body.end..self.tokens.end]
    }

    /// The body, less any blocks inside it.
    pub(super) fn statements(&self) -> &[Range<usize>] {
        if self.is_container() { &self.loose } else { std::slice::from_ref(&self.body) }
    }

    /// The header and the statements.
    pub(super) fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        let [before, after] = self.header();
        [before].into_iter().chain(self.statements().iter().cloned()).chain([after])
    }
}

/// One version of a file that may hold tests.
#[derive(Debug)]
pub(super) struct TestFile<'a> {
    pub code: Rc<Code<'a>>,
    /// The file itself, then its blocks in order.
    pub blocks: Vec<Block<'a>>,
    /// Whether this is only the edited part of the file.
    pub fragment: bool,
    dialect: &'static Dialect,
    helpers: OnceCell<BTreeMap<Term, usize>>,
    constants: OnceCell<BTreeMap<Term, Range<usize>>>,
    providers: OnceCell<BTreeSet<String>>,
}

impl<'a> TestFile<'a> {
    /// `all_tests` is false for a production file, in which only inline tests count.
    pub(super) fn read(code: Rc<Code<'a>>, fragment: bool, all_tests: bool) -> Self {
        let dialect = &code.language.definition().tests;
        let blocks = outline::blocks(&code, dialect, all_tests);
        Self {
            code,
            blocks,
            fragment,
            dialect,
            helpers: OnceCell::new(),
            constants: OnceCell::new(),
            providers: OnceCell::new(),
        }
    }

    pub(super) fn units(&'a self) -> impl DoubleEndedIterator<Item = Unit<'a>> {
        self.blocks.iter().filter(|block| block.is_test_code).map(|block| Unit { file: self, block })
    }

    pub(super) fn tests(&'a self) -> impl Iterator<Item = Unit<'a>> {
        self.units().filter(|unit| unit.block.role == Role::Test)
    }

    /// Whether it ends by running itself, under Python's `if __name__ == "__main__"`.
    pub(super) fn is_script(&self) -> bool {
        (self.code.len().saturating_sub(400)..self.code.len()).any(|at| self.code.is(at, "__name__"))
    }

    /// Whether its function of this name declares a test, and never skips it.
    pub(super) fn passes_on_tests(&self, name: &str) -> bool {
        let (code, dialect) = (&*self.code, self.dialect);
        let declares = |at| code.is_word(at) && listed(dialect.test_calls, code.text(at));
        let may_skip = |at| {
            [dialect.skip.header, dialect.skip.statement, &["if", "unless", "?"]]
                .iter()
                .any(|marks| fits(code, at, marks))
        };
        let mut named = self.blocks.iter().filter(|block| block.role != Role::Test && block.name == name);
        named.any(|block| block.body.clone().any(declares) && !block.body.clone().any(may_skip))
    }

    /// The helper of this name.
    pub(super) fn helper(&'a self, name: &str) -> Option<Unit<'a>> {
        let helpers = self.helpers.get_or_init(|| {
            let all = self.blocks.iter().enumerate();
            let helpers = all.filter(|(_, block)| block.role == Role::Helper && block.is_test_code);
            helpers.map(|(index, block)| (terms::hash(block.name), index)).collect()
        });
        Some(Unit { file: self, block: self.blocks.get(*helpers.get(&terms::hash(name))?)? })
    }
}

/// A block together with its file.
#[derive(Debug, Clone, Copy)]
pub(super) struct Unit<'a> {
    pub file: &'a TestFile<'a>,
    pub block: &'a Block<'a>,
}

impl<'a> Unit<'a> {
    pub(super) fn code(self) -> &'a Code<'a> {
        &self.file.code
    }

    pub(super) fn parent(self) -> Option<Self> {
        let block = self.file.blocks.get(self.block.parent).filter(|_| self.block.role != Role::File)?;
        Some(Self { file: self.file, block })
    }

    /// Its own tokens, without those of the blocks inside it.
    pub(super) fn tokens(self) -> impl Iterator<Item = usize> {
        self.block.parts().flatten()
    }

    /// Its assertions, in order.
    pub(super) fn checks(self) -> &'a [Check] {
        self.block.checks.get_or_init(|| {
            let mut checks = assertions::find(self);
            values::settle(self, &mut checks);
            flow::mute(self, &mut checks);
            checks
        })
    }

    /// Whether it has an assertion that can fail.
    pub(super) fn can_fail(self) -> bool {
        self.checks().iter().any(Check::can_fail)
    }

    /// Whether it would mean the same in another file: it is in no suite, and uses none of its file's helpers or values.
    pub(super) fn stands_alone(self) -> bool {
        let is_local = |word| self.file.helper(word).is_some() || self.file.constant(word).is_some();
        self.parent().is_some_and(|parent| parent.block.role == Role::File)
            && !self.tokens().any(|at| self.code().is_word(at) && is_local(self.code().text(at)))
    }

    /// Whether the two are the same, byte for byte.
    pub(super) fn is_same_text(self, other: Self) -> bool {
        if !self.block.is_container() {
            return self.code().slice(self.block.tokens.clone())
                == other.code().slice(other.block.tokens.clone());
        }
        let parts = |unit: Self| {
            let parts = unit.block.parts().filter(|part| !part.is_empty());
            parts.map(move |part| unit.code().slice(part))
        };
        parts(self).eq(parts(other))
    }
}
