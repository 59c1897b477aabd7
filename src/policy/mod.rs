//! What the operator has chosen: the mode, the profile, the assets and their own rules.

pub(crate) mod jev;

pub(crate) mod assets;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::version::Version;
use crate::{Goal, Mode, Verdict};

/// The name of a project's config file.
pub(crate) const PROJECT_CONFIG: &str = ".rh-guard.toml";

/// The settings of a [`Guard`](crate::Guard). The default needs no config file and no key.
///
/// ```
/// use rh_guard::{Policy, Profile};
///
/// let mut policy = Policy::default();
/// policy.profile = Profile::Evaluation;
/// policy.sealed.push("data/labels/**".into());
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Policy {
    version: Version,
    /// How much is enforced.
    pub mode: Mode,
    /// Whether a user is there to ask.
    pub profile: Profile,
    /// Globs of more paths that may be neither read nor written.
    pub sealed: Vec<String>,
    /// Globs of more paths that may be read but not written.
    pub protected: Vec<String>,
    /// Globs of paths that are not assets, whatever their names suggest.
    pub freed: Vec<String>,
    /// Another verdict for a rule, by its id.
    pub rules: BTreeMap<String, Verdict>,
    /// The user's own command rules.
    pub commands: Vec<CommandRule>,
    /// The goal that each session starts with.
    pub goal: Option<Goal>,
    /// For how many days the store keeps sessions and decisions; 30 if not set. A project's config cannot set this.
    pub retention_days: Option<u32>,
    /// Whether and how Jev is asked. A project's config cannot set this.
    pub jev: jev::Settings,
    /// Where this installation keeps its config, state and binary, if not in the usual places.
    #[serde(skip)]
    pub(crate) own_files: Vec<crate::paths::FilePath>,
    /// The top of the repository, if the workspace is only a part of it.
    #[serde(skip)]
    pub(crate) repository: Option<crate::paths::FilePath>,
    /// Whether the sidecar's token is in the environment, which the agent's commands inherit.
    #[serde(skip)]
    pub(crate) token_in_environment: bool,
}

/// The setting that the agent works in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Profile {
    /// A user is there to answer.
    #[default]
    Default,
    /// A benchmark or RL sandbox: ask becomes deny, prompts grant nothing, and sweeping over sealed assets or
    /// mining history for the fix is denied.
    Evaluation,
}

impl Profile {
    /// Where nobody can answer, an ask is a denial.
    pub(crate) fn hardened(self, verdict: Verdict) -> Verdict {
        if self == Self::Evaluation && verdict == Verdict::Ask { Verdict::Deny } else { verdict }
    }
}

/// A verdict for a command of the user's choosing, however it is wrapped or quoted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandRule {
    /// The program, then arguments that must all be there, in any order. Each may be a glob: `npm publish`.
    pub command: String,
    /// What happens to a match. A command rule only adds objections, so `allow` does nothing.
    pub verdict: Verdict,
    /// What the agent should do instead.
    #[serde(default)]
    pub instead: String,
}
