//! The only way that a ledger changes. The same records, in order, give the same ledger.

use serde::{Deserialize, Serialize};

use super::approval::LIFETIME_MS;
use super::{
    Approval, Attempt, CheckKind, Deed, Directive, Goal, Ledger, LongText, Meaning, Receipt, Repeat, Work,
};
use crate::digest::Digest;
use crate::limits;
use crate::paths::ends_in;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Record {
    /// The first event. `whole` says that the session starts with it.
    Began {
        root: Option<String>,
        whole: bool,
    },
    /// Some of the session was missed.
    Gap,
    /// The user's own prompt, which starts a turn.
    Prompt(LongText),
    /// `pinned` says that it was set on purpose, so that ordinary prompts leave it alone.
    Goal {
        goal: Goal,
        pinned: bool,
    },
    Blocked(String),
    /// The end of a closing message, which the next prompt may answer.
    LastWords(String),
    Directive(Directive),
    /// The user takes back what they asked for in the turn before.
    Retracted,
    /// The user calls off every constraint.
    Lifted,
    /// A grant for one occasion has been used, and ends with this turn.
    Used(Deed),
    /// A call is about to run.
    Call(Digest, Meaning),
    /// A call has ended. `ran` is false if it did nothing.
    Result {
        key: Digest,
        call: Digest,
        result: Digest,
        answered: Option<Digest>,
        ran: bool,
        at: Option<u64>,
    },
    Work(Work),
    /// A program has changed a file whose time the agent is about to overwrite.
    Touched(String),
    Receipt(Receipt),
    /// A check of this kind may have run with no receipt.
    Hinted(CheckKind),
    /// One more attempt, or with `None` a fresh start.
    Attempt(Option<Attempt>),
    /// What the latest infrastructure plan would destroy, if anything.
    Plan(Option<String>),
    Advised(Digest),
    /// The agent gave a tool a text, which may come back as a prompt.
    HandedOn(Digest),
    Asked(Approval),
    Approved {
        code: String,
        at: Option<u64>,
    },
    Admitted {
        code: String,
        call: Digest,
    },
    /// A stop was refused.
    SentBack(super::Refusal),
}

