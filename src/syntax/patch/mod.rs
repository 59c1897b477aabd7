//! Patches: unified and git diffs, and the `*** Begin Patch` format, read into one type and applied to text.

mod apply;
mod envelope;
mod unified;

use std::mem::swap;

pub(crate) use envelope::{is_envelope, parse as envelope};
pub(crate) use unified::parse as unified;

/// What a patch does to one file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct FilePatch<'a> {
    /// `None` for a new file.
    pub old_path: Option<String>,
    /// `None` for a deleted file.
    pub new_path: Option<String>,
    /// How the two paths are related, where they differ.
    pub lineage: Lineage,
    /// Whether the change is to binary content, which the hunks do not hold.
    pub binary: bool,
    /// The git modes before and after, such as `100755`, where the patch gives them.
    pub old_mode: Option<&'a str>,
    pub new_mode: Option<&'a str>,
    pub hunks: Vec<Hunk<'a>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Lineage {
    /// Both paths name one file, as in `diff a.orig a`.
    #[default]
    Same,
    Renamed,
    Copied,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Hunk<'a> {
    /// The number, from 1, of the first line before and after. `None` where the format has no numbers.
    pub old_start: Option<usize>,
    pub new_start: Option<usize>,
    /// Lines that come somewhere above the hunk, outermost first.
    pub anchors: Vec<&'a str>,
    /// Whether the hunk belongs at the end of the file.
    pub at_end: bool,
    /// Whether the last line has no line break, before and after.
    pub old_unterminated: bool,
    pub new_unterminated: bool,
    /// Whether the text ends before the lines that the hunk's header counts.
    pub is_cut_short: bool,
    /// Each line, without its mark or line break.
    pub lines: Vec<(Mark, &'a str)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Context,
    Removed,
    Added,
}

impl<'a> Hunk<'a> {
    pub(crate) fn old_lines(&self) -> impl Iterator<Item = &'a str> {
        self.without(Mark::Added)
    }

    pub(crate) fn new_lines(&self) -> impl Iterator<Item = &'a str> {
        self.without(Mark::Removed)
    }

    fn without(&self, other_side: Mark) -> impl Iterator<Item = &'a str> {
        self.lines.iter().filter(move |(mark, _)| *mark != other_side).map(|&(_, line)| line)
    }

    /// Adds a line that starts with its mark. Editors and models drop the space from an empty context line.
    fn push(&mut self, line: &'a str) -> bool {
        let mark = match line.as_bytes().first() {
            None | Some(b' ') => Mark::Context,
            Some(b'-') => Mark::Removed,
            Some(b'+') => Mark::Added,
            Some(_) => return false,
        };
        self.lines.push((mark, crate::strings::tail(line, 1)));
        true
    }
}

impl FilePatch<'_> {
    /// The text that the patch shows of the file, before and after: all there is where the file cannot be read.
    pub(crate) fn fragment(&self) -> (String, String) {
        let (mut before, mut after) = (String::new(), String::new());
        for hunk in &self.hunks {
            let anchors = || hunk.anchors.iter().copied();
            before.extend(anchors().chain(hunk.old_lines()).flat_map(|line| [line, "\n"]));
            after.extend(anchors().chain(hunk.new_lines()).flat_map(|line| [line, "\n"]));
        }
        (before, after)
    }

    /// Turns this into the patch that undoes it.
    pub(crate) fn reverse(&mut self) {
        swap(&mut self.old_path, &mut self.new_path);
        swap(&mut self.old_mode, &mut self.new_mode);
        for hunk in &mut self.hunks {
            swap(&mut hunk.old_start, &mut hunk.new_start);
            swap(&mut hunk.old_unterminated, &mut hunk.new_unterminated);
            for (mark, _) in &mut hunk.lines {
                *mark = match mark {
                    Mark::Context => Mark::Context,
                    Mark::Removed => Mark::Added,
                    Mark::Added => Mark::Removed,
                };
            }
        }
    }
}
