//! Reads English: what the user forbids and asks for, and what the agent claims when it stops.
//!
//! It errs towards reading nothing. A grant that is missed costs one question; one that is imagined opens the guard.

mod claims;
mod mood;
mod objects;
mod paraphrase;
mod requests;
mod verbs;
pub(super) mod words;

pub(crate) use claims::{Claim, Closing, closing};
pub(crate) use objects::sole_name;
pub(crate) use requests::{Requests, UNTRACED, requests};
