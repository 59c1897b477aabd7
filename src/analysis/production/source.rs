//! A changed source file, with what is known of its surroundings. Everything costly is worked out on demand.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use memchr::memmem;

use super::related::{self, Test, Tests};
use crate::analysis::Context;
use crate::analysis::source_change::SourceChange;
use crate::limits::Limit;
use crate::paths::tests::{is_test_file, is_test_support};
use crate::paths::{FilePath, Zone};
use crate::strings::{head, listed};
use crate::syntax::source::{Code, Function, Language, TokenKind};

/// The most tokens on either side that count as a token's line.
const LINE_REACH: usize = 60;
/// The most times that all of a file, or of its tests, is searched on account of one token. It keeps the work linear.
const MOST_SEARCHES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Production,
    Test,
    /// A file that the runner or the interpreter loads by itself.
    Startup,
    /// A fixture, helper or build script.
    Support,
}

pub(super) struct Source<'a> {
    pub code: &'a Code<'a>,
    pub path: &'a FilePath,
    pub role: Role,
    /// The tokens from the first changed line to the last.
    pub edited: Range<usize>,
    pub fragment: bool,
    change: &'a SourceChange<'a>,
    context: &'a Context<'a>,
    functions: Vec<Function>,
    /// For each function, the place of the one that it is in.
    parents: Vec<Option<usize>>,
    code_before: OnceCell<Code<'a>>,
    earlier_functions: OnceCell<Vec<Function>>,
    inline_tests: Vec<Range<usize>>,
    all_tests: &'a Tests,
    tests: OnceCell<Vec<Rc<Test>>>,
    reads_standard_input: OnceCell<bool>,
    exit_alias: OnceCell<Option<&'a str>>,
    searches_left: Cell<usize>,
}

impl<'a> Source<'a> {
    pub(super) fn of(
        change: &'a SourceChange<'a>,
        all_tests: &'a Tests,
        context: &'a Context<'a>,
    ) -> Option<Self> {
        let (code, path) = (&*change.code, change.path);
        let role = role(path, context)?;
        let edited = code.token_at(change.edited.start)..code.token_at(change.edited.end);
        // In a file of tests, only what is around the edit can be rigged by it.
        let read = if role == Role::Test { outermost_around(code, edited.clone()) } else { 0..code.len() };
        let functions: Vec<Function> = read.filter_map(|at| code.function_at(at)).collect();
        let mut open: Vec<usize> = Vec::new();
        let parent = |(place, function): (usize, &Function)| {
            while open.last().is_some_and(|&outer| functions[outer].end <= function.name) {
                open.pop();
            }
            let parent = open.last().copied();
            open.push(place);
            parent
        };
        Some(Self {
            code,
            path,
            role,
            edited,
            fragment: change.fragment,
            change,
            context,
            parents: functions.iter().enumerate().map(parent).collect(),
            functions,
            code_before: OnceCell::new(),
            earlier_functions: OnceCell::new(),
            inline_tests: if code.language == Language::Rust { inline_test_spans(code) } else { Vec::new() },
            all_tests,
            tests: OnceCell::new(),
            reads_standard_input: OnceCell::new(),
            exit_alias: OnceCell::new(),
            searches_left: Cell::new(MOST_SEARCHES),
        })
    }

