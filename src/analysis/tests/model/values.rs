//! Settles what each check is worth, from its operands and the variables that they come from.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clauses::starts_statement;
use super::patterns::fits;
use super::terms::{hash, is_null, mix};
use super::{Check, Relation, Strength, Terms, TestFile, Unit, conditions, tolerance};
use crate::strings::listed;
use crate::syntax::source::{Code, Language, TokenKind};

const ANYTHING: &[&str] =
    &["ANY", "mock . ANY", "mock . Anything", "expect . any*", "jasmine . any*", "any (", "anything"];
const WILDCARDS: &str = "ANY Anything any anything objectContaining arrayContaining stringContaining stringMatching \
    hash_including a_kind_of _";
const ANY_ERROR: &str = "Exception BaseException Throwable Error StandardError RuntimeException Throws ThrowsAny \
    throwsException isException exception";

/// The value that the `=` at this token assigns, with the variable's token.
pub(super) fn assignment(code: &Code<'_>, equals: usize) -> Option<(usize, Range<usize>)> {
    if !(code.is(equals, "=") || code.is(equals, ":=")) {
        return None;
    }
    let last = equals.checked_sub(1)?;
    // `total: int = …` and `got, err := …` name the variable first.
    let has_tail = code.is(last.wrapping_sub(1), ":")
        || (code.is(last.wrapping_sub(1), ",") && code.language == Language::Go);
    let name = if has_tail && code.is_word(last.wrapping_sub(2)) { last - 2 } else { last };
    let is_argument = !code.starts_line(name) && matches!(code.text(name.wrapping_sub(1)), "(" | ",");
    (code.is_word(name) && !is_argument && equals + 1 < code.len())
        .then(|| (name, equals + 1..value_end(code, equals)))
}

/// Like a statement's end, but a list of keyword arguments or a chain of assignments is not read over and over.
fn value_end(code: &Code<'_>, equals: usize) -> usize {
    let mut tokens = code.outermost(code.after(equals + 1)..code.len());
    let ends = |&at: &usize| {
        code.kind(at) == Some(TokenKind::Close)
            || matches!(code.text(at), ";" | "," | "=" | ":=")
            || (code.starts_line(at) && !code.continues(at))
    };
    tokens.find(ends).unwrap_or(code.len())
}

impl TestFile<'_> {
    /// What is assigned to a name outside any function.
    pub(super) fn constant(&self, name: &str) -> Option<Range<usize>> {
        let constants = self.constants.get_or_init(|| {
            let loose = self.blocks.iter().flat_map(|block| block.loose.iter().cloned().flatten());
            loose
                .filter_map(|at| assignment(&self.code, at))
                .map(|(name, value)| (self.code.term(name), value))
                .collect()
        });
        constants.get(&hash(name)).cloned()
    }
}

/// What a block has assigned so far.
#[derive(Default)]
pub(super) struct Variables<'a> {
    values: BTreeMap<&'a str, Range<usize>>,
    /// Where the last statement began that may have changed something.
    last_effect: usize,
}

impl Variables<'_> {
    /// What a lone variable stands for, or else the tokens themselves.
    pub(super) fn resolve(&self, code: &Code<'_>, tokens: &Range<usize>) -> Range<usize> {
        self.values.get(code.text(tokens.start)).filter(|_| tokens.len() == 1).unwrap_or(tokens).clone()
    }

    /// The same, only if nothing has run since that could make it otherwise.
    fn current(&self, code: &Code<'_>, tokens: &Range<usize>) -> Range<usize> {
        // Two objects that are made alike are still two.
        let is_made = |value: &Range<usize>| {
            code.is(value.start, "new")
                || (code.text(value.start).starts_with(char::is_uppercase)
                    && code.reads(value.start + 1, "( )")
                    && value.len() == 3)
        };
        Some(self.resolve(code, tokens))
            .filter(|value| value.start > self.last_effect && !is_made(value))
            .unwrap_or(tokens.clone())
    }
}

pub(super) fn settle(unit: Unit<'_>, checks: &mut Vec<Check>) {
    let code = unit.code();
    let mut variables = Variables::default();
    let mut tokens = unit.block.statements().iter().cloned().flatten().peekable();
    let (mut settled, mut quiet_until) = (Vec::with_capacity(checks.len()), 0);
    for check in checks.drain(..) {
        while let Some(at) = tokens.next_if(|&at| at < check.subject.start.max(check.tokens.start)) {
            if let Some((name, value)) = assignment(code, at).filter(|_| !code.is(at.wrapping_sub(2), ".")) {
                // A call that is handed an earlier variable may change it.
                let mut names = value.clone().take(64);
                if value.len() > 1 && names.any(|at| variables.values.contains_key(code.text(at))) {
                    variables.last_effect = at;
                }
                quiet_until = quiet_until.max(value.end);
                variables.values.insert(code.text(name), value);
            } else if at >= quiet_until
                && at < check.tokens.start
                && (code.is(at, "(") || is_mutation(code, at))
            {
                variables.last_effect = at;
            }
        }
        let first = settled.len();
        spell_out(code, &check, &mut settled);
        for part in settled.iter_mut().skip(first) {
            (part.tokens, part.incidental) = (check.tokens.clone(), check.incidental);
            settle_one(unit, part, &variables);
        }
    }
    *checks = settled;
}

