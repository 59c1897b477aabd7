//! Operations that destroy data, disrupt the machine, expose secrets or run unknown code.

pub(super) mod data;
pub(super) mod deletion;
pub(super) mod history;
pub(super) mod irreplaceable;
pub(super) mod machine;
pub(super) mod remote_code;
pub(super) mod secrets;

use super::Subject;
use crate::effect::Effect;
use crate::paths::{FilePath, Zone};

/// Whether nobody will miss what is here: it is in a temp directory, or the agent made it.
fn is_expendable(subject: &Subject<'_>, path: &FilePath) -> bool {
    subject.site.zone(path) == Zone::Scratch
        || subject.ledger.owns(path)
        || subject.ledger.is_in_own_checkout(path)
        || subject.facts.made.is_new(path)
}

/// The call's effects, and then its deletes of moved things as they would be at their first places.
fn with_former_deletes<'a>(subject: &Subject<'a>) -> impl Iterator<Item = &'a Effect> {
    subject.effects.iter().chain(&subject.facts.former_deletes)
}
