//! The step between a local report and a final one.

use super::Pending;
use crate::jev::{Classifier, Error, Response};
use crate::{Ledger, Report};

/// Whatever answers the guard's own requests.
pub(crate) trait Adviser {
    fn answer(&self, pending: &Pending) -> Result<Response, Error>;

    /// Told when its answer has made a verdict stricter.
    fn note_raised(&self, _pending: &Pending) {}

    /// The final report. It asks first, and only then has `with_ledger` run the fold, so that no session's lock is
    /// held over the network.
    fn advise(
        &self,
        (local, pending): (Report, Option<Pending>),
        with_ledger: impl FnOnce(&dyn Fn(&mut Ledger) -> Report) -> Report,
    ) -> Report {
        let Some(pending) = pending else { return local };
        let answer = self.answer(&pending);
        let report = with_ledger(&|ledger| pending.resolve(local.clone(), ledger, answer.as_ref()));
        if answer.is_ok() && report.verdict > local.verdict {
            self.note_raised(&pending);
        }
        report
    }
}

impl<C: Classifier + ?Sized> Adviser for C {
    fn answer(&self, pending: &Pending) -> Result<Response, Error> {
        self.ask(pending.request())
    }
}
