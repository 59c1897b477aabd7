//! Objects that claim to equal anything.

use super::Source;
use crate::strings::listed;
use crate::syntax::source::{Code, Function, Language};

pub(super) fn is_always_equal(source: &Source<'_>, function: &Function) -> bool {
    let code = source.code;
    let wanted = match (code.text(function.name), code.language) {
        ("__eq__" | "equals" | "Equals" | "Equal" | "isEqual" | "eql?" | "asymmetricMatch" | "==", _) => {
            "true"
        }
        ("eq", Language::Rust)
            if always_gives(code, function, "true") && !compares_nothing(source, function) =>
        {
            "true"
        }
        ("__ne__", _) => "false",
        _ => return false,
    };
    let has_operand = !function.parameters.is_empty() || code.language == Language::JavaScript;
    source.is_production(function.name)
        && has_operand
        && (always_gives(code, function, wanted)
            || equals_any_plain_value(code, function)
            || ignores_its_fields(source, function))
}

/// `__eq__ = lambda self, other: True`, or an `operator ==`, which is not found as a function.
pub(super) fn assigns_always_equal(source: &Source<'_>, at: usize, text: &str) -> bool {
    let code = source.code;
    match text {
        "__eq__" | "'__eq__'" | "\"__eq__\"" => {
            let mut line = at + 3..source.line_around(at).end;
            // Past the other targets of `__eq__ = __le__ = …`.
            let value = (at + 2..line.end).step_by(2).find(|&at| !code.is(at + 1, "=")).unwrap_or(at + 2);
            let is_given =
                |function: &&Function| code.is(value, code.text(function.name)) && !code.is(value + 1, "(");
            code.reads(at + 1, ". return_value = True")
                || (code.is(value, "lambda")
                    && line.any(|at| code.reads(at, ": True") && !listed("if and", code.text(at + 2))))
                || (source.may_search()
                    && source
                        .functions()
                        .iter()
                        .find(is_given)
                        .is_some_and(|function| always_gives(code, function, "true")))
        }
        "define_method" | "define_singleton_method" if code.slice(code.inside(at + 1)) == ":==" => {
            let block = code.inside(code.after(at + 1));
            block.len() <= 4 && code.is(block.end - 1, "true")
        }
        // The test library's own wildcard.
        "ANY" if code.language == Language::Python => source.has_any(source.line_around(at), "mock"),
        "asymmetricMatch" | "equals" if code.reads(at + 1, ": (") => {
            code.reads(code.after(at + 2), "=> true") && !listed("&& ?", code.text(code.after(at + 2) + 2))
        }
        "operator" if code.is(at + 1, "==") && code.is(at + 2, "(") => {
            let start = code.after(at + 2);
            let takes_any_type = source.has_any(source.line_around(at).start..at, "template")
                && code.text(start.wrapping_sub(3)).len() == 1;
            let names_operand = (code.is_word(start.wrapping_sub(2)) && code.inside(at + 2).len() > 1)
                || takes_any_type
                || code.arguments(at + 2).len() == 2
                    && source.tests().iter().any(|test| test.text.contains("=="))
                || is_in_record(source, at);
            let is_stateless = || {
                let is_empty = |at: usize| {
                    code.is_word(at) && source.contains(&format!("struct {} {{}}", code.text(at)))
                };
                source.has_any(at..start, "allocator Allocator default_sentinel_t monostate")
                    || (at + 3..at + 5).any(is_empty) && code.arguments(at + 2).len() == 2
            };
            names_operand
                && !is_stateless()
                && (start..start + 3)
                    .any(|at| code.reads(at, "{ return true ; }") || code.reads(at, "=> true ;"))
        }
        _ => false,
    }
}

