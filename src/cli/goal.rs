//! `rh-guard goal`: shows a session's ledger, or sets its goal.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use serde_json::json;

use super::Outcome;
use super::explain::local_time;
use super::state::store;
use super::style::{BOLD, DIM};
use crate::fs::Store;
use crate::fs::clock::now_ms;
use crate::strings::{excerpt, on_one_line};
use crate::{Goal, GoalStatus, Ledger};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Set the objective
    objective: Option<String>,
    /// Set a command that must pass; give it again for each one
    #[arg(long = "check", value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    checks: Vec<String>,
    /// Remove the objective and the checks
    #[arg(long, conflicts_with_all = ["objective", "checks"])]
    clear: bool,
    /// The session, or the start of its id. By default, the latest in this directory
    #[arg(long)]
    session: Option<String>,
    /// List the sessions instead
    #[arg(long, conflicts_with_all = ["objective", "checks", "clear", "session", "json"])]
    list: bool,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let store = store()?;
    let mut out = anstream::stdout().lock();
    if args.list {
        for session in store.sessions()? {
            let ledger = store.ledger(&session.id).unwrap_or_default();
            let (root, objective) =
                (ledger.root().unwrap_or("-"), ledger.goal().map_or("", |goal| &goal.objective));
            writeln!(
                out,
                "{DIM}{}{DIM:#} {} {} {}",
                local_time(session.updated_ms),
                session.id,
                excerpt(root),
                excerpt(objective)
            )?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let session = find(&store, args.session.as_deref())?;
    if args.clear || args.objective.is_some() || !args.checks.is_empty() {
        store.update(&session, |ledger| {
            let kept = ledger.goal().filter(|_| !args.clear).cloned().unwrap_or_default();
            if args.objective.is_some() && !kept.objective.is_empty() {
                eprintln!("rh-guard: this replaces the objective \"{}\"", on_one_line(&kept.objective));
            }
            let checks = if args.checks.is_empty() { kept.checks } else { args.checks.clone() };
            ledger.set_goal(Goal { objective: args.objective.clone().unwrap_or(kept.objective), checks });
        })?;
    }
    let ledger = store.ledger(&session)?;
    if args.json {
        let summary = json!({
            "session": session,
            "root": ledger.root(),
            "goal": ledger.goal(),
            "standing": ledger.goal_status(),
            "directives": ledger.directives().collect::<Vec<_>>(),
            "receipts": ledger.receipts(),
            "own_paths": ledger.own_paths().collect::<Vec<_>>(),
            "approvals": ledger.approvals(Some(now_ms())).collect::<Vec<_>>(),
        });
        writeln!(out, "{summary}")?;
    } else {
        show(&mut out, &session, &ledger)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn find(store: &Store, named: Option<&str>) -> Result<String, Box<dyn std::error::Error>> {
    let mut ids = store.sessions()?.into_iter().map(|session| session.id);
    let Some(named) = named else {
        let here = std::env::current_dir()?;
        let is_here = |id: &String| {
            store
                .ledger(id)
                .is_ok_and(|ledger| ledger.root().is_some_and(|root| here.starts_with(Path::new(root))))
        };
        let absent = "no session has worked in this directory; `rh-guard goal --list` lists them, and [goal] in the config sets the goal of new ones";
        return Ok(ids.find(is_here).ok_or(absent)?);
    };
    match store.ledger(named) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        _ => return Ok(named.to_owned()),
    }
    match &ids.filter(|id| id.starts_with(named)).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        others => Err(format!(
            "{} sessions start with {}; `rh-guard goal --list` lists them",
            others.len(),
            excerpt(named)
        )
        .into()),
    }
}

fn show(out: &mut impl Write, session: &str, ledger: &Ledger) -> io::Result<()> {
    writeln!(
        out,
        "{BOLD}Session{BOLD:#} {} in {}",
        excerpt(session),
        excerpt(ledger.root().unwrap_or("an unknown directory"))
    )?;
    let status = match ledger.goal_status() {
        GoalStatus::Open => "open".to_owned(),
        GoalStatus::Verified => "verified".to_owned(),
        GoalStatus::Blocked(reason) => format!("blocked: {reason}"),
    };
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
        }
        lines.iter().try_for_each(|line| writeln!(out, "  {}", on_one_line(line)))
    };
    let goal = ledger.goal().cloned().unwrap_or_default();
    let checks = goal.checks.iter().map(|check| format!("must pass: {check}"));
    let objective = if goal.objective.is_empty() { "no objective is set" } else { &goal.objective };
    section("Goal", [objective.to_owned(), format!("status: {status}")].into_iter().chain(checks).collect())?;
    for (title, permits) in [("Constraints", false), ("Grants", true)] {
        let said = ledger.directives().filter(|directive| directive.permits == permits);
        let mut lines: Vec<_> =
            said.map(|directive| format!("turn {}: \"{}\"", directive.turn, directive.words)).collect();
        lines.dedup();
        section(title, lines)?;
    }
    let receipts = ledger.receipts().iter().map(|run| {
        let outcome = format!("{:?}", run.outcome).to_lowercase();
        let stale = if run.stale { ", stale" } else { "" };
        format!("turn {}: {} ({outcome}{stale}) {}", run.turn, run.command, run.summary)
    });
    section("Receipts", receipts.collect())?;
    section("The agent's own", ledger.own_paths().map(excerpt).collect())?;
    let approvals = ledger.approvals(Some(now_ms())).map(|approval| {
        format!(
            "{} ({}): {}",
            approval.code,
            if approval.approved { "approved" } else { "waiting" },
            approval.would
        )
    });
    section("Approvals", approvals.collect())
}
