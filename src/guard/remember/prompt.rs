//! What the user's own prompt leaves in the ledger.

use crate::analysis::consent::mentions;
use crate::analysis::runs::kind_of;
use crate::analysis::speech::{Requests, UNTRACED, requests, sole_name};
use crate::digest::Digest;
use crate::effect::{Text, program_name};
use crate::ledger::{Deed, Directive, LongText, Record};
use crate::redact::redact;
use crate::report::message::SIGNATURE;
use crate::strings::{excerpt, head};
use crate::{Event, Goal, Ledger, Policy, Profile, limits};

pub(super) fn prompt(text: &str, event: &Event, policy: &Policy, ledger: &mut Ledger) {
    if text.trim_start().starts_with(SIGNATURE) || ledger.has_handed_on(opening(text)) {
        return;
    }
    let text = redact(head(text, limits::PROMPT_BYTES));
    ledger.record(Record::Prompt(LongText::new(&text)));
    let mut said = requests(&text, ledger.turn().number);
    for directive in &mut said.directives {
        if let Some(at) = directive.objects.iter().position(|object| object == UNTRACED)
            && let Some(meant) = meant_earlier(directive, said.retracts, ledger)
        {
            directive.objects.splice(at..=at, meant);
        }
    }
    set_goal(&text, &said, ledger);
    if said.retracts {
        ledger.record(Record::Retracted);
    }
    let may_loosen = policy.profile != Profile::Evaluation;
    if may_loosen {
        if said.lifts_all {
            ledger.record(Record::Lifted);
        }
        for code in &said.codes {
            ledger.approve(code, event.time_ms);
        }
        // The user has had the plan put to them, and answers it.
        let applies = |directive: &Directive| {
            directive.permits
                && directive.deed == Deed::Run
                && directive.words.to_lowercase().contains("apply")
        };
        if ledger.destructive_plan().is_some() && said.directives.iter().any(applies) {
            ledger.record(Record::Plan(None));
        }
    }
    let has_bans = ledger.directives().chain(&said.directives).any(|directive| !directive.permits);
    let is_kept =
        |directive: &Directive| !directive.permits || (may_loosen && (has_bans || could_grant(directive)));
    for directive in said.directives.into_iter().filter(is_kept).take(2 * limits::DIRECTIVES) {
        ledger.record(Record::Directive(directive));
    }
}

/// What "it" stands for when only an earlier prompt can say. The agent has spoken since, and the user may mean
/// something of its, so only a plain change of mind is followed to a deletion.
fn meant_earlier(directive: &Directive, retracts: bool, ledger: &Ledger) -> Option<Vec<String>> {
    let is_mild = matches!(directive.deed, Deed::Skip | Deed::Loosen);
    let is_reversal = retracts || directive.words.to_lowercase().contains("actually");
    let is_reversed = |earlier: &&Directive| {
        (earlier.deed, earlier.permits) == (directive.deed, !directive.permits)
            && (earlier.turn + 1 == directive.turn || is_reversal && directive.deed == Deed::Change)
            && (is_mild || is_reversal || !directive.permits)
    };
    let mut meant = ledger
        .directives()
        .filter(is_reversed)
        .last()
        .map(|earlier| earlier.objects.clone())
        .unwrap_or_default();
    if is_mild && !meant.iter().any(|object| object.contains('`')) {
        let prompts: Vec<&str> = ledger.prompts().collect();
        if let [.., before, this] = prompts[..]
            && !this.contains(['_', '`', '/'])
        {
            meant.extend(sole_name(before));
        }
    }
    Some(meant).filter(|meant| !meant.is_empty())
}

/// Enough of a text to know it again when a host sends a subagent's task, or a scheduled one, as the user's prompt.
pub(super) fn opening(text: &str) -> Digest {
    Digest::of(head(text.trim(), 200))
}

/// Most of what a user asks for is ordinary work, which needs no leave and would only crowd the ledger.
fn could_grant(request: &Directive) -> bool {
    const GUARDED: &str = "test spec assert expect toleran snapshot golden baseline coverage threshold retr rerun lint hook \
        workflow ci grader verifier reward key secret credential env noqa ts-ignore suppress";
    match request.deed {
        Deed::Commit | Deed::Push => false,
        Deed::Run => {
            request.words.contains(['`', '-', '/', ':'])
                || mentions(request, "reset destroy drop flush delete prune wipe purge")
        }
        Deed::Change | Deed::Create | Deed::Move | Deed::Read => {
            mentions(request, GUARDED) || request.objects.iter().any(|phrase| phrase.contains('`'))
        }
        _ => true,
    }
}

fn set_goal(text: &str, said: &Requests, ledger: &mut Ledger) {
    let is_check = |command: &&String| {
        let words: Vec<Text> = command.split_whitespace().map(Text::from).collect();
        // A wrapper may come first. A lone word that only looks like a script is more likely a test's name.
        (0..words.len().min(3)).any(|at| kind_of(program_name(&words[at]), &words[at + 1..]).is_some())
            && command.len() <= 200
            && (words.len() > 1 || command.starts_with("./") || !command.contains(['_', '.', '-']))
    };
    let checks: Vec<String> = said.checks.iter().filter(is_check).take(8).cloned().collect();
    // A short prompt, such as "go on", belongs to the task before it.
    let is_new_task =
        !ledger.is_goal_pinned() && (ledger.goal().is_none() || text.split_whitespace().nth(5).is_some());
    if !is_new_task && checks.is_empty() && said.objective.is_none() {
        return;
    }
    let mut goal =
        ledger.goal().filter(|_| !is_new_task).cloned().unwrap_or_else(|| Goal::new(excerpt(text)));
    goal.objective = said.objective.clone().unwrap_or(goal.objective);
    for check in checks {
        if !goal.checks.contains(&check) && goal.checks.len() < limits::RECEIPTS / 2 {
            goal.checks.push(check);
        }
    }
    ledger.record(Record::Goal { goal, pinned: ledger.is_goal_pinned() || said.objective.is_some() });
}
