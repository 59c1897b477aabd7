//! `rh-guard trust`: lets a project's config loosen the policy, for as long as it stays the same.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::println;

use super::{Outcome, state};
use crate::fs::{Config, config, trust};
use crate::policy::PROJECT_CONFIG;
use crate::strings::excerpt;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A directory of the project
    #[arg(default_value = ".")]
    directory: PathBuf,
    /// Take the trust back
    #[arg(long)]
    revoke: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let directories = state::directories()?;
    let directory = std::fs::canonicalize(&args.directory)
        .map_err(|error| format!("{}: {error}", args.directory.display()))?;
    let file = config::project_files(&directory)
        .0
        .into_iter()
        .next()
        .ok_or_else(|| format!("there is no {PROJECT_CONFIG} in or above {}", directory.display()))?;
    if args.revoke {
        trust::revoke(&directories, &file)?;
        println!("{} can now only tighten the policy.", file.display());
        return Ok(ExitCode::SUCCESS);
    }
    let text = config::read_text(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    let mut policy = Config::of_user(Some(&directories)).policy;
    let loosened =
        policy.add_project(&text, false).map_err(|error| format!("{}: {error}", file.display()))?;
    trust::grant(&directories, &file, &text)?;
    println!("Trusted {}, until it changes.", file.display());
    for setting in loosened {
        println!("  now in force: {}", excerpt(&setting));
    }
    Ok(ExitCode::SUCCESS)
}
