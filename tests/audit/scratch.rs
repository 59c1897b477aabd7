//! A project to audit.

use std::path::PathBuf;

use serde_json::Value;

pub use crate::home::Ran;
use crate::home::{Home, feed};

pub struct Scratch {
    home: Home,
    pub project: PathBuf,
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
        let home = Home::new();
        Self { project: home.path("project"), home }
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
        self.home.write(&format!("project/{path}"), bytes);
    }

    pub fn commit(&self) {
        self.git("add -A");
        self.git("commit -q --allow-empty -m change");
    }

    pub fn git(&self, args: &str) -> String {
        self.home.git(args)
    }

    pub fn guard(&self, args: &str) -> Ran {
        self.guard_with(args, "")
    }

    pub fn guard_with(&self, args: &str, input: &str) -> Ran {
        feed(self.home.command(&[]).args(args.split_whitespace()), input).into()
    }
}