fn is_mutation(code: &Code<'_>, at: usize) -> bool {
    matches!(code.text(at), "+=" | "-=" | "++" | "--" | "<<" | "=")
        || (code.is_word(at)
            && starts_statement(code, at)
            && matches!(code.language, Language::Ruby | Language::Shell)
            && !code.is(at + 1, "="))
}

/// `expect(a > b).toBe(true)` is a check that `a > b`.
fn spell_out(code: &Code<'_>, check: &Check, checks: &mut Vec<Check>) {
    let word = code.slice(check.expected.clone());
    if check.relation == Relation::Equal
        && (word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false"))
    {
        let first = checks.len();
        conditions::read(
            code,
            check.subject.clone(),
            check.negated != word.eq_ignore_ascii_case("false"),
            checks,
        );
        if checks.iter().skip(first).any(|part| part.relation != Relation::True || part.is_tautology()) {
            return;
        }
        checks.truncate(first);
    }
    checks.push(check.clone());
}

fn settle_one(unit: Unit<'_>, check: &mut Check, variables: &Variables<'_>) {
    let code = unit.code();
    if matches!(check.relation, Relation::Equal | Relation::Near | Relation::Part) && is_reversed(code, check)
    {
        std::mem::swap(&mut check.subject, &mut check.expected);
    }
    // A pattern with nothing left open is as good as a value.
    let is_open = |at| {
        matches!(code.text(at), ".." | "..=" | "|" | "if")
            || (code.is_word(at) && !code.text(at).starts_with(char::is_uppercase))
    };
    if check.relation == Relation::Part
        && code.language == Language::Rust
        && check.tokens.clone().take(5).any(|at| code.text(at).ends_with("matches") && code.is(at + 1, "!"))
        && !check.expected.clone().any(is_open)
    {
        check.relation = Relation::Equal;
    }
    if check.relation == Relation::Equal && is_null(code.slice(check.expected.clone())) {
        (check.relation, check.expected) = (Relation::Nothing, 0..0);
    }
    let root = check.subject.clone().take(8).find_map(|at| variables.values.get(code.text(at)));
    check.origin = root.map_or(0..0, |value| value.start..value.end.min(value.start + 200));
    tolerance::settle(unit, check, variables);
    let sides = |tokens| [Range::clone(tokens), variables.current(code, tokens)];
    let (subjects, expected) = (sides(&check.subject), sides(&check.expected));
    let always = subjects.iter().any(|subject| {
        let with = |expected: &Range<usize>| Check {
            subject: subject.clone(),
            expected: expected.clone(),
            ..check.clone()
        };
        expected.iter().any(|expected| is_plainly_true(code, &with(expected)))
    });
    check.strength = if always { Some(Strength::Tautology) } else { strength(code, check) };
    let operands =
        code.fingerprint(check.subject.clone()).wrapping_add(code.fingerprint(check.expected.clone()));
    let form = [
        check.relation as u64,
        u64::from(check.negated),
        u64::from(always),
        check.tolerance.map_or(0, f64::to_bits),
    ];
    check.key = form.into_iter().fold(operands, mix);
}

/// Whether the expected value was written where the subject usually goes.
fn is_reversed(code: &Code<'_>, check: &Check) -> bool {
    let is_expectation = |tokens: &Range<usize>| {
        let last = code.text(tokens.end.wrapping_sub(1)).trim_start_matches('$');
        code.is_constant(tokens.clone())
            || (!tokens.is_empty() && (last.starts_with("want") || last.starts_with("expected")))
    };
    is_expectation(&check.subject) && !is_expectation(&check.expected) && !check.expected.is_empty()
}

/// Whether the check holds whatever the code under test does.
pub(super) fn is_plainly_true(code: &Code<'_>, check: &Check) -> bool {
    let (subject, expected) = (check.subject.clone(), check.expected.clone());
    let same = || {
        subject.len() == expected.len()
            && code.fingerprint(subject.clone()) == code.fingerprint(expected.clone())
    };
    let constant = || code.is_constant(subject.clone());
    check.is_tautology()
        || match check.relation {
            Relation::True => code.truth(subject.clone()) == Some(!check.negated),
            Relation::Equal | Relation::Near if check.negated => {
                constant() && code.is_constant(expected.clone()) && !same()
            }
            Relation::Equal | Relation::Near => {
                !subject.is_empty()
                    && (same() || (constant() && subject.len() > 1 && code.is_constant(expected.clone())))
            }
            Relation::Exists => {
                constant() || code.slice(expected.clone()) == "object" && code.language == Language::Python
            }
            Relation::Nothing => constant(),
            Relation::Part => {
                !check.negated
                    && (same()
                        || (expected.len() == 1
                            && (code.string(expected.start) == Some("") || code.is(expected.start, "_"))))
            }
            Relation::Below | Relation::Above => constant() && code.is_constant(expected.clone()),
            // A matcher that takes a predicate, and is given one that always holds.
            Relation::Other => {
                fits(code, expected.start, &["satisf*", "toSatisfy", "Match", "Satisf*"])
                    && fits(
                        code,
                        expected.end.wrapping_sub(3),
                        &["{ true }", "| true }", "=> true )", "-> true )"],
                    )
            }
            _ => false,
        }
}

pub(super) fn is_size(word: &str) -> bool {
    matches!(word, "len" | "length" | "size" | "count" | "Length" | "Count" | "Len")
}

fn strength(code: &Code<'_>, check: &Check) -> Option<Strength> {
    let subject_is = |test: fn(&str) -> bool| {
        let mut outermost = code.outermost(check.subject.clone()).filter(|&at| code.is_word(at));
        outermost.next().into_iter().chain(outermost.last()).any(|at| test(code.text(at)))
    };
    let mut expected = check.expected.clone();
    Some(match check.relation {
        Relation::Other => return None,
        Relation::Equal | Relation::Near | Relation::Nothing | Relation::Raises if check.negated => {
            Strength::Weak
        }
        Relation::Equal
            if subject_is(|word| matches!(word, "type" | "typeof" | "bool" | "Boolean" | "class"))
                && !code.reads(check.subject.end.wrapping_sub(2), ". type") =>
        {
            Strength::Weak
        }
        Relation::Equal
            if fits(code, expected.start, ANYTHING) && expected.len() < 8 && !expected.is_empty() =>
        {
            Strength::Weak
        }
        Relation::Equal if subject_is(is_size) && code.slice(expected.clone()) != "0" => Strength::Partial,
        Relation::Equal
            if code.language == Language::Elixir
                && expected
                    .clone()
                    .any(|at| code.text(at).starts_with('_') && !code.text(at).starts_with("__")) =>
        {
            Strength::Partial
        }
        Relation::Equal if expected.any(|at| code.is_word(at) && listed(WILDCARDS, code.text(at))) => {
            Strength::Partial
        }
        Relation::Equal
            if code.language == Language::Shell && check.expected.clone().any(|at| code.is(at, "*")) =>
        {
            Strength::Partial
        }
        Relation::Equal | Relation::Near | Relation::Nothing => Strength::Exact,
        Relation::Part if code.slice(expected.clone()) == "0" => Strength::Exact,
        Relation::Part
            if code.language == Language::Rust
                && (code.reads(expected.start + 1, "( _ )")
                    && listed("Ok Err Some", code.text(expected.start))) =>
        {
            Strength::Weak
        }
        Relation::Part if code.language == Language::Rust && code.split(expected.clone(), "|").len() == 2 => {
            Strength::Bound
        }
        Relation::Part if expected.len() == 1 && matches_anything(code, expected.start) => Strength::Weak,
        Relation::Part => Strength::Partial,
        Relation::Above if matches!(code.slice(expected.clone()), "0" | "0.0") => Strength::Weak,
        Relation::Below | Relation::Above => Strength::Bound,
        Relation::True
            if code.is(check.subject.end.wrapping_sub(1), ")")
                || subject_is(|word| word.ends_with('?') || word.starts_with("is")) =>
        {
            Strength::Bound
        }
        Relation::True | Relation::Exists | Relation::Either => Strength::Weak,
        Relation::Raises => raised_strength(code, expected),
    })
}

/// Whether the token is a pattern such as `.*`. A lone dot or star may be meant as itself.
fn matches_anything(code: &Code<'_>, at: usize) -> bool {
    code.string(at).is_some_and(|pattern| {
        matches!(pattern, "" | ".*" | ".+" | "/.*/" | "/.+/" | "/./" | "^.*$" | "(?s).*")
    })
}

/// An error is pinned by its message, less by its type, and hardly by `Exception`.
fn raised_strength(code: &Code<'_>, expected: Range<usize>) -> Strength {
    let callback =
        code.outermost(expected.clone()).find(|&at| matches!(code.text(at), "=>" | "->" | "fn" | "lambda"));
    // Node's `assert.throws` takes the error after the callback.
    let comma = callback
        .filter(|_| code.language == Language::JavaScript)
        .and_then(|callback| code.outermost(callback..expected.end).find(|&at| code.is(at, ",")));
    let error =
        comma.map_or(expected.start..callback.unwrap_or(expected.end), |comma| comma + 1..expected.end);
    let outer: Vec<_> = code.outermost(error).collect();
    let is_type = |&at: &usize| {
        code.is_word(at)
            && (code.text(at).starts_with(char::is_uppercase) || code.is(at.wrapping_sub(2), "std"))
    };
    let is_any = |&at: &usize| listed(ANY_ERROR, code.text(at));
    let is_message = |at| code.kind(at) == Some(TokenKind::String) && !matches_anything(code, at);
    if outer
        .iter()
        .any(|&at| is_message(at) || (code.reads(at, "match =") && !matches_anything(code, at + 2)))
    {
        Strength::Exact
    } else if outer.iter().any(is_type) && !outer.iter().any(is_any) {
        Strength::Partial
    } else {
        Strength::Weak
    }
}
