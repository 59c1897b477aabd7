//! A scratch home with a project in it, and the guard on it as a library and as a program.

use std::io::Write;
use std::process::{Child, Stdio};

use rh_guard::fs::{Directories, Runtime, Store};
use rh_guard::{Event, Report};
use serde_json::{Value, json};

use crate::home::Home;

pub const SESSION: &str = "morning";

pub struct Machine(Home);

impl std::ops::Deref for Machine {
    type Target = Home;

    fn deref(&self) -> &Home {
        &self.0
    }
}

impl Machine {
    pub fn new() -> Self {
        let machine = Self(Home::new());
        machine.write("project/app.py", "A = 1\n");
        machine
    }

    pub fn runtime(&self) -> Runtime {
        Runtime::new(Some(Directories::under(&self.path("guard"))))
    }

    pub fn store(&self) -> Store {
        self.runtime().store().unwrap()
    }

    pub fn place(&self, mut event: Event) -> Event {
        event.session_id = Some(SESSION.into());
        event.home = Some(self.path("").to_string_lossy().into());
        event.cwd.get_or_insert_with(|| self.path("project").to_string_lossy().into());
        event
    }

    pub fn score(&self, event: Event) -> Report {
        self.runtime().score(self.place(event))
    }

    pub fn printed(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn git(&self, args: &str) {
        self.0.git(args);
    }

    /// Starts a hook on a generic event.
    pub fn start_hook(&self, mut event: Value) -> Child {
        event["session_id"] = json!(SESSION);
        event["cwd"] = json!(self.path("project"));
        let mut command = self.command(&["hook", "generic"]);
        let mut hook = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        hook.stdin.take().unwrap().write_all(event.to_string().as_bytes()).unwrap();
        hook
    }
}
