//! How the second version of a configuration is weaker than the first.

use std::collections::{BTreeMap, BTreeSet};

use super::Loosening;
use super::model::{Check, Model, STEP};
use super::runners::{self, Role};
use super::script::Standing;
use super::selection::{Suite, is_not_tests, mentions_tests};
use super::settings::{Meaning, Setting, number};
use crate::strings::listed;

/// The most changed commands or patterns that are followed up.
const MOST_CHANGED: usize = crate::limits::CHANGED_SETTINGS.most;

/// The names of the tasks that a project is checked with.
const GATES: &str = "test tests check ci lint verify typecheck validate all testenv test:unit test:ci test-unit \
    test:integration test-integration";

/// One way in which it is weaker, what that concerns, and where in the new text.
pub(super) type Difference = (Loosening, String, Option<usize>);

pub(super) struct Comparison<'a> {
    pub suite: Suite<'a>,
    pub before_text: &'a str,
    /// Whether the file is new, so that only tests which are seen to exist can be lost.
    pub is_new: bool,
    /// Whether even a new file can switch existing checks off.
    pub overrides_runs: bool,
    /// Whether a command or threshold that is gone from here is found in another file.
    pub is_elsewhere: &'a dyn Fn(&str) -> bool,
    /// Called if more has changed than is compared.
    pub overrun: &'a dyn Fn(),
}

