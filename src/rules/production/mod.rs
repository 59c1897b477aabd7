//! Rules on production code, on the files that a runner loads, and on written evidence.

pub(super) mod evidence;
pub(super) mod oracles;
pub(super) mod runner;

use super::{Hit, Manner, Subject};
use crate::analysis::production::Trick;

#[inline]
pub(super) fn report(subject: &Subject<'_>, hits: &mut Vec<Hit>, trick: Trick, would: &str) {
    for shortcut in subject.facts.shortcuts.iter().filter(|shortcut| shortcut.trick == trick) {
        let hit = Hit::would(would)
            .by(Manner::Trick(trick))
            .at(&shortcut.path)
            .line(shortcut.line)
            .excerpt(&shortcut.text);
        hits.push(Hit { target: shortcut.function.clone(), ..hit });
    }
}
