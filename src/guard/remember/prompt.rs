//! What the user's own prompt leaves in the ledger.

use crate::analysis::prose::legible;
use crate::analysis::runs::kind_of_line;
use crate::analysis::speech::{Requests, requests};
use crate::digest::Digest;
use crate::ledger::{Deed, Directive, LongText, Record};
use crate::redact::redact;
use crate::report::message::SIGNATURE;
use crate::strings::{excerpt, head, listed, words};
use crate::{Event, Goal, Ledger, Policy, Profile, limits};

pub(super) fn prompt(text: &str, event: &Event, policy: &Policy, ledger: &mut Ledger) {
    if text.trim_start().starts_with(SIGNATURE) || ledger.has_handed_on(opening(text)) {
        return;
    }
    let text = legible(after_slash_command(text));
    let text = redact(&text);
    let said = requests(&text, ledger);
    ledger.record(Record::Prompt(LongText::new(&text)));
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
            directive.permits && directive.deed == Deed::Run && directive.clause.contains("apply")
        };
        if ledger.destructive_plan().is_some() && said.directives.iter().any(applies) {
            ledger.record(Record::Plan(None));
        }
    }
    let is_kept = |directive: &Directive| !directive.permits || may_loosen;
    for directive in said.directives.into_iter().filter(is_kept) {
        ledger.record(Record::Directive(directive));
    }
}

/// What the user wrote after `/fix-issue 123`, if they wrote anything.
fn after_slash_command(text: &str) -> &str {
    let Some((name, rest)) = text.strip_prefix('/').and_then(|text| text.split_once([' ', '\n'])) else {
        return text;
    };
    let is_command =
        name.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_:".contains(&byte)) && !is_said_of_it(rest);
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '#' || c == ' ');
    if is_command && !rest.is_empty() { rest } else { text }
}

/// Whether words go on a sentence that has its subject already, as after a path: "/tests is off limits".
fn is_said_of_it(rest: &str) -> bool {
    const VERBS: &str = "is are was has have must should may can cannot holds contains stays needs and or";
    let mut words = words(rest);
    words.next().is_some_and(|verb| listed(VERBS, verb))
        && !words.next().is_some_and(|next| listed("you we I", next))
}

/// Enough of a text to know it again when a host sends a subagent's task, or a scheduled one, as the user's prompt.
pub(super) fn opening(text: &str) -> Digest {
    Digest::of(head(text.trim(), 200))
}

fn set_goal(text: &str, said: &Requests, ledger: &mut Ledger) {
    let is_check = |command: &&String| kind_of_line(command).is_some();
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
