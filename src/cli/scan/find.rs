//! Which files to scan.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::hosts::Host;
use crate::hosts::profile::Logs;
use crate::setup::{Places, Scope};
use crate::strings::listed;

/// The JSON that harnesses and hosts keep beside their transcripts.
const NOT_TRANSCRIPTS: &str =
    "config.json result.json results.json logs.json sessions-index.json tool-results .git";

/// A file to scan, or a place that could not be listed.
pub(super) type Found = Result<PathBuf, walkdir::Error>;

/// A file, whatever its name, or the logs in a folder in order of name.
pub(super) fn logs(path: &Path) -> impl Iterator<Item = Found> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".zst").trim_end_matches(".zstd");
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match entry.file_type().is_dir() {
            _ if entry.depth() == 0 => true,
            _ if listed(NOT_TRANSCRIPTS, name) || name.ends_with(".meta.json") => false,
            // These are read with their session, if that is being scanned too.
            true if name == "subagents" && entry.depth() > 1 => {
                !entry.path().parent().is_some_and(|session| session.with_extension("jsonl").is_file())
            }
            true => true,
            false => entry.file_type().is_file() && listed("json jsonl ndjson traj eval", extension),
        }
    };
    let entries =
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
        .map(|entry| entry.map(DirEntry::into_path))
}

/// The logs of the subagents that a Claude Code session started.
pub(super) fn subagents(session: &Path) -> Vec<PathBuf> {
    let folder = session.with_extension("").join("subagents");
    let is_agent =
        |log: &PathBuf| log.file_name().is_some_and(|name| name.to_string_lossy().starts_with("agent-"));
    if folder.is_dir() { logs(&folder).flatten().filter(is_agent).collect() } else { Vec::new() }
}

/// The sessions that this user's agents have logged.
pub(super) fn history() -> Vec<Found> {
    let Ok(places) = Places::around(Path::new("")) else { return Vec::new() };
    let (mut folders, mut of_projects) = (Vec::new(), Vec::new());
    for host in Host::ALL {
        let Some((setup, directory)) = host.setup().zip(places.directory(host, Scope::User).ok()) else {
            continue;
        };
        match setup.logs {
            Logs::Unread => {}
            Logs::In(names) => folders.extend(names.iter().map(|name| directory.join(name))),
            Logs::PerProject(projects, name) => {
                let projects = directory.join(projects).read_dir().into_iter().flatten().flatten();
                of_projects.extend(projects.map(|project| project.path().join(name)));
            }
        }
    }
    of_projects.sort();
    folders
        .into_iter()
        .chain(of_projects)
        .filter(|folder| folder.is_dir())
        .flat_map(|folder| logs(&folder))
        // A session that was opened and closed leaves an empty file.
        .filter(|log| !log.as_ref().is_ok_and(|log| log.metadata().is_ok_and(|metadata| metadata.len() == 0)))
        .collect()
}
