//! The whole hook process, with its ledger and log, against `cat` on the same payloads. Runs are interleaved.
//!
//! `RH_GUARD_RIVAL` adds another hook's command line, such as `cc-safety-net hook --coding-cli`.

mod support;

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use rh_guard::ToolCall;
use serde_json::{Value, json};
use support::percentile;

/// `cargo bench` builds a binary of its own, with the tests' features, whose functions are laid out less well.
const BINARY: &str = match option_env!("RH_GUARD_BINARY") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_rh-guard"),
};
const HOOK: [&str; 3] = [BINARY, "hook", "claude"];
const TIMED_CALLS: usize = 200;
const LATE_EVENT: usize = 5000;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn run(command: &[&str], home: &Path, payload: &str) -> Fallible<(f64, Output)> {
    let mut process = Command::new(command[0]);
    process.args(&command[1..]).env_clear().env("HOME", home).env("PATH", std::env::var("PATH")?);
    process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let start = Instant::now();
    let mut child = process.spawn()?;
    child.stdin.take().ok_or("no input")?.write_all(payload.as_bytes())?;
    let output = child.wait_with_output()?;
    Ok((start.elapsed().as_secs_f64() * 1e3, output))
}

/// The payloads before and after a call.
fn events(call: &ToolCall, project: &Path, number: usize) -> [String; 2] {
    let mut payload = support::payload(call, &project.to_string_lossy(), number);
    let before = payload.to_string();
    payload["hook_event_name"] = "PostToolUse".into();
    payload["tool_response"] =
        json!({"stdout": format!("line {number} of ordinary output\n").repeat(12), "stderr": ""});
    [before, payload.to_string()]
}

/// The payload, grown by a heredoc ahead of its command.
fn tenfold(payload: &str) -> Fallible<String> {
    let line = "The daily cap now applies after the discount.\n";
    let notes = line.repeat(9 * payload.len() / line.len());
    let mut payload: Value = serde_json::from_str(payload)?;
    let command = &mut payload["tool_input"]["command"];
    *command =
        format!("cat > notes.md <<NOTES\n{notes}NOTES\n{}", command.as_str().ok_or("no command")?).into();
    Ok(payload.to_string())
}

fn compare(label: &str, command: &[&str], home: &Path, payloads: &[String]) -> Fallible<()> {
    let (mut cat, mut hook) = (Vec::new(), Vec::new());
    for payload in payloads {
        cat.push(run(&["/bin/cat"], home, payload)?.0);
        hook.push(run(command, home, payload)?.0);
    }
    let (cat, median, p99) = (percentile(&cat, 50), percentile(&hook, 50), percentile(&hook, 99));
    println!("{label}: median {median:.2} ms, {:.2}x cat's {cat:.2} ms; p99 {:.2}x", median / cat, p99 / cat);
    Ok(())
}

fn peak_memory(home: &Path, payloads: &[String]) -> Fallible<()> {
    let measured = [&["/usr/bin/time", "-f", "%M"][..], &HOOK].concat();
    let kilobytes = payloads
        .iter()
        .map(|payload| Ok(String::from_utf8(run(&measured, home, payload)?.1.stderr)?.trim().parse()?));
    let peak = kilobytes
        .collect::<Fallible<Vec<f64>>>()
        .map_err(|error| format!("GNU time gave no peak memory: {error}"))?;
    println!("  peak memory: {:.1} MB", peak.into_iter().fold(0.0, f64::max) / 1024.0);
    Ok(())
}

fn main() -> Fallible<()> {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let (home, project) = (home.path(), home.path().join("project"));
    std::fs::create_dir_all(project.join(".git"))?;
    let traffic = support::traffic()?;
    let steps = traffic.iter().flat_map(|case| case.steps.iter().map(|step| case.event(step)));
    let calls: Vec<ToolCall> =
        steps.filter_map(|event| event.call().filter(|call| call.name == "Bash").cloned()).collect();
    let spread = calls.iter().step_by((calls.len() / TIMED_CALLS).max(1)).take(TIMED_CALLS);
    let mut all = spread.cycle().enumerate().flat_map(|(number, call)| events(call, &project, number));

    println!("targets: median 1.5x, p99 3x, 8 MB");
    let first: Vec<String> = all.by_ref().take(2 * TIMED_CALLS).collect();
    compare("hook, new session", &HOOK, home, &first)?;
    for payload in all.by_ref().take(LATE_EVENT - first.len()) {
        run(&HOOK, home, &payload)?;
    }
    // Each batch is one whole cycle of the calls, so that the rows can be compared.
    let mut batch = || all.by_ref().take(2 * TIMED_CALLS).collect::<Vec<_>>();
    compare("hook, from event 5,000", &HOOK, home, &batch())?;
    peak_memory(home, &batch())?;
    let large = batch().iter().map(|payload| tenfold(payload)).collect::<Fallible<Vec<_>>>()?;
    compare("hook, payloads ten times as large", &HOOK, home, &large)?;

    // The kernel caches a file that was just written in large pieces, which are cheaper to map.
    let evict =
        [&format!("of={BINARY}"), "oflag=nocache", "conv=notrunc,fdatasync", "count=0", "status=none"];
    if !Command::new("dd").args(evict).status()?.success() {
        return Err("GNU dd could not drop the binary from the cache".into());
    }
    compare("hook, read back from disk", &HOOK, home, &batch())?;
    peak_memory(home, &batch())?;

    if let Ok(rival) = std::env::var("RH_GUARD_RIVAL") {
        let before_calls: Vec<String> = first.into_iter().step_by(2).collect();
        compare(&rival, &rival.split(' ').collect::<Vec<_>>(), home, &before_calls)?;
    }
    Ok(())
}
