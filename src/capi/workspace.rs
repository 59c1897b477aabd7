//! The files that a guard may look at: the caller's own, or the disk.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::path::{self, Path};
use std::sync::{PoisonError, RwLock};

use serde::Deserialize;

use super::arguments::{bytes, create, handle, release, text};
use super::result::{Failure, RhGuardResult, barrier};
use crate::fs::DiskWorkspace;
use crate::fs::runtime::stamp;
use crate::paths::FilePath;
use crate::strings::excerpt;
use crate::{Error, Event, MemoryWorkspace, NoWorkspace, Workspace};

/// A workspace that you will give every file: any other path is missing.
pub const RH_GUARD_WORKSPACE_MEMORY: u32 = 0;
/// A workspace that you will give some files: any other path is unknown.
pub const RH_GUARD_WORKSPACE_PARTIAL: u32 = 1;
/// This machine's disk, which is only ever read.
pub const RH_GUARD_WORKSPACE_DISK: u32 = 2;

/// A view of the files, and the directory that the agent works in.
pub struct RhGuardWorkspace {
    root: FilePath,
    files: Files,
}

enum Files {
    Memory(RwLock<MemoryWorkspace>),
    Disk,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a file's text, {\"link\": target} or null")]
enum Change {
    Write(String),
    Link { link: String },
    Remove,
}

impl RhGuardWorkspace {
    fn new(kind: u32, root: &str) -> Result<Self, Failure> {
        let memory = |files| {
            if !(root.starts_with('/') || Path::new(root).is_absolute()) {
                return Err(Failure::argument(format_args!("the root `{}` is not absolute", excerpt(root))));
            }
            Ok(Self { root: FilePath::absolute(root), files: Files::Memory(RwLock::new(files)) })
        };
        match kind {
            RH_GUARD_WORKSPACE_MEMORY => memory(MemoryWorkspace::new()),
            RH_GUARD_WORKSPACE_PARTIAL => memory(MemoryWorkspace::partial()),
            RH_GUARD_WORKSPACE_DISK => {
                let directory = path::absolute(root).ok().filter(|path| path.is_dir()).ok_or_else(|| {
                    Failure::argument(format_args!("the root `{}` is not a directory", excerpt(root)))
                })?;
                Ok(Self { root: FilePath::absolute(&directory.to_string_lossy()), files: Files::Disk })
            }
            _ => Err(Failure::argument(format_args!("{kind} is not a kind of workspace"))),
        }
    }

    fn update(&self, changes: &[u8]) -> Result<(), Failure> {
        let Files::Memory(files) = &self.files else {
            return Err(Failure::argument("a workspace on disk cannot be given files"));
        };
        let changes: BTreeMap<String, Change> =
            serde_json::from_slice(changes).map_err(|error| Error::Payload(error.to_string()))?;
        let mut files = files.write().unwrap_or_else(PoisonError::into_inner);
        for (path, change) in changes {
            let path = self.root.join(&path);
            match change {
                Change::Write(text) => files.insert(path.as_str(), text),
                Change::Link { link } => files.link(path.as_str(), &link),
                Change::Remove => files.remove(path.as_str()),
            }
        }
        Ok(())
    }
}

/// Fills in what the event leaves out about its place, and lends the files as they now are.
pub(super) fn view<T>(
    workspace: Option<&RhGuardWorkspace>,
    event: &mut Event,
    look: impl FnOnce(&Event, &dyn Workspace) -> T,
) -> T {
    let Some(RhGuardWorkspace { root, files }) = workspace else { return look(event, &NoWorkspace) };
    event.root.get_or_insert_with(|| root.as_str().to_owned());
    match files {
        Files::Memory(files) => look(event, &*files.read().unwrap_or_else(PoisonError::into_inner)),
        Files::Disk => {
            stamp(event);
            look(event, &DiskWorkspace)
        }
    }
}

/// Makes a workspace of a `kind` (one of `RH_GUARD_WORKSPACE_*`) and stores it in `*out`, or NULL on an error.
///
/// `root` is the agent's workspace directory, for events that name none. In memory it must be absolute; on disk
/// it must exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_workspace_new(
    kind: u32,
    root: *const c_char,
    root_len: usize,
    out: *mut *mut RhGuardWorkspace,
) -> RhGuardResult {
    unsafe { create(out, || RhGuardWorkspace::new(kind, text("root", root, root_len)?)) }
}

/// Changes the files of a workspace in memory: all of them or, on an error, none.
///
/// `changes` is a JSON object from each path, absolute or relative to the root, to the file's text, to
/// `{"link": target}` for a symbolic link, or to `null`, which removes a file or a whole directory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_workspace_update(
    workspace: *mut RhGuardWorkspace,
    changes: *const c_char,
    changes_len: usize,
) -> RhGuardResult {
    barrier(|| {
        unsafe { handle("workspace", workspace)?.update(bytes("changes", changes, changes_len)?) }?;
        Ok(String::new())
    })
}

/// Releases a workspace. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rh_guard_workspace_free(workspace: *mut RhGuardWorkspace) {
    unsafe { release(workspace) }
}
