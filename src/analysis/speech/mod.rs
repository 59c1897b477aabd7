//! What is said in English: what the user forbids and asks for, and what the agent claims when it stops.

mod closing;
mod requests;

pub(crate) use closing::{Claim, Closing, closing};
pub(super) use requests::VERBS;
pub(crate) use requests::{Requests, errands, requests};
