//! A sidecar in a scratch home, and a client that sends exactly the headers that it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

pub use crate::home::Home as Machine;
use crate::home::feed;

impl Machine {
    pub fn serve(&self) -> Server {
        Server::start(&mut self.command(&["serve", "--port", "0"]))
    }

    /// What the hook command prints.
    pub fn hook(&self, host: &str, payload: &str) -> String {
        String::from_utf8(feed(&mut self.command(&["hook", host]), payload).stdout).unwrap()
    }

    /// A generic event of a session in the project.
    pub fn event(&self, session: &str, mut fields: Value) -> String {
        (fields["session_id"], fields["cwd"]) = (json!(session), json!(self.path("project")));
        fields.to_string()
    }
}

pub struct Server {
    process: Child,
    pub port: u16,
    pub token: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (_, rest) = line.trim().split_once("http://127.0.0.1:").unwrap();
        let (port, token) = rest.split_once("/#token=").unwrap();
        Self { process, port: port.parse().unwrap(), token: token.into() }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// `route` is a method and a path. The `Host` is the server's own unless `headers` has one.
    pub fn send(&self, route: &str, headers: &[&str], body: &str) -> Answer {
        let mut head = format!("{route} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: 127.0.0.1:{}\r\n", self.port);
        }
        headers.iter().for_each(|header| head += &format!("{header}\r\n"));
        let mut stream = self.connect();
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        Answer::read(stream)
    }

    pub fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.token)
    }

    pub fn as_operator(&self, route: &str, body: &str) -> Answer {
        self.send(route, &[&self.bearer()], body)
    }

    pub fn get(&self, path: &str) -> Value {
        let answer = self.as_operator(&format!("GET {path}"), "");
        assert_eq!(answer.status, 200, "{path}: {}", answer.body);
        answer.json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
