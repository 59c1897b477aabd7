//! The guard on a real machine: the disk as a workspace, config files and the session store.

mod bounded;
pub(crate) mod clock;
pub(crate) mod config;
mod directories;
mod disk;
pub mod git;
#[cfg(feature = "jev")]
pub mod jev;
mod meanwhile;
pub(crate) mod private;
#[cfg(feature = "cli")]
mod respond;
pub(crate) mod runtime;
pub(crate) mod store;
pub(crate) mod text;
mod tripwire;
pub(crate) mod trust;

pub(crate) use config::Config;
pub use directories::Directories;
pub use disk::DiskWorkspace;
pub use runtime::Runtime;
pub use store::{Decision, DecisionLog, LogPosition, Store, StoredSession};
