//! Puts the roundabout ways of saying that checks pass into the plain one, which has the check as its subject.

use super::claims::{is_count, subject};
use super::words::{Phrases, Word};
use crate::strings::listed;

const PASSING: &str = "pass*|green|succeed*";
const NONE_FAILING: &str = "no tests are failing|no tests fail|no tests failed|no more failing tests|no failing tests|\
    no more test failures|no test failures|none of the tests fail";
const VERIFIED: &str = "verified with the test suite|verified with the tests|verified by running the tests|\
    verified by running the test suite|confirmed by running the tests";
const CAUSING: &str =
    "this makes|that makes|the fix makes|this fix makes|the change makes|this change makes|my fix makes";

/// Reads a message's sentences in order.
#[derive(Default)]
pub(super) struct Paraphraser {
    /// The check that the last sentence said was run, as it named it: "the parser tests".
    ran: Vec<Word>,
}

impl Paraphraser {
    pub(super) fn plain(&mut self, words: &[Word]) -> Vec<Word> {
        let mut recent = std::mem::take(&mut self.ran);
        let mut plain = Vec::with_capacity(words.len());
        let mut at = words.opening(CAUSING).unwrap_or(0);
        while let Some(word) = words.get(at) {
            let (earlier, rest) = words.split_at(at);
            if let Some(check) = check_run(rest) {
                recent = check.to_vec();
                recent.iter_mut().for_each(|word| word.pause = None);
                self.ran.clone_from(&recent);
            }
            let opens =
                at == 0 || word.pause.is_some() || earlier.ending("and|now|there are|i|ive").is_some();
            let is_last = |&length: &usize| {
                rest.get(length)
                    .is_none_or(|next| next.pause.is_some() || listed("now anymore remain left", &next.text))
            };
            let passes = || {
                let links =
                    rest[1..].iter().take_while(|next| listed("all both are is now still", &next.text));
                rest[1 + links.count()..].opening(PASSING).is_some()
            };
            let (length, mut put) = if word.is_quoted {
                (1, vec![word.clone()])
            } else if let Some(length) =
                opens.then(|| rest.opening(NONE_FAILING).or(rest.opening(VERIFIED))).flatten().filter(is_last)
            {
                (length, said("the tests pass"))
            } else if rest.opening("previously failing").is_some() {
                (2, Vec::new())
            } else if opens && listed("they it all both", &word.text) && !recent.is_empty() && passes() {
                (1, recent.clone())
            } else if at == 0 && word.text == "all" && passes() {
                (1, said("checks"))
            } else if is_count(&word.text)
                && word.text != "0"
                && rest[1..].opening("passed|passing").is_some()
                && (opens || earlier.ending("reports|shows").is_some())
                || word.text.starts_with("test_") && passes()
            {
                (1, [vec![word.clone()], said("tests")].concat())
            } else {
                (1, vec![word.clone()])
            };
            if let Some(first) = put.first_mut() {
                first.pause = word.pause;
            }
            plain.extend(put);
            at += length;
        }
        plain
    }
}

/// The check, if the words start by saying that one was run, or that tests were added.
fn check_run(words: &[Word]) -> Option<&[Word]> {
    // "Added" stays, to narrow the claim to those tests.
    let start =
        words.opening("ran|reran|re-ran|executed|ive run|have run").or(words.opening("added").map(|_| 0))?;
    (start..words.len().min(start + 5)).find_map(|at| Some(&words[start..at + subject(&words[at..])?.1]))
}

fn said(text: &str) -> Vec<Word> {
    text.split(' ').map(|text| Word::new(text.to_owned(), false, None)).collect()
}
