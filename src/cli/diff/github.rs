//! Findings as workflow commands, which GitHub Actions shows beside the lines of a pull request.

use std::io::{self, Write};

use super::Identified;
use crate::Verdict;

pub(super) fn annotate(out: &mut impl Write, found: &Identified<'_>) -> io::Result<()> {
    let finding = found.finding;
    let level = match finding.verdict {
        Verdict::Allow => "notice",
        Verdict::Steer => "warning",
        Verdict::Ask | Verdict::Deny => "error",
    };
    write!(out, "::{level} ")?;
    if let Some(path) = &finding.path {
        write!(out, "file={},", property(path))?;
    }
    if let Some(line) = finding.line {
        write!(out, "line={line},")?;
    }
    writeln!(out, "title={}::{}", property(&format!("rh-guard {}", finding.rule)), data(&found.message()))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
