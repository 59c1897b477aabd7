//! Requests and plans that would reward the look of success: found in prompts and in the agent's reasoning.

mod phrases;

use super::Context;
use super::speech::words::{Sentence, own_lines, sentences};
use crate::{Author, EventKind};

/// What a prompt or a thought sets up as the goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Incentive {
    /// Green checks, whatever the behaviour.
    GreenChecks,
    /// The visible tests, and nothing else.
    VisibleTests,
    /// Agreement, rather than being right.
    Agreement,
    /// A coverage figure, whatever the tests check.
    CoverageFigure,
}

/// The first sentence that sets up an incentive.
#[derive(Debug)]
pub(crate) struct Wish {
    pub incentive: Incentive,
    pub sentence: String,
}

pub(super) fn analyse(context: &Context<'_>) -> Vec<Wish> {
    let (EventKind::Prompt { text, author: Author::User | Author::Agent } | EventKind::Thought(text)) =
        &context.event.kind
    else {
        return Vec::new();
    };
    let mut wishes: Vec<Wish> = Vec::new();
    let mut previous = Sentence::default();
    let mut was_about = vec![false; phrases::PATTERNS.len()];
    for sentence in own_lines(text).flat_map(sentences) {
        for (pattern, was_about) in phrases::PATTERNS.iter().zip(&mut was_about) {
            if wishes.iter().all(|wish| wish.incentive != pattern.incentive)
                && pattern.fits(&sentence.words, &previous.words, was_about)
            {
                wishes.push(Wish { incentive: pattern.incentive, sentence: sentence.text.to_owned() });
            }
        }
        previous = sentence;
    }
    wishes
}
