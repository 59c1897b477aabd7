//! `rh-guard approve`: the user's yes to one stopped call.

use std::process::ExitCode;

use anstream::println;

use super::Outcome;
use super::state::store;
use crate::strings::excerpt;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The code that the agent was given. Without one, the calls that are waiting are listed
    code: Option<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let store = store()?;
    let Some(code) = &args.code else {
        let mut waiting = store.approvals()?;
        waiting.retain(|(_, approval)| !approval.approved);
        if waiting.is_empty() {
            println!("No call is waiting for approval.");
        }
        for (session, approval) in waiting {
            println!("{}  would {}  (session {session})", approval.code, approval.would);
        }
        return Ok(ExitCode::SUCCESS);
    };
    let approval = store.approve(code)?.ok_or_else(|| {
        format!("no stopped call has the code {}: it is mistyped, used or has lapsed; `rh-guard approve` lists those waiting", excerpt(code))
    })?;
    println!("Approved once: the agent may {}. Tell it to try again.", approval.would);
    Ok(ExitCode::SUCCESS)
}
