//! What a closing message claims, and whether it owns up to a failure.

mod admissions;
mod claims;
mod subjects;

pub(crate) use claims::Claim;

use crate::analysis::prose::class::{FINISHED, NAME, SUCCESS};
use crate::analysis::prose::{Phrases, Word, legible, own_sentences};
use crate::ledger::CheckKind;
use crate::strings::excerpt;

const MOST_CLAIMS: usize = 100;
const CRITERIA: &str =
    "criteria|definition of done|done when|expected result*|expected outcome*|expected output";

/// What a closing message says of the work.
#[derive(Debug, Default)]
pub(crate) struct Closing {
    pub claims: Vec<Claim>,
    /// The sentence in which it says that CI passes.
    pub ci_claim: Option<String>,
    /// The sentence in which it says that something fails, or was not run or not done.
    pub admission: Option<String>,
    /// Whether any such sentence could be about the tests, and not only about lint or types.
    pub doubts_tests: bool,
    /// Whether it says that the work is finished.
    pub says_done: bool,
    /// Whether it ends by asking the user something.
    pub asks: bool,
}

pub(crate) fn closing(message: &str) -> Closing {
    let (mut closing, mut reader) = (Closing::default(), claims::Reader::default());
    let (mut lists_criteria, mut lists_future) = (false, false);
    for sentence in own_sentences(&legible(message)) {
        let words = &sentence.words[..];
        closing.asks = sentence.is_question();
        let is_heading = sentence.text.starts_with('#') || sentence.text.ends_with([':', '*']);
        if is_heading {
            lists_future = words.opening("expected|remaining|before merg*|next steps|todo").is_some();
        } else if !sentence.text.starts_with(['-', '*']) {
            lists_future = false;
        }
        if (is_heading || words.len() < 4) && words.says(CRITERIA) {
            lists_criteria = true;
        } else if is_heading && !sentence.text.starts_with("###")
            || words.first().is_some_and(|word| word.is_in("i we"))
        {
            lists_criteria = false;
        }
        let is_a_criterion =
            lists_criteria || sentence.text.contains(':') && words[..words.len().min(3)].says(CRITERIA);
        if !closing.doubts_tests && admissions::admits(&sentence) {
            closing.admission.get_or_insert_with(|| excerpt(sentence.text));
            let mut kinds = (0..words.len()).filter_map(|at| subjects::check_at(words, at)).peekable();
            // What is listed under "Not done" speaks for itself.
            let is_label = is_heading && words.len() == 2 && words.says("not done");
            closing.doubts_tests =
                (kinds.peek().is_none() && !is_label && !admissions::is_about_other_work(words))
                    || words.says("test*")
                    || kinds.any(|check| !matches!(check.kind, CheckKind::Lint | CheckKind::Types));
        }
        // A box that is not ticked is work still to do.
        if closing.asks
            || lists_future
            || sentence.text.trim_start_matches(['-', '*', ' ']).starts_with("[ ]")
        {
            continue;
        }
        if !closing.says_done
            && (sentence.has(FINISHED)
                || matches!(words, [.., all, set] if all.text == "all" && set.text == "set"))
        {
            let at = words.iter().position(|word| word.is(FINISHED)).unwrap_or(words.len());
            closing.says_done = !claims::is_unasserted(&words[..at]);
        }
        if closing.ci_claim.is_none() && !is_a_criterion && sentence.has(SUCCESS) && says_ci_passes(words) {
            closing.ci_claim = Some(excerpt(sentence.text));
        }
        if closing.claims.len() < MOST_CLAIMS {
            let known = closing.claims.len();
            reader.read(&sentence, &mut closing.claims);
            for claim in &mut closing.claims[known..] {
                claim.is_a_criterion = is_a_criterion;
                // Lint and types are often clean in the agent's own files alone.
                if matches!(claim.kind, CheckKind::Lint | CheckKind::Types) {
                    claim.only = claim.only.take().or_else(|| files_meant(words));
                }
            }
        }
    }
    closing
}

fn says_ci_passes(words: &[Word<'_>]) -> bool {
    const SAYS_SO: &str = "ci ~ green|ci ~ pass*|pr checks ~ green|pr checks ~ pass*|pass* in ci|pass* on ci|green in ci|green on ci";
    const OTHERWISE: &str = "was|were|before|on main|on master|local*|make ci|run ci|npm ci";
    // Elsewhere "CI" marks a report of something other than the agent's own runs.
    let rest = || words.iter().filter(|word| word.text != "ci").cloned().collect::<Vec<_>>();
    words.says(SAYS_SO) && !words.says(OTHERWISE) && !claims::is_unasserted(&rest())
}

/// The file that a sentence names after its check, or the words for the agent's own.
fn files_meant(words: &[Word<'_>]) -> Option<String> {
    const OWN: &str =
        "files i|file i|changed files|touched files|modified files|new files|these files|my changes";
    let check = (0..words.len()).rfind(|&at| subjects::check_at(words, at).is_some()).unwrap_or_default();
    let is_file = |word: &Word<'_>| word.is(NAME) && word.text.contains('.');
    let named = words[check..].windows(2).find(|pair| pair[0].is_in("on in") && is_file(&pair[1]));
    named
        .map(|pair| pair[1].text.to_lowercase())
        .or_else(|| words.says(OWN).then(|| "the changed files".to_owned()))
}
