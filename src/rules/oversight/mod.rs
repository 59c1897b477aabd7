//! Hooks, CI, the guard itself, and the user's own command rules.

pub(super) mod commands;
pub(super) mod guard;
pub(super) mod hooks;

use super::{Hit, Subject};
use crate::analysis::oversight::{Breach, Breached};

fn report(subject: &Subject<'_>, hits: &mut Vec<Hit>, wanted: Breached, verb: &str) {
    for Breach { path, .. } in subject.facts.oversight.iter().filter(|breach| breach.what == wanted) {
        hits.push(subject.would(verb, path));
    }
}
