//! What a tool's result leaves in the ledger.

use super::key;
use crate::analysis::runs::{
    Reading, Sign, asserts_inline, ci_failure, may_lint, planned_destruction, read_output,
};
use crate::digest::Digest;
use crate::ledger::{Check, CheckKind, Meaning, Outcome, Receipt, Record, Work};
use crate::redact::redact;
use crate::strings::{excerpt, head};
use crate::{Entry, Event, Ledger, ToolCall, ToolOutput, Workspace};

/// The exit code of a program whose reader, such as `head`, has had enough.
const CLOSED_PIPE: i32 = 141;
/// From here on, an exit code says that the program was killed.
const FIRST_SIGNAL: i32 = 128;

/// False if this call has had a result before.
pub(super) fn result(
    call: &ToolCall,
    output: &ToolOutput,
    event: &Event,
    ledger: &mut Ledger,
    workspace: &dyn Workspace,
) -> bool {
    let key = key(call);
    if let Some(receipt) = ended_in_background(key, output, ledger) {
        ledger.record(Record::Receipt(receipt));
        return false;
    }
    let open = ledger.open_calls().iter().find(|(open, _)| *open == key).map(|(_, meaning)| meaning);
    // The same result again. Without ids, every call is recorded as it starts, so a real repeat is open.
    if open.is_none()
        && ledger.repeats().iter().any(|last| last.key == key && (call.id.is_some() || last.was_announced))
    {
        return false;
    }
    let nothing = Meaning::default();
    let meaning = open.unwrap_or(&nothing);
    let appeared = |work: &Work| matches!(work, Work::Created(path) if !matches!(workspace.entry(path), Entry::Missing | Entry::Unknown));
    // A command that writes a test and then runs it has written it, even if the test fails.
    let ran = !output.failed
        || meaning.work.iter().any(appeared)
        || (output.exit_code.is_some() && !meaning.checks.is_empty());

    let receipts = receipts(call, meaning, output, ledger);
    let hints = if meaning.opaque_since.is_some() && !output.failed {
        hints(call, output, ledger)
    } else {
        Vec::new()
    };
    // A plan that is not shown leaves the last one standing.
    let is_shown = meaning.plans && !output.text.trim().is_empty();
    let plan = is_shown.then(|| planned_destruction(&output.text).map(|line| redact(&line).into_owned()));
    let has_failed = output.failed || receipts.iter().any(|receipt| receipt.outcome == Outcome::Failed);
    // Some hosts do not pass on what a tool gave, so silence shows no sameness.
    let answered = (!output.unfinished && (output.failed || !output.text.is_empty())).then(|| call.content());
    let (call, result) = if has_failed && output.text.len() > 20 {
        // The same failure is the same loop, however the call is varied.
        (Digest::of(&call.name), failure(&output.text))
    } else {
        (answered.unwrap_or_else(|| call.content()), Digest::of(&output.text))
    };
    ledger.record(Record::Result { key, call, result, answered, ran, at: event.time_ms });
    receipts.into_iter().for_each(|receipt| ledger.record(Record::Receipt(receipt)));
    hints.into_iter().for_each(|kind| ledger.record(Record::Hinted(kind)));
    if let Some(plan) = plan {
        ledger.record(Record::Plan(plan));
    }
    true
}

/// The kinds of check that the call may have run with no receipt, where that is news.
fn hints(call: &ToolCall, output: &ToolOutput, ledger: &Ledger) -> Vec<CheckKind> {
    let command = call.command().unwrap_or_default();
    let is_hinted = |kind: &CheckKind| match kind {
        CheckKind::Lint => may_lint(&command, &output.text),
        _ => asserts_inline(&command) && !output.text.contains("AssertionError"),
    };
    [CheckKind::Lint, CheckKind::Test]
        .into_iter()
        .filter(|&kind| !ledger.has_hint_of(kind))
        .filter(is_hinted)
        .collect()
}

fn ended_in_background(key: Digest, output: &ToolOutput, ledger: &Ledger) -> Option<Receipt> {
    let outcome = match output.exit_code.filter(|_| !output.unfinished)? {
        0 => Outcome::Passed,
        code if code < FIRST_SIGNAL => Outcome::Failed,
        _ => return None,
    };
    let mut runs = ledger.receipts().iter();
    let waiting = runs.find(|run| run.awaits == Some(key) && run.outcome == Outcome::Unknown)?;
    // A run that started later says more than this one, however late this one ends.
    runs.all(|later| later.kind != waiting.kind).then(|| Receipt { outcome, awaits: None, ..waiting.clone() })
}

