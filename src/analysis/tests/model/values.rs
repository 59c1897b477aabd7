//! Settles what each check is worth, from its operands and the variables that they come from.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clauses::starts_statement;
use super::strength::{is_plainly_true, strength};
use super::terms::{hash, mix};
use super::{Check, Relation, Strength, Terms, TestFile, Unit, conditions, tolerance};
use crate::languages::is_null;
use crate::syntax::source::{Code, Language, TokenKind};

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
                let is_the_check = value.contains(&check.subject.start);
                if value.len() > 1
                    && !is_the_check
                    && names.any(|at| variables.values.contains_key(code.text(at)))
                {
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
        // Of all that exists, this asks the least.
        u64::from(
            check.relation == Relation::Exists && code.is(check.tokens.end.wrapping_sub(3), "toBeDefined"),
        ),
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
