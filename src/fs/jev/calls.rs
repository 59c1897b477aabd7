//! What the MCP server and the plugins pass on from an agent: a tool call by name with JSON in and out, and triage.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::meter::{Asker, Metered};
use super::{Jev, Window};
use crate::jev::tools::{self, Tool};
use crate::jev::{Cause, Error, Settings};
use crate::limits;
use crate::strings::{excerpt, without_bom};

/// A tool's result, both ways.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct ToolResult {
    /// For a person or a model to read.
    pub text: String,
    /// The same as a JSON object.
    pub data: Box<RawValue>,
}

impl ToolResult {
    pub(crate) fn of(result: &(impl Display + Serialize)) -> Self {
        Self { text: result.to_string(), data: serde_json::value::to_raw_value(result).unwrap_or_default() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UsageInput {
    #[serde(default)]
    window: Window,
}

impl Jev {
    /// The settings in force.
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Advice for the agent on the user's message, if the user has turned triage on and a tool suits it.
    pub(crate) fn triage(&self, message: &str, session: Option<&str>) -> Result<Option<String>, Error> {
        let jev = Metered { jev: self, asker: Asker::Triage, session };
        if self.settings.triage { tools::triage(&jev, message) } else { Ok(None) }
    }

    /// Runs a tool on its JSON arguments. Everything in the result is fit for an agent to see.
    ///
    /// # Errors
    /// Invalid arguments, a missing key, a spent budget or a failed request.
    pub(crate) fn call(
        &self,
        tool: Tool,
        arguments: &str,
        session: Option<&str>,
    ) -> Result<ToolResult, Error> {
        let jev = &self.metered(tool.name(), session);
        Ok(match tool {
            Tool::Decision => ToolResult::of(&tools::decision(jev, &parse(arguments)?)?),
            Tool::Choose => ToolResult::of(&tools::choose(jev, &parse(arguments)?)?),
            Tool::Batch => ToolResult::of(&tools::batch(jev, &parse(arguments)?)?),
            Tool::Verify => ToolResult::of(&tools::verify(jev, &parse(arguments)?)?),
            Tool::Usage => ToolResult::of(&self.usage(parse::<UsageInput>(arguments)?.window, session)?),
            Tool::Overview => ToolResult::of(&self.overview()?),
            Tool::GuardStatus => ToolResult::of(&self.guard_status()?),
        })
    }
}

/// Blank arguments are an empty object.
pub(crate) fn parse<T: DeserializeOwned>(arguments: &str) -> Result<T, Error> {
    let invalid = |error: &dyn Display| Error::new(Cause::Input, excerpt(&error.to_string()));
    limits::PAYLOAD_BYTES.check(arguments.len()).map_err(|error| invalid(&error))?;
    let arguments = without_bom(arguments).trim();
    serde_json::from_str(if arguments.is_empty() { "{}" } else { arguments }).map_err(|error| invalid(&error))
}
