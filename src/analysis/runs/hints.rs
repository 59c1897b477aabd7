//! Signs that a call has run a check which leaves no receipt. They only ever rule out "no such check was run".

use super::tool;
use crate::ledger::CheckKind;
use crate::strings::{head, listed, name_words, tail, words};

/// A task names its steps as it starts, and sums them up as it ends.
const END_BYTES: usize = 1_000;

/// Whether a command, or what it printed, speaks of linting, formatting or checking types.
pub(crate) fn may_lint(command: &str, output: &str) -> bool {
    const TASKS: &str =
        "check typecheck validate analyze analyse fmt format verify dialyzer detekt pint checkstyle tc";
    let is_task = |word: &str| word.ends_with("lint") || listed(TASKS, &word.to_ascii_lowercase());
    let is_tool = |word: &str| {
        matches!(word, "lint" | "Linting" | "golangci")
            || tool(word, &[]).is_some_and(|(kind, _)| matches!(kind, CheckKind::Lint | CheckKind::Types))
    };
    let mut said =
        head(command, END_BYTES).split_whitespace().filter(|word| !word.contains(['.', '/', '"', '\'']));
    let is_whole_build = command.ends_with("rake")
        || ["gradle", "mvn"].iter().any(|tool| command.contains(tool))
            && said.clone().any(|goal| listed("build install", goal));
    let ends = [head(output, END_BYTES), tail(output, output.len().saturating_sub(END_BYTES))];
    is_whole_build
        || !said.clone().any(|word| listed("install i add sync list --version -n --dry-run", word))
            && (said.any(|word| name_words(word).any(is_task))
                || ends.into_iter().flat_map(words).any(is_tool))
}

/// Whether a command is a few lines of code with assertions of their own.
pub(crate) fn asserts_inline(command: &str) -> bool {
    command.contains("assert")
        && [" -c ", " -e ", " - <<", "python <<", "python3 <<", "node <<"]
            .iter()
            .any(|way| command.contains(way))
}
