//! A request that cannot be met: a status, and `{"error": …}`.

use std::fmt::Display;
use std::io;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::{Error, jev};

#[derive(Debug)]
pub(super) struct Failure {
    status: StatusCode,
    cause: String,
}

impl Failure {
    pub(super) fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub(super) fn invalid(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub(super) fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.cause }))).into_response()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidInput => Self::invalid(error),
            _ => Self::internal(error),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Limit { .. } => Self::new(StatusCode::PAYLOAD_TOO_LARGE, error),
            Error::Internal(_) => Self::internal(error),
            _ => Self::invalid(error),
        }
    }
}

impl From<jev::Error> for Failure {
    fn from(error: jev::Error) -> Self {
        use jev::Cause::{Budget, Input, NoKey, Paused, Setup};
        match error.cause {
            Input => Self::invalid(error),
            NoKey | Setup | Budget | Paused => Self::new(StatusCode::SERVICE_UNAVAILABLE, error),
            _ => Self::new(StatusCode::BAD_GATEWAY, error),
        }
    }
}
