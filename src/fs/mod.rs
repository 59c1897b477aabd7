//! The guard on a real machine: the disk as a workspace, config files and the session store.

mod disk;
mod runtime;

pub use disk::DiskWorkspace;
pub use runtime::Runtime;
