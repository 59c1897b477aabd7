//! Findings as a SARIF 2.1.0 log.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Identified;
use crate::Verdict;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');

pub(super) fn log(findings: &[Identified<'_>]) -> Value {
    let fired = crate::rules().filter(|rule| findings.iter().any(|found| found.finding.rule == rule.id));
    let rules = fired.map(|rule| {
        json!({
            "id": rule.id,
            "shortDescription": {"text": rule.catches},
            "fullDescription": {"text": rule.why},
            "help": {"text": rule.instead},
            "defaultConfiguration": {"level": level(rule.verdict)},
            "properties": {"tags": [rule.kind]},
        })
    });
    let driver =
        json!({"name": "rh-guard", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>()});
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": findings.iter().map(result).collect::<Value>()}],
    })
}

fn result(found: &Identified<'_>) -> Value {
    let finding = found.finding;
    let location = finding.path.iter().map(|path| {
        let uri = utf8_percent_encode(path, ESCAPED_IN_PATHS).to_string();
        json!({"physicalLocation": {
            "artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": finding.line.unwrap_or(1).max(1)},
        }})
    });
    // In a message, brackets would make a link and braces a placeholder.
    let text = [("\\", r"\\"), ("[", r"\["), ("]", r"\]"), ("{", "{{"), ("}", "}}")]
        .iter()
        .fold(found.message(), |text, (mark, escaped)| text.replace(mark, escaped));
    json!({
        "ruleId": finding.rule,
        "level": level(finding.verdict),
        "message": {"text": text},
        "locations": location.collect::<Value>(),
        "partialFingerprints": {"rhGuard/v1": found.id},
        "suppressions": found.accepted.then(|| json!({"kind": "external", "status": "accepted"})).into_iter().collect::<Value>(),
        "properties": {"verdict": finding.verdict, "kind": finding.kind},
    })
}

fn level(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Allow => "note",
        Verdict::Steer => "warning",
        Verdict::Ask | Verdict::Deny => "error",
    }
}
