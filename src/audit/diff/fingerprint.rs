//! Names a finding by its content, so that a maintainer can accept that finding and no other.

use std::collections::BTreeMap;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::{Change, ChangedFile, FileVersion};
use crate::Finding;
use crate::strings::{head, sha256_hex};

/// 96 bits: too many to search for two changes that share them.
const DIGITS: usize = 24;

impl Change {
    /// A name for each finding, made from its rule, its target and the lines that change in its file. It outlasts a
    /// rebase and edits to other files, but no further edit to that one.
    pub(crate) fn fingerprints(&self, findings: &[Finding]) -> Vec<String> {
        let by_path = self.files.iter().flat_map(|file| [(file.old_path(), file), (&file.path, file)]);
        let by_path: BTreeMap<_, _> = by_path.collect();
        let mut digests = BTreeMap::new();
        let named = findings.iter().map(|finding| {
            let file = finding.path.as_deref().and_then(|path| by_path.get(path));
            let content = digests.entry(file.map(|file| &file.path)).or_insert_with(|| match file {
                Some(file) => file.digest(),
                None => sha256_hex(self.files.iter().map(ChangedFile::digest).collect::<String>().as_bytes()),
            });
            let target = finding.target.as_deref().unwrap_or_default();
            let parts = [&finding.rule, target, &finding.excerpt, content].join("\0");
            head(&sha256_hex(parts.as_bytes()), DIGITS).to_owned()
        });
        named.collect()
    }
}

impl ChangedFile {
    fn digest(&self) -> String {
        let side = |version: &FileVersion| match version {
            FileVersion::Link(name) | FileVersion::Submodule(name) | FileVersion::Unread(name) => {
                name.clone()
            }
            version => version.content().text().unwrap_or_default().to_owned(),
        };
        let (before, after) = (side(&self.before), side(&self.after));
        let input = InternedInput::new(&*before, &*after);
        let mut changed = format!("{}\0{}\0", self.old_path(), self.path);
        for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
            for (mark, side, lines) in
                [("\0-", &input.before, hunk.before), ("\0+", &input.after, hunk.after)]
            {
                changed.push_str(mark);
                changed.extend(
                    lines.filter_map(|line| side.get(line as usize)).map(|&line| input.interner[line]),
                );
            }
        }
        sha256_hex(changed.as_bytes())
    }
}