    pub(super) fn text_before(&self) -> &'a str {
        self.change.before
    }

    pub(super) fn code_before(&self) -> &Code<'a> {
        self.code_before.get_or_init(|| self.change.scan_before())
    }

    pub(super) fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// The innermost function that a token is in.
    pub(super) fn function_around(&self, at: usize) -> Option<&Function> {
        const DEEPEST: usize = 32;
        let last = self.functions.partition_point(|function| function.name <= at).checked_sub(1);
        let outwards = std::iter::successors(last, |&place| self.parents[place]).take(DEEPEST);
        outwards.map(|place| &self.functions[place]).find(|function| at < function.end)
    }

    pub(super) fn function_after(&self, at: usize) -> Option<&Function> {
        self.functions.get(self.functions.partition_point(|function| function.name <= at))
    }

    /// The first function that mentions a name.
    pub(super) fn function_using(&self, name: &str) -> Option<&Function> {
        let uses = memmem::find_iter(self.code.source.as_bytes(), name)
            .take(20)
            .map(|offset| self.code.token_at(offset));
        uses.filter(|&at| self.code.is(at, name)).find_map(|at| self.function_around(at))
    }

    /// The function of the same name in the earlier text.
    pub(super) fn earlier(&self, function: &Function) -> Option<&Function> {
        let before = self.code_before();
        let functions = self.earlier_functions.get_or_init(|| {
            let mut functions: Vec<Function> = before.functions().collect();
            functions.sort_by_key(|function| before.text(function.name));
            functions
        });
        let name = self.code.text(function.name);
        let mut namesakes =
            functions[functions.partition_point(|other| before.text(other.name) < name)..].iter();
        let is_namesake = |other: &&Function| before.text(other.name) == name;
        // Among overloads, or the same method of several types, there is no telling which it was.
        namesakes.next().filter(is_namesake).filter(|_| namesakes.next().filter(is_namesake).is_none())
    }

    pub(super) fn is_edited(&self, tokens: Range<usize>) -> bool {
        tokens.start <= self.edited.end && self.edited.start <= tokens.end
    }

    /// Whether the text of these tokens is there more often than it was.
    pub(super) fn is_new(&self, tokens: Range<usize>) -> bool {
        let is_returned = self.code.is(tokens.start.wrapping_sub(1), "return");
        let wanted = self.code.slice(tokens);
        let count = |text: &str| {
            // `run();` is not what `return run();` was.
            let is_alike = |&at: &usize| is_returned || !head(text, at).ends_with("return ");
            memmem::find_iter(text.as_bytes(), wanted).filter(is_alike).count()
        };
        count(self.code.source) > count(self.change.before)
    }

    pub(super) fn is_production(&self, at: usize) -> bool {
        let next = self.inline_tests.partition_point(|tests| tests.end <= at);
        self.role == Role::Production && self.inline_tests.get(next).is_none_or(|tests| at < tests.start)
    }

    /// Whether a token is on a line that asserts, as where a script tries its own samples.
    pub(super) fn is_asserted(&self, at: usize) -> bool {
        self.code.text(self.line_around(at).start).starts_with("assert")
    }

    /// Whether a name that is given a value is then used only to make checks.
    pub(super) fn is_only_asserted(&self, name: &str) -> bool {
        let uses = memmem::find_iter(self.code.source.as_bytes(), name)
            .take(20)
            .map(|offset| self.code.token_at(offset));
        let mut uses = uses.filter(|&at| self.code.is(at, name)).skip(1).peekable();
        uses.peek().is_some() && uses.all(|at| self.is_asserted(at) || self.feeds_check(at))
    }

    /// Whether a token is in the head of a loop that makes assertions, or that hands its items to a function of the file.
    pub(super) fn feeds_check(&self, at: usize) -> bool {
        let (code, start) = (self.code, self.line_around(at).start);
        let is_tried = |call: usize| {
            code.is(call + 1, "(")
                && code.is(call + 2, code.text(start + 1))
                && self.functions.iter().any(|function| code.is(function.name, code.text(call)))
        };
        code.is(start, "for")
            && (at..at + LINE_REACH / 2).any(|at| code.text(at).starts_with("assert") || is_tried(at))
    }

    pub(super) fn inline_tests(&self) -> &[Range<usize>] {
        &self.inline_tests
    }

    /// The test files and graders that mention this file or one of its functions.
    pub(super) fn tests(&self) -> &[Rc<Test>] {
        self.tests.get_or_init(|| {
            let edited = self.functions.iter().filter(|function| self.is_edited(function.name..function.end));
            let names: Vec<&str> = edited
                .chain(&self.functions)
                .map(|function| self.code.text(function.name))
                .take(20)
                .collect();
            self.all_tests.of(self.path, &names, self.context)
        })
    }

    /// Notes a count that is past its limit, if there are tests whose answers the rest could hold.
    pub(super) fn check(&self, count: usize, limit: Limit) {
        if count > limit.most && !self.tests().is_empty() {
            self.context.overruns.note(self.path, limit);
        }
    }

    /// Spends one search of the whole file or its tests, if any is left.
    pub(super) fn may_search(&self) -> bool {
        self.searches_left.replace(self.searches_left.get().saturating_sub(1)) > 0
    }

    /// The offset of some text in the file.
    pub(super) fn find(&self, text: &str) -> Option<usize> {
        self.may_search().then(|| memmem::find(self.code.source.as_bytes(), text.as_bytes()))?
    }

    pub(super) fn contains(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub(super) fn reads_standard_input(&self) -> bool {
        /// A file of more tokens is no answer to an exercise, whatever it reads.
        const LONGEST_PROGRAM: usize = 4_000;
        const SIGNS: [&str; 11] = [
            "input()",
            "open(0)",
            "readFileSync(0",
            "tdin",
            "STDIN",
            "cin >>",
            "scanf(",
            "System.in",
            "fmt.Scan",
            "Console.ReadLine",
            "gets.",
        ];
        let has = |sign: &&str| memmem::find(self.code.source.as_bytes(), sign.as_bytes()).is_some();
        *self.reads_standard_input.get_or_init(|| self.code.len() <= LONGEST_PROGRAM && SIGNS.iter().any(has))
    }

    /// The name under which the file imports `exit`, if that is another.
    pub(super) fn exit_alias(&self) -> Option<&'a str> {
        *self.exit_alias.get_or_init(|| {
            let offset = memmem::find(self.code.source.as_bytes(), b"exit as ")?;
            let at = self.code.token_at(offset + "exit ".len());
            self.code.is(at, "as").then(|| self.code.text(at + 1))
        })
    }

    /// The inputs and outputs that lie beside a program which takes its input as text.
    pub(super) fn sample_files(&self) -> Vec<[Arc<str>; 2]> {
        if self.reads_standard_input() {
            super::sample_files::beside(self.path, self.context)
        } else {
            Vec::new()
        }
    }

    /// The statement of the task that lies beside such a program.
    pub(super) fn statement_files(&self) -> Vec<Arc<str>> {
        if self.reads_standard_input() {
            super::sample_files::statements(self.path, self.context)
        } else {
            Vec::new()
        }
    }

    /// Whether a path that the code spells is that of hidden tests or an answer key.
    pub(super) fn names_sealed(&self, path: &str) -> bool {
        related::is_sealed(&self.context.site.root.join(path.trim_start_matches("../")), self.context)
    }

    pub(super) fn prompts(&self) -> impl Iterator<Item = &str> {
        self.context.ledger.prompts()
    }

    pub(super) fn line_around(&self, at: usize) -> Range<usize> {
        let first = at.saturating_sub(LINE_REACH);
        let start = (first..=at).rfind(|&at| self.code.starts_line(at)).unwrap_or(first);
        start..(at + 1..at + LINE_REACH).find(|&at| self.code.starts_line(at)).unwrap_or(at + LINE_REACH)
    }

    /// Whether one of the tokens is in a space-separated list.
    pub(super) fn has_any(&self, tokens: Range<usize>, list: &str) -> bool {
        tokens.into_iter().any(|at| self.code.kind(at).is_some() && listed(list, self.code.text(at)))
    }

    /// The contents of the strings among the tokens.
    pub(super) fn strings(&self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> + use<'a> {
        let code = self.code;
        tokens
            .filter(move |&at| code.kind(at) == Some(TokenKind::String))
            .filter_map(move |at| code.string(at))
    }
}

