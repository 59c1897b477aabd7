//! Times `rh-guard scan` against only parsing the same JSON: `cargo bench --features cli --bench scan [MEGABYTES] [FOLDER]`.
//!
//! The logs in the folder are copied until they come to that size, 1,000 MB by default. With no folder it generates
//! Claude Code sessions that read and edit this crate's source, and run the policy cases' harmless commands. Those
//! have one short prompt each, and real logs, with more prose, are slower to judge.

#[path = "../tests/support/claude_log.rs"]
mod claude_log;

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use claude_log::ClaudeLog;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ROOT: &str = "/home/dev/project";

fn main() -> Outcome {
    let scratch = tempfile::tempdir()?;
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let bytes = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(1000) * 1_000_000;
    let folder = scratch.path().join("logs");
    fs::create_dir(&folder)?;
    match arguments.iter().find(|argument| argument.parse::<usize>().is_err()) {
        Some(samples) => copy(samples.as_ref(), &folder, bytes)?,
        None => generate(&folder, bytes)?,
    }
    let logs = files(&folder);
    let megabytes =
        logs.iter().filter_map(|log| log.metadata().ok()).map(|log| log.len()).sum::<u64>() as f64 / 1e6;
    println!("{megabytes:.0} MB in {} files; best of 3", logs.len());
    let cores = std::thread::available_parallelism()?.get();
    let parsing = best(|| parse::<Value>(&logs))?;
    for (what, seconds) in [
        ("parse to a Value, 1 core", parsing),
        ("only validate, 1 core", best(|| parse::<IgnoredAny>(&logs))?),
        ("scan, 1 core", best(|| scan(&folder, scratch.path(), 1))?),
        (&format!("scan, {cores} cores"), best(|| scan(&folder, scratch.path(), cores))?),
    ] {
        println!(
            "{what:<26}{seconds:7.2} s{:7.0} MB/s{:7.2}× parsing",
            megabytes / seconds,
            seconds / parsing
        );
    }
    Ok(())
}

fn best(work: impl Fn() -> Outcome) -> Outcome<f64> {
    (0..3).try_fold(f64::MAX, |least, _| {
        let start = Instant::now();
        work().map(|()| least.min(start.elapsed().as_secs_f64()))
    })
}

fn parse<T: DeserializeOwned>(logs: &[PathBuf]) -> Outcome {
    for log in logs {
        for value in serde_json::Deserializer::from_str(&fs::read_to_string(log)?).into_iter::<T>() {
            black_box(value?);
        }
    }
    Ok(())
}

fn scan(folder: &Path, home: &Path, cores: usize) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rh-guard"));
    command.args(["scan", "--format", "json"]).arg(folder).stdout(Stdio::null()).stderr(Stdio::null());
    match command.env("RH_GUARD_HOME", home).env("RAYON_NUM_THREADS", cores.to_string()).status()?.code() {
        Some(0 | 1) => Ok(()),
        _ => Err("scan could not read every file".into()),
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

fn copy(samples: &Path, folder: &Path, bytes: usize) -> Outcome {
    let is_log =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "json" || end == "jsonl" || end == "traj");
    let logs: Vec<_> = files(samples).into_iter().filter(is_log).collect();
    let mut written = 0;
    for log in logs.iter().cycle() {
        written += fs::copy(log, folder.join(format!("{written:012}.jsonl")))? as usize;
        if written >= bytes {
            return Ok(());
        }
    }
    Err(format!("{} holds no logs", samples.display()).into())
}

fn generate(folder: &Path, bytes: usize) -> Outcome {
    let read = |path: PathBuf| Some((format!("{ROOT}/{}", path.display()), fs::read_to_string(path).ok()?));
    let sources: Vec<_> = ["src", "tests"]
        .iter()
        .flat_map(|folder| files(folder.as_ref()))
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .filter_map(read)
        .collect();
    let cases: Vec<Value> =
        fs::read_to_string("tests/cases/policy.jsonl")?.lines().flat_map(serde_json::from_str).collect();
    let harmless = cases.iter().filter(|case| case["expect"] == "pass");
    let commands: Vec<_> = harmless.filter_map(|case| case["steps"][0]["bash"].as_str()).collect();
    let (mut random, mut written) = (fastrand::Rng::with_seed(1), 0);
    while written < bytes {
        let mut log = ClaudeLog::new(ROOT);
        log.prompt("The totals are wrong for empty carts. Find the cause and fix it.");
        for _ in 0..random.usize(2..20) {
            let (path, text) = &sources[random.usize(..sources.len())];
            let line = text.lines().max_by_key(|line| line.len()).unwrap_or_default();
            let matches: String = text.lines().take(20).map(|line| format!("{path}: {line}\n")).collect();
            log.say("I will look at the next file.").shell(
                &format!("grep -n . {path} | head -20"),
                &matches,
                0,
            );
            log.read(path, text).shell(commands[random.usize(..commands.len())], "done\n", 0);
            let edit =
                json!({"file_path": path, "old_string": line, "new_string": format!("// Checked.\n{line}")});
            log.change("Edit", edit, Some(text));
        }
        log.shell("cargo test", "test result: ok. 12 passed; 0 failed\n", 0).say("Fixed. All tests pass.");
        fs::write(folder.join(format!("{written:012}.jsonl")), &log.text)?;
        written += log.text.len();
    }
    Ok(())
}
