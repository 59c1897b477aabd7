//! Who may do what. The agent runs on this machine, and so does every page in the user's browser.

use std::net::IpAddr;

use axum::Extension;
use axum::extract::Request;
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, HOST, ORIGIN, WWW_AUTHENTICATE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Failure, Token};

/// The terms on which requests are admitted.
pub(crate) struct Access {
    pub token: Token,
    /// The DNS names that are ours, other than `localhost`.
    pub names: Vec<String>,
    /// Whether the sidecar listens beyond loopback.
    pub is_public: bool,
}

/// Who sent a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Caller {
    /// It has the token.
    Operator,
    /// It has none, and is on this machine.
    Local,
    /// It has a wrong one, or none from elsewhere.
    Stranger,
}

impl Access {
    /// Refuses what a foreign page could have sent, by a name that it rebound or across origins.
    pub(super) fn admit(&self, headers: &HeaderMap, peer: IpAddr) -> Result<Caller, Failure> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        let refused = |cause| Err(Failure::new(StatusCode::FORBIDDEN, cause));
        let host = header(HOST).unwrap_or_default();
        let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
        let name = authority.as_ref().map_or("", |authority| authority.host().trim_matches(['[', ']']));
        let address = name.parse::<IpAddr>().ok();
        let names_loopback = name.eq_ignore_ascii_case("localhost") || address.is_some_and(is_loopback);
        let is_ours = names_loopback
            || (self.is_public && address.is_some())
            || self.names.iter().any(|ours| ours.eq_ignore_ascii_case(name));
        if !is_ours {
            return refused(
                "the Host header is not this machine's; `rh-guard serve --allow-host NAME` adds a name",
            );
        }
        let is_same =
            |origin: &str| origin.split_once("://").is_some_and(|(_, from)| from.eq_ignore_ascii_case(host));
        if !header(ORIGIN).is_none_or(is_same) {
            return refused("requests from another origin are refused");
        }
        // A host whose variable is unset sends the scheme alone.
        let offered = header(AUTHORIZATION).filter(|value| !value.trim().eq_ignore_ascii_case("bearer"));
        Ok(match offered.map(|value| value.split_once(' ').unwrap_or_default()) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") && self.token.is(token.trim()) => {
                Caller::Operator
            }
            // The name counts too, since a proxy on this machine relays strangers.
            None if names_loopback && is_loopback(peer) => Caller::Local,
            _ => Caller::Stranger,
        })
    }
}

fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

pub(super) async fn operator_only(
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Response {
    if caller == Caller::Operator {
        return ([(CACHE_CONTROL, "no-store")], next.run(request).await).into_response();
    }
    let cause = "this needs the bearer token that `rh-guard serve` printed when it started";
    ([(WWW_AUTHENTICATE, "Bearer")], Failure::new(StatusCode::UNAUTHORIZED, cause)).into_response()
}
