//! `rh-guard log`: what the guard decided, and why.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::state::store;
use super::style::{DIM, of_verdict};
use super::{Outcome, explain};
use crate::fs::Decision;
use crate::strings::{excerpt, head, on_one_line};
use crate::{Kind, Mode, Verdict};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many decisions to show, ending with the newest
    #[arg(short = 'n', long, default_value_t = 20)]
    limit: usize,
    /// Only this verdict and stricter ones, whether or not the mode enforced them
    #[arg(long, value_parser = verdict_parser())]
    verdict: Option<Verdict>,
    /// Only decisions with a finding of this rule or kind
    #[arg(long, visible_alias = "kind", value_parser = rule_or_kind)]
    rule: Option<String>,
    /// Only sessions whose id starts so
    #[arg(long)]
    session: Option<String>,
    /// Only this host
    #[arg(long)]
    host: Option<String>,
    /// Only the last while, such as 30m, 12h or 7d
    #[arg(long, value_parser = span)]
    since: Option<jiff::Span>,
    /// Also show each call's effects, its diff and what the agent was told
    #[arg(short, long)]
    verbose: bool,
    /// Go on printing decisions as they are made
    #[arg(short, long)]
    follow: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

fn verdict_parser() -> impl TypedValueParser<Value = Verdict> {
    PossibleValuesParser::new(["allow", "steer", "ask", "deny"])
        .try_map(|name| serde_json::from_value::<Verdict>(name.into()))
}

fn rule_or_kind(name: &str) -> Result<String, String> {
    let is_known =
        crate::rules().any(|rule| rule.id == name) || Kind::ALL.iter().any(|kind| kind.name() == name);
    if is_known { Ok(name.to_owned()) } else { Err(super::rules::unknown(name)) }
}

fn span(text: &str) -> Result<jiff::Span, &'static str> {
    text.parse().map_err(|_| "give a number and a unit, such as 30m, 12h or 7d")
}

pub(super) fn run(args: &Args) -> Outcome {
    let log = store()?.log();
    let now = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC);
    let since = args.since.map(|span| now.checked_sub(span)).transpose()?;
    let since_ms = since.map_or(0, |since| since.timestamp().as_millisecond().try_into().unwrap_or(0));
    let mut position = log.end()?;
    let (mut found, mut seen) = (Vec::new(), false);
    for entry in log.before(&position)? {
        let (_, decision) = entry?;
        seen = true;
        if found.len() >= args.limit || decision.time_ms < since_ms {
            break;
        }
        found.extend(Some(decision).filter(|decision| args.selects(decision)));
    }
    found.reverse();
    if found.is_empty() && !args.json && !args.follow {
        let empty = "The log is empty. `rh-guard doctor` checks that your agents call the guard.";
        eprintln!("{}", if seen { "No decision in the log matches." } else { empty });
    }
    loop {
        match found.iter().try_for_each(|decision| args.print(decision)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(ExitCode::SUCCESS),
            printed => printed?,
        }
        if !args.follow {
            return Ok(ExitCode::SUCCESS);
        }
        std::thread::sleep(Duration::from_millis(200));
        found = log.after(&mut position)?;
        found.retain(|decision| args.selects(decision));
    }
}

impl Args {
    fn selects(&self, decision: &Decision) -> bool {
        let has_rule = |name: &String| {
            decision
                .report
                .findings
                .iter()
                .any(|finding| finding.rule == **name || finding.kind.name() == name)
        };
        self.verdict.is_none_or(|least| decision.report.verdict >= least)
            && self.rule.as_ref().is_none_or(has_rule)
            && self.host.as_ref().is_none_or(|host| decision.host == *host)
            && self
                .session
                .as_ref()
                .is_none_or(|start| decision.session.as_ref().is_some_and(|id| id.starts_with(start)))
    }

    fn print(&self, decision: &Decision) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        if self.json {
            return writeln!(out, "{}", serde_json::to_string(decision)?);
        }
        let Decision { host, report, subject, .. } = decision;
        let (colour, what) = (of_verdict(report.verdict), decision.tool.as_ref().unwrap_or(&decision.event));
        let session = head(decision.session.as_deref().unwrap_or("-"), 8);
        let note = match report.mode {
            _ if report.enforced == report.verdict => "",
            Mode::Shadow => " (shadow mode)",
            _ => " (not enforced)",
        };
        let time = explain::local_time(decision.time_ms);
        writeln!(
            out,
            "{DIM}{time} {host:<8} {session:<8}{DIM:#} {colour}{:<5}{colour:#}{note} {what}: {subject}",
            report.verdict
        )?;
        report.findings.iter().try_for_each(|finding| explain::finding(&mut out, finding))?;
        if let Some(code) = &report.approval_code {
            writeln!(out, "        To admit it once: rh-guard approve {code}")?;
        }
        if self.verbose {
            if let Some(cause) = &report.degraded {
                writeln!(out, "        Jev did not answer: {}", excerpt(cause))?;
            }
            report.effects.iter().try_for_each(|effect| {
                writeln!(out, "        {DIM}{:<8}{DIM:#} {}", effect.kind, effect.detail)
            })?;
            // The mark is kept apart, since an excerpt starts at its first word.
            for (mark, line) in decision.diff.lines().filter_map(|line| line.split_at_checked(1)) {
                let indent = line.len() - line.trim_start().len();
                writeln!(out, "        {:1}{:indent$}{}", excerpt(mark), "", excerpt(line))?;
            }
            report
                .agent_message
                .iter()
                .try_for_each(|text| writeln!(out, "        Told: {}", on_one_line(text)))?;
        }
        Ok(())
    }
}
