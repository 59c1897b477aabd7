//! Jev, TypeSafe's hosted classifier: a state and typed questions in, probabilities out.
//!
//! Requests are built and answers are used by pure functions. All I/O is behind [`Classifier`], which `Client`
//! implements with the `jev` feature.

mod calibration;
#[cfg(feature = "jev")]
mod client;
#[cfg(feature = "cli")]
pub(crate) mod forecast;
pub(crate) mod table;
mod tier;
pub mod tools;
mod wire;

pub use calibration::{Calibration, Cut, KindCalibration, calibrate};
#[cfg(feature = "jev")]
pub use client::Client;
pub(crate) use tier::Adviser;
pub use tier::Pending;
pub use wire::{Answer, Cause, Content, Error, Question, Request, Response};

pub use crate::policy::jev::{Budget, DEFAULT_MODEL, Settings};

/// Whatever answers a [`Request`]: the HTTP client, a wrapper that meters it, or a closure.
pub trait Classifier: Sync {
    /// Asks, and waits for the answer.
    ///
    /// # Errors
    /// Why there is none.
    fn ask(&self, request: &Request) -> Result<Response, Error>;

    /// The model to name in a request, unless the caller chose another.
    fn model(&self) -> &str {
        DEFAULT_MODEL
    }

    /// Called before several requests are made together, for a wrapper that shows progress.
    fn prepare(&self, _requests: usize) {}
}

impl<F: Fn(&Request) -> Result<Response, Error> + Sync> Classifier for F {
    fn ask(&self, request: &Request) -> Result<Response, Error> {
        self(request)
    }
}
