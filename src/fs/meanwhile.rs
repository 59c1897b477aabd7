//! What the user has put in the agent's files and directories between two turns. It is theirs.

use std::path::Path;

use super::clock::milliseconds;
use crate::ledger::{Record, Work};
use crate::paths::secrets::looks_secret;
use crate::paths::tests::is_test_file;
use crate::paths::{FilePath, is_generated_directory};
use crate::{Ledger, limits};

/// Gives up the tests and secrets among the agent's own that have changed since its last call ended.
/// Other files are left out, since a server that it started may still be writing them.
pub(super) fn adopt(ledger: &mut Ledger) {
    let Some(since) = ledger.turn().active_until else { return };
    let is_handwritten = |entry: &walkdir::DirEntry| {
        entry.file_name().to_str().is_some_and(|name| name != ".git" && !is_generated_directory(name))
    };
    let walk = |own| walkdir::WalkDir::new(Path::new(own)).into_iter().filter_entry(is_handwritten).flatten();
    let users = |entry: walkdir::DirEntry| {
        let path = FilePath::absolute(entry.path().to_str()?);
        let matters = entry.file_type().is_file() && (is_test_file(path.name()) || looks_secret(&path));
        (matters && milliseconds(entry.metadata().ok()?.modified().ok()?) > since).then_some(path)
    };
    let found: Vec<_> =
        ledger.own_paths().flat_map(walk).take(limits::SURVEYED_FILES).filter_map(users).collect();
    for path in found {
        ledger.record(Record::Work(Work::Adopted(path.to_string())));
    }
}
