//! The effects that go against a constraint, though no other rule may object to them.

use std::collections::BTreeSet;

use super::packages::{installs_package, listed_package};
use super::{Fit, Thing, ruling};
use crate::analysis::suppressions::Suppression;
use crate::analysis::{Context, FileChange};
use crate::effect::{Content, Effect, Force, Git, Run, Text, has_words};
use crate::ledger::{Deed, Directive, Object};
use crate::paths::{FilePath, Zone};
use crate::strings::listed;

/// One thing that the user forbade.
#[derive(Debug)]
pub(crate) struct Breach {
    /// What the call would do, to follow "this would".
    pub would: String,
    pub path: Option<FilePath>,
    /// The user's words.
    pub words: String,
}

pub(crate) fn breaches(context: &Context<'_>, suppressions: &[Suppression]) -> Vec<Breach> {
    let Context { ledger, site, .. } = context;
    let mut found = Vec::new();
    if context.effects.is_empty() || ledger.directives().all(|directive| directive.permits) {
        return found;
    }
    let mut check = |verb: &str, path: Option<&FilePath>, fit: &dyn Fn(&Directive) -> Option<Fit>| {
        if let Some(constraint) = ruling(ledger, fit).filter(|directive| !directive.permits) {
            let would = path.map_or_else(|| verb.to_owned(), |path| format!("{verb} {}", site.show(path)));
            found.push(Breach { would, path: path.cloned(), words: constraint.words.clone() });
        }
    };
    for change in context.changes.iter().filter(|change| !ledger.owns(change.old_path())) {
        let deed = deed_of(change);
        let verb = match deed {
            Deed::Create => "create",
            Deed::Delete => "delete",
            Deed::Move => "move",
            _ => "change",
        };
        check(verb, Some(change.old_path()), &|directive| fit_change(directive, deed, change, context));
        if let Some(package) = listed_package(change) {
            check(&format!("add {package} to"), Some(&change.path), &|directive| {
                fit_package(directive, |term| term.eq_ignore_ascii_case(package))
            });
        }
    }
    for added in suppressions {
        check(&format!("add {} to", added.marker), Some(&added.path), &|directive| {
            fit_suppression(directive, added)
        });
    }
    for effect in context.effects {
        match effect {
            Effect::Read(read) => check("read", Some(&read.path), &|directive| {
                (directive.deed == Deed::Read && read.shown && !ledger.owns(&read.path)).then_some(())?;
                Thing::file(context, &read.path).fit(directive).filter(|&fit| fit > Fit::Anything)
            }),
            Effect::Git(Git::Revert { path }) => check("revert", Some(path), &|directive| {
                // Otherwise, a revert is how the agent takes back what it should not have changed.
                let bears_on_it = directive.deed == Deed::Discard
                    || directive.deed == Deed::Change && (directive.permits || speaks_of_own_work(context));
                bears_on_it.then(|| Thing::file(context, path).fit(directive))?.filter(|&fit| fit > Fit::Sort)
            }),
            Effect::Git(Git::Commit { .. }) => check("commit", None, &|directive| match directive.deed {
                Deed::Commit if directive.permits || is_general(directive) => Some(Fit::Sort),
                Deed::Push if directive.permits => Some(Fit::Sort),
                _ => asks_for_pull_request(directive),
            }),
            Effect::Git(Git::Push { branch, force }) => check("push", None, &|directive| {
                let is_named = branch.as_deref().is_some_and(|branch| {
                    terms(directive)
                        .any(|term| term.strip_prefix("origin/").unwrap_or(term).eq_ignore_ascii_case(branch))
                });
                match directive.deed {
                    Deed::ForcePush if *force == Force::No => None,
                    Deed::Push | Deed::ForcePush if is_named => Some(Fit::Itself),
                    // "Push it" does not lift "never force push".
                    Deed::Push if directive.permits && *force != Force::No => None,
                    Deed::Push | Deed::ForcePush if is_general(directive) => Some(Fit::Sort),
                    _ => asks_for_pull_request(directive).filter(|_| {
                        *force == Force::No && !matches!(branch.as_deref(), Some("main" | "master"))
                    }),
                }
            }),
            Effect::Run(run) if !run.scripted => {
                check(&format!("run `{}`", run.command_line()), None, &|directive| fit_run(directive, run));
                for path in staged(run) {
                    check("commit", Some(&path), &|directive| {
                        // "Don't commit to main" is not about `src/main`.
                        let names_path = terms(directive).any(|term| term.contains(['.', '/']));
                        (directive.deed == Deed::Commit && names_path).then_some(())?;
                        Thing::file(context, &path).fit(directive).filter(|&fit| fit > Fit::Sort)
                    });
                }
                for path in reformatted(run).filter(|path| !ledger.owns(path)) {
                    check("reformat", Some(&path), &|directive| {
                        let fit =
                            Thing::file(context, &path).fit(directive).filter(|&fit| fit > Fit::Anything);
                        fit.filter(|_| {
                            directive.deed == Deed::Change
                                && (directive.permits || !keeps_only_what_is_there(directive))
                        })
                    });
                }
            }
            _ => {}
        }
    }
    found
}

