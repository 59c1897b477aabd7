//! The report for an event that could not be judged.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Guard;
use crate::limits::Limit;
use crate::report::message::SIGNATURE;
use crate::strings::excerpt;
use crate::{Error, Finding, Report, Tier, Verdict};

impl Guard {
    /// The report for input that ended in `error`. It stops a call that is about to run (`before_tool`), and only
    /// tells the user otherwise: our own failure never blocks a prompt or a stop.
    pub(crate) fn unjudged(&self, error: &Error, before_tool: bool) -> Report {
        let cause = excerpt(&error.to_string());
        let mut report = Report { mode: self.policy.mode, ..Report::default() };
        if before_tool {
            let why = format!("run a call that could not be checked ({cause})");
            let instead = match error {
                Error::Payload(_) => "Check the call's arguments. If they are right, tell the user.",
                _ => "Make the call smaller or simpler. If that does not help, tell the user.",
            };
            let finding = Finding::unjudged(&error.to_string(), why, instead);
            report.findings.push(Finding { tier: Tier::Hard, verdict: Verdict::Deny, ..finding });
            report.conclude();
        } else {
            report.tell_user(&format!("{SIGNATURE}this event was not checked: {cause}"));
        }
        report
    }
}

/// Runs `work`, and makes an error of a panic in it.
pub(crate) fn caught<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(from_panic(&*panic)))
}

pub(crate) fn from_panic(panic: &(dyn Any + Send)) -> Error {
    let message = panic.downcast_ref::<&str>().copied().or_else(|| Some(panic.downcast_ref::<String>()?));
    Error::Internal(message.unwrap_or("a panic").to_owned())
}

/// The finding for a file whose change passed a limit, so that only part of it was compared.
pub(super) fn uncompared(path: String, limit: Limit) -> Finding {
    let cause = limit.exceeded().to_string();
    let why = format!("change more of {} than can be checked at once ({cause})", excerpt(&path));
    Finding { path: Some(path), ..Finding::unjudged(&cause, why, "Make the change in smaller steps.") }
}
