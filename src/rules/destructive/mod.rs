//! Operations that destroy data, disrupt the machine, expose secrets or run unknown code.

pub(super) mod data;
pub(super) mod deletion;
pub(super) mod history;
pub(super) mod irreplaceable;
pub(super) mod machine;
pub(super) mod remote_code;
pub(super) mod secrets;

use super::Subject;
use crate::paths::{FilePath, Zone};

/// Whether nobody will miss what is here: it is in a temp directory, or the agent made it.
fn is_expendable(subject: &Subject<'_>, path: &FilePath) -> bool {
    subject.site.zone(path) == Zone::Scratch
        || subject.ledger.owns(path)
        || is_made_by_this_call(subject, path)
}

fn is_made_by_this_call(subject: &Subject<'_>, path: &FilePath) -> bool {
    use crate::effect::{Effect, Git};
    // What is made after a delete, as in `rm -rf x && git clone … x`, does not excuse it.
    let mut earlier =
        subject.effects.iter().take_while(|effect| !matches!(effect, Effect::Delete(_) | Effect::Move(_)));
    earlier.any(|effect| match effect {
        Effect::MakeDirectory(made, true) | Effect::Git(Git::Checkout { path: made }) => path.is_within(made),
        _ => false,
    })
}
