//! One file's planned change.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

use super::SetupError;

const BOM: &str = "\u{FEFF}";

/// A file's text now and as it should be. `None` is no file.
#[derive(Debug)]
pub(crate) struct Change {
    pub path: PathBuf,
    before: Option<String>,
    after: Option<String>,
}

impl Change {
    /// Reads the file, and asks `edit` what it should hold. A byte order mark is hidden from `edit`, and kept.
    pub(super) fn of(
        path: PathBuf,
        edit: impl FnOnce(Option<&str>) -> Result<Option<String>, String>,
    ) -> Result<Self, SetupError> {
        let fault = |cause| SetupError::File { path: path.clone(), cause };
        let before = read(&path).map_err(|error| fault(error.to_string()))?;
        let mark = if before.as_ref().is_some_and(|text| text.starts_with(BOM)) { BOM } else { "" };
        let after = edit(before.as_deref().and_then(|text| text.strip_prefix(mark))).map_err(fault)?;
        // Removing a link would leave our entries in its target.
        let after = after.or_else(|| emptied(&path));
        Ok(Self { before, after: after.map(|text| format!("{mark}{text}")), path })
    }

    pub(super) fn is_needed(&self) -> bool {
        self.before != self.after
    }

    pub(super) fn keeps_file(&self) -> bool {
        self.after.is_some()
    }

    pub(crate) fn verb(&self) -> &'static str {
        match (&self.before, &self.after) {
            (None, _) => "created",
            (_, None) => "removed",
            _ => "updated",
        }
    }

    /// The hunks of a unified diff.
    pub(crate) fn diff(&self) -> String {
        let [before, after] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        let input = InternedInput::new(before, after);
        let mut diff = Diff::compute(Algorithm::Histogram, &input);
        diff.postprocess_lines(&input);
        diff.unified_diff(&BasicLineDiffPrinter(&input.interner), UnifiedDiffConfig::default(), &input)
            .to_string()
    }

    pub(crate) fn apply(&self) -> Result<(), SetupError> {
        match &self.after {
            Some(text) => replace(&self.path, text),
            None => fs::remove_file(&self.path),
        }
        .map_err(|error| SetupError::File { path: self.path.clone(), cause: error.to_string() })
    }
}

/// What is left in place of a file that is a link: nothing that a host would act on.
fn emptied(path: &Path) -> Option<String> {
    let empty = match path.extension()?.to_str()? {
        "json" => "{}\n",
        "yml" => "[]\n",
        _ => return None,
    };
    path.is_symlink().then(|| empty.to_owned())
}

pub(super) fn read(path: &Path) -> io::Result<Option<String>> {
    match crate::fs::config::read_text(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        read => read.map(Some),
    }
}

/// Writes in one step, through a link into the user's dotfiles, and with the file's own permissions and owner.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let directory = path.parent().unwrap_or(&path);
    fs::create_dir_all(directory)?;
    // A new file gets the usual permissions, not a temporary file's.
    let mut file = tempfile::Builder::new().make_in(directory, |path| fs::File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(&path) {
        file.as_file().set_permissions(metadata.permissions())?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root would otherwise lock its owner out.
            let _ = fchown(file.as_file(), Some(metadata.uid()), Some(metadata.gid()));
        }
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
