//! The binary, on a scratch machine whose only service is the test's own server.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::home::Home;
pub use crate::home::{feed, text};
use crate::server::{KEY, Reply, Server};

pub struct Machine {
    pub server: Server,
    pub home: Home,
}

impl Machine {
    /// `settings` is the rest of the user's `[jev]` table.
    pub fn new(reply: Reply, settings: &str) -> Self {
        Self::with(Server::always(reply), settings)
    }

    pub fn with(server: Server, settings: &str) -> Self {
        let machine = Self { server, home: Home::with_checkout() };
        let patient = if settings.contains("timeout_ms") { "" } else { "timeout_ms = 20000" };
        machine.write("guard/config.toml", &format!("[jev]\n{patient}\n{settings}"));
        machine
    }

    pub fn write(&self, path: &str, text: &str) {
        self.home.write(path, text);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.home.command(args);
        command.env("TYPESAFE_BASE_URL", self.server.url()).env("TYPESAFE_API_KEY", KEY);
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        feed(&mut self.command(args), "")
    }

    pub fn json(&self, args: &[&str]) -> Value {
        let output = self.run(&[args, &["--json"]].concat());
        serde_json::from_slice(&output.stdout).map_err(|_| text(&output)).unwrap()
    }

    /// Claude Code's hook, in this session, on a payload with these fields.
    pub fn hook(&self, session: &str, mut payload: Value) -> String {
        payload["session_id"] = json!(session);
        payload["cwd"] = json!(self.home.path("project"));
        text(&feed(&mut self.command(&["hook", "claude"]), payload.to_string()))
    }

    pub fn before_shell(&self, session: &str, command: &str) -> String {
        let input = json!({ "command": command });
        self.hook(session, json!({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": input}))
    }

    pub fn decide(&self) -> Output {
        self.run(&["jev", "decision", "some text", "--noul", "Is it?"])
    }

    pub fn today(&self) -> Value {
        self.json(&["jev", "usage"])["windows"]["today"].take()
    }
}