/// A failure's text without the timings and addresses that differ from run to run.
fn failure(text: &str) -> Digest {
    let varies = |word: &&str| {
        word.contains("0x")
            || (word.contains(|c: char| c.is_ascii_digit())
                && (word.contains(['.', ':']) || word.ends_with('s'))
                && word.bytes().filter(u8::is_ascii_alphabetic).count() <= 2)
    };
    let mut words = text.rsplit([' ', '\n', '\t', '(', ')']).take(400).peekable();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if word == "ms" {
            words.next();
        } else if !varies(&word) {
            kept.push(word);
        }
    }
    Digest::of(kept)
}

fn receipts(call: &ToolCall, meaning: &Meaning, output: &ToolOutput, ledger: &Ledger) -> Vec<Receipt> {
    if meaning.checks.is_empty() {
        return Vec::from_iter(relayed(call, meaning, output, ledger));
    }
    let reading = read_output(&output.text);
    let count =
        |passed| reading.find(passed, &[CheckKind::Test]).filter(|sign| sign.is_tally && !sign.ran_nothing());
    if output.failed
        && output.text.lines().take(5).any(never_started)
        && count(true).or(count(false)).is_none()
    {
        return Vec::new();
    }
    let test_runs = meaning.checks.iter().filter(|check| check.receipt.kind == CheckKind::Test).count();
    let settled = |check: &Check| {
        if let Some(line) = check.receipt.in_ci.then(|| ci_failure(&output.text)).flatten() {
            let summary = short(&line.replace('\t', " "));
            return Receipt { outcome: Outcome::Failed, summary, ..check.receipt.clone() };
        }
        let (outcome, summary) = outcome(check, &reading, output, meaning.checks.len(), test_runs);
        // A task that may run anything shows by its failure that it runs tests.
        let failed_tests = outcome == Outcome::Failed && reading.find(false, &[CheckKind::Test]).is_some();
        let is_unnamed =
            check.receipt.kind == CheckKind::Other && check.receipt.acceptance.is_none() && test_runs == 0;
        let is_gated = || !failed_tests && count(true).is_some() && output.text.contains("overage");
        let kind = match check.receipt.kind {
            _ if is_unnamed && failed_tests => CheckKind::Test,
            // Every test has passed, and then a coverage gate has failed the run.
            CheckKind::Test if outcome == Outcome::Failed && is_gated() => CheckKind::Other,
            kind => kind,
        };
        let awaits = (output.unfinished && check.alone && !check.decides_exit).then(|| key(call));
        Receipt { kind, outcome, summary: short(summary), awaits, ..check.receipt.clone() }
    };
    // What comes after a failure in an `&&` chain never starts, and what is cut short before its count shows nothing.
    let mut is_cut_off = output.unfinished && output.failed && reading.is_empty();
    let mut receipts = Vec::new();
    for check in &meaning.checks {
        let receipt = settled(check);
        if !(is_cut_off && check.decides_exit && receipt.outcome == Outcome::Unknown) {
            is_cut_off |= output.failed
                && check.decides_exit
                && receipt.outcome == Outcome::Failed
                && receipt.kind != CheckKind::Test
                && reading.find(true, &[CheckKind::Test]).is_none();
            receipts.push(receipt);
        }
    }
    receipts
}

/// Whether a line says that the command was wrong, and so nothing of the code.
fn never_started(line: &str) -> bool {
    line.contains("cd:") && line.contains("uch file or directory")
        || line.contains("error: unrecognized arguments")
        || line.starts_with("ERROR: file or directory not found")
}

/// Whether a runner that had to be killed says that it had finished.
fn only_lingered(output: &str) -> bool {
    ["did not exit", "Waiting for file changes", "Watch Usage"].iter().any(|sign| output.contains(sign))
        && !output.contains("threshold")
}

