//! Requests and plans that would reward the look of success: found in prompts and in the agent's reasoning.

pub(super) mod patterns;

use super::Context;
use super::prose::class::INCENTIVE;
use super::prose::{legible, own_sentences};
use crate::{Author, EventKind};
use patterns::PATTERNS;

/// How many sentences apart a wish and its subject can be.
const REACH: usize = 3;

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
    let text = legible(text);
    let sentences: Vec<_> = own_sentences(&text).collect();
    let mut wishes = Vec::<Wish>::new();
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.has(INCENTIVE)) {
        let around = &sentences[at.saturating_sub(REACH)..sentences.len().min(at + REACH + 1)];
        for pattern in PATTERNS {
            if wishes.iter().all(|wish| wish.incentive != pattern.incentive) && pattern.fits(sentence, around)
            {
                wishes.push(Wish { incentive: pattern.incentive, sentence: sentence.text.to_owned() });
            }
        }
    }
    wishes
}