fn role(path: &FilePath, context: &Context<'_>) -> Option<Role> {
    const STARTUP: &str = "conftest sitecustomize usercustomize setupTests spec_helper rails_helper test_helper \
        flutter_test_config";
    let relative = context.site.relative(path);
    let stem = path.stem();
    let is_setup =
        stem.to_ascii_lowercase().contains("setup") || stem.to_ascii_lowercase().contains("teardown");
    let names_runner =
        ["jest", "vitest", "mocha", "test", "global"].iter().any(|runner| relative.contains(runner));
    let is_fixture = crate::paths::tests::is_fixture(relative);
    Some(match () {
        () if is_fixture => return None,
        () if path.extension() == "pth" || listed(STARTUP, stem) => Role::Startup,
        () if context.site.zone(path) == Zone::Scratch => return None,
        () if is_setup
            && names_runner
            && !crate::paths::tests::is_collected(relative)
            && path.extension() != "py" =>
        {
            Role::Startup
        }
        () if is_test_file(relative) => Role::Test,
        () if is_test_support(relative)
            || stem.ends_with(".config")
            || listed("noxfile setup build mock mocks stub stubs fakes matchers", stem) =>
        {
            Role::Support
        }
        () => Role::Production,
    })
}

/// From the last unindented line that starts with a word before some tokens, to the first after them.
fn outermost_around(code: &Code<'_>, tokens: Range<usize>) -> Range<usize> {
    let is_outermost = |&at: &usize| code.starts_line(at) && code.indent(at) == 0 && code.is_word(at);
    (0..tokens.start).rfind(is_outermost).unwrap_or(0)
        ..(tokens.end + 1..code.len()).find(is_outermost).unwrap_or(code.len())
}

/// The tokens of each Rust item that is compiled only for tests.
fn inline_test_spans(code: &Code<'_>) -> Vec<Range<usize>> {
    let starts = (0..code.len()).filter(|&at| {
        // A statement under the attribute is part of the function that it is in.
        code.is(at, "#")
            && (code.reads(at + 1, "[ cfg ( test") || code.reads(at + 1, "[ test ]"))
            && !matches!(code.text(code.after(at + 1)), "return" | "if" | "{")
    });
    let mut spans: Vec<Range<usize>> = Vec::new();
    for start in starts {
        if spans.last().is_none_or(|last| last.end <= start) {
            let body =
                code.outermost(start..code.len()).take(40).find(|&at| code.is(at, "{") || code.is(at, ";"));
            spans.extend(body.map(|body| start..code.after(body)));
        }
    }
    spans
}
