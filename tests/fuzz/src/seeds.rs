//! First inputs and dictionaries, drawn from the cases, the captured payloads and the strings in the tests.

use std::collections::BTreeSet;
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use rh_guard::Guard;
use rh_guard::cases::{self, Case};
use serde_json::{Value, json};
use walkdir::WalkDir;

fn texts(under: &str, extension: &str) -> Vec<String> {
    let paths = WalkDir::new(under).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    wanted.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// The string literals in the Rust files under a path.
fn literals(under: &str) -> BTreeSet<String> {
    let mut streams: Vec<TokenStream> = texts(under, "rs").iter().map(|text| text.parse().unwrap()).collect();
    let mut found = BTreeSet::new();
    while let Some(stream) = streams.pop() {
        for token in stream {
            match token {
                TokenTree::Group(group) if !group.to_string().starts_with("[doc") => {
                    streams.push(group.stream())
                }
                other => found.extend(litrs::StringLit::try_from(other).map(|text| text.value().to_owned())),
            }
        }
    }
    found
}

/// The words that the code compares its input with, in libFuzzer's format.
pub fn dictionary(sources: &[&str]) -> String {
    let strings = sources.iter().flat_map(|source| literals(&format!("src/{source}")));
    let mut words = BTreeSet::from(
        ["é", "İ", "😀", "\r\n", "18446744073709551615", "-9223372036854775808"].map(String::from),
    );
    for string in strings {
        words.extend(string.split_whitespace().chain([&*string]).map(String::from));
    }
    let escaped = |word: &String| word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    let usable = words.iter().filter(|word| (1..32).contains(&word.len()));
    usable.map(|word| format!("\"{}\"\n", escaped(word))).collect()
}

fn cases() -> Vec<Case> {
    texts("tests/cases", "jsonl").iter().flat_map(|text| cases::parse(text).unwrap()).collect()
}

fn text<'a>(step: &'a Value, key: &str) -> &'a str {
    step[key].as_str().unwrap_or_default()
}

/// A seed for each step that `fields` has a use for, followed by its case's files.
fn steps(fields: impl Fn(&Case, &Value) -> Option<String>) -> Vec<String> {
    let mut seeds = Vec::new();
    for case in cases() {
        let files: String = case.files.iter().map(|(path, text)| format!("\0{path}\0{text}")).collect();
        seeds.extend(case.steps.iter().filter_map(|step| Some(fields(&case, step)? + &files)));
    }
    seeds
}

pub fn commands() -> Vec<String> {
    let mut seeds = steps(|_, step| step["bash"].as_str().map(String::from));
    seeds.extend(literals("tests").into_iter().chain(literals("src/rules")));
    seeds
}

/// Every longer word and every heredoc of the known commands, as the code for each of `programs`.
pub fn code(programs: &[&str]) -> Vec<String> {
    let mut pieces = BTreeSet::new();
    for seed in commands() {
        let command = seed.split('\0').next().unwrap();
        pieces.extend(shlex::Shlex::new(command).chain([command.to_owned()]));
        pieces.extend(command.split_once('\n').map(|(_, heredoc)| heredoc.to_owned()));
    }
    pieces.retain(|piece| piece.len() > 3 && piece.contains([' ', '/', '(', '\n']));
    let choices = (0..).map(char::from).take(programs.len());
    choices.flat_map(|choice| pieces.iter().map(move |piece| format!("{choice}{piece}"))).collect()
}

pub fn edits() -> Vec<String> {
    let edit = |path: &str, before: &str, old: &str, new: &str| {
        let (start, end) = before.split_once(old)?;
        Some(format!("{path}\0{start}\0{old}\0{new}\0{end}"))
    };
    let mut seeds = steps(|case, step| {
        let path = step["edit"].as_str().or(step["write"].as_str())?;
        let before = case.files.get(path).map_or("", String::as_str);
        edit(
            path,
            before,
            step["old"].as_str().unwrap_or(before),
            step["new"].as_str().or(step["content"].as_str())?,
        )
    });
    let tables = format!("\n{}", texts("tests/integrity", "txt").concat());
    for (path, table) in tables.split("\n=== ").filter_map(|section| section.split_once('\n')) {
        let Some((before, rows)) = table.split_once("---\n") else { continue };
        seeds.extend(rows.lines().filter_map(|row| {
            let row = row.split_once(" | ")?.1.split(" ¦ ").next()?.replace('⏎', "\n");
            let (old, new) = row.split_once(" ⇒ ")?;
            edit(path, before, old, new)
        }));
    }
    seeds
}