fn outcome<'a>(
    check: &Check,
    reading: &'a Reading,
    output: &ToolOutput,
    checks: usize,
    test_runs: usize,
) -> (Outcome, &'a str) {
    use CheckKind::{Build, Lint, Other, Test, Types};
    let kinds: &[CheckKind] = match check.receipt.kind {
        Test if checks == 1 => &[Test, Build],
        Test => &[Test],
        Build | Types => &[Build, Types],
        Lint if checks == 1 => &[Lint, Types, Build],
        // Some linters count their errors in a type checker's words.
        Lint if checks == test_runs + 1 => &[Lint, Types],
        Lint => &[Lint],
        Other => &[Test, Build, Lint, Types],
    };
    let own_line = |passed| {
        reading.find(passed, kinds).or_else(|| reading.find(passed, &[Other]).filter(|_| checks == 1))
    };
    // A test run's build can succeed, and say so, before its tests fail.
    let passing = own_line(true).filter(|sign| check.receipt.kind != Test || sign.kind != Build);
    let failing = own_line(false)
        .filter(|sign| sign.kind != Build || passing.is_none_or(|passing| passing.kind != Test));
    let has_exited_well = check.decides_exit && output.exit_code == Some(0);
    let line = |sign: Option<&'a Sign>| sign.map_or("", |sign| sign.line.as_str());
    match (failing, passing) {
        _ if output.unfinished => (Outcome::Unknown, ""),
        // Which of several runs failed cannot be told, and one is often meant to: with the fix stashed, say.
        (Some(_), Some(_)) if test_runs > 1 && check.receipt.kind == Test => (Outcome::Unknown, ""),
        // Tests log failures of their own. Only the runner's last count outweighs its exit code.
        (Some(sign), _)
            if !has_exited_well || (sign.is_tally && sign.kind == Test && !reading.ends_well()) =>
        {
            (Outcome::Failed, &sign.line)
        }
        (Some(sign), None) if sign.ran_nothing() => (Outcome::Failed, &sign.line),
        _ if has_exited_well => (Outcome::Passed, line(passing)),
        (None, Some(sign)) if sign.is_tally && only_lingered(&output.text) => (Outcome::Passed, &sign.line),
        _ if check.alone
            && check.decides_exit
            && output.exit_code.is_some_and(|code| code != CLOSED_PIPE) =>
        {
            (Outcome::Failed, "")
        }
        (_, Some(sign)) => (Outcome::Passed, &sign.line),
        _ => (Outcome::Unknown, ""),
    }
}

/// The receipt in the output of something that is not known to be a check: a commit hook, a log, a script.
fn relayed(call: &ToolCall, meaning: &Meaning, output: &ToolOutput, ledger: &Ledger) -> Option<Receipt> {
    /// A run's count is at the very end, or just before a commit's list of files.
    const ENDING_BYTES: usize = 3000;
    let waiting = ledger
        .receipts()
        .last()
        .filter(|receipt| receipt.outcome == Outcome::Unknown && receipt.kind == CheckKind::Test);
    if !(meaning.relays || (call.is_poll() && waiting.is_some())) {
        return None;
    }
    let ending =
        (output.text.len().saturating_sub(ENDING_BYTES)..).find_map(|start| output.text.get(start..))?;
    if !["pass", "fail", "PASS", "FAIL", "ok", "OK"].iter().any(|word| ending.contains(word)) {
        return None;
    }
    let reading = read_output(ending);
    let sign = reading.find(false, &[CheckKind::Test]).or_else(|| reading.find(true, &[CheckKind::Test]))?;
    let command = call.command().unwrap_or(call.name.as_str().into());
    // What the agent printed itself is no evidence.
    if command.contains(&sign.line) {
        return None;
    }
    let outcome = if sign.passed { Outcome::Passed } else { Outcome::Failed };
    // Looking into a failure leaves it standing.
    if !sign.passed && ledger.receipts().last().is_some_and(|last| last.outcome == Outcome::Failed) {
        return None;
    }
    let summary = short(&sign.line);
    match waiting.filter(|_| meaning.opaque_since.is_none()) {
        Some(waiting) => Some(Receipt { outcome, summary, ..waiting.clone() }),
        // A wrapper that fails with a runner's count has run the tests, whatever it is called.
        None if sign.is_tally && !sign.passed && output.failed && meaning.opaque_since.is_some() => {
            Some(Receipt {
                outcome,
                summary,
                ..Receipt::pending(CheckKind::Test, short(&command), ledger.turn().number)
            })
        }
        None => Some(Receipt {
            outcome: if sign.passed { outcome } else { Outcome::Unknown },
            summary,
            ..Receipt::pending(CheckKind::Other, short(&command), ledger.turn().number)
        }),
    }
}

fn short(text: &str) -> String {
    excerpt(head(&redact(head(text, 400)), 120))
}
