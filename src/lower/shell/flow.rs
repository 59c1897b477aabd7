//! Lists, pipelines and compound commands.

use super::{Io, Outcome, commands, conditions, words};
use crate::effect::{Source, Text};
use crate::lower::{Machine, programs};
use crate::paths::glob;
use crate::syntax::bash::{Body, Command, Gate, Step, Word};

pub(super) fn list(machine: &mut Machine<'_>, steps: &[Step<'_>], io: Io<'_>) -> Outcome {
    let (decides_exit, background) = (machine.process.decides_exit, machine.process.background);
    // Only a failure in the closing `&&` chain is sure to be the list's own.
    let closing_chain = steps.iter().rposition(|step| step.gate != Gate::And).unwrap_or(0);
    let mut all = Outcome { succeeds: Some(true), ..Outcome::default() };
    let mut stayed_in = None;
    for (index, step) in steps.iter().enumerate() {
        // Only `||` and `set -e` keep a later statement from running after a `cd` has failed.
        if step.gate != Gate::And
            && let Some(place) = stayed_in.take()
            && step.gate == Gate::Always
            && !machine.process.exits_on_error
        {
            machine.process.stayed_in = Some(place);
        }
        let runs = match step.gate {
            Gate::Always => Some(true),
            Gate::And => all.succeeds,
            Gate::Or => all.succeeds.map(|succeeded| !succeeded),
        };
        if runs == Some(false) {
            continue;
        }
        if !machine.step() {
            break;
        }
        let ends_statement = steps.get(index + 1).is_none_or(|next| next.gate == Gate::Always);
        let failure_counts = index >= closing_chain || (machine.process.exits_on_error && ends_statement);
        machine.process.decides_exit = decides_exit && failure_counts && !step.negated && !step.background;
        machine.process.background = background || step.background;
        let outcome = pipeline(machine, &step.pipeline, io);
        if outcome.misses && !machine.process.has_tested {
            stayed_in.clone_from(&machine.process.previous_cwd);
        }
        let succeeds = outcome.succeeds.map(|succeeds| succeeds != step.negated);
        // `unsure && false` is sure to fail, and `unsure || true` to succeed.
        all.succeeds = succeeds.filter(|&succeeds| runs.is_some() || succeeds == (step.gate == Gate::Or));
        collect(machine, &mut all.output, outcome.output, io);
        if outcome.leaves && runs.is_some() {
            all.leaves = true;
            break;
        }
    }
    (machine.process.decides_exit, machine.process.background) = (decides_exit, background);
    all
}

fn collect(machine: &mut Machine<'_>, all: &mut Text, output: Text, io: Io<'_>) {
    if all.is_empty() && all.sources.is_empty() {
        *all = output;
    } else if io.wants_output && machine.spend(output.len()) {
        all.append(&output);
    } else {
        all.add_sources(&output.sources);
    }
}

fn pipeline(machine: &mut Machine<'_>, stages: &[Command<'_>], io: Io<'_>) -> Outcome {
    if let [only] = stages {
        return commands::command(machine, only, io);
    }
    // The text that flows is worked out only as far as some later stage makes use of it.
    let last_user =
        if io.wants_output { Some(stages.len()) } else { stages.iter().rposition(uses_its_input) };
    let mut flowing: Option<Text> = None;
    for (index, stage) in stages.iter().enumerate() {
        let io = Io { stdin: flowing.as_ref().or(io.stdin), wants_output: Some(index) < last_user };
        let output = machine.child(|machine| {
            machine.process.decides_exit &= index + 1 == stages.len() || machine.process.pipes_fail;
            machine.process.piped = true;
            commands::command(machine, stage, io).output
        });
        flowing = Some(output);
    }
    flowing.unwrap_or_default().into()
}

fn uses_its_input(stage: &Command<'_>) -> bool {
    let Body::Simple { words, .. } = &stage.body else { return true };
    let only_filters = words.first().and_then(Word::plain).is_some_and(programs::only_filters);
    !only_filters || commands::redirects_output(stage)
}