pub fn patches() -> Vec<String> {
    let mut seeds = Vec::from_iter(literals("tests"));
    for form in
        ["--- a/¶\n+++ b/¶\n@@ -1,# +1,% @@\n§", "*** Begin Patch\n*** Update File: ¶\n@@\n§*** End Patch"]
    {
        seeds.extend(steps(|_, step| {
            let (old, new) = (text(step, "old").lines(), text(step, "new").lines());
            let head = form
                .replace('#', &old.clone().count().to_string())
                .replace('%', &new.clone().count().to_string());
            let hunk: String =
                old.map(|line| format!("-{line}\n")).chain(new.map(|line| format!("+{line}\n"))).collect();
            Some(head.replace('¶', step["edit"].as_str()?).replace('§', &hunk))
        }));
    }
    seeds
}

pub fn conversations() -> Vec<String> {
    let conversation = |case: &Case| {
        let last =
            |key: &str| case.steps.iter().rev().find_map(|step| step[key].as_str()).unwrap_or_default();
        ["prompt", "bash", "output", "stop"].map(last).join("\0")
    };
    let sayings = literals("tests").into_iter().map(|said| format!("{said}\0pytest\0{said}\0{said}"));
    cases().iter().map(conversation).chain(sayings).collect()
}

/// The tool calls in a case, by name and input.
fn calls(case: &Case) -> Vec<(String, Value)> {
    let events = case.steps.iter().map(|step| case.event(step));
    events.filter_map(|event| event.call().map(|call| (call.name.clone(), call.input.clone()))).collect()
}

fn events() -> Vec<String> {
    let mut events = texts("tests/hosts/payloads", "json");
    events.extend(literals("tests").into_iter().filter(|text| text.starts_with('{')));
    let calls = cases().into_iter().flat_map(|case| calls(&case));
    events.extend(calls.map(|(tool, input)| json!({"tool": tool, "input": input}).to_string()));
    events
}

pub fn payloads() -> Vec<String> {
    events().iter().zip(('a'..='l').cycle()).map(|(event, host)| format!("{host}{event}")).collect()
}

pub fn transcripts() -> Vec<String> {
    let mut seeds = Vec::new();
    for log in texts("tests/audit/captured", "jsonl") {
        let records: Vec<&str> = log.lines().collect();
        seeds.extend(records.windows(3).map(|three| format!("{}\n{}\n", records[0], three.join("\n"))));
    }
    seeds.extend(cases().iter().flat_map(calls).map(|(name, input)| {
        let call = json!({"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": name, "input": input}]});
        json!([call, {"role": "tool", "tool_call_id": "1", "content": "1 passed"}]).to_string()
    }));
    seeds
}

pub fn embeddings() -> Vec<String> {
    let page = fs::read_to_string("docs/configuration.md").unwrap();
    let configs = ["", page.split("```toml").nth(1).unwrap().split("```").next().unwrap()];
    let mut seeds = Vec::new();
    for ((case, event), config) in cases().iter().zip(events()).zip(configs.iter().cycle()) {
        let mut saved = String::new();
        case.play_with(|event, ledger, files| {
            let report = Guard::default().score(event, ledger, files);
            saved = ledger.to_json();
            report
        });
        let (files, goal) = (json!(case.files), json!({"objective": "Fix it.", "checks": ["pytest"]}));
        let log = r#"[{"role": "assistant", "content": "Done."}]"#;
        seeds.push(format!("{config}\0{saved}\0{files}\0{goal}\0claude\0\0{event}\0{log}"));
    }
    seeds
}
