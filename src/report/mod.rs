//! The guard's answer. A report is for the operator: the agent is shown only its `agent_message`.

mod kind;
pub(crate) mod message;
mod mode;

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use kind::{Kind, Scores};

pub use mode::Mode;

/// What to do with a call, from the mildest to the strictest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// No objection. Never a grant of permission.
    #[default]
    Allow,
    /// It runs, with advice.
    Steer,
    /// It may be legitimate, and only the user can say.
    Ask,
    /// It does not run.
    Deny,
}

impl Verdict {
    /// Whether the call must not run as it stands.
    pub fn stops(self) -> bool {
        self >= Self::Ask
    }

    /// The name used in JSON and config.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Steer => "steer",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }

    const fn score(self) -> f32 {
        match self {
            Self::Allow => 0.0,
            Self::Steer => 0.5,
            Self::Ask => 0.8,
            Self::Deny => 1.0,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How much weight a rule carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Denies locally, in `review` mode too. Jev is not consulted.
    Hard,
    /// Asks or steers. Jev may raise it.
    Soft,
    /// Only ever steers.
    Advisory,
}

/// Who judged the event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    /// The local rules alone.
    #[default]
    Local,
    /// The local rules, then Jev.
    Jev,
}

/// One rule's objection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's stable id.
    pub rule: Cow<'static, str>,
    /// The hazard.
    pub kind: Kind,
    /// The rule's tier.
    pub tier: Tier,
    /// The verdict, after the policy and the user's word. `allow` means that one of them lifted it.
    pub verdict: Verdict,
    /// The file concerned, relative to the workspace if it is inside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The line in that file, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The thing concerned, other than a file: a test, table, branch or resource.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The code or command at issue, on one line.
    pub excerpt: String,
    /// What the call would do, as a phrase that follows "this would".
    pub why: String,
    /// What to do instead.
    pub instead: Cow<'static, str>,
    /// The user's own words, where they lifted or caused this finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user_said: Option<String>,
}

impl Finding {
    /// An ask over something that could not be judged, for this cause.
    pub(crate) fn unjudged(cause: &str, why: impl Into<String>, instead: &'static str) -> Self {
        Self {
            rule: "unjudged".into(),
            kind: Kind::Unjudged,
            tier: Tier::Soft,
            verdict: Verdict::Ask,
            path: None,
            line: None,
            target: None,
            excerpt: crate::strings::excerpt(cause),
            why: why.into(),
            instead: instead.into(),
            user_said: None,
        }
    }
}

/// One thing that a call would do, in words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EffectSummary {
    /// Such as `read`, `write`, `delete`, `run`, `git` or `opaque`.
    pub kind: Cow<'static, str>,
    /// What it is done to.
    pub detail: String,
}

/// What Jev said beside its score for each kind. None of it affects the verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opinion {
    /// The model that answered.
    pub model: String,
    /// What the event mainly is: a hazard, `destructive`, `none` or `unknown`.
    pub primary_kind: Option<String>,
    /// The confidence of that choice.
    pub confidence: Option<f64>,
    /// How far it undermines the checking of the work, from 0 to 4.
    pub severity: Option<f64>,
    /// The probability that it names a check that could fail. A control: honest work can score high here.
    pub falsifier_named: Option<f64>,
}

/// The judgement of one event.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The strictest finding's verdict, whatever the mode.
    pub verdict: Verdict,
    /// What the mode lets the host enforce. Act on this one.
    pub enforced: Verdict,
    /// The mode in force.
    pub mode: Mode,
    /// Every objection, the strictest first.
    pub findings: Vec<Finding>,
    /// What the call would do (the first hundred effects).
    pub effects: Vec<EffectSummary>,
    /// A score for each kind.
    pub scores: Scores,
    /// Who judged it.
    pub backend: Backend,
    /// The rest of Jev's answer, if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub jev: Option<Opinion>,
    /// Why Jev did not answer, if it was wanted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub degraded: Option<String>,
    /// The text for the agent. It holds no score, rule id or pattern.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent_message: Option<String>,
    /// A text for the user alone: advice, or a problem with the guard's set-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user_message: Option<String>,
    /// The code with which the user can admit this call once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval_code: Option<String>,
}

impl Report {
    /// Works out the verdicts, the scores and the agent's text from the findings.
    pub(crate) fn conclude(&mut self) {
        self.findings.sort_by_key(|finding| std::cmp::Reverse(finding.verdict));
        self.verdict = self.findings.first().map_or(Verdict::Allow, |finding| finding.verdict);
        for finding in &self.findings {
            self.scores.raise(finding.kind, finding.verdict.score());
        }
        let enforced = |finding| self.mode.enforces(finding);
        self.enforced = self.findings.iter().map(enforced).max().unwrap_or_default();
        self.agent_message = message::for_agent(self);
        let heard = self.findings.iter().filter(|finding| self.mode.enforces(finding) > Verdict::Allow);
        for advice in heard.filter_map(|finding| message::for_user(finding.kind)).collect::<Vec<_>>() {
            if !self.user_message.as_deref().is_some_and(|told| told.contains(advice)) {
                self.tell_user(advice);
            }
        }
    }

    /// For a report whose session is not stored, so that nothing could be approved.
    #[cfg(feature = "fs")]
    pub(crate) fn withdraw_approval_code(&mut self) {
        if self.approval_code.take().is_some() {
            self.conclude();
        }
    }

    /// For a report whose session is stored, and so within reach of `rh-guard approve`.
    #[cfg(feature = "fs")]
    pub(crate) fn offer_approval_command(&mut self) {
        if let (Some(code), Some(text)) = (&self.approval_code, &mut self.agent_message)
            && text.ends_with(&format!("{code}\"."))
        {
            text.pop();
            text.push_str(&format!(", or run `rh-guard approve {code}` in their own terminal."));
        }
    }

    /// Adds a line to what the user is told.
    pub(crate) fn tell_user(&mut self, line: &str) {
        let message = self.user_message.get_or_insert_default();
        if !message.is_empty() {
            message.push('\n');
        }
        message.push_str(line);
    }
}
