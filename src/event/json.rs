//! Reads an event from JSON.

use serde_json::Value;

use super::{Event, EventKind, ToolCall, ToolOutput};
use crate::{Error, limits};

impl Event {
    /// Reads a hook payload.
    ///
    /// # Errors
    /// [`Error::Payload`] if it is not a JSON object, and [`Error::Limit`] if it is too large.
    pub fn from_json(payload: &[u8]) -> Result<Self, Error> {
        limits::PAYLOAD_BYTES.check(payload.len())?;
        let mut json: Value =
            serde_json::from_slice(payload).map_err(|error| Error::Payload(error.to_string()))?;
        let input = json.get_mut("tool_input").map(Value::take).unwrap_or_default();
        let text = |pointer: &str| json.pointer(pointer).and_then(Value::as_str).map(str::to_owned);
        let call = ToolCall { name: text("/tool_name").unwrap_or_default(), input, id: text("/tool_use_id") };
        let mut event = match text("/hook_event_name").as_deref() {
            Some("UserPromptSubmit") => Self::prompt(text("/prompt").unwrap_or_default()),
            Some("Stop") => Self::stop(text("/last_assistant_message").unwrap_or_default()),
            Some("PostToolUse") => {
                let output = ToolOutput::new(text("/tool_response/stdout").unwrap_or_default(), Some(0));
                Self::new(EventKind::ToolResult(call, output))
            }
            Some("PostToolUseFailure") => {
                let output = ToolOutput::new(text("/error").unwrap_or_default(), Some(1));
                Self::new(EventKind::ToolResult(call, output))
            }
            _ => Self::new(EventKind::ToolCall(call)),
        };
        event.cwd = text("/cwd");
        event.session_id = text("/session_id");
        Ok(event)
    }
}
