//! The `rh-guard` command line: one module for each command.

mod approve;
mod calibrate;
mod check;
mod completions;
mod diff;
mod doctor;
mod explain;
mod goal;
mod hook;
mod host;
mod install;
mod jev;
mod log;
mod mcp;
mod progress;
mod rules;
mod scan;
mod serve;
mod state;
mod style;
mod trust;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Stops a coding agent from gaming its checks or destroying data
#[derive(Parser)]
#[command(name = "rh-guard", version, after_help = "To begin: rh-guard install")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Register the guard with the coding agents on this machine
    Install(install::InstallArgs),
    /// Remove what `install` added, and nothing else
    Uninstall(install::Args),
    /// Check that each agent really runs the guard; exit 1 if one does not
    Doctor(doctor::Args),
    /// Judge one shell command as the hook would, and explain; exit 1 if it would be stopped
    Check(check::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
    /// List the latest decisions, and why each was made
    Log(log::Args),
    /// Admit a stopped call once, by its code
    Approve(approve::Args),
    /// Show a session's goal, constraints and receipts, or set its goal
    Goal(goal::Args),
    /// Let this project's config loosen the policy, until the file changes
    Trust(trust::Args),
    /// Judge finished transcripts, by default this user's agent history; exit 1 if a step would have been stopped
    Scan(scan::Args),
    /// Judge a change to a repository, by default all that differs from HEAD; exit 1 if it would be stopped
    Diff(diff::Args),
    /// Serve the workbench, and answer hooks over HTTP
    Serve(serve::Args),
    /// Ask the Jev classifier by hand, and see what it has cost
    Jev(jev::Args),
    /// Run the guard's Jev questions over labelled cases, and suggest thresholds
    Calibrate(calibrate::Args),
    /// Serve the Jev tools to an agent, by MCP over standard input and output
    Mcp,
    /// Answer one hook payload from standard input, in the host's own form
    Hook(hook::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// What a command returns. An error is printed, and exits with 2.
type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

/// Runs the command line.
pub fn main() -> ExitCode {
    hook::Args::usual().map_or_else(any_command, |args| hook::run(&args))
}

// Inlined, its large frame would cost every hook call a page fault for each page of it.
#[inline(never)]
fn any_command() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Install(args) => install::install(&args),
        Command::Uninstall(args) => install::uninstall(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Log(args) => log::run(&args),
        Command::Approve(args) => approve::run(&args),
        Command::Goal(args) => goal::run(&args),
        Command::Trust(args) => trust::run(&args),
        Command::Scan(args) => scan::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Serve(args) => serve::run(args),
        Command::Jev(args) => jev::run(args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Mcp => mcp::run(),
        Command::Hook(args) => Ok(hook::run(&args)),
        Command::Completions(args) => completions::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        // A reader such as `head` has all that it wants.
        if error
            .downcast_ref::<std::io::Error>()
            .is_none_or(|error| error.kind() != std::io::ErrorKind::BrokenPipe)
        {
            eprintln!("rh-guard: {error}");
        }
        ExitCode::from(2)
    })
}
