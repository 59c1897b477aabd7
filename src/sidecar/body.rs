//! A request's body, within the limits on size, time and memory.

use std::fmt::Display;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;

use super::{Failure, Sidecar};
use crate::Error;
use crate::limits::PAYLOAD_BYTES;
use crate::limits::sidecar::{BODY_TIME, SMALL_BODY_BYTES};
use crate::strings::bytes_without_bom;

pub(super) struct Payload {
    bytes: Vec<u8>,
    _turn: Option<OwnedSemaphorePermit>,
}

impl Payload {
    pub(super) async fn read<B>(mut body: B, sidecar: &Sidecar) -> Result<Self, Error>
    where
        B: HttpBody<Data = Bytes> + Unpin,
        B::Error: Display,
    {
        let mut reading = pin!(async {
            let is_small = body.size_hint().upper().is_some_and(|size| size <= SMALL_BODY_BYTES as u64);
            let _turn = if is_small { None } else { sidecar.large_bodies.clone().acquire_owned().await.ok() };
            let (mut bytes, mut size) = (Vec::new(), 0_usize);
            // The excess is read too: a client that is cut off while it writes never sees the denial.
            while !body.is_end_stream()
                && let Some(frame) = body.frame().await
            {
                let data =
                    frame.map_err(|error| Error::Payload(error.to_string()))?.into_data().unwrap_or_default();
                size = size.saturating_add(data.len());
                if size <= PAYLOAD_BYTES.most {
                    bytes.extend_from_slice(&data);
                }
            }
            PAYLOAD_BYTES.check(size).map(|()| Self { bytes, _turn })
        });
        // Most bodies arrive with their headers, and need no timer.
        if let Poll::Ready(read) = poll_fn(|context| Poll::Ready(reading.as_mut().poll(context))).await {
            return read;
        }
        let late = |_| Error::Payload(format!("it did not arrive within {} seconds", BODY_TIME.as_secs()));
        Box::pin(tokio::time::timeout(BODY_TIME, reading)).await.map_err(late)?
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let bytes = bytes_without_bom(&self.bytes);
        serde_json::from_slice(bytes).map_err(Failure::invalid)
    }
}

impl FromRequest<Arc<Sidecar>> for Payload {
    type Rejection = Failure;

    async fn from_request(request: Request, sidecar: &Arc<Sidecar>) -> Result<Self, Failure> {
        Ok(Self::read(request.into_body(), sidecar).await?)
    }
}
