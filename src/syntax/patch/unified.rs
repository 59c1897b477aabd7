//! Unified diffs, with git's extended headers. Text around them, such as a commit message, is skipped.

use super::{FilePatch, Hunk, Lineage, Mark};
use crate::strings::{head, tail, without_bom};

/// `strip` is the number of leading path segments to drop, as in `patch -p1`. `None` drops git's `a/` and `b/`.
pub(crate) fn parse(text: &str, strip: Option<usize>) -> Vec<FilePatch<'_>> {
    let lines: Vec<&str> = without_bom(text).lines().collect();
    let mut files: Vec<FilePatch<'_>> = Vec::new();
    let (mut at, mut in_git_header) = (0, false);
    while let Some(&line) = lines.get(at) {
        at += 1;
        if let Some(names) = line.strip_prefix("diff --git ") {
            let (old_path, new_path) = paths(split_names(names), strip);
            files.push(FilePatch { old_path, new_path, ..FilePatch::default() });
            in_git_header = true;
        } else if let Some(names) = file_header(&lines, at - 1) {
            at += 1;
            if !std::mem::take(&mut in_git_header) {
                files.push(FilePatch::default());
            }
            if let Some(file) = files.last_mut().filter(|file| file.lineage == Lineage::Same) {
                (file.old_path, file.new_path) = paths(names, strip);
            }
        } else if let Some(file) = files.last_mut() {
            if line.starts_with("@@") && !line.starts_with("@@@") {
                in_git_header = false;
                file.hunks.push(hunk(line, &lines, &mut at));
            } else if in_git_header {
                extended_header(file, line);
            }
        }
    }
    files.retain(|file| file.old_path.is_some() || file.new_path.is_some());
    files
}

fn file_header<'a>(lines: &[&'a str], at: usize) -> Option<(&'a str, &'a str)> {
    Some((lines.get(at)?.strip_prefix("--- ")?, lines.get(at + 1)?.strip_prefix("+++ ")?))
}

fn extended_header<'a>(file: &mut FilePatch<'a>, line: &'a str) {
    let mut words = line.splitn(3, ' ');
    match (words.next().unwrap_or_default(), words.next().unwrap_or_default(), words.next()) {
        (how @ ("rename" | "copy"), side, Some(name)) => {
            file.lineage = if how == "rename" { Lineage::Renamed } else { Lineage::Copied };
            *(if side == "from" { &mut file.old_path } else { &mut file.new_path }) = Some(unquote(name));
        }
        ("new", "file", mode) => {
            (file.old_path, file.new_mode) = (None, mode.and_then(|mode| mode.strip_prefix("mode ")));
        }
        ("deleted", "file", _) => file.new_path = None,
        ("old", "mode", mode) => file.old_mode = mode,
        ("new", "mode", mode) => file.new_mode = mode,
        ("Binary", "files", _) | ("GIT", "binary", _) => file.binary = true,
        _ => {}
    }
}

/// Models miscount, so a header's counts decide only the lines that could be read either way.
fn hunk<'a>(header: &str, lines: &[&'a str], at: &mut usize) -> Hunk<'a> {
    let mut ranges = header.split(' ').skip(1);
    let mut range = |sign: char| {
        let range = ranges.next()?.strip_prefix(sign)?;
        let (start, count) = range.split_once(',').unwrap_or((range, "1"));
        let (start, count): (usize, usize) = (start.parse().ok()?, count.parse().ok()?);
        // An empty side is numbered by the line before it.
        Some((start.saturating_add(usize::from(count == 0)), count))
    };
    let (old, new) = (range('-'), range('+'));
    let mut hunk =
        Hunk { old_start: old.map(|old| old.0), new_start: new.map(|new| new.0), ..Hunk::default() };
    let (mut old_left, mut new_left) = (old.map_or(0, |old| old.1), new.map_or(0, |new| new.1));
    let mut kept = 0;
    while let Some(&line) = lines.get(*at) {
        let counted = old_left + new_left > 0;
        let next_file = file_header(lines, *at).is_some()
            && lines.get(*at + 2).is_some_and(|next| next.starts_with("@@"))
            && (old_left, new_left) != (1, 1);
        if line.starts_with('\\') {
            let last = hunk.lines.last().map(|&(mark, _)| mark);
            hunk.old_unterminated |= last != Some(Mark::Added);
            hunk.new_unterminated |= last != Some(Mark::Removed);
        } else if next_file || (!counted && matches!(line, "-- " | "---")) || !hunk.push(line) {
            break;
        } else {
            old_left = old_left.saturating_sub(usize::from(!line.starts_with('+')));
            new_left = new_left.saturating_sub(usize::from(!line.starts_with('-')));
            if counted || !line.is_empty() {
                kept = hunk.lines.len();
            }
        }
        *at += 1;
    }
    hunk.lines.truncate(kept);
    hunk.is_cut_short = *at == lines.len() && old_left + new_left > 0;
    hunk
}

/// Splits `a/x b/x`, where the names may be quoted or hold spaces.
fn split_names(names: &str) -> (&str, &str) {
    let middle = names.len() / 2;
    let same =
        tail(head(names, middle), 2) == tail(names, middle + 3) && tail(names, middle).starts_with(' ');
    let space = same.then_some(middle).or_else(|| [" \"", " b/", " "].iter().find_map(|gap| names.find(gap)));
    space.map_or((names, names), |space| (head(names, space), tail(names, space + 1)))
}

fn paths((old, new): (&str, &str), strip: Option<usize>) -> (Option<String>, Option<String>) {
    let name = |field: &str| {
        let (name, time) = field.split_once('\t').unwrap_or((field, ""));
        // `diff -N` marks a missing file with the epoch, in local time.
        let missing =
            name.trim() == "/dev/null" || time.starts_with("1970-01-01") || time.starts_with("1969-12-31");
        (!missing).then(|| unquote(name.trim()))
    };
    let (old, new) = (name(old), name(new));
    let prefixed = |path: &Option<String>| {
        path.as_ref()
            .is_none_or(|path| matches!(path.as_bytes(), [b'a' | b'b' | b'c' | b'i' | b'o' | b'w', b'/', ..]))
    };
    let strip = strip.unwrap_or(usize::from(prefixed(&old) && prefixed(&new) && old != new));
    let stripped =
        |path: String| path.splitn(strip.saturating_add(1), '/').last().unwrap_or_default().to_owned();
    (old.map(stripped), new.map(stripped))
}

/// Undoes git's C-style quoting.
fn unquote(name: &str) -> String {
    let Some(quoted) = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) else {
        return name.to_owned();
    };
    let (mut bytes, mut rest) = (Vec::new(), quoted.as_bytes());
    loop {
        let (byte, used) = match *rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
            }
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', escaped, ..] => (escaped, 2),
            [byte, ..] => (byte, 1),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = &rest[used..];
    }
}
