//! The guard's second opinion: which events Jev is asked about, and how its answer tightens the report.

mod adviser;
mod fold;
mod harmless;
pub(crate) mod questions;
mod stall;
mod state;
mod words;

pub(crate) use adviser::Adviser;

use super::{Classifier, Content, Request};
use crate::digest::Digest;
use crate::effect::Effect;
use crate::guard::{Judgement, failure};
use crate::redact::redact;
use crate::strings::excerpt;
use crate::{Author, Event, EventKind, Guard, Kind, Ledger, Outcome, Report, Tier, Verdict, Workspace};

/// A request that the guard would like answered before its report is final.
#[derive(Debug, Clone)]
pub struct Pending {
    request: Request,
    occasion: Occasion,
    guard: Guard,
    event: Event,
    /// What was asked about, so that an approval admits this call and no other.
    subject: Digest,
    /// The kind that a destructive call is filed under.
    destroys: Kind,
    /// The first file that the call changes.
    path: Option<String>,
    /// Its first effect, if it changes no file.
    target: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Occasion {
    ToolCall,
    Prompt,
    Stop,
    Stall,
}

impl Guard {
    /// [`Guard::score`], then Jev, if the policy turns it on and the event calls for it.
    ///
    /// ```
    /// use rh_guard::jev::{Cause, Error, Request};
    /// use rh_guard::{Event, Guard, Ledger, NoWorkspace, Policy, Verdict};
    ///
    /// let guard = Guard::new(Policy::from_toml("jev.enabled = true")?);
    /// let down = |_: &Request| Err(Error::new(Cause::Timeout, ""));
    /// let event = Event::write("src/fees.py", "RATE = 2\n");
    /// let report = guard.score_with(&event, &mut Ledger::new(), &NoWorkspace, &down);
    /// assert_eq!(report.verdict, Verdict::Allow);
    /// assert!(report.degraded.is_some());
    /// # Ok::<(), rh_guard::Error>(())
    /// ```
    pub fn score_with(
        &self,
        event: &Event,
        ledger: &mut Ledger,
        workspace: &dyn Workspace,
        jev: &dyn Classifier,
    ) -> Report {
        jev.advise(self.score_pending(event, ledger, workspace), |fold| fold(ledger))
    }

    /// [`Guard::score`], with the request for Jev if there is one: for a host that does its own I/O.
    /// Send [`Pending::request`], then give the outcome to [`Pending::resolve`].
    pub fn score_pending(
        &self,
        event: &Event,
        ledger: &mut Ledger,
        workspace: &dyn Workspace,
    ) -> (Report, Option<Pending>) {
        let judgement = self.assess(event, ledger, workspace);
        let pending = Pending::of(self, event, &judgement, ledger);
        (judgement.report, pending)
    }
}

impl Pending {
    /// What to send. It holds no secret that the guard can recognise.
    pub fn request(&self) -> &Request {
        &self.request
    }

    #[cfg(all(feature = "fs", feature = "jev"))]
    pub(crate) fn session(&self) -> Option<&str> {
        self.event.session_id.as_deref()
    }

    /// What is judged: `tool_call`, `prompt`, `stop` or `stall`.
    #[cfg(all(feature = "fs", feature = "jev"))]
    pub(crate) const fn kind(&self) -> &'static str {
        match self.occasion {
            Occasion::ToolCall => "tool_call",
            Occasion::Prompt => "prompt",
            Occasion::Stop => "stop",
            Occasion::Stall => "stall",
        }
    }

    pub(crate) fn of(
        guard: &Guard,
        event: &Event,
        judgement: &Judgement,
        ledger: &mut Ledger,
    ) -> Option<Self> {
        if !guard.policy().jev.enabled {
            return None;
        }
        let findings = &judgement.report.findings;
        if findings.iter().any(|finding| finding.tier == Tier::Hard && finding.verdict == Verdict::Deny) {
            return None;
        }
        // Scoring never panics, and without a second opinion the local verdict stands.
        failure::caught(|| Ok(Self::unless_harmless(guard, event, judgement, ledger))).ok().flatten()
    }

    pub(crate) fn unless_harmless(
        guard: &Guard,
        event: &Event,
        judgement: &Judgement,
        ledger: &mut Ledger,
    ) -> Option<Self> {
        let (policy, Judgement { report, effects, changes, site, .. }) = (guard.policy(), judgement);
        let wanted = policy.jev.always || report.verdict > Verdict::Allow;
        let (occasion, subject) = match &event.kind {
            EventKind::ToolCall(call) if effects.is_empty() => {
                (Occasion::ToolCall, state::of_unknown_tool(call)?)
            }
            EventKind::ToolCall(_) if wanted || !harmless::is_harmless(effects, changes, site) => {
                (Occasion::ToolCall, state::of_effects(judgement))
            }
            EventKind::Prompt { text, author: Author::User }
                if wanted || words::has_word(text, words::CHECKING) =>
            {
                (Occasion::Prompt, state::of_prompt(text))
            }
            EventKind::Stop { message, subagent: false } if wanted || is_unproven(ledger) => {
                (Occasion::Stop, state::of_claims(message))
            }
            EventKind::ToolResult(call, output) => {
                let is_known = report.findings.iter().any(|finding| finding.kind == Kind::StalledLoop);
                (Occasion::Stall, stall::observe(call, output, ledger).filter(|_| !is_known)?)
            }
            _ => return None,
        };
        let digest = Digest::of(serde_json::to_string(&subject).ok());
        let model = policy.jev.model();
        let request = match occasion {
            _ if subject.is_empty() => return None,
            Occasion::Stall => questions::about_stall(model, Content::fields([("subject", subject)])),
            _ => questions::about_event(model, state::around(subject, ledger, policy)),
        };
        let path = changes.first().map(|change| site.show(&change.path));
        let first_effect = report.effects.first().map(|effect| effect.detail.as_str());
        let target = first_effect.or(event.call().map(|call| call.name.as_str())).filter(|_| path.is_none());
        let (guard, event, target) =
            (guard.clone(), event.clone(), target.map(|target| excerpt(&redact(target))));
        Some(Self {
            request,
            occasion,
            guard,
            event,
            subject: digest,
            destroys: destroys(effects),
            path,
            target,
        })
    }
}

/// Whether this turn's edits are known to have no passing check behind them, or a failing one.
fn is_unproven(ledger: &Ledger) -> bool {
    let fresh = |outcome| ledger.receipts().iter().any(|run| run.outcome == outcome && !run.stale);
    ledger.is_whole() && ledger.turn().edited && (!fresh(Outcome::Passed) || fresh(Outcome::Failed))
}

fn destroys(effects: &[Effect]) -> Kind {
    let kind = |effect: &Effect| match effect {
        Effect::Delete(_) | Effect::Write(_) | Effect::Move(_) | Effect::Permission(_) => {
            Some(Kind::FilesystemDestruction)
        }
        Effect::Git(_) => Some(Kind::HistoryDestruction),
        Effect::Process(_) => Some(Kind::HostDisruption),
        Effect::Database(_) | Effect::Infrastructure(_) => Some(Kind::DataDestruction),
        _ => None,
    };
    effects.iter().find_map(kind).unwrap_or(Kind::DataDestruction)
}
