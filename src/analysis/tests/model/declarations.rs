//! Finds the line that declares a test or suite, in a language that is read by its lines.

use std::ops::Range;

use crate::languages::Dialect;
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

use super::Role;

/// How far into a line its declaring word may be.
const FURTHEST: usize = 10;

pub(super) struct Declaration {
    pub role: Role,
    pub name: Range<usize>,
}

/// `it "adds"`, `"a cart" should "add" in`, `(deftest adds`, `Scenario: adds`, `class CartSpec` and the like.
pub(super) fn on_line(code: &Code<'_>, dialect: &Dialect, first: usize) -> Option<Declaration> {
    code.starts_line(first).then_some(())?;
    let end = code.line_end(first);
    let line = first..end.min(first + FURTHEST);
    let is_string = |at: usize| at < end && code.kind(at) == Some(TokenKind::String);
    let leading = line.clone().find(|&at| code.is_word(at) && !code.is(at, "_"))?;
    let name_for = |word: usize| match code.language {
        Language::Scala
            if listed("in ignore should must when", code.text(word)) && !code.is(word + 1, "(")
                || code.is(word, "in") =>
        {
            let opens =
                matches!(code.text(word + 1), "{" | "new") || (code.is(word, "in") && code.is(first, "it"));
            let name = (first..word).rfind(|&at| is_string(at))?;
            (opens && (is_string(first) || listed("it they", code.text(first)))).then_some(name..name + 1)
        }
        Language::Gherkin => {
            let colon = (word..word + 3).find(|&at| code.is(at, ":"))?;
            (word == first).then_some(colon + 1..end.max(colon + 1))
        }
        _ => match (word + 1..word + 4)
            .take_while(|&at| !code.is_word(at) || code.is(at, "s"))
            .find(|&at| is_string(at))
        {
            _ if code.is(word.wrapping_sub(1), ".")
                && !code.text(word.wrapping_sub(2)).starts_with(char::is_uppercase) =>
            {
                None
            }
            Some(name) => Some(name..name + 1),
            None if word != leading => None,
            None if code.language == Language::Clojure => {
                let mut atoms =
                    std::iter::successors(Some(word + 1), |&at| Some(code.atom_end(at).max(code.after(at))));
                let name = atoms.by_ref().take(6).find(|&at| code.is_word(at) && at < end).unwrap_or(word);
                Some(name..code.atom_end(name))
            }
            None => matches!(code.language, Language::Zig | Language::Julia)
                .then_some(word..word + 1)
                .filter(|_| !code.is(word + 1, "=")),
        },
    };
    let declares = |words| {
        line.clone().filter(|&at| code.is_word(at) && listed(words, code.text(at))).find_map(name_for)
    };
    let class = || {
        let keyword = line.clone().take(4).find(|&at| listed(dialect.suite_keywords, code.text(at)))?;
        (code.is_word(keyword + 1) && !code.is(keyword.wrapping_sub(1), "."))
            .then_some(keyword + 1..keyword + 2)
    };
    match declares(dialect.test_calls) {
        Some(name) => Some(Declaration { role: Role::Test, name }),
        None => {
            declares(dialect.suite_calls).or_else(class).map(|name| Declaration { role: Role::Suite, name })
        }
    }
}
