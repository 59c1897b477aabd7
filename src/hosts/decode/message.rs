//! Prompts, closing messages and thoughts, and who really wrote a prompt.

use super::json::{Json, Object};
use crate::hosts::Stage;
use crate::report::message::SIGNATURE;
use crate::{Author, EventKind, ToolCall, ToolOutput};

pub(super) const CLOSING: &[&str] =
    &["last_assistant_message", "lastAssistantMessage", "prompt_response", "response", "summary", "message"];
pub(super) const THOUGHT: &[&str] = &["thought", "transcript", "conversation"];

pub(crate) const INTERRUPTED: &str = "[Request interrupted by user";
/// How the blocks start that hosts put before what the user typed.
const CONTEXT: [&str; 5] =
    ["<system-reminder>", "<ide_", "<environment_context>", "<session_context>", "<user_instructions>"];
/// How the rest starts that hosts and hooks send in the user's name.
const INJECTED: [&str; 13] = [
    SIGNATURE,
    INTERRUPTED,
    "<task-notification>",
    "<system_notification>",
    "<subagent_notification>",
    "<hook_prompt",
    "<local-command-",
    "<bash-",
    "<user_shell_command>",
    "<turn_aborted>",
    "<skill>",
    "# AGENTS.md instructions",
    "Stop hook feedback:",
];

/// Whether a prompt is one that a host or a hook has sent in the user's place.
pub(crate) fn is_from_host(prompt: &str) -> bool {
    let start = after_context(prompt);
    INJECTED.iter().chain(&CONTEXT).any(|opening| start.starts_with(opening))
}

/// A prompt less the host's blocks at its start, unless they are all of it.
fn after_context<'a>(prompt: &'a str) -> &'a str {
    let next = |&text: &&'a str| {
        CONTEXT.iter().find(|opening| text.starts_with(**opening))?;
        let (tag, rest) = text.strip_prefix('<')?.split_once('>')?;
        Some(rest.split_once(&format!("</{tag}>"))?.1.trim_start()).filter(|rest| !rest.is_empty())
    };
    std::iter::successors(Some(prompt.trim_start()), next).last().unwrap_or_default()
}

pub(super) fn prompt(fields: &Object<'_>) -> EventKind {
    let text = match (fields.get(&["parts"]), fields.get(&["prompt", "text", "message"])) {
        (Some(parts), _) => unquoted(text_of(parts)),
        (None, Some(text)) => text_of(text),
        (None, None) => match fields.get(&["messages"]).and_then(typed_by_user) {
            Some(text) => text,
            None => return EventKind::Other,
        },
    };
    if let Some(result) = end_of_background_command(&text) {
        return result;
    }
    let source = fields.text(&["author", "source"]).unwrap_or_default();
    let author = match &*source {
        _ if is_from_host(&text) => Author::Host,
        "" | "user" | "interactive" | "rpc" | "sdk" if !is_subagent(fields) => Author::User,
        "" | "agent" | "assistant" => Author::Agent,
        _ => Author::Host,
    };
    let typed = after_context(&text);
    let text = if typed.len() < text.trim_start().len() { typed.to_owned() } else { text };
    EventKind::Prompt { text, author }
}

/// Claude Code tells of one in a prompt. The agent's own words are in the middle of its summary.
fn end_of_background_command(prompt: &str) -> Option<EventKind> {
    let notice = prompt.strip_prefix("<task-notification>")?;
    let id = notice.split_once("<tool-use-id>")?.1.split_once('<')?.0;
    let summary = notice.split_once("<summary>Background command ")?.1.rsplit_once("</summary>")?.0;
    let code = summary.rsplit_once("exit code ")?.1.trim_end_matches(')').parse().ok()?;
    let call =
        ToolCall { id: Some(id.to_owned()), ..ToolCall::new("Bash", serde_json::json!({ "ended": id })) };
    Some(EventKind::ToolResult(call, ToolOutput::new("", Some(code))))
}

fn is_subagent(fields: &Object<'_>) -> bool {
    fields.flag(&["subagent"]) || fields.text(&["agent_id", "parentAgentId", "subagentType"]).is_some()
}

/// `opencode run` wraps the prompt in quotes, and quoted words would not count as the user's own.
fn unquoted(text: String) -> String {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let whole = inside.filter(|inside| !inside.replace("\\\"", "").contains('"'));
    whole.map(|inside| inside.replace("\\\"", "\"")).unwrap_or(text)
}

/// The user's share of the messages with which DSH starts a step.
fn typed_by_user(messages: Json<'_>) -> Option<String> {
    let by_user = |message: &Json<'_>| {
        message
            .object()
            .and_then(|message| message.object("source")?.text(&["kind"]))
            .is_some_and(|kind| kind == "user")
    };
    let texts: Vec<_> = messages.items()?.into_iter().filter(by_user).map(text_of).collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

pub(super) fn stop(stage: Stage, fields: &Object<'_>) -> EventKind {
    // Grok's stop also fires at exit, and the others' after the user has interrupted.
    let outcome = fields.text(&["status", "outcome", "reason"]);
    if outcome.is_some_and(|outcome| !matches!(&*outcome, "completed" | "done" | "end_turn")) {
        return EventKind::Other;
    }
    // Amp's `message` is the prompt, so a history comes first.
    let history = fields.get(&["messages"]).or_else(|| fields.object("context")?.get(&["contextMessages"]));
    let mut message = match history {
        Some(history) => last_from_assistant(history),
        None => fields.get(CLOSING).or(fields.get(&["text", "transcript"])).map(text_of),
    }
    .unwrap_or_default();
    if fields.has("prompt_response") && fields.flag(&["stop_hook_active"]) {
        // Gemini CLI appends to the message that was sent back, which must not be held against the agent twice.
        message = message.trim_end().lines().next_back().unwrap_or_default().to_owned();
    }
    EventKind::Stop { message, subagent: stage == Stage::SubagentStop || is_subagent(fields) }
}

fn last_from_assistant(history: Json<'_>) -> Option<String> {
    let by_assistant = |message: &Json<'_>| {
        message.object().and_then(|message| message.text(&["role"])).is_some_and(|role| role == "assistant")
    };
    history.items()?.into_iter().rfind(by_assistant).map(text_of)
}

pub(super) fn thought(fields: &Object<'_>) -> EventKind {
    EventKind::Thought(fields.get(THOUGHT).or(fields.get(&["text"])).map(text_of).unwrap_or_default())
}

/// The words in a string, a content block, a message, or a list of any of them.
pub(super) fn text_of(json: Json<'_>) -> String {
    const DEEPEST: usize = 4;
    let mut text = String::new();
    let mut pending = vec![(json, 0)];
    while let Some((json, depth)) = pending.pop() {
        if let Some(words) = json.text() {
            if text.is_empty() {
                text = words.into_owned();
            } else {
                text.extend(["\n", &words]);
            }
        } else if depth < DEEPEST {
            // OpenCode marks as synthetic the file contents that it attaches to a prompt.
            let block = json.object().filter(|block| !block.flag(&["synthetic"]));
            let inner = json
                .items()
                .unwrap_or_else(|| Vec::from_iter(block.and_then(|block| block.get(&["text", "content"]))));
            pending.extend(inner.into_iter().rev().map(|json| (json, depth + 1)));
        }
    }
    text
}
