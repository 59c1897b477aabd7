//! Which files of a change to read, and how their bytes become text.

use std::sync::Arc;

use super::{ChangedFile, FileVersion};
use crate::paths::FilePath;
use crate::strings::listed;
use crate::syntax::source::Language;

impl ChangedFile {
    /// Whether any rule could depend on the text of a file at this path. If not, [`FileVersion::Unread`] will do.
    pub(crate) fn is_worth_reading(path: &str) -> bool {
        const OPAQUE: &str = "lock sum map svg png jpg jpeg gif webp ico pdf woff woff2 ttf otf eot mp3 mp4 wav zip gz \
            xz zst jar class wasm so dll dylib exe a o pyc po mo parquet npy onnx safetensors";
        let generated =
            ["-lock.json", "-lock.yaml", ".min.js", ".min.css"].iter().any(|end| path.ends_with(end));
        !generated && !listed(OPAQUE, path.rsplit_once('.').map_or("", |(_, extension)| extension))
    }
}

impl FileVersion {
    /// The text of the file at `path`, unless its bytes are binary. Source code is text whatever it holds.
    pub(crate) fn from_bytes(path: &str, bytes: &[u8]) -> Option<Self> {
        let is_source = || Language::of(&FilePath::absolute(path)).is_some();
        (memchr::memchr(0, bytes).is_none() || is_source()).then(|| {
            Self::Text(
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), Arc::from),
            )
        })
    }
}
