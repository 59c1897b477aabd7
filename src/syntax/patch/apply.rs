//! Applies hunks to text, finding them as leniently as the most lenient tool does.

use super::{FilePatch, Hunk, Mark};
use crate::strings::without_bom;

/// The ways in which two lines count as equal, strictest first.
const PASSES: [fn(&str, &str) -> bool; 4] = [
    |a, b| a == b,
    |a, b| a.trim_end() == b.trim_end(),
    |a, b| a.trim() == b.trim(),
    |a, b| a.trim().chars().map(plain).eq(b.trim().chars().map(plain)),
];
/// The most context lines that may be ignored at each end of a hunk, as in GNU patch.
const FUZZ: usize = 2;
/// Line comparisons allowed for each line of the file and the patch, which keeps the search linear.
const EFFORT: usize = 64;

impl FilePatch<'_> {
    /// The text that the patch leaves, or `None` if a hunk has no place in it.
    pub(crate) fn apply(&self, text: &str) -> Option<String> {
        let body = without_bom(text);
        let lines: Vec<&str> = body.lines().collect();
        let size = lines.len() + self.hunks.iter().map(|hunk| hunk.lines.len() + 1).sum::<usize>();
        let mut search = Search { lines: &lines, effort: size * EFFORT };
        let mut places = Vec::with_capacity(self.hunks.len());
        let mut cursor = 0;
        for hunk in &self.hunks {
            let (start, part) = search.place(hunk, cursor).or_else(|| search.place(hunk, 0))?;
            let end = start + part.iter().filter(|(mark, _)| *mark != Mark::Added).count();
            if end > start {
                cursor = end;
            }
            places.push((start, part));
        }
        places.sort_by_key(|&(start, _)| start);

        let (mut result, mut at) = (Vec::with_capacity(size), 0);
        for (start, part) in places {
            result.extend_from_slice(lines.get(at..start)?);
            at = start;
            for &(mark, line) in part {
                match mark {
                    Mark::Context => result.push(*lines.get(at)?),
                    Mark::Added => result.push(line),
                    Mark::Removed => {}
                }
                at += usize::from(mark != Mark::Added);
            }
        }
        result.extend_from_slice(lines.get(at..)?);
        let unterminated = if at < lines.len() {
            !body.ends_with('\n')
        } else {
            self.hunks.last().is_some_and(|hunk| hunk.new_unterminated)
        };
        if !unterminated {
            result.push("");
        }
        let crlf = body.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        let mut joined = result.join(if crlf { "\r\n" } else { "\n" });
        joined.insert_str(0, text.strip_suffix(body).unwrap_or_default());
        Some(joined)
    }
}

struct Search<'a> {
    lines: &'a [&'a str],
    effort: usize,
}

impl Search<'_> {
    /// Where a hunk starts, at or after `from`, and the part of it that was found there.
    fn place<'h, 'p>(
        &mut self,
        hunk: &'h Hunk<'p>,
        mut from: usize,
    ) -> Option<(usize, &'h [(Mark, &'p str)])> {
        for anchor in &hunk.anchors {
            // Models often repeat the anchor as the first context line, so the search resumes on it.
            from = self.find(&[anchor], from, from).unwrap_or(from);
        }
        let end = self.lines.len();
        let stated = hunk.old_start.map(|line| line.saturating_sub(1).min(end));
        if hunk.old_lines().next().is_none() {
            return Some((stated.unwrap_or(end), &hunk.lines));
        }
        let mut part = hunk.lines.as_slice();
        for _ in 0..=FUZZ {
            let wanted: Vec<&str> =
                part.iter().filter(|(mark, _)| *mark != Mark::Added).map(|&(_, line)| line).collect();
            let near = if hunk.at_end { end } else { stated.unwrap_or(from) };
            if let Some(start) = self.find(&wanted, from, near) {
                return Some((start, part));
            }
            if let [(Mark::Context, _), rest @ ..] = part {
                part = rest;
            }
            if let [rest @ .., (Mark::Context, _)] = part {
                part = rest;
            }
        }
        None
    }

    /// The place of `wanted` that is nearest to `near`, and not before `from`.
    fn find(&mut self, wanted: &[&str], from: usize, near: usize) -> Option<usize> {
        let last =
            self.lines.len().checked_sub(wanted.len()).filter(|&last| last >= from && !wanted.is_empty())?;
        let near = near.clamp(from, last);
        for same in PASSES {
            for distance in 0..=(near - from).max(last - near) {
                let before = near.checked_sub(distance).filter(|&start| start >= from && distance > 0);
                for start in Some(near + distance).filter(|&start| start <= last).into_iter().chain(before) {
                    let equal =
                        self.lines[start..].iter().zip(wanted).take_while(|(a, b)| same(a, b)).count();
                    self.effort = self.effort.checked_sub(equal + 1)?;
                    if equal == wanted.len() {
                        return Some(start);
                    }
                }
            }
        }
        None
    }
}

/// Folds typographic dashes, quotes and spaces to ASCII.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201B}' => '\'',
        '\u{201C}'..='\u{201F}' => '"',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
