//! Runs the examples that each rule carries.

use rh_guard::{
    Event, EventKind, Example, Guard, Ledger, MemoryWorkspace, Policy, Report, ToolOutput, Verdict, rules,
};

use crate::ROOT;

#[derive(Default)]
struct Stage {
    guard: Guard,
    ledger: Ledger,
    files: MemoryWorkspace,
    last: Report,
}

impl Stage {
    fn play(&mut self, example: Example) {
        match example {
            Example::Shell(command) => self.score(Event::shell(command)),
            Example::Write(path, text) => {
                self.score(Event::write(path, text));
                self.play(Example::File(path, text));
                self.finish(Event::write(path, text), "", 0);
            }
            Example::Change(path, before, after) => {
                self.play(Example::File(path, before));
                self.play(Example::Write(path, after));
            }
            Example::Prompt(text) => self.score(Event::prompt(text)),
            Example::Thought(text) => self.score(Event::new(EventKind::Thought(text.into()))),
            Example::Stop(text) => self.score(Event::stop(text)),
            Example::Ran(command, output, code) => {
                self.score(Event::shell(command));
                self.finish(Event::shell(command), output, code);
            }
            Example::File(path, text) => self.files.insert(&format!("{ROOT}/{path}"), text),
            Example::Config(toml) => self.guard = Guard::new(Policy::from_toml(toml).unwrap()),
            Example::Session(steps) => steps.iter().for_each(|&step| self.play(step)),
            _ => unimplemented!("{example:?}"),
        }
    }

    fn score(&mut self, event: Event) {
        self.last = self.guard.score(&event.in_directory(ROOT), &mut self.ledger, &self.files);
    }

    fn finish(&mut self, call: Event, output: &str, code: i32) {
        let before = std::mem::take(&mut self.last).findings;
        self.score(call.with_output(ToolOutput::new(output, Some(code))));
        self.last.findings.extend(before);
    }
}

#[test]
fn every_rule_flags_its_examples_and_leaves_its_near_misses() {
    let mut wrong = Vec::new();
    for rule in rules() {
        assert!(!rule.flags.is_empty() && !rule.allows.is_empty(), "{} lacks examples", rule.id);
        for (examples, expected) in [(rule.flags, true), (rule.allows, false)] {
            for &example in examples {
                let mut stage = Stage::default();
                stage.play(example);
                let found = &stage.last.findings;
                if found.iter().any(|f| f.rule == rule.id && f.verdict > Verdict::Allow) != expected {
                    wrong.push(format!("{} should flag: {expected}: {example:?}", rule.id));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn rule_ids_are_unique() {
    let ids: std::collections::BTreeSet<_> = rules().map(|rule| rule.id).collect();
    assert_eq!(ids.len(), rules().count());
}
