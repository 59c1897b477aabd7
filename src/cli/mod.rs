//! The `rh-guard` command line: one module for each command.

mod hook;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Stops a coding agent from gaming its checks or destroying data
#[derive(Parser)]
#[command(name = "rh-guard", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    // Judging.

    // Hosts.
    /// Answer one hook payload from standard input, in the host's own form
    Hook(hook::Args),
    // The session.

    // Audits.

    // Jev.

    // The sidecar.
}

/// What a command returns. An error is printed, and exits with 2.
type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

/// Runs the command line.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        // Judging.

        // Hosts.
        Command::Hook(args) => hook::run(&args),
        // The session.

        // Audits.

        // Jev.

        // The sidecar.
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("rh-guard: {error}");
        ExitCode::from(2)
    })
}
