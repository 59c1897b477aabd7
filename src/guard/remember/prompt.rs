//! What the user's own prompt leaves in the ledger.

use crate::ledger::{LongText, Record};
use crate::redact::redact;
use crate::report::message::SIGNATURE;
use crate::strings::{excerpt, head};
use crate::{Event, Goal, Ledger, Policy, limits};

pub(super) fn prompt(text: &str, _event: &Event, _policy: &Policy, ledger: &mut Ledger) {
    if text.trim_start().starts_with(SIGNATURE) {
        return;
    }
    let text = redact(head(text, limits::PROMPT_BYTES));
    ledger.record(Record::Prompt(LongText::new(&text)));
    if ledger.goal().is_none() {
        ledger.record(Record::Goal { goal: Goal::new(excerpt(&text)), pinned: false });
    }
}
