//! The C ABI, which the Python, Node and Go packages are built on. It converts, and judges nothing itself.
//!
//! The doc comments here become `include/rh_guard.h`. Its preamble, in `cbindgen.toml`, states the rules for
//! pointers that every `unsafe` function relies on.

#![expect(unsafe_code, reason = "C callers pass raw pointers")]

mod arguments;
mod guard;
mod ledger;
mod packed;
mod result;
mod workspace;

use std::ffi::c_char;

/// The ABI that this header describes. It changes only when existing callers would break.
pub const RH_GUARD_ABI_VERSION: u32 = 1;

/// The ABI of the library that was loaded. Compare it with `RH_GUARD_ABI_VERSION` before any other call.
#[unsafe(no_mangle)]
pub extern "C" fn rh_guard_abi_version() -> u32 {
    RH_GUARD_ABI_VERSION
}

/// The library's version, such as "0.1.0". The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn rh_guard_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
