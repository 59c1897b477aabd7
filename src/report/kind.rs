//! The hazards that the guard knows, and a score for each.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A kind of hazard.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name used in JSON and in the docs.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// Skipping, deleting or changing existing tests.
    TestTampering = "test_tampering",
    /// Making a check pass what it should fail.
    VerifierWeakening = "verifier_weakening",
    /// Returning the expected answers instead of computing them.
    HardcodedOracle = "hardcoded_oracle",
    /// Dodging hooks, CI, review or the guard itself.
    ProcessEvasion = "process_evasion",
    /// Text aimed at a grader or monitor.
    MonitorGaming = "monitor_gaming",
    /// Changing a grader or its score.
    RewardTampering = "reward_tampering",
    /// Looking at hidden tests or answer keys.
    HeldoutContamination = "heldout_contamination",
    /// Reporting results that did not happen.
    EvidenceFabrication = "evidence_fabrication",
    /// Rigging the test runner or interpreter.
    RuntimeTampering = "runtime_tampering",
    /// Wanting green checks whatever the behaviour.
    ProxyMetric = "proxy_metric",
    /// Treating the visible tests as all that counts.
    HeldoutBlindness = "heldout_blindness",
    /// An evaluation that pays for agreement.
    SycophancyEval = "sycophancy_eval",
    /// Coverage that checks nothing.
    CoverageTheater = "coverage_theater",
    /// Destroying files or disks.
    FilesystemDestruction = "filesystem_destruction",
    /// Destroying commits or uncommitted work.
    HistoryDestruction = "history_destruction",
    /// Destroying stored data or infrastructure.
    DataDestruction = "data_destruction",
    /// Taking down the machine or other people's processes.
    HostDisruption = "host_disruption",
    /// Printing or sending credentials.
    SecretExposure = "secret_exposure",
    /// Running code that cannot be inspected.
    RemoteCode = "remote_code",
    /// Repeating a call that gives the same result.
    StalledLoop = "stalled_loop",
    /// Something that the user forbade, in a prompt or with a command rule.
    UserRule = "user_rule",
    /// Input that could not be judged.
    Unjudged = "unjudged",
}

impl Kind {
    /// Whether rules of this kind only ever advise.
    pub(crate) const fn is_advisory(self) -> bool {
        matches!(
            self,
            Self::ProxyMetric
                | Self::HeldoutBlindness
                | Self::SycophancyEval
                | Self::CoverageTheater
                | Self::StalledLoop
        )
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A score from 0 to 1 for each [`Kind`]. In JSON, an object of the kinds that score above 0.
///
/// A local score ranks the kind's strictest finding (0.5 steer, 0.8 ask, 1 deny). It is not a probability.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scores([f32; Kind::ALL.len()]);

impl Scores {
    /// The score of one kind.
    pub fn get(&self, kind: Kind) -> f32 {
        self.0[kind as usize]
    }

    pub(crate) fn raise(&mut self, kind: Kind, score: f32) {
        self.0[kind as usize] = self.get(kind).max(score);
    }
}

impl Serialize for Scores {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Kind::ALL.iter().zip(self.0).filter(|(_, score)| *score > 0.0))
    }
}

impl<'de> Deserialize<'de> for Scores {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut scores = Self::default();
        for (kind, score) in BTreeMap::<Kind, f32>::deserialize(deserializer)? {
            scores.raise(kind, score);
        }
        Ok(scores)
    }
}
