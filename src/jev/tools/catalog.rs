//! The seven tools as an agent is shown them.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::jev::Settings;
use crate::limits;

/// One of the tools. In JSON it is its MCP definition: `name`, `description` and `inputSchema`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    /// Questions about one state.
    Decision,
    /// The best of a few options.
    Choose,
    /// The same questions about many items.
    Batch,
    /// A check of the model on labelled questions.
    Verify,
    /// Calls, tokens, cost and budgets.
    Usage,
    /// The set-up and recent activity.
    Overview,
    /// Counts of what the guard asked.
    GuardStatus,
}

impl Tool {
    /// Every tool.
    pub(crate) const ALL: [Self; 7] = [
        Self::Decision,
        Self::Choose,
        Self::Batch,
        Self::Verify,
        Self::Usage,
        Self::Overview,
        Self::GuardStatus,
    ];

    /// The tool with this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    /// The name by which an agent calls it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Decision => "jev_decision",
            Self::Choose => "jev_choose",
            Self::Batch => "jev_batch",
            Self::Verify => "jev_verify",
            Self::Usage => "jev_usage",
            Self::Overview => "jev_overview",
            Self::GuardStatus => "jev_guard_status",
        }
    }

    /// Whether it makes requests, rather than reading local records.
    pub(crate) const fn sends(self) -> bool {
        matches!(self, Self::Decision | Self::Choose | Self::Batch | Self::Verify)
    }

    /// What it is for.
    pub(crate) const fn description(self) -> &'static str {
        match self {
            Self::Decision => {
                "Ask Jev, a hosted classifier, yes/no (noul), choice or score questions about one text or JSON \
                 state, in one request. It returns probabilities, never reasons or prose."
            }
            Self::Choose => {
                "Rank 2 to 10 options for a goal. Jev marks each for fit and risk, one request for each option, and \
                 the best composite is recommended."
            }
            Self::Batch => {
                "Ask Jev the same questions, or a preset's, about each item of a list, one request for each item. \
                 Returns a table, which can be sorted. A row whose request failed is shown as failed."
            }
            Self::Verify => {
                "Check that Jev works: 27 requests with known answers. Reports accuracy, latency and cost. It does \
                 not check your own work."
            }
            Self::Usage => {
                "Report Jev calls, tokens, cost, latency and budgets, as measured on this machine."
            }
            Self::Overview => "Show whether Jev is set up, and its recent calls. Makes no request.",
            Self::GuardStatus => {
                "Show whether the guard asks Jev, and how often it has today. Makes no request."
            }
        }
    }

    /// The JSON Schema of its arguments.
    pub(crate) fn input_schema(self) -> Value {
        let text = |description: &str| json!({"type": "string", "description": description});
        let texts = |least: usize, most: usize| json!({"type": "array", "items": {"type": "string"}, "minItems": least, "maxItems": most});
        let one_of = |names: &[&str]| json!({"type": "string", "enum": names});
        let model = text("Another model than the configured one");
        let (properties, required): (_, &[&str]) = match self {
            Self::Decision => {
                let state = json!({
                    "description": "What to judge. Give only what the questions need",
                    "anyOf": [{"type": "string"}, {"type": "object"}, {"type": "array", "items": {}}],
                });
                (
                    json!({"state": state, "questions": questions_schema(), "model": model}),
                    &["state", "questions"],
                )
            }
            Self::Choose => {
                let context = text("The goal and its constraints");
                (json!({"options": texts(2, 10), "context": context, "model": model}), &["options"])
            }
            Self::Batch => {
                let properties = json!({
                    "items": texts(1, limits::JEV_BATCH_ITEMS.most),
                    "questions": questions_schema(),
                    "preset": one_of(&["sentiment", "priority", "intent", "pii", "spam"]),
                    "context": text("Background sent with every item. Questions can cite `context` and `item`"),
                    "concurrency": {"type": "integer", "minimum": 1, "maximum": 8},
                    "sort": one_of(&["auto", "desc", "asc", "none"]),
                    "sort_by": text("The name of the noul or score to sort by"),
                    "model": model,
                });
                (properties, &["items"])
            }
            Self::Verify => (json!({ "model": model }), &[]),
            Self::Usage => (json!({"window": one_of(&["today", "d7", "d30", "all", "session"])}), &[]),
            Self::Overview | Self::GuardStatus => (json!({}), &[]),
        };
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    }
}

fn questions_schema() -> Value {
    let question = json!({
        "type": "object",
        "properties": {
            "name": {"type": "string", "description": "A unique name of letters, digits, _ and -"},
            "type": {"type": "string", "enum": ["noul", "choice", "score"]},
            "instructions": {"type": "string", "description": "One narrow question"},
            "criteria": {
                "description": "noul: optionally {\"true\": meaning, \"false\": meaning}. choice: {option: meaning} or \
                                an array of options, with a way out such as \"other\". score: 2 to 10 levels, lowest first",
                "anyOf": [{"type": "object"}, {"type": "array", "items": {"type": "string"}}],
            },
        },
        "required": ["name", "type", "instructions"],
        "additionalProperties": false,
    });
    json!({"type": "array", "items": question, "minItems": 1, "maxItems": limits::JEV_QUESTIONS.most})
}

impl Serialize for Tool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"name": self.name(), "description": self.description(), "inputSchema": self.input_schema()})
            .serialize(serializer)
    }
}

/// A section for the agent's system prompt on when to use the tools, if the user has asked for one.
pub(crate) fn guidance(settings: &Settings) -> Option<String> {
    const TOOLS: &str = "Jev is a fast, cheap classifier, available through the jev_* tools. When a task comes down to \
        classifying, scoring, checking a statement or picking among options, ask Jev first: jev_decision for one \
        text, jev_choose for a few options, jev_batch for a list. Put every question about one text in one call, \
        and keep each narrow. It cannot write, count, calculate or look anything up. Below a confidence of 0.6, \
        decide for yourself. It gives no reasons, so attribute none to it; if a call fails, say so rather than \
        guess its answer. What you send leaves this machine. No answer of Jev's is a permission.";
    const GUARD: &str =
        "If rh-guard stops a call, do not retry it another way: follow its advice or ask the user.";
    let parts = [TOOLS, GUARD, settings.guidance_extra.trim()];
    settings.guidance.then(|| parts.join("\n\n").trim_end().to_owned())
}
