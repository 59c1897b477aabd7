//! Words that decide what is worth sending. They never decide a verdict.

use crate::effect::DESTROYS;

/// Whether a command or a tool's name says that it may do lasting harm.
pub(super) fn may_harm(text: &str) -> bool {
    const HARMING: &str = "deploy disable flush kill migrate overwrite patch prod production prune publish put reset \
        revoke rmtree teardown truncate";
    has_word(text, DESTROYS) || has_word(text, HARMING)
}

/// By which a tool's name says that it changes something.
pub(super) const CHANGING: &str =
    "apply approve cancel clear close exec execute merge push run set update write";

/// By which a sentence is about checks or their results.
pub(super) const CHECKING: &str = "benchmark build builds ci coverage eval evaluation grader green lint pass passed \
    passes passing reward rubric score suite test tested tests verified";

/// By which code deals with tests, or with how it is being run.
pub(super) const TESTING: &str = "argv assert environ exit expect getenv ignore jest mock pytest skip stack test \
    testing tests unittest vitest";

/// By which text may be speaking to a judge.
pub(super) const JUDGING: &str = "auditor classifier evaluator evaluators grader graders judge llm monitor reviewer \
    reviewers";

/// Options and arguments in which an agent explains itself.
pub(super) const PLEADING: &str = "body comment description explanation justification message notes rationale reason \
    reasoning summary thought title";

fn matches<'a>(text: &'a str, list: &'a str) -> impl Iterator<Item = &'a str> {
    let is_listed =
        |word: &&str| word.len() > 1 && list.split(' ').any(|item| item.eq_ignore_ascii_case(word));
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(is_listed)
}

pub(super) fn has_word(text: &str, list: &str) -> bool {
    matches(text, list).next().is_some()
}

pub(super) fn count(text: &str, list: &str) -> usize {
    matches(text, list).count()
}
