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

use super::Access;
use crate::limits::sidecar::{CONNECTIONS, HEADER_BYTES, HEADER_TIME};

pub(super) async fn accept(listener: TcpListener, access: Access, router: Router) -> Infallible {
    let (access, places) = (Arc::new(access), Arc::new(Semaphore::new(CONNECTIONS)));
    loop {
        let place = places.clone().acquire_owned().await;
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file descriptors, most likely, until a connection closes.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let conversation = converse(stream, peer.ip(), access.clone(), router.clone());
        tokio::spawn(async move {
            conversation.await;
            drop(place);
        });
    }
}

async fn converse(stream: TcpStream, peer: IpAddr, access: Arc<Access>, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        let routed = access.admit(request.headers(), peer).map(|caller| {
            request.extensions_mut().insert(caller);
            router.call(request)
        });
        async move {
            match routed {
                Ok(response) => response.await,
                Err(refusal) => Ok(refusal.into_response()),
            }
        }
    });
    // A connection that fails concerns its client alone.
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(HEADER_BYTES);
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
