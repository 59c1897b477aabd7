//! What a call will mean if it succeeds.

use crate::analysis::{Context, Facts, runs};
use crate::effect::{Effect, Git, Infrastructure, Source};
use crate::ledger::{Check, CheckKind, Meaning, Receipt, Record};
use crate::paths::{FilePath, Zone};
use crate::strings::{excerpt, listed, name_words};
use crate::{Finding, ToolCall, limits};

/// The record of a call that is about to run, if its result will need one.
pub(super) fn call(
    call: &ToolCall,
    context: &Context<'_>,
    facts: &Facts,
    findings: &[Finding],
) -> Option<Record> {
    let mut meaning = Meaning {
        checks: runs::checks(context, |effect| is_edit(effect, context)),
        work: super::work::work(context, facts, findings),
        ..Meaning::default()
    };
    for finding in findings.iter().take(limits::REMEMBERED_FINDINGS) {
        meaning.objections.push(super::objection(finding.path.as_deref(), finding.target.as_deref()));
    }
    if !Effect::only_look(context.effects) {
        meaning.stashes = context.effects.iter().rev().find_map(Effect::stashes);
        meaning.edits = context.effects.iter().any(|effect| is_edit(effect, context));
        meaning.changes = context.effects.iter().any(|effect| effect.changed_paths().next().is_some());
    }

    let mut is_opaque = call.name.starts_with("mcp") && context.effects.is_empty();
    for effect in context.effects {
        match effect {
            Effect::Run(run) if runs::is_opaque(run.program()) => is_opaque = true,
            Effect::Run(run) => meaning.relays |= run.program() == "gh",
            Effect::Opaque(_) => is_opaque = true,
            Effect::Read(read) => meaning.relays |= listed("log out output txt", read.path.extension()),

            Effect::Infrastructure(Infrastructure::Plan) => meaning.plans = true,
            // Hooks run checks and formatters.
            Effect::Git(Git::Commit { .. } | Git::Push { .. }) => is_opaque = true,
            Effect::Git(Git::MoveWorkingTree { commits: false }) => {
                (meaning.changes, meaning.brings_changes) = (true, true)
            }
            Effect::Git(Git::MoveWorkingTree { .. } | Git::Stash { .. } | Git::Discard { .. })
            | Effect::Database(_) => meaning.changes = true,
            _ => {}
        }
    }
    if is_opaque {
        meaning.opaque_since = Some(context.event.time_ms.unwrap_or_default());
        meaning.relays = meaning.checks.is_empty();
        meaning.changes |= meaning.checks.is_empty();
    }
    meaning.checks.extend(unseen_checks(call, context));
    // With no id, only this record can tell a call that is made again from a result that arrives twice.
    (meaning != Meaning::default() || call.id.is_none()).then(|| Record::Call(super::key(call), meaning))
}

/// Whether an effect changes what the checks check.
fn is_edit(effect: &Effect, context: &Context<'_>) -> bool {
    const PROSE_AND_OUTPUT: &str =
        "md mdx rst adoc txt log out png svg jpg gif pdf patch diff bak orig tmp gitignore";
    let site = context.site;
    let is_cleanup = |path: &FilePath| matches!(effect, Effect::Delete(_)) && context.ledger.owns(path);
    let is_output = matches!(effect, Effect::Write(write) if write.sources.contains(&Source::Program));
    !is_output
        && effect.changed_paths().any(|path| {
            site.zone(path) == Zone::Workspace
                && !path.is_generated(&site.root)
                && (!listed(PROSE_AND_OUTPUT, path.extension())
                    || listed("CMakeLists requirements", path.stem()))
                && ![".", "tmp/", "temp/"].iter().any(|start| site.relative(path).starts_with(start))
                && !is_cleanup(path)
        })
}

/// Checks may run where the guard cannot see them: in a subagent, a tool server, a terminal or CI.
fn unseen_checks(call: &ToolCall, context: &Context<'_>) -> Option<Check> {
    let runs = || {
        context
            .effects
            .iter()
            .filter_map(|effect| if let Effect::Run(run) = effect { Some(run) } else { None })
    };
    let in_ci = runs().any(runs::looks_at_ci);
    let opens_terminal =
        || call.input.get("tty").is_some() && runs().any(|run| listed("bash sh zsh", run.program()));
    let says = |words: &str| name_words(&call.name).any(|word| listed(words, &word.to_ascii_lowercase()));
    let kind = match context.effects {
        [] if says("agent subagent test tests") || call.name.eq_ignore_ascii_case("task") => CheckKind::Other,
        [] if says("diagnostics lint lints") => CheckKind::Types,
        _ => (in_ci || opens_terminal()).then_some(CheckKind::Other)?,
    };
    let name = if in_ci { "gh" } else { &call.name };
    let receipt = Receipt { in_ci, ..Receipt::pending(kind, excerpt(name), context.ledger.turn().number) };
    Some(Check { receipt, decides_exit: false, alone: false })
}
