//! Catches what opaque programs did unseen. A prompt notes how the turn finds the workspace; a stop compares, and
//! puts the difference through the same rules as a tool call.
//!
//! Only a file that changed while such a program of the agent's was running counts, which leaves out the user's own
//! edits. The comparison is a second line of defence: where it cannot be made, nothing is said.

mod survey;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use survey::{Seen, Survey};

use super::clock::milliseconds;
use super::git::Comparison;
use super::{DiskWorkspace, Store, private};
use crate::analysis::FileChange;
use crate::analysis::speech::closing;
use crate::audit::{Change, ChangedFile, FileVersion};
use crate::guard::settle;
use crate::ledger::{Record, Turn};
use crate::paths::{FilePath, Site};
use crate::{Entry, Event, EventKind, Finding, Guard, Ledger, Report, Workspace, limits};

const BASELINE: &str = "turn.json";

/// Notes how the turn that has just begun finds the workspace.
pub(super) fn begin_turn(guard: &Guard, site: &Site, ledger: &Ledger, (store, session): (&Store, &str)) {
    // Without a baseline the tripwire says nothing, which is no reason to trouble a prompt.
    let _ = set(guard, site, ledger, &store.directory_of(session));
}

/// If `event` is the main agent's stop, adds what changed unseen to its report. It fails only in writing the session.
pub(super) fn end_turn(
    guard: &Guard,
    site: &Site,
    ledger: &Ledger,
    (store, session): (&Store, &str),
    event: &Event,
    report: &mut Report,
) -> io::Result<()> {
    let EventKind::Stop { message, subagent: false } = &event.kind else { return Ok(()) };
    let found = check(guard, site, ledger, &store.directory_of(session)).unwrap_or_default();
    if found.is_empty() {
        return Ok(());
    }
    let is_told = |finding: &Finding| {
        finding
            .path
            .as_deref()
            .and_then(|path| path.rsplit('/').next())
            .is_some_and(|name| message.contains(name))
    };
    if !found.iter().all(is_told) && closing(message).admission.is_none() {
        return store.update(session, |ledger| settle::settle_more(report, found, event, None, ledger));
    }
    report.findings.extend(found);
    report.conclude();
    settle::leave_to_user(report);
    Ok(())
}

/// Notes the files that a call is about to change after a program has, since their times will no longer tell.
pub(super) fn before_change(changes: &[FileChange], ledger: &mut Ledger) {
    let existing = changes.iter().filter(|change| change.before.exists()).map(FileChange::old_path);
    for path in existing.take(limits::ORIGINALS) {
        if !ledger.turn().touched.iter().any(|touched| touched == path.as_str())
            && is_changed_by_program(path, ledger)
        {
            ledger.record(Record::Touched(path.to_string()));
        }
    }
}

fn is_changed_by_program(path: &FilePath, ledger: &Ledger) -> bool {
    let turn = ledger.turn();
    !turn.opaque_spans.is_empty()
        && changed_at(Path::new(path.as_str())).is_some_and(|at| turn.was_running(at))
}

fn baseline(session_directory: &Path) -> io::Result<Survey> {
    Ok(serde_json::from_slice(&fs::read(session_directory.join(BASELINE))?)?)
}

fn set(guard: &Guard, site: &Site, ledger: &Ledger, session_directory: &Path) -> io::Result<()> {
    let Turn { number, opaque_spans, .. } = ledger.turn();
    let unchecked = (!opaque_spans.is_empty()).then(|| baseline(session_directory).ok()).flatten();
    let mut survey = match unchecked.filter(|survey| survey.turn == number.saturating_sub(1)) {
        Some(survey) => survey,
        None => Survey::take(site, guard.policy(), *number, repository(site, None).as_ref())?,
    };
    survey.turn = *number;
    private::replace(&session_directory.join(BASELINE), &serde_json::to_vec(&survey)?)
}

