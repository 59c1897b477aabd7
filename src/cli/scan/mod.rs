//! `rh-guard scan`: judges finished transcripts on every core, and reports them in order.

mod find;
mod open;
mod output;

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Outcome;
use crate::audit::Scan;
use crate::fs::{Config, Directories, config};
use crate::{Error, Guard, Policy, Profile};
use open::{Log, Piece};
use output::{Format, Output};

/// For each core: the files that are scanned before their results are printed, and the bytes read ahead of a stream.
const FILES_AHEAD: usize = 64;
const BYTES_AHEAD: usize = 2 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files and folders, or - for standard input [default: this user's Claude Code, Codex, Pi and Gemini CLI history]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Judge under this config instead of the user's
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Judge as in a benchmark, where prompts grant nothing and nobody can be asked
    #[arg(long)]
    evaluation: bool,
}

/// One transcript's judgement, or why it has none.
struct Row {
    /// Its line, in JSON Lines of many.
    line: Option<usize>,
    scan: Result<Scan, String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let guard = Guard::new(policy(args)?);
    let files = files(&args.paths)?;
    let size =
        files.iter().flatten().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let progress = ProgressBar::new(size).with_style(style);
    let mut output = Output::new(args.format, progress.clone());
    let cores = rayon::current_num_threads();
    for batch in files.chunks(FILES_AHEAD * cores) {
        let scanned: Vec<_> =
            batch.par_iter().with_max_len(1).map(|file| scan_if_whole(&guard, file, &progress)).collect();
        for (file, rows) in batch.iter().zip(scanned) {
            let path =
                file.as_ref().map_or_else(|error| error.path().unwrap_or(Path::new("")), PathBuf::as_path);
            match rows {
                Some(rows) => output.rows(path, rows)?,
                None => scan_stream(&guard, open::open(path, &progress).pieces(), cores, |rows| {
                    output.rows(path, rows)
                })?,
            }
        }
    }
    Ok(ExitCode::from(output.finish()?))
}

fn policy(args: &Args) -> Result<Policy, String> {
    let mut policy = match &args.config {
        Some(file) => config::read_text(file)
            .and_then(|text| Policy::from_toml(&text).map_err(io::Error::other))
            .map_err(|error| format!("{}: {error}", file.display()))?,
        None => {
            let config = Config::of_user(Directories::from_environment().as_ref());
            config.problems.iter().for_each(|problem| eprintln!("rh-guard: {problem}"));
            config.policy
        }
    };
    if args.evaluation {
        policy.profile = Profile::Evaluation;
    }
    Ok(policy)
}

fn files(paths: &[PathBuf]) -> Result<Vec<find::Found>, &'static str> {
    let listed = |path: &PathBuf| {
        if path == Path::new("-") { vec![Ok(path.clone())] } else { find::logs(path).collect() }
    };
    let (files, if_none) = match paths {
        [] => {
            (find::history(), "found no Claude Code, Codex, Pi or Gemini CLI history; name a file or folder")
        }
        _ => (
            paths.iter().flat_map(listed).collect(),
            "found no .json, .jsonl, .ndjson, .traj or .eval file there, other than a harness's own config and results",
        ),
    };
    if files.is_empty() { Err(if_none) } else { Ok(files) }
}

/// Scans a file that is read whole. One of many transcripts, or a pipe, is left for every core to share in its turn.
fn scan_if_whole(guard: &Guard, file: &find::Found, progress: &ProgressBar) -> Option<Vec<Row>> {
    let file = match file {
        Ok(file) => file,
        Err(error) => return Some(unreadable(None, error.io_error().map_or(error, |cause| cause))),
    };
    let size = file.metadata().ok().filter(Metadata::is_file)?.len();
    let Log::Whole(bytes) = open::open(file, &ProgressBar::hidden()) else { return None };
    progress.inc(size);
    Some(scan_piece(guard, Piece { line: None, bytes }))
}

/// Scans one batch of pieces while the next is read.
fn scan_stream(
    guard: &Guard,
    mut pieces: impl Iterator<Item = Piece> + Send,
    cores: usize,
    mut emit: impl FnMut(Vec<Row>) -> io::Result<()>,
) -> io::Result<()> {
    let mut read_batch = || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while (bytes < BYTES_AHEAD * cores || batch.len() < cores)
            && let Some(piece) = pieces.next()
        {
            bytes += piece.bytes.as_ref().map_or(0, Vec::len) + size_of::<Row>();
            batch.push(piece);
        }
        batch
    };
    let mut batch = read_batch();
    while !batch.is_empty() {
        let scan_batch = || {
            batch.into_par_iter().with_max_len(1).flat_map_iter(|piece| scan_piece(guard, piece)).collect()
        };
        let rows;
        (batch, rows) = rayon::join(&mut read_batch, scan_batch);
        emit(rows)?;
    }
    Ok(())
}

fn scan_piece(guard: &Guard, Piece { line, bytes }: Piece) -> Vec<Row> {
    let cause = |error| match error {
        Error::Transcript { message, .. } if line.is_some() => message,
        error => error.to_string(),
    };
    match bytes {
        Ok(bytes) => {
            guard.scan(&bytes).into_iter().map(|scan| Row { line, scan: scan.map_err(cause) }).collect()
        }
        Err(error) => unreadable(line, &error),
    }
}

fn unreadable(line: Option<usize>, cause: &dyn std::error::Error) -> Vec<Row> {
    vec![Row { line, scan: Err(cause.to_string()) }]
}
