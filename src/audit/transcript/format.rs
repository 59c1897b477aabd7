//! The formats of log that can be read.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What wrote a transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// A Claude Code session, or the messages of the Claude Agent SDK.
    ClaudeCode,
    /// A Codex rollout.
    Codex,
    /// A Pi session.
    Pi,
    /// A Gemini CLI chat.
    GeminiCli,
    /// Harbor's Agent Trajectory Interchange Format.
    Atif,
    /// A SWE-agent trajectory.
    SweAgent,
    /// A mini-swe-agent trajectory.
    MiniSweAgent,
    /// A list of OpenHands events.
    Openhands,
    /// One sample of an Inspect log.
    Inspect,
    /// A list of OpenAI or Anthropic messages.
    Messages,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
