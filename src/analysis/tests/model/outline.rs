//! Splits a file into suites, tests and helpers, without looking inside the tests.

use std::ops::Range;

use super::clauses::Clause;
use super::declarations::{self, Declaration};
use super::patterns::fits;
use super::{Block, Role, collection};
use crate::languages::Dialect;
use crate::strings::{listed, slice};
use crate::syntax::source::{Code, Language, TokenKind};

/// Suites nested deeper than this are read as part of the suite around them.
const DEEPEST: usize = 24;
/// The most tokens, counting a group as one, between a declaration's first word and its body.
const LONGEST_HEADER: usize = 60;
/// What may follow `it.` or `describe.` in a declaration.
const MODIFIERS: &str = "skip only todo each for concurrent sequential serial parallel failing fails fail fixme \
    skipIf todoIf runIf if ignore describe shuffle config";

pub(super) fn blocks<'a>(code: &Code<'a>, dialect: &'static Dialect, all_tests: bool) -> Vec<Block<'a>> {
    let reader = Reader { code, dialect };
    let file = Block { is_test_code: all_tests, ..Block::new(Role::File, "", 0..code.len(), 0..code.len()) };
    let mut blocks = vec![file];
    // The open containers; the `if`s and `#if`s, with where each ends; and where the last block ended.
    let (mut open, mut guards, mut floor) = (vec![0], Vec::<Range<usize>>::new(), 0);
    let mut index = 0;
    while let Some(&parent) = open.last() {
        let end = blocks[parent].body.end;
        if index >= end {
            blocks[parent].loose.extend((floor < end).then_some(floor..end));
            index = index.max(blocks[parent].tokens.end);
            floor = index;
            open.pop();
            continue;
        }
        let Some(mut block) = reader.block_at(index, floor, open.len() < DEEPEST) else {
            reader.track_guards(index, &mut guards);
            index += 1;
            continue;
        };
        let outer = &mut blocks[parent];
        outer.loose.extend((floor < block.tokens.start).then_some(floor..block.tokens.start));
        block.parent = parent;
        block.guard = guards.last().filter(|guard| guard.contains(&index)).map(|guard| guard.start);
        block.collected &= outer.collected;
        block.is_test_code = outer.is_test_code || reader.is_inline_test(&block);
        if block.is_container() {
            open.push(blocks.len());
        }
        index = (index + 1).max(if block.is_container() { block.body.start } else { block.tokens.end });
        floor = index;
        blocks.push(block);
    }
    collection::find_uncollected(code, &mut blocks);
    blocks
}

struct Reader<'c, 'a> {
    code: &'c Code<'a>,
    dialect: &'static Dialect,
}

