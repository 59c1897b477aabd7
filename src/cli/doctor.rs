//! `rh-guard doctor`: whether each host really runs the guard.

use std::process::ExitCode;

use anstream::println;

use super::Outcome;
use super::style::{BOLD, of_verdict};
use crate::Verdict;
use crate::hosts::Host;
use crate::setup::Places;
use crate::setup::doctor::{Check, Diagnosis, Status};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The hosts to check [default: all that are present]
    #[arg(value_name = "HOST", value_parser = super::host::installable())]
    hosts: Vec<Host>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let places = Places::around(&std::env::current_dir()?)?;
    let hosts = if args.hosts.is_empty() { places.present() } else { args.hosts.clone() };
    let diagnosis = Diagnosis::of(&hosts, &places);
    if args.json {
        println!("{}", serde_json::to_string(&diagnosis)?);
    } else {
        show("rh-guard", &diagnosis.config);
        diagnosis.hosts.iter().for_each(|found| show(found.host.name(), &found.checks));
        if hosts.is_empty() {
            println!("Found no coding agent on this machine.");
        }
    }
    Ok(if diagnosis.is_healthy() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn show(heading: &str, checks: &[Check]) {
    println!("{BOLD}{heading}{BOLD:#}");
    for Check { name, status, detail } in checks {
        let (word, style) = match status {
            Status::Ok => ("ok", of_verdict(Verdict::Allow)),
            Status::Warn => ("warn", of_verdict(Verdict::Ask)),
            Status::Fail => ("FAIL", of_verdict(Verdict::Deny)),
        };
        println!("  {style}{word:4}{style:#}  {name:10}  {detail}");
    }
}
