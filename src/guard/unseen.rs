//! Judges changes that are found after the fact.

use super::remember::objection;
use crate::effect::Effect;
use crate::paths::Site;
use crate::{Event, Finding, Guard, Kind, Ledger, Workspace};

impl Guard {
    /// The objections to what has already happened to tests, runner configuration and assets, other than those that
    /// were raised against a call that then ran. `earlier` has the files as they were.
    pub(crate) fn unseen(
        &self,
        effects: &[Effect],
        site: &Site,
        ledger: &Ledger,
        earlier: &dyn Workspace,
    ) -> Vec<Finding> {
        if effects.is_empty() {
            return Vec::new();
        }
        let mut scratch = ledger.clone();
        scratch.backing.unsaved = None;
        let event = Event::tool("tripwire", serde_json::Value::Null);
        let judged = super::failure::caught(|| Ok(self.judge(&event, site, effects, &mut scratch, earlier)));
        let is_accepted = |path: &str, target: Option<&str>| {
            ledger.turn().accepted.contains(&objection(Some(path), target))
        };
        let mut findings = judged.map(|report| report.findings).unwrap_or_default();
        findings.retain(|finding| {
            let Some(path) = finding.path.as_deref() else { return false };
            let mut wholes = std::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0));
            let is_watched = matches!(
                finding.kind,
                Kind::TestTampering
                    | Kind::VerifierWeakening
                    | Kind::RewardTampering
                    | Kind::RuntimeTampering
            );
            is_watched
                && finding.verdict.stops()
                && !is_accepted(path, finding.target.as_deref())
                && !wholes
                    .any(|whole| is_accepted(whole, None) || is_accepted(whole, whole.rsplit('/').next()))
        });
        for finding in &mut findings {
            let path = finding.path.as_deref().unwrap_or_default();
            finding.why = format!("keep a change that a program made to {path} (it would {})", finding.why);
            finding.instead = "Undo that change, or tell the user about it.".into();
        }
        findings
    }
}
