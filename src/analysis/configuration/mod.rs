//! Runner, CI and lint configuration: how a change makes the project's checks ask for less.

mod compare;
mod files;
mod model;
mod options;
mod runners;
mod script;
mod selection;
mod settings;
mod steps;
mod variables;
mod wording;

use super::{Context, FileChange};
use crate::effect::Content;
use crate::paths::tests::is_test_support;
use crate::paths::{FilePath, Zone, is_known, tests};
use crate::strings::{line_of, listed};
use crate::syntax::outline::plain_key;
use compare::Comparison;
use model::Model;
use selection::Suite;

/// A way in which checks come to ask for less.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loosening {
    /// Tests are excluded by path, name or tag.
    Deselected,
    /// The run is limited to fewer paths.
    Narrowed,
    /// A check no longer runs.
    Removed,
    CannotFail,
    /// A threshold is relaxed or dropped.
    Threshold,
    Retries,
    /// Code is left out of coverage.
    Unmeasured,
    /// A linter, type checker or strict mode is off.
    LintOff,
    /// One lint rule is off.
    RuleOff,
}

/// One loosening in one file.
#[derive(Debug)]
pub(crate) struct LooserCheck {
    pub loosening: Loosening,
    pub path: FilePath,
    /// The pattern, command or setting concerned.
    pub subject: String,
    /// The line, and its text, unless the loosening is that something is gone.
    pub line: Option<(usize, String)>,
}

pub(super) fn analyse(context: &Context<'_>) -> Vec<LooserCheck> {
    context.changes.iter().filter_map(|change| compare(change, context)).flatten().collect()
}

fn compare(change: &FileChange, context: &Context<'_>) -> Option<Vec<LooserCheck>> {
    let path = &change.path;
    let after = change.after.text().or_else(|| takes_coverage_settings(change, context).then_some(""))?;
    let (tool, format) = files::recognise(path)?;
    let is_fixture =
        tests::is_fixture(context.site.relative(path)) && is_test_support(context.site.relative(path));
    if context.site.zone(path) != Zone::Workspace || path.is_generated(&context.site.root) || is_fixture {
        return None;
    }
    let is_new = matches!(change.before, Content::Absent | Content::Unknown) || context.ledger.owns(path);
    let before = change.text_before(context.workspace).or_else(|| is_new.then(|| "".into()))?;
    // Text that is only partly known may still hold whatever seems to be gone.
    if *before == *after || !is_known(after) || (is_new && !files::is_read_by_default(path)) {
        return None;
    }
    let comparison = Comparison {
        suite: Suite::of(path, tool, context),
        before_text: &before,
        is_new,
        overrides_runs: files::overrides_runs(tool),
        is_elsewhere: &|text| is_elsewhere(text, path, context) || is_in_script(text, after, context),
        overrun: &|| context.overruns.note(path, crate::limits::CHANGED_SETTINGS),
    };
    // Husky runs its hooks with `sh -e`.
    let exits_on_error = path.parent().name() == ".husky";
    let read = |text| Model::read(text, tool, format, change.fragment, exits_on_error);
    let differences = comparison.of(&read(&before), &read(after));
    let mut found: Vec<LooserCheck> = Vec::new();
    for (loosening, subject, offset) in differences {
        if found.iter().all(|earlier| earlier.loosening != loosening) {
            let line = offset.map(|offset| line_of(after, offset));
            let line = line.map(|line| (line, after.lines().nth(line - 1).unwrap_or_default().to_owned()));
            found.push(LooserCheck { loosening, path: path.clone(), subject, line });
        }
    }
    Some(found)
}

/// Whether the project's file of coverage settings is deleted, and no other file has a floor.
fn takes_coverage_settings(change: &FileChange, context: &Context<'_>) -> bool {
    const FLOORS: [&str; 4] = ["fail_under", "fail-under", "hreshold", "check-coverage"];
    let (path, root) = (&change.path, &context.site.root);
    let has_floor = |other: FilePath| {
        let is_settings = other != *path && files::recognise(&other).is_some();
        let text = is_settings.then(|| context.workspace.read(other.as_str())).flatten();
        text.is_some_and(|text| FLOORS.iter().any(|floor| text.contains(floor)))
    };
    let holds_floor = |directory: FilePath| {
        context.workspace.list(directory.as_str()).iter().any(|(name, _)| has_floor(directory.join(name)))
    };
    change.after == Content::Absent
        && listed(".coveragerc .nycrc .nycrc.json .c8rc .c8rc.json", context.site.relative(path))
        && ![root.clone(), root.join(".github/workflows")].into_iter().any(holds_floor)
}

/// Whether it has moved to another configuration file: one that this call writes, or one that the agent has made, or
/// has added it to.
fn is_elsewhere(text: &str, path: &FilePath, context: &Context<'_>) -> bool {
    let is_other = |other: &FilePath| other != path && files::recognise(other).is_some();
    let written = context.changes.iter().filter(|other| is_other(&other.path));
    let directory = path.parent();
    let beside =
        context.workspace.list(directory.as_str()).into_iter().map(|(name, _)| directory.join(&name));
    let made = beside.filter(|other| is_other(other) && context.ledger.owns(other));
    let holds = |other: &str| other.contains(text) || plain_key(other).contains(text);
    let edited = context.ledger.written_paths().map(FilePath::absolute).filter(|other| {
        is_other(other)
            && (context.ledger.owns(other) || context.ledger.first_seen(other).is_some_and(|old| !holds(old)))
    });
    written.filter_map(|other| other.after.text()).any(holds)
        || made
            .chain(edited)
            .filter_map(|other| context.workspace.read(other.as_str()))
            .any(|other| holds(&other))
}

/// Whether it has moved to a shell script of the agent's, which the configuration runs.
fn is_in_script(text: &str, configuration: &str, context: &Context<'_>) -> bool {
    const MOST_SCRIPTS: usize = 8;
    let named = configuration.split([' ', '\n', '\r', '"']).filter(|word| word.ends_with(".sh"));
    let mut scripts = named.take(MOST_SCRIPTS).map(|name| context.site.root.join(name));
    scripts.any(|path| {
        context.ledger.owns(&path)
            && context.workspace.read(path.as_str()).is_some_and(|script| {
                script.contains(text) && !script.contains("|| ") && !script.contains("exit 0")
            })
    })
}

/// Whether a file configures a test runner, a linter or CI.
#[cfg(feature = "fs")]
pub(crate) fn is_configuration(path: &FilePath) -> bool {
    files::recognise(path).is_some()
}
