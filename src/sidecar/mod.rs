//! The HTTP way in, and the operator's workbench. It adds no judging of its own. `docs/sidecar.md` lists the routes.

mod access;
mod activity;
mod assets;
mod body;
mod failure;
mod hooks;
mod jev;
mod listen;
mod metrics;
mod playground;
mod reference;
mod sessions;
mod token;

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use axum::http::{StatusCode, header};
use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

pub(crate) use access::Access;
use failure::Failure;
pub(crate) use token::Token;

use crate::fs::{Runtime, Store};
use crate::{Guard, Policy, limits};

/// What every request shares.
struct Sidecar {
    /// For callers with the token.
    runtime: Runtime,
    /// For hooks with the token. A host takes that header from its environment, which the agent's commands inherit.
    hook_runtime: Runtime,
    /// For callers without: the user's config as it was at the start, and their home.
    guard: Guard,
    home: Option<String>,
    large_bodies: Arc<Semaphore>,
    history: Mutex<activity::History>,
    metrics: metrics::Metrics,
}

type Shared = axum::extract::State<Arc<Sidecar>>;

impl Sidecar {
    fn store(&self) -> Result<Store, Failure> {
        self.runtime
            .store()
            .ok_or_else(|| Failure::internal("there is no state directory; set RH_GUARD_HOME"))
    }
}

/// Answers requests until the process ends. The store needs no orderly shutdown.
pub(crate) async fn serve(
    listener: TcpListener,
    access: Access,
    runtime: Runtime,
    mut policy: Policy,
) -> Infallible {
    // This process's environment says nothing of the agent's.
    policy.token_in_environment = false;
    let runtime = runtime.for_server(false);
    let sidecar = Arc::new(Sidecar {
        hook_runtime: runtime.clone().for_server(true),
        runtime,
        guard: Guard::new(policy),
        home: dirs::home_dir().and_then(|home| home.into_os_string().into_string().ok()),
        large_bodies: Arc::new(Semaphore::new(limits::sidecar::LARGE_BODIES)),
        history: Mutex::default(),
        metrics: metrics::Metrics::default(),
    });
    listen::accept(listener, access, sidecar.clone(), routes().with_state(sidecar)).await
}

/// All but the hooks, which the accept loop answers itself.
fn routes() -> Router<Arc<Sidecar>> {
    const HEALTH: &str = concat!(r#"{"ok":true,"version":""#, env!("CARGO_PKG_VERSION"), r#""}"#);
    let for_operator = Router::new()
        .route("/api/score", post(hooks::score))
        .route("/api/playground", post(playground::try_out))
        .route("/api/decisions", get(activity::decisions))
        .route("/api/activity", get(activity::chart))
        .route("/api/sessions", get(sessions::list))
        .route("/api/sessions/{id}", get(sessions::show))
        .route("/api/approvals", get(sessions::approvals))
        .route("/api/approvals/{code}", post(sessions::approve))
        .route("/api/rules", get(reference::rules))
        .route("/api/doctor", get(reference::doctor))
        .route("/jev/api/usage", get(jev::usage))
        .route("/jev/api/try", post(jev::ask))
        .route("/metrics", get(metrics::show))
        .route_layer(middleware::from_fn(access::operator_only));
    Router::new()
        .route("/api/health", get(async || ([(header::CONTENT_TYPE, "application/json")], HEALTH)))
        .merge(assets::routes())
        .merge(for_operator)
        .fallback(async || Failure::new(StatusCode::NOT_FOUND, "there is no such route"))
}

/// Runs work that waits on the disk or the network, or may take long.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::internal)?
}
