//! The accept loop. `axum::serve` limits neither connections nor the time to send headers.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::response::IntoResponse;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::{Access, Sidecar, hooks};
use crate::limits::sidecar::{CONNECTIONS, HEADER_BYTES, HEADER_TIME};

pub(super) async fn accept(
    listener: TcpListener,
    access: Access,
    sidecar: Arc<Sidecar>,
    router: Router,
) -> Infallible {
    let (access, places) = (Arc::new(access), Arc::new(Semaphore::new(CONNECTIONS)));
    loop {
        let place = places.clone().acquire_owned().await;
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file descriptors, most likely, until a connection closes.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let conversation = converse(stream, peer.ip(), access.clone(), sidecar.clone(), router.clone());
        tokio::spawn(async move {
            conversation.await;
            drop(place);
        });
    }
}

async fn converse(
    stream: TcpStream,
    peer: IpAddr,
    access: Arc<Access>,
    sidecar: Arc<Sidecar>,
    router: Router,
) {
    let (access, sidecar, router) = (&*access, &sidecar, &TowerToHyperService::new(router));
    let service = service_fn(move |mut request: hyper::Request<Incoming>| async move {
        match access.admit(request.headers(), peer) {
            Err(refusal) => Ok(refusal.into_response()),
            // The one route that an agent waits on is spared the router's allocations.
            Ok(caller) => match hooks::addressee(&request) {
                Some(Ok(host)) => Ok(hooks::answer(sidecar, host, caller, request.into_body()).await),
                Some(Err(refusal)) => Ok(refusal.into_response()),
                None => {
                    request.extensions_mut().insert(caller);
                    Box::pin(router.call(request)).await
                }
            },
        }
    });
    // A connection that fails concerns its client alone.
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.writev(false);
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(HEADER_BYTES);
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
