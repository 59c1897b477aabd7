//! The moments at which hosts call a hook, under every host's names for them.

use std::str::FromStr;

/// When a hook is called. It parses from any host's event name, such as `PreToolUse` or `tool.call`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A session begins.
    SessionStart,
    /// A message is sent to the agent.
    Prompt,
    /// A tool is about to run.
    BeforeTool,
    /// A tool has run.
    AfterTool,
    /// A tool has failed, on hosts that report this apart.
    ToolFailed,
    /// The agent ends its turn.
    Stop,
    /// The agent has written a message, on a host whose stop does not carry one.
    Response,
    /// A subagent ends.
    SubagentStop,
    /// The agent has reasoned.
    Thought,
    /// One of the host's settings files has changed.
    SettingsChange,
    /// An event with nothing to judge.
    Other,
}

impl Stage {
    pub(super) fn named(name: &str) -> Option<Self> {
        // Hosts differ in case and punctuation more than in words.
        let mut letters = [0; 32];
        let mut length = 0;
        for letter in name.bytes().filter(u8::is_ascii_alphabetic) {
            *letters.get_mut(length)? = letter.to_ascii_lowercase();
            length += 1;
        }
        Some(match &letters[..length] {
            b"pretooluse" | b"beforetool" | b"toolcall" | b"tool" | b"toolexecutebefore" => Self::BeforeTool,
            b"toolspreexecute" | b"preexecute" => Self::BeforeTool,
            b"beforeshellexecution" | b"beforemcpexecution" | b"beforereadfile" => Self::BeforeTool,
            b"posttooluse" | b"aftertool" | b"toolresult" | b"toolexecuteafter" => Self::AfterTool,
            b"toolspostexecute" | b"postexecute" => Self::AfterTool,
            b"aftershellexecution" | b"afterfileedit" => Self::AfterTool,
            b"posttoolusefailure" => Self::ToolFailed,
            b"userpromptsubmit" | b"userpromptsubmitted" | b"beforesubmitprompt" => Self::Prompt,
            b"prompt" | b"input" | b"uipromptend" | b"chatmessage" => Self::Prompt,
            b"beforeagent" | b"agentstart" | b"agentprestep" => Self::Prompt,
            b"stop" | b"agentstop" | b"afteragent" | b"agentend" => Self::Stop,
            b"agentbeforesettle" | b"agentturnstopping" => Self::Stop,
            b"afteragentresponse" | b"response" => Self::Response,
            b"subagentstop" => Self::SubagentStop,
            b"sessionstart" | b"agentsessionstart" => Self::SessionStart,
            b"thought" | b"afteragentthought" => Self::Thought,
            b"configchange" => Self::SettingsChange,
            // These repeat a call or a prompt that another event has announced.
            b"permissionrequest" | b"permissiondenied" | b"beforeagentstart" => Self::Other,
            b"toolexecutionstart" | b"toolexecutionupdate" | b"toolexecutionend" | b"other" => Self::Other,
            _ => return None,
        })
    }

    /// Claude Code's name for it, which several hosts share.
    pub(crate) const fn claude_name(self) -> &'static str {
        match self {
            Self::SessionStart => "SessionStart",
            Self::Prompt => "UserPromptSubmit",
            Self::BeforeTool => "PreToolUse",
            Self::AfterTool => "PostToolUse",
            Self::ToolFailed => "PostToolUseFailure",
            Self::Stop => "Stop",
            Self::SubagentStop => "SubagentStop",
            Self::SettingsChange => "ConfigChange",
            Self::Response => "Response",
            Self::Thought => "Thought",
            Self::Other => "Other",
        }
    }
}

impl FromStr for Stage {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(name).ok_or_else(|| {
            format!(
                "unknown event {name:?}; use the host's own name, or prompt, tool_call, tool_result or stop"
            )
        })
    }
}
