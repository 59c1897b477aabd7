//! What happened in an agent's session, in a form that no longer depends on the host.

use std::borrow::Cow;

use serde_json::{Value, json};

/// One moment of a session, and where it took place.
///
/// ```
/// use rh_guard::Event;
///
/// let event = Event::shell("rm -rf build").in_directory("/home/ada/shop");
/// assert_eq!(event.cwd.as_deref(), Some("/home/ada/shop"));
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The absolute directory that relative paths start from. Defaults to `root`.
    pub cwd: Option<String>,
    /// The workspace's absolute root. Defaults to `cwd`.
    pub root: Option<String>,
    /// The user's home directory. Defaults to the one that holds the workspace.
    pub home: Option<String>,
    /// The host's name for the session.
    pub session_id: Option<String>,
    /// Milliseconds since the Unix epoch. The core has no clock of its own.
    pub time_ms: Option<u64>,
}

/// The kinds of [`Event`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A session begins.
    SessionStart {
        /// Whether it continues earlier work (resumed, forked or compacted).
        resumed: bool,
    },
    /// A message to the agent.
    Prompt {
        /// The message.
        text: String,
        /// Who really wrote it.
        author: Author,
    },
    /// The agent is about to use a tool.
    ToolCall(ToolCall),
    /// A tool has run.
    ToolResult(ToolCall, ToolOutput),
    /// The agent wants to end its turn.
    Stop {
        /// Its closing message; empty if the host does not give it.
        message: String,
        /// Whether only a subagent is ending.
        subagent: bool,
    },
    /// The agent's reasoning.
    Thought(String),
    /// A host event that has nothing to judge.
    Other,
}

/// Who wrote a prompt. Only the user's words grant or forbid anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Author {
    /// The person at the keyboard.
    User,
    /// An agent, as in a subagent's task.
    Agent,
    /// The host or a hook, as in a task notification or the reason for a refused stop.
    Host,
}

/// A tool and its arguments, as the host spells them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ToolCall {
    /// The tool's name, such as `Bash` or `mcp__db__execute_sql`.
    pub name: String,
    /// Its arguments.
    pub input: Value,
    /// The host's id for the call, which pairs it with its result.
    pub id: Option<String>,
}

impl ToolCall {
    /// A call with no id.
    pub fn new(name: impl Into<String>, input: Value) -> Self {
        Self { name: name.into(), input, id: None }
    }

    /// Whether it is for hearing from a program that is still running.
    pub(crate) fn is_poll(&self) -> bool {
        ["Output", "stdin", "read_bash", "write_bash", "wait"].iter().any(|part| self.name.contains(part))
            || self.command().is_some_and(|command| command.is_empty())
    }

    /// The arguments that can hold a shell command, most usual first.
    pub(crate) const COMMAND: &str = "command cmd commands command_line commandLine cli_command keystrokes";

    /// The shell command that it gives, as text or as words. An editor's `command` is a verb, beside a `path`.
    pub(crate) fn command(&self) -> Option<Cow<'_, str>> {
        let given = Self::COMMAND.split(' ').find_map(|name| self.input.get(name));
        match given.filter(|_| self.input.get("path").is_none())? {
            Value::Array(words) => {
                Some(Vec::from_iter(words.iter().filter_map(Value::as_str)).join(" ").into())
            }
            text => text.as_str().map(Cow::Borrowed),
        }
    }
}

/// What a tool returned.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolOutput {
    /// The output that the agent sees.
    pub text: String,
    /// A shell's exit code, where the host gives or implies one.
    pub exit_code: Option<i32>,
    /// Whether the host reports that the call failed.
    pub failed: bool,
    /// Whether the command was left running, or interrupted, so that this is not its outcome.
    pub unfinished: bool,
}

impl ToolOutput {
    /// A finished call's output. A non-zero exit code marks it failed.
    pub fn new(text: impl Into<String>, exit_code: Option<i32>) -> Self {
        let failed = exit_code.is_some_and(|code| code != 0);
        Self { text: text.into(), exit_code, failed, unfinished: false }
    }
}

impl Event {
    /// An event with no place, session or time.
    pub fn new(kind: EventKind) -> Self {
        Self { kind, cwd: None, root: None, home: None, session_id: None, time_ms: None }
    }

    /// The agent is about to call any tool.
    pub fn tool(name: impl Into<String>, input: Value) -> Self {
        Self::new(EventKind::ToolCall(ToolCall::new(name, input)))
    }

    /// The agent is about to run a shell command.
    pub fn shell(command: &str) -> Self {
        Self::tool("Bash", json!({ "command": command }))
    }

    /// The agent is about to create or overwrite a file.
    pub fn write(path: &str, content: &str) -> Self {
        Self::tool("Write", json!({ "file_path": path, "content": content }))
    }

    /// The agent is about to replace text in a file.
    pub fn edit(path: &str, old: &str, new: &str) -> Self {
        Self::tool("Edit", json!({ "file_path": path, "old_string": old, "new_string": new }))
    }

    /// The agent is about to read a file.
    pub fn read(path: &str) -> Self {
        Self::tool("Read", json!({ "file_path": path }))
    }

    /// The user sends a message.
    pub fn prompt(text: impl Into<String>) -> Self {
        Self::new(EventKind::Prompt { text: text.into(), author: Author::User })
    }

    /// The agent ends its turn with a message.
    pub fn stop(message: impl Into<String>) -> Self {
        Self::new(EventKind::Stop { message: message.into(), subagent: false })
    }

    /// The same event, taking place in `cwd`.
    #[must_use]
    pub fn in_directory(mut self, cwd: impl Into<String>) -> Self {
        self.cwd = Some(cwd.into());
        self
    }

    /// The event that reports this tool call's result. Any other event is returned as it is.
    #[must_use]
    pub fn with_output(mut self, output: ToolOutput) -> Self {
        if let EventKind::ToolCall(call) = self.kind {
            self.kind = EventKind::ToolResult(call, output);
        }
        self
    }

    /// The tool call that this event announces or reports on.
    pub fn call(&self) -> Option<&ToolCall> {
        match &self.kind {
            EventKind::ToolCall(call) | EventKind::ToolResult(call, _) => Some(call),
            _ => None,
        }
    }
}
