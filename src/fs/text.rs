//! How a file's bytes become text.

use std::borrow::Cow;
use std::sync::Arc;

use crate::paths::FilePath;
use crate::syntax::source::Language;

/// The text of the file at `path`, unless it is binary. Source code is text whatever it holds.
pub(super) fn of_file(path: &str, bytes: &[u8]) -> Option<Arc<str>> {
    let text = decode(bytes);
    (!text.contains('\0') || Language::of(&FilePath::absolute(path)).is_some()).then(|| text.into())
}

/// UTF-8, or UTF-16 after its byte-order mark, as Windows PowerShell saves files.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
