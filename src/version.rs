//! The version that every stored format carries.

use serde::{Deserialize, Serialize};

/// Written as 1. Reading any other number is an error that says so.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl Version {
    /// How the error for another version ends.
    pub(crate) const ADVICE: &str = "is not one that this release reads; upgrade rh-guard";
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == u32::from(Self) { Ok(Self) } else { Err(format!("version {version} {}", Self::ADVICE)) }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}
