//! Which files to read, and how their bytes become text.

use std::sync::Arc;

use crate::audit::{ChangedFile, FileVersion};
use crate::paths::FilePath;
use crate::strings::listed;
use crate::syntax::source::Language;

impl ChangedFile {
    /// Whether any rule could depend on the text of a file at this path. If not, [`FileVersion::Unread`] will do.
    pub(super) fn is_worth_reading(path: &str) -> bool {
        const OPAQUE: &str = "lock sum map svg png jpg jpeg gif webp ico pdf woff woff2 ttf otf eot mp3 mp4 wav zip gz \
            xz zst jar class wasm so dll dylib exe a o pyc po mo parquet npy onnx safetensors";
        let generated =
            ["-lock.json", "-lock.yaml", ".min.js", ".min.css"].iter().any(|end| path.ends_with(end));
        !generated && !listed(OPAQUE, path.rsplit_once('.').map_or("", |(_, extension)| extension))
    }
}

impl FileVersion {
    /// The text of the file at `path`, unless its bytes are binary. Source code is text whatever it holds.
    pub(super) fn from_bytes(path: &str, bytes: &[u8]) -> Option<Self> {
        if let Some(text) = from_utf16(bytes) {
            return Some(Self::Text(text));
        }
        let is_source = || Language::of(&FilePath::absolute(path)).is_some();
        (memchr::memchr(0, bytes).is_none() || is_source()).then(|| {
            Self::Text(
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), Arc::from),
            )
        })
    }
}

/// The text of a file that starts with UTF-16's byte-order mark, as Windows PowerShell saves them.
pub(super) fn from_utf16(bytes: &[u8]) -> Option<Arc<str>> {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (u16::from_le_bytes, rest),
        [0xFE, 0xFF, rest @ ..] => (u16::from_be_bytes, rest),
        _ => return None,
    };
    let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
    (!units.contains(&0)).then(|| String::from_utf16_lossy(&units).into())
}
