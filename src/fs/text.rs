//! Which files to read, and how their bytes become text.

use std::borrow::Cow;
use std::sync::Arc;

use crate::audit::ChangedFile;
use crate::paths::FilePath;
use crate::strings::listed;
use crate::syntax::source::Language;

impl ChangedFile {
    /// Whether any rule could depend on the text of a file at this path. If not, `FileVersion::Unread` will do.
    pub(super) fn is_worth_reading(path: &str) -> bool {
        const OPAQUE: &str = "lock sum map svg png jpg jpeg gif webp ico pdf woff woff2 ttf otf eot mp3 mp4 wav zip gz \
            xz zst jar class wasm so dll dylib exe a o pyc po mo parquet npy onnx safetensors";
        let generated =
            ["-lock.json", "-lock.yaml", ".min.js", ".min.css"].iter().any(|end| path.ends_with(end));
        !generated && !listed(OPAQUE, path.rsplit_once('.').map_or("", |(_, extension)| extension))
    }
}

/// The text of the file at `path`, unless it is binary. Source code is text whatever it holds.
pub(super) fn of_file(path: &str, bytes: &[u8]) -> Option<Arc<str>> {
    let text = decode(bytes);
    (!text.contains('\0') || Language::of(&FilePath::absolute(path)).is_some()).then(|| text.into())
}

/// UTF-8, or UTF-16 after its byte-order mark, as Windows PowerShell saves files.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
