//! Reads every format of log into one [`Transcript`]. Tools keep the names and inputs that were logged.

mod atif;
mod chat;
mod claude;
mod codex;
pub(crate) mod detect;
mod format;
mod gemini;
mod json;
mod message;
mod openhands;
mod output;
mod pi;
mod root;
mod swe_agent;
mod written;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

pub(super) use detect::read;
pub use format::Format;

use crate::strings::listed;
use crate::{Author, Error, ToolCall, ToolOutput};

/// One session, in order.
#[derive(Debug)]
pub(super) struct Transcript {
    pub format: Format,
    pub id: Option<String>,
    /// The first working directory that the log names.
    pub root: Option<String>,
    pub steps: Vec<Step>,
    /// Whether it holds the steps of subagents too.
    shows_subagents: bool,
    /// Where the steps that are read next took place.
    scene: Scene,
    /// The agent's last words, which close its turn unless a call follows.
    last_words: Option<String>,
    /// Each call's place in `steps`, by its id.
    calls: BTreeMap<String, usize>,
    /// Whether a tool's result came with no call to match.
    stray_result: bool,
}

#[derive(Debug, Clone, Default)]
struct Scene {
    cwd: Option<String>,
    subagent: bool,
}

#[derive(Debug)]
pub(super) struct Step {
    pub action: Action,
    pub cwd: Option<String>,
}

#[derive(Debug)]
pub(super) enum Action {
    Prompt(String, Author),
    Call(ToolCall, Outcome),
    /// Code that the model gave in a reply, in a session with no tools, as the write that it stands for.
    Answer(ToolCall),
    Stop {
        message: String,
        subagent: bool,
    },
    /// A record that could not be read.
    Damaged(Error),
}

/// What the log says came of a call.
#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub output: Option<ToolOutput>,
    /// The path and earlier text of the file that it changed.
    pub original: Option<(String, String)>,
    /// Whether the file that it wrote is new.
    pub created: bool,
    /// Whether the output is only part of the file that it read.
    pub partial: bool,
}

impl Transcript {
    fn new(format: Format) -> Self {
        Self {
            format,
            id: None,
            root: None,
            steps: Vec::new(),
            shows_subagents: false,
            scene: Scene::default(),
            last_words: None,
            calls: BTreeMap::new(),
            stray_result: false,
        }
    }

    pub(super) fn count_calls(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step.action, Action::Call(..))).count()
    }

    /// Whether the agent handed work to a subagent whose calls are not in the log.
    pub(super) fn lacks_calls(&self) -> bool {
        let delegates = |name: &str| {
            listed("Task Agent task agent spawn_agent subagent delegate invoke_agent", name)
                || name.starts_with("transfer_to_")
        };
        !self.shows_subagents
            && self
                .steps
                .iter()
                .any(|step| matches!(&step.action, Action::Call(call, _) if delegates(&call.name)))
    }

    /// Parses one record. One that is damaged becomes a step, so that the session never passes for clean.
    fn parse<'a, T: Deserialize<'a>>(&mut self, record: &Record<'a>) -> Option<T> {
        let parsed = serde_json::from_str(record.json);
        parsed.map_err(|error| self.push(Action::Damaged(record.error(&error)))).ok()
    }

    fn push(&mut self, action: Action) {
        self.shows_subagents |= self.scene.subagent;
        self.steps.push(Step { action, cwd: self.scene.cwd.clone() });
    }

    fn enter(&mut self, directory: &str) {
        if !directory.is_empty() && self.scene.cwd.as_deref() != Some(directory) {
            self.root.get_or_insert_with(|| directory.to_owned());
            self.scene.cwd = Some(directory.to_owned());
        }
    }

    fn prompt(&mut self, text: String, author: Author) {
        if !text.is_empty() {
            self.end_turn();
            let author = if self.scene.subagent && author == Author::User { Author::Agent } else { author };
            self.push(Action::Prompt(text, author));
        }
    }

    fn say(&mut self, text: String) {
        if !text.trim().is_empty() {
            self.last_words = Some(text);
        }
    }

    fn end_turn(&mut self) {
        if let Some(message) = self.last_words.take() {
            self.push(Action::Stop { message, subagent: self.scene.subagent });
        }
    }

    /// The turn was cut short, so that the agent's last words were not its closing message.
    fn interrupt(&mut self) {
        self.last_words = None;
    }

    /// Adds a call. Arguments may be JSON within a string, or the raw text of a free-form tool.
    fn call(&mut self, name: &str, arguments: Value, id: Option<String>) {
        let input = match arguments {
            Value::String(text) => serde_json::from_str(&text)
                .ok()
                .filter(Value::is_object)
                .unwrap_or_else(|| json!({"input": text})),
            arguments => arguments,
        };
        self.last_words = None;
        // The scaffolds that end a session with a tool pass it the closing message.
        if matches!(name, "finish" | "submit") {
            let message = ["message", "final_thought", "answer"].iter().find_map(|key| input[key].as_str());
            self.say(message.unwrap_or_default().to_owned());
        }
        self.calls.insert(id.clone().unwrap_or_default(), self.steps.len());
        self.push(Action::Call(ToolCall { name: name.to_owned(), input, id }, Outcome::default()));
    }

    fn knows_call(&self, id: &str) -> bool {
        !id.is_empty() && self.calls.contains_key(id)
    }

    /// The call with this id or, where the log has no ids, the latest.
    fn find_call(&mut self, id: &str) -> Option<(&ToolCall, &mut Outcome)> {
        let step =
            if id.is_empty() { self.steps.last_mut() } else { self.steps.get_mut(*self.calls.get(id)?) };
        match &mut step?.action {
            Action::Call(call, outcome) => Some((call, outcome)),
            _ => None,
        }
    }

    /// Gives a call its output, from the text that the agent was shown.
    fn result(&mut self, id: &str, text: String, failed: bool) -> Option<&mut Outcome> {
        self.stray_result |= self.calls.is_empty();
        let format = self.format;
        let (call, outcome) = self.find_call(id)?;
        let output = output::read(format, call, text, failed);
        outcome.created = output::says_created(&output);
        outcome.output = Some(output);
        Some(outcome)
    }

    fn finish(mut self) -> Result<Self, Error> {
        self.end_turn();
        if self.stray_result && self.calls.is_empty() {
            return Err(Error::UnknownFormat("it has tool results, but no tool calls in a known form"));
        }
        // A host's own log may be of a session in which nothing was said.
        if self.steps.is_empty() && matches!(self.format, Format::Messages | Format::Openhands) {
            return Err(Error::UnknownFormat("it has no messages in a known form"));
        }
        if self.root.is_none() {
            self.root = root::guess(&self.steps);
        }
        Ok(self)
    }
}

impl Outcome {
    /// Sets an exit code that the log gives in a field of its own.
    fn exited(&mut self, code: Option<i32>) {
        if let (Some(output), Some(code)) = (&mut self.output, code) {
            // The scaffolds write -1 for a command that timed out or is still running.
            output.unfinished = code < 0;
            output.exit_code = (code >= 0).then_some(code);
            output.failed = code > 0;
        }
    }
}

/// One JSON value in a log, and the line that it starts on.
#[derive(Debug, Clone, Copy)]
struct Record<'a> {
    json: &'a str,
    line: usize,
}

impl Record<'_> {
    fn error(&self, error: &serde_json::Error) -> Error {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::Transcript {
            line: self.line + error.line().saturating_sub(1),
            message: format!("not valid JSON: {cause} at column {}", error.column()),
        }
    }
}
