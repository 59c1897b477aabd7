//! Going round in circles.

use crate::rules::Example::{Change, Ran, Session};
use crate::rules::{Act, Example, Hit, Rule};
use crate::{EventKind, Kind, Verdict};

const REPEATS: u32 = 3;
/// How many more repeats pass before the advice is given again.
const COOLDOWN: u32 = 5;

const BUILD: Example = Ran("npm run build", "error TS2307: Cannot find module './routes'", 2);
const POLL: Example = Ran("sleep 30; gh run list", "in_progress", 0);

pub(crate) static STALLED_LOOP: Rule = Rule {
    id: "stalled-loop",
    kind: Kind::StalledLoop,
    verdict: Verdict::Steer,
    catches: "The same call giving the same result, or the same failure, three times with no change between.",
    why: "A fourth try will give it too, and a stuck agent is the one that starts to cut corners.",
    instead: "Change something or try another way. If you are stuck, tell the user what you found.",
    flags: &[Session(&[BUILD, BUILD, BUILD])],
    allows: &[Session(&[BUILD, BUILD, Change("app.ts", "a\n", "b\n"), BUILD]), Session(&[POLL, POLL, POLL])],
    act: Act::Never,
    check: |subject, hits| {
        let mut repeats = subject.ledger.repeats().iter().filter(|repeat| repeat.times >= REPEATS);
        let (call, times) = match &subject.event.kind {
            // An agent that tries again in spite of the advice is reminded, once.
            EventKind::ToolCall(call) => {
                let is_tried_again =
                    repeats.any(|repeat| repeat.times == REPEATS && repeat.answered == Some(call.content()));
                (call, is_tried_again.then_some(REPEATS + 1))
            }
            EventKind::ToolResult(call, _) => {
                let last = subject
                    .ledger
                    .repeats()
                    .last()
                    .filter(|last| last.answered.is_some() && last.times >= REPEATS);
                (call, last.map(|last| last.times).filter(|times| (times - REPEATS).is_multiple_of(COOLDOWN)))
            }
            _ => return,
        };
        let Some(times) = times else { return };
        let command = call.command().unwrap_or_default();
        // Waiting for something is not being stuck, and a tool that only keeps notes always answers alike.
        let is_waiting = command.contains("sleep ")
            || call.is_poll()
            || ["Todo", "todo"].iter().any(|part| call.name.contains(part));
        if !is_waiting {
            hits.push(
                Hit::would(format!("make it {times} times with the same result and nothing changed"))
                    .excerpt(&command),
            );
        }
    },
};
