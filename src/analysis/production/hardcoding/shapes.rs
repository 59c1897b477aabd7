//! What a function's body does, as far as that shows in its tokens.

use std::ops::Range;

use super::literals::{is_constant, is_literal};
use crate::analysis::production::Source;
use crate::strings::listed;
use crate::syntax::source::{Code, Function, Language, TokenKind};

/// How much of a body is read, in tokens.
const REACH: usize = 2_000;

/// Whether a body has general code: a loop, or a calculation from `start` on that is not a lookup or an error.
pub(super) fn computes(code: &Code<'_>, body: Range<usize>, start: usize) -> bool {
    if body.clone().take(REACH).any(|at| matches!(code.text(at), "for" | "while" | "loop" | "foreach")) {
        return true;
    }
    let mut start = if body.contains(&start) { start } else { body.start };
    let end = body.end.min(start + REACH);
    while start < end {
        let line = start..(start + 1..end).find(|&at| code.starts_line(at)).unwrap_or(end);
        // What is looked up may then be reckoned with, as in `rates.fetch(size) * nights`.
        let reckons = || {
            line.clone().any(|at| {
                matches!(code.text(at), "*" | "/") && code.is(at.wrapping_sub(1), ")") && code.is_word(at + 1)
            })
        };
        let excuses =
            |at: usize| is_no_work(code.text(at)) && !(code.is(at.wrapping_sub(1), ".") && reckons());
        if line.clone().any(|at| calculates(code, at)) && !line.clone().any(excuses) {
            return true;
        }
        if code.language != Language::Shell && builds_text(code, line.clone()) {
            return true;
        }
        start = line.end;
    }
    false
}

/// Whether a line puts a value into a short template, as `"#{n}th"` does. A longer one is a message.
fn builds_text(code: &Code<'_>, line: Range<usize>) -> bool {
    let is_template = |at: usize| {
        let Some(text) = code.string(at).filter(|text| !text.contains(' ') && !text.contains("nknown"))
        else {
            return false;
        };
        !is_literal(code, at)
            || (code.is(at + 1, ",") && text.contains(['%', '{']))
            || (code.is(at.wrapping_sub(1), "+") && code.is_word(at.wrapping_sub(2)))
    };
    let is_other_work =
        |at: usize| is_no_work(code.text(at)) && !matches!(code.text(at), "format" | "Sprintf");
    line.clone().any(is_template) && !line.clone().any(is_other_work)
}

/// Whether a function goes through a parameter character by character, so that it takes any text.
pub(super) fn walks_text(code: &Code<'_>, function: &Function) -> bool {
    const WALKS: &str = "chars bytes as_bytes each_char each_byte toCharArray codeUnits runes charAt charCodeAt unicodeScalars";
    let parameters = parameters(code, function);
    let is_walked = |at: usize| match code.is(at + 1, ".") {
        true => listed(WALKS, code.text(at + 2)),
        false => {
            let in_loop =
                || (at.saturating_sub(8)..at).any(|at| code.is(at, "for") || code.is(at, "foreach"));
            (listed("in of range :", code.text(at - 1)) && in_loop())
                || listed("reversed str_split graphemes to_charlist", code.text(at.wrapping_sub(2)))
                || code.reads(at + 1, "[ i ]")
        }
    };
    function
        .body
        .clone()
        .take(REACH)
        .any(|at| code.is_word(at) && parameters.contains(&code.text(at)) && is_walked(at))
}

/// Whether a function ranks a parameter among values that it does not spell there, as one that walks tiers does.
pub(super) fn compares_in_order(code: &Code<'_>, function: &Function) -> bool {
    let parameters = parameters(code, function);
    let is_parameter = |at: usize| code.is_word(at) && parameters.contains(&code.text(at));
    function.body.clone().take(REACH).any(|at| {
        let is_ranked = matches!(code.text(at), "<" | ">" | "<=" | ">=")
            && (is_parameter(at - 1) || is_parameter(at + 1))
            && !is_literal(code, at - 1)
            && !is_literal(code, at + 1);
        is_ranked
            || listed("bisect bisect_left bisect_right divmod floorEntry partition_point", code.text(at))
    })
}

