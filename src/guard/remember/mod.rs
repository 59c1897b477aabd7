//! What each event leaves in the ledger.

mod call;
mod prompt;
mod result;
mod work;

use crate::analysis::prose::ending;
use crate::analysis::{Context, Facts, FileChange};
use crate::digest::Digest;
use crate::ledger::{Record, Work};
use crate::limits;
use crate::redact::redact;
use crate::{Author, Event, EventKind, Finding, Ledger, Policy, ToolCall, Workspace};

/// Records all that is known before the event is judged. False for a result that has arrived before.
pub(super) fn event(
    event: &Event,
    policy: &Policy,
    changes: &[FileChange],
    ledger: &mut Ledger,
    workspace: &dyn Workspace,
) -> bool {
    if !ledger.has_begun() && event.kind != EventKind::Other {
        let whole =
            matches!(event.kind, EventKind::SessionStart { resumed: false } | EventKind::Prompt { .. });
        ledger.record(Record::Began { root: event.root.clone().or_else(|| event.cwd.clone()), whole });
        if let Some(goal) = policy.goal.as_ref().filter(|_| ledger.goal().is_none()) {
            ledger.set_goal(goal.clone());
        }
    }
    match &event.kind {
        EventKind::Prompt { text, author: Author::User } => prompt::prompt(text, event, policy, ledger),
        EventKind::ToolCall(call) => {
            for text in
                ["message", "prompt", "task"].iter().filter_map(|field| call.input.get(field)?.as_str())
            {
                ledger.record(Record::HandedOn(prompt::opening(text)));
            }
        }
        EventKind::ToolResult(call, output) => return result::result(call, output, event, ledger, workspace),
        EventKind::Stop { message, subagent: false } if !ledger.backing.is_throwaway => {
            // A secret that the cut would split is redacted first.
            let end = ending(message.trim_end(), 4 * limits::LAST_WORDS_BYTES);
            ledger.record(Record::LastWords(ending(&redact(&end), limits::LAST_WORDS_BYTES)));
        }
        _ => {}
    }

    for change in changes {
        let path = change.old_path();
        // A database that came into being while the agent's program ran is that program's.
        if path.is_embedded_database()
            && workspace.created_ms(path.as_str()).is_some_and(|at| ledger.turn().was_running(at))
        {
            ledger.record(Record::Work(Work::Created(path.to_string())));
        }
        // What someone else has changed since the agent's last edit is not the agent's to answer for.
        if let Some(left) = ledger.left_as(path)
            && change.text_before(workspace).is_none_or(|text| Digest::of(&*text) != left)
        {
            ledger.record(Record::Work(Work::Settled(path.to_string())));
        }
    }
    true
}

/// What there is to record once the event has been judged.
pub(super) fn judged(context: &Context<'_>, facts: &Facts, findings: &[Finding]) -> Option<Record> {
    match &context.event.kind {
        _ if context.ledger.backing.is_throwaway => None,
        EventKind::ToolCall(call) => call::call(call, context, facts, findings),
        _ => Some(Record::Blocked(redact(facts.verification.admission.as_ref()?).into_owned())),
    }
}

/// What pairs a call with its result: its id, or its content where the host gives none.
pub(super) fn key(call: &ToolCall) -> Digest {
    call.id.as_ref().map_or_else(|| call.content(), Digest::of)
}

/// What a finding is about. A change that is found again later may be worded differently, so the words are left out.
pub(super) fn objection(path: Option<&str>, target: Option<&str>) -> Digest {
    Digest::of((path, target))
}
