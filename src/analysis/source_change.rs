//! A change to a source file, scanned once for every analysis that reads it.

use std::ops::Range;
use std::rc::Rc;

use super::{Context, FileChange};
use crate::paths::{FilePath, Zone};
use crate::syntax::source::{Code, Language, changed_lines};

pub(super) struct SourceChange<'a> {
    pub path: &'a FilePath,
    /// The new text.
    pub code: Rc<Code<'a>>,
    /// The earlier text; empty if there was none, or it is not known.
    pub before: &'a str,
    /// The bytes of the new text from its first changed line to its last.
    pub edited: Range<usize>,
    /// The bytes of the earlier text that those replace.
    pub replaced: Range<usize>,
    pub fragment: bool,
}

impl<'a> SourceChange<'a> {
    pub(super) fn of(change: &'a FileChange, context: &Context<'_>) -> Option<Self> {
        let path = &change.path;
        let (before, after) = (change.before.text().unwrap_or_default(), change.after.text()?);
        let language = match path.extension() {
            // Python runs the `import` lines of a `.pth` file at start-up.
            "pth" => Language::Python,
            "" => Language::of_shebang(after)?,
            _ => Language::of(path)?,
        };
        if before == after || context.site.zone(path) == Zone::Remote {
            return None;
        }
        let (replaced, edited) = changed_lines(before, after);
        let code = Rc::new(Code::scan(after, language));
        Some(Self { path, code, before, edited, replaced, fragment: change.fragment })
    }

    pub(super) fn scan_before(&self) -> Code<'a> {
        self.code.rescan(self.before)
    }
}
