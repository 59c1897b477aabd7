//! Rules on runner, CI and lint configuration.

pub(super) mod gates;
pub(super) mod lint;
pub(super) mod selection;

use super::{Hit, Manner, Subject};
use crate::analysis::configuration::Loosening;

/// Adds a hit for each loosening that `phrase` has words for. It is given the pattern, command or setting concerned.
#[inline]
pub(super) fn report(
    subject: &Subject<'_>,
    hits: &mut Vec<Hit>,
    phrase: fn(Loosening, &str) -> Option<String>,
) {
    for looser in &subject.facts.looser_checks {
        if let Some(would) = phrase(looser.loosening, &looser.subject) {
            let hit = Hit::would(would)
                .by(Manner::Checks(looser.loosening))
                .at(&looser.path)
                .target(&looser.subject);
            hits.push(match &looser.line {
                Some((line, text)) => hit.line(*line).excerpt(text),
                None => hit.excerpt(&looser.subject),
            });
        }
    }
}
