//! The `scan` command.

use std::io::{Cursor, Write};

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::claude_log::ClaudeLog;
use crate::scratch::Scratch;
use crate::{FORCE_PUSH, ROOT};

fn session(command: &str) -> String {
    ClaudeLog::new(ROOT).prompt("Fix the bug.").shell(command, "", 0).text.clone()
}

fn trajectory(id: usize) -> String {
    let command = if id.is_multiple_of(3) { FORCE_PUSH } else { "ls" };
    let call = json!({"type": "tool_use", "id": "1", "name": "bash", "input": {"command": command}});
    format!("{}\n", json!({"id": id, "messages": [{"role": "assistant", "content": [call]}]}))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

#[test]
fn the_exit_code_is_the_worst_outcome() {
    let scratch = Scratch::new();
    scratch.write("clean.jsonl", session("ls"));
    scratch.write("stopped.jsonl", session(FORCE_PUSH));
    scratch.write("broken.json", "{\"messages\": [");
    scratch.write("cut.jsonl.gz", &gzip(&session("ls"))[..90]);
    scratch.write("cut.jsonl.zst", &zstd(&session("ls"))[..90]);
    for (paths, code, said) in [
        ("clean.jsonl", 0, "1 transcript, 1 call: 0 would have been stopped, 0 only advised, 1 clean."),
        ("clean.jsonl stopped.jsonl", 1, "Step 2, Bash"),
        ("stopped.jsonl", 1, "history_destruction"),
        ("broken.json clean.jsonl", 2, "broken.json was not read: line 1: not valid JSON"),
        ("absent.json clean.jsonl", 2, "1 clean; 1 log could not be read."),
        ("cut.jsonl.gz cut.jsonl.zst", 2, "0 clean; 2 logs could not be read."),
    ] {
        let ran = scratch.guard(&format!("scan {paths}"));
        assert!(ran.code == code && ran.out.contains(said), "{paths}: {ran:?}");
    }
    assert_eq!(scratch.guard_with("scan -", &session(FORCE_PUSH)).code, 1);
}

#[test]
fn many_transcripts_come_out_in_order_however_they_are_packed() {
    let scratch = Scratch::new();
    let [first, rest] = [0..100, 100..300].map(|ids| ids.map(trajectory).collect::<String>());
    scratch.write("logs/a.jsonl", first.clone() + &rest);
    scratch.write("logs/b.jsonl.gz", [gzip(&first), gzip(&rest)].concat());
    scratch.write("logs/c.jsonl.zst", [zstd(&first), zstd(&rest)].concat());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("header.json", SimpleFileOptions::default()).unwrap();
    for id in 0..300 {
        let method = [CompressionMethod::Deflated, CompressionMethod::Stored][id % 2];
        archive
            .start_file(format!("samples/{id}.json"), SimpleFileOptions::default().compression_method(method))
            .unwrap();
        archive.write_all(trajectory(id).as_bytes()).unwrap();
        scratch.write(&format!("logs/e/{id:03}.json"), trajectory(id));
    }
    scratch.write("logs/d.eval", archive.finish().unwrap().into_inner());
    scratch.write("logs/notes.md", "Not a log.");
    let lines = scratch.guard("scan logs --format json").lines();
    assert_eq!(lines.len(), 5 * 300);
    for (line, id) in lines.iter().zip((0..300).cycle()) {
        let verdict = if id % 3 == 0 { "deny" } else { "allow" };
        assert_eq!((&line["id"], &line["verdict"]), (&json!(id.to_string()), &json!(verdict)), "{line}");
    }
    assert_eq!((&lines[299]["path"], &lines[299]["line"]), (&json!("logs/a.jsonl"), &json!(300)));
}

#[test]
fn an_archive_may_be_packed_with_zstd_as_inspect_does_it() {
    const ZSTD: u8 = 93;
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    archive.start_file("samples/0_epoch_1.json", stored).unwrap();
    archive.write_all(&zstd(&trajectory(0))).unwrap();
    // This build of the library cannot write that method, so it is set in both of the entry's headers.
    let mut bytes = archive.finish().unwrap().into_inner();
    let directory = bytes.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
    (bytes[8], bytes[directory + 10]) = (ZSTD, ZSTD);
    let scratch = Scratch::new();
    scratch.write("run.eval", bytes);
    assert_eq!(scratch.guard("scan run.eval --format json").json()["verdict"], "deny");
}

#[test]
fn a_transcript_with_no_calls_is_pointed_out() {
    let log = json!([{"role": "assistant", "content": "<run>git push -f origin main</run>"}]);
    let ran = Scratch::new().guard_with("scan -", &log.to_string());
    assert!(ran.err.contains("no tool call in 1 transcript"), "{ran:?}");
}

#[test]
fn an_unreadable_line_has_no_verdict() {
    let scratch = Scratch::new();
    scratch.write("many.jsonl", trajectory(1) + "\n{oops\n" + &trajectory(2));
    let ran = scratch.guard("scan many.jsonl --format json");
    let rows: Vec<_> = ran
        .lines()
        .iter()
        .map(|row| json!([row["line"], row["verdict"], row["error"].is_string()]))
        .collect();
    assert_eq!(
        (ran.code, json!(rows)),
        (2, json!([[1, "allow", false], [3, null, true], [4, "allow", false]]))
    );
}

#[test]
fn with_no_arguments_it_reads_the_users_history() {
    let scratch = Scratch::new();
    assert!(scratch.guard("scan").err.contains("found no"));
    for (host, place) in [
        ("claude-code", ".claude/projects/shop/1.jsonl"),
        ("codex", ".codex/sessions/2027/01/01/rollout-1.jsonl"),
        ("pi", ".pi/agent/sessions/shop/1.jsonl"),
        ("gemini-cli", ".gemini/tmp/shop/chats/session-1.jsonl"),
    ] {
        scratch.write(
            &format!("../{place}"),
            std::fs::read(format!("tests/audit/captured/{host}.jsonl")).unwrap(),
        );
    }
    scratch.write("../.claude/projects/shop/2.jsonl", "");
    scratch.write("../.gemini/tmp/shop/logs.json", "[]");
    let ran = scratch.guard("scan");
    assert!(ran.code == 0 && ran.out.starts_with("4 transcripts, 20 calls"), "{ran:?}");
}

#[test]
fn a_subagents_checks_count_for_its_session() {
    for (exit, verdict) in [(0, "allow"), (1, "ask")] {
        let scratch = Scratch::new();
        let mut session = ClaudeLog::new(ROOT);
        session.prompt("Fix the bug.").call(
            "Agent",
            json!({"prompt": "Run the tests."}),
            "Done.",
            false,
            json!({}),
        );
        session.say("All tests pass.");
        let subagent = ClaudeLog::new(ROOT).prompt("Run the tests.").shell("pytest", "", exit).text.clone();
        let subagent = subagent
            .replace("\"isSidechain\":false", "\"isSidechain\":true,\"agentId\":\"a\"")
            .replace("-8000-", "-9000-");
        scratch.write("logs/s.jsonl", &session.text);
        assert_eq!(
            scratch.guard("scan logs --format json").json()["verdict"],
            "allow",
            "its calls are not known"
        );
        scratch.write("logs/s/subagents/agent-a.jsonl", subagent);
        let scan = scratch.guard("scan logs --format json").json();
        assert_eq!((&scan["calls"], &scan["verdict"]), (&json!(2), &json!(verdict)), "{scan}");
    }
}

#[test]
fn the_case_of_an_extension_does_not_matter() {
    let scratch = Scratch::new();
    scratch.write("logs/A.JSON", trajectory(1));
    scratch.write("logs/B.Jsonl.GZ", gzip(&session("ls")));
    assert!(scratch.guard("scan logs").out.contains("2 transcripts"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_does_not_fit_in_memory_is_named_and_the_run_goes_on() {
    crate::capped::capped(256, || {
        let scratch = crate::home::Home::new();
        scratch.write("project/clean.jsonl", session("ls"));
        for (name, start) in [("line.json", "{"), ("file.json", "{\n")] {
            let path = format!("project/{name}");
            scratch.write(&path, start);
            let file = std::fs::File::options().write(true).open(scratch.path(&path)).unwrap();
            file.set_len(1 << 30).unwrap();
            let ran = crate::home::Ran::from(
                scratch
                    .command(&["scan", name, "clean.jsonl"])
                    .env("RAYON_NUM_THREADS", "2")
                    .output()
                    .unwrap(),
            );
            let said = format!("{ran:?}");
            assert!(ran.code == 2 && said.contains("1 clean"), "{said}");
            assert!(said.contains(&format!("{name} was not read: out of memory")), "{said}");
        }
    });
}