impl<'a> Reader<'_, 'a> {
    fn block_at(&self, index: usize, floor: usize, may_nest: bool) -> Option<Block<'a>> {
        let block = match self.code.kind(index)? {
            _ if self.code.language.is_read_by_lines() => may_nest.then(|| self.on_line(index, floor))??,
            TokenKind::Word => self
                .declaring_call(index, floor)
                .or_else(|| self.function(index, floor))
                .or_else(|| self.class(index, floor))?,
            TokenKind::String => self.named_lambda(index)?,
            _ => return None,
        };
        (may_nest || !block.is_container()).then_some(block)
    }

    fn on_line(&self, first: usize, floor: usize) -> Option<Block<'a>> {
        let code = self.code;
        let declared = |at| declarations::on_line(code, self.dialect, at);
        let mut block = match declared(first) {
            Some(Declaration { role, name }) => {
                let (body, end) = code.under_line(first, name.end);
                let name = code.string(name.start).filter(|_| name.len() == 1).unwrap_or(code.slice(name));
                let collected = !code.is(first, "abstract");
                Block { collected, ..Block::new(role, name, self.header_start(first, floor)..end, body) }
            }
            None => self.function(first, floor)?,
        };
        let holds_tests = |at| {
            declared(at).is_some_and(|inner| inner.role == Role::Test)
                || (code.starts_line(at) && code.reads(at, "include ("))
        };
        if block.body.clone().any(holds_tests) {
            block.role = Role::Suite;
        }
        Some(block)
    }

    fn track_guards(&self, index: usize, guards: &mut Vec<Range<usize>>) {
        let code = self.code;
        while guards.last().is_some_and(|guard| guard.end <= index) {
            guards.pop();
        }
        if !code.starts_line(index) {
            return;
        }
        if fits(code, index, &["# endif"]) {
            guards.pop();
        } else if fits(code, index, &["# if*"]) {
            guards.push(index..code.len());
        } else if guards.len() < DEEPEST
            && code.language == Language::JavaScript
            && self.calls_skipping_alias(index)
        {
            guards.push(index..code.statement_end(index));
        } else if guards.len() < DEEPEST && fits(code, index, &["if", "unless"]) {
            guards.extend(Clause::at(code, index).map(|clause| index..clause.body.end));
        }
    }

    /// `(ready ? describe : describe.skip)("name", …)`, or a call of a name that the top of the file gives to that.
    fn calls_skipping_alias(&self, index: usize) -> bool {
        const TOP: usize = 400;
        let code = self.code;
        let open = code.after(index);
        if !code.is(open, "(") || code.kind(open + 1) != Some(TokenKind::String) {
            return false;
        }
        let definition =
            (0..index.min(TOP)).find(|&at| code.is(at + 1, "=") && code.is(at, code.text(index)));
        let value = definition.map_or(index..open, |at| at..code.statement_end(at));
        value.take(40).any(|at| fits(code, at, &["describe . skip", "xdescribe"]))
    }

    fn is_inline_test(&self, block: &Block<'_>) -> bool {
        let is_for_tests = |at| fits(self.code, at, &["cfg ( test", "cfg ( all ( test"]);
        self.code.language.has_inline_tests()
            && (block.role == Role::Test
                || block.name == "tests"
                || block.header()[0].clone().any(is_for_tests))
    }

    /// The first modifier or annotation of the declaration that holds `index`.
    fn header_start(&self, index: usize, floor: usize) -> usize {
        let code = self.code;
        let mut start = code.line_start(index, floor);
        while start > floor && !code.is(start - 1, ";") && !code.is(start - 1, "}") {
            let earlier = code.line_start(code.partner(start - 1).unwrap_or(start - 1).min(start - 1), floor);
            if earlier < floor || !fits(code, earlier, &[self.dialect.annotation_mark]) {
                break;
            }
            start = earlier;
        }
        start
    }

    fn function(&self, index: usize, floor: usize) -> Option<Block<'a>> {
        let code = self.code;
        let function = code.function_at(index)?;
        let name = code.string(function.name).unwrap_or(code.text(function.name));
        let start = self.header_start(index, floor);
        let has = |words| (start..function.name).any(|at| code.is_word(at) && listed(words, code.text(at)));
        let annotated = (!self.dialect.annotations.is_empty() && has(self.dialect.annotations))
            || (code.language == Language::Php && self.comments_before(start).contains("@test"))
            || (code.language == Language::Groovy && code.string(function.name).is_some());
        let role = if annotated || (self.is_test_name(name) && !has("fixture")) {
            Role::Test
        } else if matches!(code.language, Language::JavaScript | Language::Dart | Language::Swift)
            && function.body.clone().any(|at| code.starts_line(at) && self.declaring_call(at, at).is_some())
        {
            Role::Suite
        } else {
            Role::Helper
        };
        let hidden = match code.language {
            Language::Java | Language::Kotlin | Language::Php | Language::Groovy => {
                has("private protected static")
            }
            Language::CSharp | Language::Other => has("private"),
            Language::Swift => !annotated && has("private fileprivate static"),
            _ => false,
        };
        Some(Block { collected: !hidden, ..Block::new(role, name, start..function.end, function.body) })
    }

    fn is_test_name(&self, name: &str) -> bool {
        let mut prefixes = self.dialect.prefixes.split_ascii_whitespace();
        let rest = prefixes.find_map(|prefix| name.strip_prefix(prefix));
        match self.code.language {
            Language::Go => rest.is_some_and(|rest| rest != "Main" && !rest.starts_with(char::is_lowercase)),
            // Only JUnit 3 goes by the name, and its imports say so.
            Language::Java | Language::Kotlin => {
                let imports = crate::strings::head(self.code.source, 2000);
                rest.is_some() && imports.contains("junit.framework.TestCase")
            }
            Language::C | Language::Other => rest.is_some() || name.ends_with("_test"),
            Language::Erlang => name.ends_with("_test") || name.ends_with("_test_"),
            _ => rest.is_some(),
        }
    }

    fn is_xunit(&self) -> bool {
        crate::strings::head(self.code.source, 4000).contains("[Fact")
    }

    fn comments_before(&self, index: usize) -> &'a str {
        let offset = |index: usize| self.code.tokens.get(index).map_or(0, |token| token.start());
        slice(self.code.source, offset(index.wrapping_sub(1))..offset(index))
    }

    fn class(&self, index: usize, floor: usize) -> Option<Block<'a>> {
        let code = self.code;
        if !code.is_word(index + 1) || !listed(self.dialect.suite_keywords, code.text(index)) {
            return None;
        }
        let name = code.text(index + 1);
        let (body, end) = self.body_from(index, index + 2)?;
        let block = Block::new(Role::Suite, name, self.header_start(index, floor)..end, body);
        let collected = match code.language {
            Language::Python => {
                name.starts_with("Test")
                    || (code.is_word(index + 3) && code.is(index + 2, "(") && !code.is(index + 3, "object"))
            }
            Language::Php if !code.is(index + 2, "extends") => name.ends_with("Cest"),
            Language::CSharp if (block.tokens.start..index).any(|at| code.is(at, "internal")) => {
                !self.is_xunit()
            }
            Language::Java | Language::Kotlin | Language::CSharp | Language::Php => {
                !(block.tokens.start..index).any(|at| code.is(at, "abstract") || code.is(at, "private"))
            }
            _ => true,
        };
        Some(Block { collected, ..block })
    }

    /// The body of the declaration that `keyword` begins, looking from `from`, and the token after it.
    fn body_from(&self, keyword: usize, from: usize) -> Option<(Range<usize>, usize)> {
        let code = self.code;
        let indented = code.language.blocks_by_indent();
        let opener = if code.language == Language::Python { ":" } else { "do" };
        let stop = code.outermost(from..code.len()).take(LONGEST_HEADER).find(|&at| {
            let is_hash = matches!(code.text(at - 1), "%" | "," | ":" | "=>") && indented;
            (code.is(at, "{") && !is_hash) || code.is(at, ";")
// A Kotlin class needs no body.
|| (code.language == Language::Kotlin && code.is(at, "class"))
                || (indented && (code.is(at, opener) || (code.starts_line(at) && !code.continues(at))))
        });
        match stop {
            None if from + 1 >= code.len() => Some((code.len()..code.len(), code.len())),
            Some(open) if code.is(open, "{") => Some((code.inside(open), code.after(open))),
            Some(stop) if indented => {
                let start = stop + usize::from(code.is(stop, opener));
                let end = code.block_end(keyword).max(start);
                let closed = code.is(end, "end") && code.indent(end) == code.indent(keyword);
                Some((start..end, end + usize::from(closed)))
            }
            _ => None,
        }
    }

    /// `it("name", …)`, `it "name" do`, `TEST(Suite, Name) {` and the like.
    fn declaring_call(&self, index: usize, floor: usize) -> Option<Block<'a>> {
        let code = self.code;
        let word = code.text(index);
        let mut role = match () {
            () if listed(self.dialect.test_calls, word) => Role::Test,
            () if listed(self.dialect.suite_calls, word) => Role::Suite,
            () => return None,
        };
        let before = index.wrapping_sub(1);
        let qualified = fits(code, index.wrapping_sub(2), &["RSpec .", "Deno .", "QUnit .", "ginkgo ."]);
        let placed = match code.language {
            Language::Shell => code.is(before, "@"),
            Language::JavaScript | Language::Go => {
                !matches!(code.text(before), "." | "?." | "function" | "func")
            }
            _ => code.starts_line(index) || matches!(code.text(before), "{" | ";"),
        };
        if !(qualified || placed) {
            return None;
        }
        // The last of a chain such as `it.each(rows)("name", …)` is the call that declares.
        let (mut next, mut call) = (index + 1, None);
        while next < code.len() {
            if code.is(next, ".") && listed(MODIFIERS, code.text(next + 1)) {
                role = if code.is(next + 1, "describe") { Role::Suite } else { role };
                next += if code.text(next + 2).starts_with('`') { 3 } else { 2 };
            } else if code.is(next, "(") && !code.starts_line(next) {
                call = call.filter(|_| code.language == Language::Kotlin).or(Some(next));
                next = code.after(next);
            } else {
                break;
            }
        }
        let start = self.header_start(index, floor);
        let first = call.map_or(index + 1, |open| open + 1);
        let name = match code.language {
            Language::C if word.contains("TEST") && !word.contains("CASE") && code.is(first + 1, ",") => {
                first + 2
            }
            // Deno's `{ name: "…", fn() {} }`.
            Language::JavaScript if code.reads(first, "{ name :") => first + 3,
            _ => first,
        };
        let named = code.string(name).unwrap_or(code.text(name));
        let (body, end) = match (code.language, call) {
            (Language::JavaScript | Language::Dart | Language::Php | Language::Go, _) => {
                let end = if code.language == Language::Php { code.statement_end(index) } else { next };
                (self.callback(call?)?, end.max(next))
            }
            (Language::Ruby | Language::Elixir, _) => {
                let is_use = code.kind(first) == Some(TokenKind::Operator) && !code.is(first, ":");
                (!is_use && !code.starts_line(index + 1)).then(|| self.body_from(index, next))??
            }
            (Language::Shell, _) => self.body_from(index, next)?,
            _ if code.is(next, "{") || next >= code.len() => self.body_from(index, next)?,
            _ => return None,
        };
        let name = if matches!(named, "{" | "do") { code.slice(body.clone()) } else { named };
        Some(Block::new(role, name, start..end, body))
    }

    /// The function among a declaring call's arguments. A call with only a name has an empty one.
    fn callback(&self, open: usize) -> Option<Range<usize>> {
        let code = self.code;
        let is_described = code.reads(open + 1, "{ name :");
        let arguments = code.arguments(open + usize::from(is_described));
        let is_function = |argument: &&Range<usize>| {
            let mut tokens = code.outermost((*argument).clone());
            fits(code, argument.start, &["(", "async", "function", "func", "fn"])
                || tokens.any(|at| code.is(at, "=>"))
        };
        let end = code.inside(open).end;
        match (arguments.iter().find(is_function), arguments.as_slice()) {
            (Some(function), _) => Some(function.clone()),
            _ if code.kind(open + 1) != Some(TokenKind::String) => None,
            // AVA's macro comes before the values that it is given.
            (None, [_, second, .., last]) if code.is_word(second.start) => Some(second.start..last.end),
            (None, [_, .., last]) => Some(last.clone()),
            (None, _) => Some(end..end),
        }
    }

    /// Kotest's `"name" { … }`.
    fn named_lambda(&self, index: usize) -> Option<Block<'a>> {
        let code = self.code;
        let open = if code.reads(index + 1, ". config (") { code.after(index + 3) } else { index + 1 };
        let name = code.string(index).filter(|_| code.language == Language::Kotlin && code.is(open, "{"))?;
        let block = Block::new(Role::Test, name, index..code.after(open), code.inside(open));
        Some(Block { collected: !name.starts_with('!'), ..block })
    }
}
