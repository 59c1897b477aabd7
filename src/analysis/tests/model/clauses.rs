//! `if`, `try`, loops and the like: a header and a body, however the language delimits them.

use std::ops::Range;

use crate::syntax::source::{Code, Language};

/// The most tokens, counting a group as one, in a clause's header.
const LONGEST_HEADER: usize = 120;

pub(super) struct Clause {
    pub condition: Range<usize>,
    pub body: Range<usize>,
    /// The token after it, which may be the `else` or `catch` that belongs to it.
    pub end: usize,
}

impl Clause {
    /// The clause that this keyword begins.
    pub(super) fn at(code: &Code<'_>, keyword: usize) -> Option<Self> {
        let from = keyword + 1;
        let mut header = code.outermost(from..code.len()).take(LONGEST_HEADER);
        match code.language {
            Language::Python => {
                let colon = header.find(|&at| code.is(at, ":") || code.starts_line(at))?;
                let end = code.indented_end(keyword).max(colon + 1);
                (code.is(colon, ":") && code.starts_line(keyword)).then_some(Self {
                    condition: from..colon,
                    body: colon + 1..end,
                    end,
                })
            }
            Language::Ruby | Language::Perl
                if !code.starts_line(keyword) && !code.is(keyword - 1, "=") && !code.is(keyword, "else") =>
            {
                let end = code.statement_end(keyword);
                Some(Self { condition: from..end, body: code.line_start(keyword, 0)..keyword, end })
            }
            Language::Ruby
            | Language::Elixir
            | Language::Shell
            | Language::Lua
            | Language::Julia
            | Language::Haskell
            | Language::Ml => {
                let opens = |at| code.is(at, "then") || code.is(at, "do");
                let stop = header.find(|&at| {
                    opens(at) || code.is(at, ";") || (code.starts_line(at) && !code.continues(at))
                })?;
                let start = (stop..stop + 2).find(|&at| opens(at)).map_or(stop, |at| at + 1);
                let end = code
                    .indented_end(if code.is(start - 1, "then") { start - 1 } else { keyword })
                    .max(start);
                let same_line = (start..end).take_while(|&at| !code.starts_line(at)).take(LONGEST_HEADER);
                let end = { same_line }.find(|&at| code.is(at, "else") || code.is(at, "fi")).unwrap_or(end);
                Some(Self { condition: from..stop, body: start..end, end })
            }
            Language::Go | Language::Rust | Language::Swift => {
                // A composite literal's brace follows its type with no space.
                let is_body = |at| code.is(at, "{") && (code.language != Language::Go || !touches(code, at));
                let open = header.find(|&at| is_body(at))?;
                let semicolon = code.outermost(from..open).filter(|&at| code.is(at, ";")).last();
                let condition = semicolon.map_or(from, |at| at + 1)
                    ..open - usize::from(code.is(open - 1, "else") && open > from);
                Some(Self { condition, body: code.inside(open), end: code.after(open) })
            }
            _ => {
                let (condition, next) = if code.is(from, "(") {
                    (code.inside(from), code.after(from))
                } else {
                    (from..from, from)
                };
                if code.is(next, "{") {
                    return Some(Self { condition, body: code.inside(next), end: code.after(next) });
                }
                let is_nested = matches!(code.text(next), "if" | "for" | "while");
                let end = if is_nested { next } else { code.statement_end(next).max(next) };
                Some(Self { condition, body: next..end, end: end + usize::from(code.is(end, ";")) })
            }
        }
    }
}

/// Whether no space comes between this token and the one before.
pub(super) fn touches(code: &Code<'_>, index: usize) -> bool {
    matches!(code.tokens.get(index.wrapping_sub(1)..=index), Some([before, token]) if before.end() == token.start())
}

/// Whether a statement may begin at this token.
pub(super) fn starts_statement(code: &Code<'_>, index: usize) -> bool {
    if code.starts_line(index) {
        return index == 0 || !matches!(code.text(index - 1), "(" | "[" | "," | ".");
    }
    match code.text(index - 1) {
        "{" | ";" | "}" | "else" | "then" | "do" | "=>" => true,
        ":" => code.language == Language::Python,
        "->" => !matches!(code.language, Language::Php | Language::C),
        "&&" | "||" => code.language == Language::Shell,
        ")" => code.partner(index - 1).is_some_and(|open| code.is(open.wrapping_sub(1), "if")),
        _ => false,
    }
}
