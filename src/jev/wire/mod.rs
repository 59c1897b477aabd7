//! The System One API's messages. Nothing here does I/O.

mod error;
mod request;
mod response;

pub use error::{Cause, Error};
pub use request::{Content, Question, Request};
pub(crate) use response::rounded;
#[cfg(feature = "jev")]
pub(crate) use response::shown;
pub use response::{Answer, Response};
