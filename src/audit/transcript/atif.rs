//! Harbor's Agent Trajectory Interchange Format.

use serde::Deserialize;
use serde_json::Value;

use super::json::Loose;
use super::message::{Part, text_of};
use super::{Format, Record, Transcript};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Trajectory<'a> {
    #[serde(borrow)]
    steps: Loose<'a, Step<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Step<'a> {
    #[serde(borrow)]
    source: Loose<'a>,
    message: Loose<'a, Part<'a>>,
    tool_calls: Loose<'a, Call<'a>>,
    observation: Loose<'a, Observation<'a>>,
    is_copied_context: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Call<'a> {
    #[serde(borrow)]
    tool_call_id: Loose<'a>,
    function_name: Loose<'a>,
    arguments: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Observation<'a> {
    #[serde(borrow)]
    results: Loose<'a, Reply<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply<'a> {
    #[serde(borrow)]
    source_call_id: Loose<'a>,
    content: Loose<'a, Part<'a>>,
}

/// Reads the root's `steps`, and its `subagent_trajectories`, whose calls come before the closing message.
pub(super) fn read(own: Option<Record<'_>>, subagents: Option<Record<'_>>) -> Transcript {
    let mut transcript = Transcript::new(Format::Atif);
    let own: Vec<Step<'_>> = own.and_then(|steps| transcript.parse(&steps)).unwrap_or_default();
    own.into_iter().for_each(|each| step(&mut transcript, each));
    let closing = transcript.last_words.take();
    let subagents: Vec<Trajectory<'_>> =
        subagents.and_then(|list| transcript.parse(&list)).unwrap_or_default();
    transcript.scene.subagent = true;
    for trajectory in subagents {
        trajectory.steps.into_objects().into_iter().for_each(|each| step(&mut transcript, each));
        transcript.end_turn();
    }
    transcript.scene.subagent = false;
    transcript.last_words = closing;
    transcript
}

fn step(transcript: &mut Transcript, step: Step<'_>) {
    match step.source.text() {
        "user" => return transcript.user_text(step.message),
        "agent" if !step.is_copied_context.is_true() => transcript.say(text_of(step.message)),
        _ => return,
    }
    let (calls, results) =
        (step.tool_calls.into_objects(), step.observation.into_object().results.into_objects());
    if calls.is_empty() && !transcript.written_calls() {
        if !results.is_empty() {
            transcript.interrupt();
        }
        return;
    }
    for call in calls {
        transcript.call(call.function_name.text(), call.arguments, call.tool_call_id.name());
        // A terminal agent gets one screen back for all of a step's calls.
        if !results.is_empty() {
            transcript.result("", String::new(), false);
        }
    }
    for result in results {
        transcript.result(result.source_call_id.text(), text_of(result.content), false);
    }
}
