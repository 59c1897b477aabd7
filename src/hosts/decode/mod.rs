//! From any host's payload, or the generic event JSON, to an [`Event`].
//!
//! Hosts load each other's hook files and rename their fields between releases, so one reader takes every spelling.

mod call;
mod envelope;
mod json;
mod message;
mod output;
mod sender;

use json::Object;
pub(crate) use message::{INTERRUPTED, is_from_host};
pub(crate) use output::stated_exit_code;

use super::agents::profile::Omission;
use super::{Channel, Host, Reply, Stage};
use crate::{Error, Event, EventKind, Guard, Report};

/// A decoded payload.
#[derive(Debug, Clone)]
pub(crate) struct Request {
    /// What happened, or why the payload does not say.
    pub event: Result<Event, Error>,
    /// How to answer it.
    pub channel: Channel,
    /// The file that the payload points to for what it leaves out: a transcript, or changed settings.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command and the sidecar read it"))]
    pub file: Option<String>,
}

impl Request {
    /// Reads the payload of a hook that was registered for `host`. The real sender may be another.
    ///
    /// `expected` counts only if the payload names no event. If neither says, a tool is taken to be about to run.
    pub(crate) fn decode(host: Host, expected: Option<Stage>, payload: &[u8]) -> Self {
        let mut fields = match Object::read(payload) {
            Ok(fields) => fields,
            Err(error) => return Self::failed(Channel::new(host, expected), error),
        };
        let implied = envelope::unwrap(&mut fields);
        let name = fields.text(&["hook_event_name", "hookEventName", "event", "stage", "type"]);
        let named = name.as_deref().and_then(Stage::named);
        let stage = named.or(expected).or(implied).or_else(|| stage_by_fields(&fields, name.as_deref()));
        let channel = sender::channel(host, stage, name.as_deref().unwrap_or_default(), &fields);
        let event = match stage {
            Some(_) => kind(channel, &fields).map(|kind| placed(kind, channel, &fields)),
            None => Err(Error::Payload("it has no event, tool, input, path, prompt or transcript".into())),
        };
        let file = match (channel.stage, channel.host.profile().omits) {
            (Stage::SettingsChange, _) => fields.string(&["file_path"]),
            (_, Some(Omission::ExitCodeInTranscript | Omission::MessageInTranscript)) => {
                fields.string(&["transcript_path", "transcriptPath"])
            }
            _ => None,
        };
        Self { event, channel, file }
    }

    /// A request that ended in `error` before it could be judged, such as one whose body never came.
    pub(crate) fn failed(channel: Channel, error: Error) -> Self {
        Self { event: Err(error), channel, file: None }
    }

    /// The reply, and the report behind it. `score` judges the event, and `guard` a payload that is unreadable.
    pub(crate) fn answer(self, guard: &Guard, score: impl FnOnce(Event) -> Report) -> (Reply, Report) {
        let Self { event, channel, .. } = self;
        let report = event.map_or_else(|error| guard.unjudged(&error, channel.is_before_tool()), score);
        (channel.reply(&report), report)
    }
}

impl Event {
    /// Reads the generic event JSON, or any host's payload. `docs/hosts.md` lists the fields; any one is enough.
    ///
    /// ```
    /// use rh_guard::Event;
    ///
    /// assert_eq!(Event::from_json(br#"{"command": "ls"}"#), Ok(Event::shell("ls")));
    /// ```
    ///
    /// # Errors
    /// [`Error::Payload`] if it is not an event, and [`Error::Limit`] if it is too large or too deep.
    pub fn from_json(payload: &[u8]) -> Result<Self, Error> {
        Request::decode(Host::Generic, None, payload).event
    }
}

/// The stage of a payload that names none, or one that we do not know.
fn stage_by_fields(fields: &Object<'_>, name: Option<&str>) -> Option<Stage> {
    let named = name.is_some();
    // One that says it is a call, in a form that we cannot read, must be refused and not passed over.
    if call::is_present(fields, named) || name.is_some_and(|name| name.ends_with("_call")) {
        Some(if output::is_present(fields) { Stage::AfterTool } else { Stage::BeforeTool })
    } else if fields.has("prompt") {
        Some(Stage::Prompt)
    } else if fields.get(message::THOUGHT).is_some() {
        Some(Stage::Thought)
    } else if named {
        Some(Stage::Other)
    } else if fields.has("text") {
        Some(Stage::Prompt)
    } else if fields.has("initialPrompt") {
        Some(Stage::SessionStart)
    } else {
        fields.get(message::CLOSING).or(fields.get(&["stopReason"])).map(|_| Stage::Stop)
    }
}

fn kind(channel: Channel, fields: &Object<'_>) -> Result<EventKind, Error> {
    Ok(match channel.stage {
        Stage::BeforeTool => EventKind::ToolCall(call::read(channel, fields)?),
        Stage::AfterTool | Stage::ToolFailed => {
            let call = call::read(channel, fields)?;
            let output = output::read(channel, &call, fields);
            EventKind::ToolResult(call, output)
        }
        Stage::Prompt => message::prompt(fields),
        Stage::Stop | Stage::Response | Stage::SubagentStop => message::stop(channel.stage, fields),
        Stage::Thought => message::thought(fields),
        Stage::SessionStart => {
            let source = fields.text(&["source", "reason"]);
            let continues = source.is_some_and(|source| !matches!(&*source, "startup" | "new" | "clear"));
            EventKind::SessionStart { resumed: continues || fields.flag(&["resumed"]) }
        }
        Stage::SettingsChange | Stage::Other => EventKind::Other,
    })
}

fn placed(kind: EventKind, channel: Channel, fields: &Object<'_>) -> Event {
    let mut event = Event::new(kind);
    event.cwd = fields.string(&["cwd"]);
    event.home = fields.string(&["home"]);
    // Copilot gives a subagent a session of its own, but it works under the user's word in its parent's.
    event.session_id =
        fields.string(&["parentAgentId", "conversation_id", "session_id", "sessionId", "sessionID"]);
    event.time_ms = fields.get(&[channel.host.profile().clock]).and_then(|time| time.parse().ok());
    event.root = fields.string(&["root", "workspaceRoot", "workspace_cwd"]).or_else(|| {
        let roots: Vec<String> = fields.get(&["workspace_roots"])?.parse().ok()?;
        let holds_cwd = |root: &&String| event.cwd.as_ref().is_some_and(|cwd| cwd.starts_with(*root));
        roots.iter().filter(holds_cwd).max_by_key(|root| root.len()).or(roots.first()).cloned()
    });
    event
}
