//! A scripted stand-in for the service.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

pub const KEY: &str = "loopback-key-7f3a";
pub const TOKENS: u64 = 1_000;

#[derive(Debug, Clone)]
pub struct Received {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: String,
}

#[derive(Debug, Clone)]
pub enum Reply {
    /// Every noul gets this probability.
    Answer(f64),
    /// The named noul gets 0.99, and the others 0.01.
    Flag(&'static str),
    /// A status, header lines and a body.
    Http(u16, &'static str, String),
    Raw(&'static [u8]),
    Stall,
    /// These bytes, and then one more every few milliseconds.
    Drip(&'static [u8]),
}

pub fn http(status: u16, body: &str) -> Reply {
    Reply::Http(status, "", body.to_owned())
}

pub struct Server {
    pub port: u16,
    received: Arc<Mutex<Vec<Received>>>,
}

impl Server {
    pub fn always(reply: Reply) -> Self {
        Self::in_turn(vec![reply])
    }

    /// The last reply is repeated.
    pub fn in_turn(replies: Vec<Reply>) -> Self {
        Self::start(move |number, _| replies[number.min(replies.len() - 1)].clone())
    }

    pub fn start(script: impl Fn(usize, &Received) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), received: Arc::default() };
        let (script, log) = (Arc::new(script), Arc::clone(&server.received));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (script, log) = (Arc::clone(&script), Arc::clone(&log));
                thread::spawn(move || {
                    let request = receive(&stream)?;
                    let mut log = log.lock().unwrap();
                    let reply = script(log.len(), &request);
                    log.push(request.clone());
                    drop(log);
                    send(stream, &request, reply).ok()
                });
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    pub fn count(&self) -> usize {
        self.received().len()
    }
}

fn receive(stream: &TcpStream) -> Option<Received> {
    const TLS_HANDSHAKE: u8 = 0x16;
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    if *reader.fill_buf().ok()?.first()? == TLS_HANDSHAKE {
        return Some(Received { head, body: String::new() });
    }
    while reader.read_line(&mut head).ok()? > 2 {}
    let head = head.to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())?;
    let mut body = String::new();
    reader.take(length).read_to_string(&mut body).ok()?;
    Some(Received { head, body })
}

fn send(mut stream: TcpStream, request: &Received, reply: Reply) -> std::io::Result<()> {
    let (status, headers, body) = match reply {
        Reply::Answer(noul) => (200, "", answers(&request.body, |_| noul)),
        Reply::Flag(name) => (200, "", answers(&request.body, |id| if id == name { 0.99 } else { 0.01 })),
        Reply::Http(status, headers, body) => (status, headers, body),
        Reply::Raw(bytes) => return stream.write_all(bytes),
        Reply::Stall => return stream.read_to_end(&mut Vec::new()).map(drop),
        Reply::Drip(start) => {
            stream.write_all(start)?;
            return (0..200).try_for_each(|_| {
                thread::sleep(Duration::from_millis(20));
                stream.write_all(b"a")
            });
        }
    };
    let length = body.len();
    let own = "connection: close\r\nx-typesafe-request-id: req-1";
    stream.write_all(
        format!("HTTP/1.1 {status} X\r\n{headers}{own}\r\ncontent-length: {length}\r\n\r\n{body}").as_bytes(),
    )
}

/// A reply to `request`: each noul as given, each choice's first option by name, and level 1 of each score.
pub fn answers(request: &str, noul: impl Fn(&str) -> f64) -> String {
    let request: Value = serde_json::from_str(request).unwrap();
    let mut answers = json!({});
    for (id, question) in request["questions"].as_object().unwrap() {
        answers[id] = match question["type"].as_str().unwrap() {
            "noul" => json!({"type": "noul", "noul": noul(id)}),
            "choice" => {
                let first = question["criteria"].as_object().unwrap().keys().next();
                json!({"type": "choice", "choice": first, "confidence": 0.9})
            }
            _ => json!({"type": "score", "score": 1, "confidence": 0.8}),
        };
    }
    json!({"model": "mock-1", "answers": answers, "usage": {"input_tokens": TOKENS, "output_tokens": 7}})
        .to_string()
}
