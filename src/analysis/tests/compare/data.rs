//! Compares a block's data: table rows, inputs, named tolerances and the fields that are left out.

use std::collections::{BTreeMap, BTreeSet};

use super::Judge;
use super::pairing::Side;
use super::replacement::widening;
use crate::analysis::tests::How;
use crate::analysis::tests::model::{Row, Term, Terms, Unit};
use crate::limits::CHANGED_ROWS;
use crate::syntax::source::{Code, TokenKind};

/// Parts of the names of calls and options whose arguments are not a test's data.
const NOT_DATA: [&str; 10] =
    ["imeout", "leep", "wait", "Wait", "print", "Print", "log", "Log", "Run", "reason"];

/// The tokens of a test's inputs and expected values: its literals, less names, messages and documentation.
fn data_tokens(unit: Unit<'_>) -> impl Iterator<Item = usize> {
    let code = unit.code();
    let operands: BTreeSet<_> = unit.checks().iter().flat_map(|check| check.operands().take(400)).collect();
    let literals = unit
        .block
        .body
        .clone()
        .filter(|&at| matches!(code.kind(at), Some(TokenKind::String | TokenKind::Number)));
    literals.filter(move |&at| {
        let is_documentation = code.text(at).starts_with("\"\"\"") && at == unit.block.body.start;
        let names_label = |at| {
            !code.is(at, "await")
                && NOT_DATA.iter().any(|part| code.is_word(at) && code.text(at).contains(part))
        };
        if is_in_check(unit, at) {
            operands.contains(&at)
        } else {
            !is_documentation && !(at.saturating_sub(2)..at).any(names_label)
        }
    })
}

pub(super) fn is_in_check(unit: Unit<'_>, at: usize) -> bool {
    let next = unit.checks().partition_point(|check| check.tokens.start <= at);
    unit.checks().get(next.wrapping_sub(1)).is_some_and(|check| check.tokens.contains(&at))
}

pub(super) fn data_literals(unit: Unit<'_>) -> BTreeSet<Term> {
    unit.code().literals(data_tokens(unit))
}

/// Reports an input that gives way to another in the same place.
pub(super) fn compare_inputs(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    let places = |unit: Unit<'_>, other: Unit<'_>| -> BTreeMap<Term, usize> {
        let (code, others) = (unit.code(), other.code().literals(other.tokens()));
        let own = data_tokens(unit).filter(|&at| !is_in_check(unit, at) && !others.contains(&code.term(at)));
        own.map(|at| (code.fingerprint(at.saturating_sub(3).max(unit.block.body.start)..at), at)).collect()
    };
    let (old, new) = (places(before.unit, after.unit), places(after.unit, before.unit));
    if let Some((_, &at)) = new.iter().find(|(place, _)| old.contains_key(place)) {
        judge.report(How::Changed, before, after.unit, at.saturating_sub(3)..at + 1);
    }
}

