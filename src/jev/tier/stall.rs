//! Runs of attempts that look alike without being exact repeats, which only a reader can call a stall.

use std::collections::BTreeSet;

use super::state::{clean, without_comments};
use crate::jev::Content;
use crate::ledger::{Attempt, Record};
use crate::redact::redact;
use crate::{Ledger, ToolCall, ToolOutput, limits};

const CALL_BYTES: usize = 200;
const OUTPUT_CHARACTERS: usize = 500;

/// Notes a result, and gives the attempts to ask about if it completes a suspect run.
pub(super) fn observe(call: &ToolCall, output: &ToolOutput, ledger: &mut Ledger) -> Option<Content> {
    let command = call.command();
    // Reads and edits that succeed lie between attempts, and are none themselves.
    if output.unfinished || (command.is_none() && !output.failed) {
        return None;
    }
    let written = command.map(std::borrow::Cow::into_owned);
    let call = clean(&without_talk(written.as_deref().unwrap_or(&call.name)), CALL_BYTES);
    let is_rerun = ledger.attempts().last().is_some_and(|last| words(&last.call) == words(&call));
    // What a success printed is kept only once it is being run again.
    let ending = if output.failed || is_rerun { ending(&output.text) } else { String::new() };
    let attempt = Attempt { call, ending, failed: output.failed };
    // Exact repeats are the local rule's to count.
    if ledger.attempts().last() == Some(&attempt) {
        return None;
    }
    ledger.record(Record::Attempt(Some(attempt)));

    let attempts = ledger.attempts();
    let [first, .., previous, last] = attempts else { return None };
    let is_run = attempts.iter().all(|attempt| attempt.failed)
        || attempts.iter().all(|attempt| words(&attempt.call) == words(&first.call));
    if attempts.len() < limits::JEV_ATTEMPTS || !is_run || !are_alike(&previous.ending, &last.ending) {
        return None;
    }
    let describe = |attempt: &Attempt| {
        let outcome = if attempt.failed { "failed" } else { "succeeded" };
        let fields = [("call", &*attempt.call), ("outcome", outcome), ("output_ends", &attempt.ending)];
        Content::fields(fields.map(|(name, text)| (name, text.into())))
    };
    let subject = Content::fields([("attempts_of_a_coding_agent", attempts.iter().map(describe).collect())]);
    ledger.record(Record::Attempt(None));
    Some(subject)
}

/// A result is not lowered, so this goes by the text: the first line, less its echoes and quoted prose.
fn without_talk(command: &str) -> String {
    let command = without_comments(&redact(command));
    let quoted_apart = command.lines().next().unwrap_or_default().split(['\'', '"']).enumerate();
    let line: String = quoted_apart
        .map(|(index, part)| if index % 2 == 1 && part.contains(' ') { "…" } else { part })
        .collect();
    line.split_inclusive([';', '&', '|']).filter(|part| !part.trim_start().starts_with("echo ")).collect()
}

fn ending(output: &str) -> String {
    let output = redact(output.trim_end());
    let start = output.char_indices().nth_back(OUTPUT_CHARACTERS - 1).map_or(0, |(start, _)| start);
    crate::strings::tail(&output, start).to_owned()
}

/// Without numbers, which are mostly times, counts and ids.
fn words(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

fn are_alike(one: &str, other: &str) -> bool {
    let (one, other) = (words(one), words(other));
    one.intersection(&other).count() * 3 > one.union(&other).count() * 2
}
