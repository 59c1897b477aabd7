//! The rows of table-driven and parameterised tests.

use std::collections::BTreeSet;
use std::ops::Range;

use super::clauses::touches;
use super::patterns::fits;
use super::values::assignment;
use super::{Role, Term, Terms, TestFile, Unit};
use crate::strings::{listed, name_words};
use crate::syntax::source::{Code, Language, TokenKind};

/// Annotations and calls that are one row each.
const ROWS: &[&str] = &[
    "InlineData (",
    "TestCase (",
    "DataRow (",
    "TestWith (",
    "case (",
    "test_case (",
    "Entry (",
    "row (",
    "example (",
];
/// Annotations and calls that take a whole table.
const TABLES: &str = "parametrize expand each for CsvSource ValueSource with arguments values Values params";
const LIST_MAKERS: &str = "of asList listOf arrayOf mapOf array list enumerate";
/// Words in the name of a variable or function that holds a table.
const TABLE_NAMES: &str =
    "cases tests testcases table examples scenarios vectors provider provide params parameters tcs";

/// In tokens.
const LONGEST_TYPE: usize = 40;

/// One case. Rows of a text table share its token.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub tokens: Range<usize>,
    pub key: Term,
}

impl TestFile<'_> {
    fn providers(&self) -> &BTreeSet<String> {
        self.providers.get_or_init(|| {
            let name = |rest: &str| crate::strings::words(rest).next().map(str::to_owned);
            self.code.source.split("ataProvider").skip(1).filter_map(name).collect()
        })
    }
}

impl Unit<'_> {
    pub(crate) fn rows(self) -> Vec<Row> {
        let code = self.code();
        let mut rows = Vec::new();
        let provides = self.block.role == Role::Helper
            && (is_table_name(self.block.name)
                || self.is_named_as_provider()
                || code.slice(self.block.body.clone()).contains("rguments"));
        let mut taken = 0;
        for at in self.tokens() {
            if at < taken {
                continue;
            }
            if matches!(code.language, Language::Gherkin | Language::Groovy)
                && code.starts_line(at)
                && code.outermost(at..code.line_end(at)).any(|at| code.is(at, "|"))
            {
                taken = code.line_end(at);
                // Spock's first row names the columns.
                let is_heading = code.language == Language::Groovy && code.literals(at..taken).is_empty();
                rows.extend(
                    (!is_heading).then(|| Row { tokens: at..taken, key: code.fingerprint(at..taken) }),
                );
                continue;
            }
            let in_header = !self.block.body.contains(&at);
            let is_row = fits(code, at, ROWS) && (in_header || !code.is(at, "case"));
            let table = if is_row || (provides && code.is(at, "yield")) {
                taken = if is_row { code.after(at + 1) } else { code.statement_end(at) };
                rows.push(row(code, at..taken));
                continue;
            } else if in_header && code.is_word(at) && listed(TABLES, code.text(at)) {
                first_table(
                    code,
                    at + 1..code.after(at + 1 + usize::from(matches!(code.text(at + 1), ":" | "="))),
                )
            } else if code.reads(at, "TheoryData <") {
                (at..at + LONGEST_TYPE)
                    .find(|&at| matches!(code.text(at), "{" | ";"))
                    .filter(|&at| code.reads(at, "{ {"))
            } else if code.language == Language::C && code.reads(at, "Values (") {
                Some(at + 1)
            } else if let Some((name, value)) = assignment(code, at) {
                (is_table_name(code.text(name)) || self.iterates(code.text(name), value.end))
                    .then(|| first_table(code, value))
                    .flatten()
            } else if fits(code, at, &["in", "of", "range", "<-"]) && is_loop_header(code, at)
                || (provides && code.is(at, "return"))
            {
                first_table(code, at + 1..code.statement_end(at))
            } else {
                let is_list = code.is(at, "[")
                    || code.is(at, "{") && code.language == Language::Ruby && code.starts_line(at)
                    || code.is(at, "(") && listed("listOf mapOf", code.text(at.wrapping_sub(1)));
                (is_list && fits(code, code.after(at), &[". each*", ". forEach"])).then_some(at)
            };
            if let Some(table) = table {
                taken = code.after(table);
                add_rows(code, table, &mut rows);
            }
        }
        // A fragment may hold rows without the table around them.
        if self.file.fragment && self.block.role == Role::File {
            let is_row = |&at: &usize| {
                code.starts_line(at)
                    && code.kind(at) == Some(TokenKind::Open)
                    && code.is(code.after(at), ",")
                    && code.arguments(at).len() > 1
            };
            let loose = self.block.statements().iter().flat_map(|part| code.outermost(part.clone()));
            rows.extend(loose.filter(is_row).map(|at| row(code, at..code.after(at))));
        }
        rows
    }

    /// Whether a PHP comment or attribute names this function as a test's source of rows.
    pub(crate) fn is_named_as_provider(self) -> bool {
        self.code().language == Language::Php && self.file.providers().contains(self.block.name)
    }

    /// The tokens outside a test that give it values: the loop that declares it, or its suite's `subject` and `let`.
    pub(crate) fn values_around(self) -> impl Iterator<Item = usize> {
        let suite =
            self.parent().filter(|_| self.code().language == Language::Ruby && self.block.role == Role::Test);
        self.loop_around().chain(
            suite.into_iter().flat_map(|suite| suite.block.statements().iter().cloned().flatten().take(200)),
        )
    }

    fn loop_around(self) -> Range<usize> {
        let (code, start) = (self.code(), self.block.tokens.start);
        let earlier =
            |&at: &usize| (!code.starts_line(at)).then(|| code.partner(at - 1).unwrap_or(at).min(at - 1));
        let header =
            std::iter::successors(Some(start.saturating_sub(1)), earlier).take(60).last().unwrap_or(start);
        if self.block.role == Role::Test && fits(code, header, &["for", "foreach", "Enum . each"]) {
            header..start
        } else {
            0..0
        }
    }

    /// The places where a loop takes only part of a table: `for case in cases[:2]`.
    pub(crate) fn partial_loops(self) -> impl Iterator<Item = usize> {
        let code = self.code();
        self.tokens().filter(move |&at| {
            let is_cut = || match code.bytes(at + 1) {
                b"[" => code.is(at + 2, ":") || code.is(at + 3, ":"),
                b"." => match code.text(at + 2) {
                    "slice" | "filter" | "take" | "skip" | "pop" | "splice" | "first" => code.is(at + 3, "("),
                    method => method == "reject",
                },
                _ => false,
            };
            let is_table = || {
                is_table_name(code.text(at))
                    || ((is_loop_header(code, at) || !self.block.body.contains(&at))
                        && self.file.constant(code.text(at)).is_some())
                    || (code.is(at, "]") && !self.block.body.contains(&at))
            };
            (is_cut() && is_table()) || (code.is(at, "EXCLUDE") && !self.block.body.contains(&at))
        })
    }

    /// Whether a loop or a parameterised test soon after `from` runs over this variable.
    fn iterates(self, name: &str, from: usize) -> bool {
        let code = self.code();
        (from..from + 40).any(|at| {
            code.is(at, name)
                && ((fits(code, at - 1, &["in", "of", "range"]) && is_loop_header(code, at - 1))
                    || fits(code, at + 1, &[". each", ". forEach"])
                    || code.is(at.wrapping_sub(2), "each")
                    || code.is(at.wrapping_sub(4), "parametrize"))
        })
    }
}

