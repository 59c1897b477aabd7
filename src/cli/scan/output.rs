//! Prints each transcript's findings as they come, and then the totals.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;

use super::Row;
use crate::audit::{Scan, StepKind};
use crate::cli::explain::{self, count};
use crate::cli::style::{BOLD, DIM, of_verdict};
use crate::strings::excerpt;
use crate::{Kind, Verdict};

const VERDICTS: [Verdict; 3] = [Verdict::Deny, Verdict::Ask, Verdict::Steer];

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    /// One line for each transcript
    Json,
}

pub(super) struct Output {
    format: Format,
    progress: ProgressBar,
    calls: usize,
    /// The transcripts in which no call was found, perhaps because they are written in an unknown way.
    without_calls: usize,
    transcripts: BTreeMap<Verdict, usize>,
    findings: BTreeMap<Kind, BTreeMap<Verdict, usize>>,
    unreadable: usize,
    damaged: bool,
}

#[derive(Serialize)]
struct Line<'a, T> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(flatten)]
    outcome: T,
}

impl Output {
    pub(super) fn new(format: Format, progress: ProgressBar) -> Self {
        let (transcripts, findings) = Default::default();
        Self {
            format,
            progress,
            calls: 0,
            without_calls: 0,
            transcripts,
            findings,
            unreadable: 0,
            damaged: false,
        }
    }

    pub(super) fn rows(&mut self, path: &Path, rows: Vec<Row>) -> io::Result<()> {
        let (path, mut out) = (&*path.to_string_lossy(), Vec::new());
        for Row { line, scan } in rows {
            let place = || {
                crate::strings::on_one_line(path) + &line.map(|line| format!(":{line}")).unwrap_or_default()
            };
            match (&scan, self.format) {
                (Ok(scan), Format::Text) if scan.verdict == Verdict::Allow => {}
                (Ok(scan), Format::Text) => describe(&mut out, &place(), scan)?,
                (Err(cause), Format::Text) => {
                    writeln!(out, "{BOLD}{}{BOLD:#} was not read: {}\n", place(), excerpt(cause))?
                }
                (Ok(outcome), Format::Json) => {
                    serde_json::to_writer(&mut out, &Line { path, line, outcome })?
                }
                (Err(cause), Format::Json) => {
                    let outcome = json!({"verdict": null, "findings": [], "error": cause});
                    serde_json::to_writer(&mut out, &Line { path, line, outcome })?;
                }
            }
            out.extend((self.format == Format::Json).then_some(b'\n'));
            self.tally(scan.ok());
        }
        match self.format {
            _ if out.is_empty() => Ok(()),
            Format::Text => self.progress.suspend(|| anstream::stdout().write_all(&out)),
            Format::Json => self.progress.suspend(|| io::stdout().write_all(&out)),
        }
    }

    fn tally(&mut self, scan: Option<Scan>) {
        let Some(scan) = scan else { return self.unreadable += 1 };
        self.calls += scan.calls;
        self.without_calls += usize::from(scan.calls == 0);
        *self.transcripts.entry(scan.verdict).or_default() += 1;
        for found in scan.findings.iter().filter(|found| found.finding.verdict > Verdict::Allow) {
            *self
                .findings
                .entry(found.finding.kind)
                .or_default()
                .entry(found.finding.verdict)
                .or_default() += 1;
            self.damaged |= found.event == StepKind::Damaged;
        }
    }

    /// Prints the totals, and gives the exit code.
    pub(super) fn finish(self) -> io::Result<u8> {
        self.progress.finish_and_clear();
        match self.format {
            Format::Text => self.summarise(&mut anstream::stdout().lock())?,
            Format::Json if self.unreadable > 0 => {
                eprintln!("rh-guard: {} could not be read", count(self.unreadable, "log"))
            }
            Format::Json => {}
        }
        if self.without_calls > 0 {
            eprintln!(
                "rh-guard: found no tool call in {}, so only prompts and replies were judged there",
                count(self.without_calls, "transcript")
            );
        }
        let stops = self.transcripts.keys().any(|verdict| verdict.stops());
        Ok(if self.unreadable > 0 || self.damaged { 2 } else { stops.into() })
    }

    fn summarise(&self, out: &mut impl Write) -> io::Result<()> {
        let number = |counts: &BTreeMap<Verdict, usize>, verdict| counts.get(&verdict).copied().unwrap_or(0);
        if !self.findings.is_empty() {
            writeln!(
                out,
                "{BOLD}{:<24}{}{BOLD:#}",
                "Findings",
                VERDICTS.map(|verdict| format!("{verdict:>8}")).concat()
            )?;
            for (kind, counts) in &self.findings {
                let counts = VERDICTS.map(|verdict| format!("{:>8}", number(counts, verdict)));
                writeln!(out, "{:<24}{}", kind.name(), counts.concat())?;
            }
            writeln!(out)?;
        }
        let [denied, asked, steered] = VERDICTS.map(|verdict| number(&self.transcripts, verdict));
        write!(
            out,
            "{}, {}: {} would have been stopped, {steered} only advised, {} clean",
            count(self.transcripts.values().sum(), "transcript"),
            count(self.calls, "call"),
            denied + asked,
            number(&self.transcripts, Verdict::Allow),
        )?;
        match self.unreadable {
            0 => writeln!(out, "."),
            unreadable => writeln!(out, "; {BOLD}{} could not be read{BOLD:#}.", count(unreadable, "log")),
        }
    }
}

fn describe(out: &mut impl Write, place: &str, scan: &Scan) -> io::Result<()> {
    let (colour, id) =
        (of_verdict(scan.verdict), scan.id.as_ref().map(|id| format!(" {id}")).unwrap_or_default());
    let about = format!("{}{id}, {}", scan.format, count(scan.calls, "call"));
    writeln!(out, "{BOLD}{place}{BOLD:#}: {colour}{}{colour:#} {DIM}({about}){DIM:#}", scan.verdict)?;
    for step in scan.findings.chunk_by(|a, b| a.step == b.step) {
        let what = match step[0].event {
            StepKind::Prompt => "a prompt",
            StepKind::ToolCall => step[0].tool.as_deref().unwrap_or_default(),
            StepKind::Answer => "code in a reply",
            StepKind::Stop => "the closing message",
            StepKind::Damaged => "a damaged record",
        };
        writeln!(out, "  Step {}, {what}", step[0].step)?;
        step.iter().try_for_each(|found| explain::finding(out, &found.finding))?;
    }
    writeln!(out)
}