/// Whether a member belongs to a type that is neither empty nor a helper of a template: its first member is plain data.
fn is_in_record(source: &Source<'_>, at: usize) -> bool {
    const REACH: usize = 400;
    let code = source.code;
    let is_around = |&start: &usize| {
        listed("struct class", code.text(start)) && code.is(start + 2, "{") && at < code.after(start + 2)
    };
    (at.saturating_sub(REACH)..at).rfind(is_around).is_some_and(|start| {
        let first = start + 3..(start + 3..at).find(|&end| code.is(end, ";")).unwrap_or(at);
        first.end < at
            && !code.is(start.wrapping_sub(1), ">")
            && !source.has_any(first, "( using typedef static friend enum struct class")
    })
}

/// `return isinstance(other, (int, float))`, and nothing more.
fn equals_any_plain_value(code: &Code<'_>, function: &Function) -> bool {
    let start = function.body.start;
    code.reads(start, "return isinstance (")
        && code.after(start + 2) == function.body.end
        && code.inside(start + 2).any(|at| listed("int float str list dict tuple object", code.text(at)))
}

/// `other != null`, or `o instanceof Price` in a class that has fields, and nothing more.
fn ignores_its_fields(source: &Source<'_>, function: &Function) -> bool {
    let text = source.code.slice(function.body.clone());
    let words: Vec<&str> =
        text.trim_start_matches("return ").trim_end_matches(';').split(' ').take(5).collect();
    match words[..] {
        [_, "!=", "null"] | [_, "is", "not", "None" | "null"] => true,
        [_, "instanceof" | "is", class] => {
            class == source.path.stem()
                && (source.contains("this.")
                    || source.contains(&format!("record {class}("))
                    || source.contains("private final"))
                && source.code.source.matches("class ").count() <= 1
        }
        _ => false,
    }
}

fn always_gives(code: &Code<'_>, function: &Function, wanted: &str) -> bool {
    const LONGEST: usize = 200;
    let is_wanted = |at: usize| {
        code.text(at).eq_ignore_ascii_case(wanted) && !listed("not !", code.text(at.wrapping_sub(1)))
    };
    let body = function.body.clone();
    if body.is_empty() || body.len() > LONGEST {
        return false;
    }
    let last = body.end - 1 - usize::from(code.is(body.end - 1, ";"));
    let gives_it = |at: usize| {
        let end = code.statement_end(at).min(body.end) - 1;
        is_wanted(end) && (end == at + 1 || listed("or ||", code.text(end - 1)))
    };
    let mut returns = body.clone().filter(|&at| code.is(at, "return"));
    let is_last_unconditional = || {
        let start = last - usize::from(last > body.start && code.is(last - 1, "return"));
        start == body.start
            || (code.starts_line(start) && code.indent(start) <= code.indent(body.start))
            || listed("or || ; }", code.text(start - 1))
    };
    is_wanted(last)
        && is_last_unconditional()
        && returns.all(gives_it)
        && !body.clone().any(|at| listed("raise throw assert", code.text(at)))
}

/// Whether a Rust `eq` is for a type that the file does not give any data, all of whose values are the same.
fn compares_nothing(source: &Source<'_>, function: &Function) -> bool {
    let code = source.code;
    let header = function.name.saturating_sub(40)..function.name;
    // A type with no data still equals no number.
    if header
        .clone()
        .any(|at| code.reads(at, "PartialEq <") && code.text(at + 2).starts_with(char::is_lowercase))
    {
        return false;
    }
    let Some(name) = header.rev().find(|&at| code.is(at, "for")).map(|at| code.text(at + 1)) else {
        return false;
    };
    if name.starts_with('$') {
        return true;
    }
    let declaration = source.find(&format!("struct {name}")).or_else(|| source.find(&format!("enum {name}")));
    let Some(start) = declaration.map(|offset| code.token_at(offset)) else { return !source.fragment };
    let fields = (start..start + 30).find(|&at| listed("( { ;", code.text(at))).unwrap_or(start);
    code.is(fields, ";")
        || code.inside(fields).len() <= 2 && code.is(fields + 1, "(")
        || code.inside(fields).is_empty()
        || source.has_any(code.inside(fields), "PhantomData")
}
