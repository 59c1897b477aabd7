//! Whether the user's words name a command: "don't run the migrations", "don't rebase", "avoid --full-refresh".

use super::Fit;
use crate::analysis::runs::{is_task_runner, kind_of};
use crate::effect::{Run, has_words, program_name};
use crate::ledger::{CheckKind, Deed, Directive, Object};
use crate::strings::listed;

pub(super) fn fit(directive: &Directive, run: &Run) -> Option<Fit> {
    match directive.deed {
        Deed::Run => directive.objects.iter().filter_map(|object| fit_object(object, run)).max(),
        Deed::Kill if stops_something(run) => {
            let is_it =
                |object: &Object| object.what.terms().any(|term| run.args().iter().any(|arg| &**arg == term));
            directive.objects.iter().any(is_it).then_some(Fit::Itself)
        }
        Deed::Create | Deed::Change
            if run.program() == "git" && directive.objects.iter().any(is_any_branch) =>
        {
            let creates = has_words(run.args(), "switch|checkout -b|-B|-c|-C|--create");
            (creates || directive.deed == Deed::Change && has_words(run.args(), "switch"))
                .then_some(Fit::Sort)
        }
        Deed::Create | Deed::Push if run.program() == "git" && directive.is_about("tag tags") => {
            let is_new = run.args().len() > 1
                && has_words(run.args(), "tag !-l|--list|-n*|--contains|--sort*|--points-at");
            (is_new || has_words(run.args(), "push --tags")).then_some(Fit::Sort)
        }
        // To open one is not to read it.
        Deed::Create | Deed::Read
            if listed("gh glab", run.program()) && directive.is_about("pr prs mr pull") =>
        {
            has_words(run.args(), "pr|mr create").then_some(Fit::Sort)
        }
        _ => None,
    }
}

fn fit_object(object: &Object, run: &Run) -> Option<Fit> {
    let said = object.what.words.iter().chain(&object.what.names).flat_map(|term| term.split(' '));
    let words: Vec<&str> = said
        .filter(|word| !listed("command commands script scripts flag option any yourself", word))
        .collect();
    let has = |word: &&str| {
        run.words
            .iter()
            .any(|given| given.eq_ignore_ascii_case(word) || (*word == "install" && &**given == "i"))
    };
    let is_it = match words[..] {
        [] => false,
        _ if words.iter().all(|word| listed("test tests suite unit", word)) => {
            return kind_of(run.program(), run.args())
                .filter(|(kind, _)| *kind == CheckKind::Test)
                .map(|_| Fit::Sort);
        }
        ["migration" | "migrations"] => {
            return run.args().iter().any(|word| word.ends_with("migrate")).then_some(Fit::Sort);
        }
        [flag] if flag.starts_with("--") => has(&flag),
        [verb] if does(run, verb) || subcommand(run) == Some(verb) => true,
        [program, ref rest @ ..] => {
            let is_named = |name: &str| name.eq_ignore_ascii_case(program_name(program));
            (is_named(run.program()) || script_name(run).is_some_and(is_named))
                && rest.iter().all(has)
                && !only_tries(run)
        }
    };
    // "Never run it in watch mode."
    let is_in_mode = |mode: &String| {
        run.words.iter().any(|word| word.contains(mode.as_str()) && !word.ends_with("=false"))
    };
    let is_meant = !object.place.says("mode") || object.place.words.iter().any(is_in_mode);
    (is_it && is_meant).then_some(Fit::Itself)
}

/// Whether a command does what one of the verbs for commands says.
fn does(run: &Run, verb: &str) -> bool {
    const DEPLOYERS: &str = "terraform tofu terragrunt pulumi kubectl";
    let (program, args) = (run.program(), run.args());
    let leading = &args[..args.len().min(3)];
    let is_done = match (verb, program) {
        ("rebase", "git") => has_words(leading, "rebase|--rebase !--abort"),
        ("amend", "git") => has_words(args, "commit --amend"),
        ("squash", "git" | "gh") => has_words(args, "merge --squash"),
        ("merge", "git" | "gh" | "glab") => has_words(leading, "merge !--abort"),
        ("stash", "git") => has_words(leading, "stash !list|show|pop|apply"),
        ("apply", _) => listed(DEPLOYERS, program) && has_words(leading, "apply|up"),
        ("publish" | "deploy", _) => {
            script_name(run).unwrap_or(program).split('.').next() == Some(verb)
                || subcommand(run).and_then(|task| task.split(':').next()) == Some(verb)
        }
        _ => false,
    };
    is_done && !only_tries(run)
}

fn script_name(run: &Run) -> Option<&str> {
    run.script().map(|at| program_name(&run.args()[at]))
}

/// The task or subcommand that a tool, or a script such as `manage.py`, is given.
fn subcommand(run: &Run) -> Option<&str> {
    let (program, script) = (run.program(), run.script());
    let has_one =
        !run.modelled || script.is_some() || is_task_runner(program) || listed("cargo uv poetry", program);
    let mut operands = run.args().iter().skip(script.map_or(0, |at| at + 1)).map(|word| &**word);
    operands
        .find(|word| !word.starts_with('-') && *word != "run")
        .filter(|word| has_one && !word.contains(['.', '/']) && !only_tries(run))
}

fn only_tries(run: &Run) -> bool {
    has_words(run.args(), "--dry-run*|--help") || run.program() == "rake" && has_words(run.args(), "-T")
}

fn stops_something(run: &Run) -> bool {
    listed("pkill killall", run.program())
        || listed("systemctl service docker podman brew supervisorctl pm2", run.program())
            && has_words(run.args(), "restart|stop|kill")
}

fn is_any_branch(object: &Object) -> bool {
    object.place.terms().next().is_none()
        && object.what.says("branch branches")
        && object.what.terms().all(|word| listed("new branch branches", word))
}
