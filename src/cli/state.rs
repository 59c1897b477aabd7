//! Where the commands find the guard's config and state.

use crate::fs::{Directories, Store};

pub(super) fn directories() -> Result<Directories, &'static str> {
    Directories::from_environment().ok_or("there is no home directory: set RH_GUARD_HOME")
}

pub(super) fn store() -> Result<Store, &'static str> {
    directories().map(|directories| Store::new(&directories))
}