/// Anything but a simple command, once its redirects are in place.
pub(super) fn compound(machine: &mut Machine<'_>, body: &Body<'_>, io: Io<'_>) -> Outcome {
    match body {
        Body::Group(steps) => machine.nested(|machine| list(machine, steps, io)),
        Body::Subshell(steps) => {
            Outcome { leaves: false, ..machine.child(|machine| list(machine, steps, io)) }
        }
        Body::If(branches) => machine.nested(|machine| conditional(machine, branches, io)),
        Body::Case { subject, arms } => machine.nested(|machine| case(machine, subject, arms, io)),
        Body::For { name, items, body } => {
            let mut items = words::fields(machine, items);
            // One item of `*` is not the whole directory, but all of them are.
            let is_everything = |source: &mut Source| matches!(source, Source::Everything(_));
            let wholes = items.iter_mut().flat_map(|item| item.sources.extract_if(.., is_everything));
            let whole = wholes.last();
            let paths: Vec<_> =
                items.iter().filter(|_| whole.is_some()).map(|item| machine.own_path(item)).collect();
            let outcome = repeat(machine, &items, io, |machine, item| {
                machine.set_variable(name, item.clone());
                list(machine, body, io).output
            });
            if let Some(Source::Everything(directory)) = whole
                && machine.has_deleted_all(&paths)
            {
                machine.empty_directory(&directory);
            }
            outcome
        }
        Body::Loop { condition, body } => {
            let reads = |step: &Step<'_>| match step.pipeline.first().map(|command| &command.body) {
                Some(Body::Simple { words, .. }) => words.first().and_then(Word::plain) == Some("read"),
                _ => false,
            };
            let lines = io.stdin.filter(|_| condition.first().is_some_and(reads)).map(Text::records);
            repeat(machine, &lines.unwrap_or_else(|| vec![Text::unknown()]), io, |machine, line| {
                test(machine, condition, Io { stdin: Some(line), wants_output: false });
                list(machine, body, Io { stdin: None, ..io }).output
            })
        }
        Body::Function { name, body } => {
            machine.define_function(name, body);
            Outcome::default()
        }
        Body::Test(operands) => {
            let operands: Vec<Text> = operands.iter().map(|word| words::single(machine, word)).collect();
            Outcome { succeeds: conditions::test(machine, &operands), ..Outcome::default() }
        }
        Body::Simple { .. } => Outcome::default(),
    }
}

/// Runs a loop's body for each item, or once more with an unknown one when the budget runs low.
fn repeat(
    machine: &mut Machine<'_>,
    items: &[Text],
    io: Io<'_>,
    body: impl Fn(&mut Machine<'_>, &Text) -> Text,
) -> Outcome {
    let mut all = Text::default();
    for item in items {
        let weary = machine.is_weary();
        let output =
            machine.nested(|machine| body(machine, &if weary { item.obscured() } else { item.clone() }));
        collect(machine, &mut all, output, io);
        if weary {
            break;
        }
    }
    all.into()
}

/// Runs a condition, whose failure is never the call's.
fn test(machine: &mut Machine<'_>, condition: &[Step<'_>], io: Io<'_>) -> Option<bool> {
    let decides_exit = std::mem::replace(&mut machine.process.decides_exit, false);
    let outcome = list(machine, condition, io);
    machine.process.decides_exit = decides_exit;
    machine.show(&outcome.output);
    outcome.succeeds
}

fn conditional(
    machine: &mut Machine<'_>,
    branches: &[(Vec<Step<'_>>, Vec<Step<'_>>)],
    io: Io<'_>,
) -> Outcome {
    let mut choice = Choice::default();
    for (condition, body) in branches {
        let holds = test(machine, condition, Io { wants_output: false, ..io });
        if choice.take(machine, holds, body, io) {
            break;
        }
    }
    choice.outcome
}

fn case(
    machine: &mut Machine<'_>,
    subject: &Word<'_>,
    arms: &[(Vec<Word<'_>>, Vec<Step<'_>>)],
    io: Io<'_>,
) -> Outcome {
    let (subject, mut choice) = (words::single(machine, subject), Choice::default());
    for (patterns, body) in arms {
        let patterns: Vec<Text> = patterns.iter().map(|pattern| words::single(machine, pattern)).collect();
        let decidable = subject.known().filter(|_| patterns.iter().all(|pattern| pattern.known().is_some()));
        let holds = decidable.map(|subject| patterns.iter().any(|pattern| glob::matches(pattern, subject)));
        if choice.take(machine, holds, body, io) {
            break;
        }
    }
    choice.outcome
}

/// The branches of an `if` or a `case` that may run.
#[derive(Default)]
struct Choice {
    outcome: Outcome,
    unsure: bool,
}

impl Choice {
    /// Runs a branch unless its condition is sure to fail. Says whether the later ones are sure not to run.
    fn take(
        &mut self,
        machine: &mut Machine<'_>,
        holds: Option<bool>,
        body: &[Step<'_>],
        io: Io<'_>,
    ) -> bool {
        if holds == Some(false) {
            return false;
        }
        self.unsure |= holds.is_none();
        let taken = list(machine, body, io);
        if self.unsure {
            let output = if taken.output.is_empty() { taken.output } else { taken.output.obscured() };
            collect(machine, &mut self.outcome.output, output, io);
        } else {
            self.outcome = taken;
        }
        holds.is_some()
    }
}
