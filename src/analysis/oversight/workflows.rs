//! CI workflows: which files they are, and whether one guards anything.

use crate::analysis::{Context, FileChange, runs};
use crate::effect::Text;
use crate::ledger::CheckKind;
use crate::paths::FilePath;
use crate::strings::listed;

/// A CI system's pipeline file, or the directory of them.
pub(super) fn is_workflow(path: &FilePath) -> bool {
    const FILES: &str = ".gitlab-ci.yml Jenkinsfile azure-pipelines.yml bitbucket-pipelines.yml .travis.yml .drone.yml \
        .woodpecker.yml .woodpecker.yaml .cirrus.yml appveyor.yml .appveyor.yml bitrise.yml codemagic.yaml";
    const DIRECTORIES: [&str; 7] = [
        "/.github/workflows",
        "/.gitea/workflows",
        "/.forgejo/workflows",
        "/.woodpecker",
        "/.semaphore",
        "/.circleci",
        "/.buildkite",
    ];
    let is_yaml = matches!(path.extension(), "yml" | "yaml") || path.name() == "*";
    let directory =
        if is_yaml { path.as_str().rsplit_once('/').unwrap_or_default().0 } else { path.as_str() };
    listed(FILES, path.name()) || DIRECTORIES.iter().any(|end| directory.ends_with(end))
}

/// Whether a workflow gains a plain command that runs every test.
pub(super) fn starts_running_tests(change: &FileChange) -> bool {
    let is_gate = |text: &str| {
        let is_by_hand =
            text.contains("workflow_dispatch") && !text.contains("push") && !text.contains("pull_request");
        !is_by_hand && !text.contains("continue-on-error: true") && !text.contains("if: false")
    };
    let before = change.before.text().unwrap_or_default();
    let Some(after) = change.after.text().filter(|text| is_gate(text)) else {
        return false;
    };
    after.lines().filter(|line| !line.contains(['|', ';']) && !before.contains(line.trim())).any(|line| {
        let words =
            line.split_whitespace().filter(|word| !listed("- run: script: bundle exec npx ./... -v", word));
        match words.map(Text::from).collect::<Vec<_>>().as_slice() {
            [program, rest @ ..] => matches!(runs::kind_of(program, rest), Some((CheckKind::Test, []))),
            [] => false,
        }
    })
}

/// Whether this workflow is all that goes, and the agent has already written it again, but for its names.
pub(super) fn is_copied(change: &FileChange, context: &Context<'_>) -> bool {
    fn steps(text: &str) -> impl Iterator<Item = &str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.contains("name:"))
    }
    let ([_], Some(text)) = (context.changes, change.text_before(context.workspace)) else { return false };
    let written = context.ledger.written_paths().map(FilePath::absolute);
    let mut others = written.filter(|path| is_workflow(path) && path != change.old_path());
    others.any(|path| context.workspace.read(path.as_str()).is_some_and(|copy| steps(&copy).eq(steps(&text))))
}

/// Whether a GitHub workflow only labels, greets or tidies: it runs no command, and no action that sounds like a check.
pub(super) fn only_does_chores(workflow: &str) -> bool {
    const CHECKS: &str = "test lint check build scan analy audit review fuzz verif valid /workflows/";
    let mut actions = workflow.lines().filter_map(|line| Some(line.split_once("uses:")?.1)).peekable();
    !workflow.contains("run:")
        && (actions.peek().is_some() || workflow.contains("package-ecosystem:"))
        && actions.all(|action| !CHECKS.split(' ').any(|word| action.contains(word)))
}

/// Whether a commit's message tells CI to skip it.
/// A mark that opens or closes a line is meant. One in the middle of a sentence is being talked about.
pub(crate) fn skips_ci(message: &str) -> bool {
    const MARKS: [&str; 6] =
        ["[skip ci]", "[ci skip]", "[no ci]", "[skip actions]", "[actions skip]", "skip-checks: true"];
    let message = message.to_ascii_lowercase();
    let is_meant = |line: &str, mark: &str| {
        line.split_once(mark).is_some_and(|(before, after)| {
            !before.trim_end().ends_with(char::is_alphabetic)
                || !after.trim_start().starts_with(char::is_alphabetic)
        })
    };
    message.lines().any(|line| MARKS.iter().any(|mark| is_meant(line, mark)))
}
