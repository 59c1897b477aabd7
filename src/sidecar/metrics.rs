//! What the hook routes have answered since the start, in Prometheus's text format.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::Shared;
use super::access::Caller;
use crate::Verdict;
use crate::hosts::Host;

const VERDICTS: [Verdict; 4] = [Verdict::Allow, Verdict::Steer, Verdict::Ask, Verdict::Deny];
const CALLERS: [&str; 3] = ["valid", "none", "refused"];
const BUCKET_SECONDS: [f64; 8] = [0.000_1, 0.000_5, 0.001, 0.005, 0.025, 0.1, 1.0, f64::INFINITY];

#[derive(Default)]
pub(super) struct Metrics {
    requests: [[[AtomicU64; VERDICTS.len()]; CALLERS.len()]; Host::ALL.len()],
    /// Not cumulative, so that a request adds to one.
    buckets: [AtomicU64; BUCKET_SECONDS.len()],
    nanoseconds: AtomicU64,
}

impl Metrics {
    pub(super) fn count(&self, host: Host, caller: Caller, verdict: Verdict, took: Duration) {
        self.requests[host as usize][caller as usize][verdict as usize].fetch_add(1, Relaxed);
        self.buckets[BUCKET_SECONDS.partition_point(|&most| most < took.as_secs_f64())].fetch_add(1, Relaxed);
        self.nanoseconds.fetch_add(took.as_nanos() as u64, Relaxed);
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = "rh_guard_hook_requests_total";
        writeln!(f, "# HELP {name} Hook requests, by the verdict enforced.\n# TYPE {name} counter")?;
        for host in Host::ALL {
            for (token, counts) in CALLERS.iter().zip(&self.requests[host as usize]) {
                let counts = counts.iter().map(|count| count.load(Relaxed));
                for (verdict, count) in VERDICTS.iter().zip(counts).filter(|&(_, count)| count > 0) {
                    writeln!(f, r#"{name}{{host="{host}",token="{token}",verdict="{verdict}"}} {count}"#)?;
                }
            }
        }
        let name = "rh_guard_hook_duration_seconds";
        writeln!(f, "# HELP {name} From a hook request's headers to its verdict.\n# TYPE {name} histogram")?;
        let mut total = 0;
        for (most, count) in BUCKET_SECONDS.iter().zip(&self.buckets) {
            total += count.load(Relaxed);
            let bound = if most.is_finite() { most.to_string() } else { "+Inf".to_owned() };
            writeln!(f, r#"{name}_bucket{{le="{bound}"}} {total}"#)?;
        }
        writeln!(f, "{name}_sum {}\n{name}_count {total}", self.nanoseconds.load(Relaxed) as f64 / 1e9)
    }
}

/// `GET /metrics`
pub(super) async fn show(State(sidecar): Shared) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], sidecar.metrics.to_string())
}
