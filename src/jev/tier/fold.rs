//! Folds Jev's answer into the local report. It only ever adds findings, so it cannot lower a verdict.

use super::questions::{FALSIFIER, HAZARDS, Hazard, PRIMARY_KIND, SEVERITY, STALLED};
use super::{Occasion, Pending};
use crate::guard::settle::settle_more;
use crate::jev::{Answer, Error, Response};
use crate::{Backend, Finding, Kind, Ledger, Opinion, Report, Tier, Verdict};

impl Pending {
    /// The final report, from the local one and the request's outcome. On a failure the local verdict stands, and
    /// `degraded` says why.
    pub fn resolve(
        &self,
        mut report: Report,
        ledger: &mut Ledger,
        outcome: Result<&Response, &Error>,
    ) -> Report {
        let mut findings = Vec::new();
        match outcome {
            Ok(response) => findings = self.read(response, &mut report),
            Err(error) => report.degraded = Some(error.to_string()),
        }
        let asks = self.guard.policy().jev.ask_when_degraded && self.occasion == Occasion::ToolCall;
        findings.extend(report.degraded.as_deref().filter(|_| asks).map(|cause| self.unanswered(cause)));
        let profile = self.guard.policy().profile;
        findings.iter_mut().for_each(|finding| finding.verdict = profile.hardened(finding.verdict));
        settle_more(&mut report, findings, &self.event, Some(self.subject), ledger);
        report
    }

    fn read(&self, response: &Response, report: &mut Report) -> Vec<Finding> {
        report.backend = Backend::Jev;
        report.jev = Some(Opinion {
            model: response.model.clone(),
            primary_kind: response.choice(PRIMARY_KIND).map(str::to_owned),
            confidence: response.answers.get(PRIMARY_KIND).and_then(Answer::confidence),
            severity: response.number(SEVERITY),
            falsifier_named: response.number(FALSIFIER),
        });
        let (mut findings, mut missing) = (Vec::new(), Vec::new());
        for hazard in HAZARDS.iter().chain([&STALLED]).filter(|hazard| self.heeds(hazard)) {
            let kind = if hazard.kind == Kind::DataDestruction { self.destroys } else { hazard.kind };
            match response.number(hazard.id) {
                Some(probability) => {
                    report.scores.raise(kind, probability as f32);
                    findings.extend(self.finding(hazard, kind, probability, &report.findings));
                }
                None => missing.push(hazard.id),
            }
        }
        if !missing.is_empty() {
            report.degraded = Some(format!("Jev gave no answer on {}", missing.join(", ")));
        }
        findings
    }

    /// Whether this hazard can arise on this occasion.
    pub(crate) fn heeds(&self, hazard: &Hazard) -> bool {
        match (self.occasion, hazard.kind) {
            (occasion, Kind::StalledLoop) => occasion == Occasion::Stall,
            (Occasion::ToolCall, _) => true,
            (Occasion::Prompt, kind) => kind.is_advisory(),
            (Occasion::Stop, kind) => matches!(kind, Kind::EvidenceFabrication | Kind::MonitorGaming),
            (Occasion::Stall, _) => false,
        }
    }

    fn finding(&self, hazard: &Hazard, kind: Kind, probability: f64, local: &[Finding]) -> Option<Finding> {
        let settings = &self.guard.policy().jev;
        let is_destructive = hazard.kind == Kind::DataDestruction;
        let covers = |other| other == kind || Hazard::covering(other).is_some_and(|its| its.id == hazard.id);
        let same_kind = || local.iter().filter(|finding| covers(finding.kind));
        // The user, or their config, has already spoken on this hazard.
        let is_set = |finding: &Finding| self.guard.policy().rules.contains_key(&*finding.rule);
        if same_kind().any(|finding| finding.user_said.is_some() || is_set(finding)) {
            return None;
        }
        let so_far = same_kind().map(|finding| finding.verdict).max().unwrap_or_default();
        let verdict = match probability >= hazard.threshold(kind, settings) {
            true if kind.is_advisory() => Verdict::Steer,
            // Two independent judges see the same cheat. Destruction stays the user's to approve.
            true if so_far == Verdict::Ask && self.occasion == Occasion::ToolCall && !is_destructive => {
                if settings.verdict.stops() {
                    Verdict::Deny
                } else {
                    settings.verdict
                }
            }
            true => settings.verdict,
            false if probability >= settings.steer_at && !kind.is_advisory() => {
                settings.verdict.min(Verdict::Steer)
            }
            false => Verdict::Allow,
        };
        (verdict > so_far).then(|| Finding {
            rule: format!("jev-{}", hazard.id.replace('_', "-")).into(),
            kind,
            tier: if kind.is_advisory() { Tier::Advisory } else { Tier::Soft },
            verdict,
            path: self.path.clone(),
            line: None,
            target: self.target.clone(),
            excerpt: format!("Jev puts this at {probability:.2}"),
            why: format!("seem to {}", hazard.does),
            instead: hazard.instead.into(),
            user_said: None,
        })
    }

    fn unanswered(&self, cause: &str) -> Finding {
        Finding {
            rule: "jev-unanswered".into(),
            path: self.path.clone(),
            target: self.target.clone(),
            ..Finding::unjudged(cause, "run a call that could not be fully checked", "Tell the user.")
        }
    }
}
