//! Handlers that catch a check's failure.

use std::ops::Range;

use super::{DEEPEST, Flow, Scope, ScopeKind};
use crate::analysis::tests::model::Mute;
use crate::analysis::tests::model::clauses::Clause;
use crate::analysis::tests::model::guards::FAILURES;
use crate::analysis::tests::model::patterns::fits;
use crate::strings::listed;
use crate::syntax::source::Language;

/// The types that a handler must name to catch a failed assertion, or any error of the code under test.
const CAUGHT: &str = "Exception BaseException Throwable Error StandardError exception";

impl Flow<'_> {
    pub(super) fn attempt(&mut self, keyword: usize) {
        let code = self.code;
        let is_block = match code.language {
            Language::Swift => code.is(keyword, "do"),
            _ => !code.is(keyword, "do"),
        };
        let Some(clause) = is_block.then(|| Clause::at(code, keyword)).flatten() else { return };
        let mut handler = clause.end;
        for _ in 0..DEEPEST {
            let Some(next) = fits(code, handler, &["except", "catch", "rescue", "on"])
                .then(|| self.handler(handler))
                .flatten()
            else {
                break;
            };
            if self.swallows(handler) {
                self.paint(clause.body.clone(), Mute::Swallowed);
            }
            handler = next.end;
        }
        self.scopes.push(Scope { kind: ScopeKind::Branch, body: clause.body, is_checked: false });
    }

    fn handler(&self, keyword: usize) -> Option<Clause> {
        let code = self.code;
        if !code.is(keyword, "on") {
            return Clause::at(code, keyword);
        }
        let open = code.outermost(keyword..code.len()).take(8).find(|&at| code.is(at, "{"))?;
        Some(Clause { condition: keyword + 1..open, body: code.inside(open), end: code.after(open) })
    }

    /// Whether the handler catches a failure and lets the test go on to pass.
    pub(super) fn swallows(&self, keyword: usize) -> bool {
        let code = self.code;
        let Some(handler) = self.handler(keyword) else { return false };
        let mut types = handler
            .condition
            .clone()
            .filter(|&at| code.is_word(at) && code.text(at).starts_with(char::is_uppercase))
            .peekable();
        let is_broad = types.peek().is_none()
            || types.map(|at| code.text(at)).any(|name| {
                listed(CAUGHT, name)
                    || ["Assert", "Expectation", "Xunit", "Failure"].iter().any(|part| name.contains(part))
            });
        is_broad && self.lets_pass(handler.body)
    }

    /// Whether a handler neither checks anything nor passes the failure on.
    pub(super) fn lets_pass(&self, handler: Range<usize>) -> bool {
        const RELAYS: &[&str] =
            &["raise", "throw", "rethrow", "reraise", "done", "reject", "exit ( 1", "exit 1", "panic"];
        let fails = |at| {
            fits(self.code, at, FAILURES) || (fits(self.code, at, RELAYS) && !self.code.reads(at, "done ( )"))
        };
        !self.has_check(&handler) && !handler.take(2000).any(fails)
    }
}