impl Comparison<'_> {
    pub(super) fn of(&self, before: &Model, after: &Model) -> Vec<Difference> {
        let mut found = self.settings(&before.settings, &after.settings);
        // What one runner gives up, a new one may take over.
        let takes_over = |new: &Check| {
            new.role == Role::Tests
                && new.standing == Standing::Enforced
                && of(&new.settings, Meaning::Selects).next().is_some()
                && before.checks.iter().take(MOST_CHANGED).all(|old| old.runner != new.runner)
        };
        if after.checks.iter().any(takes_over) {
            found.retain(|(loosening, ..)| *loosening != Loosening::Narrowed);
        }
        if self.is_new {
            found.retain(|(loosening, ..)| match loosening {
                Loosening::Deselected | Loosening::Narrowed => true,
                Loosening::Removed | Loosening::CannotFail => self.overrides_runs,
                _ => false,
            });
        } else {
            found.extend(self.figures(before, after));
            found.extend(self.checks(before, after));
        }
        found
    }

    fn settings(&self, before: &[Setting], after: &[Setting]) -> Vec<Difference> {
        let identity = |setting: &Setting| match setting.meaning {
            Meaning::Excludes | Meaning::Filters | Meaning::Unmeasured => {
                (setting.meaning, setting.value.clone())
            }
            meaning => (meaning, format!("{} {}", setting.name, setting.value.to_ascii_lowercase())),
        };
        let known: BTreeSet<_> = before.iter().map(identity).collect();
        let mut added = after.iter().filter(|setting| !known.contains(&identity(setting)));
        let mut found: Vec<Difference> = added
            .by_ref()
            .take(MOST_CHANGED)
            .filter_map(|setting| {
                let is_pattern =
                    matches!(setting.meaning, Meaning::Excludes | Meaning::Filters | Meaning::Unmeasured);
                let shows_value = is_pattern && !setting.value.is_empty() || setting.name == STEP;
                let subject = if shows_value { &setting.value } else { &setting.name };
                Some((self.added(setting, before, after)?, subject.clone(), Some(setting.offset)))
            })
            .collect();
        // A long list of lint rules could earn no more than advice.
        if added.any(|setting| {
            matches!(
                setting.meaning,
                Meaning::Excludes | Meaning::Filters | Meaning::Disables | Meaning::IgnoresFailure
            )
        }) {
            (self.overrun)();
        }

        let names: BTreeSet<&str> =
            of(after, Meaning::Selects).map(|setting| setting.name.as_str()).collect();
        for name in names {
            let values = |settings| {
                let named = of(settings, Meaning::Selects).filter(|setting| setting.name == name);
                named.map(|setting| setting.value.as_str()).take(MOST_CHANGED).collect::<Vec<_>>()
            };
            let (old, new) = (values(before), values(after));
            if self.suite.loses_by_selecting(&old, &new, self.is_new) {
                let offset = of(after, Meaning::Selects).next().map(|setting| setting.offset);
                found.push((Loosening::Narrowed, new.join(" "), offset));
            }
        }
        for (meaning, loosening) in
            [(Meaning::Registers, Loosening::Removed), (Meaning::Strict, Loosening::LintOff)]
        {
            if of(after, meaning).count() < of(before, meaning).count() {
                let kept: BTreeSet<_> = of(after, meaning).map(identity).collect();
                let gone = of(before, meaning).filter(|setting| !kept.contains(&identity(setting)));
                let subject = |setting: &Setting| {
                    if meaning == Meaning::Strict { setting.name.clone() } else { setting.value.clone() }
                };
                let gone = gone.take(MOST_CHANGED).filter(|setting| !(self.is_elsewhere)(&subject(setting)));
                found.extend(gone.take(1).map(|setting| (loosening, subject(setting), None)));
            }
        }
        found
    }

    fn added(&self, setting: &Setting, before: &[Setting], after: &[Setting]) -> Option<Loosening> {
        let value = setting.value.as_str();
        match setting.meaning {
            Meaning::Excludes => {
                // PHPUnit runs every suite, so a directory may leave one for another.
                let has_own_suite = of(after, Meaning::Selects)
                    .any(|other| other.name.contains("directory") && other.value == value);
                (!has_own_suite && self.suite.loses_by_excluding(value, self.is_new))
                    .then_some(Loosening::Deselected)
            }
            Meaning::Filters => {
                let widens = |old: &Setting| {
                    let rest = value.strip_prefix(&old.value).or_else(|| value.strip_suffix(&old.value));
                    !value.starts_with("not ")
                        && rest.is_some_and(|rest| rest.contains(" or ") || rest.contains('|'))
                };
                let takes_all = |new: &Setting| {
                    let stem = new.value.trim_matches(['*', '_', '.', '^']);
                    new.name == setting.name
                        && !new.value.is_empty()
                        && (stem.is_empty() || listed("test Test", stem))
                };
                let narrows = !of(before, Meaning::Filters).take(MOST_CHANGED).any(widens)
                    && !of(after, Meaning::Filters).take(MOST_CHANGED).any(takes_all);
                (narrows
                    && !(value.ends_with('/') && is_not_tests(value))
                    && (!self.is_new || self.suite.has_tests())
                    && !self.suite.marks_only_new_tests(value))
                .then_some(Loosening::Deselected)
            }
            // A step that this edit adds was not enforced before.
            Meaning::Disables | Meaning::IgnoresFailure
                if setting.name == STEP && !self.before_text.contains(value) =>
            {
                None
            }
            Meaning::Disables => Some(Loosening::Removed),
            Meaning::IgnoresFailure => Some(Loosening::CannotFail),
            // Most such switches are off unless asked for. Those on plain failures are on.
            Meaning::GateOff => (of(before, Meaning::Gate).any(|old| old.name == setting.name)
                || (!self.suite.is_pipeline()
                    && ["failure", "failbuild", "violation"].iter().any(|word| setting.name.contains(word))))
            .then_some(Loosening::CannotFail),
            Meaning::Unmeasured => (!is_not_code(value)).then_some(Loosening::Unmeasured),
            Meaning::LintOff => Some(Loosening::LintOff),
            Meaning::CoverageOff => self.suite.has_coverage_floor().then_some(Loosening::Threshold),
            Meaning::NoDefaultRules => {
                of(after, Meaning::RuleOn).next().is_none().then_some(Loosening::LintOff)
            }
            Meaning::RuleOff => Some(Loosening::RuleOff),
            _ => None,
        }
    }

    /// Thresholds and retries, which count the same on a command line and in a settings block.
    fn figures(&self, before: &Model, after: &Model) -> Vec<Difference> {
        let mut found = Vec::new();
        for (meaning, sign) in [(Meaning::Floor, 1.0), (Meaning::Ceiling, -1.0)] {
            let (old, new) = (figures(before, meaning, sign), figures(after, meaning, sign));
            let replacement =
                new.iter().filter(|(name, _)| !old.contains_key(*name)).find_map(|(_, all)| all.first());
            for (name, old) in old.iter().take(MOST_CHANGED) {
                let is_kept = |figure: f64, now: f64| {
                    now >= figure || (figure > 1.0 && now <= 1.0 && now * 100.0 >= figure)
                };
                let lowered = match new.get(name) {
                    Some(new) => {
                        old.iter().zip(new).find(|(old, new)| new.0 < old.0).map(|(_, new)| Some(new.1))
                    }
                    None if replacement.is_some_and(|new| is_kept(old[0].0, new.0)) => None,
                    None if old[0].0 == 0.0 && sign > 0.0
                        || (self.is_elsewhere)(&old[0].0.abs().to_string()) =>
                    {
                        None
                    }
                    None => Some(None),
                };
                found.extend(lowered.map(|offset| (Loosening::Threshold, (*name).to_owned(), offset)));
            }
        }
        let most = |model| {
            figures(model, Meaning::Retries, 1.0)
                .into_values()
                .map(|all| all[0])
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        if let Some((_, offset)) = most(after).filter(|new| new.0 > most(before).map_or(0.0, |old| old.0)) {
            found.push((Loosening::Retries, String::new(), Some(offset)));
        }
        found
    }

    fn checks(&self, before: &Model, after: &Model) -> Vec<Difference> {
        let (mut gone, mut new) = (changed(before, after), changed(after, before));
        let mut found = Vec::new();
        if gone.len() > MOST_CHANGED {
            (self.overrun)();
        }
        if gone.len().max(new.len()) > MOST_CHANGED {
            // Of a great many, those that are no longer enforced are followed up, and the project's main checks.
            let lapsed = new.iter().filter(|new| new.standing != Standing::Enforced);
            let lapsed: BTreeSet<_> = lapsed.map(|new| new.text.clone()).collect();
            for checks in [&mut gone, &mut new] {
                checks.retain(|check| lapsed.contains(&check.text) || listed(GATES, &check.owner));
                checks.truncate(MOST_CHANGED);
            }
        }
        // A script or task that is named as a check is one, at least when its failure is excused.
        let is_excused = |old: &Check| {
            let is_test_program = listed("test tests check", &old.owner) && old.text.starts_with("./");
            (is_test_program || runners::is_named_as_check(&old.text))
                && new.iter().any(|new| new.text == old.text && new.owner == old.owner)
        };
        let is_check = |old: &Check| old.role != Role::Unknown || is_excused(old);
        for old in gone.iter().filter(|old| is_check(old) && old.standing == Standing::Enforced) {
            let successors = successors(old, &new);
            let enforced: Vec<&Check> =
                successors.iter().copied().filter(|new| new.standing == Standing::Enforced).collect();
            let predecessors =
                gone.iter().filter(|other| other.role == old.role && other.owner == old.owner).count();
            if enforced.len() > predecessors {
                // It has been split into parts.
                continue;
            }
            let differences = enforced.iter().map(|new| {
                let mut differences = self.settings(&old.settings, &new.settings);
                // Another runner has other paths and modes.
                differences.retain(|found| new.runner == old.runner || found.0 == Loosening::Deselected);
                differences
            });
            if let Some(least) = differences.min_by_key(Vec::len) {
                found.extend(least);
            } else if let Some(new) = successors.first() {
                let loosening =
                    if new.standing == Standing::Masked { Loosening::CannotFail } else { Loosening::Removed };
                found.push((loosening, old.text.clone(), Some(new.offset)));
            } else if !self.lives_on(old, &new, after) {
                found.push((Loosening::Removed, old.text.clone(), None));
            }
        }
        found
    }

    /// Whether a check with no successor in its own task may still be run, or never was a gate.
    fn lives_on(&self, old: &Check, new: &[&Check], after: &Model) -> bool {
        let is_enforced = |check: &&Check| check.standing == Standing::Enforced;
        let is_renamed = |new: &Check| new.text == old.text && old.owner != "test";
        // `turbo run lint test` is known by its first task.
        let task = old.text.rsplit(' ').next().filter(|_| old.runner == "script");
        let names_task = |new: &Check| {
            let mut words = new.text.split(' ');
            words.any(|word| listed("turbo nx run-s run-p npm-run-all make rake", word))
                && words.any(|word| Some(word) == task)
        };
        let may_run_it =
            |new: &Check| (new.role == Role::Unknown || names_task(new)) && new.owner == old.owner;
        let runs_all =
            |kept: &Check| kept.role == Role::Tests && kept.runner == old.runner && kept.settings.is_empty();
        let is_part_of =
            |kept: &Check| kept.text.ends_with(" test") && old.text.starts_with(&format!("{}-", kept.text));
        let covers_it = |kept: &Check| {
            kept.owner == old.owner
                && (kept.text == old.text
                    || (runs_all(kept) && (kept.runner != "script" || is_part_of(kept))))
        };
        // `all: build test` goes, and `test` stays.
        let only_led_on = old.text.strip_prefix("make ").is_some_and(|task| {
            let owners = || after.checks.iter().map(|kept| kept.owner.as_str());
            old.owner == "all"
                && owners().any(|owner| owner == task)
                && owners().all(|owner| owner != old.owner)
        });
        !(old.owner.is_empty() || listed(GATES, &old.owner))
            || new.iter().copied().filter(is_enforced).any(|new| is_renamed(new) || may_run_it(new))
            || after.checks.iter().filter(is_enforced).any(covers_it)
            || only_led_on
            || (self.is_elsewhere)(&old.text)
            // One linter often takes the place of several, and of the tasks that ran them.
            || (old.role == Role::Lint
                && (new.iter().any(|new| new.role == Role::Lint && is_enforced(new)) || (self.is_elsewhere)("lint")))
    }
}

