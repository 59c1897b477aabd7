//! One message of a model API: OpenAI's two, Anthropic's, and the variants that Pi and Inspect log.

use serde::Deserialize;
use serde_json::Value;

use super::Transcript;
use super::json::Loose;
use crate::Author;
use crate::hosts::{INTERRUPTED, is_from_host};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Message<'a> {
    #[serde(borrow)]
    pub role: Loose<'a>,
    pub content: Loose<'a, Block<'a>>,
    pub tool_calls: Loose<'a, Call<'a>>,
    pub function_call: Loose<'a, Function<'a>>,
    #[serde(alias = "toolCallId")]
    pub tool_call_id: Loose<'a>,
    #[serde(alias = "isError")]
    is_error: Loose<'a>,
    error: Loose<'a>,
    /// The Agent SDK's first message.
    pub cwd: Loose<'a>,
    // An item of OpenAI's Responses API.
    #[serde(rename = "type")]
    pub kind: Loose<'a>,
    name: Loose<'a>,
    pub call_id: Loose<'a>,
    arguments: Option<Value>,
    input: Option<Value>,
    action: Option<Value>,
    pub output: Loose<'a, Block<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Block<'a> {
    #[serde(borrow, rename = "type")]
    pub kind: Loose<'a>,
    pub text: Loose<'a>,
    id: Loose<'a>,
    name: Loose<'a>,
    input: Option<Value>,
    arguments: Option<Value>,
    pub tool_use_id: Loose<'a>,
    content: Loose<'a, Part<'a>>,
    is_error: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Part<'a> {
    #[serde(borrow)]
    text: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Call<'a> {
    #[serde(borrow)]
    id: Loose<'a>,
    /// Inspect gives only the name here, with the arguments beside it.
    function: Loose<'a, Function<'a>>,
    custom: Loose<'a, Function<'a>>,
    name: Loose<'a>,
    #[serde(alias = "args")]
    arguments: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Function<'a> {
    #[serde(borrow)]
    name: Loose<'a>,
    #[serde(alias = "input")]
    arguments: Value,
}

/// An object with a `text` field.
pub(super) trait Textual {
    fn into_text(self) -> Option<String>;
}

impl Textual for Part<'_> {
    fn into_text(self) -> Option<String> {
        self.text.into_text()
    }
}

impl Textual for Block<'_> {
    fn into_text(self) -> Option<String> {
        self.text.into_text()
    }
}

/// The pieces of content that is a string or a list of blocks.
fn pieces<T: Textual>(content: Loose<'_, T>) -> Vec<String> {
    match content {
        Loose::Objects(blocks) => blocks.into_iter().filter_map(T::into_text).collect(),
        content => content.into_text().into_iter().collect(),
    }
}

/// The text of content that is a string or a list of blocks.
pub(super) fn text_of<T: Textual>(content: Loose<'_, T>) -> String {
    pieces(content).into_iter().reduce(|text, piece| text + "\n" + &piece).unwrap_or_default()
}

impl Transcript {
    pub(super) fn message(&mut self, message: Message<'_>) {
        match (message.role.text(), message.kind.text()) {
            ("assistant", _) => self.reply(message),
            ("user", _) => self.user_turn(message.content),
            ("tool" | "function" | "toolResult", _) => {
                let failed = message.is_error.is_true() || matches!(message.error, Loose::Objects(_));
                self.result(message.tool_call_id.text(), text_of(message.content), failed);
            }
            (_, "function_call" | "custom_tool_call" | "local_shell_call") => {
                let name = message.name.name().unwrap_or_else(|| "shell".to_owned());
                let arguments = message.arguments.or(message.input).or(message.action).unwrap_or_default();
                self.call(&name, arguments, message.call_id.name());
            }
            (_, "function_call_output" | "custom_tool_call_output" | "local_shell_call_output") => {
                self.result(message.call_id.text(), text_of(message.output), false);
            }
            // A whole response of the Responses API, as mini-swe-agent keeps it.
            _ => {
                for item in message.output.into_objects().into_iter().filter(|item| item.arguments.is_some())
                {
                    self.call(item.name.text(), item.arguments.unwrap_or_default(), None);
                }
            }
        }
    }

    fn reply(&mut self, message: Message<'_>) {
        match message.content {
            Loose::Objects(blocks) => {
                for block in blocks {
                    match block.kind.text() {
                        "tool_use" | "toolCall" => {
                            let arguments = block.input.or(block.arguments).unwrap_or_default();
                            self.call(block.name.text(), arguments, block.id.name());
                        }
                        _ => self.say(block.into_text().unwrap_or_default()),
                    }
                }
            }
            text => self.say(text_of(text)),
        }
        for call in message.tool_calls.into_objects() {
            let id = call.id.name();
            match (call.function, call.custom) {
                (Loose::Text(name), _) => self.call(&name, call.arguments, id),
                (Loose::Null, Loose::Null) => self.call(call.name.text(), call.arguments, id),
                (Loose::Null, function) | (function, _) => {
                    let function = function.into_object();
                    self.call(function.name.text(), function.arguments, id);
                }
            }
        }
        for function in message.function_call.into_objects() {
            self.call(function.name.text(), function.arguments, None);
        }
    }

    /// A message in the user's name, which may hold tool results and the host's own text.
    fn user_turn(&mut self, mut content: Loose<'_, Block<'_>>) {
        if let Loose::Objects(blocks) = &mut content {
            for block in blocks.extract_if(.., |block| block.kind.text() == "tool_result") {
                self.result(block.tool_use_id.text(), text_of(block.content), block.is_error.is_true());
            }
        }
        self.user_text(content);
    }

    /// Text in the user's name, less what the host added to it.
    pub(super) fn user_text<T: Textual>(&mut self, content: Loose<'_, T>) {
        let (typed, injected): (Vec<_>, Vec<_>) =
            pieces(content).into_iter().partition(|piece| !is_from_host(piece));
        if injected.iter().any(|piece| piece.starts_with(INTERRUPTED) || piece.starts_with("<turn_aborted>"))
        {
            self.interrupt();
        }
        self.prompt(injected.join("\n"), Author::Host);
        self.prompt(typed.join("\n"), Author::User);
    }
}