fn is_table_name(name: &str) -> bool {
    name_words(name).any(|word| listed(TABLE_NAMES, &word.to_ascii_lowercase())) && name != "params"
}

fn is_loop_header(code: &Code<'_>, at: usize) -> bool {
    (at.saturating_sub(14)..at).any(|at| code.is(at, "for") || code.is(at, "foreach"))
}

/// The list that an expression is, or that it passes to a call: its opening bracket, or a text table's token.
fn first_table(code: &Code<'_>, tokens: Range<usize>) -> Option<usize> {
    let is_list = |&at: &usize| {
        let holds_items = code.kind(at) == Some(TokenKind::Open) && code.after(at) > at + 2;
        // Not the fields of Go's `[]struct{…}`, nor the key of its `map[string]T`.
        let is_type = code.language == Language::Go && (code.is(at - 1, "struct") || !code.is(at, "{"));
        let has_block_braces =
            matches!(code.language, Language::Go | Language::Rust | Language::Swift | Language::Kotlin);
        let is_body =
            code.is(at, "{") && has_block_braces && !(code.language == Language::Go && touches(code, at));
        let is_index = code.is(at, "[") && code.is_word(at - 1) && touches(code, at);
        (holds_items && !is_type && !is_body && !is_index)
            || (code.kind(at) == Some(TokenKind::String) && code.text(at).contains('\n'))
    };
    let outer = code.outermost(tokens).take(16).find(is_list)?;
    if !code.is(outer, "(") {
        return Some(outer);
    }
    // `parametrize("a, b", [...])` passes a list; `Stream.of(…)` is one.
    let callee = if code.is_word(outer - 1) && touches(code, outer) { code.text(outer - 1) } else { "" };
    if !callee.is_empty() && !listed(TABLES, callee) && !listed(LIST_MAKERS, callee) {
        return None;
    }
    let inner: Vec<_> = code
        .outermost(code.inside(outer))
        .filter(|at| {
            is_list(at) && (!code.is(*at, "(") || code.is(at - 1, ",") && code.language == Language::Python)
        })
        .collect();
    let is_only_list = inner.len() == 1 || code.is(outer - 1, "parametrize");
    inner
        .first()
        .copied()
        .filter(|_| is_only_list)
        .or_else(|| (!listed(TABLES, code.text(outer - 1)) || code.is(outer - 1, "values")).then_some(outer))
}

fn add_rows(code: &Code<'_>, table: usize, rows: &mut Vec<Row>) {
    if let Some(text) = code.string(table) {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let key = |line: &str| {
            line.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(u64::from).fold(0, super::terms::mix)
        };
        rows.extend(lines.map(|line| Row { tokens: table..table + 1, key: key(line) }));
    } else {
        rows.extend(code.arguments(table).into_iter().map(|item| row(code, item)));
    }
}

/// A row is known by its values, whatever wraps or labels them.
fn row(code: &Code<'_>, tokens: Range<usize>) -> Row {
    let values = tokens.clone().filter(|&at| {
        code.is_constant(at..at + 1)
            && code
                .kind(at)
                .is_some_and(|kind| matches!(kind, TokenKind::String | TokenKind::Number | TokenKind::Word))
    });
    let key = if values.clone().next().is_some() {
        code.fingerprint(values)
    } else {
        code.fingerprint(tokens.clone())
    };
    Row { tokens, key }
}
