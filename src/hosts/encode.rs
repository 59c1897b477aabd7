//! From a [`Report`] to a host's reply.
//!
//! No reply is portable: a key that one host needs makes another run the tool. None grants a permission.

use serde_json::{Value, json};

use super::{Host, Stage};
use crate::{Report, Verdict};

/// What a hook command prints, and how it exits. Over HTTP, `stdout` is the body.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// One line of JSON, or nothing.
    pub stdout: String,
    /// The reason, for hosts that read it there.
    pub stderr: String,
    /// 2 where that is how the host is told to stop a call, otherwise 0.
    pub exit_code: u8,
}

/// Who is waiting for a reply, and at what moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Channel {
    /// The host whose form of reply is wanted.
    pub host: Host,
    /// The event that is being answered.
    pub stage: Stage,
    /// Who wrote the payload. It differs from `host` behind a bridge, and for a caller that relays payloads.
    pub(crate) sender: Host,
    /// Whether the host will put an ask to the user, and block the call if nobody answers.
    pub(crate) can_ask: bool,
}

/// What a report calls for at one stage, in no host's words.
#[derive(Clone, Copy)]
enum Answer<'a> {
    Nothing,
    /// Text for the agent, which goes on.
    Advise(&'a str),
    /// A question for the user about a call.
    Ask(&'a str),
    /// Stop the call.
    Deny(&'a str),
    /// Refuse a stop, a result or a change of settings.
    Refuse(&'a str),
}

impl Channel {
    /// The channel for a payload that could not be read. With no stage, a tool is taken to be about to run.
    pub fn new(host: Host, stage: Option<Stage>) -> Self {
        Self { host, stage: stage.unwrap_or(Stage::BeforeTool), sender: host, can_ask: false }
    }

    /// Whether a tool is about to run, so that a failure to judge it must stop it.
    pub fn is_before_tool(self) -> bool {
        self.stage == Stage::BeforeTool
    }

    /// Whether the host drops advice given now, and passes it on only with a tool's result.
    #[cfg(feature = "fs")]
    pub(crate) fn drops_advice(self) -> bool {
        match (self.host, self.stage) {
            (Host::Cursor | Host::Copilot, Stage::Prompt | Stage::BeforeTool) => true,
            (host, Stage::BeforeTool) => host == Host::Gemini || self.is_bridged(),
            _ => false,
        }
    }

    /// Whether advice that was dropped earlier could be given now.
    #[cfg(feature = "fs")]
    pub(crate) fn takes_held_advice(self) -> bool {
        self.stage == Stage::AfterTool && Self { stage: Stage::BeforeTool, ..self }.drops_advice()
    }

    /// Whether this is DSH, running a hook that was written for another host.
    pub(crate) fn is_bridged(self) -> bool {
        self.sender == Host::Dsh && self.host.has_command_hooks()
    }

    /// Puts a report in the host's own form. The agent is shown only the report's `agent_message`.
    pub fn reply(self, report: &Report) -> Reply {
        let question =
            (self.can_ask && report.enforced == Verdict::Ask).then(|| without_code(report)).flatten();
        let text = report.agent_message.as_deref().unwrap_or("rh-guard: Stopped.");
        let mut notice = report.user_message.clone();
        let answer = match (report.enforced, self.stage) {
            (Verdict::Allow, _) | (_, Stage::Thought | Stage::Response | Stage::Other) => Answer::Nothing,
            (Verdict::Steer, Stage::Stop | Stage::SubagentStop | Stage::SettingsChange) => {
                // Any text for the agent would make it go on, so the user is told instead.
                notice = Some(notice.map_or_else(|| text.to_owned(), |notice| format!("{text}\n{notice}")));
                Answer::Nothing
            }
            (Verdict::Steer, _) | (_, Stage::Prompt | Stage::SessionStart | Stage::ToolFailed) => {
                Answer::Advise(text)
            }
            (_, Stage::BeforeTool) => question.as_deref().map_or(Answer::Deny(text), Answer::Ask),
            // On these hosts a refusal replaces the tool's output, which only a denial is worth.
            (Verdict::Ask, Stage::AfterTool) if self.host != Host::Claude => Answer::Advise(text),
            _ => Answer::Refuse(text),
        };
        let mut body = match self.host {
            Host::Claude | Host::Codex => claude(self.stage, answer),
            Host::Grok => grok(self.stage, answer),
            Host::Gemini => gemini(self.stage, answer),
            Host::Cursor => cursor(self.stage, answer),
            Host::Copilot => copilot(self.stage, answer),
            Host::Amp => amp(self.stage, answer, text),
            Host::Pi | Host::Prime | Host::OpenCode => plugin(answer, text),
            Host::Dsh | Host::Generic => generic(answer, text),
        };
        let mut reply = Reply::default();
        match (notice, self.notice_key()) {
            (Some(notice), Some(key)) if body.get(key).is_none() => body[key] = notice.into(),
            (Some(notice), _) => reply.stderr = notice + "\n",
            (None, _) => {}
        }
        if let (Answer::Deny(reason), Host::Codex | Host::Grok | Host::Dsh | Host::Generic)
        | (Answer::Refuse(reason), Host::Dsh | Host::Generic) = (answer, self.host)
        {
            (reply.stderr, reply.exit_code) = (format!("{reason}\n"), 2);
        }
        if !body.is_null() {
            reply.stdout = format!("{body}\n");
        }
        reply
    }

    /// The member that the host shows to the user alone.
    fn notice_key(self) -> Option<&'static str> {
        match (self.host, self.stage) {
            (Host::Claude | Host::Codex | Host::Gemini | Host::Grok, _) => Some("systemMessage"),
            (Host::Cursor, Stage::BeforeTool | Stage::Prompt) => Some("user_message"),
            (Host::Cursor | Host::Copilot, _) => None,
            _ => Some("notice"),
        }
    }
}

/// The text of an ask for a host that puts it to the user itself.
fn without_code(report: &Report) -> Option<String> {
    let mut report = Report { approval_code: None, ..report.clone() };
    report.conclude();
    report.agent_message
}

fn context(event: &str, text: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
}

fn claude(stage: Stage, answer: Answer<'_>) -> Value {
    let decision = |decision: &str, reason: &str| {
        json!({"hookSpecificOutput": {
            "hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason,
        }})
    };
    match answer {
        Answer::Nothing => Value::Null,
        Answer::Advise(text) => context(stage.claude_name(), text),
        Answer::Ask(reason) => decision("ask", reason),
        Answer::Deny(reason) => decision("deny", reason),
        Answer::Refuse(reason) => json!({"decision": "block", "reason": reason}),
    }
}

fn grok(stage: Stage, answer: Answer<'_>) -> Value {
    match (answer, stage) {
        (Answer::Deny(reason), _) => json!({"decision": "deny", "reason": reason}),
        (Answer::Refuse(text), Stage::AfterTool) => claude(stage, Answer::Advise(text)),
        _ => claude(stage, answer),
    }
}

fn gemini(stage: Stage, answer: Answer<'_>) -> Value {
    match answer {
        Answer::Nothing => Value::Null,
        Answer::Advise(text) => context(stage.gemini_name(), text),
        Answer::Ask(reason) | Answer::Deny(reason) | Answer::Refuse(reason) => {
            json!({"decision": "deny", "reason": reason})
        }
    }
}

/// With `failClosed`, silence blocks, so every reply is an object.
fn cursor(stage: Stage, answer: Answer<'_>) -> Value {
    let permission =
        |word: &str, text: &str| json!({"permission": word, "user_message": text, "agent_message": text});
    match (answer, stage) {
        (Answer::Ask(text), _) => permission("ask", text),
        (Answer::Deny(text), _) => permission("deny", text),
        (Answer::Advise(text), Stage::BeforeTool) => json!({"permission": "allow", "agent_message": text}),
        (_, Stage::BeforeTool) => json!({"permission": "allow"}),
        (Answer::Advise(text), Stage::Prompt) => json!({"continue": true, "user_message": text}),
        (_, Stage::Prompt) => json!({"continue": true}),
        (Answer::Refuse(text), Stage::Stop | Stage::SubagentStop) => json!({ "followup_message": text }),
        (Answer::Advise(text) | Answer::Refuse(text), _) => json!({ "additional_context": text }),
        (Answer::Nothing, _) => json!({}),
    }
}

fn copilot(stage: Stage, answer: Answer<'_>) -> Value {
    match (answer, stage) {
        (Answer::Nothing, _) => Value::Null,
        (Answer::Ask(reason) | Answer::Deny(reason), _) => {
            json!({"permissionDecision": "deny", "permissionDecisionReason": reason})
        }
        (Answer::Refuse(reason), Stage::Stop | Stage::SubagentStop) => {
            json!({"decision": "block", "reason": reason})
        }
        (Answer::Advise(text) | Answer::Refuse(text), _) => json!({ "additionalContext": text }),
    }
}

/// What our plugins read. `question` is for the user, and a yes lifts the block.
fn plugin(answer: Answer<'_>, reason: &str) -> Value {
    match answer {
        Answer::Nothing => json!({}),
        Answer::Advise(text) => json!({ "advice": text }),
        Answer::Ask(question) => json!({"block": true, "reason": reason, "question": question}),
        Answer::Deny(_) | Answer::Refuse(_) => json!({"block": true, "reason": reason}),
    }
}

fn generic(answer: Answer<'_>, reason: &str) -> Value {
    let mut body = plugin(answer, reason);
    body["block"] = body.get("block").is_some().into();
    body
}

/// Before a tool Amp wants an action, in which its plugin finds what the others do.
fn amp(stage: Stage, answer: Answer<'_>, reason: &str) -> Value {
    match (answer, stage) {
        (Answer::Deny(_), _) => json!({"action": "reject-and-continue", "message": reason}),
        (Answer::Ask(question), _) => {
            json!({"action": "reject-and-continue", "message": reason, "question": question})
        }
        (Answer::Advise(text), Stage::BeforeTool) => json!({"action": "allow", "advice": text}),
        (_, Stage::BeforeTool) => json!({"action": "allow"}),
        _ => plugin(answer, reason),
    }
}
