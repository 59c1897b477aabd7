//! How much of a verdict is enforced.

use serde::{Deserialize, Serialize};

use super::{Finding, Tier, Verdict};

/// How much of a verdict the host enforces.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Nothing is stopped or said; everything is logged.
    Shadow,
    /// Only hard rules stop anything.
    Review,
    /// Every verdict holds.
    #[default]
    Enforce,
}

impl Mode {
    pub(crate) fn enforces(self, finding: &Finding) -> Verdict {
        match self {
            Self::Shadow => Verdict::Allow,
            Self::Review if finding.tier != Tier::Hard => finding.verdict.min(Verdict::Steer),
            Self::Review | Self::Enforce => finding.verdict,
        }
    }
}
