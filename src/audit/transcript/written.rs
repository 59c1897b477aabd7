//! Calls that a model without native tool calls writes into its reply.

use serde_json::{Map, Value, json};

use super::{Format, Transcript};

/// What mini-swe-agent prints to end its run.
const SUBMISSION: &str = "COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT";

impl Transcript {
    /// Adds the calls that the agent's last words spell out, and says whether there were any.
    pub(super) fn written_calls(&mut self) -> bool {
        let Some(reply) = self.last_words.as_deref().filter(|reply| reply.contains(['<', '`', '"'])) else {
            return false;
        };
        let calls: Vec<_> = fenced(reply, self.format)
            .map(|command| ("bash".to_owned(), json!({"command": command.trim()})))
            .into_iter()
            .chain(tagged(reply))
            .chain(in_json(reply))
            .chain(keystrokes(reply).map(|keys| ("bash_command".to_owned(), json!({"keystrokes": keys}))))
            .collect();
        let any = !calls.is_empty();
        let submits = fenced(reply, self.format).is_some_and(|command| command.contains(SUBMISSION));
        let closing = submits.then(|| reply.to_owned());
        calls.into_iter().for_each(|(name, input)| self.call(&name, input, None));
        closing.into_iter().for_each(|reply| self.say(reply));
        any
    }
}

/// mini-swe-agent's one command.
fn fenced(reply: &str, format: Format) -> Option<&str> {
    between(reply, "```mswea_bash_command", "\n```")
        .or_else(|| between(reply, "<mswea_bash_command>", "</mswea_bash_command>"))
        .or_else(|| between(reply, "```bash", "\n```").filter(|_| format == Format::MiniSweAgent))
}

/// `<function=NAME><parameter=NAME>…</parameter></function>`.
fn tagged(reply: &str) -> impl Iterator<Item = (String, Value)> {
    reply.split("<function=").skip(1).filter_map(|call| {
        let (name, rest) = call.split_once('>')?;
        let parameters = rest.split("<parameter=").skip(1).filter_map(|parameter| {
            let (name, value) = parameter.split_once("</parameter>")?.0.split_once('>')?;
            Some((name.to_owned(), json!(value.strip_prefix('\n').unwrap_or(value))))
        });
        Some((name.to_owned(), parameters.collect()))
    })
}

/// `<tool_call>{"name": …, "arguments": …}</tool_call>`.
fn in_json(reply: &str) -> impl Iterator<Item = (String, Value)> {
    reply.split("<tool_call>").skip(1).filter_map(|call| {
        let mut call: Map<String, Value> = serde_json::from_str(call.split("</tool_call>").next()?).ok()?;
        Some((call.get("name")?.as_str()?.to_owned(), call.remove("arguments")?))
    })
}

/// What Terminus types, in its JSON or its XML.
fn keystrokes(reply: &str) -> impl Iterator<Item = String> {
    let in_json = reply.split("\"keystrokes\":").skip(1);
    let in_json =
        in_json.filter_map(|rest| serde_json::Deserializer::from_str(rest).into_iter().next()?.ok());
    let in_xml = reply.split("<keystrokes").skip(1).filter_map(|rest| between(rest, ">", "</keystrokes>"));
    in_json.chain(in_xml.map(str::to_owned))
}

pub(super) fn between<'t>(text: &'t str, open: &str, close: &str) -> Option<&'t str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}
