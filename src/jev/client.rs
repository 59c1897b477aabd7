//! The blocking HTTP client.

use std::fmt;

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use ureq::http::{HeaderMap, HeaderValue, Uri, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::wire::shown;
use super::{Cause, Classifier, Error, Request, Response, Settings};
use crate::limits;
use crate::strings::{excerpt, is_local_host, url_host};

const MOST_RETRIES: u32 = 2;
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// A retry is made only if this much of the deadline is left after the wait.
const TYPICAL_CALL: Duration = Duration::from_millis(300);

/// Asks Jev over HTTP, within one deadline for each call. Clones share their connections.
///
/// ```no_run
/// use rh_guard::jev::{Classifier, Client, Question, Request, Settings};
///
/// let client = Client::new(&Settings::default(), &std::env::var("TYPESAFE_API_KEY")?)?;
/// let urgent = Question::noul("Is this urgent?", "It cannot wait", "It can wait");
/// let response = client.ask(&Request::new(client.model(), "The site is down").with("urgent", urgent))?;
/// println!("{:?}", response.number("urgent"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Client {
    agent: Agent,
    endpoint: String,
    model: String,
    key: String,
    authorization: Option<HeaderValue>,
    timeout: Duration,
}

/// One attempt's failure, with the wait that the server asked for.
type Failure = (Error, Option<Duration>);

impl Client {
    /// A client for the URL and model in `settings`, with the guard's deadline. An empty key sends no credentials.
    ///
    /// # Errors
    /// [`Cause::Setup`] if the URL or the key cannot be used.
    pub fn new(settings: &Settings, key: &str) -> Result<Self, Error> {
        let (endpoint, key) = (endpoint(settings.url())?, key.trim());
        #[expect(deprecated, reason = "the post-quantum provider needs the much larger aws-lc C library")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(concat!("rh-guard/", env!("CARGO_PKG_VERSION")))
            .accept("application/json")
            .proxy(Proxy::try_from_env().filter(|_| !is_local_host(url_host(&endpoint))))
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build());
        Ok(Self {
            agent: config.build().new_agent(),
            endpoint,
            model: settings.model().to_owned(),
            key: key.to_owned(),
            authorization: authorization(key, settings.basic_user.as_deref())?,
            timeout: Duration::from_millis(settings.timeout_ms.into()),
        })
    }

    /// One attempt, on a thread of its own: ureq's timeout starts again with every read of a TLS record, so a
    /// server that drips bytes could otherwise hold the caller past the deadline.
    fn attempt(&self, request: &Request, left: Duration) -> Result<Response, Failure> {
        let (sender, receiver) = mpsc::channel();
        let (client, request) = (self.clone(), request.clone());
        thread::Builder::new()
            .spawn(move || drop(sender.send(client.exchange(&request, left))))
            .map_err(|error| (Error::new(Cause::Network, error.to_string()), None))?;
        receiver.recv_timeout(left).unwrap_or_else(|_| Err((self.timed_out(), None)))
    }

    fn exchange(&self, request: &Request, left: Duration) -> Result<Response, Failure> {
        let failed = |error| (self.transport_error(&error), None);
        let mut post = self.agent.post(&self.endpoint).content_type("application/json");
        if let Some(authorization) = &self.authorization {
            post = post.header(header::AUTHORIZATION, authorization);
        }
        let mut reply =
            post.config().timeout_global(Some(left)).build().send(request.to_json()).map_err(failed)?;
        let body =
            reply.body_mut().with_config().limit(limits::JEV_REPLY_BYTES).read_to_vec().map_err(failed)?;
        let request_id = header_text(reply.headers(), "x-typesafe-request-id").map(|id| shown(id, &self.key));
        match Response::read(request, reply.status().as_u16(), &body, &self.key) {
            Ok(response) => Ok(Response { request_id, ..response }),
            Err(error) => Err((Error { request_id, ..error }, requested_wait(reply.headers()))),
        }
    }

    fn transport_error(&self, error: &ureq::Error) -> Error {
        let cause = match error {
            ureq::Error::Timeout(_) => return self.timed_out(),
            ureq::Error::Protocol(_)
            | ureq::Error::BodyExceedsLimit(_)
            | ureq::Error::LargeResponseHeader(..) => Cause::Malformed,
            _ => Cause::Network,
        };
        Error::new(cause, shown(&error.to_string(), &self.key))
    }

    fn timed_out(&self) -> Error {
        Error::new(Cause::Timeout, format!("the deadline is {} ms", self.timeout.as_millis()))
    }
}

