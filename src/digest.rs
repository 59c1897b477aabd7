//! A short fingerprint, to recognise something again without keeping it. Not a defence against forgery.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// 52 bits, so that it survives as a JSON number in JavaScript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn of(value: impl Hash) -> Self {
        let mut hasher = twox_hash::XxHash64::with_seed(0);
        value.hash(&mut hasher);
        Self(hasher.finish() >> 12)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:013x}", self.0)
    }
}
