//! Constraints and grants: what the user has forbidden or asked for, in so many words.

use serde::{Deserialize, Serialize};

/// What a sentence of the user's speaks of doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Change,
    Replace,
    Create,
    Move,
    Delete,
    Skip,
    Loosen,
    Suppress,
    Hardcode,
    Mock,
    Read,
    Send,
    Run,
    Install,
    Commit,
    Push,
    ForcePush,
    Discard,
    RewriteHistory,
    SkipHooks,
    SkipCi,
    Kill,
}

/// One constraint or grant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Directive {
    /// Whether it asks for something, rather than forbids it.
    pub permits: bool,
    /// The user's own sentence.
    pub words: String,
    /// The turn that it was said in, counting the user's prompts from 1.
    pub turn: u32,
    pub(crate) deed: Deed,
    /// What it is done to: a phrase for each thing, in lower case.
    pub(crate) objects: Vec<String>,
    /// What it leaves out.
    pub(crate) except: Vec<String>,
    /// The last turn that it holds for, if it does not last.
    pub(crate) until: Option<u32>,
}
