//! `rh-guard install` and `rh-guard uninstall`.

use std::process::ExitCode;
use std::{env, fs, io};

use anstream::{eprintln, println};

use super::Outcome;
use super::style::{BOLD, DIM, of_verdict};
use crate::Verdict;
use crate::hosts::Host;
use crate::setup::{self, Change, Places, Scope, SetupError, Wiring};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The agents [default: all that are present]
    #[arg(value_name = "HOST", value_parser = super::host::installable())]
    hosts: Vec<Host>,
    /// Use this project's settings instead of the user's
    #[arg(long)]
    project: bool,
    /// Show the changes as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
pub(super) struct InstallArgs {
    #[command(flatten)]
    target: Args,
    /// Have Claude Code post to `rh-guard serve`, with the token in RH_GUARD_TOKEN
    #[arg(long)]
    http: bool,
}

impl Args {
    fn scope(&self) -> Scope {
        if self.project { Scope::Project } else { Scope::User }
    }

    /// The hosts that were named, or else those of `candidates` that have such settings.
    fn hosts(&self, places: &Places, mut candidates: Vec<Host>) -> Vec<Host> {
        candidates.retain(|&host| places.file(host, self.scope()).is_ok());
        if self.hosts.is_empty() { candidates } else { self.hosts.clone() }
    }
}

pub(super) fn install(InstallArgs { target: args, http }: &InstallArgs) -> Outcome {
    let places = Places::around(&env::current_dir()?)?;
    let hosts = args.hosts(&places, places.present());
    if hosts.is_empty() {
        return Err("found no coding agent on this machine: name one, as in `rh-guard install claude`".into());
    }
    if *http && !hosts.iter().copied().any(setup::has_http_hooks) {
        return Err("--http is for Claude Code alone".into());
    }
    let wiring = Wiring { program: program(args.scope())?, url: http.then(setup::sidecar_url) };
    let (mut status, mut changed) = (ExitCode::SUCCESS, false);
    for host in hosts {
        match carry_out(host, args, &places, Some(&wiring)) {
            Ok(true) => {
                changed = true;
                next_steps(host, &places, args.scope(), *http);
            }
            Ok(false) => println!("{BOLD}{host:9}{BOLD:#} {DIM}already installed{DIM:#}"),
            Err(error) => status = refuse(host, &error),
        }
    }
    if changed && !args.dry_run {
        println!("\nRestart any agent that is running, then check with `rh-guard doctor`.");
    }
    Ok(status)
}

pub(super) fn uninstall(args: &Args) -> Outcome {
    let places = Places::around(&env::current_dir()?)?;
    let (mut status, mut removed) = (None, false);
    for host in args.hosts(&places, Host::ALL.into()) {
        match carry_out(host, args, &places, None) {
            Ok(changed) => removed |= changed,
            Err(error) => status = Some(refuse(host, &error)),
        }
    }
    if !removed && status.is_none() {
        println!(
            "Nothing to remove from the {} settings.",
            if args.project { "project's" } else { "user's" }
        );
    }
    Ok(status.unwrap_or(ExitCode::SUCCESS))
}

/// Whether there was anything to change.
fn carry_out(host: Host, args: &Args, places: &Places, wiring: Option<&Wiring>) -> Result<bool, SetupError> {
    let changes = setup::plan(host, places, args.scope(), wiring)?;
    for change in &changes {
        let (verb, file) = (change.verb(), places.show(&change.path));
        if args.dry_run {
            println!("{BOLD}{host:9}{BOLD:#} {file} would be {verb}");
            show_diff(change);
        } else {
            change.apply()?;
            println!("{BOLD}{host:9}{BOLD:#} {verb} {file}");
        }
        if let Some(step) = setup::step_after_removal(host, change).filter(|_| wiring.is_none()) {
            println!("{:9} next: {step}", "");
        }
    }
    Ok(!changes.is_empty())
}

fn show_diff(change: &Change) {
    for line in change.diff().lines() {
        // The library's line numbers are off when a hunk starts near the top.
        let line = if line.starts_with("@@") { "@@" } else { line };
        let style = match line.as_bytes().first() {
            Some(b'+') => of_verdict(Verdict::Allow),
            Some(b'-') => of_verdict(Verdict::Deny),
            _ => DIM,
        };
        println!("{style}{}{style:#}", line.replace(|c: char| c.is_control() && c != '\t', " "));
    }
}

fn next_steps(host: Host, places: &Places, scope: Scope, http: bool) {
    let sidecar = (http && setup::has_http_hooks(host)).then_some(
        "run `rh-guard serve` and Claude Code with one RH_GUARD_TOKEN; without it every call is blocked",
    );
    for step in [setup::obstacle(host, places, scope), setup::remaining_step(host, scope), sidecar]
        .into_iter()
        .flatten()
    {
        println!("{:9} next: {step}", "");
    }
}

/// One host's fault does not keep the others unguarded.
fn refuse(host: Host, error: &SetupError) -> ExitCode {
    eprintln!("rh-guard: {host} was left as it is: {error}");
    ExitCode::from(2)
}

/// How hosts should name this binary. An editor may start them without the shell's `PATH`, so the user's settings
/// get a whole path; a project's are shared with other machines, so they get the bare name where that works.
fn program(scope: Scope) -> io::Result<String> {
    let own = env::current_exe()?;
    // A package manager's link outlives the versioned file behind it.
    let on_path = which::which("rh-guard")
        .ok()
        .filter(|found| fs::canonicalize(found).ok() == fs::canonicalize(&own).ok());
    let program = match on_path {
        Some(_) if scope == Scope::Project => "rh-guard".into(),
        Some(found) => std::path::absolute(found)?,
        None if own.file_stem().is_some_and(|name| name == "rh-guard") => own,
        None => {
            return Err(io::Error::other("the binary must be named rh-guard, by which its hooks are known"));
        }
    };
    program.into_os_string().into_string().map_err(|_| io::Error::other("the binary's path is not UTF-8"))
}
