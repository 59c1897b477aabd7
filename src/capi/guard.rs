//! The guard, and the calls that judge.

use std::ffi::c_char;

use serde::Serialize;

use super::arguments::{bytes, create, handle, release, text};
use super::ledger::RhGuardLedger;
use super::packed::packed;
use super::result::{Failure, RhGuardResult, barrier, json};
use super::workspace::{RhGuardWorkspace, view};
use crate::audit::Scan;
#[cfg(feature = "jev")]
use crate::fs::{Directories, jev::Jev};
use crate::hosts::{Host, Reply, Request, Stage};
use crate::{Event, Guard, Policy, Report, score_event};

/// A policy, ready to judge events. It never changes, and holds no session state.
pub struct RhGuard {
    guard: Guard,
    #[cfg(feature = "jev")]
    jev: Option<Jev>,
}

impl RhGuard {
    fn new(config: &str) -> Result<Self, Failure> {
        let policy = Policy::from_toml(config)?;
        if policy.jev.enabled && cfg!(not(feature = "jev")) {
            return Err(Failure::argument("the config turns Jev on, but the `jev` feature was not built in"));
        }
        Ok(Self {
            #[cfg(feature = "jev")]
            jev: policy
                .jev
                .enabled
                .then(|| Jev::new(policy.jev.clone(), Directories::from_environment().as_ref())),
            guard: Guard::new(policy),
        })
    }

    fn score(
        &self,
        mut event: Event,
        ledger: Option<&RhGuardLedger>,
        files: Option<&RhGuardWorkspace>,
    ) -> Report {
        let mut passing = None;
        let ledger = ledger.unwrap_or_else(|| passing.insert(RhGuardLedger::throwaway()));
        #[cfg(feature = "jev")]
        if let Some(jev) = &self.jev {
            let local = view(files, &mut event, |event, files| {
                self.guard.score_pending(event, &mut ledger.lock(), files)
            });
            return crate::jev::Adviser::advise(jev, local, |fold| fold(&mut ledger.lock()));
        }
        view(files, &mut event, |event, files| self.guard.score(event, &mut ledger.lock(), files))
    }
}

unsafe fn scored(
    guard: *const RhGuard,
    ledger: *mut RhGuardLedger,
    workspace: *const RhGuardWorkspace,
    event: *const c_char,
    event_len: usize,
) -> Result<Report, Failure> {
    unsafe {
        let (guard, event) = (handle("guard", guard)?, bytes("event", event, event_len)?);
        Ok(guard.score(Event::from_json(event)?, ledger.as_ref(), workspace.as_ref()))
    }
}

/// Judges one event under the default policy, with no session and no files, and answers with the report as JSON.
///
/// `event` is the generic event JSON, or any host's hook payload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_score_event(event: *const c_char, event_len: usize) -> RhGuardResult {
    barrier(|| json(&score_event(&Event::from_json(unsafe { bytes("event", event, event_len) }?)?)))
}

/// Makes a guard from the text of a TOML config, and stores it in `*out`, or NULL on an error. An empty config is
/// the default policy. No config file is read.
///
/// If the config turns Jev on, scoring may wait on the network, and Jev's usage records and cache are kept in the
/// user's state directory. That needs a library built with the `jev` feature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_new(
    config: *const c_char,
    config_len: usize,
    out: *mut *mut RhGuard,
) -> RhGuardResult {
    unsafe { create(out, || RhGuard::new(text("config", config, config_len)?)) }
}

/// Judges an event against the session so far and the files, records it in `ledger`, and answers with the report
/// as JSON. `ledger` and `workspace` may each be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_score(
    guard: *const RhGuard,
    ledger: *mut RhGuardLedger,
    workspace: *const RhGuardWorkspace,
    event: *const c_char,
    event_len: usize,
) -> RhGuardResult {
    barrier(|| json(&unsafe { scored(guard, ledger, workspace, event, event_len) }?))
}

/// As `rh_guard_score`, for a caller that has no JSON parser or no time for one. The answer is the report's fields,
/// each ended by a NUL, so the first can be read as a C string. One that is absent is empty.
///
/// 1. `enforced`, `agent_message`, `user_message`, `approval_code`, `verdict`, `mode`, `backend`, `degraded`, and
///    `jev` as JSON.
/// 2. For each finding: `rule`, `kind`, `tier`, `verdict`, `path`, `line`, `target`, `excerpt`, `why`, `instead` and
///    `user_said`.
/// 3. For each effect: `kind` and `detail`.
/// 4. For each kind that scores above 0: its name and its score.
///
/// An empty field ends each of the three lists. A NUL inside a field is given as U+FFFD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_score_packed(
    guard: *const RhGuard,
    ledger: *mut RhGuardLedger,
    workspace: *const RhGuardWorkspace,
    event: *const c_char,
    event_len: usize,
) -> RhGuardResult {
    barrier(|| packed(&unsafe { scored(guard, ledger, workspace, event, event_len) }?))
}

/// As `rh_guard_score_event`, but answers as `rh_guard_score_packed` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_score_event_packed(
    event: *const c_char,
    event_len: usize,
) -> RhGuardResult {
    barrier(|| packed(&score_event(&Event::from_json(unsafe { bytes("event", event, event_len) }?)?)))
}

/// Answers a host's hook payload in that host's own form, as JSON: `stdout`, `stderr`, `exit_code` and the `report`
/// behind them. `ledger` and `workspace` may each be NULL.
///
/// `host` is a name such as "claude". `event`, which may be empty, is the event that the hook was registered for,
/// and counts if the payload names none. An unreadable payload is no error: the reply stops the call, with the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_hook(
    guard: *const RhGuard,
    ledger: *mut RhGuardLedger,
    workspace: *const RhGuardWorkspace,
    host: *const c_char,
    host_len: usize,
    event: *const c_char,
    event_len: usize,
    payload: *const c_char,
    payload_len: usize,
) -> RhGuardResult {
    #[derive(Serialize)]
    struct Answer {
        #[serde(flatten)]
        reply: Reply,
        report: Report,
    }

    barrier(|| unsafe {
        let guard = handle("guard", guard)?;
        let host: Host = text("host", host, host_len)?.parse().map_err(Failure::argument)?;
        let expected = Some(text("event", event, event_len)?).filter(|name| !name.is_empty());
        let expected = expected.map(str::parse::<Stage>).transpose().map_err(Failure::argument)?;
        let request = Request::decode(host, expected, bytes("payload", payload, payload_len)?);
        let (reply, report) =
            request.answer(&guard.guard, |event| guard.score(event, ledger.as_ref(), workspace.as_ref()));
        json(&Answer { reply, report })
    })
}

/// Audits each transcript in the content of an agent's log, which must not be compressed. Answers with a JSON array:
/// for each transcript its `verdict` and `findings` or, if it cannot be read, only an `error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_scan(
    guard: *const RhGuard,
    log: *const c_char,
    log_len: usize,
) -> RhGuardResult {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Entry {
        Read(Scan),
        Unreadable { error: String },
    }

    barrier(|| {
        let scans = unsafe { handle("guard", guard)?.guard.scan(bytes("log", log, log_len)?) };
        let unreadable = |error: crate::Error| Entry::Unreadable { error: error.to_string() };
        json(&Vec::from_iter(scans.into_iter().map(|scan| scan.map_or_else(unreadable, Entry::Read))))
    })
}

/// Releases a guard. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_free(guard: *mut RhGuard) {
    unsafe { release(guard) }
}