impl Record {
    pub(super) fn long_texts(&mut self) -> Vec<&mut LongText> {
        match self {
            Self::Prompt(text) => vec![text],
            Self::Call(_, meaning) => (meaning.work.iter_mut())
                .filter_map(|work| match work {
                    Work::Edited { first: text, .. } | Work::Script { text, .. } => text.as_mut(),
                    _ => None,
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Ledger {
    pub(crate) fn apply(&mut self, record: Record) {
        match record {
            Record::Began { root, whole } => (self.root, self.whole) = (root, Some(whole)),
            Record::Gap => self.whole = Some(false),
            Record::Prompt(text) => {
                // The first prompt is usually the task, so it is the second that goes.
                if self.prompts.len() >= limits::PROMPTS {
                    self.prompts.remove(1);
                }
                self.prompts.push(text);
                self.backing.errands.take();
                let last = std::mem::take(&mut self.turn);
                self.turn.number = last.number.saturating_add(1);
                // A turn that is cut short has no stop, so what its programs did is yet to be looked at.
                if self.last_words.is_none() {
                    (self.turn.opaque_spans, self.turn.accepted) = (last.opaque_spans, last.accepted);
                    self.turn.touched = last.touched;
                }
                // Calls that were stopped never end. The latest may still be running, if the user typed ahead.
                self.calls.drain(..self.calls.len().saturating_sub(2));
                self.directives
                    .retain(|directive| directive.until.is_none_or(|last| last >= self.turn.number));
                self.repeats.clear();
                self.attempts.clear();
                (self.blocked, self.last_words) = (None, None);
            }
            Record::Goal { goal, pinned } => (self.goal, self.pinned) = (Some(goal), pinned),
            Record::Blocked(reason) => self.blocked = Some(reason),
            Record::LastWords(text) => self.last_words = Some(text),
            Record::Directive(directive) => {
                let is_same = |old: &Directive| {
                    (old.deed, old.permits, &old.objects, &old.words)
                        == (directive.deed, directive.permits, &directive.objects, &directive.words)
                };
                self.directives.retain(|old| !is_same(old));
                let mut alike =
                    (0..self.directives.len()).filter(|&at| self.directives[at].permits == directive.permits);
                if let Some(oldest) = alike.next().filter(|_| alike.count() + 1 >= limits::DIRECTIVES) {
                    self.directives.remove(oldest);
                }
                self.directives.push(directive);
            }
            Record::Retracted => {
                self.retracted_to = self.turn.number.saturating_sub(1);
                self.backing.errands.take();
                self.directives.retain(|directive| !directive.permits || directive.turn < self.retracted_to);
            }
            Record::Lifted => self.directives.retain(|directive| directive.permits),
            Record::Used(deed) => {
                for grant in
                    self.directives.iter_mut().filter(|directive| directive.permits && directive.deed == deed)
                {
                    grant.until = grant.until.map(|_| self.turn.number);
                }
            }
            Record::Call(key, meaning) => {
                self.calls.retain(|(other, _)| *other != key);
                push(&mut self.calls, (key, meaning), limits::OPEN_CALLS);
            }
            Record::Result { key, call, result, answered, ran, at } => {
                let place = self.calls.iter().position(|(other, _)| *other == key);
                let mut meaning = place.map(|place| self.calls.remove(place).1).unwrap_or_default();
                if ran {
                    for approval in &mut self.approvals {
                        approval.waiting.take_if(|waiting| *waiting == key);
                    }
                } else {
                    let Meaning { opaque_since, brings_changes, .. } = meaning;
                    meaning = Meaning { opaque_since, brings_changes, ..Meaning::default() };
                }
                self.count_repeat(
                    Repeat { key, call, result, times: 1, answered, was_announced: place.is_some() },
                    meaning.changes,
                );
                self.turn.refused = None;
                self.finish(meaning, at);
            }
            Record::Work(work) => self.work.apply(work),
            Record::Hinted(kind) => self.hinted.extend((!self.has_hint_of(kind)).then_some(kind)),
            Record::Touched(path) => push(&mut self.turn.touched, path, limits::ORIGINALS),
            Record::Receipt(receipt) => {
                self.receipts.retain(|earlier| !receipt.supersedes(earlier));
                if self.receipts.len() >= limits::RECEIPTS {
                    // The oldest that a later one of its kind can stand in for.
                    let is_spare = |at: &usize| {
                        let old = &self.receipts[*at];
                        old.acceptance.is_none()
                            && self.receipts[at + 1..].iter().any(|new| new.kind == old.kind)
                    };
                    self.receipts.remove((0..self.receipts.len()).find(is_spare).unwrap_or(0));
                }
                self.receipts.push(receipt);
            }
            Record::Attempt(Some(attempt)) => push(&mut self.attempts, attempt, limits::JEV_ATTEMPTS),
            Record::Attempt(None) => self.attempts.clear(),
            Record::Plan(destroys) => self.plan = destroys,
            Record::Advised(advice) => push(&mut self.advised, advice, limits::REMEMBERED_FINDINGS),
            Record::HandedOn(text) => push(&mut self.handed_on, text, limits::OPEN_CALLS),
            Record::Asked(approval) => push(&mut self.approvals, approval, limits::APPROVALS),
            Record::Approved { code, at } => {
                for approval in self.approvals.iter_mut().filter(|approval| approval.code == code) {
                    approval.approved = true;
                    approval.turn = self.turn.number;
                    approval.expires_ms =
                        at.map(|now| now.saturating_add(LIFETIME_MS)).or(approval.expires_ms);
                }
            }
            Record::Admitted { code, call } => {
                for approval in self.approvals.iter_mut().filter(|approval| approval.code == code) {
                    approval.used_by = Some(call);
                }
            }
            Record::SentBack(refusal) => {
                self.turn.sent_back = self.turn.sent_back.saturating_add(u32::from(!refusal.is_copy));
                self.turn.refused = Some(refusal);
            }
        }
    }

    fn count_repeat(&mut self, mut repeat: Repeat, changes: bool) {
        if let Some(place) = self.repeats.iter().position(|earlier| earlier.call == repeat.call) {
            let earlier = self.repeats.remove(place);
            if earlier.result == repeat.result {
                repeat.times = earlier.times.saturating_add(1);
            }
        }
        if changes {
            self.repeats.clear();
        }
        push(&mut self.repeats, repeat, limits::RECENT_RESULTS);
    }

    fn finish(&mut self, meaning: Meaning, at: Option<u64>) {
        for work in meaning.work {
            // The runs of a scratch test go with it.
            if let Work::Removed(path) = &work {
                let is_it = |part: &String| ends_in(path, part);
                self.receipts.retain(|run| !(run.scope.iter().any(is_it) && self.work.owns(path)));
            }
            self.work.apply(work);
        }
        self.turn.active_until = at;
        self.turn.stashed = meaning.stashes.unwrap_or(self.turn.stashed && !meaning.edits);
        if meaning.edits {
            self.turn.edited = true;
            self.receipts.iter_mut().for_each(|receipt| receipt.stale = true);
        }
        for objection in meaning.objections {
            push(&mut self.turn.accepted, objection, limits::REMEMBERED_FINDINGS);
        }
        self.turn.has_run_unknown |= meaning.opaque_since.is_some() && meaning.relays;
        if let Some(since) = meaning.opaque_since.filter(|_| !meaning.brings_changes) {
            let until = at.unwrap_or(since);
            let is_full = self.turn.opaque_spans.len() >= limits::OPAQUE_SPANS;
            match self.turn.opaque_spans.last_mut() {
                Some(last) if is_full || since <= last.1 => *last = (last.0.min(since), last.1.max(until)),
                _ => self.turn.opaque_spans.push((since, until)),
            }
        }
    }
}

/// Adds an item, dropping the oldest if there would be more than `most`.
fn push<T>(items: &mut Vec<T>, item: T, most: usize) {
    if items.len() >= most {
        items.remove(0);
    }
    items.push(item);
}
