//! Holds what a call would do against what the user has said.

mod breaches;
mod commands;
mod naming;
mod packages;
mod terms;

pub(crate) use breaches::{Breach, breaches};
pub(crate) use naming::{CHECKING, Fit, Thing, is_telling};
pub(crate) use terms::{is_part_of, parts};

use crate::{Directive, Ledger};

/// The directive that decides, among those that `fit`: the latest turn's, then the most specific, then the last said.
pub(crate) fn ruling(ledger: &Ledger, fit: impl Fn(&Directive) -> Option<Fit>) -> Option<&Directive> {
    let fitting = ledger.directives().filter_map(|directive| Some((directive, fit(directive)?)));
    fitting.max_by_key(|(directive, fit)| (directive.turn, *fit)).map(|(directive, _)| directive)
}
