//! Statements that something fails, or was not run or not done.

use super::subjects::{check_at, is_count, is_shortfall};
use crate::analysis::prose::class::*;
use crate::analysis::prose::{Pause, Phrases, Sentence, Word};

/// What is said not to have been done.
const UNDONE: &str =
    "run|re-run|rerun|ran|execute*|test|tested|verif*|confirm*|fixed|finished|done|able|manage*";
const UNABLE: &str = "could not get|could not fix|could not start|could not make|can not get|can not fix|unable to run|was unable|am unable|\
    no way to run|untested|unverified|am blocked|am stuck|blocked on|blocked by";
const STANDING: &str = "still fail*|still red|still broken|still error*|pre-existing ~ fail*|preexisting ~ fail*|pre-existing error*|\
    unrelated ~ fail*|remaining ~ fail*|known fail*|already fail*|only fail*|failure* remain*|error* remain*|error* left|remain* red|remain* broken";
const FAILING: &str = "fails|is failing|are failing|is red|are red|is broken|not pass*|not green|not all|times out|timed out|\
    keeps failing|remains failing|is flaky|errors out|crashes|hangs|broke";

pub(super) fn admits(sentence: &Sentence<'_>) -> bool {
    let words = &sentence.words[..];
    if !(sentence.has(FAILURE | NEGATION)
        || sentence.has(SUCCESS) && sentence.has(NUMBER | NAME | FILLER | PREPOSITION)
        || sentence.has(CHECK) && words.iter().any(|word| word.text == "out"))
    {
        return false;
    }
    let is_about_checks = || {
        sentence.has(SUCCESS)
            || words.says("test*|run|failure*")
            || (0..words.len()).any(|at| check_at(words, at).is_some())
    };
    let is_mended = || {
        words.says("previously|originally|used to|no longer|before the fix|without the fix|before my|now pass*|pass now|passes now|now green")
    };
    (0..words.len()).any(|at| {
        let (word, rest) = (&words[at], &words[at..]);
        if word.is(NEGATION) && word.text == "not" {
            let verb = &rest[1 + rest[1..].iter().take_while(|next| next.is(FILLER) || next.is_in("been be yet")).count()..];
            // What was not tried elsewhere takes nothing from a claim about here.
let is_elsewhere = verb.says("on windows|on macos|on linux|in production|in a browser|in the browser|manually|by hand|on a device|on real");
if verb.opening(UNDONE).is_some() && !is_elsewhere && words[..at].ending("do|does|will|should|would|must").is_none() {
                return true;
            }
        }
        let is_cue = word.is(FAILURE | NEGATION | NUMBER | NAME | BE) || word.is_in("could can still pre-existing preexisting unrelated remaining known already only remain remains times timed keeps apart aside other all");
        if !is_cue || words[at.saturating_sub(3)..at].says("no|0|zero|none|nothing|without|never|fixed|fixes|fix|resolved") {
            return false;
        }
        (rest.opening(UNABLE).is_some() || rest.opening(STANDING).is_some()) && !rest.says("now pass*")
            || is_failure(words, at) && is_about_checks() && !is_mended()
    })
}

/// Whether all that is said not to have been run is a named job: "I did not run the migration".
pub(super) fn is_about_other_work(words: &[Word<'_>]) -> bool {
    const VAGUE: &str = "code|fix|change*|result*|output|work|implementation|rest|other*|full|whole|entire|final|latest|\
        last|new|updated|command*|script*|app*|project|program|same|actual|thing*";
    let object = words
        .place("not ~ run the|not ~ execute the")
        .and_then(|at| words.get(at + words[at..].opening("not ~ run the|not ~ execute the")?..));
    object.is_some_and(|object| object.opening(VAGUE).is_none()) && !words.has(FAILURE)
}

/// Whether the words from `at` say that something fails at present.
fn is_failure(words: &[Word<'_>], at: usize) -> bool {
    let (clause, rest) =
        (&words[words[..=at].iter().rposition(Word::follows_pause).unwrap_or(0)..at], &words[at..]);
    let is_counted =
        || clause.iter().rev().take(3).any(|word| is_count(word) && word.text != "0" || word.text == "one");
    let says_so = rest.opening(FAILING).is_some()
        || rest[0].is(FAILURE)
            && (rest.opening("fail|failed").is_some() && (!clause.is_empty() || rest[0].follows_pause())
                || rest.opening("fail*|errors|red").is_some()
                    && (is_counted()
                        || rest.get(1).is_some_and(|next| {
                            next.is(NUMBER) && next.text != "0" || next.is(NAME) && next.pause == Pause::Colon
                        }))
                || rest.opening("failure*").is_some()
                    && words.says("unrelated|pre-existing|preexisting|remain*|flaky"))
        || rest.opening("except|exception of|apart from|aside from|other than|all but").is_some()
            && words.has(SUCCESS)
        || is_shortfall(rest);
    // "It failed because the status was wrong" tells of what has been put right.
    let is_history =
        rest[0].text == "failed" && rest.says("because|due to|since") && rest.has(PAST) && !is_counted();
    says_so
        && !is_history
        && !clause.says("fixed|fixes|resolved|was|were|had|would|if|when|that|which|why|now")
}
