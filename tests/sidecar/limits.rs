//! The limits on bodies, connections and time.

use std::io::{Read, Write};
use std::time::Duration;

use serde_json::json;

use crate::capped::capped;
use crate::server::{Answer, Machine};

#[test]
fn a_body_past_the_limit_is_denied_with_the_cause() {
    capped(512, || {
        let machine = Machine::with_checkout();
        let (server, body) = (machine.serve(), " ".repeat(40 << 20));
        let hook = server.send("POST /api/hooks/generic", &[], &body);
        assert!(hook.status == 200 && hook.json()["block"] == true && hook.body.contains("past the limit"));
        assert_eq!(server.as_operator("POST /api/score", &body).status, 413);
    });
}

#[test]
fn a_body_that_stalls_is_denied() {
    capped(512, || {
        let machine = Machine::with_checkout();
        let server = machine.serve();
        let mut stream = server.connect();
        stream
            .write_all(b"POST /api/hooks/generic HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
            .unwrap();
        let answer = Answer::read(stream);
        assert!(
            answer.status == 200 && answer.json()["block"] == true && answer.body.contains("did not arrive")
        );
    });
}

#[test]
fn a_verdict_that_stalls_is_a_denial_and_other_sessions_go_on() {
    capped(512, || {
        let machine = Machine::with_checkout();
        machine.stall_session("stalled");
        let server = machine.serve();
        let list = |session| {
            server.as_operator("POST /api/hooks/generic", &machine.event(session, json!({"command": "ls"})))
        };
        let late = list("stalled");
        assert!(late.status == 200 && late.json()["block"] == true, "{}", late.body);
        assert!(late.body.contains("out of time"), "{}", late.body);
        assert_eq!(list("other").json()["block"], false);
    });
}

#[test]
fn a_verdict_that_stalls_blocks_no_prompt() {
    let machine = Machine::with_checkout();
    machine.stall_session("stalled");
    let prompt = machine.event("stalled", json!({"prompt": "Go on."}));
    let late = machine.serve().as_operator("POST /api/hooks/generic", &prompt);
    assert!(late.json()["block"] == false && late.body.contains("out of time"), "{}", late.body);
}

#[test]
fn connections_past_the_limit_wait_until_silent_ones_are_closed() {
    capped(512, || {
        let machine = Machine::with_checkout();
        let server = machine.serve();
        let mut silent: Vec<_> = (0..256).map(|_| server.connect()).collect();
        let mut waiting = server.connect();
        waiting
            .write_all(b"GET /api/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            .unwrap();
        waiting.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
        assert!(waiting.peek(&mut [0]).is_err());

        silent[0].read_to_end(&mut Vec::new()).unwrap();
        waiting.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        assert_eq!(Answer::read(waiting).status, 200);
    });
}

#[test]
fn headers_past_the_limit_are_refused() {
    capped(512, || {
        let machine = Machine::new();
        let server = machine.serve();
        let header = |bytes| format!("Padding: {}", "a".repeat(bytes));
        assert_eq!(server.send("GET /api/health", &[&header(63 << 10)], "").status, 200);
        // The connection may be reset before the refusal can be read.
        let (mut stream, mut answer) = (server.connect(), String::new());
        drop(write!(stream, "GET /api/health HTTP/1.1\r\nHost: localhost\r\n{}", header(130 << 10)));
        drop(stream.read_to_string(&mut answer));
        assert!(answer.is_empty() || answer.starts_with("HTTP/1.1 431"), "{answer}");
    });
}

#[test]
fn large_bodies_take_turns_and_small_ones_do_not() {
    capped(512, || {
        let machine = Machine::new();
        let server = machine.serve();
        let body = format!("{{\"command\": \"ls\"}}{}", " ".repeat(16 << 10));
        // The server says "continue" once a body has its turn.
        let announce = || {
            let mut stream = server.connect();
            let head = "POST /api/hooks/generic HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue";
            write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
            stream
        };
        let mut served: Vec<_> = (0..8).map(|_| announce()).collect();
        served.iter().for_each(|stream| assert_eq!(stream.peek(&mut [0]).unwrap(), 1));
        let mut waiting = announce();
        waiting.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
        assert!(waiting.peek(&mut [0]).is_err());
        assert_eq!(server.send("POST /api/hooks/generic", &[], body.trim_end()).json()["block"], false);

        served[0].write_all(body.as_bytes()).unwrap();
        waiting.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let mut status = [0; 12];
        waiting.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 100");
    });
}

#[test]
fn a_search_of_a_long_log_goes_on_from_where_it_stopped() {
    capped(512, || {
        let machine = Machine::with_checkout();
        machine.hook("pi", r#"{"command": "ls"}"#);
        let log = machine.path("guard/log").read_dir().unwrap().next().unwrap().unwrap().path();
        let entry = std::fs::read_to_string(&log).unwrap();
        std::fs::write(&log, entry.replace("\"pi\"", "\"amp\"") + &entry.repeat(25_000)).unwrap();
        let server = machine.serve();
        let first = server.get("/api/decisions?host=amp");
        let next =
            server.get(&format!("/api/decisions?host=amp&before={}", first["older"].as_str().unwrap()));
        assert_eq!([first, next].map(|page| page["decisions"].as_array().unwrap().len()), [0, 1]);
    });
}
