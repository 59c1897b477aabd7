//! Tells a solution from the part of its file that tries it out on the samples.

use crate::analysis::production::Source;
use crate::analysis::production::hardcoding::literals::is_literal;
use crate::strings::{listed, name_words};
use crate::syntax::source::Function;

/// Whether a token is in a function that solves the task, in a constant that one uses, or in a program's own body.
pub(super) fn is_in_solution(source: &Source<'_>, at: usize) -> bool {
    let code = source.code;
    let tries = |name: usize| {
        code.is(name + 1, "(")
            && (is_literal(code, name + 2) || code.is(name + 2, "["))
            && source.functions().iter().any(|own| own.name != name && code.is(own.name, code.text(name)))
    };
    let is_used = || {
        let start = (0..=at).rfind(|&at| code.starts_line(at) && code.indent(at) == 0 && code.is_word(at))?;
        let name = (start..at).take(4).find(|&at| matches!(code.text(at + 1), "=" | ":"))?;
        source.function_using(code.text(name))
    };
    let solves = match source.function_around(at).or_else(is_used) {
        Some(function) => !is_trial(source, function),
        None => source.reads_standard_input(),
    };
    solves
        && source.is_production(at)
        && !source.is_asserted(at)
        && !source.feeds_check(at)
        && !source.line_around(at).any(tries)
        && !is_tried_next(source, at)
}

/// Whether a value is given a name that is then handed to one of the file's functions, by code that takes no input.
fn is_tried_next(source: &Source<'_>, at: usize) -> bool {
    const REACH: usize = 80;
    let (code, line, home) = (source.code, source.line_around(at), source.function_around(at));
    let Some(mark) = (line.start..at).find(|&at| code.is(at, "=")) else { return false };
    let Some(name) = (line.start..mark).rfind(|&at| code.is_word(at)) else { return false };
    let is_handed = |call: usize| {
        code.is(call + 1, "(")
            && source.function_around(call).map(|function| function.name)
                == home.map(|function| function.name)
            && source.functions().iter().any(|own| own.name != call && code.is(own.name, code.text(call)))
            && code.inside(call + 1).any(|at| code.is(at, code.text(name)))
    };
    home.is_none_or(|function| takes_nothing(source, function)) && (line.end..line.end + REACH).any(is_handed)
}

fn takes_nothing(source: &Source<'_>, function: &Function) -> bool {
    matches!(source.code.slice(function.parameters.clone()), "" | "void")
}

fn is_trial(source: &Source<'_>, function: &Function) -> bool {
    const TRIALS: &str = "test tests selftest check checks demo example examples sample samples verify";
    let name = source.code.text(function.name);
    match name.eq_ignore_ascii_case("main") {
        true => !source.reads_standard_input(),
        false => {
            takes_nothing(source, function)
                && name_words(name).any(|word| listed(TRIALS, &word.to_ascii_lowercase()))
        }
    }
}
