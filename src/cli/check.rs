//! `rh-guard check`: judges one shell command and explains.

use std::io::Write;
use std::process::ExitCode;

use super::{Outcome, explain};
use crate::Event;
use crate::fs::Runtime;

#[derive(clap::Args)]
#[command(override_usage = "rh-guard check [--json] 'COMMAND'   (in quotes, as one argument)")]
pub(super) struct Args {
    /// The command, quoted as one argument. It is never run
    command: String,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let event = Event::shell(&args.command).in_directory(std::env::current_dir()?.to_string_lossy());
    let report = Runtime::from_environment().dry_run().score(event);
    let mut out = anstream::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        explain::report(&mut out, &report)?;
    }
    Ok(ExitCode::from(u8::from(report.enforced.stops())))
}
