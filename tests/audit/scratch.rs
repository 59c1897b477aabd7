//! A scratch home with a project in it, in which to run the binary and git.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Scratch {
    home: TempDir,
    pub project: PathBuf,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl Scratch {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let project = home.path().canonicalize().unwrap().join("project");
        fs::create_dir(&project).unwrap();
        Self { home, project }
    }

    /// A repository with these files committed.
    pub fn repository(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        scratch.git("init -q -b main");
        files.iter().for_each(|(path, text)| scratch.write(path, text));
        scratch.commit();
        scratch
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.project.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    pub fn commit(&self) {
        self.git("add -A");
        self.git("-c user.name=dev -c user.email=dev@example.com commit -q --allow-empty -m change");
    }

    pub fn git(&self, args: &str) -> String {
        let ran = self.run("git", args, b"");
        assert_eq!(ran.code, 0, "git {args}: {}", ran.err);
        ran.out
    }

    pub fn guard(&self, args: &str) -> Ran {
        self.guard_with(args, "")
    }

    pub fn guard_with(&self, args: &str, input: &str) -> Ran {
        self.run(env!("CARGO_BIN_EXE_rh-guard"), args, input.as_bytes())
    }

    fn run(&self, program: &str, args: &str, input: &[u8]) -> Ran {
        let mut child = Command::new(program)
            .args(args.split_whitespace())
            .current_dir(&self.project)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}
