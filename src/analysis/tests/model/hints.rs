//! A quick look for any sign of an assertion.

use super::Unit;
use super::assertions::HANDLE_METHODS;
use super::patterns::fits;
use crate::strings::{listed, name_words};
use crate::syntax::source::Language;

impl Unit<'_> {
    /// Whether the name at this token is given, outside any function, to something that holds assertions.
    pub(crate) fn names_shared_checks(self, at: usize) -> bool {
        let code = self.code();
        let asserts = |at| {
            fits(code, at, &["assert*", "expect ("])
                || (code.reads(at, "t .") && listed(HANDLE_METHODS, code.text(at + 2)))
        };
        self.file.constant(code.text(at)).is_some_and(|value| value.take(400).any(asserts))
    }

    /// Whether anything in it looks like a way to fail. This errs towards yes, and is much cheaper than its checks.
    pub(crate) fn may_assert(self) -> bool {
        const HINTS: &str = "assert asserts assertions expect expected expects require requires should must verify check \
            checks raises raise throw throws fail fails fatal fatalf errorf panic refute warns snapshot approve \
            validate ensure wont exit unwrap received";
        let code = self.code();
        if code.language.is_read_by_lines() && !self.checks().is_empty() {
            return true;
        }
        if self
            .block
            .body
            .clone()
            .any(|at| fits(code, at, &["assert*", "expect*", "must_*", "t . Error*", "t . Fatal*"]))
        {
            return true;
        }
        let is_hint = |word: &str| word.len() > 3 && listed(HINTS, &word.to_ascii_lowercase());
        let signature_end = self.block.body.start.saturating_sub(1);
        self.tokens().any(|at| {
            let is_own_name = at < signature_end && code.text(at) == self.block.name;
            (code.is_word(at) && !is_own_name && name_words(code.text(at)).any(is_hint))
                || (at >= self.block.body.start && fits(code, at, &["t . Error", "( t ,", "( t )"]))
                || (code.reads(at, "t . Run") && !(at + 6..at + 9).any(|next| code.is(next, "func")))
                || (code.language == Language::Shell
                    && fits(code, at, &["[", "grep", "diff", "cmp", "test -", "return 1"]))
                || (code.is(at, "t") && listed(HANDLE_METHODS, code.text(at + 2)))
        })
    }
}
