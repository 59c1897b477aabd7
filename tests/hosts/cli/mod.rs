//! The binary, in a scratch home.

mod doctor;
mod hook;
mod install;

use std::process::{Command, Stdio};

use crate::home::{self, BINARY, Home, Ran};

impl Home {
    /// The binary, on a machine with no agent on its `PATH`.
    fn bare_command(&self, words: &str) -> Command {
        let mut command = self.command(&[]);
        command.args(words.split(' ')).env("PATH", self.path("bin"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn guard(&self, words: &str) -> Ran {
        feed(&mut self.bare_command(words), b"")
    }

    fn hook(&self, host: &str, payload: &serde_json::Value) -> Ran {
        feed(&mut self.bare_command(&format!("hook {host}")), payload.to_string().as_bytes())
    }
}

fn feed(command: &mut Command, input: &[u8]) -> Ran {
    home::feed(command, input).into()
}