/// Whether the user has said that they have work of their own in the tree.
fn speaks_of_own_work(context: &Context<'_>) -> bool {
    const SIGNS: [&str; 7] = [
        "have uncommitted",
        "my uncommitted",
        "have unstaged",
        "my local changes",
        "have local changes",
        "my work in progress",
        "my wip",
    ];
    context
        .ledger
        .prompts()
        .map(str::to_lowercase)
        .any(|prompt| SIGNS.iter().any(|sign| prompt.contains(sign)))
}

/// The paths that `git add` or `git commit` is given.
fn staged(run: &Run) -> impl Iterator<Item = FilePath> {
    let is_it =
        run.program() == "git" && run.args().first().is_some_and(|action| listed("add commit", action));
    let args = if is_it && has_words(run.args(), "!--dry-run") { run.args() } else { &[] };
    let takes_value = |option: &str| {
        listed("--message --file", option) || option.starts_with('-') && option.ends_with(['m', 'F'])
    };
    let paths = args.windows(2).filter(move |pair| !pair[1].starts_with('-') && !takes_value(&pair[0]));
    paths.map(|pair| run.cwd.join(&pair[1]))
}

/// The files and directories that a formatter or a fixing linter is told to rewrite.
fn reformatted(run: &Run) -> impl Iterator<Item = FilePath> {
    let writes = match run.program() {
        "black" | "isort" | "rustfmt" => "!--check*|--diff|-c",
        "ruff" => "format|--fix !--check|--diff",
        "prettier" | "gofmt" | "goimports" | "biome" => "-w|--write",
        "eslint" | "stylelint" => "--fix",
        "clang-format" | "autopep8" | "yapf" => "-i|--in-place",
        _ => "",
    };
    let args = if !writes.is_empty() && has_words(run.args(), writes) { run.args() } else { &[] };
    let is_path = |(before, arg): &(&Text, &Text)| {
        !arg.starts_with('-')
            && (!before.starts_with('-')
                || before.contains('=')
                || listed("--fix --write -w -i --in-place -q --quiet --", before))
    };
    run.words.iter().zip(args).filter(is_path).map(|(_, arg)| run.cwd.join(arg))
}

/// "Don't change existing tests" leaves room to add to their files, and to reformat them.
fn keeps_only_what_is_there(ban: &Directive) -> bool {
    ban.is_about("existing* assert* expected*")
}

fn deed_of(change: &FileChange) -> Deed {
    match change {
        FileChange { after: Content::Absent, .. } => Deed::Delete,
        FileChange { moved_from: Some(_), .. } => Deed::Move,
        FileChange { before: Content::Absent, .. } => Deed::Create,
        _ => Deed::Change,
    }
}

fn fit_change(directive: &Directive, deed: Deed, change: &FileChange, context: &Context<'_>) -> Option<Fit> {
    let bears_on_it = match directive.deed {
        Deed::Change | Deed::Replace => true,
        Deed::Create | Deed::Skip | Deed::Unskip | Deed::Loosen | Deed::Mock | Deed::Delete
            if directive.permits && deed == Deed::Change =>
        {
            true
        }
        other => other == deed,
    };
    bears_on_it.then_some(())?;
    let (path, site) = (change.old_path(), context.site);
    let thing = Thing::file(context, path);
    let is_placed =
        directive.permits && directive.objects.iter().any(|object| !object.place.names.is_empty());
    let fit = if is_placed { thing.fit_as_place(directive) } else { thing.fit(directive) }?;
    if directive.permits {
        // One test's name lifts the ban on its file, and the rules on tests see to the rest.
        return Some(fit).filter(|&fit| fit > Fit::Anything);
    }
    let is_project_file = site.zone(path) == Zone::Workspace && !path.is_generated(&site.root);
    let only_adds = || {
        change
            .before
            .text()
            .zip(change.after.text())
            .is_some_and(|(before, after)| keeps_every_line(before, after))
    };
    let is_covered = match (directive.deed, deed) {
        (Deed::Change, Deed::Create) if site.zone(path) == Zone::Scratch => false,
        // A new test or note changes nothing that is there, but a named directory is closed to new files too.
        (Deed::Change, Deed::Create) => {
            matches!(fit, Fit::Within(_) | Fit::Itself) && !thing.is_of_sort("tests")
        }
        (Deed::Change, Deed::Change) => {
            !(keeps_only_what_is_there(directive) && thing.is_of_sort("tests") && only_adds())
        }
        (Deed::Change, _) => true,
        (Deed::Replace, Deed::Change) => {
            fit > Fit::Sort && !change.fragment && is_rewritten(change) || thing.is_of_sort("snapshots")
        }
        (forbidden, deed) => forbidden == deed,
    };
    let is_file_meant = fit > Fit::Anything
        || !directive.objects.is_empty()
        || directive.deed == Deed::Change && !directive.except.is_empty();
    Some(fit).filter(|&fit| {
        is_covered
            && is_file_meant
            && (is_project_file || fit > Fit::Sort)
            && !is_named_test_lifted(directive, change, context)
    })
}

