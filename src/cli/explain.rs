//! Reports, counts and times as readable text.

use std::io::{self, Write};

use super::style::{BOLD, DIM, of_verdict};
use crate::strings::excerpt;
use crate::{Finding, Report};

/// The verdict, the effects and each finding.
pub(super) fn report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let colour = of_verdict(report.verdict);
    write!(out, "{colour}{}{colour:#}", report.verdict)?;
    if report.enforced != report.verdict {
        write!(out, " {DIM}(in this mode: {}){DIM:#}", report.enforced)?;
    }
    writeln!(out)?;
    if !report.effects.is_empty() {
        writeln!(out, "\n{BOLD}Effects{BOLD:#}")?;
    }
    for effect in &report.effects {
        writeln!(out, "  {DIM}{:<8}{DIM:#} {}", effect.kind, effect.detail)?;
    }
    if !report.findings.is_empty() {
        writeln!(out, "\n{BOLD}Findings{BOLD:#}")?;
    }
    for each in &report.findings {
        finding(out, each)?;
    }
    if let Some(cause) = &report.degraded {
        writeln!(out, "\nJev did not answer: {}", excerpt(cause))?;
    }
    report.user_message.iter().try_for_each(|message| writeln!(out, "\n{message}"))
}

/// One finding: its rule, its place, what would happen and the safer way.
pub(super) fn finding(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    let colour = of_verdict(finding.verdict);
    write!(
        out,
        "  {colour}{:<5}{colour:#} {} {DIM}({}){DIM:#}",
        finding.verdict, finding.rule, finding.kind
    )?;
    if let Some(path) = &finding.path {
        write!(out, " {}{}", excerpt(path), finding.line.map(|line| format!(":{line}")).unwrap_or_default())?;
    }
    writeln!(out, "\n        This would {}.", finding.why)?;
    if !finding.excerpt.is_empty() {
        writeln!(out, "        {DIM}| {}{DIM:#}", finding.excerpt)?;
    }
    if let Some(words) = &finding.user_said {
        writeln!(out, "        The user said: \"{}\"", excerpt(words))?;
    }
    writeln!(out, "        {BOLD}Instead:{BOLD:#} {}", finding.instead)
}

/// A number of things: `1 file`, `2 files`.
pub(super) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn local_time(time_ms: u64) -> String {
    crate::fs::clock::moment(time_ms)
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%F %T")
        .to_string()
}
