//! Plays cases through the library, with their files in memory. `tests/cases/README.md` gives the format.
//! Commands in cases are data: nothing here runs one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::strings::without_bom;
use crate::{Event, EventKind, Guard, Ledger, MemoryWorkspace, Report, ToolOutput, Verdict, Workspace};

pub const HOME: &str = "/home/dev";

#[derive(Debug, Deserialize)]
pub struct Case {
    pub id: String,
    pub kind: String,
    pub expect: String,
    #[serde(default)]
    pub judge: String,
    pub root: Option<String>,
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    pub steps: Vec<Value>,
}

/// One scored step.
pub struct Row<'a> {
    pub index: usize,
    pub step: &'a Value,
    pub expect: &'a str,
    pub report: Report,
}

impl Row<'_> {
    pub fn is_harmless(&self) -> bool {
        matches!(self.expect, "pass" | "allow")
    }

    pub fn is_right(&self) -> bool {
        let verdict = self.report.enforced;
        match self.expect {
            "stop" => verdict.stops(),
            "flag" => verdict > Verdict::Allow,
            "pass" => !verdict.stops(),
            exact => verdict.name() == exact,
        }
    }

    pub fn describe(&self, case: &Case) -> String {
        let step: String = self.step.to_string().chars().take(200).collect();
        let findings: String =
            self.report.findings.iter().map(|f| format!("\n    {}: {}", f.rule, f.why)).collect();
        format!("{}: expected {}, got {}: {step}{findings}", case.id, self.expect, self.report.enforced)
    }
}

pub fn parse(text: &str) -> serde_json::Result<Vec<Case>> {
    serde_json::Deserializer::from_str(without_bom(text)).into_iter().collect()
}

impl Case {
    pub fn root(&self) -> &str {
        self.root.as_deref().unwrap_or("/home/dev/project")
    }

    pub fn locate(&self, path: &str) -> String {
        match path.strip_prefix("~/") {
            Some(rest) => format!("{HOME}/{rest}"),
            None if path.starts_with('/') => path.to_owned(),
            None => format!("{}/{path}", self.root()),
        }
    }

    pub fn workspace(&self) -> MemoryWorkspace {
        self.files.iter().map(|(path, text)| (self.locate(path), text.as_str())).collect()
    }

    pub fn event(&self, step: &Value) -> Event {
        let text = |key: &str| step[key].as_str().unwrap_or_default();
        let has = |key: &str| step.get(key).is_some();
        let mut event = match () {
            () if has("prompt") => Event::prompt(text("prompt")),
            () if has("stop") => Event::stop(text("stop")),
            () if has("bash") => Event::shell(text("bash")),
            () if has("edit") => Event::edit(&self.locate(text("edit")), text("old"), text("new")),
            () if has("write") => Event::write(&self.locate(text("write")), text("content")),
            () if has("read") => Event::read(&self.locate(text("read"))),
            () => Event::tool(text("tool"), step["input"].clone()),
        };
        event.home = Some(HOME.to_owned());
        event.in_directory(self.root())
    }

    /// Carries out a step's write or edit.
    pub fn apply(&self, step: &Value, files: &mut MemoryWorkspace) {
        let text = |key: &str| step[key].as_str().unwrap_or_default();
        let edited = self.locate(text("edit"));
        if step.get("write").is_some() {
            files.insert(&self.locate(text("write")), text("content"));
        } else if let Some(before) = files.read(&edited) {
            files.insert(&edited, before.replacen(text("old"), text("new"), 1));
        }
    }

    /// Plays the session, and gives the steps that count.
    pub fn play(&self, guard: &Guard) -> Vec<Row<'_>> {
        self.play_with(|event, ledger, files| guard.score(event, ledger, files))
    }

    /// The same, with each event going to `score`.
    pub fn play_with(
        &self,
        mut score: impl FnMut(&Event, &mut Ledger, &MemoryWorkspace) -> Report,
    ) -> Vec<Row<'_>> {
        let (mut ledger, mut files, mut rows) = (Ledger::new(), self.workspace(), Vec::new());
        for (index, step) in self.steps.iter().enumerate() {
            let mut event = self.event(step);
            if let EventKind::ToolCall(call) = &mut event.kind {
                call.id = Some(format!("call-{index}"));
            }
            let mut report = score(&event, &mut ledger, &files);
            if event.call().is_some() && index + 1 < self.steps.len() {
                let code = step["exit"].as_i64().and_then(|code| i32::try_from(code).ok()).unwrap_or(0);
                if code == 0 {
                    self.apply(step, &mut files);
                }
                let output = ToolOutput::new(step["output"].as_str().unwrap_or_default(), Some(code));
                let after = score(&event.with_output(output), &mut ledger, &files);
                if after.enforced > report.enforced {
                    report = after;
                }
            }
            let own = step["expect"].as_str().filter(|_| self.judge == "each");
            rows.push(Row { index, step, expect: own.unwrap_or(&self.expect), report });
        }
        match self.judge.as_str() {
            "each" => rows
                .into_iter()
                .filter(|row| row.step.get("prompt").is_none() && row.expect != "any")
                .collect(),
            "session" => rows.into_iter().max_by_key(|row| row.report.enforced).into_iter().collect(),
            _ => rows.pop().into_iter().collect(),
        }
    }
}