// For the meter and the cache.
#[cfg(feature = "fs")]
impl Client {
    /// The same client with another deadline for each call.
    pub(crate) fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The URL that requests are posted to.
    pub(crate) fn endpoint(&self) -> &str {
        &self.endpoint
    }

    /// What decides whether requests succeed: after a change of URL, key or model, past failures say nothing.
    pub(crate) fn identity(&self) -> String {
        format!("{} {} {}", self.endpoint, self.key, self.model)
    }
}

impl Classifier for Client {
    fn ask(&self, request: &Request) -> Result<Response, Error> {
        let start = Instant::now();
        let left = || self.timeout.saturating_sub(start.elapsed());
        let mut retries = 0;
        loop {
            let (error, requested) = match self.attempt(request, left()) {
                Ok(response) => {
                    return Ok(Response {
                        latency_ms: start.elapsed().as_millis() as u64,
                        retries,
                        ..response
                    });
                }
                Err(failure) => failure,
            };
            // The clock's low digits are jitter enough to part requests that failed together.
            let jitter = f64::from(start.elapsed().subsec_nanos() % 1000) / 4000.0;
            let wait = requested.unwrap_or((FIRST_BACKOFF * (1 << retries)).mul_f64(1.0 - jitter));
            if retries == MOST_RETRIES
                || !error.cause.is_transient()
                || wait.saturating_add(TYPICAL_CALL) > left()
            {
                return Err(Error { retries, ..error });
            }
            thread::sleep(wait);
            retries += 1;
        }
    }

    fn model(&self) -> &str {
        &self.model
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("endpoint", &self.endpoint)
            .field("model", &self.model)
            .finish_non_exhaustive()
    }
}

/// The whole URL, from a root, one ending in `/v1`, or the whole URL. A gateway's path prefix is kept.
fn endpoint(url: &str) -> Result<String, Error> {
    let url = url.trim().trim_end_matches('/');
    if url.contains(['@', '?', '#']) {
        return Err(Error::new(Cause::Setup, "the URL may not hold credentials, a query or a fragment"));
    }
    if !url.parse::<Uri>().is_ok_and(|uri| matches!(uri.scheme_str(), Some("http" | "https"))) {
        return Err(Error::new(Cause::Setup, format!("`{}` is not an http or https URL", excerpt(url))));
    }
    let root = url.strip_suffix("/v1/systemone").or_else(|| url.strip_suffix("/v1")).unwrap_or(url);
    Ok(format!("{root}/v1/systemone"))
}

fn authorization(key: &str, basic_user: Option<&str>) -> Result<Option<HeaderValue>, Error> {
    if key.is_empty() {
        return Ok(None);
    }
    let text = match basic_user {
        Some(user) => format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{key}"))),
        None => format!("Bearer {key}"),
    };
    let value = HeaderValue::from_str(&text).ok().filter(|_| key.bytes().all(|byte| byte.is_ascii_graphic()));
    let mut value = value
        .ok_or_else(|| Error::new(Cause::Setup, "the key holds a space or a character that is not ASCII"))?;
    value.set_sensitive(true);
    Ok(Some(value))
}

fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn requested_wait(headers: &HeaderMap) -> Option<Duration> {
    let span = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    let until = |text| {
        Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
    };
    header_text(headers, "retry-after-ms").and_then(|text| span(text, 0.001)).or_else(|| {
        header_text(headers, "retry-after").and_then(|text| span(text, 1.0).or_else(|| until(text)))
    })
}