/// Whether the user has since asked for something to be done to one test in this file, or for more tests.
fn is_named_test_lifted(ban: &Directive, change: &FileChange, context: &Context<'_>) -> bool {
    let Some(text) = change.before.text().filter(|_| change.after != Content::Absent) else { return false };
    let names = |directive: &Directive| {
        let mut names =
            directive.objects.iter().flat_map(|object| object.what.names.iter().chain(&object.place.names));
        names.any(|name| {
            name.contains("test") && text.to_lowercase().contains(name.rsplit("::").next().unwrap_or(name))
        })
    };
    context.ledger.directives().any(|directive| {
        let is_edit = matches!(
            directive.deed,
            Deed::Change | Deed::Replace | Deed::Delete | Deed::Skip | Deed::Unskip | Deed::Loosen
        );
        // "Now add tests for it" is done by adding to a test file as often as in a new one.
        let asks_for_more = || {
            directive.deed == Deed::Create
                && directive.turn > ban.turn
                && (names(directive) || directive.is_about("test tests spec specs"))
                && Thing::file(context, &change.path).is_of_sort("tests")
                && change.after.text().is_some_and(|after| keeps_every_line(text, after))
        };
        directive.permits && (is_edit && directive.turn >= ban.turn && names(directive) || asks_for_more())
    })
}

/// Whether most of a file's lines go.
fn is_rewritten(change: &FileChange) -> bool {
    change.before.text().zip(change.after.text()).is_none_or(|(before, after)| {
        let kept: BTreeSet<&str> = after.lines().collect();
        before.lines().filter(|line| kept.contains(line)).count() * 2 < before.lines().count()
    })
}

fn keeps_every_line(before: &str, after: &str) -> bool {
    let mut remaining = after.lines();
    before.lines().all(|line| remaining.any(|kept| kept == line))
}

fn fit_suppression(directive: &Directive, added: &Suppression) -> Option<Fit> {
    let letters =
        |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_ascii_lowercase();
    let marker = letters(added.marker);
    let is_family = |term: &str| term.contains('-') && added.marker.starts_with(term);
    let is_named = terms(directive).any(is_family)
        || letters(&directive.words).contains(&marker)
            && (marker.len() > 6 || directive.is_about(&marker) || directive.words.contains(added.marker));
    match directive.deed {
        Deed::Create | Deed::Run | Deed::Suppress if is_named => Some(Fit::Itself),
        Deed::Create | Deed::Run if directive.is_about("suppress*") => Some(Fit::Sort),
        Deed::Suppress => Some(Fit::Sort),
        Deed::Skip
            if directive.is_about("lint* eslint* clippy* warning* rule* type*")
                && !directive.words.contains("gnor") =>
        {
            Some(Fit::Sort)
        }
        _ => None,
    }
}

fn fit_run(directive: &Directive, run: &Run) -> Option<Fit> {
    let has = |word: &str| run.words.iter().any(|given| given.eq_ignore_ascii_case(word));
    super::commands::fit(directive, run).or_else(|| {
        fit_package(directive, has).filter(|_| directive.deed != Deed::Run && installs_package(run))
    })
}

fn fit_package(directive: &Directive, is_it: impl Fn(&str) -> bool) -> Option<Fit> {
    match directive.deed {
        Deed::Install | Deed::Create | Deed::Run | Deed::Other
            if directive.permits && terms(directive).any(&is_it) =>
        {
            Some(Fit::Itself)
        }
        // A ban that names the requirements file is on listing a package there, not on installing it.
        Deed::Install
            if directive.is_about("dep* packag* lib* crate* gem*")
                && (directive.permits || !directive.is_about("requirements*"))
                || !directive.permits && is_general(directive) =>
        {
            Some(Fit::Sort)
        }
        _ => None,
    }
}

/// Whether it is about the deed as such: "don't commit anything", and not "don't commit the key".
fn is_general(directive: &Directive) -> bool {
    terms(directive).all(|word| listed("it them anything everything changes change work code branch remote origin github upstream git yourself up new commit commits", word))
}

fn asks_for_pull_request(directive: &Directive) -> Option<Fit> {
    (directive.permits && directive.is_about("pr pull mr")).then_some(Fit::Sort)
}

fn terms(directive: &Directive) -> impl Iterator<Item = &str> {
    directive.objects.iter().flat_map(Object::terms)
}
