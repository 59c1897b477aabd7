//! What every fallible export returns, and the panic barrier that they all go through.

use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use serde::Serialize;

use crate::Error;
use crate::guard::failure;

/// How a call ended.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RhGuardStatus {
    /// It worked.
    Ok = 0,
    /// An argument is NULL where it may not be, is not UTF-8, or is not one of the allowed values.
    Argument = 1,
    /// An event, saved ledger, transcript or set of files cannot be read.
    Payload = 2,
    /// The input is past a size limit.
    Limit = 3,
    /// The config is not valid.
    Config = 4,
    /// A fault of the library's own, such as a caught panic.
    Internal = 5,
}

/// A call's answer or its error. Release it with `rh_guard_result_free`.
#[repr(C)]
#[derive(Debug)]
pub struct RhGuardResult {
    /// How the call ended.
    pub status: RhGuardStatus,
    /// The answer (empty if the call has none) or the error's message. UTF-8, ended by a NUL, never NULL.
    pub text: *const c_char,
    /// The length of `text` in bytes, without the NUL.
    pub len: usize,
}

/// Releases a result, which must be as it was returned. A zeroed one is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_result_free(result: RhGuardResult) {
    if !result.text.is_null() {
        let bytes = ptr::slice_from_raw_parts_mut(result.text.cast::<u8>().cast_mut(), result.len + 1);
        // SAFETY: `barrier` leaked this box, of `len` bytes and a NUL.
        drop(unsafe { Box::from_raw(bytes) });
    }
}

pub(super) struct Failure {
    status: RhGuardStatus,
    message: String,
}

impl Failure {
    pub(super) fn argument(message: impl Display) -> Self {
        Self { status: RhGuardStatus::Argument, message: message.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Limit { .. } => RhGuardStatus::Limit,
            Error::Config { .. } => RhGuardStatus::Config,
            Error::Internal(_) => RhGuardStatus::Internal,
            _ => RhGuardStatus::Payload,
        };
        Self { status, message: error.to_string() }
    }
}

/// Runs an export's body, so that no panic unwinds into the caller.
pub(super) fn barrier(body: impl FnOnce() -> Result<String, Failure>) -> RhGuardResult {
    let outcome =
        catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(failure::from_panic(&*panic).into()));
    let (status, mut text) = match outcome {
        Ok(text) => (RhGuardStatus::Ok, text),
        Err(Failure { status, message }) => (status, message.replace('\0', "\\0")),
    };
    let len = text.len();
    text.push('\0');
    RhGuardResult { status, text: Box::into_raw(text.into_boxed_str()).cast(), len }
}

pub(super) fn json(answer: &impl Serialize) -> Result<String, Failure> {
    Ok(serde_json::to_string(answer).map_err(|error| Error::Internal(error.to_string()))?)
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let result = barrier(|| panic!("out of\0order"));
        assert_eq!(result.status, RhGuardStatus::Internal);
        assert_eq!(unsafe { CStr::from_ptr(result.text) }, c"internal fault: out of\\0order");
        unsafe { rh_guard_result_free(result) };
    }
}
