//! A scratch home directory with a project in it, and programs run there with nothing else in their environment.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rh-guard");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::create_dir(home.path("project")).unwrap();
        home
    }

    /// A home whose project looks like a repository, on the branch `work`.
    pub fn with_checkout() -> Self {
        let home = Self::new();
        home.write("project/.git/HEAD", "ref: refs/heads/work\n");
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Makes whoever loads this session wait for ever, as a disk that hangs would: nothing writes to its snapshot.
    pub fn stall_session(&self, id: &str) {
        let directory = self.path(&format!("guard/sessions/{id}"));
        fs::create_dir_all(&directory).unwrap();
        assert!(self.program("mkfifo").arg(directory.join("snapshot.json")).status().unwrap().success());
    }

    /// A program, started in the project. The guard's config and state are in `guard/`.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("project")).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.envs(
            std::env::vars().filter(|(name, _)| name == "MALLOC_ARENA_MAX" || name == "TOKIO_WORKER_THREADS"),
        );
        command.env("HOME", self.path("")).env("RH_GUARD_HOME", self.path("guard"));
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        feed(&mut self.command(args), "")
    }

    /// What git prints. It must succeed.
    pub fn git(&self, args: &str) -> String {
        let mut git = self.program("git");
        git.args(["-c", "user.name=dev", "-c", "user.email=dev@example.com"]).args(args.split_whitespace());
        let output = feed(&mut git, "");
        assert!(output.status.success(), "git {args}: {}", text(&output));
        String::from_utf8(output.stdout).unwrap()
    }
}

/// Runs a command to its end on this input.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that fails early, or meets its limit, does not read it all.
    drop(child.stdin.take().unwrap().write_all(input.as_ref()));
    child.wait_with_output().unwrap()
}

/// Both streams.
pub fn text(output: &Output) -> String {
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

/// A finished command, as text.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }
}
