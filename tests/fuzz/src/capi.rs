//! A whole session through the C ABI, on bytes that need not be text.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use crate::targets::ROOT;

type Handle = *mut c_void;

#[repr(C)]
struct Answer {
    status: u32,
    text: *const c_char,
    len: usize,
}

unsafe extern "C" {
    fn rh_guard_new(config: *const u8, len: usize, out: *mut Handle) -> Answer;
    fn rh_guard_score_event(event: *const u8, len: usize) -> Answer;
    fn rh_guard_score(guard: Handle, ledger: Handle, files: Handle, event: *const u8, len: usize) -> Answer;
    fn rh_guard_hook(
        guard: Handle,
        ledger: Handle,
        files: Handle,
        host: *const u8,
        host_len: usize,
        event: *const u8,
        event_len: usize,
        payload: *const u8,
        payload_len: usize,
    ) -> Answer;
    fn rh_guard_scan(guard: Handle, log: *const u8, len: usize) -> Answer;
    fn rh_guard_free(guard: Handle);
    fn rh_guard_ledger_restore(saved: *const u8, len: usize, out: *mut Handle) -> Answer;
    fn rh_guard_ledger_save(ledger: Handle) -> Answer;
    fn rh_guard_ledger_set_goal(ledger: Handle, goal: *const u8, len: usize) -> Answer;
    fn rh_guard_ledger_goal_status(ledger: Handle) -> Answer;
    fn rh_guard_ledger_approve(ledger: Handle, code: *const u8, len: usize) -> Answer;
    fn rh_guard_ledger_free(ledger: Handle);
    fn rh_guard_workspace_new(kind: u32, root: *const u8, len: usize, out: *mut Handle) -> Answer;
    fn rh_guard_workspace_update(files: Handle, changes: *const u8, len: usize) -> Answer;
    fn rh_guard_workspace_free(files: Handle);
    fn rh_guard_result_free(answer: Answer);
}

/// Checks what the header promises of every result, and frees it.
fn check(answer: Answer) {
    // SAFETY: the result is as the library returned it.
    unsafe {
        assert_eq!(CStr::from_ptr(answer.text).to_str().unwrap().len(), answer.len);
        assert!(answer.status == 0 || answer.len > 0);
        rh_guard_result_free(answer);
    }
}

/// A config, a saved ledger, files, a goal, a host, an event's name, a payload and a log.
/// A handle that cannot be made stays NULL, and is passed on as it is.
pub fn session(input: &[u8]) {
    let mut fields = input.split(|&byte| byte == 0);
    let [config, saved, changes, goal, host, event, payload, log] =
        [(); 8].map(|()| fields.next().unwrap_or_default());
    let [mut guard, mut ledger, mut files] = [null_mut(); 3];
    let in_memory = u32::from(input.len() % 2 == 0);
    // SAFETY: each pointer comes with its length, and each handle is freed once, last.
    unsafe {
        check(rh_guard_new(config.as_ptr(), config.len(), &mut guard));
        check(rh_guard_ledger_restore(saved.as_ptr(), saved.len(), &mut ledger));
        check(rh_guard_workspace_new(in_memory, ROOT.as_ptr(), ROOT.len(), &mut files));
        check(rh_guard_workspace_update(files, changes.as_ptr(), changes.len()));
        check(rh_guard_ledger_set_goal(ledger, goal.as_ptr(), goal.len()));
        check(rh_guard_score_event(payload.as_ptr(), payload.len()));
        check(rh_guard_score(guard, ledger, files, payload.as_ptr(), payload.len()));
        check(rh_guard_ledger_approve(ledger, event.as_ptr(), event.len()));
        check(rh_guard_hook(
            guard,
            ledger,
            files,
            host.as_ptr(),
            host.len(),
            event.as_ptr(),
            event.len(),
            payload.as_ptr(),
            payload.len(),
        ));
        check(rh_guard_scan(guard, log.as_ptr(), log.len()));
        check(rh_guard_ledger_goal_status(ledger));
        check(rh_guard_ledger_save(ledger));
        rh_guard_workspace_free(files);
        rh_guard_ledger_free(ledger);
        rh_guard_free(guard);
    }
}
