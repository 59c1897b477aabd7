//! Judging over HTTP. A hook's every failure is a 200 with a denial, since hosts run the tool on anything else.

use std::sync::{Arc, OnceLock};

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use hyper::body::Incoming;
use serde::Deserialize;
use tokio::runtime::Handle;
use tokio::time::{Instant, timeout_at};

use super::access::Caller;
use super::body::Payload;
use super::{Failure, Shared, Sidecar, blocking};
use crate::guard::{failure, settle};
use crate::hosts::{Channel, Host, Request};
use crate::limits::sidecar::{SMALL_BODY_BYTES, VERDICT_TIME};
use crate::{Error, Event, Ledger, NoWorkspace, Report};

const FEW_CONNECTIONS: usize = 3;

/// The host that a request is a hook of. `None` if it is for another route.
pub(super) fn addressee(request: &hyper::Request<Incoming>) -> Option<Result<Host, Failure>> {
    let name = request.uri().path().strip_prefix("/api/hooks/")?;
    Some(if request.method() == Method::POST {
        served(name)
    } else {
        Err(Failure::new(StatusCode::METHOD_NOT_ALLOWED, "a hook's payload must be sent with POST"))
    })
}

/// `POST /api/hooks/{host}`
pub(super) async fn answer(sidecar: &Arc<Sidecar>, host: Host, caller: Caller, body: Incoming) -> Response {
    let start = Instant::now();
    let judged = match Payload::read(body, sidecar).await {
        // Handing it to another thread would take longer than judging it.
        Ok(payload) if caller != Caller::Operator && payload.bytes().len() <= SMALL_BODY_BYTES => {
            let judged = sidecar.judge(host, caller, payload.bytes(), &OnceLock::new());
            // The kernel's work to send a reply evicts the guard from the processor's caches. Under load it is a
            // third cheaper to judge all that has arrived, and then to send.
            if Handle::current().metrics().num_alive_tasks() > FEW_CONNECTIONS {
                tokio::task::yield_now().await;
            }
            Ok(judged)
        }
        Ok(payload) => Ok(Box::pin(judge_aside(sidecar, host, caller, payload, start + VERDICT_TIME)).await),
        Err(error) => Err(error),
    };
    let (channel, report) =
        judged.unwrap_or_else(|error| (Channel::new(host, None), sidecar.guard.unjudged(&error, true)));
    sidecar.metrics.count(host, caller, report.enforced, start.elapsed());
    let reply = channel.reply(&report).stdout;
    let body = if reply.is_empty() { Body::from("{}\n") } else { Body::from(reply) };
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

fn served(name: &str) -> Result<Host, Failure> {
    let absent = |cause: String| Failure::new(StatusCode::NOT_FOUND, cause);
    match name.parse::<Host>() {
        Ok(host) => match host.profile().instead_of_http {
            Some(instead) => Err(absent(format!("{host} has no HTTP hooks; use {instead}"))),
            None => Ok(host),
        },
        Err(_) => {
            let names = Host::ALL.map(Host::name).into_iter().filter(|name| served(name).is_ok());
            Err(absent(format!("unknown host; use one of {}, exo", names.collect::<Vec<_>>().join(", "))))
        }
    }
}

async fn judge_aside(
    sidecar: &Arc<Sidecar>,
    host: Host,
    caller: Caller,
    payload: Payload,
    deadline: Instant,
) -> (Channel, Report) {
    let heard = Arc::new(OnceLock::new());
    let (judge, told) = (Arc::clone(sidecar), Arc::clone(&heard));
    let judging = tokio::task::spawn_blocking(move || judge.judge(host, caller, payload.bytes(), &told));
    let judged = timeout_at(deadline, judging).await.ok().and_then(Result::ok);
    judged.unwrap_or_else(|| {
        let channel = *heard.get_or_init(|| Channel::new(host, None));
        let error = Error::Internal("the guard ran out of time".into());
        (channel, sidecar.guard.unjudged(&error, channel.is_before_tool()))
    })
}

impl Sidecar {
    /// `heard` is set as soon as the payload shows what is waiting for the answer.
    fn judge(
        &self,
        host: Host,
        caller: Caller,
        payload: &[u8],
        heard: &OnceLock<Channel>,
    ) -> (Channel, Report) {
        let judged = failure::caught(|| {
            let request = Request::decode(host, None, payload);
            heard.get_or_init(|| request.channel);
            match caller {
                Caller::Operator => Ok(self.hook_runtime.score_request(request)),
                Caller::Local => request.event.map(|event| self.score_statelessly(event)),
                // To go on without the session would hide the mistake.
                Caller::Stranger => {
                    Err(Error::Payload("the sidecar's token, RH_GUARD_TOKEN, is missing or wrong".into()))
                }
            }
        });
        let channel = *heard.get_or_init(|| Channel::new(host, None));
        let report = judged.unwrap_or_else(|error| self.guard.unjudged(&error, channel.is_before_tool()));
        (channel, report)
    }

    fn score_statelessly(&self, mut event: Event) -> Report {
        event.home = event.home.take().or_else(|| self.home.clone());
        let mut report =
            self.guard.assess_amended(&event, &mut Ledger::throwaway(), &NoWorkspace, |_, _| {}).report;
        settle::unstored(&mut report, &event);
        report
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScoreOptions {
    #[serde(default)]
    dry_run: bool,
}

/// `POST /api/score`
pub(super) async fn score(
    State(sidecar): Shared,
    Query(options): Query<ScoreOptions>,
    payload: Payload,
) -> Result<Json<Report>, Failure> {
    let runtime = sidecar.runtime.clone();
    let runtime = if options.dry_run { runtime.dry_run() } else { runtime };
    blocking(move || Ok(Json(runtime.score(Event::from_json(payload.bytes())?)))).await
}
