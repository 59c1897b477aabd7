//! What each target does with an input. An input's fields are separated by NUL.

use rh_guard::audit::Change;
use rh_guard::hosts::{Host, respond};
use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, NoWorkspace, ToolOutput};
use serde_json::{Value, json};

use crate::{capi, seeds};

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    pub seeds: fn() -> Vec<String>,
    /// The code under `src/` whose strings make the dictionary.
    pub sources: &'static [&'static str],
}

pub const TARGETS: [Target; 11] = [
    Target {
        name: "bash",
        run: |input| shell("Bash", input),
        seeds: seeds::commands,
        sources: &["syntax/bash", "lower/shell", "lower/programs"],
    },
    Target {
        name: "powershell",
        run: |input| shell("PowerShell", input),
        seeds: seeds::commands,
        sources: &["syntax", "lower/shell/windows"],
    },
    Target {
        name: "source",
        run: source,
        seeds: seeds::edits,
        sources: &["syntax", "languages", "analysis"],
    },
    Target {
        name: "stream",
        run: |input| code(STREAM_EDITORS, input),
        seeds: || seeds::code(STREAM_EDITORS),
        sources: &["syntax/stream", "syntax/pattern"],
    },
    Target {
        name: "inline",
        run: |input| code(INTERPRETERS, input),
        seeds: || seeds::code(INTERPRETERS),
        sources: &["syntax/script", "syntax/pattern", "lower/inline"],
    },
    Target { name: "patch", run: patch, seeds: seeds::patches, sources: &["syntax/patch"] },
    Target {
        name: "sql",
        run: |input| code(DATABASES, input),
        seeds: || seeds::code(DATABASES),
        sources: &["syntax/sql", "lower/programs/databases.rs"],
    },
    Target { name: "payload", run: payload, seeds: seeds::payloads, sources: &["hosts", "lower/tools"] },
    Target { name: "prose", run: prose, seeds: seeds::conversations, sources: &["analysis"] },
    Target {
        name: "transcript",
        run: |input| drop(Guard::default().scan(input)),
        seeds: seeds::transcripts,
        sources: &["audit"],
    },
    Target {
        name: "capi",
        run: capi::session,
        seeds: seeds::embeddings,
        sources: &["capi", "hosts", "ledger", "policy"],
    },
];

// `@` stands for the code, quoted.
const STREAM_EDITORS: &[&str] = &[
    "sed -i @ f",
    "sed -Eni @ f",
    "awk -i inplace @ f",
    "perl -pi -e @ f",
    "perl -0777 -ni -e @ f",
    "ruby -pi -e @ f",
    "ed f <<< @",
    "jq @ f > g",
];
const INTERPRETERS: &[&str] = &["python -c @", "node -e @", "ruby -e @", "perl -e @", "php -r @"];
const DATABASES: &[&str] =
    &["psql -c @", "mysql -e @", "sqlite3 app.db @", "mongosh --eval @", "redis-cli <<< @"];

pub const ROOT: &str = "/home/dev/project";

/// Gives an input's first `N` fields, and a workspace from the rest: a path, its text, a path, and so on.
fn fields<const N: usize>(input: &[u8]) -> ([String; N], MemoryWorkspace) {
    let mut fields = input.split(|&byte| byte == 0).map(|field| String::from_utf8_lossy(field).into_owned());
    let first = [(); N].map(|()| fields.next().unwrap_or_default());
    let mut files = MemoryWorkspace::from_iter([(locate("f"), "a1 é\n\n  assert b == 2\r\n{\"c\": [3]}")]);
    while let (Some(path), Some(text)) = (fields.next(), fields.next()) {
        files.insert(&locate(&path), text);
    }
    (first, files)
}

fn locate(path: &str) -> String {
    format!("{ROOT}/{path}")
}

fn play(events: impl IntoIterator<Item = Event>, files: &MemoryWorkspace) -> Ledger {
    let (guard, mut ledger) = (Guard::default(), Ledger::new());
    for event in events {
        guard.score(&event.in_directory(ROOT), &mut ledger, files);
    }
    ledger
}

/// A command.
fn shell(tool: &str, input: &[u8]) {
    let ([command], files) = fields(input);
    play([Event::tool(tool, json!({ "command": command }))], &files);
}

/// A byte that picks one of `commands`, then its code.
fn code(commands: &[&str], input: &[u8]) {
    let Some((&choice, input)) = input.split_first() else { return };
    let ([code], files) = fields(input);
    let quoted = format!("'{}'", code.replace('\'', r"'\''"));
    play([Event::shell(&commands[usize::from(choice) % commands.len()].replace('@', &quoted))], &files);
}

/// A path, then its text in four parts: the start, what is replaced, what replaces it, and the end.
fn source(input: &[u8]) {
    let ([path, start, old, new, end], mut files) = fields(input);
    let (path, before) = (locate(&path), format!("{start}{old}{end}"));
    if !before.is_empty() {
        files.insert(&path, before);
        Guard::default().score(&Event::edit(&path, &old, &new), &mut Ledger::new(), &NoWorkspace);
    }
    play([Event::write(&path, &format!("{start}{new}{end}"))], &files);
}

/// A patch, for each of its readers.
fn patch(input: &[u8]) {
    let ([patch], mut files) = fields(input);
    if let Ok(change) = Change::from_patch(&patch, ROOT, &files) {
        Guard::default().diff(&change, &files);
    }
    files.insert(&locate("p"), patch.as_str());
    play([Event::tool("apply_patch", json!({ "command": patch }))], &files);
    play(["git apply p", "patch -R -p1 < p"].map(Event::shell), &files);
}

/// A byte that picks the host, then its payload.
fn payload(input: &[u8]) {
    let Some((&choice, payload)) = input.split_first() else { return };
    let (host, guard) = (Host::ALL[usize::from(choice) % Host::ALL.len()], Guard::default());
    let ([], files) = fields(&[]);
    let reply = respond(host, None, payload, &guard, |event| guard.score(&event, &mut Ledger::new(), &files));
    assert!(reply.stdout.is_empty() || serde_json::from_str::<Value>(&reply.stdout).is_ok());
}

/// A prompt, a command, its output and a closing message.
fn prose(input: &[u8]) {
    let ([prompt, command, output, message], files) = fields(input);
    let call = Event::shell(&command);
    let result = call.clone().with_output(ToolOutput::new(output, None));
    let ledger = play([Event::prompt(prompt), call, result, Event::stop(message)], &files);
    Ledger::from_json(ledger.to_json().as_bytes()).unwrap();
}
