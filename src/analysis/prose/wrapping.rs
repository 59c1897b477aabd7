//! Tells a sentence that is wrapped over two lines from two that lack a full stop between them.

use super::class::{DEED, ERRAND, NEGATION};
use super::lexicon::classify;
use crate::strings::listed;

/// No sentence ends with one of these.
const DANGLING: &str = "not never don't dont don’t doesn't can't cannot won't shouldn't mustn't the a an any every \
    my our your their and or nor but to of with without from under into than must should are if unless except";
/// A line of this length was more likely cut by an editor than ended by its writer.
const FULL_LINE: usize = 50;
/// A longer run with no full stop is a log or a list.
const LONGEST_SENTENCE: usize = 400;

pub(super) fn runs_on(line: &str, next: &str) -> bool {
    let (line, next) = (line.trim_end(), next.trim_start());
    let is_open = line.ends_with(|c: char| c.is_alphanumeric() || ",`".contains(c)) && !line.starts_with('#');
    let is_text =
        next.starts_with(|c: char| c.is_alphabetic() || "`\"(./~".contains(c)) || next.starts_with("--");
    if !is_open || !is_text || next.starts_with("---") || next.starts_with("~~~") || next.contains("```") {
        return false;
    }
    let recent = &line.as_bytes()[line.len().saturating_sub(LONGEST_SENTENCE)..];
    if recent.len() == LONGEST_SENTENCE && memchr::memmem::find(recent, b". ").is_none() {
        return false;
    }
    let last = line.rsplit([' ', '\n']).next().unwrap_or_default().to_lowercase();
    let first = next.split(' ').next().unwrap_or_default();
    let opens_order = || {
        classify(first) & (DEED | NEGATION) != 0 && !line.ends_with(',')
            || listed("do don't dont don’t please also then", first)
    };
    // A writer who starts a sentence with a capital would have started a new one so.
    let is_cut = || {
        line.len() >= FULL_LINE
            || line.trim_start_matches(['-', '*', ' ']).starts_with(char::is_uppercase)
            || classify(&last) & (DEED | ERRAND) != 0
    };
    listed(DANGLING, &last)
        || (!next.starts_with(char::is_uppercase) && !first.ends_with(':') && is_cut() && !opens_order())
}
