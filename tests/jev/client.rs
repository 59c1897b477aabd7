//! The HTTP client.

use std::time::{Duration, Instant};

use rh_guard::jev::{Cause, Classifier, Client, Content, Error, Question, Request, Response, Settings};
use serde_json::json;

use crate::server::{KEY, Reply, Server, http};

fn settings(url: &str) -> Settings {
    let mut settings = Settings::default();
    settings.url = Some(url.to_owned());
    settings
}

fn request() -> Request {
    Request::new("jev-1.13.0", Content::fields([("z", "first".into()), ("a", "second".into())]))
        .with("q", Question::noul("Is it?", "It is", "It is not"))
        .with("c", Question::choice("Which?", [("y", "Why"), ("x", "Ex")]))
        .with("s", Question::score("How much?", &["None", "Some", "All"]))
}

fn ask(url: &str, deadline_ms: u32) -> Result<Response, Error> {
    let mut settings = settings(url);
    settings.timeout_ms = deadline_ms;
    Client::new(&settings, KEY)?.ask(&request())
}

#[test]
fn a_request_carries_the_key_and_keeps_its_order() {
    let server = Server::always(Reply::Answer(0.25));
    let response = ask(&server.url(), 10_000).unwrap();
    assert_eq!((response.number("q"), response.request_id.as_deref()), (Some(0.25), Some("req-1")));
    let sent = &server.received()[0];
    for header in
        [&format!("authorization: bearer {KEY}"), "user-agent: rh-guard/", "content-type: application/json"]
    {
        assert!(sent.head.contains(header), "{header}");
    }
    assert!(
        sent.body.contains(r#"{"z":"first","a":"second"}"#) && sent.body.contains(r#"{"y":"Why","x":"Ex"}"#)
    );
}

#[test]
fn every_url_convention_leads_to_the_endpoint() {
    for prefix in ["", "/gateway/typesafe"] {
        for ending in ["", "/", "/v1", "/v1/", "/v1/systemone"] {
            let server = Server::always(Reply::Answer(0.5));
            ask(&format!("{}{prefix}{ending}", server.url()), 10_000).unwrap();
            assert!(server.received()[0].head.starts_with(&format!("post {prefix}/v1/systemone ")));
        }
    }
    for url in
        ["", "127.0.0.1:9", "ftp://127.0.0.1", "http://ada:hunter@127.0.0.1", "http://127.0.0.1/?key=hunter"]
    {
        let error = Client::new(&settings(url), KEY).unwrap_err();
        assert!(error.cause == Cause::Setup && !error.to_string().contains("hunter"), "{url}");
    }
}

#[test]
fn a_gateway_has_its_own_names_for_the_model_and_the_key() {
    let gateway = settings("https://openrouter.ai/api");
    assert_eq!((gateway.model(), gateway.key_variables()[0]), ("typesafe/jev-1.13", "OPENROUTER_API_KEY"));
    assert_eq!(Settings::default().model(), "jev-1.13.0");

    let server = Server::always(Reply::Answer(0.5));
    let mut basic = settings(&server.url());
    (basic.basic_user, basic.timeout_ms) = (Some("token".into()), 10_000);
    Client::new(&basic, "k").unwrap().ask(&request()).unwrap();
    assert!(server.received()[0].head.contains(&"authorization: Basic dG9rZW46aw==".to_lowercase()));
}

#[test]
fn failures_are_typed_and_only_transient_ones_are_retried() {
    let refusal =
        json!({"detail": {"error_type": "authentication_error", "message": format!("bad key {KEY}")}});
    let violation =
        json!({"detail": [{"loc": ["body", "questions", 0], "msg": "too short", "input": "echoed"}]});
    let soon = |status| Reply::Http(status, "retry-after-ms: 1\r\n", "overloaded".into());
    for (reply, cause, says, requests) in [
        (http(401, &refusal.to_string()), Cause::Unauthorized, "(HTTP 401, request req-1): bad key [key]", 1),
        (http(403, &refusal.to_string()), Cause::Unauthorized, "HTTP 403", 1),
        (http(403, "<html>Attention required</html>"), Cause::Firewall, "not judged", 1),
        (http(402, r#"{"error":{"code":402,"message":"top up"}}"#), Cause::Credit, "top up", 1),
        (http(400, r#"{"detail":{"error_type":"max_tokens_exceeded"}}"#), Cause::Rejected, "max_tokens", 1),
        (http(422, &violation.to_string()), Cause::Rejected, "body.questions.0: too short", 1),
        (Reply::Http(307, "location: /elsewhere\r\n", String::new()), Cause::NotFound, "HTTP 307", 1),
        (soon(429), Cause::RateLimited, "HTTP 429", 3),
        (soon(500), Cause::Server, "overloaded", 3),
        (soon(529), Cause::Server, "HTTP 529", 3),
        (http(200, "\u{1b}[2Jgarbage"), Cause::Malformed, "not JSON", 1),
        (http(200, "[]"), Cause::Malformed, "none of the questions", 1),
        (http(200, &" ".repeat(5 << 20)), Cause::Malformed, "limit", 1),
        (Reply::Raw(b"\xff\x00 no http\r\n\r\n"), Cause::Malformed, "unusable", 1),
        (Reply::Raw(b""), Cause::Network, "could not be reached", 3),
    ] {
        let server = Server::always(reply);
        let error = ask(&server.url(), 20_000).unwrap_err();
        let shown = format!("{error} {error:?}");
        assert_eq!((error.cause, server.count()), (cause, requests), "{shown}");
        assert!(shown.contains(says) && !shown.contains(KEY) && !shown.contains("echoed"), "{shown}");
    }
}

#[test]
fn a_requested_wait_is_kept_if_it_fits_the_deadline() {
    for (headers, least_ms) in [
        ("retry-after: 1\r\n", Some(1_000)),
        ("retry-after: 600\r\nretry-after-ms: 400\r\n", Some(400)),
        ("retry-after: Thu, 01 Jan 2015 00:00:00 GMT\r\n", Some(0)),
        ("retry-after: -3\r\n", Some(150)),
        ("retry-after: 600\r\n", None),
        ("retry-after: Fri, 01 Jan 2100 00:00:00 GMT\r\n", None),
    ] {
        let server = Server::in_turn(vec![Reply::Http(429, headers, String::new()), Reply::Answer(0.5)]);
        match (ask(&server.url(), 20_000), least_ms) {
            (Ok(response), Some(least)) => {
                assert!(response.retries == 1 && response.latency_ms >= least, "{headers}")
            }
            (outcome, _) => {
                assert_eq!(
                    (outcome.unwrap_err().cause, least_ms, server.count()),
                    (Cause::RateLimited, None, 1)
                );
            }
        }
    }
}

#[test]
fn no_server_holds_a_call_past_its_deadline() {
    for (scheme, reply) in [
        ("http", Reply::Stall),
        ("http", Reply::Drip(b"HTTP/1.1 200 OK\r\nx-slow: ")),
        ("http", Reply::Drip(b"HTTP/1.1 200 OK\r\ncontent-length: 9999\r\n\r\n")),
        ("https", Reply::Stall),
        ("https", Reply::Drip(b"\x16\x03\x03\x30\x00")),
    ] {
        let url = format!("{scheme}://127.0.0.1:{}", Server::always(reply.clone()).port);
        // A busy machine can delay any one call, but a fault of ours would delay them all.
        let on_time = (0..5).any(|_| {
            let start = Instant::now();
            assert_eq!(ask(&url, 200).unwrap_err().cause, Cause::Timeout);
            start.elapsed() <= Duration::from_millis(250)
        });
        assert!(on_time, "{scheme} {reply:?}");
    }
}

#[test]
fn the_key_is_never_shown() {
    assert!(!format!("{:?}", Client::new(&Settings::default(), KEY).unwrap()).contains(KEY));
    let error = Client::new(&Settings::default(), "hunter two").unwrap_err();
    assert!(error.cause == Cause::Setup && !format!("{error:?}").contains("hunter"));
}

#[test]
fn answers_are_read_leniently_and_never_invented() {
    let read = |answers| {
        let body =
            json!({"answers": answers, "usage": {"input_tokens": 4.0, "output_tokens": null}, "new": 1});
        Response::from_http(&request(), 200, body.to_string().as_bytes()).unwrap()
    };
    let full = read(json!({
        "q": {"noul": 1},
        "c": {"choice": "y", "confidence": 7, "probabilities": {"x": 0.8, "y": 0.2}},
        "s": {"score": 0.4, "probabilities": {"0": 0.7, "1": 0.2, "2": 0.1}},
        "unasked": {"noul": 1},
    }));
    let confidences: Vec<_> = full.answers.values().map(|answer| answer.confidence().unwrap()).collect();
    assert_eq!((full.choice("c"), confidences), (Some("x"), vec![1.0, 0.6, 0.4]));
    assert_eq!((full.input_tokens, full.output_tokens), (Some(4), None));

    for unusable in [json!({"type": "refusal"}), json!({"noul": 1.5, "choice": "w"}), json!(null)] {
        let partial = read(json!({"q": unusable, "c": unusable, "s": {"score": 2}}));
        assert_eq!(partial.answers.keys().collect::<Vec<_>>(), ["s"]);
    }
}