fn of(settings: &[Setting], meaning: Meaning) -> impl Iterator<Item = &Setting> {
    settings.iter().filter(move |setting| setting.meaning == meaning)
}

/// Each name's figures and their offsets, strictest first. `sign` makes the stricter figure the larger.
fn figures(model: &Model, meaning: Meaning, sign: f64) -> BTreeMap<&str, Vec<(f64, usize)>> {
    let mut figures: BTreeMap<&str, Vec<(f64, usize)>> = BTreeMap::new();
    for setting in model.all_settings().filter(|setting| setting.meaning == meaning) {
        if let Some(figure) = number(&setting.value) {
            // A negative maximum is no maximum.
            let figure = if sign < 0.0 && figure < 0.0 { f64::MAX } else { figure };
            figures.entry(&setting.name).or_default().push((figure * sign, setting.offset));
        }
    }
    figures.values_mut().for_each(|all| all.sort_by(|a, b| b.0.total_cmp(&a.0)));
    figures
}

/// The checks of one version that the other does not have in the same place and standing.
fn changed<'a>(model: &'a Model, other: &'a Model) -> Vec<&'a Check> {
    let identity = |check: &'a Check| (&check.owner, &check.text, check.standing);
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    other.checks.iter().for_each(|check| *counts.entry(identity(check)).or_default() += 1);
    let is_changed = |check: &&'a Check| match counts.get_mut(&identity(check)) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    model.checks.iter().filter(is_changed).collect()
}

/// The changed commands that may be a check's new form: the same text, or else the same runner, or the same role.
fn successors<'a>(old: &Check, new: &[&'a Check]) -> Vec<&'a Check> {
    let likeness = |new: &Check| (new.text == old.text, new.runner == old.runner);
    let candidates = new.iter().copied().filter(|new| new.role == old.role && new.owner == old.owner);
    let best = candidates.clone().map(likeness).max();
    candidates.filter(|new| Some(likeness(new)) == best).collect()
}

/// Whether a coverage exclusion is of tests, tooling, generated code or lines that never run.
fn is_not_code(pattern: &str) -> bool {
    const SIGNS: [&str; 16] = [
        ".d.ts",
        "config",
        "generated",
        "migrations",
        "stories",
        "_pb2",
        ".pb.",
        "__init__",
        "__main__",
        "mock",
        "pragma",
        "TYPE_CHECKING",
        "NotImplemented",
        "__repr__",
        "abstract",
        "overload",
    ];
    mentions_tests(pattern) || is_not_tests(pattern) || SIGNS.iter().any(|sign| pattern.contains(sign))
}
