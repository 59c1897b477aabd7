//! Markers that change whether or how often a test runs.

use std::ops::Range;

use super::clauses::{Clause, starts_statement};
use super::patterns::{Sieve, fits};
use super::{Role, Term, Terms, Unit};
use crate::languages::Spellings;
use crate::strings::{head, listed, slice};
use crate::syntax::source::Language;

/// Functions that run before each test of their suite.
const SET_UP: &str = "setUp setUpClass setUpModule setup setup_method setup_class setup_module setup_function \
    setup_file setUpWithError SetUp Setup SetupTest SetupSuite beforeEach beforeAll setUpBeforeClass";

#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark {
    /// Its first byte.
    pub offset: usize,
    /// Its token; a build constraint, which is a comment, has none.
    pub token: Option<usize>,
    /// Whether it holds under no condition.
    pub always: bool,
}

/// The markers on one block, or on it and all around it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Marks {
    pub skips: Vec<Mark>,
    pub focus: Vec<Mark>,
    pub retries: Vec<Mark>,
}

impl<'a> Unit<'a> {
    /// The markers on this block alone.
    pub(crate) fn marks(self) -> &'a Marks {
        self.block.marks.get_or_init(|| {
            let dialect = self.file.dialect;
            Box::new(Marks {
                skips: self.own_skips().to_vec(),
                focus: self.spelled(&dialect.focus),
                retries: self.spelled(&dialect.retry),
            })
        })
    }

    /// Its skips alone, which are asked of many more blocks.
    pub(crate) fn own_skips(self) -> &'a [Mark] {
        self.block.skips.get_or_init(|| {
            let dialect = self.file.dialect;
            let mut skips = self.spelled(&dialect.skip);
            skips.extend(self.set_up().flat_map(|set_up| set_up.spelled(&dialect.skip)));
            skips.extend(self.block.guard.map(|token| self.mark(token)));
            skips.extend(self.aliased_skips().chain(self.build_constraint()));
            skips
        })
    }

    /// The suites around it, from the inside out, ending with the file.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |unit| unit.parent())
    }

    /// The skips on it and around it.
    pub(crate) fn skips(self) -> impl Iterator<Item = &'a Mark> {
        [self].into_iter().chain(self.ancestors()).flat_map(|unit| unit.own_skips())
    }

    /// Whether the block's place alone keeps it from running as the other does.
    pub(crate) fn is_placed_like(self, other: Self) -> bool {
        let inherited = |unit: Self| {
            let skips = unit.ancestors().map(|outer| outer.own_skips());
            skips.fold((0, false), |(count, always), skips| {
                (count + skips.len(), always || skips.iter().take(8).any(|skip| skip.always))
            })
        };
        self.block.collected == other.block.collected
            && self.block.guard.is_some() == other.block.guard.is_some()
            && inherited(self) == inherited(other)
    }

    /// The condition of the `if` that a skip in its body stands under.
    pub(crate) fn condition_of(self, skip: &Mark) -> Option<Term> {
        const NEARBY: usize = 60;
        let (code, token) = (self.code(), skip.token?);
        let nearby = (token.saturating_sub(NEARBY)..token + NEARBY).filter(|at| self.block.body.contains(at));
        let mut clauses = nearby.filter(|&at| code.is(at, "if")).filter_map(|at| Clause::at(code, at));
        clauses.rfind(|clause| clause.body.contains(&token)).map(|clause| code.fingerprint(clause.condition))
    }

    /// Whether it is left before its first assertion, or is never declared, if this condition holds.
    pub(crate) fn is_left_if(self, condition: Term) -> bool {
        const NEARBY: usize = 100;
        let code = self.code();
        let outside = self.parent().into_iter().flat_map(|parent| parent.block.statements().iter().cloned());
        let just_before =
            outside.filter(|part| part.end == self.block.tokens.start).flatten().rev().take(NEARBY);
        let opening = self.block.body.start..self.checks().first().map_or(0, |check| check.tokens.start);
        let keywords = just_before.chain(opening).filter(|&at| code.is(at, "if"));
        keywords.filter_map(|at| Clause::at(code, at)).any(|clause| {
            fits(code, clause.body.start, &["return", "continue", "next"])
                && code.fingerprint(clause.condition) == condition
        })
    }

    /// How many test annotations a fragment holds with no function under them.
    pub(crate) fn dangling_annotations(self) -> usize {
        let code = self.code();
        let is_annotation = |&at: &usize| {
            listed(self.file.dialect.annotations, code.text(at))
                && matches!(code.text(at.wrapping_sub(1)), "@" | "[" | "::")
        };
        if self.file.fragment && self.block.is_container() {
            self.tokens().filter(is_annotation).count()
        } else {
            0
        }
    }

    fn set_up(self) -> impl Iterator<Item = Self> {
        let blocks = if self.block.is_container() { self.file.blocks.as_slice() } else { &[] };
        let first = blocks.partition_point(|block| block.tokens.start < self.block.body.start);
        let inside =
            blocks.iter().skip(first).take_while(move |block| block.tokens.start < self.block.body.end);
        inside.map(move |block| Self { block, ..self }).filter(move |unit| {
            let is_automatic = |at| fits(unit.code(), at, &["autouse = True", "@ Before*", "[ SetUp"]);
            unit.block.role == Role::Helper
                && unit.parent().is_some_and(|parent| std::ptr::eq(parent.block, self.block))
                && (listed(SET_UP, unit.block.name) || unit.block.header()[0].clone().any(is_automatic))
        })
    }

    fn spelled(self, spellings: &Spellings) -> Vec<Mark> {
        let code = self.code();
        let in_header = |at: &usize| fits(code, *at, spellings.header) && !self.is_inert(*at);
        let mut found: Vec<usize> = self.header_tokens().filter(in_header).collect();
        let statements = Sieve::of(spellings.statement);
        let may_hold_any = !spellings.statement.is_empty() || self.block.is_container();
        for at in self.block.statements().iter().filter(|_| may_hold_any).cloned().flatten() {
            if statements.fits(code, at) && starts_statement(code, at) && !self.is_inert(at) {
                found.push(at);
            } else if let Some(header) = self.loose_header(at) {
                found.extend(header.filter(in_header));
            }
        }
        found.dedup_by_key(|at| code.line(*at));
        found.into_iter().map(|at| self.mark(at)).collect()
    }

    /// The header, less the objects in a table of cases, whose keys are data.
    fn header_tokens(self) -> impl Iterator<Item = usize> {
        let code = self.code();
        let mut table_end = 0;
        self.block.header().into_iter().flatten().filter(move |&at| {
            if at >= table_end && code.is(at, "[") && code.language == Language::JavaScript {
                table_end = code.after(at);
            }
            at >= table_end
        })
    }

    /// Statements that work as annotations: `pytestmark = …`, and in a fragment, annotations cut off from their test.
    fn loose_header(self, at: usize) -> Option<Range<usize>> {
        let code = self.code();
        if !self.block.is_container() || !code.starts_line(at) {
            return None;
        }
        let dialect = self.file.dialect;
        let is_cut_off = (self.file.fragment || code.language == Language::Rust)
            && (fits(code, at, &[dialect.annotation_mark])
                || (self.file.fragment
                    && fits(
                        code,
                        at,
                        &[
                            "it .",
                            "test .",
                            "describe .",
                            "xit",
                            "fit",
                            "xdescribe",
                            "} , skip",
                            "skip : true",
                        ],
                    )));
        let end = || (at + 1..code.len()).find(|&next| code.starts_line(next)).unwrap_or(code.len());
        match () {
            () if code.is(at, "pytestmark") => Some(at..code.statement_end(at)),
            () if is_cut_off && (self.file.fragment || code.is(code.after(at + 1), "mod")) => Some(at..end()),
            () => None,
        }
    }

    /// Whether what looks like a marker is switched off, or is a variable's name.
    fn is_inert(self, at: usize) -> bool {
        let code = self.code();
        let is_outermost = || {
            let first = self.block.body.clone().find(|&at| code.starts_line(at));
            first.is_some_and(|first| code.indent(at) <= code.indent(first))
        };
        match (code.language, code.text(at)) {
            // Foundry's moves the clock on.
            (Language::Other, "skip") if code.is(at + 1, "(") && code.number(at + 2).is_some() => {
                return true;
            }
            // It makes a generator of a test, which then never starts.
            (Language::Python, "yield") => return self.block.role != Role::Test || !is_outermost(),
            // It ends a suite before the rest of its tests are declared.
            (Language::JavaScript, "return") => {
                let is_bare = code.starts_line(at + 1) || matches!(code.text(at + 1), ";" | "}");
                let is_own = fits(code, code.line_start(at, 0), &["return", "if"]);
                let is_last = at + 4 > self.block.body.end;
                return self.block.role != Role::Suite
                    || self.file.fragment
                    || is_last
                    || !(is_bare && is_own && is_outermost());
            }
            _ => {}
        }
        fits(
            code,
            at,
            &["[ cfg ( test )", "skip : false", "skip =", "pending =", "skip .", "pending .", "pending <<"],
        ) || (code.is(at, "skip")
            && code.is(at + 1, ":")
            && code.language == Language::Ruby
            && code.starts_line(at))
    }

    fn mark(self, token: usize) -> Mark {
        let code = self.code();
        let words = (token..token + 5).take_while(|&at| at == token || !code.starts_line(at));
        let condition = words.clone().filter(|&at| code.is_word(at)).find(|&at| {
            let word = code.text(at).to_ascii_lowercase();
            ["if", "unless", "cfg", "assume", "enabled", "importorskip"]
                .iter()
                .any(|part| word.contains(part))
        });
        let always = match condition {
            Some(at) => (at..at + 30).take_while(|&next| next == at || !code.starts_line(next)).any(|at| {
                fits(
                    code,
                    at,
                    &[
                        "( True", "or True", "( true", "|| true", "( false", "( False", "any ( )", "if 0",
                        "if false",
                    ],
                )
            }),
            None => code.indent(token) <= code.indent(self.block.body.start),
        };
        Mark { offset: code.span(token..token + 1).start, token: Some(token), always }
    }

    /// `@needs_gpu`, where the file defines that as a skip.
    fn aliased_skips(self) -> impl Iterator<Item = Mark> {
        let code = self.code();
        let is_alias = move |&at: &usize| {
            code.language == Language::Python
                && code.is(at, "@")
                && !code.text(at + 1).starts_with("skip")
                && self
                    .file
                    .constant(code.text(at + 1))
                    .is_some_and(|mut value| value.any(|at| fits(code, at, self.file.dialect.skip.header)))
        };
        self.block.header()[0].clone().filter(is_alias).map(move |at| self.mark(at))
    }

    /// Go's `//go:build` line.
    fn build_constraint(self) -> Option<Mark> {
        let code = self.code();
        if self.block.role != Role::File || code.language != Language::Go {
            return None;
        }
        code.comments.iter().take(50).find_map(|comment| {
            let text = head(slice(code.source, comment.span()), 200);
            let tags = text.strip_prefix("//go:build").or_else(|| text.strip_prefix("// +build"))?;
            let always = ["ignore", "never", "skip", "disable", "exclude", "broken"]
                .iter()
                .any(|tag| tags.contains(tag));
            Some(Mark { offset: comment.span().start, token: None, always })
        })
    }
}
