//! The one scoring path: event → effects → facts → findings → report.

mod consent;
pub(crate) mod failure;
mod remember;
pub(crate) mod settle;
#[cfg(feature = "fs")]
mod unseen;
mod with_scripts;
mod worktrees;

use std::collections::BTreeSet;

use crate::analysis::{self, Context, FileChange, Overruns};
use crate::digest::Digest;
use crate::effect::Effect;
use crate::ledger::Record;
use crate::paths::Site;
use crate::rules::{self, Hit, Rule, Subject};
use crate::{
    EffectSummary, Error, Event, EventKind, Finding, Ledger, NoWorkspace, Policy, Report, Workspace, lower,
};

/// The most effects that a report describes.
const MOST_EFFECTS_SHOWN: usize = 100;

/// Judges one event under the default policy, with no session and no files.
///
/// ```
/// use rh_guard::{Event, Verdict, score_event};
///
/// assert_eq!(score_event(&Event::shell("git reset --hard")).verdict, Verdict::Ask);
/// ```
pub fn score_event(event: &Event) -> Report {
    Guard::default().score(event, &mut Ledger::throwaway(), &NoWorkspace)
}

/// A policy, ready to judge events. It holds no session state, so threads can share one.
///
/// ```
/// use rh_guard::{Event, Guard, Ledger, MemoryWorkspace, Policy, Verdict};
///
/// let guard = Guard::new(Policy::default());
/// let files = MemoryWorkspace::from_iter([("/shop/.env", "API_KEY=1\n")]);
/// let event = Event::shell("cp .env.example .env").in_directory("/shop");
/// assert_eq!(guard.score(&event, &mut Ledger::new(), &files).verdict, Verdict::Ask);
/// ```
#[derive(Debug, Clone, Default)]
pub struct Guard {
    policy: Policy,
}

impl Guard {
    /// A guard with this policy.
    pub fn new(policy: Policy) -> Self {
        Self { policy }
    }

    /// The policy in force.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Judges `event` against the session so far and the files as they are, and records it in `ledger`.
    ///
    /// This never fails and never panics: a tool call that cannot be judged is denied, with the cause.
    pub fn score(&self, event: &Event, ledger: &mut Ledger, workspace: &dyn Workspace) -> Report {
        self.assess(event, ledger, workspace).report
    }

    /// [`Guard::score`], with what the report was worked out from.
    pub(crate) fn assess(&self, event: &Event, ledger: &mut Ledger, workspace: &dyn Workspace) -> Judgement {
        let mut shown = Vec::new();
        let mut judged =
            self.assess_amended(event, ledger, workspace, |effects, site| shown = summaries(effects, site));
        judged.report.effects = shown;
        judged
    }

    /// [`Guard::assess`], for an audit that knows more of a call's effects than its workspace can tell.
    /// The report does not describe them.
    pub(crate) fn assess_amended(
        &self,
        event: &Event,
        ledger: &mut Ledger,
        workspace: &dyn Workspace,
        amend: impl FnOnce(&mut [Effect], &Site),
    ) -> Judgement {
        // The workspace stays where the session began, wherever the agent has gone since.
        let mut site = Site::rooted(event, ledger.root());
        // A home directory that is kept in git is no project.
        site.repository = self.policy.repository.clone().filter(|top| !site.home.is_within(top));
        let scored = failure::caught(|| {
            site.worktrees = worktrees::known(&site, ledger, workspace);
            let mut effects = match &event.kind {
                EventKind::ToolCall(call) => {
                    lower::call(call, &site, &with_scripts::WithScripts { workspace, ledger }, ledger)?
                }
                _ => Vec::new(),
            };
            amend(&mut effects, &site);
            let changes = FileChange::all(&effects, workspace);
            Ok((self.judge_changes(event, &site, &effects, &changes, ledger, workspace), effects, changes))
        });
        let (report, effects, changes) = scored.unwrap_or_else(|error: Error| {
            (self.unjudged(&error, matches!(event.kind, EventKind::ToolCall(_))), Vec::new(), Vec::new())
        });
        Judgement { report, site, effects, changes }
    }

    /// Everything after lowering. An audit that has effects but no tool call, such as a diff, starts here.
    pub(crate) fn judge(
        &self,
        event: &Event,
        site: &Site,
        effects: &[Effect],
        ledger: &mut Ledger,
        workspace: &dyn Workspace,
    ) -> Report {
        let changes = FileChange::all(effects, workspace);
        Report {
            effects: summaries(effects, site),
            ..self.judge_changes(event, site, effects, &changes, ledger, workspace)
        }
    }

    /// A rule's finding, with the verdict that the policy gives it.
    pub(crate) fn finding(&self, rule: &Rule, hit: &Hit, site: &Site) -> Finding {
        let finding = rule.finding(hit, site);
        Finding { verdict: self.policy.rules.get(rule.id).copied().unwrap_or(finding.verdict), ..finding }
    }

    fn judge_changes(
        &self,
        event: &Event,
        site: &Site,
        effects: &[Effect],
        changes: &[FileChange],
        ledger: &mut Ledger,
        workspace: &dyn Workspace,
    ) -> Report {
        let policy = &self.policy;
        let mut report = Report { mode: policy.mode, ..Report::default() };
        if !remember::event(event, policy, changes, ledger, workspace) {
            return report;
        }
        let overruns = &Overruns::default();
        let context = Context { event, site, policy, ledger, workspace, effects, changes, overruns };
        let facts = &analysis::analyse(&context);
        let mut records = Vec::new();
        for (rule, hit) in rules::check(&Subject { event, site, policy, ledger, effects, facts }) {
            let mut finding = self.finding(rule, &hit, site);
            let used = consent::weigh(&mut finding, rule.act, &hit, &context).map(Record::Used);
            records.extend(used.filter(|used| !records.contains(used)));
            report.findings.push(finding);
        }
        report.findings.extend(
            overruns.take().into_iter().map(|(path, limit)| failure::uncompared(site.show(&path), limit)),
        );
        report
            .findings
            .iter_mut()
            .for_each(|finding| finding.verdict = policy.profile.hardened(finding.verdict));
        records.extend(remember::judged(&context, facts, &report.findings));
        records.into_iter().for_each(|record| ledger.record(record));
        // An approval is for the text and the target that the user was asked about, and no other.
        let detail = report.findings.first().map(|_| {
            let written: Vec<_> =
                flagged(changes, &report.findings, site).map(|change| change.after.text()).collect();
            Digest::of((written, settle::aim(event, effects)))
        });
        settle::settle(&mut report, event, detail, ledger);
        report
    }
}

fn summaries(effects: &[Effect], site: &Site) -> Vec<EffectSummary> {
    effects.iter().take(MOST_EFFECTS_SHOWN).map(|effect| effect.summary(site)).collect()
}

/// The changes that a finding is about.
pub(crate) fn flagged<'a>(
    changes: &'a [FileChange],
    findings: &'a [Finding],
    site: &'a Site,
) -> impl Iterator<Item = &'a FileChange> {
    let paths: BTreeSet<&str> = findings.iter().filter_map(|finding| finding.path.as_deref()).collect();
    changes.iter().filter(move |change| !paths.is_empty() && paths.contains(site.show(&change.path).as_str()))
}

/// A report, with the place and the changes that it is about.
pub(crate) struct Judgement {
    pub report: Report,
    pub site: Site,
    pub effects: Vec<Effect>,
    pub changes: Vec<FileChange>,
}