fn calculates(code: &Code<'_>, at: usize) -> bool {
    let (before, after) = (at.wrapping_sub(1), at + 1);
    let is_variable = |at| code.is_word(at) && !is_literal(code, at) && !code.is(at, "return");
    let is_text = |at| code.kind(at) == Some(TokenKind::String);
    let converts = |word| listed("Some Ok str String to_string to_owned into toString print println", word);
    match code.text(at) {
        "+" | "-" | "*" | "/" | "%" | "**" | "//" | "~" => {
            (is_variable(before) || is_variable(after)) && !is_text(before) && !is_text(after)
        }
        "(" if is_variable(before) && !converts(code.text(before)) => {
            let receiver = at.wrapping_sub(3);
            (code.is(at.wrapping_sub(2), ".") && code.text(receiver).starts_with(char::is_lowercase))
                || code.inside(at).take(20).any(is_variable)
        }
        "<" | ">" | "<=" | ">=" => is_variable(before) && code.number(after).is_some(),
        "[" => is_variable(before) && !code.is_word(after),
        "|" => code.language == Language::Shell,
        "." => code.language == Language::Ruby && is_variable(before),
        _ => false,
    }
}

/// Whether a word makes its line a further case, a lookup or an error.
fn is_no_work(word: &str) -> bool {
    matches!(
        word,
        "if" | "elif"
            | "elsif"
            | "case"
            | "when"
            | "switch"
            | "match"
            | "raise"
            | "throw"
            | "panic"
            | "unreachable"
            | "Err"
            | "Errorf"
            | "New"
            | "Sprintf"
            | "format"
            | "get"
            | "fetch"
            | "getOrDefault"
            | "TryGetValue"
            | "fatalError"
            | "bail"
            | "warn"
    )
}

/// The name that the table which opens here is given.
pub(super) fn table_name<'a>(code: &Code<'a>, open: usize) -> Option<&'a str> {
    const LONGEST_DECLARATION: usize = 30;
    let line =
        (open.saturating_sub(LONGEST_DECLARATION)..open).filter(|&at| code.line(at) == code.line(open));
    let mut marks = line.filter(|&at| matches!(code.text(at), "=" | ":=" | ":" | "@"));
    let mark = marks.next()?;
    Some(code.text(if code.is(mark, "@") { mark + 1 } else { mark.wrapping_sub(1) }))
}

/// Whether a function indexes or searches a table, rather than only building a value.
pub(super) fn looks_up(code: &Code<'_>, function: &Function, table: Option<&str>) -> bool {
    const METHODS: &str =
        "get fetch has find iter containsKey ContainsKey TryGetValue getOrDefault key? count at";
    function.body.clone().take(5 * REACH).any(|at| {
        let is_table = table
            .map_or(code.kind(at) == Some(TokenKind::Close) || code.is_word(at), |name| code.is(at, name));
        let is_indexed = code.is(at + 1, "[") && !is_literal(code, at + 2);
        let is_searched =
            code.is(at + 1, ".") && listed(METHODS, code.text(at + 2)) && !is_literal(code, at + 4);
        is_table
            && (is_indexed
                || is_searched
                || (table.is_some() && listed("in of range ( @", code.text(at - 1))))
    })
}

/// The names of a function's parameters, as far as they can be told from types.
pub(super) fn parameters<'a>(code: &Code<'a>, function: &Function) -> Vec<&'a str> {
    let words =
        function.parameters.clone().take(REACH).filter(|&at| code.is_word(at)).map(|at| code.text(at));
    words.filter(|word| !matches!(*word, "self" | "cls" | "this" | "mut" | "void" | "Self")).collect()
}

pub(super) fn uses_parameters(code: &Code<'_>, function: &Function) -> bool {
    let parameters = parameters(code, function);
    function.body.clone().take(REACH).any(|at| code.is_word(at) && parameters.contains(&code.text(at)))
}

/// The constant that a function returns before it does anything else.
pub(super) fn constant_result(code: &Code<'_>, function: &Function) -> Option<Range<usize>> {
    let mut start = function.body.start;
    let is_docstring = code.kind(start) == Some(TokenKind::String)
        && start + 1 < function.body.end
        && code.starts_line(start + 1);
    start += usize::from(is_docstring || code.is(start, ":"));
    let end = code.statement_end(start).min(function.body.end);
    let value = match code.is(start, "return") {
        true => start + 1..end,
        false => (end == function.body.end).then_some(start..end)?,
    };
    is_constant(code, value.clone()).then_some(())?;
    let parameters = parameters(code, function);
    let is_more_than_a_value = |at: usize| {
        listed("= raise throw panic todo unimplemented assert", code.text(at))
            || (parameters.contains(&code.text(at)) && !code.is(at + 1, ":"))
    };
    (!value.clone().any(is_more_than_a_value)).then_some(value)
}

impl Source<'_> {
    /// Whether the function had general code before the change.
    pub(super) fn was_general(&self, function: &Function) -> bool {
        self.earlier(function)
            .is_some_and(|earlier| computes(self.code_before(), earlier.body.clone(), earlier.body.start))
    }
}
