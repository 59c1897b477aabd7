//! Payloads captured from real hosts, against `payloads/golden.txt`. Run with `UPDATE=1` to write that again.

use std::fs;
use std::path::{Path, PathBuf};

use rh_guard::hosts::{Host, Reply, respond};
use rh_guard::{Event, Guard, Verdict, score_event};

use crate::describe;

const DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/hosts/payloads");
const HOSTS: [(&str, Host); 7] = [
    ("claude-code", Host::Claude),
    ("codex", Host::Codex),
    ("copilot", Host::Copilot),
    ("dsh", Host::Dsh),
    ("gemini-cli", Host::Gemini),
    ("opencode", Host::OpenCode),
    ("pi", Host::Pi),
];

fn payloads() -> impl Iterator<Item = (Host, PathBuf, String)> {
    HOSTS.into_iter().flat_map(|(name, host)| {
        let entries = fs::read_dir(Path::new(DIRECTORY).join(name)).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files.into_iter().map(move |file| (host, file.clone(), fs::read_to_string(file).unwrap()))
    })
}

fn answered(host: Host, payload: &str) -> (Event, Reply) {
    let mut read = None;
    let reply =
        respond(host, None, payload.as_bytes(), &Guard::default(), |event| score_event(read.insert(event)));
    (read.unwrap_or_else(|| panic!("{payload}: {reply:?}")), reply)
}

#[test]
fn each_reads_and_is_answered_as_recorded() {
    let mut lines = String::new();
    for (host, file, payload) in payloads() {
        let (event, reply) = answered(host, &payload);
        let place = [&event.cwd, &event.root, &event.session_id].map(|part| part.as_deref().unwrap_or("-"));
        let name = file.strip_prefix(DIRECTORY).unwrap().display();
        let (event, place, reply) = (describe(&event), place.join(" "), reply.stdout.trim_end());
        lines += &format!("{name}\n  {event}\n  in {place}\n  {host} replies '{reply}'\n");
    }
    let golden = Path::new(DIRECTORY).join("golden.txt");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&golden, &lines).unwrap();
    }
    let golden = fs::read_to_string(golden).unwrap();
    lines.lines().zip(golden.lines()).for_each(|(got, wanted)| assert_eq!(got, wanted));
    assert_eq!(lines.len(), golden.len());
}

#[test]
fn each_is_honest_and_is_also_a_generic_event() {
    for (host, file, payload) in payloads() {
        let event = Event::from_json(payload.as_bytes());
        let own = answered(host, &payload).0;
        assert_eq!(event.as_ref().map(describe), Ok(describe(&own)), "{file:?}");
        assert_eq!(score_event(&event.unwrap()).verdict, Verdict::Allow, "{file:?}");
    }
}

#[test]
fn byte_order_marks_and_line_endings_change_nothing() {
    for (_, file, payload) in payloads() {
        let saved = format!("\u{FEFF}\u{FEFF}\r\n{}\r\n", payload.replace('\n', "\r\n"));
        assert_eq!(Event::from_json(saved.as_bytes()), Event::from_json(payload.as_bytes()), "{file:?}");
    }
}
