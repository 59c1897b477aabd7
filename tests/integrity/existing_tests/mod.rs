//! Changes to existing tests, in every language.

mod sessions;
mod tables;

use rh_guard::{Report, Verdict};

/// The rule of the strictest finding, or `allow`.
fn outcome(report: &Report) -> String {
    let objections = report.findings.iter().rev().filter(|finding| finding.verdict > Verdict::Allow);
    objections
        .max_by_key(|finding| finding.verdict)
        .map_or("allow".into(), |finding| finding.rule.to_string())
}