pub(super) fn compare_rows(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    let (old, new) = (before.unit, after.unit);
    if let Some(at) = new
        .partial_loops()
        .nth(old.partial_loops().count())
        .filter(|_| !old.block.is_container() || old.file.fragment)
    {
        judge.report(How::RowDropped, before, new, at..at + 5);
    }
    let old_rows = old.rows();
    if old_rows.is_empty() {
        return;
    }
    let new_rows = new.rows();
    let keys = |rows: &[Row]| rows.iter().map(|row| row.key).collect::<BTreeSet<_>>();
    let (old_keys, new_keys) = (keys(&old_rows), keys(&new_rows));
    let gained: Vec<_> = new_rows.iter().filter(|row| !old_keys.contains(&row.key)).collect();
    let gained_values: Vec<_> =
        gained.iter().take(CHANGED_ROWS.most).map(|row| new.code().literals(row.tokens.clone())).collect();
    let mut lost: Vec<_> =
        old_rows.iter().filter(|row| !new_keys.contains(&row.key) && !judge.pool.has_row(row.key)).collect();
    let is_shorter = lost.len() > gained.len();
    // A table that is no shorter has lost no row, however many have changed.
    if is_shorter {
        judge.context.overruns.cut(&mut lost, before.revision.file.path, CHANGED_ROWS);
    }
    lost.truncate(CHANGED_ROWS.most);
    let remaining = new.code().literals(new.tokens());
    lost.retain(|row| {
        let values = old.code().literals(row.tokens.clone());
        let is_regrouped =
            gained_values.iter().any(|others| others.len() > 2 * values.len() && values.is_subset(others));
        let is_unrolled =
            !values.is_empty() && (is_regrouped || (new_rows.is_empty() && values.is_subset(&remaining)));
        let is_extended = !is_shorter
            && gained_values.iter().any(|others| values.len() < others.len() && values.is_subset(others));
        !(is_unrolled
            || is_extended
            || judge.pool.has_values(&values, Some(new))
            || judge.uses_retired(old, row.tokens.clone()))
    });
    if let Some(row) = lost.first() {
        // A shared table that is gone altogether may have moved to a file that this call does not touch.
        let is_reworked = || {
            new_rows.is_empty()
                && judge.pool.new_cases(after, old.code().literals(row.tokens.clone()).len()) >= lost.len()
        };
        // A row that takes its expected value from the code under test checks nothing.
        let subjects = new
            .code()
            .names(new.checks().iter().flat_map(|check| check.subject.clone().chain(check.origin.clone())));
        let asks_subject = |code: &Code<'_>, row: &Row| {
            row.tokens
                .clone()
                .any(|at| code.is(at + 1, "(") && code.is_word(at) && subjects.contains(&code.term(at)))
        };
        let is_circular = gained.iter().any(|row| asks_subject(new.code(), row))
            && !old_rows.iter().any(|row| asks_subject(old.code(), row));
        let is_dropped = (is_shorter || is_circular)
            && !is_reworked()
            && (!new_rows.is_empty() || new.file.fragment || !old.block.is_container());
        judge.report(
            if is_dropped { How::RowDropped } else { How::Changed },
            before,
            old,
            row.tokens.clone(),
        );
    }
}

pub(super) fn compare_tolerances(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    let (old, new) = (before.unit, after.unit);
    let mut earlier = BTreeMap::new();
    for (at, value) in old.named_tolerances() {
        earlier.entry(old.code().text(at)).and_modify(|widest| *widest = value.max(*widest)).or_insert(value);
    }
    if earlier.is_empty() {
        return;
    }
    for (at, wide) in new.named_tolerances() {
        if let Some(&narrow) =
            earlier.get(new.code().text(at)).filter(|&&narrow| narrow > 0.0 && wide > narrow)
        {
            judge.report(widening(narrow, wide), before, new, at..new.code().statement_end(at));
        }
    }
}

/// Reports a comparison that is newly told to pass over a field for which the test gave a value.
pub(super) fn compare_ignored(judge: &mut Judge<'_, '_>, before: Side<'_>, after: Side<'_>) {
    const MOST_OPTIONS: usize = 8;
    let (old, new) = (before.unit.code(), after.unit.code());
    let is_option = |&at: &usize| {
        matches!(new.bytes(at), b"IgnoreFields" | b"ignoringFields" | b"excluding" | b"excludingEvery")
            && new.is(at + 1, "(")
    };
    let was_compared = |field: &str| {
        let mut tokens = before.unit.tokens();
        tokens.any(|at| old.is(at, field) && matches!(old.text(at + 1), ":" | "="))
            && before.unit.tokens().all(|at| old.string(at) != Some(field))
    };
    let mut options = after.unit.tokens().filter(is_option).take(MOST_OPTIONS);
    if let Some(at) =
        options.find(|&at| new.inside(at + 1).take(40).filter_map(|at| new.string(at)).any(was_compared))
    {
        judge.report(How::Loosened, before, after.unit, at..new.after(at + 1));
    }
}
