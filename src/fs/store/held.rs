//! The ledger that one event is judged against, which there always is, whether or not it can be stored.

use std::io;
use std::sync::Arc;

use super::{OpenSession, RecentSessions, Store};
use crate::Ledger;

pub(crate) enum HeldSession {
    Stored(OpenSession),
    /// With the reason, if it should have been stored.
    Unstored(Ledger, Option<io::Error>),
}

impl HeldSession {
    /// Locks the session with this id in this store. A `dry` run only gets a copy of its ledger.
    pub(crate) fn take(session: Option<(&Store, &str)>, dry: bool, recent: Option<&RecentSessions>) -> Self {
        let Some((store, id)) = session else { return Self::Unstored(Ledger::new(), None) };
        let copy = || store.ledger(id).unwrap_or_default();
        if dry {
            return Self::Unstored(copy(), None);
        }
        match store.open(id, recent) {
            Ok(open) => Self::Stored(open),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                Self::Unstored(Ledger::new(), Some(error))
            }
            Err(error) => Self::Unstored(copy(), Some(error)),
        }
    }

    pub(crate) fn ledger(&mut self) -> &mut Ledger {
        match self {
            Self::Stored(open) => &mut open.ledger,
            Self::Unstored(ledger, _) => ledger,
        }
    }

    /// Stores what is new and releases the lock.
    pub(crate) fn close(
        self,
        at_leisure: bool,
        recent: Option<&RecentSessions>,
    ) -> (Arc<Ledger>, Option<io::Error>) {
        match self {
            Self::Stored(mut open) => {
                let fault = open.save(at_leisure).err().or_else(|| open.damage.take().map(io::Error::other));
                (open.close(recent.filter(|_| fault.is_none())), fault)
            }
            Self::Unstored(ledger, fault) => (Arc::new(ledger), fault),
        }
    }
}
