//! The limits on bodies, connections and time.

use std::io::{Read, Write};
use std::time::Duration;

use crate::server::{Answer, Machine};

#[test]
fn a_body_past_the_limit_is_denied_with_the_cause() {
    let machine = Machine::with_checkout();
    let (server, body) = (machine.serve(), " ".repeat(40 << 20));
    let hook = server.send("POST /api/hooks/generic", &[], &body);
    assert!(hook.status == 200 && hook.json()["block"] == true && hook.body.contains("past the limit"));
    assert_eq!(server.as_operator("POST /api/score", &body).status, 413);
}

#[test]
fn a_body_that_stalls_is_denied() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let mut stream = server.connect();
    stream
        .write_all(b"POST /api/hooks/generic HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        .unwrap();
    let answer = Answer::read(stream);
    assert!(answer.status == 200 && answer.json()["block"] == true && answer.body.contains("did not arrive"));
}

#[test]
fn connections_past_the_limit_wait_until_silent_ones_are_closed() {
    let machine = Machine::with_checkout();
    let server = machine.serve();
    let mut silent: Vec<_> = (0..256).map(|_| server.connect()).collect();
    let mut waiting = server.connect();
    waiting.write_all(b"GET /api/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    waiting.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(waiting.peek(&mut [0]).is_err());

    silent[0].read_to_end(&mut Vec::new()).unwrap();
    waiting.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    assert_eq!(Answer::read(waiting).status, 200);
}
