//! The `*** Begin Patch` format of Codex and others. At least as lenient as theirs, so no patch slips past.

use super::{FilePatch, Hunk, Lineage, Mark};

pub(crate) fn is_envelope(text: &str) -> bool {
    text.lines().take(8).any(|line| line.trim() == "*** Begin Patch" || header(line).is_some())
}

pub(crate) fn parse(text: &str) -> Vec<FilePatch<'_>> {
    let mut files: Vec<FilePatch<'_>> = Vec::new();
    let mut open = false;
    for line in text.lines() {
        if let Some(file) = header(line) {
            files.push(file);
            open = true;
        } else if line.trim() == "*** End Patch" {
            open = false;
        } else if let Some(file) = files.last_mut().filter(|_| open) {
            add_line(file, line);
        }
    }
    for file in &mut files {
        for hunk in &mut file.hunks {
            while hunk.lines.last() == Some(&(Mark::Context, "")) {
                hunk.lines.pop();
            }
        }
        file.hunks.retain(|hunk| !hunk.lines.is_empty());
    }
    files
}

fn header(line: &str) -> Option<FilePatch<'static>> {
    let (operation, path) = line.trim_start().strip_prefix("*** ")?.split_once(" File:")?;
    let path = Some(path.trim().to_owned());
    let (old_path, new_path) = match operation {
        "Add" => (None, path),
        "Delete" => (path, None),
        "Update" => (path.clone(), path),
        _ => return None,
    };
    Some(FilePatch { old_path, new_path, ..FilePatch::default() })
}

fn add_line<'a>(file: &mut FilePatch<'a>, line: &'a str) {
    if let Some(path) = line.trim_start().strip_prefix("*** Move to:").filter(|_| file.hunks.is_empty()) {
        file.new_path = Some(path.trim().to_owned());
        file.lineage = Lineage::Renamed;
        return;
    }
    let anchor = line.strip_prefix("@@");
    if file.hunks.last().is_none_or(|hunk| anchor.is_some() && !hunk.lines.is_empty()) {
        file.hunks.push(Hunk::default());
    }
    let Some(hunk) = file.hunks.last_mut() else { return };
    match anchor.map(|anchor| anchor.strip_prefix(' ').unwrap_or(anchor)) {
        // Models also write a unified diff's line numbers here.
        Some(anchor) if anchor.trim().is_empty() || anchor.starts_with('-') => {}
        Some(anchor) => hunk.anchors.push(anchor),
        None if line.trim() == "*** End of File" => hunk.at_end = true,
        None if line.is_empty() && hunk.lines.is_empty() => {}
        None => drop(hunk.push(line)),
    }
}