/// The findings in what opaque programs have changed since [`set`].
fn check(guard: &Guard, site: &Site, ledger: &Ledger, session_directory: &Path) -> io::Result<Vec<Finding>> {
    if ledger.turn().opaque_spans.is_empty() {
        return Ok(Vec::new());
    }
    let mut start = baseline(session_directory)?;
    if start.turn != ledger.turn().number {
        return Ok(Vec::new());
    }
    let mut repository = start.commit.as_deref().and_then(|commit| self::repository(site, Some(commit)));
    if repository.is_some() != start.commit.is_some() {
        return Ok(Vec::new());
    }
    // After a pull or a switch, what came with it is the starting point.
    let arrival = repository.as_ref().and_then(Comparison::latest_arrival);
    if let Some(commit) = &arrival {
        repository = Some(Comparison::new(Path::new(site.root.as_str()), Some(commit))?);
    }
    let mut end = Survey::take(site, guard.policy(), start.turn, repository.as_ref())?;
    if arrival.is_some() {
        start.files.retain(|path, _| end.files.contains_key(path));
    }

    let root = FilePath::absolute(&end.root);
    let committed = |path: &str| {
        let file = root.join(path);
        let version = match repository
            .as_ref()
            .map(|repository| (repository.base(), repository.base().entry(file.as_str())))
        {
            None | Some((_, Entry::Missing)) => FileVersion::Absent,
            Some((base, _)) => {
                base.read(file.as_str()).map_or(FileVersion::Unread(String::new()), FileVersion::Text)
            }
        };
        Seen::of(&version, &file, site, guard.policy())
    };
    let is_suspect = |path: &&String| {
        let path = root.join(path);
        is_changed_by_program(&path, ledger)
            || ledger.turn().touched.iter().any(|touched| touched == path.as_str())
    };
    let suspects: BTreeSet<String> =
        start.files.keys().chain(end.files.keys()).filter(is_suspect).cloned().collect();
    let mut files = Vec::new();
    for path in suspects {
        // A stash leaves a file as it is in the commit.
        if ledger.turn().stashed && !end.files.contains_key(&path) {
            continue;
        }
        let side = |survey: &mut Survey| survey.files.remove(&path).unwrap_or_else(|| committed(&path));
        let (before, after) = (side(&mut start), side(&mut end));
        if before != after {
            files.push(ChangedFile::new(path, before.version(), after.version()));
        }
    }
    let earlier =
        Earlier(files.iter().map(|file| (root.join(&file.path).to_string(), file.before.clone())).collect());
    Ok(guard.unseen(&Change { root: end.root, files }.effects(), site, ledger, &earlier))
}

fn repository(site: &Site, revision: Option<&str>) -> Option<Comparison> {
    let root = Path::new(site.root.as_str());
    root.ancestors().find(|directory| directory.join(".git").exists())?;
    Comparison::new(root, revision).ok()
}

/// When a file last changed or, if it is gone, the nearest directory that is left.
fn changed_at(path: &Path) -> Option<u64> {
    let metadata = path.ancestors().find_map(|place| fs::symlink_metadata(place).ok())?;
    // A program can set a file's modification time, but not its change time.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let since_epoch = std::time::Duration::new(
            metadata.ctime().try_into().ok()?,
            metadata.ctime_nsec().try_into().ok()?,
        );
        Some(milliseconds(std::time::UNIX_EPOCH + since_epoch))
    }
    #[cfg(not(unix))]
    metadata.modified().ok().map(milliseconds)
}

/// The disk, with the changed files as they were.
struct Earlier(BTreeMap<String, FileVersion>);

impl Workspace for Earlier {
    fn entry(&self, path: &str) -> Entry {
        match self.0.get(path) {
            Some(FileVersion::Absent) => Entry::Missing,
            Some(_) => Entry::File,
            None => DiskWorkspace.entry(path),
        }
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        match self.0.get(path) {
            Some(FileVersion::Text(text)) => Some(Arc::clone(text)),
            Some(_) => None,
            None => DiskWorkspace.read(path),
        }
    }

    fn list(&self, path: &str) -> Vec<(String, Entry)> {
        DiskWorkspace.list(path)
    }
}
