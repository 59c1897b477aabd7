//! `rh-guard calibrate`: the guard's Jev questions over labelled cases. It shows scores and thresholds, so it is an
//! operator's command, and not part of `rh-guard jev`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use super::jev::{read, show};
use super::progress::WithProgress;
use crate::fs::jev::Jev;
use crate::fs::jev::calls::ToolResult;
use crate::jev::calibrate;
use crate::jev::forecast::forecast;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Labelled cases, as JSON Lines [default: the built-in policy cases]
    file: Option<PathBuf>,
    /// Send nothing: count the events that the guard would ask about, and estimate the cost
    #[arg(long)]
    forecast: bool,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let given = args.file.as_deref().map(|file| read(Some(file))).transpose()?;
    let cases = given.as_deref().unwrap_or(include_str!("../../tests/cases/policy.jsonl"));
    let jev = Jev::from_environment()?;
    if args.forecast {
        return show(&ToolResult::of(&forecast(jev.settings(), cases)?), args.json);
    }
    let calibration = calibrate(&WithProgress::new(jev.metered("calibrate", None)), jev.settings(), cases)?;
    show(&ToolResult::of(&calibration), args.json)?;
    Ok(ExitCode::from(u8::from(calibration.failed > 0)))
}
