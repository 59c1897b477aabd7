//! Conditions and loops that keep a check from running.

use std::ops::Range;

use super::{Flow, Scope, ScopeKind};
use crate::analysis::tests::model::clauses::Clause;
use crate::analysis::tests::model::patterns::fits;
use crate::analysis::tests::model::{Mute, Relation, Terms, conditions, strength};

impl Flow<'_> {
    pub(super) fn branch(&mut self, keyword: usize) {
        let code = self.code;
        let Some(clause) = Clause::at(code, keyword).filter(|_| !code.reads(keyword, "else if")) else {
            return;
        };
        // The `else` of Swift's `guard` opens the guard's own body.
        if self.scopes.last().is_some_and(|scope| scope.body == clause.body) {
            return;
        }
        let is_checked = self.has_check(&(keyword..clause.body.end))
            || self.was_asserted(keyword, &clause.condition)
            || self.follows_guard(keyword);
        let mut opposite = Vec::new();
        conditions::read(code, clause.condition.clone(), !code.is(keyword, "unless"), &mut opposite);
        if matches!(opposite.as_slice(), [only] if strength::is_plainly_true(code, only)) {
            self.paint(clause.body.clone(), Mute::Unreachable);
        } else if fits(code, keyword, &["if", "unless"]) && !code.is(keyword.wrapping_sub(1), "else") {
            let otherwise = fits(code, clause.end, &["else", "elif", "elsif"])
                .then(|| Clause::at(code, clause.end + usize::from(code.reads(clause.end, "else if"))));
            let covered =
                otherwise.flatten().is_some_and(|other| self.has_check(&(clause.end..other.body.end)));
            // A branch on what a row expects, which returns, has the rest of the test for its `else`.
            let is_wish =
                |at| ["want", "expect", "should"].iter().any(|start| code.text(at).starts_with(start));
            let covered = covered
                || code.is(clause.body.end.wrapping_sub(1), "return")
                    && clause.condition.clone().take(8).any(is_wish);
            let is_guard = self.has_check(&(keyword..keyword + 1));
            if !covered
                && !is_guard
                && !self.asks_for_expectation(&clause)
                && !self.was_asserted(keyword, &clause.condition)
                && !code.is(keyword + 1, "__name__")
            {
                self.paint(clause.body.clone(), Mute::Conditional);
            }
        }
        let kind = if code.is(keyword, "while") { ScopeKind::Loop } else { ScopeKind::Branch };
        if clause.body.start > keyword {
            self.scopes.push(Scope { kind, body: clause.body, is_checked });
        }
    }

    /// Whether this is the `else` of an `if` that fails the test.
    fn follows_guard(&self, keyword: usize) -> bool {
        let open = self.code.partner(keyword.wrapping_sub(1)).filter(|_| self.code.is(keyword, "else"));
        let start = open.map(|open| self.code.line_start(open, 0));
        start.is_some_and(|start| self.has_check(&(start..start + 1)))
    }

    /// Whether the condition only asks if this row of a table gives the value that the body checks for.
    fn asks_for_expectation(&self, clause: &Clause) -> bool {
        let (code, condition) = (self.code, clause.condition.clone().take(64));
        let asked = code.names(condition.clone());
        asked.len() == 1
            && asked.is_subset(&self.columns)
            && code.literals(condition).is_empty()
            && asked.is_subset(&code.names(clause.body.clone().take(64)))
    }

    /// Whether a check just before says what the condition asks, as when an `if` only narrows a type.
    fn was_asserted(&self, keyword: usize, condition: &Range<usize>) -> bool {
        let asked = self.code.names(condition.clone().take(64));
        let before = self.checks.partition_point(|check| check.tokens.start < keyword);
        let mut recent = self.checks.iter().take(before).rev().take(4);
        let pins_a_figure = condition.clone().take(64).any(|at| {
            matches!(self.code.text(at), "==" | "!=" | "===" | "!==")
                && self.code.number(at + 1).is_some_and(|figure| figure > 1.0)
        });
        !asked.is_empty()
            && recent.any(|check| {
                check.relation != Relation::Other
                    && asked.is_subset(&self.code.names(check.operands().take(64)))
                    && ((!pins_a_figure && self.code.literals(condition.clone().take(64)).len() < 2)
                        || self
                            .code
                            .literals(condition.clone().take(64))
                            .is_subset(&self.code.literals(check.operands().take(64))))
            })
    }

    pub(super) fn repeat(&mut self, keyword: usize) {
        let code = self.code;
        let Some(clause) = Clause::at(code, keyword).filter(|clause| clause.body.start > keyword) else {
            return;
        };
        let is_empty = |at| fits(code, at, &["in [ ]", "in ( )", "of [ ]", "range ( 0 )", "[ : 0 ]"]);
        if clause.condition.clone().take(32).any(is_empty) {
            self.paint(clause.body.clone(), Mute::Unreachable);
        }
        self.scopes.push(Scope { kind: ScopeKind::Loop, body: clause.body, is_checked: false });
    }
}
