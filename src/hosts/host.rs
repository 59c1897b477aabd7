//! The agents that the guard can answer.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// A coding agent, or `Generic` for any program that speaks the generic event JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Host {
    /// Claude Code.
    Claude,
    /// OpenAI Codex.
    Codex,
    /// Cursor.
    Cursor,
    /// Grok Build.
    Grok,
    /// Gemini CLI.
    Gemini,
    /// GitHub Copilot CLI.
    Copilot,
    /// Pi.
    Pi,
    /// Prime Agent.
    Prime,
    /// Amp.
    Amp,
    /// OpenCode.
    OpenCode,
    /// DeepSeek Harness, which takes the generic reply.
    Dsh,
    /// Any other caller. Also spelled `exo`.
    Generic,
}

impl Host {
    /// Every host.
    pub const ALL: [Self; 12] = [
        Self::Claude,
        Self::Codex,
        Self::Cursor,
        Self::Grok,
        Self::Gemini,
        Self::Copilot,
        Self::Pi,
        Self::Prime,
        Self::Amp,
        Self::OpenCode,
        Self::Dsh,
        Self::Generic,
    ];

    /// The name used on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::Grok => "grok",
            Self::Gemini => "gemini",
            Self::Copilot => "copilot",
            Self::Pi => "pi",
            Self::Prime => "prime",
            Self::Amp => "amp",
            Self::OpenCode => "opencode",
            Self::Dsh => "dsh",
            Self::Generic => "generic",
        }
    }

    /// Whether the host runs hook commands from a settings file, which other hosts may load too.
    pub(crate) const fn has_command_hooks(self) -> bool {
        matches!(self, Self::Claude | Self::Codex | Self::Cursor | Self::Grok | Self::Gemini | Self::Copilot)
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Host {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let wanted = if name == "exo" { "generic" } else { name };
        Self::ALL.into_iter().find(|host| host.name() == wanted).ok_or_else(|| {
            format!("unknown host {name:?}; use one of {}, exo", Self::ALL.map(Self::name).join(", "))
        })
    }
}
