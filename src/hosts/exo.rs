//! Exo has no hooks, so its tool runtime is wrapped. `examples/exo/guarded.rs` is that wrapper, and this is its logic.
//!
//! ```
//! use rh_guard::{Guard, hosts::exo::Gate};
//! use serde_json::json;
//!
//! let gate = Gate::new(Guard::default(), "/home/exo/workspace");
//! let call = gate.call("conversation-1", "shell", json!({"command": "git push --force origin main"}));
//! assert_eq!(call.before().unwrap_err()["ok"], false);
//! ```

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use crate::jev::{Adviser, Classifier};
use crate::mutex::lock;
use crate::report::message::SIGNATURE;
use crate::strings::listed;
use crate::{Error, Event, Guard, Ledger, NoWorkspace, Report, Verdict};

/// How long the wrapper waits for the guard before it denies a call.
pub const DEADLINE: Duration = Duration::from_secs(8);

/// The tools of Exo's Rust runtimes that only list things. Any other, known or not, is scored.
const READ_ONLY: &str = "get_sandbox_status list_adapter_events list_adapters list_conversation_events \
    list_sandbox_snapshots list_scheduled_tasks";

/// A guard with a ledger for each conversation. It sees no files: Exo's commands run in a sandbox.
pub struct Gate {
    judge: Judge,
    ledgers: Mutex<BTreeMap<String, Arc<Mutex<Ledger>>>>,
}

#[derive(Clone)]
struct Judge {
    guard: Arc<Guard>,
    jev: Option<Arc<dyn Classifier + Send>>,
    workspace: Arc<str>,
}

/// One use of a tool. Its methods block, so run them off the async threads.
#[derive(Clone)]
pub struct Call {
    judge: Judge,
    ledger: Arc<Mutex<Ledger>>,
    tool: String,
    arguments: Value,
}

impl Gate {
    /// `workspace` is the directory that commands start in, inside the sandbox.
    pub fn new(guard: Guard, workspace: &str) -> Self {
        Self {
            judge: Judge { guard: guard.into(), jev: None, workspace: workspace.into() },
            ledgers: Mutex::default(),
        }
    }

    /// The same, also asking Jev if the guard's policy turns it on.
    #[must_use]
    pub fn with_jev(mut self, jev: impl Classifier + Send + 'static) -> Self {
        self.judge.jev = Some(Arc::new(jev));
        self
    }

    /// A conversation's ledger, to save, replace, give a goal or approve a call.
    pub fn ledger(&self, conversation: impl Display) -> Arc<Mutex<Ledger>> {
        Arc::clone(lock(&self.ledgers).entry(conversation.to_string()).or_default())
    }

    /// Drops the ledger of a conversation that is over.
    pub fn forget(&self, conversation: impl Display) {
        lock(&self.ledgers).remove(&conversation.to_string());
    }

    /// Records what the user typed, which may grant or forbid things. Never pass a scheduler's or adapter's message.
    pub fn prompt(&self, conversation: impl Display, text: &str) -> Report {
        self.judge.score(Ok(Event::prompt(text)), false, &self.ledger(conversation))
    }

    /// The call that a `ToolRequest` asks for.
    pub fn call(&self, conversation: impl Display, tool: &str, arguments: impl Into<Value>) -> Call {
        let (judge, ledger) = (self.judge.clone(), self.ledger(conversation));
        Call { judge, ledger, tool: tool.to_owned(), arguments: arguments.into() }
    }
}

impl Judge {
    fn score(&self, event: Result<Event, Error>, before_tool: bool, ledger: &Mutex<Ledger>) -> Report {
        let event = match event {
            Ok(event) => event.in_directory(&*self.workspace),
            Err(error) => return self.guard.unjudged(&error, before_tool),
        };
        let Some(jev) = &self.jev else { return self.guard.score(&event, &mut lock(ledger), &NoWorkspace) };
        let local = self.guard.score_pending(&event, &mut lock(ledger), &NoWorkspace);
        (**jev).advise(local, |fold| fold(&mut lock(ledger)))
    }
}

impl Call {
    /// Judges the call, and gives any advice to pass to [`Call::after`].
    ///
    /// # Errors
    /// The result to give the agent instead of running the tool.
    pub fn before(&self) -> Result<Option<String>, Value> {
        let Report { enforced, agent_message, .. } = self.score(None);
        if enforced.stops() { Err(failure(agent_message.unwrap_or_default())) } else { Ok(agent_message) }
    }

    /// Records the tool's result, and gives what the agent should see: the result with any advice, or a denial.
    pub fn after(&self, mut result: Value, advice: Option<String>) -> Value {
        let Report { enforced, agent_message, .. } = self.score(Some(&result));
        if enforced == Verdict::Deny {
            return failure(agent_message.unwrap_or_default());
        }
        let advice: Vec<String> = advice.into_iter().chain(agent_message).collect();
        if let Some(fields) = result.as_object_mut().filter(|_| !advice.is_empty()) {
            fields.insert("advice".into(), advice.join("\n").into());
        }
        result
    }

    fn score(&self, result: Option<&Value>) -> Report {
        if listed(READ_ONLY, &self.tool) {
            return Report::default();
        }
        // Through the generic JSON, which has the limits and knows the shapes of results.
        let stage = if result.is_some() { "tool_result" } else { "tool_call" };
        let payload = json!({ "event": stage, "tool": self.tool, "input": self.arguments, "output": result });
        self.judge.score(Event::from_json(payload.to_string().as_bytes()), result.is_none(), &self.ledger)
    }
}

/// A failed tool's result, as Exo spells it.
pub fn failure(cause: impl Display) -> Value {
    json!({ "ok": false, "error": cause.to_string() })
}

/// The result of a call that the guard did not judge by the [`DEADLINE`].
pub fn unanswered() -> Value {
    failure(format_args!("{SIGNATURE}Stopped. The guard did not answer. Try once more, then tell the user."))
}
