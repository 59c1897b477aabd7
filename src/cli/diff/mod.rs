//! `rh-guard diff`: judges a change to a repository, or a patch.

mod github;
mod sarif;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use serde_json::json;

use super::style::{DIM, of_verdict};
use super::{Outcome, explain};
use crate::audit::{Change, diff::concluded};
use crate::fs::git::Comparison;
use crate::fs::{Config, Directories, trust};
use crate::policy::PROJECT_CONFIG;
use crate::strings::excerpt;
use crate::{Finding, Guard, NoWorkspace, Report, Verdict, Workspace, limits};

#[derive(clap::Args)]
pub(super) struct Args {
    /// BASE...HEAD or BASE..HEAD; COMMIT^! for one commit; a revision to compare the working tree with; or - for a
    /// patch on standard input [default: HEAD]
    #[arg(value_name = "REV")]
    revisions: Option<String>,
    /// Judge the index instead of the working tree
    #[arg(long, visible_alias = "cached")]
    staged: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Accept the finding with this id. It lapses when the change to that file does
    #[arg(long, value_name = "ID", env = "RH_GUARD_ACCEPT", value_delimiter = ',')]
    accept: Vec<String>,
    /// Let the base revision's .rh-guard.toml loosen the policy, as `rh-guard trust` would
    #[arg(long)]
    trust_base: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

/// A finding, with the id by which it can be accepted.
struct Identified<'a> {
    finding: &'a Finding,
    id: String,
    accepted: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let directory = std::env::current_dir()?;
    let is_patch = args.revisions.as_deref() == Some("-");
    let (change, comparison) = if is_patch {
        // A patch can be judged with no repository, if less well.
        let comparison = Comparison::new(&directory, None).ok();
        let root = comparison.as_ref().map_or(&*directory, Comparison::root).to_string_lossy();
        (Change::from_patch(&patch()?, &root, base_of(comparison.as_ref()))?, comparison)
    } else {
        let comparison = Comparison::new(&directory, args.revisions.as_deref())?;
        (comparison.change(args.staged)?, Some(comparison))
    };
    let base = base_of(comparison.as_ref());
    let mut report = guard(args, Path::new(&change.root), base).diff(&change, base);
    let is_accepted = |id: &String| args.accept.iter().any(|accepted| accepted.trim() == id);
    if !args.accept.is_empty() {
        let ids = change.fingerprints(&report.findings);
        for unused in args
            .accept
            .iter()
            .map(|id| id.trim())
            .filter(|&id| !id.is_empty() && ids.iter().all(|known| known != id))
        {
            eprintln!(
                "rh-guard: no finding has the id {}; an id lapses when its file changes",
                excerpt(unused)
            );
        }
        for (finding, _) in std::iter::zip(&mut report.findings, ids).filter(|(_, id)| is_accepted(id)) {
            finding.verdict = Verdict::Allow;
        }
        report = concluded(report);
    }
    let findings: Vec<_> = std::iter::zip(&report.findings, change.fingerprints(&report.findings))
        .map(|(finding, id)| Identified { finding, accepted: is_accepted(&id), id })
        .collect();
    let mut out = anstream::stdout().lock();
    match args.format {
        Format::Text => text(&mut out, &report, &findings, change.files.len())?,
        Format::Json => writeln!(out, "{}", as_json(&report, &findings)?)?,
        Format::Sarif => writeln!(out, "{:#}", sarif::log(&findings))?,
        Format::Github => findings.iter().try_for_each(|found| github::annotate(&mut out, found))?,
    }
    Ok(ExitCode::from(u8::from(report.verdict.stops())))
}

fn base_of(comparison: Option<&Comparison>) -> &dyn Workspace {
    comparison.map_or(&NoWorkspace, |comparison| comparison.base())
}

fn patch() -> io::Result<String> {
    let mut bytes = Vec::new();
    limits::PATCH_BYTES.read(io::stdin(), |input| input.read_to_end(&mut bytes))?;
    Ok(crate::fs::text::decode(&bytes).into_owned())
}

/// The project's config comes from the base, so that a change cannot loosen its own check.
fn guard(args: &Args, root: &Path, base: &dyn Workspace) -> Guard {
    let directories = Directories::from_environment();
    let mut config = Config::of_user(directories.as_ref());
    let file = root.join(PROJECT_CONFIG);
    if let Some(text) = base.read(&file.to_string_lossy()) {
        let trusted =
            args.trust_base || directories.is_some_and(|places| trust::is_trusted(&places, &file, &text));
        config.add_project(&file, &text, trusted);
    }
    config.problems.iter().for_each(|problem| eprintln!("rh-guard: {problem}"));
    Guard::new(config.policy)
}

fn text(out: &mut impl Write, report: &Report, findings: &[Identified<'_>], files: usize) -> io::Result<()> {
    for Identified { finding, id, accepted } in findings {
        explain::finding(out, finding)?;
        if *accepted {
            writeln!(out, "        {DIM}Accepted as {id}{DIM:#}")?;
        } else if finding.verdict.stops() {
            writeln!(out, "        {DIM}A maintainer can accept it with --accept {id}{DIM:#}")?;
        }
        writeln!(out)?;
    }
    let colour = of_verdict(report.verdict);
    let (findings, files) =
        (explain::count(findings.len(), "finding"), explain::count(files, "changed file"));
    writeln!(out, "{colour}{}{colour:#}: {findings} in {files}", report.verdict)
}

fn as_json(report: &Report, findings: &[Identified<'_>]) -> serde_json::Result<serde_json::Value> {
    let mut json = serde_json::to_value(report)?;
    for (fields, found) in json["findings"].as_array_mut().into_iter().flatten().zip(findings) {
        fields["id"] = json!(found.id);
        fields["accepted"] = json!(found.accepted);
    }
    Ok(json)
}

impl Identified<'_> {
    /// The finding in a few sentences, for a reviewer.
    fn message(&self) -> String {
        format!("This change would {}. {} (id {})", self.finding.why, self.finding.instead, self.id)
    }
}
