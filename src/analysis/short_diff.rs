//! A short diff of a call's changes, for a person or a model to read.

use imara_diff::{Algorithm, Diff, InternedInput};

use super::FileChange;
use crate::effect::Content;
use crate::paths::Site;
use crate::redact::redact;
use crate::strings::{head, listed};

/// The changed lines with two lines around them, without secrets, cut after about `most` bytes.
pub(crate) fn short_diff<'a>(
    changes: impl IntoIterator<Item = &'a FileChange>,
    site: &Site,
    most: usize,
) -> String {
    const CONTEXT: u32 = 2;
    let mut out = String::new();
    for change in changes {
        let (before, after) = match (change.before.text(), &change.after) {
            (before, Content::Text(after)) => (before.unwrap_or_default(), &**after),
            (Some(before), Content::Absent) => (before, ""),
            _ => continue,
        };
        let (before, after) = if holds_credentials(change.path.name()) { ("", "") } else { (before, after) };
        // Whole texts are redacted, since a hunk could start in the middle of a key.
        let (before, after) = (redact(before), redact(after));
        let input = InternedInput::new(&*before, &*after);
        // The histogram algorithm is quadratic where every other line changes.
        let diff = Diff::compute(Algorithm::Myers, &input);
        out += &format!("--- {}\n+++ {}\n", site.show(change.old_path()), site.show(&change.path));
        let mut hunks = diff.hunks().peekable();
        let mut shown = 0;
        while let Some(hunk) = hunks.next() {
            let start = hunk.before.start.saturating_sub(CONTEXT).max(shown);
            if start > shown || shown == 0 {
                out += &format!("@@ line {} @@\n", start + 1);
            }
            shown = (hunk.before.end + CONTEXT).min(hunks.peek().map_or(u32::MAX, |next| next.before.start));
            for (mark, side, lines) in [
                (' ', &input.before, start..hunk.before.start),
                ('-', &input.before, hunk.before.clone()),
                ('+', &input.after, hunk.after.clone()),
                (' ', &input.before, hunk.before.end..shown),
            ] {
                for &line in lines.filter_map(|line| side.get(line as usize)) {
                    if out.len() > most {
                        return out + "…\n";
                    }
                    out += &format!("{mark}{}\n", head(input.interner[line].trim_end(), 300));
                }
            }
        }
        if out.len() > most {
            break;
        }
    }
    out
}

/// Whether every line of such a file may be a secret, whatever it looks like.
fn holds_credentials(name: &str) -> bool {
    name.starts_with(".env")
        || name.rsplit_once('.').is_some_and(|(stem, extension)| {
            listed("secret secrets credentials", stem)
                && listed("yml yaml json toml ini properties", extension)
        })
        || [".env", ".pem", ".key", "credentials", ".netrc", ".pgpass"].iter().any(|end| name.ends_with(end))
}
