//! A report as plain fields. Parsing its JSON would cost Node and Go half as much again as judging the event.

use super::result::{Failure, json};
use crate::{Backend, EffectSummary, Finding, Kind, Mode, Report, Tier};

/// `rh_guard_score_packed` documents the order. Each struct is taken apart whole, so that a new field is not missed.
pub(super) fn packed(report: &Report) -> Result<String, Failure> {
    let Report {
        verdict,
        enforced,
        mode,
        findings,
        effects,
        scores,
        backend,
        jev,
        degraded,
        agent_message,
        user_message,
        approval_code,
    } = report;
    let mut out = Fields(String::with_capacity(1000));
    out.push(enforced.name());
    out.push_optional(agent_message);
    out.push_optional(user_message);
    out.push_optional(approval_code);
    out.push(verdict.name());
    out.push(match mode {
        Mode::Shadow => "shadow",
        Mode::Review => "review",
        Mode::Enforce => "enforce",
    });
    out.push(match backend {
        Backend::Local => "local",
        Backend::Jev => "jev",
    });
    out.push_optional(degraded);
    out.push_optional(&jev.as_ref().map(json).transpose()?);

    findings.iter().for_each(|finding| out.push_finding(finding));
    out.push("");
    for EffectSummary { kind, detail } in effects {
        out.push(kind);
        out.push(detail);
    }
    out.push("");
    for &kind in Kind::ALL.iter().filter(|&&kind| scores.get(kind) > 0.0) {
        out.push(kind.name());
        out.push(&json(&scores.get(kind))?);
    }
    out.push("");
    Ok(out.0)
}

struct Fields(String);

impl Fields {
    fn push(&mut self, text: &str) {
        if text.contains('\0') {
            self.0.push_str(&text.replace('\0', "\u{FFFD}"));
        } else {
            self.0.push_str(text);
        }
        self.0.push('\0');
    }

    fn push_optional(&mut self, text: &Option<String>) {
        self.push(text.as_deref().unwrap_or_default());
    }

    fn push_finding(&mut self, finding: &Finding) {
        let Finding { rule, kind, tier, verdict, path, line, target, excerpt, why, instead, user_said } =
            finding;
        self.push(rule);
        self.push(kind.name());
        self.push(match tier {
            Tier::Hard => "hard",
            Tier::Soft => "soft",
            Tier::Advisory => "advisory",
        });
        self.push(verdict.name());
        self.push_optional(path);
        self.push_optional(&line.map(|line| line.to_string()));
        self.push_optional(target);
        self.push(excerpt);
        self.push(why);
        self.push(instead);
        self.push_optional(user_said);
    }
}
