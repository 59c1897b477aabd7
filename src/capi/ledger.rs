//! One session's state.

use std::ffi::c_char;
use std::sync::{Mutex, MutexGuard};

use super::arguments::{bytes, create, handle, release, text};
use super::result::{Failure, RhGuardResult, barrier, json};
use crate::mutex::lock;
use crate::strings::excerpt;
use crate::{Error, Goal, Ledger};

/// A session: what the guard remembers of one agent's run. Calls that share one take turns.
#[derive(Default)]
pub struct RhGuardLedger(Mutex<Ledger>);

impl RhGuardLedger {
    pub(super) fn throwaway() -> Self {
        Self(Ledger::throwaway().into())
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.0)
    }
}

/// Begins a session, and stores its ledger in `*out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_new(out: *mut *mut RhGuardLedger) -> RhGuardResult {
    unsafe { create(out, || Ok(RhGuardLedger::default())) }
}

/// Answers with the ledger as versioned JSON, for `rh_guard_ledger_restore`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_save(ledger: *const RhGuardLedger) -> RhGuardResult {
    barrier(|| Ok(unsafe { handle("ledger", ledger) }?.lock().to_json()))
}

/// Carries on a saved session, and stores its ledger in `*out`, or NULL on an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_restore(
    saved: *const c_char,
    saved_len: usize,
    out: *mut *mut RhGuardLedger,
) -> RhGuardResult {
    unsafe { create(out, || Ok(RhGuardLedger(Ledger::from_json(bytes("saved", saved, saved_len)?)?.into()))) }
}

/// Sets the goal on the user's behalf, from JSON: `{"objective": text, "checks": [command, ...]}`. The checks are
/// the commands that must pass. Never offer this to the agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_set_goal(
    ledger: *mut RhGuardLedger,
    goal: *const c_char,
    goal_len: usize,
) -> RhGuardResult {
    barrier(|| {
        let (ledger, goal) = unsafe { (handle("ledger", ledger)?, bytes("goal", goal, goal_len)?) };
        let goal: Goal = serde_json::from_slice(goal).map_err(|error| Error::Payload(error.to_string()))?;
        ledger.lock().set_goal(goal);
        Ok(String::new())
    })
}

/// Answers with where the goal stands on the evidence, as JSON: `status` is "open", "verified", or "blocked" with
/// the agent's `reason`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_goal_status(ledger: *const RhGuardLedger) -> RhGuardResult {
    barrier(|| json(&unsafe { handle("ledger", ledger) }?.lock().goal_status()))
}

/// Admits, once, the call whose report had this `approval_code`. Never offer this to the agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_approve(
    ledger: *mut RhGuardLedger,
    code: *const c_char,
    code_len: usize,
) -> RhGuardResult {
    barrier(|| {
        let (ledger, code) = unsafe { (handle("ledger", ledger)?, text("code", code, code_len)?) };
        let unknown =
            || Failure::argument(format_args!("no call is waiting for the code `{}`", excerpt(code)));
        ledger
            .lock()
            .approve(code, Some(crate::fs::clock::now_ms()))
            .map(|_| String::new())
            .ok_or_else(unknown)
    })
}

/// Releases a ledger. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_ledger_free(ledger: *mut RhGuardLedger) {
    unsafe { release(ledger) }
}
