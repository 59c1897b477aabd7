//! A scratch home with a project in it, and the guard on it as a library and as a program.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use rh_guard::fs::{Directories, Runtime, Store};
use rh_guard::{Event, Report};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const SESSION: &str = "morning";

pub struct Machine(TempDir);

impl Machine {
    pub fn new() -> Self {
        let machine = Self(TempDir::new().unwrap());
        machine.write("project/app.py", "A = 1\n");
        machine
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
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

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.path("project")).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.path(""));
        command.env("RH_GUARD_HOME", self.path("guard"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.command(env!("CARGO_BIN_EXE_rh-guard"), args).output().unwrap()
    }

    pub fn printed(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn git(&self, args: &str) {
        let identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
        let output = self.command("git", &identity).args(args.split(' ')).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// Starts a hook on a generic event.
    pub fn start_hook(&self, mut event: Value) -> Child {
        event["session_id"] = json!(SESSION);
        event["cwd"] = json!(self.path("project"));
        let mut command = self.command(env!("CARGO_BIN_EXE_rh-guard"), &["hook", "generic"]);
        let mut hook = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        hook.stdin.take().unwrap().write_all(event.to_string().as_bytes()).unwrap();
        hook
    }
}
