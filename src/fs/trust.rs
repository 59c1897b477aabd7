//! The user's trust in a project's config, bound to its place and its exact content.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::Directories;
use crate::strings::sha256_hex;
use crate::version::Version;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Record {
    version: Version,
    file: PathBuf,
    sha256: String,
}

impl Record {
    fn of(file: &Path, text: &str) -> io::Result<Self> {
        Ok(Self { version: Version, file: file.canonicalize()?, sha256: sha256_hex(text.as_bytes()) })
    }

    fn place(&self, directories: &Directories) -> PathBuf {
        directories.state.join("trusted").join(sha256_hex(self.file.as_os_str().as_encoded_bytes()) + ".json")
    }
}

pub(crate) fn is_trusted(directories: &Directories, file: &Path, text: &str) -> bool {
    Record::of(file, text).is_ok_and(|wanted| {
        let stored = fs::read(wanted.place(directories)).unwrap_or_default();
        serde_json::from_slice::<Record>(&stored).is_ok_and(|stored| stored == wanted)
    })
}

#[cfg(feature = "cli")]
pub(crate) fn grant(directories: &Directories, file: &Path, text: &str) -> io::Result<()> {
    let record = Record::of(file, text)?;
    super::private::replace(&record.place(directories), &serde_json::to_vec(&record)?)
}

#[cfg(feature = "cli")]
pub(crate) fn revoke(directories: &Directories, file: &Path) -> io::Result<()> {
    match fs::remove_file(Record::of(file, "")?.place(directories)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}
