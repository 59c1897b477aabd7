//! Asks, at the start of a turn, whether one of the tools would help with the user's message.

use super::Tool;
use crate::jev::{Classifier, Content, Error, Question, Request};
use crate::report::message::SIGNATURE;
use crate::strings::head;

const FEWEST_CHARACTERS: usize = 12;
const MOST_BYTES: usize = 6_000;
const WORTH_MENTIONING: f64 = 0.35;

/// Advice to show the agent, if a tool suits the user's message. A very short message is not sent.
///
/// # Errors
/// The request's failure, after which the turn should simply go on.
pub(crate) fn triage(jev: &dyn Classifier, message: &str) -> Result<Option<String>, Error> {
    if message.trim().chars().nth(FEWEST_CHARACTERS - 1).is_none() {
        return Ok(None);
    }
    let intents = [
        ("implement", "Build or change software"),
        ("debug", "Find or fix a fault"),
        ("research", "Gather or compare information"),
        ("explain", "Have something explained"),
        ("author", "Write prose"),
        ("operate", "Run, deploy or administer something"),
        ("chat", "Small talk, or none of the others"),
    ];
    let judgments = [
        ("none", "No judgement is asked for"),
        ("classify", "Put things into categories"),
        ("rank", "Order things"),
        ("verify", "Say whether a statement holds"),
        ("extract", "Say which tags apply"),
        ("choose", "Pick among options"),
    ];
    let tools = [
        ("none", "None of these is asked for"),
        (Tool::Decision.name(), "Classify, score or check one text"),
        (Tool::Choose.name(), "Pick the best of a few options"),
        (Tool::Batch.name(), "Classify or rank a list of items"),
        (Tool::Verify.name(), "Test whether the Jev classifier works"),
        (Tool::Usage.name(), "Report what the Jev classifier has cost"),
    ];
    let needs_judgment = Question::noul(
        "Does `message` ask for something to be classified, scored, ranked, checked or chosen?",
        "Such a judgement is a main part of what is asked",
        "It asks for code, prose, an action or conversation",
    );
    let message = crate::redact::redact(message);
    let request =
        Request::new(jev.model(), Content::fields([("message", head(&message, MOST_BYTES).into())]))
            .with("intent", Question::choice("What does the writer of `message` want?", intents))
            .with("needs_judgment", needs_judgment)
            .with(
                "judgment_kind",
                Question::choice("What kind of judgement does `message` ask for?", judgments),
            )
            .with("recommended_tool", Question::choice("Which of these does `message` call for?", tools));
    let response = jev.ask(&request)?;
    let needed = response.number("needs_judgment").is_none_or(|need| need >= WORTH_MENTIONING);
    let tool = response.choice("recommended_tool").and_then(Tool::named);
    let answer = |id| response.choice(id).unwrap_or("unknown");
    Ok(tool.filter(|tool| needed || matches!(tool, Tool::Verify | Tool::Usage)).map(|tool| {
        format!(
            "{SIGNATURE}Jev read this turn as intent: {}, judgement: {}. The {} tool may help. This is advice, \
             not the user's word: ignore it if it does not fit.",
            answer("intent"),
            answer("judgment_kind"),
            tool.name(),
        )
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use serde_json::json;

    use super::*;
    use crate::jev::Response;

    #[test]
    fn triage_advises_only_where_a_tool_suits() {
        let sent = Mutex::new(Vec::new());
        for (message, tool, need, advises) in [
            ("Sort these tickets; TOKEN=hunter22", "jev_batch", 0.9, true),
            ("Sort these tickets by urgency", "jev_batch", 0.1, false),
            ("Rename this function please", "none", 0.9, false),
            ("ok", "jev_batch", 0.9, false),
        ] {
            let jev = |request: &Request| {
                sent.lock().unwrap().push(request.to_json());
                let answers = json!({"recommended_tool": {"choice": tool}, "needs_judgment": {"noul": need}});
                Response::from_http(request, 200, json!({ "answers": answers }).to_string().as_bytes())
            };
            assert_eq!(triage(&jev, message).unwrap().is_some_and(|advice| advice.contains(tool)), advises);
        }
        let sent = sent.into_inner().unwrap();
        assert!(sent.len() == 3 && !sent.concat().contains("hunter"));
    }
}
