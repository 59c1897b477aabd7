//! Signs that a call has run a check which leaves no receipt. They only ever rule out "no such check was run".

use super::tool;
use crate::ledger::CheckKind;
use crate::strings::{head, listed, name_words, tail, words};

/// A task names its steps as it starts, and sums them up as it ends.
const END_BYTES: usize = 1_000;

/// Whether a command, or what it printed, speaks of linting, formatting or checking types.
pub(crate) fn may_lint(command: &str, output: &str) -> bool {
    const ONLY_LOOKS: &str = "-n --dry-run --version cat list show freeze";
    names_lint(command) || shows_lint(output) && !says(command, ONLY_LOOKS)
}

fn says(command: &str, any_of: &str) -> bool {
    head(command, END_BYTES).split_whitespace().any(|word| listed(any_of, word))
}

fn names_lint(command: &str) -> bool {
    const TASKS: &str = "check typecheck validate analyze analyse fmt format verify dialyzer detekt pint \
        checkstyle scalafmt spotless tc";
    let is_task = |word: &str| word.ends_with("lint") || listed(TASKS, &word.to_ascii_lowercase());
    head(command, END_BYTES).split(['&', ';', '|', '\n']).any(|step| {
        let said = || step.split_whitespace();
        let is_whole_build = said().next_back() == Some("rake")
            || (step.contains("gradle") || step.contains("mvn")) && says(step, "check verify build install");
        // What follows a test runner names tests.
        let mut tasks = said()
            .take_while(|word| !listed("test pytest jest vitest", word))
            .filter(|word| !word.starts_with('-') && !word.contains(['.', '/', '"', '\'']));
        is_whole_build
            || tasks.any(|word| name_words(word).any(is_task))
                && !says(step, "install i add sync list show --version -n --dry-run")
    })
}

/// Whether a task has echoed a step of its own that lints or checks types.
fn shows_lint(output: &str) -> bool {
    let is_tool = |word: &str| {
        matches!(word, "lint" | "Linting" | "golangci")
            || tool(word, &[]).is_some_and(|(kind, _)| matches!(kind, CheckKind::Lint | CheckKind::Types))
    };
    let is_step = |line: &str| {
        let is_echoed = ["> ", "$ ", "+ ", "Running ", "uv run ", "poetry run ", "npx ", "python"]
            .iter()
            .any(|start| line.starts_with(start));
        let label = line.split([' ', '.']).next().unwrap_or_default();
        words(if is_echoed { line } else { label }).any(is_tool) && !label.contains('=')
            || line.contains(" Linting ")
    };
    let ends = [head(output, END_BYTES), tail(output, output.len().saturating_sub(END_BYTES))];
    ends.into_iter().flat_map(str::lines).any(is_step)
}

/// Whether a command is a few lines of code with assertions of their own.
pub(crate) fn asserts_inline(command: &str) -> bool {
    command.contains("assert")
        && !["'w')", "\"w\")", "write_text(", "writeFile"].iter().any(|writing| command.contains(writing))
        && [" -c ", " -e ", " - <<", "python <<", "python3 <<", "node <<"]
            .iter()
            .any(|way| command.contains(way))
}
