//! Turns a C caller's pointers into Rust's types. The header's rules are the safety conditions.

use std::ffi::c_char;
use std::{ptr, slice};

use super::result::{Failure, RhGuardResult, barrier};

fn null(name: &str) -> Failure {
    Failure::argument(format_args!("`{name}` is NULL"))
}

pub(super) unsafe fn bytes<'a>(name: &str, start: *const c_char, len: usize) -> Result<&'a [u8], Failure> {
    if len == 0 {
        Ok(&[])
    } else if start.is_null() {
        Err(null(name))
    } else if isize::try_from(len).is_err() {
        Err(Failure::argument(format_args!("the length of `{name}` is negative")))
    } else {
        // SAFETY: the caller lends `len` bytes for the call.
        Ok(unsafe { slice::from_raw_parts(start.cast(), len) })
    }
}

pub(super) unsafe fn text<'a>(name: &str, start: *const c_char, len: usize) -> Result<&'a str, Failure> {
    str::from_utf8(unsafe { bytes(name, start, len) }?)
        .map_err(|error| Failure::argument(format_args!("`{name}` is not UTF-8: {error}")))
}

pub(super) unsafe fn handle<'a, T>(name: &str, handle: *const T) -> Result<&'a T, Failure> {
    // SAFETY: a handle that is not NULL came from `create`, and has not been freed.
    unsafe { handle.as_ref() }.ok_or_else(|| null(name))
}

/// Gives the caller a new handle through `out`, or NULL if it cannot be made.
pub(super) unsafe fn create<T: Send + Sync>(
    out: *mut *mut T,
    make: impl FnOnce() -> Result<T, Failure>,
) -> RhGuardResult {
    barrier(|| {
        if out.is_null() {
            return Err(null("out"));
        }
        // SAFETY: `out` points to the caller's variable, which need not be initialised.
        unsafe { out.write(ptr::null_mut()) };
        let made = Box::new(make()?);
        unsafe { out.write(Box::into_raw(made)) };
        Ok(String::new())
    })
}

pub(super) unsafe fn release<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: it came from `create`, and the caller frees it once.
        drop(unsafe { Box::from_raw(handle) });
    }
}
